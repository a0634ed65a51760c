//! Edges, and how sure each one is.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::NodeKey;
use crate::facts::Position;

/// All the uses of one kind and confidence from one node to another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edge {
    pub source: NodeKey,
    pub kind: EdgeKind,
    pub target: NodeKey,
    pub confidence: Confidence,
    /// The line of the target's name at each use, in order; two uses on a line give it twice.
    /// Empty where nothing is written, as for a structural `implements`.
    pub lines: Vec<u32>,
    /// On a `references` edge: the source embeds the target and so has its members.
    pub embeds: bool,
    /// For each of `lines`, the 0-based column of the name, in bytes. A base has only a line, so
    /// its column is 0.
    #[serde(default)]
    pub columns: Vec<u32>,
    /// For each of `lines`, whether the target is written there, and not just read.
    #[serde(default)]
    pub writes: Vec<bool>,
    /// On a `calls` edge: each call runs the target itself and no override, as `super().save()` does.
    #[serde(default)]
    pub is_fixed: bool,
    /// The target is no node, but a slot: see [`Graph::slot_edges`](super::Graph::slot_edges).
    #[serde(default)]
    pub ends_at_slot: bool,
}

impl Edge {
    pub fn new(source: NodeKey, kind: EdgeKind, target: NodeKey, confidence: Confidence) -> Self {
        let (lines, columns, writes, embeds, is_fixed, ends_at_slot) = Default::default();
        Self {
            source,
            kind,
            target,
            confidence,
            lines,
            embeds,
            columns,
            writes,
            is_fixed,
            ends_at_slot,
        }
    }

    /// Adds a use, keeping `lines`, `columns` and `writes` in step.
    pub fn add_use(&mut self, at: Position, writes: bool) {
        self.lines.push(at.line);
        self.columns.push(at.column);
        self.writes.push(writes);
    }

    /// Where each use stands, and whether it writes.
    pub fn uses(&self) -> impl Iterator<Item = (Position, bool)> {
        self.lines.iter().enumerate().map(|(index, &line)| {
            let column = self.columns.get(index).copied().unwrap_or(0);
            (Position { line, column }, self.writes.get(index) == Some(&true))
        })
    }

    /// The end that following the edge in this direction leads to.
    pub fn far_end(&self, direction: Direction) -> NodeKey {
        match direction {
            Direction::Outgoing => self.target,
            Direction::Incoming => self.source,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Outgoing,
    Incoming,
}

/// Ordered as they are declared. A new kind comes last, since the discriminants are public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EdgeKind {
    Calls,
    Defines,
    Extends,
    Implements,
    Imports,
    Overrides,
    Params,
    References,
    Returns,
    /// From a route to the function that answers it.
    Handles,
    /// From the code that writes a URL to the route that it reaches.
    Requests,
}

impl EdgeKind {
    /// In the order of their discriminants.
    pub const ALL: &[Self] = &[
        Self::Calls,
        Self::Defines,
        Self::Extends,
        Self::Implements,
        Self::Imports,
        Self::Overrides,
        Self::Params,
        Self::References,
        Self::Returns,
        Self::Handles,
        Self::Requests,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Calls => "calls",
            Self::Defines => "defines",
            Self::Extends => "extends",
            Self::Implements => "implements",
            Self::Imports => "imports",
            Self::Overrides => "overrides",
            Self::Params => "params",
            Self::References => "references",
            Self::Returns => "returns",
            Self::Handles => "handles",
            Self::Requests => "requests",
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.as_str() == text)
    }

    /// How closely such an edge ties its ends, from 0 to 1.
    pub fn weight(self) -> f32 {
        match self {
            Self::Imports | Self::Defines => 1.0,
            Self::Extends | Self::Implements | Self::Overrides | Self::Handles => 0.8,
            Self::Calls | Self::Requests => 0.7,
            Self::Params | Self::Returns => 0.5,
            Self::References => 0.4,
        }
    }
}

impl fmt::Display for EdgeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Ordered from the surest: `Exact`, `Resolved`, `Flow`, `Guess`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Confidence {
    /// A compiler said so.
    Exact,
    /// It follows from the rules of scopes and types.
    Resolved,
    /// Only the name speaks for it.
    Guess,
    /// It follows from what callers pass to a parameter that declares no type.
    Flow,
}

impl Confidence {
    /// In the order of their discriminants.
    pub const ALL: &[Self] = &[Self::Exact, Self::Resolved, Self::Guess, Self::Flow];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Resolved => "resolved",
            Self::Guess => "guess",
            Self::Flow => "flow",
        }
    }

    /// Its place in the order. The discriminants are public, and are not in that order.
    fn rank(self) -> u8 {
        match self {
            Self::Exact => 0,
            Self::Resolved => 1,
            Self::Flow => 2,
            Self::Guess => 3,
        }
    }
}

impl Ord for Confidence {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Confidence {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Confidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::Confidence::{self, Exact, Flow, Guess, Resolved};

    #[test]
    fn flow_ranks_between_resolved_and_guess_and_moves_no_discriminant() {
        assert!([Exact, Resolved, Flow, Guess].is_sorted());
        assert_eq!([Exact, Resolved, Guess, Flow].map(|one| one as u8), [0, 1, 2, 3]);
        assert!(Confidence::ALL.iter().enumerate().all(|(index, &one)| one as usize == index));
    }
}
