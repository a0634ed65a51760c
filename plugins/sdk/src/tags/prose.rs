//! The text of a file around its names: comments, strings, summaries and signatures.
//!
//! Grammars agree closely on what they call a comment and a string, so these need no query.

use std::ops::Range;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{Position, RegionKind};
use tree_sitter::Tree;

use super::query::Tag;
use super::trees::Trees;
use crate::syntax::{MAX_DEPTH, one_line, summary, too_deep};

/// How far a signature or an attribute is read, in bytes.
const MAX_READ: usize = 600;
/// How much of a comment is read for its first sentence, in lines.
const MAX_DOC_LINES: usize = 12;
const COMMENT_MARKS: [char; 10] = [' ', '\t', '/', '*', '#', '-', ';', '%', '!', '<'];
/// A comment with one of these, in lower case, is for a lawyer or a tool.
const NOT_DOCUMENTATION: [&str; 6] =
    ["copyright", "licensed ", "spdx-", "frozen_string_literal", "-*-", ":nodoc:"];

pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    line_starts: Vec<usize>,
    /// In order, as the strings are.
    comments: Vec<Range<usize>>,
    strings: Vec<Range<usize>>,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str, trees: &Trees) -> Result<Self, LanguageError> {
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(later).collect();
        let mut regions = regions_in(&trees.best, text)?;
        // Only comments are salvaged: a string may be the very thing that is broken.
        let more = trees
            .second
            .as_ref()
            .and_then(|tree| regions_in(tree, text).ok())
            .into_iter()
            .flatten();
        regions.extend(more.filter(|(kind, range)| {
            *kind == RegionKind::Prose && trees.salvage(range, range.start).as_ref() == Some(range)
        }));
        regions.sort_by_key(|(_, range)| range.start);
        regions.dedup_by(|later, first| later.1.start < first.1.end);
        let of = |kind| regions.iter().filter(|it| it.0 == kind).map(|it| it.1.clone()).collect();
        Ok(Self {
            text,
            line_starts,
            comments: of(RegionKind::Prose),
            strings: of(RegionKind::Text),
        })
    }

    pub(super) fn position(&self, byte: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= byte);
        Position { line: line as u32, column: (byte - self.line_starts[line - 1]) as u32 }
    }

    pub(super) fn regions(&self) -> impl Iterator<Item = (RegionKind, &Range<usize>)> {
        let comments = self.comments.iter().map(|range| (RegionKind::Prose, range));
        comments.chain(self.strings.iter().map(|range| (RegionKind::Text, range)))
    }

    /// The declaration, without its attributes, comments and body.
    pub(super) fn signature(&self, tag: &Tag<'_>) -> String {
        let name = &tag.name;
        let head = self.code(tag.range.start.max(name.start.saturating_sub(MAX_READ))..name.start);
        let lines =
            head.split_inclusive('\n').skip_while(|it| it.ends_with('\n') && is_attribute(it));
        let mut head: String = lines.collect();
        // `typedef struct { … } Cart;`
        if head.contains('}') {
            let first = self.code(tag.range.start..name.start.min(tag.range.start + MAX_READ));
            head = format!("{}{{…}} ", first.split('{').next().unwrap_or_default());
        }
        let tail = self.code(name.end..tag.range.end.min(name.end + MAX_READ));
        let mut depth = 0;
        let end = tail.char_indices().find(|&(at, c)| {
            depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
            let is_value = c == '=' && (tail[at..].starts_with("=>") || tail[..at].contains(')'));
            depth <= 0 && (is_value || "{;\n".contains(c))
        });
        let tail = tail[..end.map_or(tail.len(), |(at, _)| at)].trim_end_matches([' ', '=', '\\']);
        one_line(&[&head, &self.text[name.clone()], tail].concat())
    }

    /// The first sentence of a definition's `@doc`, else of the comment above it or after it.
    pub(super) fn summary(&self, tag: &Tag<'_>) -> String {
        let mut docs = &tag.docs[..];
        if tag.pattern.adjacent_docs {
            docs = self.leading_up_to(docs, tag.range.start);
        }
        if docs.is_empty() {
            docs = self.comments_above(tag.range.start);
        }
        if docs.is_empty() {
            docs = self.comment_after(tag);
        }
        let texts = docs.iter().filter_map(|doc| self.text.get(doc.clone()));
        let stripped = texts.take(MAX_DOC_LINES).map(|doc| match &tag.pattern.strip {
            Some(marks) => marks.replace_all(doc, ""),
            None => doc.into(),
        });
        first_sentence(&stripped.collect::<Vec<_>>().join("\n"))
    }

    /// The first sentence of the first comment that stands apart at the top of the file.
    pub(super) fn file_summary(&self) -> String {
        let (mut block_start, mut end) = (0, 0);
        for (index, comment) in self.comments.iter().enumerate() {
            let gap = self.text[end.min(comment.start)..comment.start].trim();
            if !gap.is_empty() && gap != "<?php" {
                break;
            }
            end = comment.end;
            if self.text[end..].starts_with("\n\n") {
                let block = &self.text[self.comments[block_start].start..end];
                let sentence = first_sentence(block);
                if !sentence.is_empty() && !block.starts_with("#!") {
                    return sentence;
                }
                block_start = index + 1;
            }
        }
        String::new()
    }

    /// The comments on the lines right above a definition and its attributes.
    fn comments_above(&self, definition: usize) -> &[Range<usize>] {
        let mut line = self.position(definition).line as usize - 1;
        // Only the first definition on a line has them.
        let before = self.text.get(self.line_starts[line]..definition).unwrap_or_default();
        if before.len() > MAX_READ || before.contains([';', ',', '{']) {
            return &[];
        }
        let text_of = |line: usize| &self.text[self.line_starts[line]..self.line_starts[line + 1]];
        let highest = line.saturating_sub(MAX_DOC_LINES);
        while line > highest
            && is_attribute(text_of(line - 1))
            && !text_of(line - 1).contains(['=', ';'])
        {
            line -= 1;
        }
        let start = self.line_starts[line];
        let before = &self.comments[..self.comments.partition_point(|it| it.end <= start)];
        let block = self.leading_up_to(before, start);
        // The first may end a line of code, and belong to that.
        let follows_code = |first: &Range<usize>| {
            let column = self.position(first.start).column as usize;
            !self.text[first.start - column..first.start].trim_start().is_empty()
        };
        &block[block.iter().rposition(follows_code).map_or(0, |last| last + 1)..]
    }

    /// The last of these comments, as far as they and `end` follow each other without a blank line.
    fn leading_up_to<'c>(
        &self,
        comments: &'c [Range<usize>],
        mut end: usize,
    ) -> &'c [Range<usize>] {
        let touches = |comment: &&Range<usize>| {
            let gap = self.text.get(comment.end..std::mem::replace(&mut end, comment.start));
            gap.is_some_and(|gap| gap.trim_start().is_empty() && gap.matches('\n').count() <= 1)
        };
        &comments[comments.len() - comments.iter().rev().take_while(touches).count()..]
    }

    /// `int width; // In pixels.`
    fn comment_after(&self, tag: &Tag<'_>) -> &[Range<usize>] {
        let line = |byte| self.position(byte).line;
        let later = &self.comments[self.comments.partition_point(|it| it.start < tag.name.end)..];
        let ends_line = |comment: &Range<usize>| {
            [comment.start, tag.range.end.saturating_sub(1)].map(line) == [line(tag.name.start); 2]
        };
        &later[..usize::from(later.first().is_some_and(ends_line))]
    }

    /// A stretch of the text, less its comments.
    fn code(&self, range: Range<usize>) -> String {
        let (mut at, end) = (self.text.ceil_char_boundary(range.start), range.end);
        let later = &self.comments[self.comments.partition_point(|it| it.end <= at)..];
        let mut code = String::new();
        for comment in later.iter().take_while(|it| it.start < end) {
            code += self.text.get(at..comment.start).unwrap_or_default();
            at = comment.end;
        }
        code + self.text.get(at..self.text.floor_char_boundary(end)).unwrap_or_default()
    }
}

/// The comments and strings of a tree.
fn regions_in(tree: &Tree, text: &str) -> Result<Vec<(RegionKind, Range<usize>)>, LanguageError> {
    let (mut regions, mut cursor, mut depth) = (Vec::new(), tree.walk(), 0);
    loop {
        let node = cursor.node();
        let kind = if node.is_named() { node.kind() } else { "" };
        let is_comment = kind.ends_with("comment");
        let is_string = kind.contains("string") || kind == "heredoc_content";
        if is_comment || (is_string && node.named_child_count() == 0) {
            let length = text.get(node.byte_range()).unwrap_or_default().trim_end().len();
            let kind = if is_comment { RegionKind::Prose } else { RegionKind::Text };
            regions.extend(
                (length > 0).then(|| (kind, node.start_byte()..node.start_byte() + length)),
            );
        } else if cursor.goto_first_child() {
            depth += 1;
            if depth > MAX_DEPTH {
                return Err(too_deep());
            }
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return Ok(regions);
            }
            depth -= 1;
        }
    }
}

/// Whether a line belongs to the definition below it: `@Test`, `#[inline]`, `[Fact]`, `template <…>`.
fn is_attribute(line: &str) -> bool {
    let line = line.trim_start();
    ["@", "#[", "[", "template"].iter().any(|start| line.starts_with(start))
}

fn first_sentence(comment: &str) -> String {
    let lines = comment.lines().take(MAX_DOC_LINES).map(|line| {
        let line = line.trim_start().trim_start_matches("=begin").trim_end().trim_end_matches("*/");
        let line = line.trim_start_matches("///<summary>");
        let marks = line.len() - line.trim_start_matches(COMMENT_MARKS).len();
        // In `/// <summary>` the `<` opens a tag; in `///< Width.` it is a mark.
        let tag = line[..marks].find(" <").map(|at| at + 1);
        let line = &line[tag.unwrap_or(marks)..];
        line.trim_start_matches("@brief").trim_start_matches("\\brief")
    });
    // Tags such as `@param` and `<returns>` follow the description.
    let text = lines.take_while(|line| !line.starts_with('@')).collect::<Vec<_>>().join("\n");
    let lower = text.to_lowercase();
    if NOT_DOCUMENTATION.iter().any(|word| lower.contains(word)) {
        return String::new();
    }
    let is_markup = comment.contains("<summary>") || text.starts_with("<inheritdoc");
    if is_markup { summary(without_markup(&text).lines()) } else { summary(text.lines()) }
}

/// The words of an XML comment's `<summary>`, with `Cart` in place of `<see cref="Cart"/>`.
fn without_markup(text: &str) -> String {
    let text = text.split("</summary>").next().unwrap_or_default();
    let mut pieces = text.split('<');
    let mut words = pieces.next().unwrap_or_default().to_owned();
    for (tag, after) in pieces.map(|piece| piece.split_once('>').unwrap_or(("", piece))) {
        words.extend(tag.split('"').nth(1).filter(|_| tag.ends_with('/')));
        words += after;
    }
    words
}
