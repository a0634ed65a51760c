//! Nodes as text.

use ctxgraph_core::answer::{About, Declaration, Subject, Symbol};
use ctxgraph_core::graph::{Node, NodeKind};

use crate::output::{Answer, Text};

impl Text {
    /// `method Mem.Put(key string) error`: the signature around the qualified name.
    pub fn declaration(&mut self, node: &Node) -> &mut Self {
        let Declaration { modifiers, rest, .. } = Declaration::of(node);
        for word in modifiers {
            self.dim(word).plain(' ');
        }
        self.dim(node.kind).plain(' ').name(node.shared_name()).plain(rest)
    }

    /// The declaration and where it stands, as a whole line.
    pub fn heading(&mut self, symbol: &Symbol) -> &mut Self {
        if symbol.is_definition() {
            self.declaration(symbol).plain("   ").place(&symbol.path, symbol.line).end()
        } else {
            self.dim(symbol.kind).plain(' ').path(&symbol.path).summary(&symbol.summary).end()
        }
    }

    /// `Mem.Put store/mem.go:31`, or the path of a file or package.
    pub fn reference(&mut self, symbol: &Symbol) -> &mut Self {
        if symbol.is_definition() {
            self.plain(&symbol.qualified_name).plain("  ").place(&symbol.path, symbol.line)
        } else {
            self.path(&symbol.path)
        }
    }

    pub fn summary(&mut self, summary: &str) -> &mut Self {
        if summary.is_empty() { self } else { self.dim("  # ").dim(summary) }
    }

    /// How the user's words led to a subject.
    pub fn notes(&mut self, subject: &Subject) {
        if let Some(heir) = &subject.inherited_by {
            self.dim("inherited by ").reference(heir).end();
        }
        if !subject.twins.is_empty() {
            self.dim("twins in other builds: ").inline(&subject.twins, |text, twin| {
                text.place(&twin.path, twin.line);
            });
            self.end();
        }
        if !subject.passed_over.is_empty() {
            self.dim("namesakes left out: ").inline(&subject.passed_over, |text, other| {
                text.dim(other.kind).plain(' ').reference(other);
            });
            self.end();
        }
    }
}

/// What to call a node under the heading of its file.
pub fn label(node: &Node) -> &str {
    if node.kind == NodeKind::File { "(top level)" } else { &node.qualified_name }
}

impl Answer for Subject {
    fn write(&self, text: &mut Text) {
        text.heading(&self.symbol).notes(self);
    }
}

impl Answer for About {
    fn write(&self, text: &mut Text) {
        match self {
            Self::Node(subject) => subject.write(text),
            Self::Folder { folder } => {
                let folder = if folder.is_empty() { "." } else { folder };
                text.dim("folder ").path(folder).end();
            }
        }
    }
}
