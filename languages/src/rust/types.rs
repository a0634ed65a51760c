//! Types as terms. A reference is the type that it refers to, and `impl Trait` or `dyn Trait` is
//! the trait.

use ctxgraph_core::facts::{
    DefFlags, DefKind, Name, Param, ParamKind, SiteKind, Space, Term, TermId,
};

use super::file::Extractor;
use super::prelude;
use super::tree::{Field, Kind, Node};

impl<'a> Extractor<'a> {
    /// Each name in it gets a site of this kind.
    pub(super) fn type_of(&mut self, node: Node<'a>, site: SiteKind) -> TermId {
        self.nested(TermId::UNKNOWN, |this| match node.kind() {
            Kind::Name | Kind::Path => {
                let (term, name) = this.path(node, Space::Type);
                name.map(|name| this.site(site, term, name));
                term
            }
            Kind::Generic => {
                let of = node.first().map_or(TermId::UNKNOWN, |of| this.type_of(of, site));
                this.applied(of, node, site)
            }
            _ => this.unnamed_type(node, site),
        })
    }

    /// The same, but the name that the type ends in is given in place of its site.
    pub(super) fn type_without_site(
        &mut self,
        node: Node<'a>,
        site: SiteKind,
    ) -> (TermId, Option<Node<'a>>) {
        match (node.kind(), node.first()) {
            (Kind::Name | Kind::Path, _) => self.path(node, Space::Type),
            (Kind::Generic, Some(of)) => {
                let (of, name) = self.path(of, Space::Type);
                (self.applied(of, node, site), name)
            }
            _ => (self.type_of(node, site), None),
        }
    }

    /// The types between the angle brackets of `generic`, without lifetimes and associated types.
    pub(super) fn type_arguments(&mut self, generic: Node<'a>, site: SiteKind) -> Vec<TermId> {
        // `Iterator<Item: Weigh>` has no argument.
        let is_bound = |node: Node<'_>| node.is(Kind::Bounds) && node.text().starts_with(':');
        let is_plain = |it: &Node<'_>| {
            !it.is(Kind::TypeBinding) && !is_bound(*it) && !it.next().is_some_and(is_bound)
        };
        let plain = generic.list(Field::Arguments).filter(is_plain);
        plain.map(|argument| self.type_of(argument, site)).collect()
    }

    /// `of`, with what stands between the angle brackets of `generic`.
    pub(super) fn applied(&mut self, mut of: TermId, generic: Node<'a>, site: SiteKind) -> TermId {
        let args = self.type_arguments(generic, site);
        if let Some(&first) = args.first() {
            let is_own = matches!(self.facts.get(of), Term::Def(_));
            of = self.facts.term(Term::Apply { of, args: args.into() });
            // A `Result<T>` from another crate is taken to be an alias of the usual one.
            if !is_own && generic.last_name().is_some_and(|name| name.text().ends_with("Result")) {
                let usual = self.facts.builtin("Result", &[first]);
                of = self.first_of([of, usual]);
            }
        }
        for binding in generic.list(Field::Arguments).filter(|it| it.is(Kind::TypeBinding)) {
            let Some((name, written)) = binding.field(Field::Name).zip(binding.field(Field::Type))
            else {
                continue;
            };
            let item = self.path_in(of, name.word());
            self.site(SiteKind::Type, item, name);
            let (name, value) = (self.facts.name(name.word()), self.type_of(written, site));
            of = self.facts.term(Term::Associated { of, name, value });
        }
        of
    }

    fn unnamed_type(&mut self, node: Node<'a>, site: SiteKind) -> TermId {
        let mut inner =
            || node.field(Field::Type).map_or(TermId::UNKNOWN, |it| self.type_of(it, site));
        match node.kind() {
            Kind::ReferenceType => inner(),
            Kind::PointerType => {
                let target = inner();
                self.facts.builtin(prelude::POINTER, &[target])
            }
            Kind::ArrayType => {
                let element = inner();
                let length = node.field(Field::Length).map(|length| self.value(length));
                self.facts.builtin(length.map_or(prelude::SLICE, |_| prelude::ARRAY), &[element])
            }
            Kind::Primitive => self.facts.builtin(node.text(), &[]),
            Kind::Never => TermId::NOTHING,
            // `(dyn Weigh + Send)` is no tuple.
            Kind::Tuple
                if let Some(only) =
                    node.first().filter(|it| it.is(Kind::Bounds) && it.next().is_none()) =>
            {
                self.type_of(only, site)
            }
            Kind::Tuple => {
                let elements = node.children().map(|element| self.type_of(element, site)).collect();
                self.facts.term(Term::Tuple(elements))
            }
            Kind::Bounds => self.bounds(&[node], site).unwrap_or(TermId::NOTHING),
            // The lifetimes of `for<'a>`.
            Kind::List => TermId::NOTHING,
            Kind::FunctionType => self.function_type(node, site),
            Kind::Bracketed => node.first().map_or(TermId::UNKNOWN, |it| self.type_of(it, site)),
            Kind::Qualified => {
                let of = inner();
                let to =
                    node.field(Field::Alias).map_or(TermId::UNKNOWN, |it| self.type_of(it, site));
                self.facts.term(Term::Narrow { of, to, holds: true })
            }
            Kind::Macro | Kind::Block => {
                self.value(node);
                TermId::UNKNOWN
            }
            Kind::Number | Kind::Boolean | Kind::Character => self.facts.builtin("usize", &[]),
            _ => TermId::UNKNOWN,
        }
    }

    /// `fn(A) -> B`, or a bound such as `FnMut(A) -> B`.
    fn function_type(&mut self, node: Node<'a>, site: SiteKind) -> TermId {
        let mut types = Vec::new();
        for parameter in node.list(Field::Parameters) {
            let is_named = parameter.is(Kind::Parameter);
            parameter
                .field(Field::Pattern)
                .into_iter()
                .for_each(|name| self.layout.local(name.start()));
            let written = parameter.field(Field::Type).filter(|_| is_named).unwrap_or(parameter);
            types.push(self.type_of(written, site));
        }
        let result = match node.field(Field::Result) {
            Some(result) => self.type_of(result, site),
            None => self.unit(),
        };
        self.signature(&types, result)
    }

    /// The type of a function that takes and gives these types.
    pub(super) fn signature(&mut self, parameters: &[TermId], result: TermId) -> TermId {
        let def = self.define_hidden(DefKind::Function, "", DefFlags::empty());
        let row = self.facts.def_mut(def);
        for &declared in parameters {
            let mut param = Param::new(Name::NONE, ParamKind::Plain);
            param.declared = Some(declared);
            row.params.push(param);
        }
        row.declared = Some(result);
        self.def_term(def)
    }

    pub(super) fn unit(&mut self) -> TermId {
        self.facts.term(Term::Tuple(Box::default()))
    }
}
