//! The value that each variable has at the current point, with a trail to go back along.
//!
//! A branch is followed, noted as an [`Exit`] and undone, so its cost is what it changes and not
//! the number of variables.

use ctxgraph_core::facts::{Term, TermId};

use super::Extractor;
use super::scopes::VarId;

/// A jump over a longer trail carries no values, so that many jumps cannot take quadratic time.
const MAX_JUMP_TRAIL: usize = 2000;
/// A wider union is kept whole inside the next one.
const MAX_FLATTENED: usize = 8;

pub(super) type Values = Vec<(VarId, TermId)>;

#[derive(Default)]
pub(super) struct Flow {
    values: Vec<Option<TermId>>,
    trail: Vec<(VarId, Option<TermId>)>,
    /// The current point cannot be reached.
    pub(super) dead: bool,
    pub(super) loops: Vec<Loop>,
}

/// A point to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    trail: usize,
    dead: bool,
}

/// How a branch left the variables, compared with a mark.
#[derive(Clone, Default)]
pub(super) struct Exit {
    pub(super) changes: Values,
    pub(super) dead: bool,
}

pub(super) struct Loop {
    pub(super) head: Mark,
    pub(super) breaks: Vec<Exit>,
    pub(super) continues: Vec<Exit>,
}

impl Flow {
    pub(super) fn get(&self, var: VarId) -> Option<TermId> {
        self.values.get(var.index()).copied().flatten()
    }

    pub(super) fn set(&mut self, var: VarId, value: TermId) {
        self.replace(var, Some(value));
    }

    pub(super) fn replace(&mut self, var: VarId, value: Option<TermId>) {
        if self.values.len() <= var.index() {
            self.values.resize(var.index() + 1, None);
        }
        self.trail.push((var, std::mem::replace(&mut self.values[var.index()], value)));
    }

    pub(super) fn set_all(&mut self, values: &[(VarId, TermId)]) {
        values.iter().for_each(|&(var, value)| self.set(var, value));
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), dead: self.dead }
    }

    /// Ends a branch, and goes back to where it began.
    pub(super) fn leave(&mut self, mark: Mark) -> Exit {
        let exit = self.since(mark);
        self.undo(mark);
        exit
    }

    /// Ends the current path with a `break` or a `continue`.
    pub(super) fn jump(&mut self, exits: fn(&mut Loop) -> &mut Vec<Exit>) {
        if let Some(mut innermost) = self.loops.pop() {
            let near = self.trail.len() - innermost.head.trail <= MAX_JUMP_TRAIL;
            let exit = if near { self.since(innermost.head) } else { Exit::default() };
            exits(&mut innermost).push(exit);
            self.loops.push(innermost);
        }
        self.dead = true;
    }

    /// Every value that a variable has had since `mark`, if it changed, sorted by variable.
    pub(super) fn history(&self, mark: Mark) -> Values {
        let both = |&(var, old): &(VarId, _)| [(var, old), (var, self.get(var))];
        let entries = self.trail[mark.trail..].iter().flat_map(both);
        let mut history: Values = entries.filter_map(|(var, value)| Some((var, value?))).collect();
        history.sort_unstable();
        history
    }

    /// Forgets every value, for a new function.
    pub(super) fn restart(&mut self) {
        self.undo(Mark { trail: 0, dead: false });
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        for (var, old) in self.trail.drain(mark.trail..).rev() {
            self.values[var.index()] = old;
        }
        self.dead = mark.dead;
    }

    pub(super) fn since(&self, mark: Mark) -> Exit {
        let mut oldest = self.trail[mark.trail..].to_vec();
        oldest.sort_by_key(|&(var, _)| var);
        oldest.dedup_by_key(|&mut (var, _)| var);
        let changed = |(var, old)| Some((var, self.get(var).filter(|&new| Some(new) != old)?));
        Exit { changes: oldest.into_iter().filter_map(changed).collect(), dead: self.dead }
    }
}

impl Extractor<'_> {
    /// Goes on from wherever the branches ended. They all began at the current point.
    pub(super) fn join(&mut self, exits: &[Exit]) {
        let dead = exits.iter().all(|exit| exit.dead);
        let counted = exits.iter().filter(|exit| exit.dead == dead);
        let branches = counted.clone().count();
        let mut changes: Values = counted.flat_map(|exit| &exit.changes).copied().collect();
        changes.sort_unstable();
        for group in changes.chunk_by(|a, b| a.0 == b.0) {
            let var = group[0].0;
            let before = self.flow.get(var).or(self.scopes.var(var).settled);
            let untouched = before.filter(|_| group.len() < branches);
            let value = self.merge(group.iter().map(|&(_, value)| value).chain(untouched));
            self.flow.set(var, value);
        }
        self.flow.dead = dead;
    }

    /// Any one of these values. Both outcomes of one test add up to the value that was tested.
    pub(super) fn merge(&mut self, values: impl IntoIterator<Item = TermId>) -> TermId {
        let mut members = Vec::new();
        for value in values {
            match self.facts.get(value) {
                Term::Union(inner) if inner.len() <= MAX_FLATTENED => members.extend(inner),
                _ => members.push(value),
            }
        }
        while members.len() <= MAX_FLATTENED
            && let Some((one, other, whole)) = self.complements(&members)
        {
            members.retain(|&member| member != one && member != other);
            members.push(whole);
        }
        self.facts.union(members)
    }

    fn complements(&self, members: &[TermId]) -> Option<(TermId, TermId, TermId)> {
        members.iter().find_map(|&one| {
            let (whole, opposite) = match *self.facts.get(one) {
                Term::Guard { of, test, holds: true } => {
                    (of, Term::Guard { of, test, holds: false })
                }
                Term::Having { of, member, equals, holds: true } => {
                    (of, Term::Having { of, member, equals, holds: false })
                }
                _ => return None,
            };
            let other = members.iter().find(|&&other| *self.facts.get(other) == opposite)?;
            Some((one, *other, whole))
        })
    }
}
