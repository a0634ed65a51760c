//! Walks the parser's listing once, without recursion, so that a language can copy what it needs.

use super::NodeId;
use crate::syntax::listing::{Listed, Listing};

/// Decides what becomes of each of the parser's nodes.
pub(crate) trait Lowering {
    /// Meets a node whose nearest kept ancestor is `parent`. Returns the node that takes its
    /// children (its copy, or `parent` to dissolve it), or `None` to skip them.
    fn enter(&mut self, node: Listed<'_>, parent: NodeId) -> Option<NodeId>;

    /// All the children that [`Self::enter`] asked for have been met.
    fn leave(&mut self, _node: NodeId) {}
}

/// Shows `lowering` all that lies below the root of `parsed`, in order. `root` stands for that root.
pub(crate) fn lower(parsed: &Listing, root: NodeId, lowering: &mut impl Lowering) {
    let (mut parent, mut siblings, mut above) = (root, parsed.top(), Vec::new());
    loop {
        let Some(node) = siblings.next() else {
            let Some(outer) = above.pop() else { return };
            lowering.leave(parent);
            (parent, siblings) = outer;
            continue;
        };
        if let Some(inner) = lowering.enter(node, parent).filter(|_| node.has_children()) {
            above.push((parent, siblings));
            (parent, siblings) = (inner, node.children());
        }
    }
}
