//! The last lines of an answer about a symbol: where else its name stands, and whether that matters.

use ctxgraph_core::answer::{Mentions, OpenMention};

use crate::output::{Answer, Text, count};

impl Text {
    pub fn mentions(&mut self, mentions: Option<&Mentions>) {
        mentions.into_iter().for_each(|mentions| mentions.write(self));
    }
}

impl Answer for Mentions {
    fn write(&self, text: &mut Text) {
        if self.unsearched.total > 0 {
            text.caution("not searched:").plain(' ').inline(&self.unsearched, |text, file| {
                text.path(&file.path).dim(format_args!(" ({})", file.reason));
            });
            text.end();
        }
        match &self.class_name {
            Some(class) => text.plain(format_args!("`{}` or `{class}`", self.name)),
            None => text.plain(format_args!("`{}`", self.name)),
        };
        text.plain(format_args!(" is on {}: ", count(self.lines, "line")));
        let classes = [
            (self.listed, "is this symbol's", "are this symbol's"),
            (self.others, "means something else", "mean something else"),
            (self.prose, "is prose", "are prose"),
        ];
        for (lines, one, many) in classes.into_iter().filter(|class| class.0 > 0) {
            text.plain(format_args!("{lines} {}, ", if lines == 1 { one } else { many }));
        }
        match self.open.total {
            0 if self.is_closed() => text.plain("nothing is open"),
            0 => text.caution("and any in the text that was not searched are unknown"),
            1 => text.caution("1 is open:"),
            open => text.caution(format_args!("{open} are open:")),
        };
        text.end();
        for OpenMention { path, line, text: source, why, .. } in &self.open.items {
            text.plain("  ").place(path, *line).plain("  ");
            if source.is_empty() { text.dim(why) } else { text.plain(source) }.end();
        }
        let hidden = self.open.hidden;
        text.cut(self.open.items.len(), self.open.total - hidden.tests - hidden.path, "open lines");
        text.hidden(hidden, "open lines");
    }
}
