//! How a compiled grammar lies in memory. This is tree-sitter's interface to its grammars, which
//! each of them states in its `parser.h`, and which changes only with its version number.

use std::ffi::{c_char, c_uint, c_void};
use std::ops::RangeInclusive;

/// The versions that are laid out as below.
pub(super) const VERSIONS: RangeInclusive<usize> = 14..=15;
/// The first version that has [`Reserved`], and a third number in each lexer mode.
pub(super) const WITH_RESERVED_WORDS: u32 = 15;
/// The most that a scanner may write when it saves its state.
pub(super) const SCANNER_STATE_BYTES: usize = 1024;

/// Finds a token, from one of the lexer's states.
pub(super) type Lex = unsafe extern "C" fn(*mut Lexer, u16) -> bool;

/// What all versions start with. A pointer to a table that a grammar does not need is null.
#[repr(C)]
pub(super) struct Grammar {
    pub(super) version: u32,
    pub(super) symbols: u32,
    pub(super) aliases: u32,
    pub(super) tokens: u32,
    pub(super) scanned_tokens: u32,
    pub(super) states: u32,
    pub(super) full_states: u32,
    pub(super) productions: u32,
    pub(super) fields: u32,
    pub(super) longest_production: u16,
    /// For each of the first `full_states` states, a value for each symbol.
    pub(super) full_rows: *const u16,
    /// For each other state, a count of groups. A group is a value, a count and as many symbols.
    pub(super) short_rows: *const u16,
    pub(super) short_row_starts: *const u32,
    pub(super) actions: *const Action,
    _names: [*const c_void; 2],
    /// For each production, where its entries in `field_uses` start, and how many there are.
    pub(super) field_runs: *const [u16; 2],
    pub(super) field_uses: *const FieldUse,
    /// For each symbol and alias, three flags. The first tells that it is a node of the tree.
    pub(super) flags: *const [bool; 3],
    pub(super) public_symbols: *const u16,
    _aliased: *const u16,
    /// For each production, `longest_production` symbols: a child's other name, or 0.
    pub(super) renamings: *const u16,
    pub(super) modes: *const u16,
    pub(super) lex: Lex,
    pub(super) lex_keyword: Option<Lex>,
    /// The token that keywords are first taken for, or 0.
    pub(super) word: u16,
    pub(super) scanner: Scanner,
    _primary_states: *const u16,
}

#[repr(C)]
pub(super) struct Reserved {
    _grammar: Grammar,
    _name: *const c_char,
    /// Sets of `set_size` keywords, filled up with 0.
    pub(super) sets: *const u16,
    pub(super) set_size: u16,
}

/// The grammar's own code for tokens that no pattern describes, such as Python's indentation.
#[repr(C)]
pub(super) struct Scanner {
    /// For each of its modes, which of its tokens may come.
    pub(super) expected: *const bool,
    pub(super) symbols: *const u16,
    pub(super) create: Option<unsafe extern "C" fn() -> *mut c_void>,
    pub(super) destroy: Option<unsafe extern "C" fn(*mut c_void)>,
    pub(super) scan: Option<unsafe extern "C" fn(*mut c_void, *mut Lexer, *const bool) -> bool>,
    pub(super) save: Option<unsafe extern "C" fn(*mut c_void, *mut u8) -> c_uint>,
    pub(super) restore: Option<unsafe extern "C" fn(*mut c_void, *const u8, c_uint)>,
}

#[repr(C)]
pub(super) struct FieldUse {
    pub(super) field: u16,
    pub(super) child: u8,
    /// The field is not the child's, but that of a node inside it.
    pub(super) is_inside: bool,
}

/// One step of the parser. A list of them starts with one that is no step: its `kind` is their
/// count, and its `children` is 1 if no other token of that state can be taken for this one.
#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Action {
    pub(super) kind: u8,
    pub(super) children: u8,
    /// The state that a shift leads to, or the symbol that a reduction makes.
    pub(super) target: u16,
    /// A reduction's precedence. For a shift: whether the token is an extra, and whether the
    /// step is only for reusing an old tree.
    pub(super) detail: [u8; 2],
    pub(super) production: u16,
}

/// What a grammar's code reads the text through.
#[repr(C)]
pub(super) struct Lexer {
    pub(super) character: i32,
    pub(super) found: u16,
    pub(super) advance: unsafe extern "C" fn(*mut Lexer, bool),
    pub(super) end_here: unsafe extern "C" fn(*mut Lexer),
    pub(super) column: unsafe extern "C" fn(*mut Lexer) -> u32,
    pub(super) is_at_start: unsafe extern "C" fn(*mut Lexer) -> bool,
    pub(super) is_at_end: unsafe extern "C" fn(*mut Lexer) -> bool,
    /// In C it takes any number of further arguments, which ours does not read.
    pub(super) log: unsafe extern "C" fn(*mut Lexer, *const c_char),
}
