//! Edges, and how sure each one is.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::NodeKey;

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
}

impl Edge {
    pub fn new(source: NodeKey, kind: EdgeKind, target: NodeKey, confidence: Confidence) -> Self {
        Self { source, kind, target, confidence, lines: Vec::new(), embeds: false }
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

/// Ordered by name.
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
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.as_str() == text)
    }

    /// How closely such an edge ties its ends, from 0 to 1.
    pub fn weight(self) -> f32 {
        match self {
            Self::Imports | Self::Defines => 1.0,
            Self::Extends | Self::Implements | Self::Overrides => 0.8,
            Self::Calls => 0.7,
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

/// Ordered from the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Confidence {
    /// A compiler said so.
    Exact,
    /// It follows from the rules of scopes and types.
    Resolved,
    /// Only the name speaks for it.
    Guess,
}

impl Confidence {
    /// In the order of their discriminants.
    pub const ALL: &[Self] = &[Self::Exact, Self::Resolved, Self::Guess];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Resolved => "resolved",
            Self::Guess => "guess",
        }
    }
}

impl fmt::Display for Confidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
