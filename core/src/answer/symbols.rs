//! `symbols`: the definitions of a file, or of the files below a folder.

use serde::Serialize;

use super::codebase::{Codebase, files_below};
use super::error::Result;
use super::find::Finder;
use super::list::List;
use super::question::Question;
use super::symbol::{Symbol, nesting};
use crate::query::Place;

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Symbols {
    pub path: String,
    /// Of the file.
    pub summary: String,
    pub symbols: List<NestedSymbol>,
    /// The first and last line of each region of the file that could not be parsed.
    pub damaged: Vec<(u32, u32)>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct NestedSymbol {
    #[serde(flatten)]
    pub symbol: Symbol,
    pub depth: usize,
}

pub fn symbols(codebase: &dyn Codebase, question: &Question) -> Result<Symbols> {
    of_place(codebase, Finder::new(codebase, question).place()?, question)
}

pub(super) fn of_place(
    codebase: &dyn Codebase,
    place: Place,
    question: &Question,
) -> Result<Symbols> {
    let (files, path) = match place {
        Place::File(path) => (vec![path.clone()], path),
        Place::Folder(path) => {
            (files_below(codebase, &path)?, if path.is_empty() { ".".into() } else { path })
        }
    };
    let mut summary = String::new();
    let mut entries = Vec::new();
    for file in &files {
        let mut nodes = codebase.nodes_in(file)?;
        let definitions = nodes.split_off(nodes.len().min(1));
        if let Some(node) = nodes.pop().filter(|_| *file == path) {
            summary = node.summary;
        }
        let depths = nesting(&definitions);
        let entry = |(node, depth)| NestedSymbol { symbol: Symbol::from(node), depth };
        entries.extend(definitions.into_iter().zip(depths).map(entry));
    }
    let damaged = codebase.damage(&path).iter().map(|r| (r.line, r.end_line)).collect();
    Ok(Symbols {
        path,
        summary,
        symbols: List::select(entries, &question.unfolded(), |it| &it.symbol),
        damaged,
    })
}
