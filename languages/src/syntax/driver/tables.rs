//! Reads a grammar's tables: what to do in a state, and what a node is called.

use std::slice;
use std::sync::OnceLock;

use tree_sitter::Language;

use super::abi;

/// A state of the parser. Only the grammar's tables give out the numbers of these and of symbols.
pub(super) type State = u16;
pub(super) type Symbol = u16;

pub(super) const FIRST_STATE: State = 1;
pub(super) const END_OF_TEXT: Symbol = 0;

/// What to do with the next token.
pub(super) enum Step {
    /// Take it, and go to this state.
    Shift(State),
    /// Take it, and stay: it is a comment or the like, which may stand anywhere.
    ShiftExtra,
    /// Leave it, and make one node of the last few.
    Reduce(Rule),
    Accept,
    /// Only a parser that mends errors or reuses old trees has a use for it.
    Unused,
}

#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub(super) symbol: Symbol,
    /// Extras between them do not count.
    pub(super) children: u8,
    /// Of two readings of a text, the one with the higher sum of these wins.
    pub(super) precedence: i16,
    pub(super) production: u16,
}

impl abi::Action {
    pub(super) fn step(self) -> Step {
        let Self { kind, children, target, detail, production } = self;
        match (kind, detail) {
            (0, [0, 0]) => Step::Shift(target),
            (0, [_, 0]) => Step::ShiftExtra,
            (1, _) => {
                let precedence = i16::from_ne_bytes(detail);
                Step::Reduce(Rule { symbol: target, children, precedence, production })
            }
            (2, _) => Step::Accept,
            _ => Step::Unused,
        }
    }
}

/// The rule of a list of actions that has no other step.
#[inline]
pub(super) fn sole_rule(actions: &[abi::Action]) -> Option<Rule> {
    let (first, rest) = actions.split_first()?;
    let Step::Reduce(rule) = first.step() else { return None };
    rest.iter().all(|it| matches!(it.step(), Step::Unused)).then_some(rule)
}

/// How the next token is looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mode {
    pub(super) lexer: u16,
    /// With 0, the scanner is not asked.
    pub(super) scanner: u16,
    pub(super) reserved: u16,
}

/// What a production makes of one of its children. Each is 0 for nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) alias: Symbol,
    pub(super) field: u16,
}

/// All that the tables say of one state.
struct Row {
    mode: Mode,
    /// One for each symbol.
    values: Box<[u16]>,
}

pub(crate) struct Tables {
    pub(super) raw: &'static abi::Grammar,
    reserved: Option<&'static abi::Reserved>,
    /// A grammar stores most states in a short form that has to be searched. Each is written out
    /// here when it is first met.
    rows: Vec<OnceLock<Row>>,
    places: Vec<Place>,
    flags: &'static [[bool; 3]],
    public_symbols: &'static [Symbol],
}

// SAFETY: a compiled grammar is constant data and code.
unsafe impl Send for Tables {}
// SAFETY: as above.
unsafe impl Sync for Tables {}

impl Tables {
    /// There are none for a version of tree-sitter's interface that is not known here. The grammar
    /// must be compiled into the program.
    pub(crate) fn of(language: Language) -> Option<Self> {
        abi::VERSIONS.contains(&language.abi_version()).then_some(())?;
        let address = language.into_raw();
        // SAFETY: these versions start with that layout, and the grammar is never freed.
        let raw = unsafe { &*address.cast::<abi::Grammar>() };
        let is_longer = raw.version >= abi::WITH_RESERVED_WORDS;
        // SAFETY: from that version on, the layout goes on so.
        let reserved = is_longer.then(|| unsafe { &*address.cast::<abi::Reserved>() });
        let (names, states) = ((raw.symbols + raw.aliases) as usize, raw.states as usize);
        // SAFETY: each grammar has these two tables, of that length.
        let (flags, public_symbols) = unsafe {
            (
                slice::from_raw_parts(raw.flags, names),
                slice::from_raw_parts(raw.public_symbols, names),
            )
        };
        let rows = std::iter::repeat_with(OnceLock::new).take(states).collect();
        Some(Self { raw, reserved, rows, places: places(raw), flags, public_symbols })
    }

    /// For a token, where its actions lie. For another symbol, the state after it.
    #[inline]
    fn value(&self, state: State, symbol: Symbol) -> u16 {
        self.row(state).values[usize::from(symbol)]
    }

    #[inline]
    fn row(&self, state: State) -> &Row {
        self.rows[usize::from(state)].get().unwrap_or_else(|| self.new_row(state.into()))
    }

    #[cold]
    #[inline(never)]
    fn new_row(&self, state: usize) -> &Row {
        // SAFETY: the state is the grammar's, or it would have no place in `rows`.
        let read =
            || unsafe { Row { mode: self.read_mode(state), values: self.read_values(state) } };
        self.rows[state].get_or_init(read)
    }

    /// # Safety
    /// The state must be one of the grammar's.
    unsafe fn read_mode(&self, state: usize) -> Mode {
        let size = if self.reserved.is_some() { 3 } else { 2 };
        // SAFETY: each state has that many numbers.
        let numbers = unsafe { slice::from_raw_parts(self.raw.modes.add(state * size), size) };
        Mode {
            lexer: numbers[0],
            scanner: numbers[1],
            reserved: numbers.get(2).copied().unwrap_or(0),
        }
    }

    /// # Safety
    /// The state must be one of the grammar's.
    unsafe fn read_values(&self, state: usize) -> Box<[u16]> {
        let width = self.raw.symbols as usize;
        let Some(short) = state.checked_sub(self.raw.full_states as usize) else {
            // SAFETY: a state this low has a full row.
            return unsafe { slice::from_raw_parts(self.raw.full_rows.add(state * width), width) }
                .into();
        };
        // SAFETY: any other state has a short row.
        let start = unsafe { *self.raw.short_row_starts.add(short) } as usize;
        // SAFETY: no more is read than the row's own counts announce.
        let mut numbers = (start..).map(|at| unsafe { *self.raw.short_rows.add(at) });
        let mut next = || numbers.next().unwrap_or_default();
        let mut row = vec![0; width];
        for _ in 0..next() {
            let value = next();
            for _ in 0..next() {
                row[usize::from(next())] = value;
            }
        }
        row.into()
    }

    /// The state after a symbol that is no token.
    #[inline]
    pub(super) fn after(&self, state: State, symbol: Symbol) -> State {
        self.value(state, symbol)
    }

    /// More than one means that the text may be read in several ways. A shift comes last.
    #[inline]
    pub(super) fn actions(&self, state: State, token: Symbol) -> &'static [abi::Action] {
        let head = self.head(state, token);
        // SAFETY: the head of a list counts the actions that follow it.
        unsafe { slice::from_raw_parts(head.add(1), usize::from((*head).kind)) }
    }

    /// Whether no other token of this state could be taken for this one.
    pub(super) fn is_distinct(&self, state: State, token: Symbol) -> bool {
        // SAFETY: it points into the actions.
        unsafe { (*self.head(state, token)).children != 0 }
    }

    #[inline]
    fn head(&self, state: State, token: Symbol) -> *const abi::Action {
        assert!(u32::from(token) < self.raw.tokens);
        // SAFETY: a token's value is the place of a list's head.
        unsafe { self.raw.actions.add(usize::from(self.value(state, token))) }
    }

    #[inline]
    pub(super) fn mode(&self, state: State) -> Mode {
        self.row(state).mode
    }

    /// Whether a keyword can never be a name in this state.
    pub(super) fn is_reserved(&self, state: State, keyword: Symbol) -> bool {
        let set = usize::from(self.mode(state).reserved);
        self.reserved.filter(|_| set > 0).is_some_and(|words| {
            let size = usize::from(words.set_size);
            // SAFETY: a mode names only a set that is there.
            unsafe { slice::from_raw_parts(words.sets.add(set * size), size) }.contains(&keyword)
        })
    }

    /// One for each child that is no extra.
    #[inline]
    pub(super) fn places(&self, production: u16) -> &[Place] {
        let length = usize::from(self.raw.longest_production);
        &self.places[usize::from(production) * length..][..length]
    }

    /// Whether a symbol is a node of the tree. The children of any other stand in its place.
    #[inline]
    pub(super) fn is_shown(&self, symbol: Symbol) -> bool {
        self.flags[usize::from(symbol)][0]
    }

    /// The one number that stands for all symbols of the same name.
    #[inline]
    pub(super) fn public(&self, symbol: Symbol) -> Symbol {
        self.public_symbols[usize::from(symbol)]
    }
}

fn places(raw: &abi::Grammar) -> Vec<Place> {
    let length = usize::from(raw.longest_production);
    let mut places = vec![Place::default(); raw.productions.max(1) as usize * length];
    // Production 0 names no child.
    for (production, row) in places.chunks_mut(length.max(1)).enumerate().skip(1) {
        // SAFETY: a grammar with productions has a row of names for each.
        let aliases =
            unsafe { slice::from_raw_parts(raw.renamings.add(production * length), length) };
        row.iter_mut().zip(aliases).for_each(|(place, &alias)| place.alias = alias);
        if raw.fields == 0 {
            continue;
        }
        // SAFETY: a grammar with fields has a run of them for each production.
        let uses = unsafe {
            let [start, count] = (*raw.field_runs.add(production)).map(usize::from);
            slice::from_raw_parts(raw.field_uses.add(start), count)
        };
        // Of two fields of one child, the first counts.
        for it in uses.iter().rev().filter(|it| !it.is_inside) {
            row[usize::from(it.child)].field = it.field;
        }
    }
    places
}
