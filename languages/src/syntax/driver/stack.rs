//! The parser's stack. Readings of a text share what they have in common, so it may fork and join.
//!
//! In Go, `f(x)` calls a function or converts to a type. The stack forks at `f`, and joins again
//! inside the brackets, so that `x` is parsed once. After `)` there are two ways down.

use std::ops::Range;

use super::forest::{Forest, NodeId};
use super::scanner::Memory;
use super::tables::{FIRST_STATE, State};

/// How many ways may lead down from one cell, and from one top to the start of a rule.
const MAX_WAYS: (usize, usize) = (8, 64);
/// How far down two stacks are joined.
const MAX_JOINED: u32 = 200;

/// All that the parser's next steps depend on, until they reach down the stack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) state: State,
    pub(super) byte: u32,
    pub(super) memory: Memory,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CellId(u32);

/// The bottom of the stack. It has no node.
pub(super) const BOTTOM: CellId = CellId(0);

/// A node on the stack, and the spot after it.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) spot: Spot,
    pub(super) node: NodeId,
    pub(super) below: CellId,
    pub(super) is_extra: bool,
    /// The sum over the best way down.
    pub(super) precedence: i32,
    /// Another way to the same spot, or [`BOTTOM`].
    twin: CellId,
}

/// The last cells of a reading.
#[derive(Clone)]
pub(super) struct Way {
    /// Where they stand in [`Ways::cells`], from the top down.
    pub(super) cells: Range<usize>,
    /// The cell below them.
    pub(super) base: CellId,
    /// How many more it needs, extras apart.
    wanted: u8,
}

#[derive(Default)]
pub(super) struct Ways {
    pub(super) all: Vec<Way>,
    pub(super) cells: Vec<Cell>,
}

pub(super) struct Stack {
    cells: Vec<Cell>,
    /// Up to this count, a cell may be part of a join.
    joined: usize,
}

impl std::ops::Index<CellId> for Stack {
    type Output = Cell;

    #[inline]
    fn index(&self, id: CellId) -> &Cell {
        &self.cells[id.0 as usize]
    }
}

impl Stack {
    pub(super) fn new() -> Self {
        let spot = Spot { state: FIRST_STATE, byte: 0, memory: Memory::default() };
        let node = NodeId::default();
        let cells =
            vec![Cell { spot, node, below: BOTTOM, is_extra: false, precedence: 0, twin: BOTTOM }];
        Self { cells, joined: 0 }
    }

    #[inline]
    pub(super) fn push(
        &mut self,
        forest: &Forest,
        below: CellId,
        node: NodeId,
        spot: Spot,
    ) -> CellId {
        let precedence = self[below].precedence.saturating_add(forest[node].precedence);
        self.cells.push(Cell {
            spot,
            node,
            below,
            is_extra: forest[node].is_extra,
            precedence,
            twin: BOTTOM,
        });
        CellId(self.cells.len() as u32 - 1)
    }

    /// Frees what lies above a cell, once no reading has a use for that.
    #[inline]
    pub(super) fn cut_above(&mut self, top: CellId) {
        self.cells.truncate(self.joined.max(top.0 as usize + 1));
    }

    /// The cell below the last `count` nodes, if only one way leads there and the top is no extra.
    #[inline]
    pub(super) fn sole_base(&self, top: CellId, count: u8) -> Option<CellId> {
        let (mut base, mut wanted) = (top, count);
        (!self[top].is_extra).then_some(())?;
        while wanted > 0 {
            let cell = &self[base];
            (cell.twin == BOTTOM && base != BOTTOM).then_some(())?;
            (base, wanted) = (cell.below, wanted - u8::from(!cell.is_extra));
        }
        Some(base)
    }

    /// The nodes from `top` down to `base`, along the first way.
    #[inline]
    pub(super) fn nodes(&self, mut top: CellId, base: CellId) -> impl Iterator<Item = NodeId> {
        std::iter::from_fn(move || {
            let cell = (top != base).then(|| &self[top])?;
            top = cell.below;
            Some(cell.node)
        })
    }

    /// Finds the ways down from `top` that pass `count` nodes, extras apart. It fails if they are
    /// too many.
    #[inline]
    pub(super) fn ways(&self, top: CellId, count: u8, ways: &mut Ways) -> Option<()> {
        ways.all.clear();
        ways.cells.clear();
        ways.all.push(Way { cells: 0..0, base: top, wanted: count });
        let mut next = 0;
        while let Some(Way { cells, mut base, mut wanted }) = ways.all.get(next).cloned() {
            let start = ways.cells.len();
            if !cells.is_empty() {
                ways.cells.extend_from_within(cells);
            }
            while wanted > 0 && base != BOTTOM {
                let cell = self[base];
                if cell.twin != BOTTOM {
                    (ways.all.len() < MAX_WAYS.1).then_some(())?;
                    ways.all.push(Way { cells: start..ways.cells.len(), base: cell.twin, wanted });
                }
                ways.cells.push(cell);
                (base, wanted) = (cell.below, wanted - u8::from(!cell.is_extra));
            }
            ways.all[next] = Way { cells: start..ways.cells.len(), base, wanted };
            next += 1;
        }
        Some(())
    }

    /// Gives `kept` the ways down of `other`, which is at the same spot. It fails if they are too many.
    pub(super) fn join(&mut self, forest: &Forest, kept: CellId, other: CellId) -> Option<()> {
        self.join_within(forest, kept, other, MAX_JOINED)?;
        self.joined = self.cells.len();
        Some(())
    }

    fn join_within(
        &mut self,
        forest: &Forest,
        kept: CellId,
        other: CellId,
        depth: u32,
    ) -> Option<()> {
        let (depth, mut way) = (depth.checked_sub(1)?, other);
        while way != BOTTOM {
            self.add_way(forest, kept, self[way], depth)?;
            way = self[way].twin;
        }
        Some(())
    }

    fn add_way(&mut self, forest: &Forest, kept: CellId, new: Cell, depth: u32) -> Option<()> {
        if new.below == kept {
            return Some(());
        }
        let precedence = self[new.below].precedence.saturating_add(forest[new.node].precedence);
        let mut way = kept;
        for count in 1.. {
            let old = self[way];
            let is_alike = forest.are_alike(old.node, new.node);
            if is_alike && old.below == new.below {
                // Nothing later can tell the two apart, so one is chosen now.
                if forest[new.node].precedence > forest[old.node].precedence {
                    self.cells[way.0 as usize].node = new.node;
                    self.cells[kept.0 as usize].precedence = precedence;
                }
                return Some(());
            }
            if is_alike && self[old.below].spot == self[new.below].spot {
                self.join_within(forest, old.below, new.below, depth)?;
                break;
            }
            if old.twin == BOTTOM {
                (count < MAX_WAYS.0).then_some(())?;
                self.cells[way.0 as usize].twin = CellId(self.cells.len() as u32);
                self.cells.push(Cell { twin: BOTTOM, ..new });
                break;
            }
            way = old.twin;
        }
        let best = &mut self.cells[kept.0 as usize].precedence;
        *best = precedence.max(*best);
        Some(())
    }
}
