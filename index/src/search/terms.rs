//! The terms of a query, and what each is worth.

use rustc_hash::FxHashSet;

use super::words;

/// Bounds the work for a pasted log.
const MOST_TERMS: usize = 512;
/// A shorter stem that only begins like a word is mostly another word.
const SHORTEST_VARIANT: usize = 4;
/// The verbs that tasks open with. There they say what to do, not what to do it to.
const TASK_VERBS: &[&str] =
    &["add", "change", "fix", "implement", "improve", "make", "refactor", "remove", "update"];
const TASK_VERB_WEIGHT: f32 = 0.4;
/// A text with fewer words is not taken for a task.
const SHORTEST_TASK: usize = 4;

pub(super) struct QueryTerm {
    pub(super) text: String,
    pub(super) weight: f32,
    /// Its beginnings, longest first, for what stemming misses: `expiri` (expiry) begins with
    /// `expir` (expired), and `configur` (configuration) with `config`.
    pub(super) variants: Vec<String>,
}

pub(super) fn of(text: &str) -> Vec<QueryTerm> {
    let mut terms = Vec::new();
    for word in words::words(&text.replace('-', "_")) {
        let parts = words::parts(word);
        terms.extend(parts.iter().filter_map(|part| words::term(part)));
        terms.extend(words::whole(word, &parts));
    }
    let mut seen = FxHashSet::default();
    terms.retain(|term| seen.insert(term.clone()));
    terms.truncate(MOST_TERMS);

    let weighed = terms.into_iter().enumerate().map(|(at, term)| QueryTerm {
        weight: if at == 0 && opens_as_task(text) { TASK_VERB_WEIGHT } else { 1.0 },
        variants: variants(&term).filter(|one| !seen.contains(*one)).map(str::to_owned).collect(),
        text: term,
    });
    weighed.collect()
}

fn opens_as_task(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().take(SHORTEST_TASK).collect();
    words.len() == SHORTEST_TASK && TASK_VERBS.contains(&words[0].to_lowercase().as_str())
}

/// Up to three letters shorter, in any script.
fn variants(term: &str) -> impl Iterator<Item = &str> {
    let ends: Vec<usize> = term.char_indices().skip(SHORTEST_VARIANT).map(|(at, _)| at).collect();
    ends.into_iter().rev().take(3).map(|end| &term[..end])
}
