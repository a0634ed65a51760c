//! Parameters, results and type parameters, of declarations, literals and function types alike.

use ctxgraph_core::facts::{
    Def, DefFlags, DefId, DefKind, Name, Param, ParamKind, SiteKind, Span, Term, TermId,
};

use super::file::Extractor;
use super::locals::Role;
use super::tree::{Field, Kind, Node};
use super::{prelude, routers};

/// The named parameters and results of a signature, each with its type. A parameter whose value is
/// followed has its index too.
type Variables<'a> = Vec<(&'a str, TermId, Option<u32>)>;

/// The endings of the names of structs that only gather the arguments of a call.
const BUNDLES: [&str; 5] = ["Options", "Opts", "Params", "Request", "request"];

impl<'a> Extractor<'a> {
    /// Describes a function in the current block, which its parameters share with its body.
    pub(super) fn signature_and_body(&mut self, node: Node<'a>, def: DefId) {
        let variables = if self.facts.def(def).has_node() {
            self.signature(node, def, SiteKind::Param, SiteKind::Return)
        } else {
            self.signature(node, def, SiteKind::Type, SiteKind::Type)
        };
        let Some(body) = node.field(Field::Body) else { return };
        for (name, declared, index) in variables {
            let param = index.map(|index| Term::Param { function: def, index });
            let is_rest =
                |&at: &u32| self.facts.def(def).params[at as usize].kind == ParamKind::Rest;
            let is_rest = index.as_ref().is_some_and(is_rest);
            let mut value = self.facts.term(param.unwrap_or(Term::Typed(declared)));
            if is_rest {
                let list = self.facts.term(Term::Typed(declared));
                value = self.typed_value(list, value);
            }
            self.variable(name, value);
        }
        let is_followed = node.field(Field::Result).is_some_and(|result| {
            let first = result.first().filter(|_| result.kind() == Kind::Parameters);
            let written = first.and_then(|first| first.field(Field::Type)).unwrap_or(result).text();
            written == "string" || routers::is_plumbing(written)
        });
        let outer = std::mem::replace(&mut self.returned, is_followed.then(Vec::new));
        body.children().for_each(|statement| self.statement(statement));
        if let Some(returned) = std::mem::replace(&mut self.returned, outer) {
            self.facts.def_mut(def).value = Some(self.facts.union(returned));
        }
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
        let list = node.field(Field::Parameters);
        let is_stub = node.field(Field::Body).is_none();
        let params = list.map(|list| self.parameters(list, in_parameters, is_stub, &mut variables));
        let first_result = variables.len();
        let result = match node.field(Field::Result) {
            None => TermId::NOTHING,
            Some(list) if list.kind() == Kind::Parameters => {
                let results = self.parameters(list, in_result, false, &mut variables);
                variables[first_result..].iter_mut().for_each(|result| result.2 = None);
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
        let Some(list) = node.field(Field::TypeParameters) else { return };
        // A bound may name any parameter of the list, so all are declared first.
        let mut declared = Vec::new();
        for group in list.children() {
            let defs = group.names().map(|name| self.type_parameter(name, owner).0);
            declared.push((group, defs.collect::<Vec<_>>()));
        }
        for (group, defs) in declared {
            let bound = group.field(Field::Type).map(|bound| self.type_of(bound, SiteKind::Type));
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
        keeps_names: bool,
        variables: &mut Variables<'a>,
    ) -> Vec<Param> {
        let mut params = Vec::with_capacity(list.children().count());
        for group in list.children() {
            let declared = group.field(Field::Type);
            let declared = declared.map_or(TermId::UNKNOWN, |node| self.type_of(node, site));
            let (kind, held) = match group.kind() {
                Kind::VariadicParameter => {
                    (ParamKind::Rest, self.facts.builtin(prelude::SLICE, &[declared]))
                }
                _ => (ParamKind::Plain, declared),
            };
            // Strings, routers and handlers are followed into functions. The others share one term for each type.
            let written = group.field(Field::Type).map_or("", Node::text);
            let is_bundle =
                !written.contains(['.', '[']) && BUNDLES.iter().any(|it| written.ends_with(it));
            let is_followed = written == "string" || is_bundle || routers::is_plumbing(written);
            let mut param = Param::new(Name::NONE, kind);
            param.declared = Some(declared);
            params.extend(group.names().next().is_none().then_some(param));
            for name in group.names() {
                let index = (is_followed
                    && (kind == ParamKind::Plain || routers::is_plumbing(written)))
                .then_some(params.len() as u32);
                variables.push((name.text(), held, index));
                // Arguments are never passed by name, so few names concern another file: those that
                // a library's roles speak of, and those that may say `path`.
                if keeps_names || is_followed {
                    param.name = self.facts.name(name.text());
                }
                params.push(param);
            }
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
