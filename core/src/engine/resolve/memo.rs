//! Remembers answers, settles cycles, and bounds the work and the depth of one file's resolution.
//!
//! Queries that depend on each other are found as in Tarjan's algorithm. They start from
//! "nothing", and are asked again with the last round's answers until the first of them stays, so
//! a recursive function and `node = node.parent` keep their types.

use rustc_hash::FxHashMap;

use super::by_type::Choice;
use super::{DefRef, Resolver, UnitRef};
use crate::engine::reads::Sym;
use crate::engine::work::count_step;
use crate::facts::{Space, TermId};

const MAX_ROUNDS: u32 = 3;
/// The depth of nested steps within the file itself.
const MAX_DEPTH: u32 = 1 << 16;
/// What a step in another file adds to the depth. Every file may walk a chain through all the
/// others, so that chain is cut at 512 steps.
const FOREIGN_STEP: u32 = 128;
/// The steps that a file may take: a base, and more for each of its terms and definitions.
const FUEL: (u64, u64) = (300_000, 500);
/// The steps that one site may take, so that it cannot starve the others.
const SITE_FUEL: u64 = 100_000;
/// The same for one look at a file with the values of parameters: a base, more for each open site
/// or call, and the most. A file is looked at several times, and flow only ever adds edges.
const FLOW_FUEL: (u64, u64, u64) = (200_000, 500, 2_000_000);
const FLOW_SITE_FUEL: u64 = 20_000;

#[derive(Clone, Copy)]
pub(super) enum Query<'a> {
    Term(UnitRef<'a>, TermId, Space),
    Ancestors(DefRef<'a>),
}

bitflags::bitflags! {
    /// What an answer rests on, apart from the facts.
    #[derive(Clone, Copy, Default)]
    pub(super) struct Basis: u8 {
        /// What callers pass to a parameter.
        const ARGUMENTS = 1;
        /// A cycle that is yet to be settled, or a limit that was reached.
        const ASSUMPTION = 2;
    }
}

#[derive(Clone, Copy, Default)]
struct Remembered {
    answer: u32,
    state: State,
}

#[derive(Clone, Copy, Default)]
enum State {
    Done(Basis),
    /// Being answered, or part of a cycle that is; with its number in the order of asking.
    Open(u32),
    /// Never asked, or left from the last round of a cycle.
    #[default]
    Stale,
}

pub(super) struct Memo<'a> {
    /// First two for each term of the home file, as a value and as a type, then those of `places`.
    answers: Vec<Remembered>,
    places: FxHashMap<(UnitRef<'a>, usize), usize>,
    /// What the answer that is being worked out rests on so far.
    basis: Basis,
    /// By the parts of an overload's term.
    pub(super) choices: FxHashMap<(UnitRef<'a>, TermId, Sym, TermId), Choice<'a>>,
    /// The places of the answers that are for this round only.
    open: Vec<usize>,
    /// How many queries have been opened, and so the number of the next.
    asked: u32,
    /// The lowest number of an open query that the current one has relied on.
    lowest: u32,
    depth: u32,
    /// The steps that the file may still take.
    fuel: u64,
    site_fuel: u64,
    /// The fuel at which the current site must stop.
    reserve: u64,
}

impl Memo<'_> {
    pub(super) fn new(home: UnitRef<'_>) -> Self {
        let terms = home.facts.terms.len();
        let size = terms + home.facts.defs.len();
        let mut answers = Vec::with_capacity(400 + 3 * terms);
        answers.resize(2 * terms, Remembered::default());
        Self {
            answers,
            places: FxHashMap::with_capacity_and_hasher(400 + terms / 2, Default::default()),
            basis: Basis::empty(),
            choices: FxHashMap::default(),
            open: Vec::new(),
            asked: 0,
            lowest: u32::MAX,
            depth: 0,
            fuel: FUEL.0 + FUEL.1 * size as u64,
            site_fuel: SITE_FUEL,
            reserve: 0,
        }
    }

    /// For a look at this many open sites or calls. The size of the file must not count, because it
    /// can change while a look is kept.
    pub(super) fn limit_to_flow(&mut self, open: usize) {
        self.fuel = (FLOW_FUEL.0 + FLOW_FUEL.1 * open as u64).min(FLOW_FUEL.2);
        self.site_fuel = FLOW_SITE_FUEL;
    }

    pub(super) fn rely_on(&mut self, basis: Basis) {
        self.basis |= basis;
    }

    /// Whether what was just worked out rests on no cycle that is yet to be settled.
    pub(super) fn is_settled(&self) -> bool {
        self.lowest == u32::MAX
    }

    pub(super) fn start_site(&mut self) {
        self.reserve = self.fuel.saturating_sub(self.site_fuel);
    }
}

impl<'a> Resolver<'a> {
    /// Takes one step of any recursion, unless a limit is reached. The stack grows as needed.
    pub(super) fn step<T>(
        &mut self,
        unit: UnitRef<'a>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let cost = if unit == self.home || unit.is_prelude() { 1 } else { FOREIGN_STEP };
        if self.memo.fuel <= self.memo.reserve || self.memo.depth + cost > MAX_DEPTH {
            self.memo.rely_on(Basis::all());
            return None;
        }
        count_step();
        self.memo.fuel -= 1;
        self.memo.depth += cost;
        let result = stacker::maybe_grow(128 << 10, 4 << 20, || work(self));
        self.memo.depth -= cost;
        Some(result)
    }

    /// A step of a recursion over types, which belongs to no file and is never legitimately deep.
    pub(super) fn type_step<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let extra = FOREIGN_STEP / 4;
        self.memo.depth += extra;
        let result = self.step(self.home, work);
        self.memo.depth -= extra;
        result
    }

    /// Does some work, and also gives what its result rests on.
    pub(super) fn with_basis<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Basis) {
        let outer = std::mem::take(&mut self.memo.basis);
        let (result, basis) = (work(self), self.memo.basis);
        self.memo.rely_on(outer);
        (result, basis)
    }

    /// Answers a query once. An answer is an index in which 0 means nothing; `None` is a limit.
    pub(super) fn memoised(
        &mut self,
        unit: UnitRef<'a>,
        query: Query<'a>,
        compute: impl Fn(&mut Self) -> u32,
    ) -> Option<u32> {
        let place = self.place_of(query);
        let Remembered { answer, state } = self.memo.answers[place];
        match state {
            State::Done(basis) => self.memo.rely_on(basis),
            State::Open(number) => {
                // What the rest of the cycle rests on is not known yet.
                self.memo.rely_on(Basis::all());
                self.memo.lowest = self.memo.lowest.min(number);
            }
            State::Stale => return self.step(unit, |this| this.settle(place, answer, compute)),
        }
        Some(answer)
    }

    fn place_of(&mut self, query: Query<'a>) -> usize {
        let Memo { answers, places, .. } = &mut self.memo;
        let key = match query {
            Query::Term(unit, term, space) => {
                (unit, 2 * term.index() + usize::from(space == Space::Type))
            }
            Query::Ancestors(def) => (def.unit, usize::MAX - def.id.index()),
        };
        if key.0 == self.home && matches!(query, Query::Term(..)) {
            return key.1;
        }
        *places.entry(key).or_insert_with(|| {
            answers.push(Remembered::default());
            answers.len() - 1
        })
    }

    /// Computes a query. If it turns out to be the first of a cycle, computes it again with the
    /// last round's answers, until its answer stays the same.
    fn settle(&mut self, place: usize, assumed: u32, compute: impl Fn(&mut Self) -> u32) -> u32 {
        let number = self.memo.asked;
        self.memo.asked += 1;
        let (outer, first_open) = (self.memo.lowest, self.memo.open.len());
        let outer_basis = std::mem::take(&mut self.memo.basis);
        let (mut answer, mut state) = (assumed, State::Open(number));
        for round in 1..=MAX_ROUNDS {
            self.memo.answers[place] = Remembered { answer, state };
            self.memo.lowest = u32::MAX;
            let assumed = std::mem::replace(&mut answer, compute(self));
            // It relied on a query that was opened earlier, which will settle the whole cycle.
            if self.memo.lowest < number {
                self.memo.open.push(place);
                break;
            }
            let is_final = self.memo.lowest > number || answer == assumed || round == MAX_ROUNDS;
            // A final answer is kept, whatever it has assumed.
            self.memo.basis.remove(Basis::ASSUMPTION);
            let done = State::Done(self.memo.basis);
            for member in self.memo.open.drain(first_open..) {
                self.memo.answers[member].state = if is_final { done } else { State::Stale };
            }
            if is_final {
                (state, self.memo.lowest) = (done, u32::MAX);
                break;
            }
        }
        self.memo.answers[place] = Remembered { answer, state };
        self.memo.lowest = self.memo.lowest.min(outer);
        self.memo.rely_on(outer_basis);
        answer
    }
}
