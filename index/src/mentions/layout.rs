//! Where a source file's comments, strings and locals are.

use ctxgraph_core::facts::{Facts, Position, Region};
use serde::{Deserialize, Serialize};

use super::occurrences::Occurrence;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Layout {
    /// By start.
    regions: Vec<Region>,
    /// Sorted.
    locals: Vec<Position>,
}

impl Layout {
    /// Moves them out of the facts, which the resolver keeps in memory and has no use for them in.
    pub fn take_from(facts: &mut Facts) -> Self {
        let (mut regions, mut locals) =
            (std::mem::take(&mut facts.regions), std::mem::take(&mut facts.locals));
        regions.sort_unstable_by_key(|region| (region.start, region.end));
        locals.sort_unstable();
        locals.dedup();
        Self { regions, locals }
    }

    pub fn region_at(&self, at: Position) -> Option<&Region> {
        let started = self.regions.partition_point(|region| region.start <= at);
        self.regions[..started].last().filter(|region| at < region.end)
    }

    pub(super) fn is_local(&self, one: &Occurrence) -> bool {
        one.starts().any(|start| self.locals.binary_search(&start).is_ok())
    }
}
