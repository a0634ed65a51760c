//! Shows the parser valid code that its grammar does not know, as code that it does.
//!
//! Every byte keeps its position, and names are still read from the original text. So a change
//! inside a string or a comment changes nothing.

use std::borrow::Cow;
use std::ops::Range;

/// A text as the parser is to see it.
pub(crate) struct Respelling<'s> {
    original: &'s str,
    changed: Option<Vec<u8>>,
}

impl<'s> Respelling<'s> {
    pub(crate) fn of(text: &'s str) -> Self {
        Self { original: text, changed: None }
    }

    /// Nothing but the line ends of `text`, to [`put`](Self::put) some fragments of it on.
    pub(crate) fn empty(text: &'s str) -> Self {
        let bytes = text.bytes().map(|byte| if byte == b'\n' { byte } else { b' ' });
        Self { original: text, changed: Some(bytes.collect()) }
    }

    /// Writes `word` over the bytes from `at` on.
    pub(crate) fn put(&mut self, at: usize, word: &str) {
        if let Some(bytes) = self.bytes().get_mut(at..at + word.len()) {
            bytes.copy_from_slice(word.as_bytes());
        }
    }

    /// Writes one ASCII character over all these bytes, line ends included.
    pub(crate) fn fill(&mut self, range: Range<usize>, filler: u8) {
        self.bytes().get_mut(range).unwrap_or_default().fill(filler);
    }

    pub(crate) fn blank(&mut self, range: Range<usize>) {
        self.fill(range, b' ');
    }

    /// What is left of a character that was partly overwritten becomes spaces.
    pub(crate) fn finish(self) -> Cow<'s, str> {
        let Some(bytes) = self.changed else { return Cow::Borrowed(self.original) };
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|_| ' '));
        }
        Cow::Owned(text)
    }

    fn bytes(&mut self) -> &mut [u8] {
        self.changed.get_or_insert_with(|| self.original.into())
    }
}

/// How far the partner of a bracket is sought. It keeps the search linear in a file of brackets.
pub(crate) const MAX_BRACKETED: usize = 4000;

/// The offset just past the partner of the bracket at `open`. Strings are not told from code.
pub(crate) fn closing(text: &str, open: usize) -> Option<usize> {
    let mut depth = 0_u32;
    for (byte, at) in text.as_bytes().get(open..)?.iter().take(MAX_BRACKETED).zip(open..) {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 {
            return (at > open).then_some(at + 1);
        }
    }
    None
}
