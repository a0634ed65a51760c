//! The calls that an answer could not see into, so that an empty answer can be trusted.

use ctxgraph_core::graph::{UnknownCall, UnknownReason};
use serde::Serialize;

use super::List;
use crate::output::{Text, count};

#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Unresolved(Vec<Group>);

/// The unresolved calls that share a name and a reason.
#[derive(Debug, Serialize)]
struct Group {
    name: String,
    reason: Reason,
    #[serde(flatten)]
    calls: List<Call>,
}

#[derive(Debug, Serialize)]
struct Call {
    path: String,
    line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Reason {
    Receiver,
    Member,
    Import,
}

impl Unresolved {
    /// Keeps the calls that are written in a language which could reach one of `paths`.
    pub fn new<'p>(
        mut calls: Vec<UnknownCall>,
        paths: impl IntoIterator<Item = &'p str>,
        max: usize,
    ) -> Self {
        if !calls.is_empty() {
            let languages = Languages::new();
            let wanted: rustc_hash::FxHashSet<_> =
                paths.into_iter().map(|path| languages.of(path)).collect();
            calls.retain(|call| wanted.contains(&languages.of(&call.path)));
        }
        calls.sort_by(|a, b| (&a.name, a.reason).cmp(&(&b.name, b.reason)));
        let groups: Vec<_> =
            calls.chunk_by(|a, b| a.name == b.name && a.reason == b.reason).collect();
        let share = (max / groups.len().max(1)).max(max.min(3));
        Self(groups.into_iter().map(|calls| Group::new(calls, share)).collect())
    }

    pub fn write(&self, text: &mut Text) {
        for Group { name, reason, calls } in &self.0 {
            let one = calls.total == 1;
            let trouble = match (reason, one) {
                (Reason::Receiver, true) => "has a receiver of unknown type",
                (Reason::Receiver, false) => "have a receiver of unknown type",
                (Reason::Member, true) => "is on a type without such a member",
                (Reason::Member, false) => "are on a type without such a member",
                (Reason::Import, true) => "has no definition that could be found",
                (Reason::Import, false) => "have no definition that could be found",
            };
            let other = count(calls.total, "other call");
            text.caution(format_args!("{other} of a `{name}` {trouble}:")).plain(' ');
            let mut last = String::new();
            calls.write_inline(text, |text, Call { path, line }| {
                if *path == last {
                    text.number(line)
                } else {
                    text.place(path, *line)
                };
                last.clone_from(path);
            });
            text.end();
        }
    }
}

impl Group {
    fn new(calls: &[UnknownCall], max: usize) -> Self {
        let reason = match calls[0].reason {
            UnknownReason::Member => Reason::Member,
            UnknownReason::Import => Reason::Import,
            _ => Reason::Receiver,
        };
        let places = calls.iter().map(|call| Call { path: call.path.clone(), line: call.line });
        Self { name: calls[0].name.clone(), reason, calls: List::aside(places, max) }
    }
}

/// The extensions of each built-in language. Calls do not cross from one language to another.
struct Languages(Vec<Vec<ctxgraph_core::Extension>>);

impl Languages {
    fn new() -> Self {
        Self(ctxgraph_languages::all().iter().map(|language| language.extensions()).collect())
    }

    /// All the languages of plugins count as one.
    fn of(&self, path: &str) -> Option<usize> {
        let suffix = path.rsplit('.').next()?;
        let claims =
            |extension: &ctxgraph_core::Extension| extension.suffix.eq_ignore_ascii_case(suffix);
        self.0.iter().position(|extensions| extensions.iter().any(claims))
    }
}
