//! Nodes as answers give them.

use std::sync::Arc;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::graph::{Node, NodeKind};

/// The words before a name that tell something which the node's kind does not.
const MODIFIERS: &[&str] = &["abstract", "async", "private", "protected", "static"];

/// A node. Its JSON has the fields of the export.
#[derive(Clone, Debug)]
pub struct Symbol(pub Arc<Node>);

/// A signature, split around the name: `async method Mem.put` and `(key: str) -> None`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Declaration<'n> {
    pub modifiers: Vec<&'n str>,
    /// What follows the name.
    pub rest: &'n str,
}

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
}

impl<'n> Declaration<'n> {
    pub fn of(node: &'n Node) -> Self {
        let (before, after) = around_name(&node.signature, &node.name);
        let modifiers = before.split(' ').filter(|word| MODIFIERS.contains(word)).collect();
        let rest = match after {
            " struct" | " interface" => "",
            _ if node.kind.is_callable() => parameters(after),
            _ => after,
        };
        Self { modifiers, rest }
    }
}

/// How deeply each of a file's definitions, given in the order of their lines, is nested.
pub(super) fn nesting(definitions: &[Node]) -> Vec<usize> {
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

/// What follows a function's name, less the syntax that binds a function value to a name.
fn parameters(after: &str) -> &str {
    let Some(value) = after.strip_prefix(" = ").or_else(|| after.strip_prefix(": ")) else {
        return after;
    };
    let bare = value.trim_end_matches(" =>");
    let bare = bare.strip_prefix("function").map_or(bare, str::trim_start);
    if bare.starts_with(['(', '<']) { bare } else { after }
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
