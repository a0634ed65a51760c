//! Makes definitions: their names, spans, signatures and summaries.
//!
//! A function, class or object expression has no name of its own. Whatever binds it leaves a
//! [`Label`] for it before it is read.

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{Def, DefFlags, DefId, DefKind, Name, Owner, Span, Term, TermId};
use rustc_hash::FxHashMap;

use super::{Extractor, idioms};
use crate::javascript::jsdoc;
use crate::javascript::tree::{Field, Kind, Mark, Node, NodeId};
use crate::syntax;

/// The limits of valid facts.
const MAX_NESTING: u16 = 256;
const MAX_NAME: usize = 4096;
/// How much source a signature is made from.
const MAX_HEADER: usize = 1000;
/// A longer initializer is left out of a signature.
const MAX_INITIALIZER: usize = 60;

#[derive(Default)]
pub(super) struct Definitions<'t> {
    labels: FxHashMap<NodeId, Label<'t>>,
    depths: Vec<u16>,
}

/// What a definition is called and where it belongs.
#[derive(Clone, Copy)]
pub(super) struct Label<'t> {
    pub(super) name: Name,
    /// Where the name is written.
    pub(super) at: Node<'t>,
    /// The whole declaration.
    pub(super) whole: Node<'t>,
    pub(super) parent: Option<DefId>,
    pub(super) owner: Option<Owner>,
    pub(super) flags: DefFlags,
    /// It gets a node even if it is neither a function nor a class.
    pub(super) shows_data: bool,
    /// The type that is expected of it was declared for it.
    pub(super) typed: bool,
    /// The definition that was set aside for it when its block began.
    pub(super) reserved: Option<DefId>,
}

impl Label<'_> {
    pub(super) fn member_of(mut self, holder: DefId, is_static: bool) -> Self {
        self.parent = Some(holder);
        self.flags |= DefFlags::MEMBER;
        self.flags.set(DefFlags::STATIC, is_static);
        self
    }

    pub(super) fn hidden(mut self, hidden: bool) -> Self {
        self.flags.set(DefFlags::HIDDEN, hidden);
        self
    }

    pub(super) fn showing_data(self, shows_data: bool) -> Self {
        Self { shows_data, ..self }
    }
}

impl<'t> Extractor<'t> {
    pub(super) fn label(&mut self, name: &str, at: Node<'t>, whole: Node<'t>) -> Label<'t> {
        Label {
            name: if name.len() > MAX_NAME { Name::NONE } else { self.facts.name(name) },
            at,
            whole,
            parent: self.within,
            owner: None,
            flags: DefFlags::empty(),
            shows_data: true,
            typed: false,
            reserved: None,
        }
    }

    /// A label with the declaration's own name, if it has one.
    pub(super) fn own_label(&mut self, node: Node<'t>) -> Label<'t> {
        match node.field(Field::Name) {
            Some(name) => self.label(key_text(name), name, node),
            None => self.label("", node, node),
        }
    }

    /// The label that was left for an expression, else its own.
    pub(super) fn take_label(&mut self, node: Node<'t>) -> Label<'t> {
        match self.definitions.labels.remove(&node.id()) {
            Some(label) => label,
            None if node.is(Kind::Object) => self.label("", node, node).showing_data(false),
            None => self.own_label(node),
        }
    }

    /// Leaves a label for the function, class or object that `value` comes down to, unless it has
    /// one already, and returns that node.
    pub(super) fn offer_label(&mut self, value: Node<'t>, label: Label<'t>) -> Option<Node<'t>> {
        let (node, cast) = idioms::definable(value, self.facts.text(label.name))?;
        if self.has_label(node) {
            return None;
        }
        self.leave_label(node, Label { typed: label.typed || cast, ..label });
        Some(node)
    }

    pub(super) fn leave_label(&mut self, node: Node<'t>, label: Label<'t>) {
        self.definitions.labels.insert(node.id(), label);
    }

    pub(super) fn has_label(&self, node: Node<'t>) -> bool {
        self.definitions.labels.contains_key(&node.id())
    }

    /// The definition that a node became when it was read.
    pub(super) fn def_at(&self, node: Node<'_>) -> Option<DefId> {
        match *self.facts.get(self.value_of(node)) {
            Term::Def(def) => Some(def),
            _ => None,
        }
    }

    /// `body` is the part of the declaration that its signature leaves out.
    pub(super) fn define(
        &mut self,
        label: Label<'t>,
        kind: DefKind,
        body: Option<Node<'t>>,
    ) -> DefId {
        let mut def = Def::new(label.name, kind, label.parent, Span::default());
        (def.flags, def.owner) = (label.flags, label.owner);
        let is_data = matches!(kind, DefKind::Field | DefKind::Variable | DefKind::Object);
        if is_data && !label.shows_data {
            def.flags |= DefFlags::HIDDEN;
        }
        if self.facts.text(label.name).starts_with('#') {
            def.flags |= DefFlags::PRIVATE;
        }
        if def.has_node() {
            def.span = span(label);
            def.signature = self.signature(label.whole, body);
            def.summary =
                doc_of(label.whole).map(|doc| jsdoc::summary(doc.text())).unwrap_or_default();
        } else if def.flags.contains(DefFlags::MEMBER) && label.at.first().is_none() {
            // An answer about a namesake has to know where a key stands.
            def.span.name = label.at.name_position();
        } else if kind == DefKind::Function && body.is_some() {
            // A route covers the lines of a handler that is written in its call.
            def.span = span(label);
        }
        match label.reserved {
            Some(reserved) => {
                *self.facts.def_mut(reserved) = def;
                reserved
            }
            None => self.add_def(def),
        }
    }

    /// A field or variable. A short initializer is part of its signature.
    pub(super) fn define_data(
        &mut self,
        label: Label<'t>,
        kind: DefKind,
        value: Option<Node<'t>>,
    ) -> DefId {
        let long =
            |value: &Node<'_>| value.text().len() > MAX_INITIALIZER || value.text().contains('\n');
        self.define(label, kind, value.filter(long))
    }

    /// A member that has no node and only passes on a value.
    pub(super) fn hidden_field(&mut self, holder: DefId, name: &str, value: TermId) -> DefId {
        let label = self.label(name, self.tree.root(), self.tree.root());
        let is_static = self.facts.def(holder).kind != DefKind::Object;
        let field =
            self.define(label.member_of(holder, is_static).hidden(true), DefKind::Field, None);
        self.facts.def_mut(field).value = Some(value);
        field
    }

    pub(super) fn unnamed(&mut self, kind: DefKind) -> DefId {
        self.add_def(Def::new(Name::NONE, kind, self.within, Span::default()))
    }

    pub(super) fn add_def(&mut self, def: Def) -> DefId {
        let depth = def.parent.map_or(0, |parent| self.definitions.depths[parent.index()]) + 1;
        if depth > MAX_NESTING {
            let message = format!("its definitions are nested more than {MAX_NESTING} levels deep");
            self.refusal.get_or_insert(LanguageError::new(message));
        }
        self.definitions.depths.push(depth.min(MAX_NESTING));
        self.facts.define(def)
    }

    fn signature(&self, whole: Node<'_>, body: Option<Node<'_>>) -> String {
        let last_decorator = whole.children().take_while(|child| child.is(Kind::Decorator)).last();
        let start = last_decorator.map_or(whole.start(), Node::end);
        let end = body.map_or(whole.end(), Node::start);
        let header = self.tree.text().get(start..end).unwrap_or_default();
        let header = &header[..header.floor_char_boundary(MAX_HEADER)];
        let header = header.trim_end().trim_end_matches(['=', ':', ';', ',', '(']);
        let line = syntax::one_line(header);
        match whole.kind() {
            Kind::Declarator => {
                let keyword = whole.parent().text();
                let length = keyword.find(|c: char| !c.is_alphabetic()).unwrap_or(0);
                format!("{} {line}", &keyword[..length])
            }
            _ => line,
        }
    }
}

fn span(label: Label<'_>) -> Span {
    let name = label.at.name_position();
    let parent = label.whole.parent();
    let outer = if parent.is(Kind::Export) { parent } else { label.whole };
    Span {
        name,
        start_line: outer.position().line.min(name.line),
        end_line: label.whole.end_line().max(name.line),
    }
}

/// The name of a key: its text, or for a computed one its brackets and their contents.
pub(super) fn key_text(key: Node<'_>) -> &str {
    let literal = key.first().filter(|_| key.is(Kind::Computed)).and_then(Node::literal);
    literal.unwrap_or_else(|| key.word())
}

/// The JSDoc comment of a declaration or of the statement that it is the substance of.
pub(super) fn doc_of(mut node: Node<'_>) -> Option<Node<'_>> {
    for _ in 0..8 {
        let parent = node.parent();
        let passes_down = match parent.kind() {
            Kind::Export | Kind::Ambient | Kind::ExpressionStatement | Kind::Return => true,
            Kind::Parenthesized | Kind::As | Kind::Satisfies => true,
            Kind::Variables => parent.first() == Some(node),
            Kind::Declarator | Kind::Pair | Kind::Property => node.role() == Field::Value,
            Kind::Assignment => node.role() == Field::Right,
            _ => false,
        };
        if node.doc().is_some() || !passes_down {
            return node.doc();
        }
        node = parent;
    }
    None
}

/// The type that a comment or an annotation declares for a variable, field or parameter.
pub(super) fn declared_type(node: Node<'_>) -> Option<Node<'_>> {
    node.field(Field::Type).or_else(|| doc_of(node)?.field(Field::Type))
}

pub(super) fn accessor_flags(member: Node<'_>) -> DefFlags {
    let mut flags = DefFlags::empty();
    flags.set(DefFlags::GETTER, member.has(Mark::Get));
    flags.set(DefFlags::SETTER, member.has(Mark::Set));
    flags
}
