//! Parses a file and copies the result into a [`Tree`].

use std::ops::Range;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::Damage;

use super::grammar::{Grammar, Role, grammar};
use super::mend::{import_length, mend};
use super::respell::respell;
use super::tags::{self, TagArguments};
use super::{Dialect, Field, Kind, Mark, NodeId, Tree};
use crate::javascript::jsdoc;
use crate::syntax::listing::{Listed, Listing};
use crate::syntax::{self, flat};

impl<'s> Tree<'s> {
    /// The types in JSDoc comments are read only with `doc_types`.
    pub(crate) fn parse(
        text: &'s str,
        dialect: Dialect,
        doc_types: bool,
    ) -> Result<(Self, Vec<Damage>), LanguageError> {
        let grammar = grammar(dialect);
        let language = &grammar.language();
        let mended = mend(text, dialect);
        let is_typed = dialect != Dialect::JavaScript;
        let tags = is_typed.then(|| TagArguments::find(&mended, language)).flatten();
        let shown = tags.as_ref().map(|tags| tags.hide(&mended));
        let shown = shown.as_deref().unwrap_or(&mended);
        let (parsed, damage) =
            grammar.parse(shown, starts_declaration, |text| respell(text, dialect, language))?;
        let (tree, open) = (Self::new(text, Kind::Program), NodeId::ROOT);
        let mut lowering = Lowering {
            tree,
            grammar,
            doc_types,
            open,
            doc: None,
            decorators: Vec::new(),
            gap: true,
        };
        flat::lower(&parsed, NodeId::ROOT, &mut lowering);
        if let Some(tags) = tags
            && let Some(aside) = syntax::tolerantly(language, tags.aside(&mended).as_bytes())?
        {
            let holder = lowering.tree.add(Kind::Other, 0..0);
            flat::lower(&Listing::from(&aside), holder, &mut lowering);
            tags::restore(&mut lowering.tree, holder);
        }
        Ok((lowering.tree, damage))
    }

    /// Whether a text has no syntax error.
    pub(crate) fn is_valid(text: &str, dialect: Dialect) -> bool {
        syntax::is_valid(&grammar(dialect).language(), mend(text, dialect).as_bytes())
    }
}

fn starts_declaration(line: &str) -> bool {
    const WORDS: &[&str] = &[
        "abstract",
        "async",
        "class",
        "const",
        "declare",
        "enum",
        "export",
        "exports",
        "function",
        "get",
        "import",
        "interface",
        "let",
        "module",
        "namespace",
        "private",
        "protected",
        "public",
        "set",
        "static",
        "type",
        "var",
    ];
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '#');
    let (word, rest) = line.split_at(line.find(|c| !is_word(c)).unwrap_or(line.len()));
    let control = matches!(word, "" | "if" | "for" | "while" | "switch" | "catch" | "with");
    let method = !control && rest.starts_with(['(', '<']) && rest.trim_end().ends_with(['{', '}']);
    method || rest.starts_with(".prototype.") || (WORDS.contains(&word) && !rest.starts_with(':'))
}

struct Lowering<'s> {
    tree: Tree<'s>,
    grammar: &'static Grammar,
    doc_types: bool,
    /// The node whose children are being read.
    open: NodeId,
    /// A JSDoc comment that no token has followed yet.
    doc: Option<NodeId>,
    /// Decorators that wait for their method, each with the comment before it.
    decorators: Vec<(NodeId, Option<NodeId>)>,
    /// No element has come since the last comma, or since the node was opened.
    gap: bool,
}

impl flat::Lowering for Lowering<'_> {
    fn enter(&mut self, node: Listed<'_>, parent: NodeId) -> Option<NodeId> {
        self.open = parent;
        match self.grammar.role(node).unwrap_or(Role::Branch(Kind::Other)) {
            Role::Branch(kind) => {
                let branch = self.copy(node, kind);
                self.gap = node.has_children();
                return Some(branch);
            }
            Role::Comment => {
                self.comment(node.range());
                return None;
            }
            Role::Prose => self.tree.prose.push(node.range()),
            role @ (Role::Leaf(_) | Role::TypeName) => {
                let kind = if let Role::Leaf(kind) = role { kind } else { Kind::Identifier };
                let range = node.range();
                if self.tree.text().get(range.clone()).and_then(import_length).is_some() {
                    self.mended_import(node);
                } else if !range.is_empty() {
                    let leaf = self.copy(node, kind);
                    if matches!(role, Role::TypeName) {
                        self.tree.mark(leaf, Mark::TypeName);
                    }
                }
            }
            // One grammar takes the name in `{ default as a }` for a keyword.
            Role::Token(_) | Role::Word(_) if self.is_in_specifier() && node.has_field() => {
                self.copy(node, Kind::Identifier);
            }
            Role::Token(marks) => self.tree.slot(self.open).tokens.marks |= marks,
            Role::Word(marks) => {
                self.tree.slot(self.open).tokens.marks |= marks;
                self.tree.keywords.push(node.range().start);
            }
            Role::Comma => {
                if self.gap && self.tree.slot(self.open).kind == Kind::ArrayPattern {
                    self.copy(node, Kind::Hole);
                }
                self.gap = true;
            }
        }
        self.doc = None;
        None
    }

    fn leave(&mut self, node: NodeId) {
        self.restore_precedence(node);
        self.gap = false;
    }
}

impl Lowering<'_> {
    fn is_in_specifier(&self) -> bool {
        self.tree.node(self.open).is(Kind::Specifier)
    }

    fn copy(&mut self, parsed: Listed<'_>, kind: Kind) -> NodeId {
        let field = self.grammar.field(parsed);
        let node = self.tree.add(kind, parsed.range());
        self.gap = false;
        if kind == Kind::Decorator && self.tree.slot(self.open).field == Field::Body {
            self.tree.slot(node).parent = self.open;
            self.decorators.push((node, self.doc.take()));
            return node;
        }
        self.tree.append(self.open, field, node);
        if kind == Kind::Method {
            self.adopt_decorators(node);
        }
        if let Some(doc) = self.doc.take() {
            self.tree.set_doc(node, doc);
        } else if kind == Kind::Parenthesized && self.doc_types {
            self.claim_cast(node);
        }
        node
    }

    /// Restores an `import("m")` that the parser was shown as an identifier.
    fn mended_import(&mut self, node: Listed<'_>) {
        let (call, range) = (self.copy(node, Kind::Call), node.range());
        let open = range.start + "import".len();
        let keyword = self.tree.add(Kind::ImportKeyword, range.start..open);
        let arguments = self.tree.add(Kind::Arguments, open..range.end);
        let specifier = self.tree.add(Kind::String, open + 1..range.end - 1);
        self.tree.append(arguments, Field::None, specifier);
        self.tree.append(call, Field::None, keyword);
        self.tree.append(call, Field::Arguments, arguments);
    }

    /// The TypeScript grammar puts a method's decorators beside it, not in it.
    fn adopt_decorators(&mut self, method: NodeId) {
        let own = self
            .decorators
            .iter()
            .rposition(|&(id, _)| self.tree.node(id).parent().id() != self.open);
        for (decorator, doc) in self.decorators.split_off(own.map_or(0, |other| other + 1)) {
            let start = self.tree.slot(decorator).start.min(self.tree.slot(method).start);
            self.tree.slot(method).start = start;
            self.tree.append(method, Field::None, decorator);
            self.doc = self.doc.or(doc);
        }
    }

    /// In `/** @type {T} */ (x).f()` the comment belongs to the parentheses, not to the call.
    fn claim_cast(&mut self, parentheses: NodeId) {
        let start = self.tree.node(parentheses).start();
        let mut outer = self.tree.node(self.open);
        while outer.start() == start && outer.id() != NodeId::ROOT {
            if let Some(doc) = outer.doc().filter(|doc| doc.field(Field::Type).is_some()) {
                let (outer, doc) = (outer.id(), doc.id());
                self.tree.set_doc(outer, NodeId::ROOT);
                return self.tree.set_doc(parentheses, doc);
            }
            outer = outer.parent();
        }
    }

    fn comment(&mut self, range: Range<usize>) {
        self.tree.prose.push(range.clone());
        if self.tree.root().first().is_none() {
            self.tree.notes.header.push(range.clone());
        }
        let text = self.tree.text().get(range.clone()).unwrap_or_default();
        if text.starts_with("/**") && text.len() > 4 {
            let doc = self.tree.add(Kind::Doc, range);
            let describes_code = !self.doc_types || jsdoc::read_tags(&mut self.tree, doc);
            self.doc = if describes_code { Some(doc) } else { self.doc };
        }
    }

    /// The TypeScript grammar reads `await f<T>()` as `(await f)<T>()`, and likewise after other
    /// operators. This moves the operator back above the call and whatever is chained to it.
    fn restore_precedence(&mut self, mut outer: NodeId) {
        let chained = |kind| matches!(kind, Kind::Call | Kind::Member | Kind::Subscript);
        let operator = |kind| matches!(kind, Kind::Await | Kind::Unary | Kind::Binary);
        loop {
            let chain = *self.tree.slot(outer);
            let (inner, prefix) = (chain.first, *self.tree.slot(chain.first));
            if !chained(chain.kind) || !operator(prefix.kind) || prefix.last == NodeId::ROOT {
                return;
            }
            let operands: Vec<_> = self.children(inner);
            let rest: Vec<_> = self.children(outer).split_off(1);
            let Some((&(operand, field), before)) = operands.split_last() else { return };
            let start = self.tree.slot(operand).start;
            for (id, kind, marks) in
                [(outer, prefix.kind, prefix.tokens.marks), (inner, chain.kind, 0)]
            {
                let slot = self.tree.slot(id);
                (slot.kind, slot.tokens.marks, slot.last) = (kind, marks, NodeId::ROOT);
            }
            self.tree.slot(inner).start = start;
            for &(child, field) in [(operand, Field::None)].iter().chain(&rest) {
                self.tree.append(inner, field, child);
            }
            for &(child, field) in before.iter().chain(&[(inner, field)]) {
                self.tree.append(outer, field, child);
            }
            outer = inner;
        }
    }

    fn children(&self, node: NodeId) -> Vec<(NodeId, Field)> {
        self.tree.node(node).children().map(|child| (child.id(), child.role())).collect()
    }
}
