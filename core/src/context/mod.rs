//! Packs the results of a search, the edges between them and their source into a token budget.
//!
//! The caller's [`Layout`] prices each piece as it will be printed, and the prices of the pieces
//! that are taken never add up to more than the budget.

mod packer;
mod tokens;

pub use tokens::estimate_tokens;

use crate::graph::{Confidence, EdgeKind, Graph, Node, StoreError};
use crate::rank::Hit;

/// What each piece of a pack costs in tokens.
pub trait Layout {
    /// The heading that the symbols of a file stand under.
    fn file(&self, file: &Node) -> usize;

    /// Why a file is there.
    fn reason(&self, _reason: &str) -> usize {
        0
    }

    fn symbol(&self, symbol: &Node) -> usize;

    /// One edge. `opens` says that it is the first of its kind from its source.
    fn edge(&self, link: &Link, opens: bool) -> usize;

    fn source_line(&self, text: &str) -> usize;

    /// The note on source that was cut short.
    fn source_cut(&self) -> usize;
}

/// Gives the text of a file, if it can be had.
pub type Sources<'a> = &'a dyn Fn(&str) -> Option<String>;

/// What a task needs, by file, the most relevant file first.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Pack {
    pub files: Vec<PackedFile>,
    /// How many results that were relevant enough did not fit.
    pub left_out: usize,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackedFile {
    pub file: PackedNode,
    /// Why its best result is one: `matches lease, expiry`, or `called by Lessor.Grant`.
    pub reason: String,
    /// In the order of their lines.
    pub symbols: Vec<PackedNode>,
}

/// A file or a symbol in a pack.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackedNode {
    pub node: Node,
    pub score: f32,
    /// Its edges to other entries, by kind.
    pub links: Vec<Link>,
    pub source: Option<Source>,
}

/// Another name for [`PackedNode`], for the programs that use it.
pub type Entry = PackedNode;

/// An edge, as its source sees it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Link {
    pub kind: EdgeKind,
    /// The qualified name of the target.
    pub name: String,
    /// The id of the target.
    pub target: String,
    pub confidence: Confidence,
}

/// The first lines of a definition, from [`Node::start_line`], less their common indentation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Source {
    pub lines: Vec<String>,
    pub lines_left_out: usize,
}

/// Below this share of the best score a result is noise, even if there is room for it.
const LEAST_SCORE: f32 = 0.1;
/// With source, the list of symbols first gets this part of the budget, and then what is left.
const LIST_PERCENT: usize = 35;

/// Takes the most that fits from `hits`, which are ordered best first.
pub fn pack(
    graph: &dyn Graph,
    hits: &[Hit],
    budget: usize,
    layout: &dyn Layout,
    sources: Option<Sources>,
) -> Result<Pack, StoreError> {
    let hits = &hits[..hits.partition_point(|hit| hit.score >= LEAST_SCORE)];
    let mut packer = packer::Packer::new(graph, layout);
    if let Some(sources) = sources {
        packer.list(hits, budget / 100 * LIST_PERCENT)?;
        packer.list(&hits[..hits.len().min(1)], budget)?;
        packer.add_sources(sources, budget);
    }
    packer.list(hits, budget)?;
    Ok(packer.finish(hits))
}
