//! The type arguments of a tagged template: ``sql<Row>`select …` ``.
//!
//! The grammar reads that as two comparisons, or not at all. So the parser sees the file without
//! them, and then a text that has nothing else: `f<Row>;`.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Language;

use super::mend::{first_word, is_word};
use super::{Field, Kind, NodeId, Tree};
use crate::syntax;
use crate::syntax::respelling::{MAX_BRACKETED, Respelling};

/// The bytes of each list, with its angle brackets.
pub(super) struct TagArguments(Vec<Range<usize>>);

impl TagArguments {
    pub(super) fn find(text: &str, grammar: &Language) -> Option<Self> {
        let ends = text.match_indices(">`").map(|(at, _)| at + 1);
        let mut lists: Vec<_> = ends.filter_map(|end| Some(opening(text, end)?..end)).collect();
        if lists.is_empty() {
            return None;
        }
        // In JSX, ``see<code>`a`</code>`` is text and an element.
        let closed: FxHashSet<_> = text.split("</").skip(1).map(first_word).collect();
        lists.retain(|list| {
            !closed.contains(first_word(&text[list.start + 1..]))
                && syntax::is_valid(grammar, format!("f{}();", &text[list.clone()]).as_bytes())
        });
        (!lists.is_empty()).then_some(Self(lists))
    }

    pub(super) fn hide(&self, text: &str) -> String {
        let mut shown = Respelling::of(text);
        self.0.iter().for_each(|list| shown.blank(list.clone()));
        shown.finish().into_owned()
    }

    /// The text that has only the lists, each where it is in `text`.
    pub(super) fn aside(&self, text: &str) -> String {
        let mut shown = Respelling::empty(text);
        for list in &self.0 {
            shown.put(list.start - 1, &format!("f{};", &text[list.clone()]));
        }
        shown.finish().into_owned()
    }
}

/// Moves each list that lies below `holder` to the call of its tag.
pub(super) fn restore(tree: &mut Tree<'_>, holder: NodeId) {
    let lists = tree.node(holder).children().filter_map(|statement| statement.first()?.last());
    let lists = lists.filter(|list| list.is(Kind::TypeArguments));
    let by_end: FxHashMap<_, _> = lists.map(|list| (list.end(), list.id())).collect();
    let mut moves = Vec::new();
    tree.root().visit(|node| {
        if node.is(Kind::Template) && node.role() == Field::Arguments {
            moves.extend(by_end.get(&node.start()).map(|&list| (node.parent().id(), list)));
        }
        true
    });
    moves.into_iter().for_each(|(call, list)| tree.append(call, Field::TypeArguments, list));
}

/// The `<` whose `>` ends at `end`, if it follows what may be a tag.
fn opening(text: &str, end: usize) -> Option<usize> {
    let (bytes, mut depth) = (text.as_bytes(), 0_u32);
    for at in (1..end).rev().take(MAX_BRACKETED) {
        match (bytes[at - 1], bytes[at]) {
            (_, b'`') | (b'$', b'{') => return None,
            (b'=', b'>') => {}
            (_, b'>') => depth += 1,
            (_, b'<') => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 {
            return text.get(..at)?.ends_with(|c| is_word(c) || c == ')').then_some(at);
        }
    }
    None
}
