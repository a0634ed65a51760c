//! Lends a text to a grammar's code, one character at a time.

use std::ffi::c_char;
use std::ops::Range;

use super::abi;

const BYTE_ORDER_MARK: i32 = 0xFEFF;
const UNMARKED: u32 = u32::MAX;

/// It starts with what the grammar sees, so that a pointer to that is one to the whole.
#[repr(C)]
pub(super) struct Cursor<'t> {
    seen: abi::Lexer,
    text: &'t str,
    at: u32,
    /// The bytes of the character at `at`: none at the end of the text.
    width: u32,
    start: u32,
    end: u32,
    /// No built-in grammar asks for a column, so none is counted. One that did got a wrong answer.
    pub(super) was_asked_for_column: bool,
}

impl<'t> Cursor<'t> {
    /// The text must be shorter than 4 GB.
    pub(super) fn new(text: &'t str) -> Self {
        let (character, found) = (0, 0);
        let seen =
            abi::Lexer { character, found, advance, end_here, column, is_at_start, is_at_end, log };
        Self { seen, text, at: 0, width: 0, start: 0, end: 0, was_asked_for_column: false }
    }

    /// Lets `find` read from a byte on. If it finds a token, returns its number and its bytes.
    #[inline]
    pub(super) fn lend(
        &mut self,
        from: u32,
        find: impl FnOnce(*mut abi::Lexer) -> bool,
    ) -> Option<(u16, Range<u32>)> {
        self.go_to(from);
        if from == 0 && self.seen.character == BYTE_ORDER_MARK {
            self.go_to(self.width);
        }
        (self.start, self.end, self.seen.found) = (self.at, UNMARKED, 0);
        find(std::ptr::from_mut(self).cast()).then(|| {
            let end = if self.end == UNMARKED { self.at } else { self.end };
            // A scanner may end an empty token, and then pass white space to see what follows.
            (self.seen.found, self.start.min(end)..end)
        })
    }

    #[inline]
    fn go_to(&mut self, at: u32) {
        self.at = at;
        match self.text.as_bytes().get(at as usize) {
            Some(&byte) if byte.is_ascii() => (self.seen.character, self.width) = (byte.into(), 1),
            _ => self.decode(),
        }
    }

    #[cold]
    #[inline(never)]
    fn decode(&mut self) {
        let next = self.text.get(self.at as usize..).and_then(|rest| rest.chars().next());
        (self.seen.character, self.width) =
            next.map_or((0, 0), |c| (c as i32, c.len_utf8() as u32));
    }
}

/// # Safety
/// The pointer must be the one that [`Cursor::lend`] has lent, which holds for all that follow.
unsafe fn cursor<'a>(lexer: *mut abi::Lexer) -> &'a mut Cursor<'a> {
    unsafe { &mut *lexer.cast() }
}

unsafe extern "C" fn advance(lexer: *mut abi::Lexer, is_space: bool) {
    let cursor = unsafe { cursor(lexer) };
    let next = cursor.at + cursor.width;
    if is_space && cursor.width > 0 {
        cursor.start = next;
    }
    cursor.go_to(next);
}

unsafe extern "C" fn end_here(lexer: *mut abi::Lexer) {
    let cursor = unsafe { cursor(lexer) };
    cursor.end = cursor.at;
}

unsafe extern "C" fn column(lexer: *mut abi::Lexer) -> u32 {
    unsafe { cursor(lexer) }.was_asked_for_column = true;
    0
}

unsafe extern "C" fn is_at_start(lexer: *mut abi::Lexer) -> bool {
    let cursor = unsafe { cursor(lexer) };
    cursor.at == 0 && cursor.width > 0
}

unsafe extern "C" fn is_at_end(lexer: *mut abi::Lexer) -> bool {
    unsafe { cursor(lexer) }.width == 0
}

extern "C" fn log(_: *mut abi::Lexer, _: *const c_char) {}
