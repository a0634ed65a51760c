//! Nodes as answers show them.

use std::sync::Arc;

use ctxgraph_core::graph::{Node, NodeKind};
use ctxgraph_core::query::Found;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::List;
use crate::output::Text;

/// The words before a name that tell something which the node's kind does not.
const MODIFIERS: &[&str] = &["abstract", "async", "private", "protected", "static"];

/// A node. Its JSON has the fields of the export.
#[derive(Clone, Debug)]
pub struct Symbol(pub Arc<Node>);

impl From<Node> for Symbol {
    fn from(node: Node) -> Self {
        Self(Arc::new(node))
    }
}

impl From<Arc<Node>> for Symbol {
    fn from(node: Arc<Node>) -> Self {
        Self(node)
    }
}

impl std::ops::Deref for Symbol {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &self.id)?;
        map.serialize_entry("kind", &self.kind)?;
        map.serialize_entry("name", &self.name)?;
        map.serialize_entry("qualified_name", &self.qualified_name)?;
        map.serialize_entry("path", &self.path)?;
        map.serialize_entry("line", &self.line)?;
        map.serialize_entry("end_line", &self.end_line)?;
        map.serialize_entry("language", &self.language)?;
        map.serialize_entry("signature", &self.signature)?;
        map.serialize_entry("summary", &self.summary)?;
        map.end()
    }
}

impl Symbol {
    pub fn is_definition(&self) -> bool {
        !matches!(self.kind, NodeKind::File | NodeKind::Package)
    }

    /// `method Mem.Put(key string) error`: the signature around the qualified name.
    pub fn write_declaration(&self, text: &mut Text) {
        let (before, after) = around_name(&self.signature, &self.name);
        for word in before.split(' ').filter(|word| MODIFIERS.contains(word)) {
            text.dim(word).plain(' ');
        }
        let after = if after == " struct" || after == " interface" { "" } else { after };
        text.dim(self.kind).plain(' ').name(&self.qualified_name);
        if self.kind.is_callable() {
            write_parameters(after, text);
        } else {
            text.plain(after);
        }
    }

    /// The declaration and where it stands, on one line.
    pub fn write_heading(&self, text: &mut Text) {
        if self.is_definition() {
            self.write_declaration(text);
            text.plain("   ").place(&self.path, self.line).end();
        } else {
            text.dim(self.kind).plain(' ').path(&self.path);
            self.write_summary(text).end();
        }
    }

    /// `Mem.Put store/mem.go:31`, or the path of a file or package.
    pub fn write_reference(&self, text: &mut Text) {
        if self.is_definition() {
            text.plain(&self.qualified_name).plain("  ").place(&self.path, self.line);
        } else {
            text.path(&self.path);
        }
    }

    pub fn write_summary<'t>(&self, text: &'t mut Text) -> &'t mut Text {
        if self.summary.is_empty() { text } else { text.dim("  # ").dim(&self.summary) }
    }
}

/// What to call a node under the heading of its file.
pub fn label(node: &Node) -> &str {
    if node.kind == NodeKind::File { "(top level)" } else { &node.qualified_name }
}

/// How deeply each of a file's definitions, given in the order of their lines, is nested.
pub fn nesting(definitions: &[Node]) -> Vec<usize> {
    let holds = |outer: &Node, inner: &Node| {
        let rest = inner.qualified_name.strip_prefix(&outer.qualified_name);
        rest.is_some_and(|rest| rest.starts_with('.'))
    };
    let mut open: Vec<&Node> = Vec::new();
    let depth_of = |node| {
        while open.pop_if(|outer| !holds(outer, node)).is_some() {}
        open.push(node);
        open.len() - 1
    };
    definitions.iter().map(depth_of).collect()
}

/// Writes what follows a function's name, less the syntax that binds a function value to a name.
fn write_parameters(after: &str, text: &mut Text) {
    let Some(value) = after.strip_prefix(" = ").or_else(|| after.strip_prefix(": ")) else {
        text.plain(after);
        return;
    };
    let bare = value.trim_end_matches(" =>");
    let bare = bare.strip_prefix("function").map_or(bare, str::trim_start);
    text.plain(if bare.starts_with(['(', '<']) { bare } else { after });
}

/// The parts of a signature before and after the name, which stands outside all brackets.
fn around_name<'s>(signature: &'s str, name: &str) -> (&'s str, &'s str) {
    let in_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    let is_name = |&(start, _): &(usize, &str)| {
        let (before, after) = (&signature[..start], &signature[start + name.len()..]);
        !before.ends_with(in_word)
            && !after.starts_with(in_word)
            && before.matches('(').count() == before.matches(')').count()
    };
    match signature.match_indices(name).find(is_name) {
        Some((start, _)) => {
            let after = signature[start + name.len()..].trim_start_matches(['"', '\'']);
            (&signature[..start], after.trim_end_matches([':', ';']))
        }
        None => signature.find('(').map_or(("", ""), |bracket| signature.split_at(bracket)),
    }
}

/// What an answer is about, and how the user's words led to it.
#[derive(Debug, Serialize)]
pub struct Subject {
    pub symbol: Symbol,
    #[serde(skip_serializing_if = "Option::is_none")]
    inherited_by: Option<Symbol>,
    #[serde(skip_serializing_if = "List::is_empty")]
    twins: List<Symbol>,
    #[serde(skip_serializing_if = "List::is_empty")]
    passed_over: List<Symbol>,
}

impl Subject {
    pub fn new(found: Found, max: usize) -> Self {
        Self {
            symbol: found.node.into(),
            inherited_by: found.heir.map(Symbol::from),
            twins: List::new(Vec::<Node>::new(), max),
            passed_over: List::aside(found.passed_over, max),
        }
    }

    pub fn with_twins(self, twins: Vec<Arc<Node>>) -> Self {
        Self { twins: List::aside(twins, self.twins.max), ..self }
    }

    pub fn write(&self, text: &mut Text) {
        self.symbol.write_heading(text);
        self.write_notes(text);
    }

    /// Leaves out the signature, for an answer that shows it anyway.
    pub fn write_brief(&self, text: &mut Text) {
        self.symbol.write_reference(text.dim(self.symbol.kind).plain(' '));
        self.write_notes(text.end());
    }

    fn write_notes(&self, text: &mut Text) {
        if let Some(heir) = &self.inherited_by {
            text.dim("inherited by ");
            heir.write_reference(text);
            text.end();
        }
        if !self.twins.is_empty() {
            self.twins.write_inline(text.dim("twins in other builds: "), |text, twin| {
                text.place(&twin.path, twin.line);
            });
            text.end();
        }
        if !self.passed_over.is_empty() {
            self.passed_over.write_inline(text.dim("namesakes left out: "), |text, other| {
                other.write_reference(text.dim(other.kind).plain(' '));
            });
            text.end();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::around_name;

    #[test]
    fn a_signature_is_split_at_the_name_and_not_at_a_lookalike() {
        assert_eq!(around_name("func (s *Set) Set(v int)", "Set"), ("func (s *Set) ", "(v int)"));
        assert_eq!(around_name("async def a(b)", "a"), ("async def ", "(b)"));
        assert_eq!(around_name("function (context)", "default"), ("function ", "(context)"));
        assert_eq!(around_name("", "x"), ("", ""));
    }
}
