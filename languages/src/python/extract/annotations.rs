//! Reads annotations as types, with a site for each name in them.

use ctxgraph_core::facts::{
    Def, DefId, DefKind, Name, Param, ParamKind, SiteKind, Space, Span, Term, TermId,
};

use super::Extractor;
use crate::python::tree::{Children, Kind, Node, Op, Quoted};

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
    /// Any one of the fields of its argument, as in `**options: Unpack[Options]`.
    Fields,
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
            "Unpack" => Self::Fields,
            "Concatenate" => Self::Opaque,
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

    pub(super) fn type_term(&mut self, node: Node<'_>, reading: &mut Reading) -> TermId {
        let node = node.bare();
        let term = self.nested(|this| match node.kind() {
            Kind::None => Some(TermId::NOTHING),
            Kind::Identifier | Kind::Attribute => this.named_type(node, reading),
            Kind::String => {
                let quoted = Quoted::parse(node.literal()?, node.tree())?;
                Some(this.type_term(quoted.root(), reading))
            }
            Kind::Subscript | Kind::Generic => this.applied_type(node, reading),
            Kind::Binary if node.op() == Op::BitAnd => {
                let both = this.type_terms(node.children(), reading);
                Some(this.facts.term(Term::Intersection(both.into())))
            }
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

    /// A name or a dotted name in an annotation, with a site for each part.
    fn type_name(&mut self, node: Node<'_>, site: Option<SiteKind>) -> Option<TermId> {
        let node = node.bare();
        if node.is(Kind::Identifier) {
            let meaning = self.lookup(self.text(node), Space::Type);
            let term = meaning.referent.unwrap_or(meaning.value);
            let is_standard = self.origin(term).is_some_and(|(module, _)| module == "typing");
            let is_named = meaning.referent.is_some() && self.specifier(term).is_none();
            if let Some(site) = site.filter(|_| is_named && !is_standard) {
                self.site(site, term, node);
            }
            return Some(meaning.value);
        }
        let (object, name) = node.pair().filter(|_| node.is(Kind::Attribute))?;
        let of = self.nested(|this| this.type_name(object, site.and(Some(SiteKind::Value))))??;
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

    fn form(&self, term: TermId) -> Option<Form> {
        match self.def_of(term) {
            // The prelude that declares `tuple` uses it too.
            Some(class) => (self.facts.text(class.name) == "tuple").then_some(Form::Tuple),
            None => Form::named(self.origin(term)?.1),
        }
    }

    fn applied_type(&mut self, node: Node<'_>, reading: &mut Reading) -> Option<TermId> {
        let of = self.type_name(node.first()?, Some(reading.site))?;
        let mut arguments = type_arguments(node);
        if self.is_stub && self.standard_name(of) == "Registered" {
            return Some(self.facts.registered_nearest(arguments.next()?.bare().literal()?));
        }
        let Some(form) = self.form(of) else {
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
            Form::Fields => {
                Term::Index { of: self.type_term(arguments.next()?, reading), key: TermId::UNKNOWN }
            }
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
        match (node.kind(), node.literal(), node.first()) {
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

pub(super) fn is_union(node: Node<'_>) -> bool {
    node.is(Kind::UnionType) || node.is(Kind::Binary) && node.op() == Op::BitOr
}
