//! Finds the comment that documents a declaration, and takes comments out of signatures.

use std::ops::Range;

use super::tree::{Node, Tree};
use crate::syntax;

/// How much of a declaration is read for its signature. The signature itself is shorter.
const SIGNATURE_BYTES: usize = 2000;

/// Comments on consecutive lines, or one that follows code on its line.
struct Group {
    range: Range<usize>,
    line: u32,
    end_line: u32,
    follows_code: bool,
}

/// The comments of a file, in order.
pub(super) struct Comments<'a> {
    text: &'a str,
    groups: Vec<Group>,
}

impl<'a> Comments<'a> {
    pub(super) fn new(tree: &Tree<'a>) -> Self {
        let mut comments = Self { text: tree.text(), groups: Vec::new() };
        for range in &tree.prose {
            let [line, end_line] = [range.start, range.end].map(|at| tree.position(at).line);
            comments.push(range.clone(), line, end_line);
        }
        comments
    }

    fn push(&mut self, range: Range<usize>, line: u32, end_line: u32) {
        let before = self.text.get(..range.start).unwrap_or("").trim_end_matches([' ', '\t']);
        let follows_code = !before.is_empty() && !before.ends_with('\n');
        match self.groups.last_mut() {
            Some(last) if !last.follows_code && last.range.end + 1 == before.len() => {
                last.range.end = range.end;
                last.end_line = end_line;
            }
            _ => self.groups.push(Group { range, line, end_line, follows_code }),
        }
    }

    /// The first sentence of the comment above a declaration, else of the one beside it.
    pub(super) fn summary(&self, declaration: Node<'_>) -> String {
        let above = self.summary_above(declaration);
        if !above.is_empty() {
            return above;
        }
        let next = self.groups.get(self.first_from(declaration.range().end));
        let beside = next.filter(|group| group.line == declaration.position().line);
        beside.map(|group| self.first_sentence(group)).unwrap_or_default()
    }

    pub(super) fn summary_above(&self, declaration: Node<'_>) -> String {
        let previous = self.groups[..self.first_from(declaration.range().start)].last();
        let above = previous.filter(|group| {
            !group.follows_code && group.end_line + 1 == declaration.position().line
        });
        above.map(|group| self.first_sentence(group)).unwrap_or_default()
    }

    /// Whether nothing but a keyword and blanks stands before a node on its line.
    pub(super) fn starts_line(&self, node: Node<'_>) -> bool {
        let before = self.text.get(..node.range().start).unwrap_or("");
        let before = before.trim_end_matches([' ', '\t']);
        let keyword = ["type", "var", "const"].iter().find_map(|word| before.strip_suffix(word));
        keyword.unwrap_or(before).trim_end_matches([' ', '\t']).ends_with('\n')
    }

    /// The lines of the comments that come before an offset.
    pub(super) fn lines_before(&self, offset: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.groups[..self.first_from(offset)].iter().flat_map(|group| self.of(group).lines())
    }

    /// Source text on one line, without its comments.
    pub(super) fn signature(&self, keyword: &str, range: Range<usize>) -> String {
        let end = self.text.floor_char_boundary(range.end.min(range.start + SIGNATURE_BYTES));
        let inside = self.groups[self.first_from(range.start)..].iter();
        let mut code = keyword.to_owned();
        let mut start = range.start;
        for group in inside.take_while(|group| group.range.start < end) {
            code.push_str(self.text.get(start..group.range.start).unwrap_or(""));
            start = group.range.end;
        }
        code.push_str(self.text.get(start..end).unwrap_or(""));
        syntax::one_line(&code)
    }

    fn first_from(&self, offset: usize) -> usize {
        self.groups.partition_point(|group| group.range.start < offset)
    }

    fn of(&self, group: &Group) -> &'a str {
        self.text.get(group.range.clone()).unwrap_or("")
    }

    fn first_sentence(&self, group: &Group) -> String {
        let text = self.of(group);
        let text = &text[..text.floor_char_boundary(SIGNATURE_BYTES)];
        let lines = text.lines().map(str::trim).filter(|line| !is_directive(line));
        syntax::summary(lines.map(|line| {
            let line = line.strip_suffix("*/").unwrap_or(line);
            line.trim_start_matches(['/', '*'])
        }))
    }
}

/// Whether a comment line is meant for a tool: `//go:noinline`, `//export f`, `// +optional`.
fn is_directive(line: &str) -> bool {
    let Some(body) = line.strip_prefix("//") else { return false };
    let tool = body.split_once(':').map_or("", |(tool, _)| tool);
    let plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    (!tool.is_empty() && tool.bytes().all(plain))
        || body.starts_with("export ")
        || body.starts_with("line ")
        || body.trim_start().starts_with("nolint")
        || body.trim_start().starts_with('+')
}
