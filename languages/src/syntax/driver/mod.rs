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
mod scanner;
mod stack;
mod tables;
mod tokens;

use super::listing::Listing;
use forest::{Forest, NodeId};
use stack::{BOTTOM, Cell, CellId, Spot, Stack, Ways};
pub(crate) use tables::Tables;
use tables::{Rule, Step};
use tokens::{Token, Tokens};

/// How many readings may go on to the next token, and how many there may be in between. Beyond
/// these, tree-sitter drops some, so its tree need not be the best one.
const MAX_READINGS: (usize, usize) = (6, 10);
/// How many cells may be put on the stack or read from it: a base, and a multiple of the text's length.
const BUDGET: (usize, usize) = (10_000, 20);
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
    run.listing()
}

#[inline]
fn sole_rule(actions: &[abi::Action]) -> Option<Rule> {
    let (first, rest) = actions.split_first()?;
    let Step::Reduce(rule) = first.step() else { return None };
    rest.iter().all(|it| matches!(it.step(), Step::Unused)).then_some(rule)
}

/// One parse. A method that returns `None` has given up.
struct Run<'a> {
    tables: &'a Tables,
    tokens: Tokens<'a>,
    forest: Forest,
    stack: Stack,
    /// The top of the stack for each reading, or none for one that has just ended.
    tops: Vec<Option<CellId>>,
    /// Room for the work of one reduction.
    ways: Ways,
    accepted: Option<CellId>,
    budget: u32,
}

impl Run<'_> {
    /// Lets the readings take turns, so that none gets far ahead, until all have ended.
    #[inline(never)]
    fn all_readings(&mut self) -> Option<()> {
        let mut furthest = 0;
        while !self.tops.is_empty() {
            let mut reading = 0;
            while reading < self.tops.len() {
                let top = self.tops[reading];
                let top = if let Some(top) = top { self.take_token(reading, top)? } else { None };
                self.tops[reading] = top;
                let byte = top.map(|top| self.stack[top].spot.byte);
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

    /// Takes a reading past its next token, and returns its new top unless it has ended. Each
    /// other way to go on is added as a new reading.
    #[inline]
    fn take_token(&mut self, reading: usize, mut top: CellId) -> Option<Option<CellId>> {
        self.spend(1)?;
        let Some(mut token) = self.tokens.next(self.stack[top].spot) else { return Some(None) };
        loop {
            let state = self.stack[top].spot.state;
            let actions = self.tables.actions(state, token.symbol);
            if let Some(rule) = sole_rule(actions).filter(|_| !token.ends_extra)
                && let Some(base) = self.stack.sole_base(top, rule.children)
            {
                self.spend(1)?;
                let (start, end) = (self.stack[base].spot, self.stack[top].spot);
                let state = self.tables.after(start.state, rule.symbol);
                let node = self.forest.branch(rule, start.byte, self.stack.nodes(top, base), false);
                if self.tops.len() == 1 {
                    self.stack.cut_above(base);
                    top = self.stack.push(&self.forest, base, node, Spot { state, ..end });
                    continue;
                }
                top = self.stack.push(&self.forest, base, node, Spot { state, ..end });
                match self.rival(reading, top) {
                    Some(other) => return self.stack.join(&self.forest, other, top).map(|()| None),
                    None => continue,
                }
            }
            let mut last_fork = None;
            for action in actions {
                match action.step() {
                    Step::Shift(next) => return Some(Some(self.shift(top, token, next, false))),
                    Step::ShiftExtra => return Some(Some(self.shift(top, token, state, true))),
                    Step::Reduce(rule) => {
                        let fork = self.tops.len();
                        self.reduce(reading, top, rule, token.ends_extra)?;
                        last_fork = if self.tops.len() > fork { Some(fork) } else { last_fork };
                    }
                    Step::Accept => return self.accepted.replace(top).is_none().then_some(None),
                    Step::Unused => {}
                }
            }
            let next = match last_fork {
                Some(fork) => {
                    top = if fork + 1 == self.tops.len() {
                        self.tops.pop()?
                    } else {
                        self.tops.remove(fork)
                    }?;
                    if token.ends_extra {
                        self.tokens.next(self.stack[top].spot)
                    } else {
                        Some(token)
                    }
                }
                None if actions.is_empty() => self.tokens.as_name(token, state),
                // It has joined another reading.
                None => None,
            };
            let Some(next) = next else { return Some(None) };
            token = next;
        }
    }

    #[inline]
    fn shift(&mut self, top: CellId, token: Token, state: tables::State, is_extra: bool) -> CellId {
        let node = self.forest.leaf(token, is_extra);
        let spot = Spot { state, byte: token.end, memory: token.memory };
        self.stack.push(&self.forest, top, node, spot)
    }

    /// Makes a node of the last cells of a reading, and adds a reading for each cell that they may
    /// stand on. With `is_alone`, nothing else has a use for those cells.
    #[inline(never)]
    fn reduce(&mut self, reading: usize, top: CellId, rule: Rule, ends_extra: bool) -> Option<()> {
        self.stack.ways(top, rule.children, &mut self.ways)?;
        self.spend(1 + self.ways.cells.len())?;
        for first in 0..self.ways.all.len() {
            let base = self.ways.all[first].base;
            if self.ways.all[..first].iter().any(|way| way.base == base) {
                continue;
            }
            let start = self.stack[base].spot;
            let state = self.tables.after(start.state, rule.symbol);
            let is_extra = ends_extra && state == start.state;
            let mut best: Option<(NodeId, &[Cell], Spot)> = None;
            for way in self.ways.all[first..].iter().filter(|way| way.base == base) {
                // Extras after the last child stay outside the node.
                let cells = &self.ways.cells[way.cells.clone()];
                let extras = cells.iter().take_while(|it| it.is_extra).count();
                let (extras, children) = cells.split_at(extras);
                let ids = children.iter().map(|it| it.node);
                let node = self.forest.branch(rule, start.byte, ids, is_extra);
                if best.is_none_or(|(holder, ..)| self.forest.beats(node, holder)) {
                    best = Some((node, extras, children.first().map_or(start, |it| it.spot)));
                }
            }
            let (node, extras, end) = best?;
            let mut top = self.stack.push(&self.forest, base, node, Spot { state, ..end });
            for extra in extras.iter().rev() {
                top = self.stack.push(&self.forest, top, extra.node, Spot { state, ..extra.spot });
            }
            self.add_reading(reading, top)?;
        }
        Some(())
    }

    /// It joins any reading at the same spot, but the one that it comes from.
    #[inline]
    fn add_reading(&mut self, from: usize, top: CellId) -> Option<()> {
        match self.rival(from, top) {
            Some(other) => self.stack.join(&self.forest, other, top),
            None => (self.tops.len() < MAX_READINGS.1).then(|| self.tops.push(Some(top))),
        }
    }

    #[inline]
    fn rival(&self, from: usize, top: CellId) -> Option<CellId> {
        let others = self.tops.iter().enumerate().filter(|&(index, _)| index != from);
        let mut others = others.filter_map(|(_, other)| *other);
        others.find(|&other| self.stack[other].spot == self.stack[top].spot)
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

    #[inline(never)]
    fn listing(mut self) -> Option<Listing> {
        // The root is the one node that is no extra, so to ask for two is to ask for all.
        self.stack.ways(self.accepted?, 2, &mut self.ways)?;
        let whole = self.ways.cells.iter().rev().map(|cell| cell.node);
        let is_sure = self.ways.all.len() == 1 && self.tokens.are_sound();
        is_sure.then(|| self.forest.list(self.tables, whole))
    }
}
