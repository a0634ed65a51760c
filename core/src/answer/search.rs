//! `query`: the files and symbols that best match a text, and their neighbours.

use serde::Serialize;

use super::codebase::{Codebase, unread_if};
use super::error::Result;
use super::unread::Unread;
use crate::graph::NodeKind;
use crate::rank::{Hit, Request};

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct SearchResults {
    pub results: Vec<SearchResult>,
    pub total: usize,
    /// How many better results were passed over.
    #[serde(skip)]
    pub offset: usize,
    /// The source files that no language has read, if nothing was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct SearchResult {
    pub id: String,
    pub name: String,
    pub qualified_name: String,
    pub kind: NodeKind,
    pub path: String,
    pub line: u32,
    pub score: f64,
    pub summary: String,
    /// For a neighbour that does not match the text: `called by Store.save`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
}

pub fn search(codebase: &dyn Codebase, request: &Request) -> Result<SearchResults> {
    let ranking = codebase.ranking(request)?;
    let results = ranking.hits.into_iter().map(|hit| row(codebase, hit)).collect::<Result<_>>()?;
    Ok(SearchResults {
        unread: unread_if(ranking.total == 0, codebase),
        results,
        total: ranking.total,
        offset: request.offset.min(ranking.total),
    })
}

/// Three decimals say all that a score can.
pub(super) fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1000.0).round() / 1000.0
}

fn row(codebase: &dyn Codebase, hit: Hit) -> Result<SearchResult> {
    let (via, Hit { node, score, .. }) = (hit.tie(codebase)?, hit);
    Ok(SearchResult {
        id: node.id,
        name: node.name,
        qualified_name: node.qualified_name,
        kind: node.kind,
        path: node.path,
        line: node.line,
        score: rounded(score),
        summary: node.summary,
        via,
    })
}
