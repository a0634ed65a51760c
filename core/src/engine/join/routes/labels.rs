//! Finds routes by the names that their applications give them: `reverse("shop:cart")`.

use rustc_hash::FxHashMap;

use super::served::Served;
use crate::engine::outline::routes::FileRoutes;
use crate::facts::Position;
use crate::graph::Node;

/// The indices of the routes of each name.
pub(super) struct Labels<'f>(FxHashMap<&'f str, Vec<usize>>);

impl<'f> Labels<'f> {
    /// `nodes` are those of the routes, which stand at the calls that add and name them.
    pub(super) fn new(routes: &[Served], nodes: &[Node], files: &'f [(usize, FileRoutes)]) -> Self {
        let mut names: FxHashMap<(usize, Position), &str> = FxHashMap::default();
        for (file, outline) in files {
            names.extend(outline.requests.labels.iter().map(|(at, name)| ((*file, *at), &**name)));
        }
        let place = |node: &Node| (node.key(), Position { line: node.line, column: node.column });
        let positions: FxHashMap<_, _> =
            nodes.iter().filter(|_| !names.is_empty()).map(place).collect();
        let mut labels: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, route) in routes.iter().enumerate() {
            if let Some(name) =
                positions.get(&route.key).and_then(|&at| names.get(&(route.file, at)))
            {
                labels.entry(*name).or_default().push(index);
            }
        }
        Self(labels)
    }

    /// The label that a name means, in any namespace.
    pub(super) fn label<'n>(&self, name: &'n str) -> &'n str {
        name.rsplit(':').next().filter(|last| self.0.contains_key(*last)).unwrap_or(name)
    }

    pub(super) fn routes(&self, label: &str) -> &[usize] {
        self.0.get(label).map_or(&[], Vec::as_slice)
    }
}
