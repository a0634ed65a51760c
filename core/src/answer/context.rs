//! `context`: what a task needs to be read, within a token budget.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::codebase::{Codebase, unread_if};
use super::error::Result;
use super::page::{Page, Prices, cost, write_left_out, write_pack};
use super::search::rounded;
use super::unread::Unread;
use crate::context::{self, Entry, Link, Pack, Sources};
use crate::graph::Node;
use crate::rank::Request;

/// A task in any words, and how much may be said about it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Task {
    text: String,
    budget: usize,
    with_source: bool,
}

impl Task {
    /// The budget unless another is given, in tokens.
    pub const BUDGET: usize = 2000;

    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), budget: Self::BUDGET, with_source: false }
    }

    pub fn budget(self, budget: usize) -> Self {
        Self { budget, ..self }
    }

    /// Spends most of the budget on the source of the best symbols.
    pub fn with_source(self, with_source: bool) -> Self {
        Self { with_source, ..self }
    }
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Context {
    pub pack: Pack,
    pub budget: usize,
    /// The source files that no language has read, if nothing was found.
    pub unread: Vec<Unread>,
}

pub fn context(codebase: &dyn Codebase, task: &Task) -> Result<Context> {
    /// No entry is cheaper, so more results than the budget divided by this cannot all fit.
    const LEAST_COST: usize = 8;

    let Task { budget, with_source, .. } = *task;
    let hits =
        codebase.ranking(&Request::new(&task.text).max((budget / LEAST_COST).max(200)))?.hits;
    let room = budget.saturating_sub(cost(|text| write_left_out(text, hits.len())));
    let sources: Sources = &|path| codebase.text(path).ok().flatten();
    let pack = context::pack(codebase, &hits, room, &Prices, with_source.then_some(sources))?;
    Ok(Context {
        unread: unread_if(pack.files.is_empty() && pack.left_out == 0, codebase),
        pack,
        budget,
    })
}

impl Context {
    /// Writes the text that the budget bounds.
    pub fn write_on(&self, page: &mut dyn Page) {
        write_pack(page, &self.pack, self.budget);
    }
}

impl Serialize for Context {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut files, mut edges) = (Vec::new(), Vec::new());
        for file in &self.pack.files {
            let Entry { node, score, .. } = &file.file;
            files.push(json!({
                "id": node.id,
                "path": node.path,
                "score": rounded(*score),
                "reason": file.reason,
                "summary": node.summary,
                "symbols": file.symbols.iter().map(symbol_json).collect::<Value>(),
            }));
            for entry in std::iter::once(&file.file).chain(&file.symbols) {
                edges.extend(entry.links.iter().map(|link| edge_json(&entry.node, link)));
            }
        }
        let mut whole = json!({
            "budget": self.budget,
            "tokens": cost(|text| self.write_on(text)),
            "files": files,
            "edges": edges,
            "left_out": self.pack.left_out,
        });
        if !self.unread.is_empty() {
            whole["unread"] = json!(self.unread);
        }
        whole.serialize(serializer)
    }
}

fn symbol_json(Entry { node, score, source, .. }: &Entry) -> Value {
    let mut symbol = json!({
        "id": node.id,
        "name": node.name,
        "kind": node.kind,
        "line": node.line,
        "start_line": node.start_line,
        "end_line": node.end_line,
        "score": rounded(*score),
        "signature": node.signature,
        "summary": node.summary,
    });
    if let Some(source) = source {
        symbol["source"] = source.lines.join("\n").into();
        symbol["source_lines_left_out"] = source.lines_left_out.into();
    }
    symbol
}

fn edge_json(source: &Node, Link { target, kind, confidence, .. }: &Link) -> Value {
    json!({"source": source.id, "target": target, "kind": kind, "confidence": confidence})
}
