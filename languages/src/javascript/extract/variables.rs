//! Names and what they hold: declarations, patterns, and uses before or after them.

use ctxgraph_core::facts::{BindingId, DefId, DefKind, SiteKind, Space, Term, TermId};

use super::definitions::declared_type;
use super::functions::Receiver;
use super::{Extractor, idioms};
use crate::javascript::scopes::{Origin, SymbolId};
use crate::javascript::tree::{Field, Kind, Node, NodeId};
use crate::syntax::values;

/// What has been learnt about a symbol.
#[derive(Default)]
pub(super) struct Variable {
    /// What it stands for anywhere in its scope.
    pub(super) term: Option<TermId>,
    /// Stands in for `term` until that is known.
    forward: Option<BindingId>,
    pub(super) def: Option<DefId>,
    declared: Option<TermId>,
    /// Every value that it has been given so far.
    pub(super) values: Vec<TermId>,
    /// It names a definition, so a use of it is a site.
    pub(super) names_definition: bool,
    /// It is another name for `this`.
    pub(super) receiver: Option<Receiver>,
    /// It is another name for the module's `exports`.
    pub(super) is_exports: bool,
    /// The condition that it was declared with, which holds wherever it is true.
    pub(super) condition: Option<NodeId>,
}

/// How a pattern gives its variables their values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binds {
    Declaration,
    /// A declaration whose value comes straight from a module.
    Import,
    Assignment,
}

impl<'t> Extractor<'t> {
    pub(super) fn variable(&mut self, symbol: SymbolId) -> &mut Variable {
        &mut self.variables[symbol.index()]
    }

    /// What a symbol stands for, wherever it is used.
    pub(super) fn general(&mut self, symbol: SymbolId) -> TermId {
        match self.variables[symbol.index()].term {
            Some(term) => term,
            None if self.scopes.symbol(symbol).origin == Origin::Placeholder => TermId::UNKNOWN,
            None => self.forward(symbol),
        }
    }

    /// Whatever a symbol stands for once the whole file has been read.
    pub(super) fn forward(&mut self, symbol: SymbolId) -> TermId {
        let forward = self.variable(symbol).forward.unwrap_or_else(|| {
            let name = self.tree.node(self.scopes.symbol(symbol).declaration).text();
            let name = self.facts.name(name);
            self.facts.binding(name)
        });
        self.variable(symbol).forward = Some(forward);
        self.term(Term::Binding(forward))
    }

    /// Makes the name that `name` declares stand for a definition, or for an import.
    pub(super) fn bind_definition(&mut self, name: Node<'t>, term: TermId) {
        let Some(symbol) = self.scopes.declared_by(name) else { return };
        let def = if let Term::Def(def) = *self.facts.get(term) { Some(def) } else { None };
        let variable = self.variable(symbol);
        (variable.term, variable.def, variable.names_definition) = (Some(term), def, true);
    }

    /// The definition that an earlier declaration of the same name made.
    pub(super) fn earlier_def(&self, name: Node<'t>) -> Option<DefId> {
        self.variables[self.scopes.declared_by(name)?.index()].def
    }

    /// Reads a name, with a site of this kind if it may name a definition.
    pub(super) fn identifier(&mut self, node: Node<'t>, site: Option<SiteKind>) -> TermId {
        let symbol = self.scopes.find(node, Space::Value);
        if let Some(value) = self.component_name(node, symbol, site) {
            return value;
        }
        match symbol {
            Some(symbol) => self.use_symbol(node, symbol, site),
            None => self.global(node, site),
        }
    }

    pub(super) fn use_symbol(
        &mut self,
        node: Node<'t>,
        symbol: SymbolId,
        site: Option<SiteKind>,
    ) -> TermId {
        let (general, info) = (self.general(symbol), self.scopes.symbol(symbol));
        let value = self.known(self.flow.variable(symbol)).unwrap_or(general);
        let variable = &self.variables[symbol.index()];
        let is_later = variable.term.is_none() && (info.top_level || !info.reassigned);
        match site {
            Some(kind) if variable.names_definition || is_later => self.site(kind, general, node),
            Some(SiteKind::Value) | None => {}
            Some(kind) => {
                let copy = self.local_copy(node, value);
                self.site(kind, copy, node);
            }
        }
        value
    }

    /// A binding tells the resolver that a callee is a local variable, not the field that it came from.
    fn local_copy(&mut self, name: Node<'t>, value: TermId) -> TermId {
        if matches!(self.facts.get(value), Term::Param { .. } | Term::Binding(_)) {
            return value;
        }
        let binding = *self.copies.entry(value).or_insert_with(|| {
            let name = self.facts.name(name.text());
            let binding = self.facts.binding(name);
            self.facts.bind(binding, value);
            binding
        });
        self.term(Term::Binding(binding))
    }

    fn global(&mut self, node: Node<'t>, site: Option<SiteKind>) -> TermId {
        let term = match node.text() {
            "exports" => self.exports_object(),
            "arguments" => return TermId::UNKNOWN,
            name => self.facts.free(name),
        };
        if let Some(kind) = site {
            self.site(kind, term, node);
        }
        term
    }

    pub(super) fn declarator(&mut self, node: Node<'t>) {
        let Some(pattern) = node.field(Field::Name) else { return };
        let (annotation, value) = (declared_type(node), node.field(Field::Value));
        let is_import = value.is_some_and(idioms::is_import);
        if let Some(symbol) = self.scopes.declared_by(pattern).filter(|_| !is_import) {
            return self.named_declarator(node, symbol, annotation, value);
        }
        let expected = annotation.map(|annotation| self.annotated(annotation));
        let value = value.map_or(TermId::UNKNOWN, |value| self.expecting(value, expected));
        let value = expected.map_or(value, |expected| self.first(expected, value));
        self.pattern(pattern, value, if is_import { Binds::Import } else { Binds::Declaration });
    }

    fn named_declarator(
        &mut self,
        node: Node<'t>,
        symbol: SymbolId,
        annotation: Option<Node<'t>>,
        value: Option<Node<'t>>,
    ) {
        let info = self.scopes.symbol(symbol);
        let Some(name) = node.field(Field::Name) else { return };
        let mut label = self.label(name.text(), name, node).showing_data(info.top_level);
        label.typed = annotation.is_some();
        if value.is_some_and(|value| value.bare().is_function()) && !info.reassigned {
            // The types in the annotation are then used by the function, not by the code around it.
            label.reserved = Some(self.unnamed(DefKind::Function));
        }
        let defined = value
            .filter(|&value| self.may_define(symbol, value, label.typed))
            .and_then(|value| self.offer_label(value, label));
        let is_new = self.variable(symbol).def.is_none();
        let def = (defined.is_none() && info.top_level && is_new)
            .then(|| self.define_data(label, DefKind::Variable, value));
        if let Some(def) = def {
            let term = self.term(Term::Def(def));
            self.bind_definition(name, term);
        }

        let outer = self.within;
        self.within = def.or(label.reserved).or(outer);
        let declared = annotation.map(|annotation| self.annotation(annotation));
        self.within = def.or(outer);
        let expected = declared.map(|declared| self.typed(declared));
        let given = value.map(|value| self.expecting(value, expected));
        self.within = outer;

        let def = defined.and_then(|defined| self.def_at(defined));
        match def.filter(|_| !info.reassigned || (info.top_level && is_new)) {
            Some(def) => {
                let term = self.term(Term::Def(def));
                self.bind_definition(name, term);
            }
            None => self.initialize(symbol, declared, value.zip(given)),
        }
        // Whatever else the variable is given later, it may still hold its first function.
        if let Some((def, expected)) = def.zip(expected).filter(|_| info.reassigned)
            && self.facts.def(def).kind.is_callable()
            && self.variable(symbol).def.is_none()
        {
            let first = self.term(Term::Def(def));
            self.variable(symbol).term = Some(self.facts.union([first, expected]));
        }
        if value.is_some_and(|value| self.yields_exports(value)) && def.is_none() {
            self.variable(symbol).is_exports = true;
        }
    }

    /// Whether a variable should be the definition that its value makes. An object is not, where
    /// the variable may hold another, or where a declared type says all there is to say.
    fn may_define(&self, symbol: SymbolId, value: Node<'t>, typed: bool) -> bool {
        let info = self.scopes.symbol(symbol);
        let name = self.tree.node(info.declaration).text();
        let Some((node, cast)) = idioms::definable(value, name) else { return false };
        match node.kind() {
            Kind::Object if idioms::has_functions(node) => !info.reassigned || !info.top_level,
            Kind::Object | Kind::Call => !info.reassigned && !typed && !cast,
            _ => true,
        }
    }

    /// Gives a variable that is no definition its declared type and first value.
    fn initialize(
        &mut self,
        symbol: SymbolId,
        declared: Option<TermId>,
        value: Option<(Node<'t>, TermId)>,
    ) {
        let info = self.scopes.symbol(symbol);
        let declared = declared.filter(|&declared| declared != TermId::UNKNOWN);
        let variable = &mut self.variables[symbol.index()];
        variable.declared = variable.declared.or(declared);
        if let (Some(declared), None) = (declared, variable.term) {
            self.variables[symbol.index()].term = Some(self.typed(declared));
        }
        let Some((node, mut value)) = value else { return };
        if matches!(node.kind(), Kind::Binary | Kind::Unary | Kind::Call) && !info.reassigned {
            self.variable(symbol).condition = Some(node.id());
        }
        if node.is(Kind::This) && !info.reassigned {
            self.variable(symbol).receiver = Some(self.frame.receiver);
        }
        if declared.is_none() {
            let holder = self.variable(symbol).term;
            value = self.collection(node, holder).unwrap_or(value);
        }
        if matches!(node.bare().kind(), Kind::Call | Kind::New) && !info.top_level {
            let name = self.tree.node(info.declaration).text();
            value = self.held.hold(&mut self.facts, name, value);
        }
        self.give(symbol, value);
    }

    /// Gives a variable the value of its declaration.
    pub(super) fn give(&mut self, symbol: SymbolId, value: TermId) {
        let info = self.scopes.symbol(symbol);
        if info.reassigned {
            self.assign_variable(symbol, value);
            if info.shared {
                self.flow.forget(self.flow.variable(symbol));
            }
            return;
        }
        let variable = self.variable(symbol);
        variable.values.push(value);
        match (variable.def, variable.declared) {
            (Some(_), _) => {}
            (None, None) => variable.term = Some(value),
            (None, Some(declared)) => {
                self.variable(symbol).term = Some(self.term(Term::Assigned { declared, value }));
            }
        }
    }

    /// Gives a parameter its value, and with `typed` its type for whatever it is assigned later.
    pub(super) fn give_parameter(&mut self, symbol: SymbolId, value: TermId, typed: bool) {
        if typed && self.scopes.symbol(symbol).reassigned {
            let declared = self.type_of(value);
            let variable = self.variable(symbol);
            (variable.declared, variable.term) = (Some(declared), Some(value));
        } else {
            self.give(symbol, value);
        }
    }

    pub(super) fn assign_variable(&mut self, symbol: SymbolId, value: TermId) {
        if self.is_outside_view(symbol) {
            return;
        }
        let typescript = self.typescript;
        let first = self.variable(symbol).values.first().copied();
        let is_text =
            [Some(value), first].iter().flatten().any(|&it| values::is_text(&self.facts, it));
        let variable = self.variable(symbol);
        let value = match (variable.declared, variable.values.first()) {
            (Some(declared), _) => self.term(Term::Assigned { declared, value }),
            // In TypeScript a variable keeps the type of its first value.
            (None, Some(&first)) if typescript && value != TermId::NOTHING && !is_text => {
                self.first(value, first)
            }
            _ => value,
        };
        self.variable(symbol).values.push(value);
        self.flow.assign(self.flow.variable(symbol), value, self.frame.function);
    }

    /// The value that a variable has where it is assigned next: one of its declared type, or in
    /// TypeScript its first.
    pub(super) fn declared_value(&mut self, symbol: SymbolId) -> Option<TermId> {
        let first =
            self.variables[symbol.index()].values.first().copied().filter(|_| self.typescript);
        self.variable(symbol).declared.map(|declared| self.typed(declared)).or(first)
    }

    /// Gives each variable in a pattern its part of `value`.
    pub(super) fn pattern(&mut self, node: Node<'t>, value: TermId, binds: Binds) {
        self.nested(|this| match node.kind() {
            Kind::Identifier | Kind::Shorthand => this.pattern_name(node, value, binds),
            Kind::ObjectPattern => {
                node.children().for_each(|part| this.property_pattern(part, value, binds))
            }
            Kind::ArrayPattern => {
                for (index, part) in (0..).zip(node.children()) {
                    let element = match part.kind() {
                        _ if this.is_opaque(value) => TermId::UNKNOWN,
                        Kind::Rest => {
                            let element = this.element(value);
                            this.container("Array", &[element])
                        }
                        _ => this.facts.nth(value, index),
                    };
                    this.pattern(part, element, binds);
                }
            }
            Kind::Defaulted => {
                let value =
                    node.field(Field::Right).map_or(value, |right| this.defaulted(value, right));
                node.first().into_iter().for_each(|left| this.pattern(left, value, binds));
            }
            Kind::Rest => node.children().for_each(|inner| this.pattern(inner, value, binds)),
            _ => this.effects(node),
        });
    }

    /// A default tells what kind of object a value is, but not which function.
    fn defaulted(&mut self, value: TermId, default: Node<'t>) -> TermId {
        let fallback = self.expecting(default, Some(value));
        match self.facts.get(fallback) {
            Term::Text(_) => self.either([value, fallback]),
            _ if default.bare().is(Kind::New) => self.first(value, fallback),
            _ => value,
        }
    }

    fn property_pattern(&mut self, part: Node<'t>, object: TermId, binds: Binds) {
        let (key, target) = match part.kind() {
            Kind::Pair => (part.first(), part.field(Field::Value)),
            Kind::Defaulted => (part.first(), Some(part)),
            Kind::Shorthand => (Some(part), Some(part)),
            _ => return self.pattern(part, object, binds),
        };
        let (Some(key), Some(target)) = (key, target) else { return };
        let value = match key.first().filter(|_| key.is(Kind::Computed)) {
            Some(computed) => self.indexed(object, computed),
            None => self.member(object, key.word()),
        };
        if value != TermId::UNKNOWN && !key.is(Kind::Computed) {
            self.site(SiteKind::Value, value, key);
        }
        self.pattern(target, value, binds);
    }

    fn pattern_name(&mut self, name: Node<'t>, value: TermId, binds: Binds) {
        if binds == Binds::Assignment {
            self.identifier(name, Some(SiteKind::Value));
            let symbol = self.scopes.find(name, Space::Value);
            return symbol.into_iter().for_each(|symbol| self.assign_variable(symbol, value));
        }
        let Some(symbol) = self.scopes.declared_by(name) else { return };
        let info = self.scopes.symbol(symbol);
        if binds == Binds::Import && !info.reassigned {
            return self.bind_definition(name, value);
        }
        if info.top_level && self.variable(symbol).def.is_none() {
            let label = self.label(name.text(), name, name);
            let def = self.define(label, DefKind::Variable, None);
            let term = self.term(Term::Def(def));
            self.bind_definition(name, term);
        }
        self.give(symbol, value);
    }

    pub(super) fn finish_variables(&mut self) {
        for symbol in self.scopes.ids() {
            let Variable { term, forward, def, declared, values, .. } =
                std::mem::take(self.variable(symbol));
            let holder = def.filter(|&def| self.facts.def(def).kind == DefKind::Variable);
            if holder.is_none() && forward.is_none() {
                continue;
            }
            let value = if values.is_empty() { TermId::UNKNOWN } else { self.either(values) };
            if let Some(def) = holder.map(|def| self.facts.def_mut(def)) {
                (def.declared, def.value) = (declared, Some(value));
            }
            forward.into_iter().for_each(|forward| self.facts.bind(forward, term.unwrap_or(value)));
        }
    }
}
