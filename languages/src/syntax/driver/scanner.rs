//! Runs a grammar's scanner, and keeps the states that it has been in.

use std::ffi::c_void;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::abi;
use super::cursor::Cursor;
use super::tables::Symbol;

/// What the scanner knows at some place, such as the open indentations. Equal states have one number.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Memory(u32);

pub(super) struct Scanner {
    raw: &'static abi::Grammar,
    own: *mut c_void,
    states: Vec<Rc<[u8]>>,
    numbers: FxHashMap<Rc<[u8]>, Memory>,
    /// Twice as long as it should have to be, as Python's scanner can write a byte too many.
    buffer: [u8; 2 * abi::SCANNER_STATE_BYTES],
    pub(super) has_overflowed: bool,
}

impl Scanner {
    pub(super) fn new(raw: &'static abi::Grammar) -> Self {
        // SAFETY: it takes nothing, and what it gives goes only to the same scanner.
        let own = raw.scanner.create.map_or(std::ptr::null_mut(), |create| unsafe { create() });
        let numbers = FxHashMap::from_iter([(Rc::default(), Memory(0))]);
        Self {
            raw,
            own,
            states: vec![Rc::default()],
            numbers,
            buffer: [0; _],
            has_overflowed: false,
        }
    }

    /// The token that starts at a byte, and what the scanner knows after it. `mode` is that of a
    /// state of the same grammar.
    #[inline]
    pub(super) fn scan(
        &mut self,
        cursor: &mut Cursor<'_>,
        from: u32,
        mode: u16,
        memory: Memory,
    ) -> Option<(Symbol, Range<u32>, Memory)> {
        let (calls, count) = (&self.raw.scanner, self.raw.scanned_tokens as usize);
        let (restore, scan, save) = (calls.restore?, calls.scan?, calls.save?);
        let before = &self.states[memory.0 as usize];
        // SAFETY: the state is one that it saved, and each mode has a flag for each of its tokens.
        let (found, bytes) = cursor.lend(from, |lexer| unsafe {
            restore(self.own, before.as_ptr(), before.len() as _);
            scan(self.own, lexer, calls.expected.add(usize::from(mode) * count))
        })?;
        // SAFETY: it has a symbol for each of its tokens.
        let symbols = unsafe { std::slice::from_raw_parts(calls.symbols, count) };
        // SAFETY: the buffer has more than the size that scanners are promised.
        let length = unsafe { save(self.own, self.buffer.as_mut_ptr()) };
        self.has_overflowed |= length as usize > abi::SCANNER_STATE_BYTES;
        let after = self.buffer.get(..length as usize)?;
        let known =
            if *after == **before { Some(memory) } else { self.numbers.get(after).copied() };
        let memory = known.unwrap_or_else(|| {
            let (state, number) = (Rc::from(after), Memory(self.states.len() as u32));
            self.states.push(Rc::clone(&state));
            self.numbers.insert(state, number);
            number
        });
        Some((*symbols.get(usize::from(found))?, bytes, memory))
    }
}

impl Drop for Scanner {
    fn drop(&mut self) {
        if let Some(destroy) = self.raw.scanner.destroy.filter(|_| !self.own.is_null()) {
            // SAFETY: it came from `create`, and is not used again.
            unsafe { destroy(self.own) }
        }
    }
}
