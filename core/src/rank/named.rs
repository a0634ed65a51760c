//! The nodes that a whole text names: by name, qualified name, path or id.

use super::score::Scored;
use crate::graph::{Graph, Node, NodeFlags, NodeKey, NodeKind, StoreError};

/// All the namesakes: the product's own code first, and types and functions before values.
pub(super) fn find(
    graph: &dyn Graph,
    text: &str,
    scored: &Scored,
) -> Result<Vec<Node>, StoreError> {
    let text = text.trim();
    let mut nodes = named(graph, text)?;
    let bare = text.trim_matches(['`', '"', '\'']).trim_end_matches("()");
    if nodes.is_empty() && bare != text {
        nodes = named(graph, bare)?;
    }
    let standing = |node: &Node| {
        let is_aside = node.flags.intersects(NodeFlags::IN_TESTS | NodeFlags::GENERATED);
        let is_value = matches!(node.kind, NodeKind::Field | NodeKind::Variable);
        // Scores are not negative, so their bits order as they do.
        let score = scored.score_of(node.key()).to_bits();
        (is_aside, is_value, std::cmp::Reverse(score), node.id.clone())
    };
    nodes.sort_by_cached_key(standing);
    nodes.dedup_by(|a, b| a.id == b.id);
    Ok(nodes)
}

fn named(graph: &dyn Graph, text: &str) -> Result<Vec<Node>, StoreError> {
    if text.is_empty() {
        return Ok(Vec::new());
    }
    let mut nodes = graph.named(text)?;
    for key in [NodeKey::of(text), NodeKey::of_file(text.trim_start_matches("./"))] {
        nodes.extend(graph.node(key)?);
    }
    let (path, symbol) = text.split_once("::").unwrap_or(("", text));
    let name = symbol.rsplit('.').next().unwrap_or(symbol);
    if name != text && !name.is_empty() {
        let fits = |node: &Node| node.path.ends_with(path) && answers_to(node, symbol);
        nodes.extend(graph.named(name)?.into_iter().filter(fits));
    }
    Ok(nodes)
}

/// Whether a dotted name is the end of the node's own, or that with its folders or file before it.
fn answers_to(node: &Node, dotted: &str) -> bool {
    let ends_with = |long: &str, short: &str| {
        long.strip_suffix(short).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    let qualifier = dotted.strip_suffix(node.shared_name()).and_then(|rest| rest.strip_suffix('.'));
    let is_place = |part: &str| node.path.split(['/', '.']).any(|own| own == part);
    ends_with(node.shared_name(), dotted)
        || qualifier.is_some_and(|qualifier| qualifier.split('.').all(is_place))
}
