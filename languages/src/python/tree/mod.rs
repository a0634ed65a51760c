//! The syntax tree as Python reads it, without punctuation and comments.

mod comments;
mod kind;
mod margins;
mod quoted;
mod respell;
mod tokens;

use std::ops::Range;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{Damage, Position};

use crate::syntax::flat::{self, Lowering, NodeId, Vocabulary};
use crate::syntax::listing::Listed;
use kind::{GRAMMAR, Role};
pub(super) use kind::{Kind, Op};
pub(super) use quoted::Quoted;

pub(super) type Tree<'s> = flat::Tree<'s, Python>;
pub(super) type Node<'t> = flat::Node<'t, Python>;
pub(super) type Children<'t> = flat::Children<'t, Python>;

#[derive(Clone, Copy)]
pub(crate) enum Python {}

impl Vocabulary for Python {
    type Kind = Kind;
    type Field = ();
    type Tokens = Op;
    type Notes = ();
}

pub(super) fn parse(text: &str) -> Result<(Tree<'_>, Vec<Damage>), LanguageError> {
    let (shown, hidden) = comments::without_long_runs(text);
    let (parsed, damage) = match GRAMMAR.drive(&shown) {
        Some(parsed) => (parsed, Vec::new()),
        None => {
            margins::check(&shown)?;
            GRAMMAR.recover(&shown, starts_declaration, respell::respell)?
        }
    };
    let mut tree = Tree::new(text, Kind::Block);
    flat::lower(&parsed, NodeId::ROOT, &mut tree);
    if !hidden.is_empty() {
        tree.prose.extend(hidden);
        tree.prose.sort_unstable_by_key(|comment| comment.start);
    }
    Ok((tree, damage))
}

fn starts_declaration(line: &str) -> bool {
    ["def ", "async def ", "class ", "@"].iter().any(|start| line.starts_with(start))
}

impl Lowering for Tree<'_> {
    fn enter(&mut self, node: Listed<'_>, parent: NodeId) -> Option<NodeId> {
        let kind = match GRAMMAR.role(node).unwrap_or(Role::Node(Kind::Other)) {
            Role::Node(kind) => kind,
            Role::Operator(op) if self.slot(parent).tokens == Op::Absent => {
                self.slot(parent).tokens = op;
                return None;
            }
            Role::Comment => {
                self.prose.push(node.range());
                return None;
            }
            Role::SoftKeyword => {
                self.keywords.push(node.range().start);
                return None;
            }
            Role::Operator(_) | Role::Dropped => return None,
        };
        let range = node.range();
        let is_leaf = match kind {
            Kind::Identifier | Kind::Number => true,
            Kind::String => !prefix(self.text().get(range.clone())?).contains(FORMATTED),
            _ => false,
        };
        // A name that the parser made up to get past an error has no text.
        let kind = if range.is_empty() && is_leaf { Kind::Other } else { kind };
        let copy = self.add(kind, range);
        self.append(parent, (), copy);
        (!is_leaf).then_some(copy)
    }
}

const FORMATTED: [char; 4] = ['f', 'F', 't', 'T'];

/// The letters before a string literal's quote.
fn prefix(literal: &str) -> &str {
    &literal[..literal.bytes().take_while(u8::is_ascii_alphabetic).count()]
}

impl<'t> Node<'t> {
    pub(super) fn op(self) -> Op {
        self.tokens()
    }

    /// The last line that holds some of its text.
    pub(super) fn last_line(self) -> u32 {
        self.tree().position(self.start() + self.text().trim_end().len().saturating_sub(1)).line
    }

    /// The source between the sibling or the bracket before it and itself. Tokens that the parser
    /// was not shown are found there.
    pub(super) fn lead(self, previous: Option<Self>) -> impl Iterator<Item = char> {
        let start = previous.map_or(self.parent().start(), Self::end);
        let lines = self.tree().text().get(start..self.start()).unwrap_or_default().lines();
        lines.flat_map(|line| line.chars().take_while(|&c| c != '#'))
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
            Kind::Attribute | Kind::Dotted => self.last().filter(|name| name.is(Kind::Identifier)),
            _ => None,
        }
    }

    /// Whether it is a bytes literal.
    pub(super) fn is_bytes(self) -> bool {
        prefix(self.text()).contains(['b', 'B'])
    }

    /// The text between the quotes of a plain string literal, with its escapes as written.
    pub(super) fn literal(self) -> Option<&'t str> {
        let text = Some(self.text()).filter(|_| self.is(Kind::String))?;
        let letters = prefix(text);
        if letters.contains(FORMATTED) || letters.contains(['b', 'B']) {
            return None;
        }
        self.tree().text().get(self.contents()?)
    }

    /// The bytes between the quotes of any string literal.
    pub(super) fn contents(self) -> Option<Range<usize>> {
        let letters = prefix(self.text()).len();
        let quoted = &self.text()[letters..];
        let encloses =
            |quote: &&str| quoted.strip_prefix(quote).is_some_and(|s| s.ends_with(quote));
        let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(encloses)?.len();
        Some(self.start() + letters + quote..self.end() - quote)
    }

    /// Where the name that it spells starts: for `"save"`, after the quote.
    pub(super) fn name_position(self) -> Position {
        let contents = self.is(Kind::String).then(|| self.contents()).flatten();
        self.tree().position(contents.map_or(self.start(), |contents| contents.start))
    }
}
