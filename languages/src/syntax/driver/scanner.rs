//! Runs a grammar's scanner, and keeps the states that it has been in.

use std::ffi::c_void;
use std::ops::Range;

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
    states: Vec<Box<[u8]>>,
    numbers: FxHashMap<Box<[u8]>, Memory>,
    buffer: [u8; abi::SCANNER_STATE_BYTES],
}

impl Scanner {
    pub(super) fn new(raw: &'static abi::Grammar) -> Self {
        // SAFETY: it takes nothing, and what it gives goes only to the same scanner.
        let own = raw.scanner.create.map_or(std::ptr::null_mut(), |create| unsafe { create() });
        let numbers = FxHashMap::from_iter([(Box::default(), Memory(0))]);
        Self { raw, own, states: vec![Box::default()], numbers, buffer: [0; _] }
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
        // SAFETY: the buffer has the size that scanners are promised.
        let length = unsafe { save(self.own, self.buffer.as_mut_ptr()) };
        let after = self.buffer.get(..length as usize)?;
        let known =
            if *after == **before { Some(memory) } else { self.numbers.get(after).copied() };
        let memory = known.unwrap_or_else(|| {
            let number = Memory(self.states.len() as u32);
            self.states.push(after.into());
            self.numbers.insert(after.into(), number);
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
