//! The head of the answer to `impact --diff`: what changed, and what now points at nothing.

use ctxgraph_core::graph::{Node, NodeKind};
use ctxgraph_core::query::Link;
use serde::Serialize;

use super::compare::Status;
use crate::output::{Text, count};
use crate::parts::{List, Site, Symbol, Tally, label, write_by_file};

#[derive(Debug, Serialize)]
pub struct Summary {
    revision: String,
    changes: List<Change>,
    #[serde(skip)]
    broken_count: Tally,
    broken: List<Site>,
}

#[derive(Debug, Serialize)]
struct Change {
    status: Status,
    #[serde(flatten)]
    symbol: Symbol,
}

impl Summary {
    pub(super) fn new(
        revision: &str,
        changes: Vec<(Node, Status)>,
        broken: Vec<Link>,
        max: usize,
    ) -> Self {
        let changes =
            changes.into_iter().map(|(node, status)| Change { status, symbol: node.into() });
        Self {
            revision: revision.to_owned(),
            changes: List::new(changes, max),
            broken_count: Tally::of(&broken),
            broken: List::new(broken, max),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn write(&self, text: &mut Text) {
        if self.is_empty() {
            text.line(format_args!("no code has changed since {}", self.revision));
            return;
        }
        text.name(count(self.changes.total, "change"))
            .line(format_args!(" since {}", self.revision));
        for file in self.changes.items.chunk_by(|a, b| a.symbol.path == b.symbol.path) {
            text.path(&file[0].symbol.path).end();
            file.iter().for_each(|change| change.write(text));
        }
        self.changes.write_cut(text, "changes");
        if !self.broken.is_empty() {
            self.broken_count.write(text.error("still using what is gone:").plain(' '), "use");
            write_by_file(&self.broken, text.end(), |text, site| {
                site.write_action(text.plain(label(&site.source)));
            });
            self.broken.write_cut(text, "users");
        }
    }
}

impl Change {
    fn write(&self, text: &mut Text) {
        let Self { status, symbol } = self;
        text.plain(match status {
            Status::Added => "  added    ",
            Status::Changed | Status::Signature => "  changed  ",
            Status::Deleted => "  deleted  ",
        });
        match (symbol.kind, status) {
            (NodeKind::File, Status::Changed) => text.plain(label(symbol)),
            (NodeKind::File, _) => text.plain("(the file)"),
            (kind, Status::Deleted) => text.dim(kind).plain(' ').plain(&symbol.qualified_name),
            (kind, _) => text
                .dim(kind)
                .plain(' ')
                .plain(&symbol.qualified_name)
                .plain(':')
                .number(symbol.line),
        };
        if *status == Status::Signature {
            text.plain("   ").caution("new signature");
        }
        text.end();
    }
}
