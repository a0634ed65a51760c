//! Reads annotations as types, and the statements that define aliases and type variables.

use ctxgraph_core::facts::{
    Def, DefFlags, DefId, DefKind, Name, Param, ParamKind, SiteKind, Space, Span, Term, TermId,
};

use super::calls::given;
use super::scopes::ScopeKind;
use super::{Extractor, bound, describe};
use crate::python::tree::{Children, Kind, Node, Op, Syntax};

/// The state of reading the annotations of one definition.
pub(super) struct Reading {
    pub(super) site: SiteKind,
    /// The names met so far that may be type variables.
    pub(super) variables: Vec<TermId>,
    /// The type variable that the receiver is annotated with.
    pub(super) receiver: Option<TermId>,
}

impl Reading {
    pub(super) fn new(site: SiteKind) -> Self {
        Self { site, variables: Vec::new(), receiver: None }
    }
}

/// A subscripted name that is syntax rather than a generic class.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Union,
    /// It stands for its first argument.
    Qualifier,
    Class,
    Tuple,
    Callable,
    Literal,
    Predicate,
    Opaque,
}

impl Form {
    /// By name alone, because projects import these through their own compatibility modules.
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Optional" | "Union" => Self::Union,
            "Annotated" | "ClassVar" | "Final" | "Required" | "NotRequired" | "ReadOnly"
            | "InitVar" => Self::Qualifier,
            "type" | "Type" => Self::Class,
            "tuple" | "Tuple" => Self::Tuple,
            "Callable" => Self::Callable,
            "Literal" => Self::Literal,
            "TypeGuard" | "TypeIs" => Self::Predicate,
            "Unpack" | "Concatenate" => Self::Opaque,
            _ => return None,
        })
    }
}

impl<'t> Extractor<'t> {
    pub(super) fn annotation(&mut self, node: Node<'t>, site: SiteKind) -> TermId {
        self.annotation_with(node, &mut Reading::new(site))
    }

    pub(super) fn annotation_with(&mut self, node: Node<'t>, reading: &mut Reading) -> TermId {
        // Metadata such as `Annotated[User, Depends(login)]` is ordinary code.
        node.visit(|part| {
            let is_code = matches!(part.kind(), Kind::Call | Kind::Lambda);
            if is_code {
                self.effects(part);
            }
            !is_code
        });
        self.type_term(node, reading)
    }

    /// The type of a variable. A bare `Final` or `ClassVar` leaves it to the value.
    pub(super) fn declared_type(&mut self, node: Node<'t>) -> Option<TermId> {
        let name = node.bare().last_name().map(|name| self.text(name));
        (!matches!(name, Some("Final" | "ClassVar"))).then(|| self.annotation(node, SiteKind::Type))
    }

    fn type_term(&mut self, node: Node<'_>, reading: &mut Reading) -> TermId {
        let node = node.bare();
        let term = self.nested(|this| match node.kind() {
            Kind::None => Some(TermId::NOTHING),
            Kind::Identifier | Kind::Attribute => this.named_type(node, reading),
            Kind::String => {
                Some(this.type_term(Syntax::quoted(node, this.source)?.root()?, reading))
            }
            Kind::Subscript | Kind::Generic => this.applied_type(node, reading),
            _ if is_union(node) => {
                let mut members = Vec::new();
                node.visit(|part| {
                    let holds_more = is_union(part) || part.is(Kind::Type);
                    members.extend((!holds_more).then(|| this.type_term(part, reading)));
                    holds_more
                });
                Some(this.facts.union(members))
            }
            _ => None,
        });
        term.flatten().unwrap_or(TermId::UNKNOWN)
    }

    /// A name or a dotted name in an annotation, with a site for its last part.
    fn type_name(&mut self, node: Node<'_>, site: Option<SiteKind>) -> Option<TermId> {
        let node = node.bare();
        if node.is(Kind::Identifier) {
            let meaning = self.lookup(self.text(node), Space::Type);
            let term = meaning.referent.unwrap_or(meaning.value);
            let is_standard = self.origin(term).is_some_and(|(module, _)| module == "typing");
            if let Some(site) = site.filter(|_| meaning.referent.is_some() && !is_standard) {
                self.site(site, term, node);
            }
            return Some(meaning.value);
        }
        let (object, name) = node.pair().filter(|_| node.is(Kind::Attribute))?;
        let of = self.nested(|this| this.type_name(object, None))??;
        let term = self.member(of, self.text(name));
        if let Some(site) = site.filter(|_| self.standard_name(term).is_empty()) {
            self.site(site, term, name);
        }
        Some(term)
    }

    fn named_type(&mut self, node: Node<'_>, reading: &mut Reading) -> Option<TermId> {
        let term = self.type_name(node, Some(reading.site))?;
        if reading.receiver == Some(term) || self.origin(term).is_some_and(|o| o.1 == "Self") {
            return self.scopes.current().class.map(|class| self.this(class, false));
        }
        match self.standard_name(term) {
            "Any" | "object" | "Callable" | "type" | "Type" => return None,
            "NoReturn" | "Never" => return Some(TermId::NOTHING),
            "" if self.def_of(term).is_none_or(|def| def.kind == DefKind::TypeParameter) => {
                reading.variables.push(term);
            }
            _ => {}
        }
        Some(term)
    }

    fn applied_type(&mut self, node: Node<'_>, reading: &mut Reading) -> Option<TermId> {
        let of = self.type_name(node.first()?, Some(reading.site))?;
        let mut arguments = type_arguments(node);
        let Some(form) = self.origin(of).and_then(|(_, name)| Form::named(name)) else {
            let args = self.type_terms(arguments, reading).into();
            return Some(self.facts.term(Term::Apply { of, args }));
        };
        let term = match form {
            Form::Union => {
                let members = self.type_terms(arguments, reading);
                return Some(self.facts.union(members));
            }
            Form::Qualifier => return Some(self.type_term(arguments.next()?, reading)),
            Form::Class => Term::ClassOf(self.type_term(arguments.next()?, reading)),
            Form::Predicate => Term::Predicate(self.type_term(arguments.next()?, reading)),
            Form::Tuple if arguments.clone().any(|a| a.bare().is(Kind::Ellipsis)) => {
                let element = self.type_term(arguments.next()?, reading);
                return Some(self.facts.builtin("tuple", &[element]));
            }
            Form::Tuple => Term::Tuple(self.type_terms(arguments, reading).into()),
            Form::Callable => Term::Def(self.callable_type(arguments, reading)?),
            Form::Literal => {
                let members: Vec<_> =
                    arguments.map(|a| self.literal_type(a.bare(), reading)).collect();
                return Some(self.facts.union(members));
            }
            Form::Opaque => {
                self.type_terms(arguments, reading);
                return None;
            }
        };
        Some(self.facts.term(term))
    }

    fn type_terms(&mut self, nodes: Children<'_>, reading: &mut Reading) -> Vec<TermId> {
        nodes.map(|node| self.type_term(node, reading)).collect()
    }

    fn literal_type(&mut self, node: Node<'_>, reading: &mut Reading) -> TermId {
        match (node.kind(), node.literal(self.source), node.first()) {
            (Kind::None, ..) => TermId::NOTHING,
            (_, Some(text), _) => {
                let text = self.facts.name(text);
                self.facts.term(Term::Text(text))
            }
            (Kind::Attribute, _, Some(enumeration)) => self.type_term(enumeration, reading),
            _ => TermId::EXTERNAL,
        }
    }

    fn callable_type(
        &mut self,
        mut arguments: Children<'_>,
        reading: &mut Reading,
    ) -> Option<DefId> {
        let (parameters, result) = (arguments.next()?.bare(), arguments.next()?);
        let parent = self.scopes.current().def;
        let mut def = Def::new(Name::NONE, DefKind::Function, parent, Span::default());
        if parameters.is(Kind::List) {
            for declared in self.type_terms(parameters.children(), reading) {
                let mut param = Param::new(Name::NONE, ParamKind::Plain);
                param.declared = Some(declared);
                def.params.push(param);
            }
        } else {
            self.type_term(parameters, reading);
            def.params.push(Param::new(Name::NONE, ParamKind::Rest));
        }
        def.declared = Some(self.type_term(result, reading));
        Some(self.facts.define(def))
    }

    /// Defines the parameters in `[T, U: Bound]`, in a scope that the caller has to leave.
    pub(super) fn type_parameters(&mut self, list: Option<Node<'t>>, of: DefId) -> Vec<TermId> {
        let Some(list) = list else { return Vec::new() };
        self.enter(ScopeKind::Generic, None);
        let define = |item: Node<'t>| {
            let item = item.bare();
            let name = if item.is(Kind::Identifier) { item } else { item.first()?.bare() };
            let mut def =
                self.new_def(DefKind::TypeParameter, name, item).with_flags(DefFlags::HIDDEN);
            def.parent = Some(of);
            let def = self.facts.define(def);
            let (var, term) = (self.scopes.local(self.text(name)), self.facts.term(Term::Def(def)));
            self.write(var, term);
            if let Some((_, bound)) = item.pair().filter(|_| item.is(Kind::Constrained)) {
                let choices = Some(bound.bare()).filter(|bound| bound.is(Kind::Tuple));
                let bounds = choices.map_or(vec![bound], |choices| choices.children().collect());
                self.facts.def_mut(def).declared = self.any_of(bounds);
            }
            Some(term)
        };
        list.children().filter_map(define).collect()
    }

    fn any_of(&mut self, nodes: Vec<Node<'t>>) -> Option<TermId> {
        let types: Vec<_> = nodes.into_iter().map(|n| self.annotation(n, SiteKind::Type)).collect();
        (!types.is_empty()).then(|| self.facts.union(types))
    }

    /// `type Name[T] = ...`
    pub(super) fn type_statement(&mut self, node: Node<'t>) -> Option<DefId> {
        let Some((name, (left, right))) = bound::alias_name(node).zip(node.pair()) else {
            self.effects_within(node);
            return None;
        };
        Some(self.alias(node, name, left.bare().child(Kind::TypeList), right))
    }

    /// The alias or the type variable that an assignment defines, if it defines one.
    pub(super) fn type_definition(
        &mut self,
        whole: Node<'t>,
        name: Node<'t>,
        annotation: Option<Node<'t>>,
        right: Node<'t>,
    ) -> Option<DefId> {
        if let Some(annotation) = annotation {
            let is_alias =
                self.text(annotation).trim_end_matches(['"', '\'']).ends_with("TypeAlias");
            return is_alias.then(|| self.alias(whole, name, None, right));
        }
        if !right.is(Kind::Call) {
            let is_alias = self.caller.is_none() && self.spells_type(right.bare(), self.text(name));
            return is_alias.then(|| self.alias(whole, name, None, right));
        }
        let (callee, arguments) = right.pair()?;
        match self.text(callee.last_name()?) {
            "NewType" | "TypeAliasType" => {
                Some(self.alias(whole, name, None, given(arguments.children().nth(1)?)))
            }
            "TypeVar" | "ParamSpec" | "TypeVarTuple" if arguments.first()?.is(Kind::String) => {
                Some(self.type_variable(whole, name, arguments))
            }
            _ => None,
        }
    }

    /// Whether a value can only be meant as a type, such as `Optional[Node]` or `Leaf | Branch`.
    fn spells_type(&mut self, node: Node<'t>, target: &str) -> bool {
        let mut operand = node;
        while is_union(operand) {
            let Some((left, right)) = operand.pair() else { return false };
            operand = if right.is(Kind::None) || right.is(Kind::String) { left } else { right };
        }
        let head = match operand.first() {
            Some(head) if operand.is(Kind::Subscript) => head,
            _ if is_union(node) => operand,
            _ => return false,
        };
        let term = self.peek(head);
        let is_class_name = |name: &str| {
            let name = name.trim_start_matches('_');
            name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
        };
        match self.standard_name(term) {
            "" => {
                is_class_name(target)
                    && head.last_name().is_some_and(|n| is_class_name(self.text(n)))
            }
            name => is_class_name(name) || is_class_name(target),
        }
    }

    fn alias(
        &mut self,
        whole: Node<'t>,
        name: Node<'t>,
        parameters: Option<Node<'t>>,
        right: Node<'t>,
    ) -> DefId {
        let def = self.named_type_def(DefKind::Alias, name, whole);
        let outer = self.scopes.at;
        let mut reading = Reading::new(SiteKind::Type);
        self.inside(Some(def), |this| {
            reading.variables = this.type_parameters(parameters, def);
            this.facts.def_mut(def).declared = Some(this.annotation_with(right, &mut reading));
        });
        self.scopes.at = outer;
        self.facts.def_mut(def).type_params = reading.variables;
        self.bind_definition(name, def);
        def
    }

    fn type_variable(&mut self, whole: Node<'t>, name: Node<'t>, arguments: Node<'t>) -> DefId {
        let def = self.named_type_def(DefKind::TypeParameter, name, whole);
        let with_keyword = |this: &Self, wanted: &str| -> Vec<Node<'t>> {
            let keyword = |a: &Node<'t>| a.first().filter(|_| a.is(Kind::Keyword));
            let matches = |a: &Node<'t>| keyword(a).map_or("bound", |k| this.text(k)) == wanted;
            arguments.children().skip(1).filter(matches).map(given).collect()
        };
        self.inside(Some(def), |this| {
            this.facts.def_mut(def).declared = this.any_of(with_keyword(this, "bound"));
            let default = this.any_of(with_keyword(this, "default"));
            this.facts.def_mut(def).value = default.map(|default| this.typed(default));
        });
        self.bind_definition(name, def);
        def
    }

    fn named_type_def(&mut self, kind: DefKind, name: Node<'t>, whole: Node<'t>) -> DefId {
        let mut def = self.new_def(kind, name, whole);
        describe::variable(&mut def, whole, self.source);
        def.flags.set(DefFlags::MEMBER | DefFlags::STATIC, self.in_class());
        self.facts.define(def)
    }
}

/// What stands between the brackets of `Name[...]`.
pub(super) fn type_arguments(node: Node<'_>) -> Children<'_> {
    node.child(Kind::TypeList).map_or_else(
        || {
            let mut children = node.children();
            children.next();
            children
        },
        Node::children,
    )
}

fn is_union(node: Node<'_>) -> bool {
    node.is(Kind::UnionType) || node.is(Kind::Binary) && node.op() == Op::BitOr
}
