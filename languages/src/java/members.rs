//! The second pass: reads the bases, signatures and code of a declared class.

use ctxgraph_core::facts::{
    Base, BaseKind, Def, DefFlags, DefId, DefKind, Name, Param, ParamKind, SiteKind, Term, TermId,
};
use tree_sitter::Node;

use super::FUNCTIONAL;
use super::declare::{Class, Member, has_modifier};
use super::file::{File, child_of_kind, children, field};
use super::overloads::Parameter;
use super::types::head_name;
use crate::syntax;

/// An interface may repeat these methods of `Object`, and still be that of a lambda.
const OF_OBJECT: [&str; 3] = ["equals", "hashCode", "toString"];

impl<'a> File<'a> {
    pub(crate) fn read_class(&mut self, class: Class<'a>) {
        let Class { def, node, mut scope, members, implied, function, .. } = class;
        self.inside(def, |file| {
            file.type_parameters(node, def);
            file.bases(node, def);
            scope.inherits |= !file.facts.def(def).bases.is_empty();
            file.hidden_members(node, def, &members);
            file.scopes.push(scope);
            file.decorate(node, def);
            if let Some(function) = function {
                file.facts.def_mut(function).decorators = file.facts.def(def).decorators.clone();
            }
            members.into_iter().for_each(|member| file.read_member(node, def, member));
            implied.into_iter().for_each(|method| file.complete(method));
            file.scopes.pop();
        });
    }

    /// Reads the body of `new Base() { … }`, or of an enum's constant, and gives its instance.
    pub(crate) fn anonymous_class(&mut self, body: Node<'a>, base: TermId) -> TermId {
        let class = self.declare_unnamed(body, self.documented(body));
        let (def, line) = (class.def, syntax::position(body).line);
        self.facts.def_mut(def).bases.push(Base::new(BaseKind::Extends, base, line));
        self.read_class(class);
        let class = self.facts.term(Term::Def(def));
        self.typed(class)
    }

    /// Declares the parameters of a method or lambda, and brings them into scope.
    pub(crate) fn parameters(&mut self, written: Node<'a>, function: DefId) {
        for Parameter { node, name, ty, dimensions, is_rest } in Parameter::all_of(written) {
            self.annotations(node);
            let ty = ty.filter(|&ty| !self.is_inferred(ty)).map(|ty| self.ty(ty, SiteKind::Param));
            let kind = if is_rest { ParamKind::Rest } else { ParamKind::Plain };
            let mut param = Param::new(self.facts.name(self.text(name)), kind);
            param.declared = ty.map(|ty| self.with_dimensions(ty, dimensions));
            let index = self.facts.def(function).params.len() as u32;
            self.facts.def_mut(function).params.push(param);
            let value = match param.declared.filter(|_| is_rest) {
                Some(element) => Term::Typed(self.array_of(element)),
                None => Term::Param { function, index },
            };
            let value = self.facts.term(value);
            self.bind_local(name, value);
        }
    }

    /// A class with its own type parameters as arguments: `Box<T>`.
    pub(crate) fn own_type(&mut self, class: DefId) -> TermId {
        let of = self.facts.term(Term::Def(class));
        let args: Box<_> = self.facts.def(class).type_params.iter().copied().collect();
        if args.is_empty() { of } else { self.facts.term(Term::Apply { of, args }) }
    }

    fn bases(&mut self, node: Node<'a>, class: DefId) {
        for clause in children(node) {
            let kind = match clause.kind() {
                "superclass" | "extends_interfaces" => Some(BaseKind::Extends),
                "super_interfaces" => Some(BaseKind::Implements),
                "permits" => None,
                _ => continue,
            };
            for written in children(child_of_kind(clause, "type_list").unwrap_or(clause)) {
                let head = kind.is_none().then_some(SiteKind::Type);
                let term = self.headed_type(written, head, SiteKind::Type);
                let at = syntax::position(head_name(written));
                self.facts.def_mut(class).bases.extend(kind.map(|kind| Base::at(kind, term, at)));
            }
        }
    }

    /// What Java gives a type without its being written.
    fn hidden_members(&mut self, node: Node<'a>, class: DefId, members: &[Member<'a>]) {
        let Def { kind, span, name, ref bases, .. } = *self.facts.def(class);
        let name = self.facts.text(name);
        let is_primitive =
            name.strip_prefix('$').is_some_and(|it| it.starts_with(char::is_lowercase));
        let has_no_base = self.is_prelude && (is_primitive || name == "Object");
        if bases.iter().all(|base| base.kind != BaseKind::Extends) && !has_no_base {
            let own = self.facts.term(Term::Def(class));
            let root = match kind {
                DefKind::Type => self.facts.builtin("Enum", &[own]),
                _ => self.facts.builtin("Object", &[]),
            };
            self.facts.def_mut(class).bases.push(Base::new(
                BaseKind::Includes,
                root,
                span.name.line,
            ));
        }
        if kind == DefKind::Type {
            let own = self.facts.term(Term::Def(class));
            let all = self.array_of(own);
            self.hidden_member(class, "values", DefKind::Method).declared = Some(all);
            let mut name = Param::new(Name::NONE, ParamKind::Plain);
            name.declared = Some(self.facts.builtin("String", &[]));
            let value_of = self.hidden_member(class, "valueOf", DefKind::Method);
            (value_of.declared, value_of.params) = (Some(own), vec![name]);
        }
        let is_abstract = |id: &DefId| {
            let def = self.facts.def(*id);
            def.flags.contains(DefFlags::ABSTRACT)
                && !OF_OBJECT.contains(&self.facts.text(def.name))
        };
        let methods = members
            .iter()
            .filter_map(|it| if let Member::Method(_, def) = it { Some(*def) } else { None });
        let methods: Vec<_> = methods.filter(is_abstract).take(2).collect();
        if node.kind() == "interface_declaration" && !methods.is_empty() {
            // With several, it hides what a base has: a `List` is no function, as an `Iterable` is.
            let method = if let [only] = *methods { Term::Def(only) } else { Term::Nothing };
            let method = self.facts.term(method);
            self.hidden_member(class, FUNCTIONAL, DefKind::Field).value = Some(method);
        }
    }

    fn hidden_member(&mut self, class: DefId, name: &str, kind: DefKind) -> &mut Def {
        let def = Def::new(self.facts.name(name), kind, Some(class), self.facts.def(class).span);
        let def = self.facts.define(def.with_flags(DefFlags::HIDDEN | DefFlags::MEMBER));
        self.facts.def_mut(def)
    }

    fn read_member(&mut self, written: Node<'a>, class: DefId, member: Member<'a>) {
        match member {
            Member::Class(nested) => self.read_class(*nested),
            Member::Fields(node, variables) => {
                for (declarator, def) in variables {
                    self.inside(def, |file| file.read_field(node, declarator, def));
                }
            }
            Member::Method(node, def) => self.inside(def, |file| {
                file.read_method(node, class, def);
                let flags = file.unseen_callers(node, written, file.facts.def(def));
                file.facts.def_mut(def).flags |= flags;
                if flags == DefFlags::IMPLICIT
                    && file.facts.text(file.facts.def(def).name) == "main"
                {
                    file.facts.def_mut(class).flags |= flags;
                }
            }),
            Member::Constant(node, def) => self.inside(def, |file| {
                file.annotations(node);
                let own = file.facts.term(Term::Def(class));
                file.facts.def_mut(def).declared = Some(own);
                if let Some(arguments) = field(node, "arguments") {
                    file.construct(own, Some(arguments), arguments);
                }
                field(node, "body").map(|body| file.anonymous_class(body, own));
            }),
            Member::Component(component, def) => self.inside(def, |file| {
                file.annotations(component.node);
                let ty = component.ty.map(|ty| file.ty(ty, SiteKind::Type));
                let ty = ty.map(|ty| if component.is_rest { file.array_of(ty) } else { ty });
                file.facts.def_mut(def).declared = ty;
            }),
            Member::Initializer(block) => self.statement(block),
        }
    }

    fn read_field(&mut self, node: Node<'a>, declarator: Node<'a>, def: DefId) {
        self.annotations(node);
        let written = field(node, "type");
        let ty = written.map_or(TermId::UNKNOWN, |ty| self.ty(ty, SiteKind::Type));
        let ty = self.with_dimensions(ty, field(declarator, "dimensions"));
        self.facts.def_mut(def).declared = Some(ty);
        let Some(value) = field(declarator, "value") else { return };
        let is_final = has_modifier(node, "final") || node.kind() == "constant_declaration";
        let is_constant = is_final && written.is_some_and(|ty| self.text(ty) == "String");
        let expected = if is_constant { self.instance("String", &[]) } else { self.typed(ty) };
        let value = self.expecting(value, Some(expected));
        // It may be a part of a route's path.
        self.facts.def_mut(def).value = is_constant.then_some(value);
    }

    fn read_method(&mut self, written: Node<'a>, class: DefId, def: DefId) {
        self.decorate(written, def);
        self.type_parameters(written, def);
        self.parameters(written, def);
        let result = field(written, "type").map(|ty| self.ty(ty, SiteKind::Return));
        let result = result.map(|ty| self.with_dimensions(ty, field(written, "dimensions")));
        let constructs = self.facts.def(def).flags.contains(DefFlags::CONSTRUCTOR);
        self.facts.def_mut(def).declared =
            if constructs { Some(self.own_type(class)) } else { result };
        for thrown in child_of_kind(written, "throws").map(children).unwrap_or_default() {
            self.ty(thrown, SiteKind::Type);
        }
        // Templates and mappers name only the property, and so call its accessor unseen.
        if is_accessor(self.facts.def(def), self.facts.text(self.facts.def(def).name)) {
            self.facts.def_mut(def).decorators.push(TermId::EXTERNAL);
        }
        self.field_value(written, "value");
        let Some(body) = field(written, "body") else { return };
        if constructs
            && child_of_kind(body, "explicit_constructor_invocation").is_none()
            && let Some(base) = self.superclass(class)
        {
            self.construct(base, None, body);
        }
        self.function_body(body, result);
    }

    pub(crate) fn superclass(&self, class: DefId) -> Option<TermId> {
        let mut bases = self.facts.def(class).bases.iter();
        bases.find(|base| base.kind == BaseKind::Extends).map(|base| base.term)
    }
}

/// A public `getSize()`, `isOpen()` or `setSize(size)`.
fn is_accessor(method: &Def, name: &str) -> bool {
    let verbs: &[&str] = match method.params.len() {
        0 => &["get", "is"],
        1 => &["set"],
        _ => &[],
    };
    let has =
        |verb: &&str| name.strip_prefix(verb).is_some_and(|it| it.starts_with(char::is_uppercase));
    let is_apart = DefFlags::STATIC | DefFlags::PRIVATE | DefFlags::FILE_PRIVATE;
    verbs.iter().any(has) && !method.flags.intersects(is_apart)
}
