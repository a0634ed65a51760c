//! Parameters, results and type parameters, of declarations, literals and function types alike.

use ctxgraph_core::facts::{
    Def, DefFlags, DefId, DefKind, Name, Param, ParamKind, SiteKind, Span, Term, TermId,
};

use super::file::Extractor;
use super::locals::Role;
use super::prelude;
use super::tree::{Field, Kind, Node};

/// The named parameters and results of a signature, each with its type.
type Variables<'a> = Vec<(&'a str, TermId)>;

impl<'a> Extractor<'a> {
    /// Describes a function in the current block, which its parameters share with its body.
    pub(super) fn signature_and_body(&mut self, node: Node<'a>, def: DefId) {
        let variables = if self.facts.def(def).has_node() {
            self.signature(node, def, SiteKind::Param, SiteKind::Return)
        } else {
            self.signature(node, def, SiteKind::Type, SiteKind::Type)
        };
        let Some(body) = node.child(Field::Body) else { return };
        for (name, declared) in variables {
            let value = self.facts.term(Term::Typed(declared));
            self.variable(name, value);
        }
        body.children().for_each(|statement| self.statement(statement));
    }

    /// Gives `def` its parameters and result. The types in them are sites of the given kinds.
    pub(super) fn signature(
        &mut self,
        node: Node<'a>,
        def: DefId,
        in_parameters: SiteKind,
        in_result: SiteKind,
    ) -> Variables<'a> {
        let mut variables = Vec::new();
        let list = node.child(Field::Parameters);
        let params = list.map(|list| self.parameters(list, in_parameters, &mut variables));
        let result = match node.child(Field::Result) {
            None => TermId::NOTHING,
            Some(list) if list.kind() == Kind::Parameters => {
                let results = self.parameters(list, in_result, &mut variables);
                let types: Vec<TermId> = results.iter().filter_map(|one| one.declared).collect();
                match *types {
                    [] => TermId::NOTHING,
                    [only] => only,
                    _ => self.facts.term(Term::Tuple(types.into())),
                }
            }
            Some(only) => self.type_of(only, in_result),
        };
        let described = self.facts.def_mut(def);
        described.params = params.unwrap_or_default();
        described.declared = Some(result);
        self.iterator_fields(def);
        variables
    }

    pub(super) fn type_parameters(&mut self, node: Node<'a>, owner: DefId) {
        let Some(list) = node.child(Field::TypeParameters) else { return };
        // A bound may name any parameter of the list, so all are declared first.
        let mut declared = Vec::new();
        for group in list.children() {
            let defs = group.names().map(|name| self.type_parameter(name, owner).0);
            declared.push((group, defs.collect::<Vec<_>>()));
        }
        for (group, defs) in declared {
            let bound = group.child(Field::Type).map(|bound| self.type_of(bound, SiteKind::Type));
            defs.into_iter().for_each(|def| self.facts.def_mut(def).declared = bound);
        }
    }

    pub(super) fn type_parameter(&mut self, name: Node<'a>, owner: DefId) -> (DefId, TermId) {
        let text = self.facts.name(name.text());
        let def = Def::new(text, DefKind::TypeParameter, Some(owner), name.span(name));
        let def = self.facts.define(def.with_flags(DefFlags::HIDDEN));
        let term = self.facts.term(Term::Def(def));
        self.facts.def_mut(owner).type_params.push(term);
        self.locals.declare(name.text(), term, Role::TypeParameter);
        (def, term)
    }

    pub(super) fn hidden_field(&mut self, owner: DefId, name: &str, declared: TermId, span: Span) {
        let mut field = Def::new(self.facts.name(name), DefKind::Field, Some(owner), span);
        field.declared = Some(declared);
        self.facts.define(field.with_flags(DefFlags::HIDDEN | DefFlags::MEMBER));
    }

    fn parameters(
        &mut self,
        list: Node<'a>,
        site: SiteKind,
        variables: &mut Variables<'a>,
    ) -> Vec<Param> {
        let mut params = Vec::with_capacity(list.children().count());
        for group in list.children() {
            let declared = group.child(Field::Type);
            let declared = declared.map_or(TermId::UNKNOWN, |node| self.type_of(node, site));
            let (kind, held) = match group.kind() {
                Kind::VariadicParameter => {
                    (ParamKind::Rest, self.facts.builtin(prelude::SLICE, &[declared]))
                }
                _ => (ParamKind::Plain, declared),
            };
            // Arguments are never passed by name, so renaming a parameter concerns no other file.
            let mut param = Param::new(Name::NONE, kind);
            param.declared = Some(declared);
            params.extend(std::iter::repeat_n(param, group.names().count().max(1)));
            variables.extend(group.names().map(|name| (name.text(), held)));
        }
        params
    }

    /// Lets `range` read a `func(yield func(K, V) bool)` as it reads a map.
    fn iterator_fields(&mut self, def: DefId) {
        let function = self.facts.def(def);
        let (Some(TermId::NOTHING), [only]) = (function.declared, &*function.params) else {
            return;
        };
        let Some(&Term::Def(callback)) = only.declared.map(|term| self.facts.get(term)) else {
            return;
        };
        let (callback, span) = (self.facts.def(callback), function.span);
        if callback.name != Name::NONE || callback.declared == Some(TermId::NOTHING) {
            return;
        }
        let yielded: Vec<TermId> = callback.params.iter().filter_map(|one| one.declared).collect();
        for (name, declared) in [prelude::KEY, prelude::ELEMENT].into_iter().zip(yielded) {
            self.hidden_field(def, name, declared, span);
        }
    }
}
