//! Turns code and prose into terms, the same way for documents and for queries.
//!
//! An identifier gives its parts and itself: `NewLessor` gives `new`, `lessor` and `newlessor`.
//! Terms are lower-cased and stemmed, so `lease_expired` and `leaseExpires` meet.

use rust_stemmers::{Algorithm, Stemmer};

use crate::runs::{is_in_name, runs};

/// Longer words are data (hashes, base64), which nobody searches for by meaning.
const LONGEST_WORD: usize = 96;
/// Status codes and ports are worth finding; longer numbers and hexadecimal tables are not.
const LONGEST_NUMBER: usize = 5;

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
