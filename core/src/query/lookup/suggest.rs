//! Near matches for a name that names nothing.

use super::Lookup;
use super::names::{stem, tidy};
use crate::graph::{Node, NodeFlags, NodeKind};
use crate::query::Result;

/// Longer texts are not names, and comparing them would be slow.
const MAX_LENGTH: usize = 300;

impl Lookup<'_> {
    /// Up to `max` nodes that the user may have meant, likeliest first. It reads every node.
    pub fn suggest(&self, text: &str, max: usize) -> Result<Vec<Node>> {
        if text.len() > MAX_LENGTH {
            return Ok(Vec::new());
        }
        let wanted = Wanted::new(text);
        let mut near = Vec::new();
        self.reader.graph.each_node(&mut |node| {
            if let Some(distance) = wanted.distance(&node) {
                near.push((distance, node));
            }
        })?;
        // What is much further off than the best match is only noise.
        let best = near.iter().map(|(distance, _)| *distance).min().unwrap_or_default();
        near.retain(|(distance, _)| *distance <= best + 1);
        near.sort_by_cached_key(|(distance, node)| {
            let in_tests = node.flags.contains(NodeFlags::IN_TESTS);
            (*distance, wanted.context_distance(node), in_tests, node.id.clone())
        });
        Ok(near.into_iter().take(max).map(|(_, node)| node).collect())
    }
}

/// A text in lower case, taken apart.
struct Wanted {
    /// What would be the last component of a path.
    file: String,
    /// What would be a definition's name.
    name: String,
    /// All that follows the path, if there is one.
    qualified: String,
    whole: String,
}

impl Wanted {
    fn new(text: &str) -> Self {
        let whole = text.replace('\\', "/").to_lowercase();
        let (path, symbol) = whole.rsplit_once("::").unwrap_or((&whole, &whole));
        let path = path.trim_end_matches(|c: char| c.is_ascii_digit() && path.contains(':'));
        let file = path.trim_end_matches([':', '/']).rsplit('/').next().unwrap_or_default();
        let qualified = tidy(symbol);
        let name = qualified.rsplit('.').next().unwrap_or_default();
        // The extension of a path is no symbol.
        let name = if symbol.contains('/') { "" } else { name }.to_owned();
        Self { file: file.to_owned(), name, qualified, whole }
    }

    /// How far a node's name is from the text, if it is near at all.
    fn distance(&self, node: &Node) -> Option<usize> {
        match node.kind {
            NodeKind::File => {
                let by_stem = near(&self.file, stem(node)).map(|distance| distance + 1);
                let distance = near(&self.file, &node.name).or(by_stem);
                // With a symbol after it, the path is not what is asked for.
                distance.map(|distance| distance + 4 * usize::from(self.whole.contains("::")))
            }
            NodeKind::Package => near(&self.file, &node.name).map(|distance| distance + 1),
            _ => near(&self.name, &node.name).map(|distance| {
                let fits = self.name == self.qualified
                    || near(&self.qualified, &node.qualified_name).is_some();
                distance + 2 * usize::from(!fits)
            }),
        }
    }

    /// Orders nodes whose names are equally near by the rest of the text.
    fn context_distance(&self, node: &Node) -> usize {
        let other = if self.whole.contains('/') { &node.id } else { &node.qualified_name };
        strsim::osa_distance(&self.whole, &other.to_lowercase())
    }
}

/// The number of slips between two names, if they are few. Case and underscores count for nothing,
/// and a name that holds the wanted one is as near as the furthest slip.
fn near(wanted: &str, name: &str) -> Option<usize> {
    if wanted.is_empty() || name.len() > MAX_LENGTH {
        return None;
    }
    let allowed = (wanted.chars().count() / 3).clamp(1, 3);
    let name = name.to_lowercase();
    if name.chars().filter(|&c| c != '_').eq(wanted.chars().filter(|&c| c != '_')) {
        return Some(0);
    }
    let comparable = name.len().abs_diff(wanted.len()) <= allowed * 2;
    let slips = comparable.then(|| strsim::osa_distance(wanted, &name));
    let holds = wanted.len() >= 4 && name.contains(wanted);
    slips.filter(|&slips| slips <= allowed).or(holds.then_some(allowed + 1))
}
