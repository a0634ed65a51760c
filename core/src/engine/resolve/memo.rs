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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Query<'a> {
    Term(UnitRef<'a>, TermId, Space),
    Ancestors(DefRef<'a>),
}

#[derive(Clone, Copy)]
struct Remembered {
    answer: u32,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Done,
    /// Being answered, or part of a cycle that is; with its number in the order of asking.
    Open(u32),
    /// Left from the last round of a cycle.
    Stale,
}

pub(super) struct Memo<'a> {
    answers: FxHashMap<Query<'a>, Remembered>,
    /// By the parts of an overload's term.
    pub(super) choices: FxHashMap<(UnitRef<'a>, TermId, Sym, TermId), Choice<'a>>,
    /// The queries that have an answer for this round only.
    open: Vec<Query<'a>>,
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
    pub(super) fn new(size: usize) -> Self {
        Self {
            answers: FxHashMap::with_capacity_and_hasher(size + size / 2, Default::default()),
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
    pub(super) fn for_flow(open: usize) -> Self {
        let fuel = (FLOW_FUEL.0 + FLOW_FUEL.1 * open as u64).min(FLOW_FUEL.2);
        Self { fuel, site_fuel: FLOW_SITE_FUEL, ..Self::new(open) }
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

    /// Answers a query once. An answer is an index in which 0 means nothing; `None` is a limit.
    pub(super) fn memoised(
        &mut self,
        unit: UnitRef<'a>,
        query: Query<'a>,
        compute: impl Fn(&mut Self) -> u32,
    ) -> Option<u32> {
        let assumed = match self.memo.answers.get(&query) {
            Some(&Remembered { answer, state: State::Done }) => return Some(answer),
            Some(&Remembered { answer, state: State::Open(number) }) => {
                self.memo.lowest = self.memo.lowest.min(number);
                return Some(answer);
            }
            Some(&Remembered { answer, state: State::Stale }) => answer,
            None => 0,
        };
        self.step(unit, |this| this.settle(query, assumed, compute))
    }

    /// Computes a query. If it turns out to be the first of a cycle, computes it again with the
    /// last round's answers, until its answer stays the same.
    fn settle(
        &mut self,
        query: Query<'a>,
        assumed: u32,
        compute: impl Fn(&mut Self) -> u32,
    ) -> u32 {
        let number = self.memo.asked;
        self.memo.asked += 1;
        let (outer, first_open) = (self.memo.lowest, self.memo.open.len());
        let (mut answer, mut state) = (assumed, State::Open(number));
        for round in 1..=MAX_ROUNDS {
            self.memo.answers.insert(query, Remembered { answer, state });
            self.memo.lowest = u32::MAX;
            let assumed = std::mem::replace(&mut answer, compute(self));
            // It relied on a query that was opened earlier, which will settle the whole cycle.
            if self.memo.lowest < number {
                self.memo.open.push(query);
                break;
            }
            let is_final = self.memo.lowest > number || answer == assumed || round == MAX_ROUNDS;
            for member in self.memo.open.drain(first_open..) {
                if let Some(remembered) = self.memo.answers.get_mut(&member) {
                    remembered.state = if is_final { State::Done } else { State::Stale };
                }
            }
            if is_final {
                (state, self.memo.lowest) = (State::Done, u32::MAX);
                break;
            }
        }
        self.memo.answers.insert(query, Remembered { answer, state });
        self.memo.lowest = self.memo.lowest.min(outer);
        answer
    }
}
