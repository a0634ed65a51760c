//! The terms of a query, and what each is worth.

use rustc_hash::FxHashSet;

use super::words;

/// Bounds the work for a pasted log.
const MOST_TERMS: usize = 512;
/// A shorter stem that only begins like a word is mostly another word.
const SHORTEST_VARIANT: usize = 4;
/// The verbs that tasks open with. There they say what to do, not what to do it to.
const TASK_VERBS: &[&str] = &[
    "add",
    "allow",
    "change",
    "fix",
    "implement",
    "improve",
    "make",
    "refactor",
    "remove",
    "update",
];
/// The words by which a task says that something is wrong, and not what is.
const FAULT_WORDS: &[&str] = &[
    "broken",
    "bug",
    "cause",
    "causes",
    "crash",
    "crashes",
    "fail",
    "fails",
    "incorrect",
    "incorrectly",
    "issue",
    "properly",
    "raises",
    "using",
    "work",
    "wrong",
];
const TASK_VERB_WEIGHT: f32 = 0.4;
const QUESTION_WORDS: &[&str] = &["how", "what", "when", "where", "which", "who", "why"];
/// In a question these name nothing: "how does a memo get to the database".
const QUESTION_VERBS: &[&str] =
    &["come", "comes", "get", "gets", "go", "goes", "happen", "happens", "work", "works"];
const ARTICLES: &[&str] = &["an", "the"];
/// A text with fewer words is not taken for a task.
const SHORTEST_TASK: usize = 4;

pub(super) struct QueryTerm {
    pub(super) text: String,
    /// As the text has it.
    pub(super) word: String,
    pub(super) weight: f32,
    /// Its beginnings, longest first, for what stemming misses: `expiri` (expiry) begins with
    /// `expir` (expired), and `configur` (configuration) with `config`.
    pub(super) variants: Vec<String>,
}

pub(super) fn of(text: &str) -> Vec<QueryTerm> {
    let joined = text.replace('-', "_");
    let is_question = opens_as_question(text);
    let is_task = text.split_whitespace().nth(SHORTEST_TASK - 1).is_some();
    let says_something = |word: &&str| !(is_question && is_listed(QUESTION_VERBS, word));
    // Each term, with the word that it comes from.
    let mut terms: Vec<(String, String)> = Vec::new();
    let mut before: Option<&str> = None;
    for word in words::words(&joined).filter(says_something) {
        let parts = words::parts(word);
        let own = parts.iter().filter_map(|&part| Some((words::term(part)?, part)));
        let own = own.chain(words::whole(word, &parts).map(|whole| (whole, word)));
        terms.extend(own.map(|(term, word)| (term, word.to_owned())));
        let plain = Some(word).filter(|_| parts.len() == 1 && words::term(word).is_some());
        if let Some((first, second)) = before.zip(plain).filter(|_| is_question) {
            let pair = |term| (term, format!("{first} {second}"));
            terms.extend(as_one_name(first, second).map(pair));
        }
        before = if is_listed(ARTICLES, word) { before } else { plain };
    }
    let mut seen = FxHashSet::default();
    terms.retain(|(term, _)| seen.insert(term.clone()));
    terms.truncate(MOST_TERMS);

    let weighed = terms.into_iter().enumerate().map(|(at, (text, word))| {
        let variants = variants(&text).filter(|one| !seen.contains(*one) && !word.contains(' '));
        let variants = variants.map(str::to_owned).collect();
        let is_slight =
            at == 0 && opens_as_task(&joined) || is_task && is_listed(FAULT_WORDS, &word);
        let weight = if is_slight { TASK_VERB_WEIGHT } else { 1.0 };
        QueryTerm { text, word, weight, variants }
    });
    weighed.collect()
}

/// The terms of the identifiers that two words may be: `creating a memo` may be `CreateMemo`.
fn as_one_name(first: &str, second: &str) -> impl Iterator<Item = String> {
    let stem = words::term(first).unwrap_or_default();
    let starts = [first.to_owned(), format!("{stem}e"), stem];
    starts.into_iter().filter_map(move |start| words::term(&format!("{start}{second}")))
}

fn is_listed(list: &[&str], word: &str) -> bool {
    list.iter().any(|one| one.eq_ignore_ascii_case(word))
}

fn opens_as_question(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().take(SHORTEST_TASK).collect();
    words.len() == SHORTEST_TASK && is_listed(QUESTION_WORDS, words[0])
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
