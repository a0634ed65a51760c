//! The part of the answer to `impact --diff` that a symbol's impact does not have.

use std::collections::BTreeMap;

use ctxgraph_core::answer::{List, Question, Site, Symbol, Tally};
use ctxgraph_core::graph::{Confidence, Direction, Node};
use ctxgraph_core::query::Link;
use serde::Serialize;

use super::conformance::Breach;
use super::gaps::Obstacle;
use crate::Snapshot;

/// What changed since a revision, what that broke, and what could not be judged.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    pub revision: String,
    pub changes: List<Change>,
    /// The uses of what is gone. After them, as `implements` without lines, each of `lost_conformance`.
    pub broken: List<Site>,
    /// Counts the uses of what is gone.
    #[serde(skip)]
    pub dangling: Tally,
    pub lost_conformance: List<LostConformance>,
    pub not_analysed: List<NotAnalysed>,
    /// How many source files a sparse checkout leaves out. Their uses are not seen.
    pub absent_files: usize,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    pub status: ChangeStatus,
    /// As it is now, or as it was if it is deleted.
    #[serde(flatten)]
    pub symbol: Symbol,
    /// Only with [`ChangeStatus::Signature`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_signature: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChangeStatus {
    Added,
    Changed,
    /// Its declaration changed, and perhaps its body.
    Signature,
    Deleted,
}

/// A type that no longer satisfies an interface or an abstract base.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct LostConformance {
    #[serde(rename = "type")]
    pub symbol: Symbol,
    pub interface: Symbol,
    pub confidence: Confidence,
    pub members: Vec<UnmetMember>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct UnmetMember {
    /// The interface's member.
    pub needs: Symbol,
    /// What the type has under that name.
    pub has: Option<Symbol>,
}

/// A changed file whose effect is not known, or only in part.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct NotAnalysed {
    pub path: String,
    pub reason: String,
}

pub(super) struct Gaps {
    pub obstacles: BTreeMap<String, Obstacle>,
    pub absent: usize,
}

impl Review {
    /// No filter applies to what is broken, so that a narrowed answer never looks clean.
    pub(super) fn new(
        now: &Snapshot,
        revision: Option<&str>,
        changes: Vec<Change>,
        dangling: &[Link],
        breaches: Vec<Breach>,
        Gaps { obstacles, absent }: Gaps,
        question: &Question,
    ) -> Self {
        let max = question.max;
        let whole = Question::new("").lines(question.lines);
        let mut sites =
            List::of_sites(now, dangling.to_vec(), Direction::Incoming, &whole.max(max));
        let room = max - sites.items.len();
        sites
            .items
            .extend(breaches.iter().take(room).map(|breach| Site::from(breach.link.clone())));
        sites.total += breaches.len();
        // Documents and data are the many and the least telling, so they come last.
        let mut obstacles: Vec<_> = obstacles.into_iter().collect();
        obstacles.sort_by_key(|(_, obstacle)| matches!(obstacle, Obstacle::NoLanguage));
        let not_analysed =
            obstacles.into_iter().map(|(path, it)| NotAnalysed { path, reason: it.to_string() });
        Self {
            revision: revision.unwrap_or("HEAD").to_owned(),
            changes: List::new(changes, max),
            broken: sites,
            dangling: Tally::of(dangling),
            lost_conformance: List::new(breaches.into_iter().map(LostConformance::new), max),
            not_analysed: List::new(not_analysed, max),
            absent_files: absent,
        }
    }
}

impl Change {
    pub(super) fn new(node: &Node, status: ChangeStatus) -> Self {
        Self { status, symbol: node.clone().into(), old_signature: None }
    }
}

impl LostConformance {
    fn new(Breach { link, members }: Breach) -> Self {
        let unmet = |(needs, has): (Node, Option<Node>)| UnmetMember {
            needs: needs.into(),
            has: has.map(Symbol::from),
        };
        Self {
            symbol: link.source.into(),
            interface: link.target.into(),
            confidence: link.confidence,
            members: members.into_iter().map(unmet).collect(),
        }
    }
}
