//! Makes one node of the last cells of a reading.

use super::forest::NodeId;
use super::stack::{Cell, CellId, Spot};
use super::tables::Rule;
use super::{MAX_READINGS, Outcome, Run};

impl Run<'_> {
    /// The usual case: one way leads from `top` to `base`, and the reading has no other step to take.
    #[inline(always)]
    pub(super) fn reduce_one_way(
        &mut self,
        reading: usize,
        top: CellId,
        base: CellId,
        rule: Rule,
    ) -> Option<Outcome> {
        let (start, end) = (self.stack[base].spot, self.stack[top].spot);
        let state = self.tables.after(start.state, rule.symbol);
        let node = self.forest.branch(rule, start.byte, self.stack.nodes(top, base), false);
        self.spend(self.forest.children(node).len().max(1))?;
        // Then nothing else has a use for the cells.
        if self.tops.len() == 1 && self.accepted.is_none() {
            self.stack.cut_above(base);
        }
        let top = self.stack.push(&self.forest, base, node, Spot { state, ..end });
        match self.other_at_spot(reading, top) {
            Some(other) => self.stack.join(&self.forest, other, top).map(|()| Outcome::Ended),
            None => Some(Outcome::At(top)),
        }
    }

    /// Adds a reading for each cell that the node may stand on. Where several ways lead to one
    /// cell, the best of their nodes is taken.
    #[inline(never)]
    pub(super) fn reduce_all_ways(
        &mut self,
        reading: usize,
        top: CellId,
        rule: Rule,
        ends_extra: bool,
    ) -> Option<()> {
        self.stack.ways(top, rule.children, &mut self.ways)?;
        self.spend(self.ways.cells.len().max(1))?;
        for first in 0..self.ways.all.len() {
            let base = self.ways.all[first].base;
            if self.ways.all[..first].iter().any(|way| way.base == base) {
                continue;
            }
            let top = self.push_best(base, rule, ends_extra)?;
            match self.other_at_spot(reading, top) {
                Some(other) => self.stack.join(&self.forest, other, top)?,
                None if self.tops.len() < MAX_READINGS.1 => self.tops.push(Some(top)),
                None => return None,
            }
        }
        Some(())
    }

    /// Puts the best node of the ways that end at `base` on that cell, and returns the new top.
    fn push_best(&mut self, base: CellId, rule: Rule, ends_extra: bool) -> Option<CellId> {
        let start = self.stack[base].spot;
        let state = self.tables.after(start.state, rule.symbol);
        let is_extra = ends_extra && state == start.state;
        let mut best: Option<(NodeId, &[Cell], Spot)> = None;
        for way in self.ways.all.iter().filter(|way| way.base == base) {
            // Extras after the last child stay outside the node.
            let cells = &self.ways.cells[way.cells.clone()];
            let (extras, children) =
                cells.split_at(cells.iter().take_while(|it| it.is_extra).count());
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
        Some(top)
    }

    /// The top of another reading that has come to the same spot.
    #[inline(always)]
    fn other_at_spot(&self, reading: usize, top: CellId) -> Option<CellId> {
        let others = self.tops.iter().enumerate().filter(|&(index, _)| index != reading);
        let mut others = others.filter_map(|(_, other)| *other);
        others.find(|&other| self.stack[other].spot == self.stack[top].spot)
    }
}
