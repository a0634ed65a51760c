//! Gives each term a number. Code repeats its words, so each is analysed once and remembered.

use std::ops::Range;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::words::{parts, term, whole, words};

/// Terms are numbered from 0, in the order in which they are met.
pub(super) type TermId = u32;

/// Words and spellings are known by a hash so long that no two share it.
#[derive(Default)]
pub(super) struct Lexicon {
    /// Where the terms of each word lie in `terms`.
    words: FxHashMap<u64, Range<u32>>,
    terms: Vec<TermId>,
    numbers: FxHashMap<u64, TermId>,
    spellings: Vec<String>,
}

impl Lexicon {
    /// Hands over the terms of a text, in order.
    pub(super) fn analyse(&mut self, text: &str, mut take: impl FnMut(TermId)) {
        for word in words(text) {
            let Range { start, end } = self.terms_of(word);
            self.terms[start as usize..end as usize].iter().for_each(|&term| take(term));
        }
    }

    /// All terms, sorted by their spellings.
    pub(super) fn sorted(&self) -> Vec<(&str, TermId)> {
        let mut all: Vec<_> = self.spellings.iter().map(String::as_str).zip(0..).collect();
        all.sort_unstable_by_key(|&(spelling, _)| spelling);
        all
    }

    fn terms_of(&mut self, word: &str) -> Range<u32> {
        self.remembered(word, |this| {
            let parts = parts(word);
            if parts == [word] {
                return this.add(term(word));
            }
            // Most parts have been seen before, which spares the stemmer.
            let of_parts: Vec<_> = parts
                .iter()
                .map(|part| this.remembered(part, |this| this.add(term(part))))
                .collect();
            let first = this.terms.len() as u32;
            for Range { start, end } in of_parts {
                this.terms.extend_from_within(start as usize..end as usize);
            }
            first..this.add(whole(word, &parts)).end
        })
    }

    fn remembered(
        &mut self,
        word: &str,
        analyse: impl FnOnce(&mut Self) -> Range<u32>,
    ) -> Range<u32> {
        let hash = xxh3_64(word.as_bytes());
        if let Some(known) = self.words.get(&hash) {
            return known.clone();
        }
        let terms = analyse(self);
        self.words.insert(hash, terms.clone());
        terms
    }

    fn add(&mut self, term: Option<String>) -> Range<u32> {
        let first = self.terms.len() as u32;
        if let Some(spelling) = term {
            let number = self.numbers.entry(xxh3_64(spelling.as_bytes())).or_insert_with(|| {
                self.spellings.push(spelling);
                self.spellings.len() as TermId - 1
            });
            self.terms.push(*number);
        }
        first..self.terms.len() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> String {
        let (mut lexicon, mut found) = (Lexicon::default(), Vec::new());
        lexicon.analyse(text, |term| found.push(term as usize));
        found.iter().map(|&term| &*lexicon.spellings[term]).collect::<Vec<_>>().join(" ")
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
