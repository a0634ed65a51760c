//! Turns code and prose into terms, the same way for documents and for queries.
//!
//! An identifier gives its parts and itself: `NewLessor` gives `new`, `lessor` and `newlessor`.
//! Terms are lower-cased and stemmed, so `lease_expired` and `leaseExpires` meet.

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;
use tantivy::tokenizer::{Token, TokenStream, Tokenizer};

/// Longer words are data (hashes, base64), which nobody searches for by meaning.
const LONGEST_WORD: usize = 96;
/// Status codes and ports are worth finding; longer numbers and hexadecimal tables are not.
const LONGEST_NUMBER: usize = 5;

/// Whether each byte is part of a word. `None` for those of longer characters.
static ASCII_IN_WORD: [Option<bool>; 256] = {
    let (mut table, mut byte) = ([None; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = Some(byte.is_ascii_alphanumeric() || byte == b'_');
        byte += 1;
    }
    table
};

/// Code repeats its words, so each is analysed once and remembered.
#[derive(Clone, Default)]
pub(super) struct CodeTokenizer {
    /// For each word seen, where its terms lie in `terms`.
    known: FxHashMap<Box<str>, (usize, usize)>,
    /// Each term ends with a space.
    terms: String,
    token: Token,
}

pub(super) struct CodeTokens<'a> {
    tokenizer: &'a mut CodeTokenizer,
    words: Words<'a>,
    pending: (usize, usize),
}

impl Tokenizer for CodeTokenizer {
    type TokenStream<'a> = CodeTokens<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> CodeTokens<'a> {
        self.token.position = 0;
        CodeTokens { tokenizer: self, words: words(text), pending: (0, 0) }
    }
}

impl CodeTokenizer {
    fn analyse(&mut self, word: &str) -> (usize, usize) {
        if let Some(&range) = self.known.get(word) {
            return range;
        }
        let parts = parts(word);
        if parts == [word] {
            return self.analyse_part(word);
        }
        // Most parts have been seen before, which spares the stemmer.
        let ranges: Vec<_> = parts.iter().map(|part| self.analyse_part(part)).collect();
        let start = self.terms.len();
        ranges.into_iter().for_each(|(from, to)| self.terms.extend_from_within(from..to));
        self.push(whole(word, &parts));
        self.remember(word, start)
    }

    fn analyse_part(&mut self, part: &str) -> (usize, usize) {
        if let Some(&range) = self.known.get(part) {
            return range;
        }
        let start = self.terms.len();
        self.push(term(part));
        self.remember(part, start)
    }

    fn push(&mut self, term: Option<String>) {
        if let Some(term) = term {
            self.terms.push_str(&term);
            self.terms.push(' ');
        }
    }

    fn remember(&mut self, word: &str, start: usize) -> (usize, usize) {
        let range = (start, self.terms.len());
        self.known.insert(word.into(), range);
        range
    }
}

impl TokenStream for CodeTokens<'_> {
    fn advance(&mut self) -> bool {
        while self.pending.0 == self.pending.1 {
            let Some(word) = self.words.next() else { return false };
            self.pending = self.tokenizer.analyse(word);
        }
        let CodeTokenizer { terms, token, .. } = &mut *self.tokenizer;
        let rest = &terms[self.pending.0..];
        let length = rest.bytes().take_while(|&byte| byte != b' ').count();
        token.text.clear();
        token.text.push_str(&rest[..length]);
        self.pending.0 += length + 1;
        true
    }

    fn token(&self) -> &Token {
        &self.tokenizer.token
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.tokenizer.token
    }
}

/// The runs of letters, digits and underscores in a text.
pub(super) fn words(text: &str) -> Words<'_> {
    Words { text, at: 0 }
}

pub(super) struct Words<'a> {
    text: &'a str,
    at: usize,
}

impl Words<'_> {
    /// Moves past the characters that are, or are not, part of a word.
    #[inline(always)]
    fn skip(&mut self, in_word: bool) {
        loop {
            let rest = &self.text.as_bytes()[self.at..];
            let passes = |&&byte: &&u8| ASCII_IN_WORD[usize::from(byte)] == Some(in_word);
            self.at += rest.iter().take_while(passes).count();
            match self.text[self.at..].chars().next() {
                Some(next) if !next.is_ascii() && next.is_alphanumeric() == in_word => {
                    self.at += next.len_utf8();
                }
                _ => return,
            }
        }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            self.skip(false);
            let start = self.at;
            self.skip(true);
            let word = &self.text[start..self.at];
            let is_data = match word.as_bytes() {
                [] => return None,
                [_] | [b'0', b'x', ..] => true,
                [b'0'..=b'9', ..] if word.len() > LONGEST_NUMBER => word.is_ascii(),
                _ => word.len() > LONGEST_WORD && word.is_ascii(),
            };
            if !is_data {
                return Some(word);
            }
        }
    }
}

/// Splits a word at underscores, changes of case and digits. Scripts that are written without
/// spaces give overlapping pairs of characters instead.
pub(super) fn parts(word: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for piece in word.split('_').filter(|piece| !piece.is_empty()) {
        let letters: Vec<(usize, char)> = piece.char_indices().collect();
        let letter = |at: usize| letters.get(at).map(|&(_, letter)| letter);
        let offset = |at: usize| letters.get(at).map_or(piece.len(), |&(offset, _)| offset);
        let mut start = 0;
        for at in 1..=letters.len() {
            let ends = letter(at).is_none_or(|next| {
                starts_part(letters[at - 1].1, next, letter(at + 1), letter(at + 2))
            });
            if !ends {
                continue;
            }
            if is_unspaced(letters[start].1) && at - start > 2 {
                parts.extend((start..at - 1).map(|pair| &piece[offset(pair)..offset(pair + 2)]));
            } else {
                parts.push(&piece[offset(start)..offset(at)]);
            }
            start = at;
        }
    }
    parts
}

fn starts_part(before: char, letter: char, next: Option<char>, then: Option<char>) -> bool {
    // `HTTPServer` has a new part at its `S`, but `URLs` has none at its `L`.
    let is_plural = next == Some('s') && !then.is_some_and(char::is_lowercase);
    let opens_word = next.is_some_and(char::is_lowercase) && !is_plural;
    before.is_numeric() != letter.is_numeric()
        || is_unspaced(before) != is_unspaced(letter)
        || (letter.is_uppercase() && (!before.is_uppercase() || opens_word))
}

/// Thai, Lao, Myanmar, Khmer, kana, Hangul and the Han ideographs.
fn is_unspaced(letter: char) -> bool {
    matches!(u32::from(letter),
        0x0E00..=0x0EFF | 0x1000..=0x109F | 0x1780..=0x17FF | 0x3040..=0x9FFF
        | 0xAC00..=0xD7AF | 0xF900..=0xFAFF | 0x2_0000..=0x3_FFFF)
}

/// The term for an identifier as a whole, if it has several parts.
pub(super) fn whole(word: &str, parts: &[&str]) -> Option<String> {
    if parts.len() < 2 || word.len() > LONGEST_WORD {
        return None;
    }
    term(&word.replace('_', ""))
}

/// The term for one part, unless it says nothing.
pub(super) fn term(part: &str) -> Option<String> {
    let lower = part.to_lowercase();
    if lower.len() < 2 || is_stop_word(&lower) {
        return None;
    }
    if !lower.is_ascii() {
        return Some(lower);
    }
    Some(Stemmer::create(Algorithm::English).stem(&lower).into_owned())
}

#[rustfmt::skip]
fn is_stop_word(word: &str) -> bool {
    matches!(word,
        "an" | "and" | "are" | "as" | "at" | "be" | "been" | "but" | "by" | "can" | "could" | "did"
        | "do" | "does" | "doesn" | "don" | "for" | "from" | "had" | "has" | "have" | "how" | "if"
        | "in" | "into" | "is" | "isn" | "it" | "its" | "no" | "not" | "of" | "on" | "or" | "should"
        | "so" | "such" | "than" | "that" | "the" | "their" | "then" | "there" | "these" | "they"
        | "this" | "to" | "was" | "we" | "were" | "what" | "when" | "where" | "which" | "who"
        | "why" | "will" | "with" | "would" | "you")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> String {
        let mut found = Vec::new();
        let mut tokenizer = CodeTokenizer::default();
        tokenizer.token_stream(text).process(&mut |token| found.push(token.text.clone()));
        found.join(" ")
    }

    #[test]
    fn identifiers_give_their_parts_and_themselves() {
        assert_eq!(terms("HTTPServer"), "http server httpserver");
        assert_eq!(terms("get_user(getUser)"), "get user getus get user getus");
        assert_eq!(terms("peerURLs"), "peer url peerurl");
        assert_eq!(terms("__init__"), "init");
        assert_eq!(terms("sha256"), "sha 256 sha256");
    }

    #[test]
    fn stop_words_and_data_give_nothing() {
        assert_eq!(terms("if x is 0x1f or 12345678"), "");
        assert_eq!(terms(&"Ab".repeat(100)), "");
        assert_eq!(terms("the 404"), "404");
    }

    #[test]
    fn any_script_is_split() {
        assert_eq!(terms("ПолучитьИмя"), "получить имя получитьимя");
        assert_eq!(terms("获取用户"), "获取 取用 用户 获取用户");
    }
}
