//! The signature of an item, and the first sentence of its documentation.

use std::ops::Range;

use super::tree::{Field, Kind, Node, Tree};
use crate::syntax;

/// How much of a declaration is read for its signature. The signature itself is shorter.
const SIGNATURE_BYTES: usize = 2000;
/// How many of a file's first comments may say that a program wrote it.
const HEADER_COMMENTS: usize = 5;

/// Where an item starts, with the `#` of its first attribute.
pub(super) fn start_with_attributes(node: Node<'_>) -> usize {
    let hash = node.attributes().first().map(|first| first.range.start.saturating_sub(1));
    hash.unwrap_or(node.start()).min(node.start())
}

/// The declaration on one line, without its body, its comments and its `where` clause.
pub(super) fn signature(node: Node<'_>) -> String {
    let (tree, text) = (node.tree(), node.tree().text());
    if let Some(made) = tree.notes.signatures.get(&node.id()) {
        return made.clone();
    }
    let body = node.field(Field::Body).filter(|body| !body.is(Kind::OrderedFields));
    let long_value = node.field(Field::Value).filter(|value| value.text().contains('\n'));
    let cut =
        [node.child(Kind::Where), body, long_value].into_iter().flatten().map(Node::start).min();
    let name_end = node.field(Field::Name).filter(|_| node.is(Kind::MacroRules)).map(Node::end);
    let end = name_end.or(cut).unwrap_or(node.end()).min(node.start() + SIGNATURE_BYTES);
    let (mut code, mut start, end) = (String::new(), node.start(), text.floor_char_boundary(end));
    for comment in comments_from(tree, start).iter().take_while(|it| it.start < end) {
        code.push_str(text.get(start..comment.start).unwrap_or_default());
        start = comment.end;
    }
    code.push_str(text.get(start..end).unwrap_or_default());
    syntax::one_line(code.trim_end().trim_end_matches([';', '=']))
}

/// From the `///` or `/** */` comments before a node, or among its attributes.
pub(super) fn summary(node: Node<'_>) -> String {
    let (tree, mut start) = (node.tree(), start_with_attributes(node));
    let before = |at: usize| tree.prose.partition_point(|comment| comment.start < at);
    let mut first = before(start);
    while let Some(comment) = tree.prose[..first].last()
        && tree.text().get(comment.end..start).is_some_and(|gap| gap.trim_start().is_empty())
    {
        (first, start) = (first - 1, comment.start);
    }
    first_sentence(tree, &tree.prose[first..before(node.start())], ["///", "/**"])
}

/// From the `//!` comments before the first item.
pub(super) fn of_file(tree: &Tree<'_>) -> String {
    let end = tree.root().first().map_or(usize::MAX, Node::start);
    let count = tree.prose.partition_point(|comment| comment.start < end);
    first_sentence(tree, &tree.prose[..count], ["//!", "/*!"])
}

pub(super) fn is_generated(tree: &Tree<'_>) -> bool {
    let end = tree.root().first().map_or(usize::MAX, Node::start);
    let header = tree.prose.iter().take(HEADER_COMMENTS).take_while(|it| it.start < end);
    let mut texts = header.filter_map(|comment| tree.text().get(comment.clone()));
    let marks = ["@generated", "DO NOT EDIT", "automatically generated"];
    texts.any(|text| marks.iter().any(|mark| text.contains(mark)))
}

fn comments_from<'t>(tree: &'t Tree<'_>, at: usize) -> &'t [Range<usize>] {
    &tree.prose[tree.prose.partition_point(|comment| comment.start < at)..]
}

fn first_sentence(tree: &Tree<'_>, comments: &[Range<usize>], markers: [&str; 2]) -> String {
    let texts = comments.iter().filter_map(|comment| tree.text().get(comment.clone()));
    let docs = texts.filter_map(|text| markers.iter().find_map(|marker| text.strip_prefix(marker)));
    let lines = docs.flat_map(|text| text.trim_end().trim_end_matches("*/").split('\n'));
    syntax::summary(
        lines.map(|line| line.trim_start().trim_start_matches("* ").trim_start_matches("# ")),
    )
}
