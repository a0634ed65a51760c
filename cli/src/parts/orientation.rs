//! The head of `overview`, as text. It takes at most 25 lines.

use ctxgraph_core::answer::{List, Orientation, Share};

use crate::output::{Answer, Text, count};

impl Answer for Orientation {
    fn write(&self, text: &mut Text) {
        let languages = self.languages.iter().map(|it| format!("{} {}", it.name, size(it.count)));
        row(text, "Lines", languages, 0);
        let starts = self.entry_points.items.iter().map(|it| it.path.clone());
        row(text, "Entry points", starts, rest(&self.entry_points));
        let routes = format!("Routes ({})", self.route_count);
        row(text, &routes, self.routes.items.iter().map(share), rest(&self.routes));
        if self.parts.total > 1 {
            text.name("Parts")
                .dim(", each without those inside it, and how many edges lead to the others:")
                .end();
            let width =
                self.parts.items.iter().map(|it| it.path.chars().count()).max().unwrap_or(0);
            for part in &self.parts.items {
                text.indent(1).path(format_args!("{:width$}", part.path));
                text.dim(format_args!("  {} {}", size(part.lines), part.language));
                let uses = part.uses.items.iter().map(share).collect::<Vec<_>>();
                if !uses.is_empty() {
                    text.plain("  -> ").plain(uses.join(", "));
                    text.dim(if rest(&part.uses) > 0 { ", ..." } else { "" });
                }
                let requests = part.requests.iter().map(share).collect::<Vec<_>>();
                if !requests.is_empty() {
                    text.plain("  requests ").plain(requests.join(", "));
                }
                text.end();
            }
            if rest(&self.parts) > 0 {
                text.indent(1)
                    .dim(format_args!("and {}", count(rest(&self.parts), "smaller part")))
                    .end();
            }
        }
        let types = self.types.iter().map(|it| format!("{} ({})", it.symbol.name, it.files));
        row(text, "Types that most files use", types, 0);
        let folders: Vec<_> = self.generated.items.iter().map(|it| &*it.name).collect();
        let more = if rest(&self.generated) > 0 { ", ..." } else { "" };
        let generated = format!(
            "{} in {}{more}",
            count(self.generated_files, "generated file"),
            folders.join(", ")
        );
        let apart = [
            (self.test_files, count(self.test_files, "test file")),
            (self.generated_files, generated),
        ];
        row(text, "Set apart", apart.into_iter().filter(|it| it.0 > 0).map(|it| it.1), 0);
    }
}

/// One line, or none if there are no items.
fn row(text: &mut Text, title: &str, items: impl Iterator<Item = String>, more: usize) {
    let items: Vec<_> = items.collect();
    if !items.is_empty() {
        text.name(title).plain(": ").plain(items.join(", "));
        if more > 0 {
            text.dim(format_args!(" and {more} more"));
        }
        text.end();
    }
}

fn share(share: &Share) -> String {
    format!("{} ({})", share.name, share.count)
}

fn rest<T>(list: &List<T>) -> usize {
    list.total - list.items.len()
}

/// `870`, `12k`.
fn size(lines: usize) -> String {
    if lines < 2000 { lines.to_string() } else { format!("{}k", (lines + 500) / 1000) }
}
