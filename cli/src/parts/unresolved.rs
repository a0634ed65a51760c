//! The calls that an answer could not see into, as text.

use ctxgraph_core::answer::{
    Mentions, Unresolved, UnresolvedAt, UnresolvedGroup, UnresolvedReason as Reason,
};

use crate::output::{Text, count};

impl Text {
    /// Leaves out the calls that `mentions` will show as open lines.
    pub fn unresolved(
        &mut self,
        unresolved: &Unresolved,
        mentions: Option<&Mentions>,
    ) -> &mut Self {
        let text = self;
        let is_mentioned = |name: &String| {
            mentions.is_some_and(|it| it.name == *name || it.class_name.as_ref() == Some(name))
        };
        let groups = unresolved.groups.iter().filter(|group| !is_mentioned(&group.name));
        for UnresolvedGroup { name, reason, calls, .. } in groups {
            let one = calls.total == 1;
            let trouble = match (reason, one) {
                (Reason::Receiver, true) => "has a receiver of unknown type",
                (Reason::Receiver, false) => "have a receiver of unknown type",
                (Reason::Member, true) => "is on a type without such a member",
                (Reason::Member, false) => "are on a type without such a member",
                (_, true) => "has no definition that could be found",
                (_, false) => "have no definition that could be found",
            };
            let other = count(calls.total, "other call");
            text.caution(format_args!("{other} of a `{name}` {trouble}:")).plain(' ');
            let mut last = String::new();
            text.inline(calls, |text, UnresolvedAt { path, line, .. }| {
                if *path == last {
                    text.number(line)
                } else {
                    text.place(path, *line)
                };
                last.clone_from(path);
            });
            text.end();
        }
        text
    }
}
