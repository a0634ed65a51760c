//! What a snapshot holds besides its graph, for comparing it with another.

use ctxgraph_core::engine::Links;
use ctxgraph_core::facts::Facts;
use ctxgraph_core::graph::Edge;

use super::Snapshot;
use crate::refresh::StoredLinks;
use crate::store::{EncodedFacts, Key, from_bytes};
use crate::{Overlay, Result};

impl Snapshot {
    pub(crate) fn overlay(&self) -> &Overlay {
        &self.overlay
    }

    /// Every file that is not ignored, source or not, sorted.
    pub(crate) fn listing(&self) -> Result<Vec<&str>> {
        Ok(self.view.listing()?.split_terminator('\0').collect())
    }

    /// `None` if the file is not in the graph.
    pub(crate) fn facts_and_links(&self, path: &str) -> Result<Option<(Facts, Links)>> {
        let file = self.catalog.record(path).and_then(|record| record.outcome.as_ref().ok());
        let Some(file) = file else { return Ok(None) };
        let (_, links) = from_bytes::<StoredLinks>(self.view.require(Key::Links(file.id))?)?;
        Ok(Some((EncodedFacts(self.view.require(Key::Facts(file.id))?).whole()?, links)))
    }

    /// The files whose nodes or edges the overlay changed, by path. Then their edges, with those of
    /// the joins that it changed: among these is every edge that only the overlay has.
    pub(crate) fn overlaid_edges(&self) -> Result<(Vec<String>, Vec<Edge>)> {
        let parts = self.view.overlaid_parts();
        let files = self.catalog.indexed().filter(|(_, file)| parts.contains(&file.id));
        let mut edges = Vec::new();
        for &id in &parts {
            self.view.part(id)?.edges().try_for_each(|edge| edge.map(|edge| edges.push(edge)))?;
        }
        Ok((files.map(|(record, _)| record.path.clone()).collect(), edges))
    }
}
