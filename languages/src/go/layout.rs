//! Finds the strings, the local names and the writes of a file that has been read.

use ctxgraph_core::facts::RegionKind;

use super::file::Extractor;
use super::tree::{Field, Kind, Node, Tree};
use crate::syntax::layout::{Layout, offset_in};

impl<'a> Extractor<'a> {
    pub(super) fn layout(&self, root: Node<'a>) -> Layout<usize> {
        let mut layout = Layout::default();
        for &(name, variable) in self.locals.met() {
            match (offset_in(root.text(), name), variable) {
                (Some(at), Some(variable)) => layout.variable(at, variable),
                (Some(at), None) => layout.local(at),
                (None, _) => {}
            }
        }
        root.visit(|node| {
            match node.kind() {
                Kind::PackageClause | Kind::Import => {
                    layout.region(RegionKind::Module, node.range());
                    return false;
                }
                Kind::String => layout.region(RegionKind::Text, node.range()),
                // A signature without a body declares no variables.
                Kind::Parameter | Kind::VariadicParameter => {
                    node.names().for_each(|name| layout.local(name.start()));
                }
                _ => written(node).for_each(|name| layout.write(name.start())),
            }
            true
        });
        layout
    }
}

/// Some comments are no prose: `//go:linkname` and `//export` name a function, and so may the C
/// code above `import "C"`.
pub(super) fn drop_code_comments(tree: &mut Tree<'_>) {
    let is_c = |node: &Node<'_>| node.kind() == Kind::Import && node.text() == "\"C\"";
    let clause_end = tree.root().first().map_or(0, Node::end);
    let c_code = clause_end..tree.root().children().find(is_c).map_or(0, Node::start);
    let text = tree.text();
    tree.prose.retain(|comment| {
        let starts = |opening| text.get(comment.start..).is_some_and(|s| s.starts_with(opening));
        !starts("//go:") && !starts("//export ") && !c_code.contains(&comment.start)
    });
}

/// The names that a statement changes: `total` in `cart.total++`.
fn written(statement: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let first = match statement.kind() {
        Kind::Step => statement.first(),
        Kind::Assignment => statement.first().and_then(Node::first),
        Kind::Range | Kind::Receive => statement.field(Field::Left).and_then(Node::first),
        _ => None,
    };
    let targets = std::iter::successors(first, |target| target.next()).map(Node::bare);
    targets.filter_map(|target| match target.kind() {
        Kind::Name => Some(target),
        Kind::Selector => target.second(),
        _ => None,
    })
}
