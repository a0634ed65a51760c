//! A list that may be filtered, folded and cut, and that accounts for all that it leaves out.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::question::{Question, Tests, aside_max};
use crate::graph::{Node, NodeFlags};

/// More entries in tests than this may fold into counts.
const MANY_TESTS: usize = 10;

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct List<T> {
    /// Of the entries that the filters let through, on this page or not.
    pub total: usize,
    pub items: Vec<T>,
    /// How many entries come before the items.
    #[serde(skip_serializing_if = "is_zero")]
    pub offset: usize,
    #[serde(skip_serializing_if = "Hidden::is_empty")]
    pub hidden: Hidden,
    /// The files of tests whose entries are counted in `total` and are not among the items.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub folded: Vec<FoldedFile>,
    /// Its sites have no source text only because they are too many.
    #[serde(skip)]
    pub is_too_long_to_quote: bool,
    #[serde(skip)]
    pub max: usize,
}

/// How many entries each filter left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hidden {
    pub tests: usize,
    pub path: usize,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FoldedFile {
    pub path: String,
    pub entries: usize,
}

impl<T> List<T> {
    pub fn new(items: impl IntoIterator<Item = impl Into<T>>, max: usize) -> Self {
        let mut items = items.into_iter();
        let kept: Vec<T> = items.by_ref().take(max).map(Into::into).collect();
        let total = kept.len() + items.count();
        Self::first_of(kept, total, max)
    }

    /// For a list that only adds to the main one, and so gets a small share of `max`.
    pub fn aside(items: impl IntoIterator<Item = impl Into<T>>, max: usize) -> Self {
        Self::new(items, aside_max(max))
    }

    /// For items that are too costly to make unless they are shown.
    pub fn first_of(items: Vec<T>, total: usize, max: usize) -> Self {
        Self {
            total,
            items,
            offset: 0,
            hidden: Hidden::default(),
            folded: Vec::new(),
            is_too_long_to_quote: false,
            max,
        }
    }

    /// The page of `entries` that a question asks for. The filters go by each entry's `node`.
    pub fn select(mut entries: Vec<T>, question: &Question, node: impl Fn(&T) -> &Node) -> Self {
        let hidden = Hidden::filter(&mut entries, question, &node);
        let total = entries.len();
        let in_tests = |entry: &T| node(entry).flags.contains(NodeFlags::IN_TESTS);
        let tests = entries.iter().filter(|entry| in_tests(entry)).count();
        let mut folded = Vec::new();
        // A list that is cut does not fold, so that all its pages count the same entries.
        if question.may_fold() && tests > MANY_TESTS && total - tests <= question.max {
            let mut counts = BTreeMap::new();
            for test in entries.extract_if(.., |entry| in_tests(entry)) {
                *counts.entry(node(&test).path.clone()).or_default() += 1;
            }
            folded.extend(counts.into_iter().map(|(path, entries)| FoldedFile { path, entries }));
            folded.sort_by_key(|file| Reverse(file.entries));
        }
        let (offset, max) = (question.offset.min(total), question.max);
        let items = entries.into_iter().skip(offset).take(max).collect();
        Self { offset, hidden, folded, ..Self::first_of(items, total, max) }
    }

    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> List<U> {
        let Self { total, items, offset, hidden, folded, is_too_long_to_quote, max } = self;
        List {
            total,
            items: items.into_iter().map(convert).collect(),
            offset,
            hidden,
            folded,
            is_too_long_to_quote,
            max,
        }
    }

    /// Whether there is no entry at all, not even one that a filter hides.
    pub fn is_empty(&self) -> bool {
        self.total == 0 && self.hidden.is_empty()
    }
}

impl Hidden {
    /// Removes the entries whose `node` a question's filters refuse, and counts them.
    pub fn filter<T>(
        entries: &mut Vec<T>,
        question: &Question,
        node: impl Fn(&T) -> &Node,
    ) -> Self {
        let mut hidden = Self::default();
        entries.retain(|entry| {
            let node = node(entry);
            if question.tests == Tests::Hide && node.flags.contains(NodeFlags::IN_TESTS) {
                hidden.tests += 1;
            } else if !question.admits_path(&node.path) {
                hidden.path += 1;
            } else {
                return true;
            }
            false
        });
        hidden
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

pub(super) fn is_zero(number: &usize) -> bool {
    *number == 0
}
