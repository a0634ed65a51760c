//! Copies the parser's trees into one: that of the file, and those of the code in its macro calls.

use std::ops::Range;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::Damage;
use rustc_hash::FxHashMap;

use super::super::cfg;
use super::super::macros::snippet::Snippet;
use super::super::macros::tokens::{self, Token};
use super::{Field, GRAMMAR, Kind, Role, Tree};
use crate::syntax::flat::{self, Lowering, NodeId};
use crate::syntax::listing::{Listed, Listing};
use crate::syntax::one_line;

/// How many bytes of macro calls are parsed: a base, and a multiple of the file's length.
const BUDGET: (usize, usize) = (200_000, 12);
/// What starting the parser costs, in bytes.
const TRIAL_COST: usize = 20;

/// A `macro_rules!` of this file.
pub(crate) struct Rules {
    pub(crate) node: NodeId,
    pub(crate) body: Token,
    /// Some call has made items of it.
    pub(crate) is_expanded: bool,
}

pub(crate) struct Builder<'s> {
    pub(crate) file: &'s str,
    pub(crate) tree: Tree<'s>,
    pub(crate) macros: Vec<Rules>,
    /// The latest of `macros` for each name.
    pub(crate) visible: FxHashMap<&'s str, usize>,
    pub(crate) budget: usize,
    pub(crate) nesting: u32,
    pub(crate) is_expanding: bool,
}

pub(crate) fn parse(text: &str) -> Result<(Tree<'_>, Vec<Damage>), LanguageError> {
    let (parsed, damage) = GRAMMAR.parse(text, starts_declaration, |text| text.into())?;
    let mut builder = Builder {
        file: text,
        tree: Tree::new(text, Kind::File),
        macros: Vec::new(),
        visible: FxHashMap::default(),
        budget: BUDGET.0 + BUDGET.1 * text.len(),
        nesting: 0,
        is_expanding: false,
    };
    builder.copy(&parsed, NodeId::ROOT, None);
    builder.read_templates();
    Ok((builder.tree, damage))
}

fn starts_declaration(line: &str) -> bool {
    const WORDS: [&str; 15] = [
        "pub",
        "fn",
        "async",
        "impl",
        "struct",
        "enum",
        "trait",
        "mod",
        "use",
        "const",
        "static",
        "type",
        "unsafe",
        "extern",
        "macro_rules!",
    ];
    line.starts_with("#[")
        || line.split([' ', '<', '(']).next().is_some_and(|it| WORDS.contains(&it))
}

impl<'s> Builder<'s> {
    /// Adds the syntax of a snippet below `holder`, if it is valid. Tells whether it is.
    pub(crate) fn graft(&mut self, holder: NodeId, snippet: &Snippet<'s>) -> bool {
        self.parsed(snippet).map(|parsed| self.copy(&parsed, holder, Some(snippet))).is_some()
    }

    /// Once the budget is spent, nothing is valid.
    pub(crate) fn parsed(&mut self, snippet: &Snippet<'s>) -> Option<Listing> {
        let left = self.budget.checked_sub(TRIAL_COST + snippet.text.len());
        self.budget = left.unwrap_or(0);
        left.and_then(|_| GRAMMAR.parse_valid(&snippet.text))
    }

    /// The parent keeps its own end, although a macro may have taken the child from far away.
    pub(crate) fn add(
        &mut self,
        parent: NodeId,
        field: Field,
        kind: Kind,
        range: Range<usize>,
    ) -> NodeId {
        let (node, end) = (self.tree.add(kind, range), self.tree.slot(parent).end);
        self.tree.append(parent, field, node);
        self.tree.slot(parent).end = end;
        node
    }

    fn copy(&mut self, parsed: &Listing, root: NodeId, snippet: Option<&Snippet<'s>>) {
        let aside = self.tree.add(Kind::Tokens, 0..0);
        let mut copier = Copier {
            builder: self,
            snippet,
            root,
            aside,
            attributes: Vec::new(),
            in_attribute: false,
        };
        flat::lower(parsed, root, &mut copier);
    }
}

struct Copier<'s, 'b> {
    builder: &'b mut Builder<'s>,
    /// What was parsed, unless that is the file itself.
    snippet: Option<&'b Snippet<'s>>,
    root: NodeId,
    /// Stands for the parent of bare tokens, among which only comments and strings count.
    aside: NodeId,
    /// Those that wait for the node which they belong to.
    attributes: Vec<Token>,
    /// The bare tokens that are being passed are those of an attribute.
    in_attribute: bool,
}

fn child(node: Listed<'_>, field: Field) -> Option<Listed<'_>> {
    node.children().find(|&child| GRAMMAR.field(child) == field)
}

fn is_path(string: &str) -> bool {
    string.trim_matches('"').chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | ':'))
}

impl Lowering for Copier<'_, '_> {
    fn enter(&mut self, node: Listed<'_>, parent: NodeId) -> Option<NodeId> {
        let is_top = parent == self.root || self.builder.tree.slot(parent).kind == Kind::Items;
        // An error node among items may hold whole items.
        let role = GRAMMAR.role(node).or(is_top.then_some(Role::Node(Kind::Wrapper)))?;
        let Role::Node(kind) = role else {
            self.note(role, parent);
            return None;
        };
        let tree = &mut self.builder.tree;
        if self.snippet.is_none() {
            match kind {
                Kind::Comment => tree.prose.push(node.range()),
                // `#[serde(default = "lid::usual")]` holds code.
                Kind::Text
                    if parent == self.aside
                        && self.in_attribute
                        && is_path(&tree.text()[node.range()]) => {}
                Kind::Text | Kind::Character => tree.notes.strings.push(node.range()),
                Kind::Label => tree.keywords.push(node.range().start + 1),
                _ => {}
            }
        }
        match kind {
            Kind::Tokens if parent == self.aside => return Some(parent),
            _ if parent == self.aside => return None,
            Kind::Dropped | Kind::Comment | Kind::Label => return None,
            Kind::Wrapper => return Some(parent),
            Kind::Visibility => {
                let traits = &mut tree.slot(parent).tokens;
                (traits.public, traits.restricted) = (true, node.range().len() > "pub".len());
            }
            Kind::Mutable => tree.slot(parent).tokens.mutable = true,
            Kind::Attribute | Kind::InnerAttribute | Kind::Tokens => {
                let text = self.builder.file.get(node.range()).unwrap_or_default();
                self.in_attribute = kind == Kind::Attribute && !text.starts_with("#[cfg(");
                self.tokens(node, kind, parent);
                return self.snippet.is_none().then_some(self.aside);
            }
            _ => return self.keep(node, kind, parent),
        }
        None
    }

    fn leave(&mut self, node: NodeId) {
        if node != self.aside {
            self.attributes.clear();
        }
    }
}

impl Copier<'_, '_> {
    fn note(&mut self, role: Role, parent: NodeId) {
        let slot = self.builder.tree.slot(parent);
        match role {
            Role::Comparison => slot.tokens.compares = true,
            Role::Negation => slot.tokens.negated = true,
            Role::Dots { inclusive } => {
                slot.tokens.inclusive = inclusive;
                slot.tokens.has_start = slot.first != NodeId::ROOT;
            }
            // An expression before it is not the value of its block.
            Role::Semicolon if slot.kind == Kind::Block && slot.last != NodeId::ROOT => {
                let last = slot.last;
                self.builder.tree.slot(last).field = Field::Statement;
            }
            Role::Semicolon | Role::Node(_) => {}
        }
    }

    fn keep(&mut self, node: Listed<'_>, kind: Kind, parent: NodeId) -> Option<NodeId> {
        use Kind::*;
        let range = self.snippet.map_or(node.range(), |it| it.in_file(node.range()));
        // The grammar takes the type `_` for a name. What it made up to mend an error has no text.
        let is_blank =
            kind == Name && matches!(self.builder.file.get(range.clone()), Some("" | "_"));
        let kind = if is_blank { Blank } else { kind };
        // The children of the commonest kinds go by position.
        let holder = self.builder.tree.slot(parent).kind;
        let has_fields = !matches!(holder, File | Items | Block | List | Call | Select | Tuple);
        let field = if has_fields { GRAMMAR.field(node) } else { super::Field::Other };
        let copy = self.builder.add(parent, field, kind, range);
        if !self.attributes.is_empty() {
            self.builder.tree.notes.attributes.insert(copy, std::mem::take(&mut self.attributes));
        }
        if kind == MacroRules {
            self.rules(node, copy);
        }
        if let Some(snippet) = self.snippet.filter(|_| self.builder.is_expanding)
            && (kind.is_item() || matches!(kind, Field | Variant))
        {
            let body = child(node, super::Field::Body).filter(|_| kind != Variant);
            let head = &snippet.text
                [node.range().start..body.map_or(node.range().end, |it| it.range().start)];
            self.builder.tree.notes.signatures.insert(copy, one_line(head.trim_end_matches(';')));
        }
        (!matches!(kind, Name | Text | Character | Boolean | Number)).then_some(copy)
    }

    /// The group whose opening bracket is the first one in these bytes of what was parsed.
    fn group(&self, bytes: Range<usize>) -> Option<Token> {
        let text = self.snippet.map_or(self.builder.file, |snippet| &snippet.text);
        let start = bytes.start + text.get(bytes.clone())?.find(['(', '[', '{'])?;
        match self.snippet {
            Some(snippet) => snippet.group_at(start),
            None => tokens::group(text, start..bytes.end),
        }
    }

    fn tokens(&mut self, node: Listed<'_>, kind: Kind, parent: NodeId) {
        let holder = self.builder.tree.node(parent);
        let name = holder.field(Field::Name).and_then(|name| name.last_name());
        let name = name.filter(|_| holder.is(Kind::Macro)).map(|name| name.range());
        // `#![…]` in the braces of a module belongs to that module.
        let owner = if holder.is(Kind::Items) { holder.parent().id() } else { parent };
        let group = (kind != Kind::Tokens || name.is_some()).then(|| self.group(node.range()));
        let Some(group) = group.flatten() else { return };
        match (kind, name) {
            (Kind::Attribute, _) => self.attributes.push(group),
            (Kind::Tokens, Some(name)) => {
                let file = self.builder.file;
                self.builder.read_call(parent, file.get(name).unwrap_or_default(), &group);
            }
            _ => self.builder.tree.notes.attributes.entry(owner).or_default().push(group),
        }
    }

    fn rules(&mut self, node: Listed<'_>, copy: NodeId) {
        let Some(name) = child(node, Field::Name) else { return };
        let Some(body) = self.group(name.range().end..node.range().end) else { return };
        let name = self.snippet.map_or(name.range(), |it| it.in_file(name.range()));
        let builder = &mut *self.builder;
        let name = builder.file.get(name).unwrap_or_default();
        let mut attributes = builder.tree.node(copy).attributes().iter();
        let is_left_out = attributes.any(|it| cfg::holds(builder.file, it.inner()) == Some(false));
        if !is_left_out || !builder.visible.contains_key(name) {
            builder.visible.insert(name, builder.macros.len());
        }
        builder.macros.push(Rules { node: copy, body, is_expanded: false });
    }
}
