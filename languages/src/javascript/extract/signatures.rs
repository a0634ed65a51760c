//! Type parameters, parameters and result types, from annotations or from JSDoc.

use ctxgraph_core::facts::{
    DefFlags, DefId, DefKind, Name, Param, ParamKind, SiteKind, Term, TermId,
};
use rustc_hash::FxHashMap;

use super::definitions::doc_of;
use super::variables::Binds;
use super::{Extractor, idioms};
use crate::javascript::protocol;
use crate::javascript::tree::{Field, Kind, Mark, Node};
use crate::syntax::values;

/// The parts of a parameter, however it is written.
struct Parameter<'t> {
    node: Node<'t>,
    pattern: Node<'t>,
    annotation: Option<Node<'t>>,
    default: Option<Node<'t>>,
    optional: bool,
    rest: bool,
}

impl<'t> Parameter<'t> {
    fn of(node: Node<'t>) -> Self {
        let (pattern, default) = match node.kind() {
            Kind::Parameter => (node.field(Field::Name), node.field(Field::Value)),
            Kind::Defaulted => (node.first(), node.field(Field::Right)),
            _ => (None, None),
        };
        let pattern = pattern.unwrap_or(node);
        let rest = pattern.is(Kind::Rest);
        Self {
            node,
            pattern: pattern.first().filter(|_| rest).unwrap_or(pattern),
            annotation: node.field(Field::Type).or_else(|| node.doc()?.field(Field::Type)),
            default,
            optional: node.has(Mark::Optional) || default.is_some(),
            rest,
        }
    }
}

impl<'t> Extractor<'t> {
    /// Reads all that a function, a signature or a function type declares, and gives its parameters
    /// their values.
    pub(super) fn signature_of(&mut self, def: DefId, node: Node<'t>) {
        let doc = (!self.typescript && node.field(Field::Body).is_some())
            .then(|| function_doc(node))
            .flatten();
        let part = |field| node.field(field).or_else(|| doc?.field(field));
        self.type_parameters(def, part(Field::TypeParameters));
        if let Some(declared) = doc.and_then(|doc| doc.field(Field::Type))
            && self.facts.def(def).context.is_none()
            && !node.has(Mark::Get)
        {
            self.facts.def_mut(def).context = Some(self.annotated(declared));
        }

        // The types in a function type belong to the declaration that it is part of.
        let is_type = matches!(node.kind(), Kind::FunctionType | Kind::ConstructorType);
        let outer = self.type_site;
        let site = |kind| if is_type { outer } else { kind };
        self.type_site = site(SiteKind::Param);
        part(Field::This).into_iter().for_each(|stated| self.stated_receiver(def, node, stated));
        self.parameters(def, node, doc);
        self.type_site = site(SiteKind::Return);
        let typed_result =
            node.has(Mark::Get) || !node.is_function() && node.field(Field::Body).is_none();
        let result = part(Field::ReturnType).or_else(|| part(Field::Type).filter(|_| typed_result));
        let declared = result.map(|result| self.result_type(def, result));
        self.facts.def_mut(def).declared =
            declared.filter(|&declared| self.is_informative(declared));
        self.type_site = outer;
    }

    /// In JavaScript, what code does says more than a comment that calls it `Object` or `any`.
    pub(super) fn is_informative(&self, declared: TermId) -> bool {
        self.typescript || declared != TermId::UNKNOWN
    }

    pub(super) fn type_parameters(&mut self, def: DefId, list: Option<Node<'t>>) {
        let mut declared = Vec::new();
        for node in list.into_iter().flat_map(Node::children) {
            let mut label = self.own_label(node).hidden(true);
            label.parent = Some(def);
            let parameter = self.define(label, DefKind::TypeParameter, None);
            let term = self.term(Term::Def(parameter));
            self.bind_definition(label.at, term);
            self.facts.def_mut(def).type_params.push(term);
            declared.push((node, parameter));
        }
        for (node, parameter) in declared {
            let bound = node.field(Field::Constraint).map(|bound| self.annotation(bound));
            let default = node.field(Field::Value).map(|default| self.annotated(default));
            let parameter = self.facts.def_mut(parameter);
            (parameter.declared, parameter.value) = (bound, default);
        }
    }

    fn parameters(&mut self, def: DefId, function: Node<'t>, doc: Option<Node<'t>>) {
        let tags: Vec<_> = doc
            .into_iter()
            .flat_map(|doc| doc.list(Field::Parameters))
            .map(Parameter::of)
            .collect();
        let by_name: FxHashMap<_, _> = tags.iter().map(|tag| (tag.pattern.text(), tag)).collect();
        let nodes = function.list(Field::Parameters).chain(function.field(Field::Parameter));
        for (position, mut parameter) in nodes.map(Parameter::of).enumerate() {
            let tag = match parameter.pattern.kind() {
                Kind::Identifier => by_name.get(parameter.pattern.text()).copied(),
                _ => tags.get(position),
            };
            if let Some(tag) = tag {
                parameter.annotation = parameter.annotation.or(tag.annotation);
                parameter.optional |= tag.optional;
            }
            if parameter.pattern.is(Kind::This) {
                parameter
                    .annotation
                    .into_iter()
                    .for_each(|stated| self.stated_receiver(def, function, stated));
            } else {
                self.parameter(def, &parameter);
            }
        }
    }

    /// `this: T` or `@this {T}`: for a body, or for the functions that are given this type.
    fn stated_receiver(&mut self, def: DefId, function: Node<'t>, stated: Node<'t>) {
        let value = self.annotated(stated);
        if function.field(Field::Body).is_none() {
            self.hidden_field(def, protocol::RECEIVER, value);
        } else if value != TermId::UNKNOWN {
            self.frame.receiver.value = value;
        }
    }

    fn parameter(&mut self, function: DefId, parameter: &Parameter<'t>) {
        let Parameter { node, pattern, annotation, default, optional, rest } = *parameter;
        self.decorators(node, function);
        let declared = annotation.map(|annotation| self.annotation(annotation));
        let declared = declared.filter(|&declared| self.is_informative(declared));
        let expected = declared.map(|declared| self.typed(declared));
        let default_value = default.map(|default| self.expecting(default, expected));
        // A default tells what kind of object a parameter is, but not which function.
        let telling =
            default_value.filter(|_| default.is_some_and(|default| default.bare().is(Kind::New)));

        let name =
            if pattern.first().is_none() { self.facts.name(pattern.text()) } else { Name::NONE };
        let mut param = Param::new(name, if rest { ParamKind::Rest } else { ParamKind::Plain });
        param.declared = if rest { declared.map(|list| self.one_of_rest(list)) } else { declared };
        let text = default_value.filter(|&value| values::is_text(&self.facts, value));
        param.default = telling.or(text).or(optional.then_some(TermId::NOTHING));
        if self.typescript && declared.is_none() && self.facts.def(function).context.is_none() {
            param.declared = default_value
                .filter(|_| !default.is_some_and(|d| d.bare().is_function()))
                .map(|v| self.type_of(v));
        }
        let def = self.facts.def_mut(function);
        let index = def.params.len() as u32;
        let typed = param.declared.is_some_and(|declared| declared != TermId::UNKNOWN);
        // Without a type it holds what its place or its callers give it. `any` says nothing.
        let knowable = typed || telling.is_some() || declared.is_none();
        def.params.push(param);

        let symbol = self.scopes.declared_by(pattern);
        if symbol.is_none() && pattern.first().is_none() && !node.has(Mark::Modifier) {
            return;
        }
        let value = match expected {
            Some(list) if rest => list,
            None if rest => self.container("Array", &[TermId::UNKNOWN]),
            _ => self.term(Term::Param { function, index }),
        };
        if !knowable && !rest {
            self.opaque.insert(value);
        }
        if node.has(Mark::Modifier) {
            self.parameter_property(function, node, value);
        }
        match symbol {
            Some(symbol) => self.give_parameter(symbol, value, typed),
            None => self.pattern(pattern, value, Binds::Declaration),
        }
    }

    /// The type of one argument of a rest parameter.
    fn one_of_rest(&mut self, list: TermId) -> TermId {
        let is_array = |of| match *self.facts.get(of) {
            Term::Builtin(name) | Term::Free(name) => self.facts.text(name).ends_with("Array"),
            _ => false,
        };
        match self.facts.get(list) {
            Term::Apply { of, args } if is_array(*of) => {
                args.first().copied().unwrap_or(TermId::UNKNOWN)
            }
            _ => TermId::UNKNOWN,
        }
    }

    /// `constructor(private store: Store)`.
    fn parameter_property(&mut self, constructor: DefId, node: Node<'t>, value: TermId) {
        let constructor = self.facts.def(constructor);
        let Some(class) =
            constructor.parent.filter(|_| constructor.flags.contains(DefFlags::CONSTRUCTOR))
        else {
            return;
        };
        let declared = constructor.params.last().and_then(|param| param.declared);
        let label = self.own_label(node).member_of(class, false);
        let field = self.define_data(label, DefKind::Field, node.field(Field::Value));
        let def = self.facts.def_mut(field);
        (def.declared, def.value) = (declared, Some(value));
        self.register(field);
    }

    /// A result type. A predicate counts only if it is about what a guard narrows: the first
    /// argument, or without arguments the receiver.
    fn result_type(&mut self, def: DefId, mut node: Node<'t>) -> TermId {
        while let Some(inner) = node.first().filter(|_| node.is(Kind::Wrapped)) {
            node = inner;
        }
        if node.parent().text().starts_with("asserts") && !node.is(Kind::Predicate) {
            return TermId::NOTHING;
        }
        let Some((subject, stated)) =
            node.first().zip(node.last()).filter(|_| node.is(Kind::Predicate))
        else {
            return self.annotation(node);
        };
        let stated = self.annotation(stated);
        let first =
            self.facts.def(def).params.first().map_or("this", |param| self.facts.text(param.name));
        if first == subject.text() { self.term(Term::Predicate(stated)) } else { TermId::EXTERNAL }
    }
}

/// The comment of a function, which may stand before the wrapper that it is passed to.
fn function_doc(function: Node<'_>) -> Option<Node<'_>> {
    doc_of(function).or_else(|| {
        let call = function.parent().parent();
        (call.is(Kind::Call) && idioms::wrapped(call) == Some(function)).then(|| doc_of(call))?
    })
}
