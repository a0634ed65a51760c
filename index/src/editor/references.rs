//! The uses of what is under a cursor, and what that list cannot show.

use ctxgraph_core::answer::{Lines, Question, Symbol, Users};
use ctxgraph_core::facts::Position;
use ctxgraph_core::graph::{Direction, EdgeKind, NodeKind};
use rustc_hash::FxHashSet;

use super::{Cursor, Navigator, Result, Span, is_guess};

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct References {
    /// By path and position. The requests of a handler's routes are among them.
    pub spans: Vec<Span>,
    /// Those of `spans` for which only the name speaks.
    pub guesses: Vec<Span>,
    /// The paths and lines that may mean the symbol, though nothing bound them: the open mentions of
    /// its name, and the requests that could not be worked out.
    pub open: Vec<(String, u32)>,
    /// How many files and folders could not be searched for the name.
    pub unsearched: usize,
}

impl Navigator<'_> {
    pub fn references(&self, cursor: &Cursor, with_declaration: bool) -> Result<References> {
        let is_left = self.is_left_file(&cursor.span.path)?;
        let mut found = References::default();
        for meant in &cursor.meanings {
            let symbol = &meant.definition.symbol;
            for route in self.routes_of(symbol)? {
                self.add_uses(&route, &mut found)?;
            }
            match symbol.kind {
                NodeKind::Route => {}
                _ if is_left => continue,
                NodeKind::File | NodeKind::Package => {
                    let imports = self.links(symbol, Direction::Incoming, EdgeKind::Imports)?;
                    found.spans.extend(imports.iter().flat_map(|link| self.spans(link)));
                    continue;
                }
                _ => self.add_uses(symbol, &mut found)?,
            }
            found.spans.extend(with_declaration.then(|| meant.definition.name.clone()));
        }
        found.spans.sort_unstable();
        found.guesses.sort_unstable();
        found.guesses.dedup();
        found.guesses.retain(|guess| found.spans.binary_search(guess).is_err());
        found.spans.extend(found.guesses.iter().cloned());
        found.spans.sort_unstable();
        found.spans.dedup();
        let mut seen = FxHashSet::default();
        found.open.retain(|line| seen.insert(line.clone()));
        Ok(found)
    }

    fn add_uses(&self, symbol: &Symbol, found: &mut References) -> Result<()> {
        let answer = self.snapshot.usedby(&Question::new(&symbol.id).lines(Lines::Never))?;
        if let Some(mentions) = answer.mentions {
            found.open.extend(mentions.open.items.into_iter().map(|it| (it.path, it.line)));
            found.unsearched = mentions.unsearched.total;
        }
        found.open.extend(answer.open_requests.items.into_iter().map(|it| (it.path, it.line)));
        let Users::OfDefinition { uses, .. } = answer.users else { return Ok(()) };
        for site in &uses.items {
            // An override is listed under implementations, and a route by the name in its call.
            if matches!(site.kind, EdgeKind::Overrides | EdgeKind::Handles) {
                continue;
            }
            let list =
                if is_guess(site.confidence) { &mut found.guesses } else { &mut found.spans };
            for (&line, column) in site.lines.iter().zip(&site.columns) {
                let at = Position { line, column: column.saturating_sub(1) };
                list.push(self.span(&site.path, at, &site.target.name));
            }
        }
        Ok(())
    }
}
