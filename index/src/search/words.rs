//! Turns code and prose into terms, the same way for documents and for queries.
//!
//! An identifier gives its parts and itself: `NewLessor` gives `new`, `lessor` and `newlessor`.
//! Terms are lower-cased and stemmed, so `lease_expired` and `leaseExpires` meet.

use std::cell::RefCell;
use std::rc::Rc;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;
use tantivy::tokenizer::{Token, TokenStream, Tokenizer};
use xxhash_rust::xxh3::xxh3_64;

use crate::runs::{is_in_name, runs};

/// Longer words are data (hashes, base64), which nobody searches for by meaning.
const LONGEST_WORD: usize = 96;
/// Status codes and ports are worth finding; longer numbers and hexadecimal tables are not.
const LONGEST_NUMBER: usize = 5;

thread_local! {
    /// Tantivy gives each field a tokenizer of its own, and they all meet the same words.
    static LEXICON: Rc<RefCell<Lexicon>> = Rc::default();
}

#[derive(Clone, Default)]
pub(super) struct CodeTokenizer {
    token: Token,
    terms: Vec<Span>,
}

pub(super) struct CodeTokens<'a> {
    lexicon: Rc<RefCell<Lexicon>>,
    token: &'a mut Token,
    /// The spellings of the terms that are yet to be given.
    pending: std::slice::Iter<'a, Span>,
}

impl Tokenizer for CodeTokenizer {
    type TokenStream<'a> = CodeTokens<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> CodeTokens<'a> {
        let lexicon = LEXICON.with(Rc::clone);
        self.token.position = 0;
        self.terms.clear();
        lexicon.borrow_mut().add_terms(text, &mut self.terms);
        CodeTokens { lexicon, token: &mut self.token, pending: self.terms.iter() }
    }
}

impl TokenStream for CodeTokens<'_> {
    fn advance(&mut self) -> bool {
        let Some(&(start, end)) = self.pending.next() else { return false };
        self.token.text.clear();
        self.token.text.push_str(&self.lexicon.borrow().spellings[start as usize..end as usize]);
        true
    }

    fn token(&self) -> &Token {
        self.token
    }

    fn token_mut(&mut self) -> &mut Token {
        self.token
    }
}

type Span = (u32, u32);

/// Code repeats its words, so each is analysed once and remembered.
#[derive(Default)]
struct Lexicon {
    /// Where the terms of each word lie in `terms`, by a hash so long that no two words share it.
    known: FxHashMap<u64, Span>,
    /// Where each term lies in `spellings`.
    terms: Vec<Span>,
    spellings: String,
}

impl Lexicon {
    fn add_terms(&mut self, text: &str, terms: &mut Vec<Span>) {
        for word in words(text) {
            let (from, to) = self.analyse(word);
            terms.extend_from_slice(&self.terms[from as usize..to as usize]);
        }
    }

    fn analyse(&mut self, word: &str) -> Span {
        self.remembered(word, |this| {
            let parts = parts(word);
            if parts == [word] {
                return this.add(term(word));
            }
            // Most parts have been seen before, which spares the stemmer.
            let spans: Vec<Span> = parts
                .iter()
                .map(|part| this.remembered(part, |this| this.add(term(part))))
                .collect();
            let start = this.terms.len() as u32;
            for (from, to) in spans {
                this.terms.extend_from_within(from as usize..to as usize);
            }
            (start, this.add(whole(word, &parts)).1)
        })
    }

    fn remembered(&mut self, word: &str, analyse: impl FnOnce(&mut Self) -> Span) -> Span {
        let hash = xxh3_64(word.as_bytes());
        if let Some(&span) = self.known.get(&hash) {
            return span;
        }
        let span = analyse(self);
        self.known.insert(hash, span);
        span
    }

    fn add(&mut self, term: Option<String>) -> Span {
        let (first, start) = (self.terms.len() as u32, self.spellings.len() as u32);
        if let Some(term) = term {
            self.spellings.push_str(&term);
            self.terms.push((start, self.spellings.len() as u32));
        }
        (first, self.terms.len() as u32)
    }
}

/// The runs of letters, digits and underscores in a text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut runs = runs(text.as_bytes(), |byte| is_in_name(byte) | !byte.is_ascii());
    // Characters beyond ASCII are rare, so a run that has them is split again.
    let mut rest = "";
    let all = std::iter::from_fn(move || {
        let run = if rest.is_empty() { &text[runs.next()?] } else { std::mem::take(&mut rest) };
        if run.is_ascii() {
            return Some(run);
        }
        let word;
        (word, rest) =
            run.split_once(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or((run, ""));
        Some(word)
    });
    all.filter(|word| !is_data(word))
}

fn is_data(word: &str) -> bool {
    match word.as_bytes() {
        [] | [_] | [b'0', b'x', ..] => true,
        [b'0'..=b'9', ..] if word.len() > LONGEST_NUMBER => word.is_ascii(),
        _ => word.len() > LONGEST_WORD && word.is_ascii(),
    }
}

/// Splits a word at underscores, changes of case and digits. Scripts that are written without
/// spaces give overlapping pairs of characters instead.
pub(super) fn parts(word: &str) -> Vec<&str> {
    let mut parts = Vec::with_capacity(8);
    for piece in word.split('_').filter(|piece| !piece.is_empty()) {
        if piece.bytes().all(|byte| byte.is_ascii_lowercase()) {
            parts.push(piece);
            continue;
        }
        let mut letters: Vec<(usize, char)> = Vec::with_capacity(piece.len());
        letters.extend(piece.char_indices());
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
