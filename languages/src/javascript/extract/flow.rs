//! What is known about variables and their properties at the point that is being read.
//!
//! Every change is logged, so a branch costs what it changes rather than what is in scope.

use ctxgraph_core::facts::{Space, Term, TermId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Extractor;
use crate::javascript::scopes::SymbolId;
use crate::javascript::tree::{Kind, Node, NodeId};

/// How many properties deep a place may be, as in `a.b.c.d`.
const MAX_PATH: u32 = 4;
/// How many properties of one place are followed.
const MAX_PROPERTIES: usize = 256;
/// A join of more places than this gives up on them, which keeps nested joins linear.
const MAX_JOIN: usize = 256;
/// How many narrowings may be stacked on one value.
const MAX_NARROWINGS: u8 = 24;

/// A variable, `this`, or a property of another place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place(u32);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Known {
    value: TermId,
    /// The function in which it became known.
    function: NodeId,
    /// Tells apart the assignments that the value stems from. Zero before any.
    version: u32,
    narrowings: u8,
}

#[derive(Default)]
struct State {
    known: Option<Known>,
    symbol: Option<SymbolId>,
    properties: Vec<(Box<str>, Place)>,
    /// Nothing is followed about it any more.
    abandoned: bool,
}

/// A point in the log, to which the flow can return.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    logged: usize,
    dead: bool,
}

/// How a branch left the places that it changed, in their order.
pub(super) struct Branch {
    changes: Vec<(Place, Option<Known>)>,
    dead: bool,
}

pub(super) struct Flow {
    states: Vec<State>,
    log: Vec<(Place, Option<Known>)>,
    /// The names of the properties that have a place, to spare most lookups.
    followed: FxHashSet<Box<str>>,
    /// The `this` of each function.
    receivers: FxHashMap<TermId, Place>,
    assignments: u32,
    /// Control cannot reach this point.
    pub(super) dead: bool,
    /// The condition that is being assumed was evaluated earlier.
    pub(super) in_named_condition: bool,
}

impl Flow {
    pub(super) fn new(symbols: impl Iterator<Item = SymbolId>) -> Self {
        Self {
            states: symbols.map(|id| State { symbol: Some(id), ..State::default() }).collect(),
            log: Vec::new(),
            followed: FxHashSet::default(),
            receivers: FxHashMap::default(),
            assignments: 0,
            in_named_condition: false,
            dead: false,
        }
    }

    pub(super) fn variable(&self, symbol: SymbolId) -> Place {
        Place(symbol.index() as u32)
    }

    pub(super) fn assign(&mut self, place: Place, value: TermId, function: NodeId) {
        self.forget_properties(place);
        self.assignments += 1;
        self.set(place, Some(Known { value, function, version: self.assignments, narrowings: 0 }));
    }

    pub(super) fn was_assigned(&self, place: Place) -> bool {
        self.get(place).is_some_and(|known| known.version != 0)
    }

    pub(super) fn forget(&mut self, place: Place) {
        self.forget_properties(place);
        self.set(place, None);
    }

    pub(super) fn fork(&mut self) -> Fork {
        Fork { logged: self.log.len(), dead: std::mem::take(&mut self.dead) }
    }

    /// Returns to a fork, forgetting what has happened since.
    pub(super) fn undo(&mut self, fork: Fork) {
        for (place, before) in self.log.drain(fork.logged..).rev() {
            self.states[place.0 as usize].known = before;
        }
        self.dead = fork.dead;
    }

    /// Returns to a fork, for its next branch, and tells what has happened since.
    pub(super) fn rewind(&mut self, fork: Fork) -> Branch {
        let log = if self.dead { &[] } else { &self.log[fork.logged..] };
        let mut changes: Vec<_> = log.iter().map(|&(place, _)| (place, self.get(place))).collect();
        changes.sort_unstable_by_key(|&(place, _)| place);
        changes.dedup_by_key(|&mut (place, _)| place);
        let dead = self.dead;
        self.undo(Fork { dead: false, ..fork });
        Branch { changes, dead }
    }

    fn get(&self, place: Place) -> Option<Known> {
        self.states[place.0 as usize].known
    }

    fn set(&mut self, place: Place, known: Option<Known>) {
        let state = &mut self.states[place.0 as usize];
        if state.known != known && !state.abandoned {
            self.log.push((place, std::mem::replace(&mut state.known, known)));
        }
    }

    fn forget_properties(&mut self, place: Place) {
        for index in 0..self.states[place.0 as usize].properties.len() {
            self.forget(self.states[place.0 as usize].properties[index].1);
        }
    }

    fn new_place(&mut self) -> Place {
        self.states.push(State::default());
        Place(self.states.len() as u32 - 1)
    }

    fn property(&mut self, of: Place, name: &str, create: bool) -> Option<Place> {
        let properties = &self.states[of.0 as usize].properties;
        let found = properties.iter().find(|(other, _)| **other == *name).map(|&(_, place)| place);
        if found.is_some() || !create || properties.len() >= MAX_PROPERTIES {
            return found;
        }
        let place = self.new_place();
        self.states[of.0 as usize].properties.push((name.into(), place));
        self.followed.insert(name.into());
        Some(place)
    }
}

impl Branch {
    fn get(&self, place: Place) -> Option<Option<Known>> {
        let index = self.changes.binary_search_by_key(&place, |&(place, _)| place).ok()?;
        Some(self.changes[index].1)
    }
}

impl<'t> Extractor<'t> {
    /// The place that an expression names. Without `create`, only one that is already followed.
    pub(super) fn place(&mut self, node: Node<'t>, create: bool) -> Option<Place> {
        self.place_within(node, create, MAX_PATH)
    }

    fn place_within(&mut self, node: Node<'t>, create: bool, steps: u32) -> Option<Place> {
        let steps = steps.checked_sub(1)?;
        match node.kind() {
            Kind::Identifier => Some(self.flow.variable(self.scopes.find(node, Space::Value)?)),
            Kind::This => {
                let receiver = self.frame.receiver.value;
                if create && !self.flow.receivers.contains_key(&receiver) {
                    let place = self.flow.new_place();
                    self.flow.receivers.insert(receiver, place);
                }
                self.flow.receivers.get(&receiver).copied()
            }
            Kind::Parenthesized | Kind::NonNull => self.place_within(node.first()?, create, steps),
            Kind::Assignment => self.place_within(node.first()?, create, steps),
            _ => {
                let (object, name) = node.access()?;
                (create || self.flow.followed.contains(name.word())).then_some(())?;
                let of = self.place_within(object, create, steps)?;
                self.flow.property(of, name.word(), create)
            }
        }
    }

    /// The value of a place here, if more is known than its declaration says. In a closure that
    /// holds only for what is never assigned.
    pub(super) fn known(&self, place: Place) -> Option<TermId> {
        let state = &self.flow.states[place.0 as usize];
        let known = state.known.filter(|_| !state.abandoned)?;
        let constant = || state.symbol.is_some_and(|symbol| !self.scopes.symbol(symbol).reassigned);
        (known.function == self.frame.function || constant()).then_some(known.value)
    }

    /// Records that a place holds this part of what it held.
    pub(super) fn narrow_place(&mut self, place: Place, value: TermId) {
        let (version, narrowings) =
            self.flow.get(place).map_or((0, 0), |k| (k.version, k.narrowings));
        if narrowings < MAX_NARROWINGS {
            let function = self.frame.function;
            self.flow
                .set(place, Some(Known { value, function, version, narrowings: narrowings + 1 }));
        }
    }

    /// Ends the second branch of a fork, and joins it with the first.
    pub(super) fn join(&mut self, fork: Fork, first: Branch) {
        if first.dead {
            self.flow.dead |= fork.dead;
            return;
        }
        let second = self.flow.rewind(fork);
        let only_second = second.changes.iter().filter(|&&(place, _)| first.get(place).is_none());
        let places: Vec<_> =
            first.changes.iter().chain(only_second).map(|&(place, _)| place).collect();
        for &place in &places {
            let before = self.flow.get(place);
            let one = first.get(place).unwrap_or(before);
            let other = if second.dead { one } else { second.get(place).unwrap_or(before) };
            self.flow.states[place.0 as usize].abandoned |= places.len() > MAX_JOIN;
            let joined = self.joined(place, before, one, other);
            self.flow.set(place, joined);
        }
        self.flow.dead = fork.dead;
    }

    fn joined(
        &mut self,
        place: Place,
        before: Option<Known>,
        one: Option<Known>,
        other: Option<Known>,
    ) -> Option<Known> {
        if one == other {
            return one;
        }
        let version = |known: Option<Known>| known.map_or(0, |known| known.version);
        let assigned = version(one) != version(before) || version(other) != version(before);
        if !assigned && (one == before || other == before) {
            return before;
        }
        let (symbol, function) = (self.flow.states[place.0 as usize].symbol, self.frame.function);
        let mut value =
            |known: Option<Known>| match known.filter(|known| known.function == function) {
                Some(known) => Some(known.value),
                None => symbol.map(|symbol| self.general(symbol)),
            };
        let values = [value(one)?, value(other)?];
        if !assigned && self.complementary(values) {
            return before;
        }
        let (value, version) = (self.either(values), version(one).max(version(other)));
        Some(Known { value, function, version, narrowings: before.map_or(1, |k| k.narrowings) })
    }

    /// Whether two values are the two sides of one test.
    fn complementary(&self, [one, other]: [TermId; 2]) -> bool {
        let mut opposite = self.facts.get(one).clone();
        match &mut opposite {
            Term::Narrow { holds, .. } | Term::Guard { holds, .. } | Term::Having { holds, .. } => {
                *holds = !*holds;
            }
            _ => return false,
        }
        opposite == *self.facts.get(other)
    }
}
