//! Merges one file's answers with what the resolver inferred for it.

use ctxgraph_core::engine::{FileGraph, Use};
use ctxgraph_core::facts::Position;
use ctxgraph_core::graph::{Confidence, EdgeKind, NodeKey};

#[derive(Debug, Default)]
pub(crate) struct FileAnswers {
    /// By position, one for each.
    pub(super) sites: Vec<Answer>,
    /// The modules and the bases that each line names, sorted. Their edges have no exact column.
    pub(super) lines: Vec<(u32, NodeKey)>,
}

#[derive(Debug)]
pub(super) struct Answer {
    pub position: Position,
    pub force: Force,
    /// It is about an import's module. Any other answer says nothing of `imports` edges.
    pub is_import: bool,
    pub edges: Vec<(NodeKey, EdgeKind, NodeKey)>,
}

/// What an answer does beyond making exact the inferred edges that agree with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Force {
    /// Nothing.
    Confirms,
    /// Its edges are added if none was inferred.
    Fills,
    /// Its edges replace the inferred ones if none of those agrees. If one does, nothing comes or
    /// goes: the others may be for the rest of a union, and an indexer may give two definitions,
    /// such as a static and an instance method, one symbol.
    Corrects,
    /// Its edges are all there are.
    Replaces,
}

impl FileAnswers {
    pub fn apply_to(&self, graph: &mut FileGraph) {
        let mut inferred: Vec<Vec<Use>> = self.sites.iter().map(|_| Vec::new()).collect();
        graph.uses.retain_mut(|one| {
            let is_base =
                one.embeds || matches!(one.kind, EdgeKind::Extends | EdgeKind::Implements);
            let is_import = one.kind == EdgeKind::Imports;
            if (is_base || is_import)
                && self.lines.binary_search(&(one.position.line, one.target)).is_ok()
            {
                one.confidence = Confidence::Exact;
            }
            if is_base || matches!(one.kind, EdgeKind::Defines | EdgeKind::Overrides) {
                return true;
            }
            let site =
                self.at(one.position).filter(|&site| self.sites[site].is_import == is_import);
            site.map(|site| inferred[site].push(*one)).is_none()
        });
        let settled: Vec<bool> = (self.sites.iter().zip(inferred))
            .map(|(answer, inferred)| answer.merge(inferred, &mut graph.uses))
            .collect();
        graph.unknown.retain(|call| {
            !self
                .at(Position { line: call.line, column: call.column })
                .is_some_and(|site| settled[site])
        });
    }

    fn at(&self, position: Position) -> Option<usize> {
        self.sites.binary_search_by_key(&position, |answer| answer.position).ok()
    }
}

impl Answer {
    /// Returns whether the site's target is now known.
    fn merge(&self, mut inferred: Vec<Use>, uses: &mut Vec<Use>) -> bool {
        let agrees = |one: &Use| self.edges.iter().any(|edge| edge.2 == one.target);
        let adds = match self.force {
            Force::Confirms => false,
            Force::Fills => inferred.is_empty(),
            Force::Corrects | Force::Replaces => true,
        };
        let spares = match self.force {
            Force::Confirms | Force::Fills => true,
            Force::Corrects => inferred.iter().any(agrees),
            Force::Replaces => false,
        };
        inferred
            .retain(|one| agrees(one) || spares && !(adds && one.confidence == Confidence::Guess));
        let is_agreed = self.force == Force::Corrects && spares;
        for &(source, kind, target) in self.edges.iter().filter(|_| adds && !is_agreed) {
            let known = inferred.iter().any(|one| one.target == target);
            if !known && (source != target || kind == EdgeKind::Calls) {
                inferred.push(Use::new(source, kind, target, Confidence::Exact, self.position));
            }
        }
        let mark = |one: Use| Use {
            confidence: if agrees(&one) { Confidence::Exact } else { one.confidence },
            ..one
        };
        uses.extend(inferred.into_iter().map(mark));
        adds
    }
}
