//! Signatures and summaries.

use tree_sitter::Node;

use super::file::{File, child_of_kind};
use crate::syntax;

impl<'a> File<'a> {
    /// The named children that are code, each with the Javadoc comment before it.
    pub(crate) fn documented(&self, parent: Node<'a>) -> Vec<(Node<'a>, &'a str)> {
        let (mut found, mut doc) = (Vec::new(), "");
        for node in parent.named_children(&mut parent.walk()) {
            match node.kind() {
                "block_comment" if self.text(node).starts_with("/**") => doc = self.text(node),
                "block_comment" | "line_comment" => {}
                _ => found.push((node, std::mem::take(&mut doc))),
            }
        }
        found
    }

    /// A declaration up to the byte `end`, less its leading annotations.
    pub(crate) fn signature(&self, node: Node<'_>, end: usize) -> String {
        let start = child_of_kind(node, "modifiers").map_or(node.start_byte(), |modifiers| {
            let keyword = modifiers.children(&mut modifiers.walk()).find(|it| !it.is_named());
            keyword.map_or(modifiers.end_byte(), |keyword| keyword.start_byte())
        });
        syntax::one_line(self.source.get(start..end).unwrap_or_default().trim_end_matches(';'))
    }
}

/// The first sentence of a Javadoc comment, without its markup.
pub(crate) fn summary(comment: &str) -> String {
    let body = comment.trim_start_matches("/**").trim_end_matches("*/");
    let lines = body.lines().map(|line| line.trim_start().trim_start_matches('*').trim_start());
    let prose: Vec<_> = lines.take_while(|line| !line.starts_with('@')).collect();
    syntax::summary(plain(&prose.join("\n")).lines())
}

/// Drops HTML tags, and keeps the text of inline tags such as `{@link Name}`.
fn plain(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some(at) = rest.find(['<', '{']) {
        let (before, tag) = rest.split_at(at);
        text += before;
        let name = tag[1..].trim_start_matches('/');
        let is_html = tag.starts_with('<') && name.starts_with(|c: char| c.is_ascii_alphabetic());
        if !is_html && !tag.starts_with("{@") {
            text += &tag[..1];
            rest = &tag[1..];
            continue;
        }
        let Some((inner, after)) = tag.split_once(if is_html { '>' } else { '}' }) else {
            return text + tag;
        };
        if let Some((_, words)) = inner.split_once(char::is_whitespace).filter(|_| !is_html) {
            text += words.trim_start_matches('#');
        }
        rest = after;
    }
    text + rest
}
