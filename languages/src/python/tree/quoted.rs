//! Parses an annotation that is written as a string or a comment: names, subscripts, lists and `|`.
//!
//! Anything else is prose, and gives no tree.

use super::{Kind, Node, Tree};
use crate::syntax::flat::NodeId;
use crate::syntax::layout::offset_in;

/// Bounds the recursion.
const MAX_LENGTH: usize = 1000;

/// The syntax of one such annotation.
pub(crate) struct Quoted<'s> {
    tree: Tree<'s>,
    annotation: NodeId,
}

impl<'s> Quoted<'s> {
    /// Parses `content`, which is a part of the text of `file`.
    pub(crate) fn parse(content: &'s str, file: &Tree<'s>) -> Option<Self> {
        let offset = offset_in(file.text(), content)?;
        let rest = Some(content).filter(|_| content.len() <= MAX_LENGTH)?;
        let mut parser = Parser { rest, offset, tree: file.beside() };
        let annotation = parser.union()?;
        parser.rest.trim().is_empty().then_some(Self { tree: parser.tree, annotation })
    }

    pub(crate) fn root(&self) -> Node<'_> {
        self.tree.node(self.annotation)
    }
}

struct Parser<'s> {
    rest: &'s str,
    offset: usize,
    tree: Tree<'s>,
}

impl Parser<'_> {
    fn union(&mut self) -> Option<NodeId> {
        let mut node = self.postfix()?;
        while self.eat("|") {
            node = self.wrap(Kind::UnionType, node);
            let right = self.postfix()?;
            self.tree.append(node, (), right);
        }
        Some(node)
    }

    fn postfix(&mut self) -> Option<NodeId> {
        let mut node = self.atom()?;
        loop {
            if self.eat(".") {
                node = self.wrap(Kind::Attribute, node);
                let name = self.word()?;
                self.tree.append(node, (), name);
            } else if self.eat("[") {
                node = self.wrap(Kind::Subscript, node);
                self.list(node, "]")?;
            } else {
                return Some(node);
            }
        }
    }

    fn atom(&mut self) -> Option<NodeId> {
        while self.eat("*") {}
        match self.rest.chars().next()? {
            '.' if self.rest.starts_with("...") => Some(self.leaf(Kind::Ellipsis, 3)),
            quote @ ('"' | '\'') => Some(self.leaf(Kind::String, self.rest[1..].find(quote)? + 2)),
            bracket @ ('[' | '(') => {
                let is_list = bracket == '[';
                let node = self.leaf(if is_list { Kind::List } else { Kind::Parenthesized }, 1);
                self.list(node, if is_list { "]" } else { ")" })?;
                Some(node)
            }
            _ => self.word(),
        }
    }

    fn list(&mut self, parent: NodeId, closer: &str) -> Option<()> {
        while !self.eat(closer) {
            let item = self.union()?;
            self.tree.append(parent, (), item);
            if !self.eat(",") {
                return self.eat(closer).then_some(());
            }
        }
        Some(())
    }

    fn word(&mut self) -> Option<NodeId> {
        let word = self.rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        let kind = match word {
            "" => return None,
            "None" => Kind::None,
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => Kind::Number,
            _ => Kind::Identifier,
        };
        Some(self.leaf(kind, word.len()))
    }

    fn leaf(&mut self, kind: Kind, length: usize) -> NodeId {
        self.advance(length);
        self.tree.add(kind, self.offset - length..self.offset)
    }

    /// A new node whose first child is `child`.
    fn wrap(&mut self, kind: Kind, child: NodeId) -> NodeId {
        let node = self.tree.add(kind, self.tree.node(child).range());
        self.tree.append(node, (), child);
        node
    }

    fn eat(&mut self, token: &str) -> bool {
        self.advance(self.rest.len() - self.rest.trim_start().len());
        let found = self.rest.starts_with(token);
        if found {
            self.advance(token.len());
        }
        found
    }

    fn advance(&mut self, length: usize) {
        self.rest = &self.rest[length..];
        self.offset += length;
    }
}
