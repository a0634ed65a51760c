//! The schema, and the documents of one file.
//!
//! A file gives one document for itself and then one for each definition. Every line goes to the
//! innermost of them alone, so the text is tokenised once and a file's counts are their sum.

use std::borrow::Cow;

use ctxgraph_core::graph::{Node, NodeFlags, NodeKey, NodeKind};
use tantivy::Term;
use tantivy::schema::{
    FAST, Field, IndexRecordOption, NumericOptions, Schema, TextFieldIndexing, TextOptions,
};

pub(super) const NAME: Field = Field::from_field_id(0);
pub(super) const SUMMARY: Field = Field::from_field_id(1);
pub(super) const BODY: Field = Field::from_field_id(2);
/// Only a file's own document has it.
pub(super) const PATH: Field = Field::from_field_id(3);
pub(super) const TEXT_FIELDS: [Field; 4] = [NAME, SUMMARY, BODY, PATH];
/// See [`version`].
pub(super) const VERSION: Field = Field::from_field_id(4);

pub(super) const KEY_COLUMN: &str = "key";
pub(super) const SHAPE_COLUMN: &str = "shape";
/// Only a file's own document has it.
pub(super) const STAMP_COLUMN: &str = "stamp";
pub(super) const COLUMNS: [&str; 3] = [KEY_COLUMN, SHAPE_COLUMN, STAMP_COLUMN];

pub(super) fn schema() -> Schema {
    let indexing = TextFieldIndexing::default().set_index_option(IndexRecordOption::WithFreqs);
    let mut schema = Schema::builder();
    for name in ["name", "summary", "body", "path"] {
        schema.add_text_field(name, TextOptions::default().set_indexing_options(indexing.clone()));
    }
    schema.add_u64_field("version", NumericOptions::default().set_indexed());
    for name in COLUMNS {
        schema.add_u64_field(name, FAST);
    }
    schema.build()
}

/// The term that deletes a file's documents. It has the stamp in it, so that it spares the newer
/// documents that the same commit adds.
pub(super) fn version(file: NodeKey, stamp: u64) -> Term {
    Term::from_field_u64(VERSION, file.bits() ^ stamp)
}

/// A node's kind and flags in one number, so that ranking need not load the node.
#[derive(Clone, Copy)]
pub(super) struct Shape(pub(super) u64);

impl Shape {
    fn of(node: &Node) -> Self {
        Self(u64::from(node.flags.bits()) << 8 | node.kind as u64)
    }

    pub(super) fn kind(self) -> NodeKind {
        NodeKind::ALL.get((self.0 & 0xff) as usize).copied().unwrap_or(NodeKind::Variable)
    }

    pub(super) fn flags(self) -> NodeFlags {
        NodeFlags::from_bits_truncate((self.0 >> 8) as u16)
    }
}

pub(super) struct Document<'a> {
    pub(super) key: NodeKey,
    pub(super) shape: Shape,
    texts: Vec<(Field, Cow<'a, str>)>,
}

impl Document<'_> {
    pub(super) fn texts(&self, field: Field) -> impl Iterator<Item = &str> {
        self.texts.iter().filter(move |text| text.0 == field).map(|text| &*text.1)
    }
}

/// `nodes` holds the file's node first. So do the documents, and readers rely on that order.
pub(super) fn documents<'a>(nodes: &'a [Node], text: &'a str) -> Vec<Document<'a>> {
    if nodes.is_empty() {
        return Vec::new();
    }
    nodes.iter().zip(bodies(nodes, text)).map(|(node, body)| document(node, &body)).collect()
}

fn document<'a>(node: &'a Node, body: &[&'a str]) -> Document<'a> {
    let mut texts = vec![(SUMMARY, Cow::from(&node.summary))];
    if node.kind == NodeKind::File {
        texts.push((PATH, path_text(&node.path).into()));
    } else {
        texts.push((NAME, node.name.replace('-', "_").into()));
        // What a member belongs to describes it as its summary does.
        let owner = node.shared_name().strip_suffix(&node.name);
        texts.extend(owner.map(|owner| (SUMMARY, owner.into())));
    }
    texts.extend(body.iter().map(|&run| (BODY, run.into())));
    Document { key: node.key(), shape: Shape::of(node), texts }
}

/// Without the extension, which nearly every file shares; `no-empty` counts as one identifier.
fn path_text(path: &str) -> String {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem).replace('-', "_")
}

/// For each node, the runs of lines that it holds and that no definition inside it does.
fn bodies<'a>(nodes: &[Node], text: &'a str) -> Vec<Vec<&'a str>> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1).chain([text.len()]);
    let mut start = 0;
    let lines = ends.map(|end| &text[std::mem::replace(&mut start, end)..end]);
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    let owners = owners(nodes, &lines);
    let mut bodies = vec![Vec::new(); nodes.len()];
    let (mut line, mut offset) = (0, 0);
    for run in owners.chunk_by(|a, b| a == b) {
        let length: usize = lines[line..line + run.len()].iter().map(|line| line.len()).sum();
        bodies[run[0]].push(&text[offset..offset + length]);
        line += run.len();
        offset += length;
    }
    bodies
}

/// The node that each line belongs to, in one sweep however deeply the definitions nest.
fn owners(nodes: &[Node], lines: &[&str]) -> Vec<usize> {
    // A route takes no lines from the handler that it decorates.
    let mut waiting: Vec<usize> =
        (1..nodes.len()).filter(|&at| nodes[at].kind != NodeKind::Route).collect();
    waiting.sort_by_key(|&at| (nodes[at].start_line, std::cmp::Reverse(nodes[at].end_line)));
    let mut waiting = waiting.into_iter().peekable();
    let mut open: Vec<usize> = Vec::new();
    let mut owners: Vec<usize> = Vec::with_capacity(lines.len());
    // Where the comment lines that lead up to the current line begin.
    let mut comment = 0;
    for (index, line) in lines.iter().enumerate() {
        let number = index as u32 + 1;
        while open.pop_if(|&mut at| nodes[at].end_line < number).is_some() {
            comment = index;
        }
        while let Some(at) = waiting.next_if(|&at| nodes[at].start_line <= number) {
            owners[comment..].fill(at);
            comment = index;
            open.push(at);
        }
        owners.push(open.last().copied().unwrap_or(0));
        if !line.trim_ascii_start().starts_with(['/', '#', '*', '-', ';']) {
            comment = index + 1;
        }
    }
    owners
}

#[cfg(test)]
mod tests {
    use super::*;

    fn node(kind: NodeKind, start_line: u32, end_line: u32) -> Node {
        let mut node = Node::new(String::new(), kind, String::new(), String::new());
        (node.start_line, node.end_line) = (start_line, end_line);
        node
    }

    #[test]
    fn a_line_goes_to_the_innermost_definition_and_a_comment_to_the_next() {
        let text = "import a\n// About A.\nclass A {\n  // About m.\n  m() {}\n}\nrun()";
        let nodes =
            [node(NodeKind::File, 1, 7), node(NodeKind::Class, 3, 6), node(NodeKind::Method, 5, 5)];
        let expected = [
            vec!["import a\n", "run()"],
            vec!["// About A.\nclass A {\n", "}\n"],
            vec!["  // About m.\n  m() {}\n"],
        ];
        assert_eq!(bodies(&nodes, text), expected);
    }

    #[test]
    fn lines_beyond_the_text_are_ignored() {
        let nodes = [node(NodeKind::File, 1, 9), node(NodeKind::Function, 5, 9)];
        assert_eq!(bodies(&nodes, "one\n"), [vec!["one\n"], vec![]]);
    }
}
