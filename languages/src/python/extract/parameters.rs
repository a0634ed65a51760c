//! Reads the parameters and the result of a function.

use ctxgraph_core::facts::{DefId, DefKind, Param, ParamKind, SiteKind, Term, TermId};

use super::Extractor;
use super::annotations::Reading;
use crate::python::tree::{Kind, Node};

/// What the first parameter of a function is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Receiver {
    #[default]
    Instance,
    Class,
    None,
}

/// A parameter as the body of its function sees it.
pub(super) struct Local<'t> {
    pub(super) name: Node<'t>,
    pub(super) value: TermId,
    pub(super) declared: Option<TermId>,
}

/// The parts of one parameter, as written.
struct Written<'t> {
    name: Node<'t>,
    kind: ParamKind,
    annotation: Option<Node<'t>>,
    default: Option<Node<'t>>,
}

impl<'t> Written<'t> {
    fn read(node: Node<'t>) -> Option<Self> {
        let head = if node.is(Kind::Parameter) { node.first()? } else { node };
        let (name, kind) = match head.kind() {
            Kind::Identifier => (head, ParamKind::Plain),
            Kind::Splat => (head.first()?, ParamKind::Rest),
            Kind::DoubleSplat => (head.first()?, ParamKind::Keywords),
            _ => return None,
        };
        let default = node.children().skip(1).find(|part| !part.is(Kind::Type));
        Some(Self { name, kind, annotation: node.child(Kind::Type), default })
    }
}

impl<'t> Extractor<'t> {
    /// Fills in the parameters and the declared result of `def`, a function or a lambda.
    pub(super) fn signature(
        &mut self,
        node: Node<'t>,
        def: DefId,
        receiver: Receiver,
        variables: Vec<TermId>,
    ) -> Vec<Local<'t>> {
        let mut reading = Reading { variables, ..Reading::new(SiteKind::Param) };
        let comment = self.signature_comment(node);
        let (mut params, mut locals, mut by_name) = (Vec::new(), Vec::new(), false);
        let list = node.child(Kind::Parameters).into_iter().flat_map(Node::children);
        let mut commented = comment.parameters(list.clone().filter_map(Written::read).count());
        for (position, parameter) in list.enumerate() {
            by_name |= parameter.is(Kind::KeywordSeparator);
            let Some(mut written) = Written::read(parameter) else { continue };
            let commented = commented.next().flatten();
            if written.kind == ParamKind::Plain {
                if position == 0 && receiver != Receiver::None {
                    locals.extend(self.receiver(&written, receiver, &mut reading));
                    continue;
                }
                written.kind = if by_name { ParamKind::Keyword } else { ParamKind::Plain };
            }
            by_name |= written.kind == ParamKind::Rest;
            let mut param = self.parameter(&written, &mut reading);
            param.declared =
                param.declared.or_else(|| Some(self.type_term(commented?, &mut reading)));
            locals.push(self.local(&written, &param, def, params.len() as u32));
            params.push(param);
        }
        reading.site = SiteKind::Return;
        let declared = node.child(Kind::Type).map(|node| self.annotation_with(node, &mut reading));
        let declared = declared.or_else(|| Some(self.type_term(comment.result()?, &mut reading)));
        let type_params = self.own_variables(reading.variables);
        let def = self.facts.def_mut(def);
        (def.params, def.declared, def.type_params) = (params, declared, type_params);
        locals
    }

    fn parameter(&mut self, written: &Written<'t>, reading: &mut Reading) -> Param {
        let mut param = Param::new(self.facts.name(self.text(written.name)), written.kind);
        param.declared = written.annotation.map(|node| self.annotation_with(node, reading));
        param.default = written.default.map(|node| match node.kind() {
            Kind::Ellipsis => TermId::NOTHING,
            _ => self.value(node),
        });
        if let Some((declared, default)) = param.declared.zip(param.default) {
            self.expect(written.default, default, declared);
        }
        param
    }

    fn local(
        &mut self,
        written: &Written<'t>,
        param: &Param,
        function: DefId,
        index: u32,
    ) -> Local<'t> {
        let each = param.declared.unwrap_or(TermId::UNKNOWN);
        let container = match param.kind {
            ParamKind::Rest => Some(self.facts.builtin("tuple", &[each])),
            ParamKind::Keywords => Some(match *self.facts.get(each) {
                Term::Index { of: record, key: TermId::UNKNOWN } => record,
                _ => {
                    let key = self.facts.builtin("str", &[]);
                    self.facts.builtin("dict", &[key, each])
                }
            }),
            _ => None,
        };
        let given = self.facts.term(Term::Param { function, index });
        let value = match container.map(|container| self.typed(container)) {
            Some(typed) if param.kind == ParamKind::Rest => self.either(typed, given),
            typed => typed.unwrap_or(given),
        };
        let declared = param.declared.filter(|_| container.is_none());
        Local { name: written.name, value, declared }
    }

    fn receiver(
        &mut self,
        written: &Written<'t>,
        receiver: Receiver,
        reading: &mut Reading,
    ) -> Option<Local<'t>> {
        let mut value = self.this(self.scopes.current().class?, receiver == Receiver::Class);
        if let Some(annotation) = written.annotation {
            let declared = self.annotation(annotation, SiteKind::Type);
            let named = match *self.facts.get(declared) {
                Term::ClassOf(named) => named,
                _ => declared,
            };
            if self.def_of(named).is_some_and(|def| def.kind == DefKind::TypeParameter) {
                reading.receiver = Some(named);
            } else if self.def_id(named) != self.scopes.current().class
                && matches!(
                    self.facts.get(named),
                    Term::Def(_) | Term::Member { .. } | Term::Binding(_)
                )
            {
                // A mixin names the class that it expects to be mixed into.
                let expected = self.typed(declared);
                value = self.facts.term(Term::Intersection([value, expected].into()));
            }
        }
        Some(Local { name: written.name, value, declared: None })
    }

    /// Those of `variables` that no class or function around has as its own.
    fn own_variables(&self, mut variables: Vec<TermId>) -> Vec<TermId> {
        let parents =
            std::iter::successors(self.scopes.current().def, |&d| self.facts.def(d).parent);
        for outer in parents {
            let taken = &self.facts.def(outer).type_params;
            variables.retain(|variable| !taken.iter().take(MAX_VARIABLES).any(|t| t == variable));
        }
        let mut distinct = Vec::new();
        for variable in variables {
            if distinct.len() < MAX_VARIABLES && !distinct.contains(&variable) {
                distinct.push(variable);
            }
        }
        distinct
    }
}

/// How many names in a signature are tried as type variables.
const MAX_VARIABLES: usize = 64;
