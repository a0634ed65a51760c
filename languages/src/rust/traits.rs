//! Traits and `impl` blocks, with their members.

use ctxgraph_core::facts::{
    Base, BaseKind, DefFlags, DefId, DefKind, Registration, SiteKind, Space, Term,
};

use super::attributes::Attributes;
use super::file::{Context, Extractor};
use super::generics::predicates;
use super::prelude;
use super::scopes::{Origin, Scope};
use super::tree::{Field, Kind, Node};

/// How many aliases and renamings are followed to the name of a block's type.
const MAX_ALIASES: usize = 8;

impl<'a> Extractor<'a> {
    pub(super) fn interface(&mut self, node: Node<'a>, def: DefId) {
        let owner = self.def_term(def);
        let this = self.facts.term(Term::This { owner, is_static: false });
        self.with(Context { holder: Some(def), self_type: Some(this), ..self.context }, |this| {
            let on_self = predicates(node).filter(|(left, _)| left.text() == "Self");
            let lists = node.field(Field::Bounds).into_iter().chain(on_self.map(|it| it.1));
            for base in lists.flat_map(Node::children) {
                let (term, name) = this.type_without_site(base, SiteKind::Type);
                let at = name.unwrap_or(base).position();
                let kind = if name.is_some() { BaseKind::Extends } else { BaseKind::Includes };
                this.facts.def_mut(def).bases.push(Base::at(kind, term, at));
            }
            this.members(node, def);
        });
    }

    pub(super) fn block(&mut self, node: Node<'a>) {
        let Some(written) = node.field(Field::Type) else { return };
        // A block in a template is for no type yet.
        let kind = if self.context.in_template { DefKind::Type } else { DefKind::Block };
        let def = self.define_hidden(kind, "", DefFlags::empty());
        let outer = self.locals.hide_all();
        self.with(Context { within: Some(def), holder: None, ..self.context }, |this| {
            // The bounds of its type parameters may speak of `Self`.
            let name = this.facts.name("Self");
            let early = this.facts.binding(name);
            this.context.self_type = Some(this.facts.term(Term::Binding(early)));
            this.generic(node, def, |this| {
                let ty = this.type_of(written, SiteKind::Type);
                this.facts.bind(early, ty);
                let (name, mark) = (this.name_of_type(written), this.facts.name("&"));
                let is_reference = written.is(Kind::ReferenceType);
                let declared =
                    if is_reference { this.facts.term(Term::Marked { mark, of: ty }) } else { ty };
                let name = this.facts.name(name);
                let row = this.facts.def_mut(def);
                (row.name, row.declared) = (name, Some(declared));
                row.inactive = this.context.left_out.is_some();
                this.context = Context { holder: Some(def), self_type: Some(ty), ..this.context };
                if let Some(interface) = node.field(Field::Trait) {
                    let term = this.type_of(interface, SiteKind::Type);
                    let at = interface.last_name().unwrap_or(interface).position();
                    let base = Base::at(BaseKind::Implements, term, at);
                    this.facts.def_mut(def).bases.extend((!node.tokens().negated).then_some(base));
                }
                this.members(node, def);
            });
        });
        self.locals.reveal(outer);
    }

    /// The name that a type was defined with, as far as this file tells.
    fn name_of_type(&self, mut node: Node<'a>) -> &'a str {
        while matches!(node.kind(), Kind::ReferenceType | Kind::Bounds)
            && let Some(inner) = node.first()
        {
            node = inner;
        }
        let mut name = match node.kind() {
            Kind::Tuple if let Some(only) = node.first().filter(|it| it.is(Kind::Bounds)) => {
                return only
                    .first()
                    .map_or(prelude::TUPLE, |inner| inner.last_name().unwrap_or(inner).word());
            }
            Kind::Tuple => return prelude::TUPLE,
            Kind::ArrayType if node.field(Field::Length).is_some() => return prelude::ARRAY,
            Kind::ArrayType => return prelude::SLICE,
            Kind::PointerType => return prelude::POINTER,
            Kind::FunctionType => return "fn",
            _ => node.last_name().map_or("impl", Node::word),
        };
        let is_path = [Some(node), node.first()].into_iter().flatten().any(|it| it.is(Kind::Path));
        for _ in (0..MAX_ALIASES).filter(|_| !is_path) {
            match self.entry(name, Space::Type).map(|entry| entry.origin) {
                Some(Origin::Alias(target)) => name = target,
                Some(Origin::Import(_, source)) => return source,
                _ => break,
            }
        }
        name
    }

    fn members(&mut self, node: Node<'a>, holder: DefId) {
        let Some(body) = node.field(Field::Body) else { return };
        let is_trait = node.is(Kind::Trait);
        let interface = node.field(Field::Trait).and_then(Node::last_name);
        let is_implicit = interface.is_some_and(|name| is_called_by_syntax(name.word()));
        let mut members = Vec::new();
        self.each_item(body, &mut |this, member| {
            let def = this.declare_member(member, is_trait);
            if let Some(def) = def.filter(|_| !is_trait && node.field(Field::Trait).is_none()) {
                this.seal(def, member);
            }
            if let Some(def) = def.filter(|_| is_implicit && member.is(Kind::Function)) {
                this.facts.def_mut(def).flags |= DefFlags::IMPLICIT;
            }
            members.push((member, def, this.context));
        });
        // `Self::Item` means the block's own `Item`, whatever other traits the type has.
        let mut own = Scope::default();
        for &(member, def, _) in &members {
            if let Some((def, name)) =
                def.zip(member.field(Field::Name)).filter(|_| member.is(Kind::Alias))
            {
                own.associated.push((holder, name.word(), def));
            }
        }
        own.associated.retain(|_| !is_trait);
        self.in_scope(own, |this| {
            for (member, def, context) in members {
                this.with(context, |this| match def {
                    Some(def) => this.describe(member, def),
                    None if member.is(Kind::Macro) => this.macro_among_items(member),
                    None if member.kind().is_item() => {}
                    None => this.statement(member),
                });
            }
        });
    }

    fn declare_member(&mut self, node: Node<'a>, in_trait: bool) -> Option<DefId> {
        let (kind, has_code) = match node.kind() {
            Kind::Function => (DefKind::Method, node.field(Field::Body).is_some()),
            Kind::Constant => (DefKind::Variable, node.field(Field::Value).is_some()),
            Kind::Alias if in_trait => (DefKind::TypeParameter, false),
            Kind::Alias => (DefKind::Alias, true),
            _ => return None,
        };
        let name = node.field(Field::Name)?;
        let def = self.define(kind, node, name);
        let has_receiver = node.list(Field::Parameters).next().is_some_and(is_receiver);
        let flags = &mut self.facts.def_mut(def).flags;
        flags.insert(DefFlags::MEMBER);
        flags.set(DefFlags::STATIC, !has_receiver);
        flags.set(DefFlags::ABSTRACT, in_trait && !has_code);
        flags.set(DefFlags::IMPLICIT, Attributes::of(node).is_exported);
        if in_trait && kind != DefKind::TypeParameter && !self.context.in_template {
            // Even an abstract one: a macro may write the member that a block seems to lack.
            let interface = self.def_term(self.context.holder?);
            let interface = self.typed(interface);
            self.facts.register(&Registration::provided_key(name.word()), interface);
        }
        Some(def)
    }

    /// The alias that the current `impl` has for an associated type.
    pub(super) fn own_associated(&self, name: &str) -> Option<DefId> {
        let mut all = self.scopes.iter().rev().flat_map(|scope| &scope.associated);
        all.find(|it| Some(it.0) == self.context.holder && it.1 == name).map(|it| it.2)
    }
}

/// Whether an operator, a loop, a format string or the end of a scope calls a trait's methods.
fn is_called_by_syntax(interface: &str) -> bool {
    const TRAITS: &str = "Add BitAnd BitOr BitXor Debug Deref Display Div Drop From Future Index \
        IntoFuture IntoIterator Iterator Mul Neg Not PartialEq PartialOrd Rem Shl Shr Sub";
    let plain = interface.trim_end_matches("Assign").trim_end_matches("Mut");
    TRAITS.split(' ').any(|name| name == plain)
}

/// `&self`, or `self: Box<Self>`.
pub(super) fn is_receiver(parameter: Node<'_>) -> bool {
    parameter.is(Kind::SelfParameter)
        || parameter.field(Field::Pattern).is_some_and(|pattern| pattern.text() == "self")
}
