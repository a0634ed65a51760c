//! Type annotations, from TypeScript or from JSDoc.

use ctxgraph_core::facts::{Call, DefKind, SiteKind, Space, Term, TermId};

use super::{Extractor, idioms};
use crate::javascript::protocol;
use crate::javascript::scopes::{Origin, SymbolId};
use crate::javascript::tree::{Field, Kind, Node};

impl<'t> Extractor<'t> {
    /// A term to be read as a type.
    pub(super) fn annotation(&mut self, node: Node<'t>) -> TermId {
        self.nested(|this| this.type_term(node)).flatten().unwrap_or(TermId::UNKNOWN)
    }

    /// A value of the type that `node` states.
    pub(super) fn annotated(&mut self, node: Node<'t>) -> TermId {
        let declared = self.annotation(node);
        self.typed(declared)
    }

    pub(super) fn type_arguments(&mut self, node: Node<'t>) -> Vec<TermId> {
        node.list(Field::TypeArguments).map(|argument| self.annotation(argument)).collect()
    }

    fn type_term(&mut self, node: Node<'t>) -> Option<TermId> {
        Some(match node.kind() {
            Kind::Wrapped | Kind::RestType => self.annotation(node.first()?),
            Kind::Identifier | Kind::Member | Kind::Call => self.type_name(node, Space::Type)?,
            Kind::Keyword => match node.text() {
                "string" => self.facts.builtin("String", &[]),
                "any" | "unknown" | "object" => TermId::UNKNOWN,
                "never" | "void" => TermId::NOTHING,
                _ => TermId::EXTERNAL,
            },
            Kind::Nothing => TermId::NOTHING,
            Kind::String => self.text(node),
            Kind::TextType => {
                node.children().for_each(|part| _ = self.annotation(part));
                self.facts.builtin("String", &[])
            }
            Kind::Primitive | Kind::Number | Kind::Unary => TermId::EXTERNAL,
            Kind::This => self.frame.receiver.value,
            Kind::Generic => self.generic(node)?,
            Kind::Union => {
                let parts = self.flattened(node);
                self.facts.union(parts)
            }
            Kind::Intersection => {
                let mut parts = self.flattened(node);
                // In `Omit<Jar, "lid"> & { lid: Cork }` the other part has the `lid` that counts.
                parts.sort_by_key(|&part| self.is_omission(part));
                self.term(Term::Intersection(parts.into()))
            }
            Kind::ArrayType => {
                let element = self.annotation(node.first()?);
                self.facts.builtin("Array", &[element])
            }
            Kind::Tuple => self.tuple(node),
            Kind::Parameter => self.annotation(node.field(Field::Type)?),
            Kind::ObjectType => self.record(node),
            Kind::FunctionType => {
                let def = self.unnamed(DefKind::Function);
                self.inside(def, |this| this.signature_of(def, node));
                self.term(Term::Def(def))
            }
            Kind::ConstructorType => {
                let record = self.unnamed(DefKind::Interface);
                let label = self.label(protocol::CONSTRUCT, node, node).member_of(record, false);
                let def = self.define(label.hidden(true), DefKind::Method, None);
                self.inside(def, |this| this.signature_of(def, node));
                self.term(Term::Def(record))
            }
            Kind::TypeQuery => {
                let value = self.type_name(node.first()?, Space::Value)?;
                self.type_of(value)
            }
            Kind::Lookup => self.lookup(node.first()?, node.last()?),
            Kind::Conditional => self.conditional_type(node),
            Kind::KeyOf | Kind::Predicate => {
                self.annotation(node.last()?);
                TermId::EXTERNAL
            }
            _ => return None,
        })
    }

    /// The operands of a union or an intersection, which the grammar nests to the left.
    fn flattened(&mut self, node: Node<'t>) -> Vec<TermId> {
        let base = self.chain.len();
        let mut parts = Vec::new();
        self.chain.push(node);
        while let Some(part) = self.pop_chain(base) {
            if part.kind() == node.kind() {
                let start = self.chain.len();
                self.chain.extend(part.children());
                self.chain[start..].reverse();
            } else {
                parts.push(self.annotation(part));
            }
        }
        parts
    }

    fn is_omission(&self, term: TermId) -> bool {
        let Term::Apply { of, .. } = *self.facts.get(term) else { return false };
        matches!(*self.facts.get(of), Term::Free(name) if self.facts.text(name) == "Omit")
    }

    fn tuple(&mut self, node: Node<'t>) -> TermId {
        let is_rest = |part: Node<'_>| part.is(Kind::RestType) || part.child(Kind::Rest).is_some();
        let mut parts = Vec::new();
        for part in node.children() {
            let declared = self.annotation(part);
            parts.push(if is_rest(part) { self.facts.nth(declared, 0) } else { declared });
        }
        if !node.children().any(is_rest) {
            return self.term(Term::Tuple(parts.into()));
        }
        let element = self.facts.union(parts);
        self.facts.builtin("Array", &[element])
    }

    fn lookup(&mut self, object: Node<'t>, key: Node<'t>) -> TermId {
        let (of, key_type) = (self.annotation(object), self.annotation(key));
        self.named_fields(of, key);
        let Ok(index) = key.text().parse::<u16>() else {
            return self.term(Term::Index { of, key: key_type });
        };
        match self.facts.get(of) {
            Term::Apply { args, .. }
                if object.first().is_some_and(|name| name.text() == "Parameters") =>
            {
                let function = args.first().copied().unwrap_or(TermId::UNKNOWN);
                let function = self.typed(function);
                let call = self.facts.call(function, &[]);
                let expected = self.term(Term::Expected { call, index: index.into() });
                self.type_of(expected)
            }
            _ => self.facts.nth(of, index.into()),
        }
    }

    /// The condition is not evaluated: the type is any of its outcomes.
    fn conditional_type(&mut self, mut node: Node<'t>) -> TermId {
        let mut outcomes = Vec::new();
        while node.is(Kind::Conditional) {
            for part in node.children().filter(|part| part.role() != Field::Alternative) {
                let declared = self.annotation(part);
                outcomes.extend(Some(declared).filter(|_| part.role() == Field::Consequence));
            }
            let Some(alternative) = node.field(Field::Alternative) else { return TermId::UNKNOWN };
            node = alternative;
        }
        outcomes.push(self.annotation(node));
        self.facts.union(outcomes)
    }

    fn generic(&mut self, node: Node<'t>) -> Option<TermId> {
        let name = node.first()?;
        let args = self.type_arguments(node);
        let is_global = name.is(Kind::Identifier) && self.type_symbol(name).is_none();
        if let (true, "Pick" | "Omit", Some(&of)) = (is_global, name.text(), args.first()) {
            node.list(Field::TypeArguments).skip(1).for_each(|keys| self.named_fields(of, keys));
        }
        let value = match (if is_global { name.text() } else { "" }, &args[..]) {
            ("ReturnType" | "InstanceType", &[function]) => {
                let mut call = Call::new(self.typed(function), Vec::new());
                call.construct = name.text() == "InstanceType";
                self.term(Term::Call(Box::new(call)))
            }
            ("Awaited", &[promise]) => {
                let promise = self.typed(promise);
                self.awaited(promise)
            }
            ("Extract", &[union, to]) => {
                let of = self.typed(union);
                self.term(Term::Narrow { of, to, holds: true })
            }
            ("Object", [_, _]) => return Some(self.facts.builtin("Record", &args)),
            _ => {
                let of = self.annotation(name);
                let plain = of == TermId::UNKNOWN || args.is_empty();
                return Some(if plain {
                    of
                } else {
                    self.term(Term::Apply { of, args: args.into() })
                });
            }
        };
        Some(self.type_of(value))
    }

    /// A JSDoc type may also name a value: a constructor function, or a class from `require`.
    fn type_symbol(&self, name: Node<'t>) -> Option<SymbolId> {
        self.scopes.find(name, Space::Type).or_else(|| {
            let value = self.scopes.find(name, Space::Value).filter(|_| !self.typescript);
            value.filter(|&value| self.scopes.symbol(value).origin != Origin::Parameter)
        })
    }

    /// `a`, `a.b.C` or `import("m").C`, whose last name is sought in `space`.
    pub(super) fn type_name(&mut self, node: Node<'t>, space: Space) -> Option<TermId> {
        let (term, name) = match node.kind() {
            Kind::Identifier => (self.plain_type_name(node, space)?, node),
            Kind::This => return Some(self.frame.receiver.value),
            Kind::Instantiation => {
                return self.nested(|this| this.type_name(node.first()?, space))?;
            }
            Kind::Call => {
                let specifier = idioms::specifier(node)?;
                let site = self.facts.facts().sites.len();
                let module = self.import_site(specifier);
                self.facts.site_mut(site).types_only = true;
                (module, specifier)
            }
            _ => {
                let (object, name) = node.access()?;
                let of = self.nested(|this| this.type_name(object, Space::Value))??;
                if name.word() == "prototype" {
                    return Some(self.term(Term::Typed(of)));
                }
                (self.facts.member(of, name.word()), name)
            }
        };
        let is_parameter = |def| self.facts.def(def).kind == DefKind::TypeParameter;
        match (space, self.facts.get(term)) {
            (_, &Term::Def(def)) if is_parameter(def) => {}
            (_, Term::Unknown | Term::Param { .. }) => {}
            (Space::Type, _) => self.site(self.type_site, term, name),
            (Space::Value, _) if node.is(Kind::Call) => {}
            (Space::Value, _) => self.site(SiteKind::Value, term, name),
        }
        Some(term)
    }

    fn plain_type_name(&mut self, name: Node<'t>, space: Space) -> Option<TermId> {
        let symbol = match space {
            Space::Type => self.type_symbol(name),
            Space::Value => self.scopes.find(name, space).or_else(|| self.type_symbol(name)),
        };
        match (symbol, name.text()) {
            (Some(symbol), _) => Some(self.general(symbol)),
            (None, "Object" | "Function") if space == Space::Type => None,
            (None, text) => Some(self.facts.free(text)),
        }
    }
}
