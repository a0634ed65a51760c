//! Tells which changed files cannot be judged, or only in part, and why.

use std::fmt;

use ctxgraph_core::facts::Damage;
use ctxgraph_core::graph::Graph;

use super::files::Difference;
use crate::{Result, SkipReason, Snapshot};

#[derive(Debug)]
pub(super) enum Obstacle {
    NoLanguage,
    Manifest,
    Excluded,
    Skipped(SkipReason),
    OldSkipped(SkipReason),
    Damaged(Damage),
    OldDamaged(Damage),
    /// git stored what the filter of this name made of the file.
    Filtered {
        filter: String,
        is_comparable: bool,
    },
    Symlink,
    Sparse,
    SubmoduleAbsent,
    /// The submodule has not fetched the commit with this id.
    SubmoduleLacks(String),
}

impl Obstacle {
    /// What keeps a changed file from being judged in full, if anything does.
    pub fn of(
        now: &Snapshot,
        past: &Snapshot,
        path: &str,
        file: &Difference,
    ) -> Result<Option<Self>> {
        let [new, old] =
            [now, past].map(|graph| graph.catalog().record(path).map(|it| &it.outcome));
        if let Some(skipped) = now.catalog().skipped.iter().find(|skipped| skipped.path == path) {
            return Ok(Some(Self::Skipped(skipped.reason.clone())));
        }
        let damage = |outcome: Option<&Result<crate::store::Indexed, _>>| {
            outcome?.as_ref().ok()?.damage.first().copied()
        };
        Ok(match (new, old, file.filter()) {
            (None, None, _) if is_manifest(now, path) || is_manifest(past, path) => {
                Some(Self::Manifest)
            }
            (None, None, _) if now.settings()?.has_language(path) => Some(Self::Excluded),
            (None, None, _) => Some(Self::NoLanguage),
            (Some(Err(reason)), ..) => Some(Self::Skipped(reason.clone())),
            (_, Some(_), Some(filter)) => {
                // A filter that strips a line leaves the definitions. One that encrypts does not.
                let is_comparable = match new {
                    Some(_) => shares_a_definition(now, past, path)?,
                    None => damage(old).is_none() && past.nodes_in(path)?.len() > 1,
                };
                Some(Self::Filtered { filter: filter.to_owned(), is_comparable })
            }
            (_, Some(Err(reason)), _) => Some(Self::OldSkipped(reason.clone())),
            _ => damage(new).map(Self::Damaged).or(damage(old).map(Self::OldDamaged)),
        })
    }

    /// Whether the file's definitions are compared all the same.
    pub fn allows_comparison(&self) -> bool {
        matches!(
            self,
            Self::Damaged(_) | Self::OldDamaged(_) | Self::Filtered { is_comparable: true, .. }
        )
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoLanguage => f.write_str("no language reads it"),
            Self::Manifest => f.write_str("a manifest: only its effect on imports was followed"),
            Self::Excluded => f.write_str("excluded from the index"),
            Self::Skipped(reason) => write!(f, "skipped: {reason}"),
            Self::OldSkipped(reason) => write!(f, "its old text was skipped: {reason}"),
            Self::Damaged(damage) => write!(f, "in part: line {} does not parse", damage.line),
            Self::OldDamaged(damage) => {
                write!(f, "in part: line {} of its old text does not parse", damage.line)
            }
            Self::Filtered { filter, is_comparable: true } => {
                write!(f, "in part: compared with what git's filter `{filter}` stored")
            }
            Self::Filtered { filter, .. } => {
                write!(f, "git stores it through the filter `{filter}`, which is never run")
            }
            Self::Symlink => f.write_str("a symlink"),
            Self::Sparse => f.write_str("outside the sparse checkout"),
            Self::SubmoduleAbsent => f.write_str("a submodule that is not checked out"),
            Self::SubmoduleLacks(commit) => {
                write!(f, "a submodule that lacks commit {commit:.12}: fetch or deepen it")
            }
        }
    }
}

fn is_manifest(graph: &Snapshot, path: &str) -> bool {
    let mut linkers = graph.catalog().linkers.iter();
    linkers.any(|linker| linker.manifests.binary_search_by(|it| (*it.path).cmp(path)).is_ok())
}

fn shares_a_definition(now: &Snapshot, past: &Snapshot, path: &str) -> Result<bool> {
    for node in past.nodes_in(path)?.iter().skip(1) {
        if now.node(node.key())?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
