//! The methods that a class has although they are not written: those of a record, and Lombok's.
//!
//! Each gets a node at the field or the annotation that it comes from, and refers to the fields that
//! it reads or sets. So a change to a field reaches the callers of its getter.

use ctxgraph_core::facts::{
    Def, DefFlags, DefId, DefKind, Param, ParamKind, Site, SiteKind, Term, TermId,
};
use tree_sitter::Node;

use super::declare::{Class, Member};
use super::file::{File, child_of_kind, children, field};
use super::overloads::Parameter;
use crate::syntax;

/// A field, or a parameter that a builder has a method for.
#[derive(Clone)]
pub(crate) struct Property<'a> {
    pub(crate) written: Parameter<'a>,
    /// The field, or the function with the index of its parameter.
    pub(crate) def: DefId,
    pub(crate) index: Option<usize>,
    /// The property is a collection, and this is its element or key (0), or its value (1).
    pub(crate) part: Option<usize>,
}

#[derive(Clone)]
pub(crate) enum Gives<'a> {
    Nothing,
    Value(Property<'a>),
    Instance(DefId),
    /// Its receiver, which may be of a subclass.
    Receiver,
    /// What calling this class, constructor or method gives.
    Call(DefId),
}

/// A method whose types can be filled in once its class has been read.
pub(crate) struct Implied<'a> {
    pub(crate) def: DefId,
    pub(crate) params: Vec<Property<'a>>,
    pub(crate) gives: Gives<'a>,
}

/// What is to be declared.
pub(crate) struct Wish<'a, 'n> {
    pub(crate) class: DefId,
    pub(crate) name: &'n str,
    /// Where its node lies.
    pub(crate) at: Node<'a>,
    pub(crate) flags: DefFlags,
    pub(crate) summary: &'n str,
    pub(crate) params: Vec<Property<'a>>,
    pub(crate) gives: Gives<'a>,
}

impl<'a> Property<'a> {
    pub(crate) fn of_field(written: Parameter<'a>, def: DefId) -> Self {
        Self { written, def, index: None, part: None }
    }

    /// With the type of its part, if it is one.
    fn as_written(&self) -> Parameter<'a> {
        let Some(part) = self.part else { return self.written };
        let arguments = self.written.ty.and_then(|ty| child_of_kind(ty, "type_arguments"));
        let ty = arguments.and_then(|all| children(all).get(part).copied());
        Parameter { ty: ty.filter(|ty| ty.kind() != "wildcard"), ..self.written }
    }
}

impl<'a> File<'a> {
    /// Declares a method, unless the class has one of that name and as many parameters. A
    /// constructor gives way only to one with the same types.
    pub(crate) fn imply(&mut self, wish: Wish<'a, '_>, all: &mut Vec<Implied<'a>>) {
        let Wish { class, at, flags, params, gives, .. } = wish;
        let name = self.facts.name(wish.name);
        let types: Vec<_> = params.iter().map(|it| self.short_type(it.as_written())).collect();
        let constructs = flags.contains(DefFlags::CONSTRUCTOR);
        let is_same =
            |own: &[String]| if constructs { own == types } else { own.len() == types.len() };
        if self.methods.of(class, name).any(is_same) {
            return;
        }
        let mut def = Def::new(name, DefKind::Method, Some(class), syntax::span(at, at));
        def.flags = flags | DefFlags::MEMBER;
        def.summary = wish.summary.into();
        def.signature = self.implied_signature(&def, &params, &gives);
        // Serialisers call such methods, and none can be deleted, so none is to be called unused.
        def.decorators.push(TermId::EXTERNAL);
        let def = self.facts.define(def);
        self.methods.add(class, name, def, types);
        all.push(Implied { def, params, gives });
    }

    /// A record has a field and an accessor for each component, and a constructor of them all.
    pub(crate) fn declare_components(&mut self, class: &mut Class<'a>) {
        let (owner, mut all) = (class.def, Vec::new());
        let wish = |name, at, flags, params, gives| Wish {
            class: owner,
            name,
            at,
            flags,
            summary: "",
            params,
            gives,
        };
        for written in Parameter::all_of(class.node) {
            let def = self.declare_field(class, written.node, written.name, "");
            self.facts.def_mut(def).signature =
                self.signature(written.node, written.node.end_byte());
            class.members.push(Member::Component(written, def));
            let property = Property::of_field(written, def);
            let (name, gives) = (self.text(written.name), Gives::Value(property.clone()));
            self.imply(
                wish(name, written.name, DefFlags::empty(), Vec::new(), gives),
                &mut class.implied,
            );
            all.push(property);
        }
        if let Some(at) = field(class.node, "parameters") {
            let gives = Gives::Instance(owner);
            self.imply(
                wish(class.name, at, DefFlags::CONSTRUCTOR, all.clone(), gives),
                &mut class.implied,
            );
        }
        for member in &class.members {
            if let Member::Method(node, def) = *member
                && node.kind() == "compact_constructor_declaration"
            {
                let gives = Gives::Instance(class.def);
                class.implied.push(Implied { def, params: all.clone(), gives });
            }
        }
    }

    pub(crate) fn complete(&mut self, Implied { def, params, gives }: Implied<'a>) {
        for property in &params {
            let name = self.facts.name(self.text(property.written.name));
            let is_rest = property.written.is_rest && property.index.is_none();
            let mut param =
                Param::new(name, if is_rest { ParamKind::Rest } else { ParamKind::Plain });
            param.declared = self.type_of(&Property {
                part: is_rest.then_some(0).or(property.part),
                ..property.clone()
            });
            self.facts.def_mut(def).params.push(param);
            self.touch(def, property, true);
        }
        let class = self.facts.def(def).parent.unwrap_or(def);
        self.facts.def_mut(def).declared = match gives {
            Gives::Nothing => Some(TermId::NOTHING),
            Gives::Value(property) => {
                self.touch(def, &property, false);
                self.type_of(&property)
            }
            Gives::Instance(class) => Some(self.own_type(class)),
            Gives::Receiver => Some(self.this(class)),
            Gives::Call(callee) => {
                let (term, at) =
                    (self.facts.term(Term::Def(callee)), self.facts.def(def).span.name);
                self.facts.site(SiteKind::Call, term, Some(def), at);
                self.facts.def(callee).declared.or(Some(term))
            }
        };
    }

    fn touch(&mut self, method: DefId, property: &Property<'a>, writes: bool) {
        if property.index.is_none() {
            let field = self.facts.term(Term::Def(property.def));
            let at = self.facts.def(method).span.name;
            let mut site = Site::new(SiteKind::Value, field, Some(method), at);
            site.writes = writes;
            self.facts.add_site(site);
        }
    }

    fn type_of(&self, property: &Property<'a>) -> Option<TermId> {
        let def = self.facts.def(property.def);
        let whole = match property.index {
            Some(index) => def.params.get(index)?.declared?,
            None => def.declared?,
        };
        match (property.part, self.facts.get(whole)) {
            (None, _) => Some(whole),
            (Some(part), Term::Apply { args, .. }) => args.get(part).copied(),
            _ => None,
        }
    }

    fn implied_signature(&self, def: &Def, params: &[Property<'a>], gives: &Gives<'a>) -> String {
        let name_of = |def: DefId| self.facts.text(self.facts.def(def).name);
        let type_of = |it: &Property<'a>| it.as_written().ty.map_or("Object", |ty| self.text(ty));
        let result = match gives {
            _ if def.flags.contains(DefFlags::CONSTRUCTOR) => "",
            Gives::Nothing => "void",
            Gives::Value(property) => type_of(property),
            Gives::Instance(class) => name_of(*class),
            Gives::Receiver => def.parent.map_or("", name_of),
            Gives::Call(callee) if self.facts.def(*callee).flags.contains(DefFlags::STATIC) => "",
            Gives::Call(callee) => name_of(*callee),
        };
        let params =
            params.iter().map(|it| format!("{} {}", type_of(it), self.text(it.written.name)));
        let modifier = if def.flags.contains(DefFlags::STATIC) { "static" } else { "" };
        let (name, params) = (self.facts.text(def.name), params.collect::<Vec<_>>().join(", "));
        syntax::one_line(&format!("public {modifier} {result} {name}({params})"))
    }
}
