//! Parses a text that has no syntax error, with a tree-sitter grammar but without its runtime.
//!
//! That runtime is made for editors: it counts references and notes how far it has looked ahead, so
//! that it can reuse an old tree and mend errors. Nearly every file that we index needs neither. So
//! this driver follows the same tables and calls the same lexers, and keeps only arrays.
//!
//! It gives the tree that tree-sitter gives, or none. At an error, and at any of its limits, it gives
//! up, and the text is left to tree-sitter.

mod abi;
mod cursor;
mod forest;
mod list;
mod reduce;
mod scanner;
mod stack;
mod tables;
#[cfg(all(test, feature = "go", feature = "javascript", feature = "python", feature = "rust"))]
mod tests;
mod tokens;

use super::listing::Listing;
use forest::Forest;
use stack::{BOTTOM, CellId, Spot, Stack, Ways};
pub(crate) use tables::Tables;
use tables::{State, Step};
use tokens::{Token, Tokens};

/// How many readings may go on to the next token, and how many there may be in between. Beyond
/// these, tree-sitter drops some, so its tree need not be the best one.
const MAX_READINGS: (usize, usize) = (6, 10);
/// How many cells may be put on the stack or taken off it: a base, and a multiple of the text's length.
const BUDGET: (usize, usize) = (10_000, 6);
const USUAL_BYTES_PER_NODE: usize = 2;

/// The nodes of a text, unless it is left to tree-sitter.
pub(crate) fn parse(tables: &Tables, text: &str) -> Option<Listing> {
    // A grammar takes a NUL for the end of the file.
    memchr::memchr(0, text.as_bytes()).is_none().then_some(())?;
    let budget = text.len().checked_mul(BUDGET.1)?.checked_add(BUDGET.0)?;
    let mut run = Run {
        tables,
        tokens: Tokens::new(tables, text),
        forest: Forest::with_capacity(text.len() / USUAL_BYTES_PER_NODE),
        stack: Stack::new(),
        tops: vec![Some(BOTTOM)],
        ways: Ways::default(),
        accepted: None,
        // Bytes, cells and nodes are numbered in 32 bits.
        budget: u32::try_from(budget).ok()?,
    };
    run.all_readings()?;
    // The root is the one node that is no extra, so to ask for two is to ask for all.
    run.stack.ways(run.accepted?, 2, &mut run.ways)?;
    let whole = run.ways.cells.iter().rev().map(|cell| cell.node);
    let is_sure = run.ways.all.len() == 1 && run.tokens.are_sound();
    is_sure.then(|| list::list(tables, &run.forest, whole))
}

/// One parse. Where the tables allow several steps, each starts a *reading* of the text. Most
/// readings end a token later, as nothing fits them. A method that returns `None` has given up.
struct Run<'a> {
    tables: &'a Tables,
    tokens: Tokens<'a>,
    forest: Forest,
    stack: Stack,
    /// The top of the stack for each reading, or none for one that has just ended.
    tops: Vec<Option<CellId>>,
    /// Room for the work of one reduction.
    ways: Ways,
    /// The top of the reading that has reached the end of the text.
    accepted: Option<CellId>,
    budget: u32,
}

/// What has become of a reading.
enum Outcome {
    /// It goes on, with this top.
    At(CellId),
    /// It has no way to go on, has joined another, or has been accepted.
    Ended,
}

impl Run<'_> {
    /// Lets the readings take turns, so that none gets far ahead, until all have ended.
    #[inline(never)]
    fn all_readings(&mut self) -> Option<()> {
        let mut furthest = 0;
        while !self.tops.is_empty() {
            let mut reading = 0;
            while let Some(&Some(top)) = self.tops.get(reading) {
                self.tops[reading] = match self.take_token(reading, top)? {
                    Outcome::At(top) => Some(top),
                    Outcome::Ended => None,
                };
                let byte = self.tops[reading].map(|top| self.stack[top].spot.byte);
                let is_behind = |byte| byte < furthest || (reading == 0 && byte == furthest);
                if !byte.is_some_and(is_behind) {
                    furthest = byte.unwrap_or(furthest);
                    reading += 1;
                }
            }
            if !matches!(self.tops[..], [Some(_)]) {
                self.rank_readings()?;
            }
        }
        Some(())
    }

    /// Takes a reading past its next token. Each other way to go on is added as a new reading.
    #[inline]
    fn take_token(&mut self, reading: usize, mut top: CellId) -> Option<Outcome> {
        self.spend(1)?;
        let mut next = self.tokens.next(self.stack[top].spot);
        while let Some(token) = next {
            let state = self.stack[top].spot.state;
            let actions = self.tables.actions(state, token.symbol);
            if let Some(rule) = tables::sole_rule(actions).filter(|_| !token.ends_extra)
                && let Some(base) = self.stack.sole_base(top, rule.children)
            {
                match self.reduce_one_way(reading, top, base, rule)? {
                    Outcome::At(new) => top = new,
                    Outcome::Ended => break,
                }
                continue;
            }
            let mut last_fork = None;
            for action in actions {
                match action.step() {
                    Step::Shift(after) => return Some(self.shift(top, token, after, false)),
                    Step::ShiftExtra => return Some(self.shift(top, token, state, true)),
                    Step::Reduce(rule) => {
                        let fork = self.tops.len();
                        self.reduce_all_ways(reading, top, rule, token.ends_extra)?;
                        last_fork = (self.tops.len() > fork).then_some(fork).or(last_fork);
                    }
                    // It is rare that two readings reach the end, so that choice is left to tree-sitter.
                    Step::Accept if self.accepted.is_some() => return None,
                    Step::Accept => self.accepted = Some(top),
                    Step::Unused => {}
                }
            }
            // Nothing has taken the token, so this reading goes on as the last of the new ones.
            if let Some(fork) = last_fork {
                top = self.tops.remove(fork)?;
                next = if token.ends_extra { self.tokens.next(self.stack[top].spot) } else { next };
            } else {
                next = self.tokens.as_name(token, state).filter(|_| actions.is_empty());
            }
        }
        Some(Outcome::Ended)
    }

    #[inline(always)]
    fn shift(&mut self, top: CellId, token: Token, state: State, is_extra: bool) -> Outcome {
        let node = self.forest.leaf(token, is_extra);
        let spot = Spot { state, byte: token.end, memory: token.memory };
        Outcome::At(self.stack.push(&self.forest, top, node, spot))
    }

    /// Drops the readings that have ended, joins those at one spot, and puts the better ones first.
    /// Of two nodes that are alike and as good, the earlier reading's is kept.
    #[inline(never)]
    fn rank_readings(&mut self) -> Option<()> {
        self.tops.retain(Option::is_some);
        let mut later = 1;
        'readings: while later < self.tops.len() {
            for earlier in 0..later {
                let (kept, other) = (self.tops[earlier]?, self.tops[later]?);
                if self.stack[kept].spot == self.stack[other].spot {
                    self.stack.join(&self.forest, kept, other)?;
                    self.tops.remove(later);
                    continue 'readings;
                }
                if self.stack[other].precedence > self.stack[kept].precedence {
                    self.tops.swap(earlier, later);
                }
            }
            later += 1;
        }
        (self.tops.len() <= MAX_READINGS.0).then_some(())
    }

    #[inline]
    fn spend(&mut self, cells: usize) -> Option<()> {
        self.budget = self.budget.checked_sub(u32::try_from(cells).ok()?)?;
        Some(())
    }
}
