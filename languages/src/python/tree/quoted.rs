//! Parses an annotation that is written as a string or a comment: names, subscripts, lists and `|`.
//!
//! Anything else is prose, and gives no tree.

use ctxgraph_core::facts::Position;

use super::{Entry, Kind, Node, Op};

/// Bounds both the recursion and the cost of putting a parent before its first child.
const MAX_LENGTH: usize = 1000;

/// Parses `content`, a part of `source` that lies in or after `anchor`.
pub(super) fn parse(content: &str, anchor: Node<'_>, source: &str) -> Option<Vec<Entry>> {
    let start = content.as_ptr().addr().checked_sub(source.as_ptr().addr())?;
    let end = Some(start + content.len()).filter(|_| content.len() <= MAX_LENGTH)?;
    let (offset, position) = (anchor.start(), anchor.position());
    let rest = source.get(offset..end)?;
    let mut parser = Parser { rest, offset, position, entries: Vec::new() };
    parser.advance(start.checked_sub(offset)?);
    parser.union()?;
    parser.skip_space();
    parser.rest.is_empty().then_some(parser.entries)
}

struct Parser<'s> {
    rest: &'s str,
    offset: usize,
    position: Position,
    entries: Vec<Entry>,
}

impl Parser<'_> {
    fn union(&mut self) -> Option<()> {
        let first = self.entries.len();
        self.postfix()?;
        while self.eat("|") {
            self.postfix()?;
            self.wrap(first, Kind::UnionType);
        }
        Some(())
    }

    fn postfix(&mut self) -> Option<()> {
        let first = self.entries.len();
        self.atom()?;
        loop {
            if self.eat(".") {
                self.word()?;
                self.wrap(first, Kind::Attribute);
            } else if self.eat("[") {
                self.list("]")?;
                self.wrap(first, Kind::Subscript);
            } else {
                return Some(());
            }
        }
    }

    fn atom(&mut self) -> Option<()> {
        let first = self.entries.len();
        while self.eat("*") {}
        match self.rest.chars().next()? {
            '.' if self.rest.starts_with("...") => self.leaf(Kind::Ellipsis, 3),
            quote @ ('"' | '\'') => self.leaf(Kind::String, self.rest[1..].find(quote)? + 2),
            bracket @ ('[' | '(') => {
                let is_list = bracket == '[';
                self.leaf(if is_list { Kind::List } else { Kind::Parenthesized }, 1);
                self.list(if is_list { "]" } else { ")" })?;
                self.close(first);
            }
            _ => self.word()?,
        }
        Some(())
    }

    fn list(&mut self, closer: &str) -> Option<()> {
        while !self.eat(closer) {
            self.union()?;
            if !self.eat(",") {
                return self.eat(closer).then_some(());
            }
        }
        Some(())
    }

    fn word(&mut self) -> Option<()> {
        let word = self.rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        let kind = match word {
            "" => return None,
            "None" => Kind::None,
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => Kind::Number,
            _ => Kind::Identifier,
        };
        self.leaf(kind, word.len());
        Some(())
    }

    fn leaf(&mut self, kind: Kind, length: usize) {
        let (start, position) = (self.offset as u32, self.position);
        let end = start + length as u32;
        self.entries.push(Entry { kind, op: Op::Absent, size: 1, start, end, position });
        self.advance(length);
    }

    /// Makes the entries from `first` on the children of a new node.
    fn wrap(&mut self, first: usize, kind: Kind) {
        self.entries.insert(first, Entry { kind, ..self.entries[first] });
        self.close(first);
    }

    fn close(&mut self, parent: usize) {
        self.entries[parent].size = (self.entries.len() - parent) as u32;
        self.entries[parent].end = self.offset as u32;
    }

    fn eat(&mut self, token: &str) -> bool {
        self.skip_space();
        let found = self.rest.starts_with(token);
        if found {
            self.advance(token.len());
        }
        found
    }

    fn skip_space(&mut self) {
        self.advance(self.rest.len() - self.rest.trim_start().len());
    }

    fn advance(&mut self, length: usize) {
        let (passed, rest) = self.rest.split_at(length);
        for byte in passed.bytes() {
            self.position = match byte {
                b'\n' => Position { line: self.position.line + 1, column: 0 },
                _ => Position { column: self.position.column + 1, ..self.position },
            };
        }
        self.rest = rest;
        self.offset += length;
    }
}
