//! A flat copy of a syntax tree, without punctuation and comments.
//!
//! Python's scopes need a look ahead, and a step through tree-sitter's tree is dear. So it is walked
//! once, without recursion, into an array in which each node is followed by its descendants.

mod kind;
mod quoted;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{Damage, Position};
use tree_sitter::TreeCursor;

use crate::syntax;
use kind::Role;
pub(super) use kind::{Kind, Op};

pub(super) struct Syntax {
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    kind: Kind,
    op: Op,
    /// The number of entries in its subtree, itself included.
    size: u32,
    start: u32,
    end: u32,
    position: Position,
}

impl Syntax {
    pub(super) fn parse(text: &str) -> Result<(Self, Vec<Damage>), LanguageError> {
        let grammar = tree_sitter_python::LANGUAGE.into();
        let parsed = syntax::parse(&grammar, text, starts_declaration)?;
        let entries = flatten(parsed.tree.walk(), kind::roles(&grammar), text);
        Ok((Self { entries }, parsed.damage))
    }

    /// Reads `content`, a part of `source` in or just after `anchor`, as an annotation.
    pub(super) fn quoted(content: &str, anchor: Node<'_>, source: &str) -> Option<Self> {
        quoted::parse(content, anchor, source).map(|entries| Self { entries })
    }

    pub(super) fn root(&self) -> Option<Node<'_>> {
        Children(&self.entries).next()
    }
}

fn starts_declaration(line: &str) -> bool {
    ["def ", "async def ", "class ", "@"].iter().any(|start| line.starts_with(start))
}

fn flatten(mut cursor: TreeCursor<'_>, roles: &[Role], text: &str) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::with_capacity(text.len() / 10);
    let mut open: Vec<usize> = Vec::new();
    loop {
        let node = cursor.node();
        match roles.get(usize::from(node.kind_id())).copied().unwrap_or(Role::Node(Kind::Other)) {
            Role::Dropped => {}
            Role::Operator(op) => {
                let parent = open.last().map(|&parent| &mut entries[parent]);
                if let Some(parent) = parent.filter(|parent| parent.op == Op::Absent) {
                    parent.op = op;
                }
            }
            Role::Node(kind) => {
                let (start, end) = (node.start_byte(), node.end_byte());
                let is_leaf = match kind {
                    Kind::Identifier | Kind::Number => true,
                    Kind::String => !prefix(text.get(start..end).unwrap_or("")).contains(FORMATTED),
                    _ => false,
                };
                // A name that the parser made up to get past an error has no text.
                let kind = if start == end && is_leaf { Kind::Other } else { kind };
                let (start, end, position) = (start as u32, end as u32, syntax::position(node));
                entries.push(Entry { kind, op: Op::Absent, size: 1, start, end, position });
                if !is_leaf && cursor.goto_first_child() {
                    open.push(entries.len() - 1);
                    continue;
                }
            }
        }
        while !cursor.goto_next_sibling() {
            let Some(parent) = open.pop() else { return entries };
            entries[parent].size = (entries.len() - parent) as u32;
            cursor.goto_parent();
        }
    }
}

const FORMATTED: [char; 4] = ['f', 'F', 't', 'T'];

/// The letters before a string literal's quote.
fn prefix(literal: &str) -> &str {
    &literal[..literal.bytes().take_while(u8::is_ascii_alphabetic).count()]
}

/// A node and its descendants.
#[derive(Clone, Copy)]
pub(super) struct Node<'t>(&'t [Entry]);

impl<'t> Node<'t> {
    pub(super) fn kind(self) -> Kind {
        self.0[0].kind
    }

    pub(super) fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    pub(super) fn op(self) -> Op {
        self.0[0].op
    }

    pub(super) fn position(self) -> Position {
        self.0[0].position
    }

    pub(super) fn start(self) -> usize {
        self.0[0].start as usize
    }

    pub(super) fn end(self) -> usize {
        self.0[0].end as usize
    }

    pub(super) fn text(self, source: &str) -> &str {
        source.get(self.start()..self.end()).unwrap_or("")
    }

    /// The last line that holds some of its text.
    pub(super) fn end_line(self, source: &str) -> u32 {
        let last = self.0.iter().rfind(|entry| entry.start < entry.end).unwrap_or(&self.0[0]);
        let tail = source.get(last.start as usize..self.end()).unwrap_or("").trim_end();
        last.position.line + tail.bytes().filter(|&byte| byte == b'\n').count() as u32
    }

    pub(super) fn children(self) -> Children<'t> {
        Children(&self.0[1..])
    }

    pub(super) fn first(self) -> Option<Self> {
        self.children().next()
    }

    /// Its first two children.
    pub(super) fn pair(self) -> Option<(Self, Self)> {
        let mut children = self.children();
        children.next().zip(children.next())
    }

    pub(super) fn child(self, kind: Kind) -> Option<Self> {
        self.children().find(|child| child.is(kind))
    }

    /// Visits it and its descendants in order, except those below a node for which `enter` is false.
    pub(super) fn visit(self, mut enter: impl FnMut(Self) -> bool) {
        let mut rest = self.0;
        while let Some(entry) = rest.first() {
            let size = entry.size as usize;
            rest = &rest[if enter(Self(&rest[..size])) { 1 } else { size }..];
        }
    }

    /// What is inside any parentheses and annotation wrappers.
    pub(super) fn bare(mut self) -> Self {
        while matches!(self.kind(), Kind::Parenthesized | Kind::Type | Kind::AsTarget) {
            let Some(inner) = self.first() else { break };
            self = inner;
        }
        self
    }

    /// The identifier that a name or an attribute ends in.
    pub(super) fn last_name(self) -> Option<Self> {
        match self.kind() {
            Kind::Identifier => Some(self),
            Kind::Attribute | Kind::Dotted => {
                self.children().last().filter(|name| name.is(Kind::Identifier))
            }
            _ => None,
        }
    }

    /// Whether it is a bytes literal.
    pub(super) fn is_bytes(self, source: &str) -> bool {
        prefix(self.text(source)).contains(['b', 'B'])
    }

    /// The text between the quotes of a plain string literal, with its escapes as written.
    pub(super) fn literal(self, source: &str) -> Option<&str> {
        let text = Some(self.text(source)).filter(|_| self.is(Kind::String))?;
        let (letters, quoted) = text.split_at(prefix(text).len());
        if letters.contains(FORMATTED) || letters.contains(['b', 'B']) {
            return None;
        }
        let between = |quote| quoted.strip_prefix(quote)?.strip_suffix(quote);
        ["\"\"\"", "'''", "\"", "'"].into_iter().find_map(between)
    }
}

#[derive(Clone)]
pub(super) struct Children<'t>(&'t [Entry]);

impl<'t> Iterator for Children<'t> {
    type Item = Node<'t>;

    fn next(&mut self) -> Option<Node<'t>> {
        let (node, rest) = self.0.split_at(self.0.first()?.size as usize);
        self.0 = rest;
        Some(Node(node))
    }
}
