//! Types as terms, and the members of structs and interfaces.
//!
//! Two types that Go takes for the same get terms that the resolver takes for the same, since
//! that decides which methods satisfy an interface.

use ctxgraph_core::facts::{
    Base, BaseKind, Def, DefFlags, DefId, DefKind, Name, SiteKind, Term, TermId,
};

use super::declarations::is_exported;
use super::expressions::Meaning;
use super::file::Extractor;
use super::prelude;
use super::tree::{Field, Kind, Node};

/// Whether the members of a struct or an interface get nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visibility {
    Nodes,
    Hidden,
}

impl<'a> Extractor<'a> {
    /// The term of a type. Each name in it becomes a site of the given kind.
    pub(super) fn type_of(&mut self, node: Node<'a>, site: SiteKind) -> TermId {
        self.nested(TermId::UNKNOWN, |this| this.type_term(node.bare(), site))
    }

    /// The type in a declaration. The fields of a struct that is written there get nodes.
    pub(super) fn declared_type(&mut self, node: Node<'a>) -> TermId {
        if node.kind() != Kind::StructType || self.within.is_none() {
            return self.type_of(node, SiteKind::Type);
        }
        self.nested(TermId::UNKNOWN, |this| {
            this.unnamed_struct(node, Visibility::Nodes, SiteKind::Type)
        })
    }

    pub(super) fn apply(&mut self, of: TermId, args: Vec<TermId>) -> TermId {
        self.facts.term(Term::Apply { of, args: args.into() })
    }

    pub(super) fn unnamed(&mut self, node: Node<'a>, kind: DefKind) -> DefId {
        self.facts.define(Def::new(Name::NONE, kind, self.within, node.span(node)))
    }

    pub(super) fn fields(
        &mut self,
        body: Node<'a>,
        owner: DefId,
        shown: Visibility,
        site: SiteKind,
    ) {
        for field in body.children() {
            let Some(written) = field.field(Field::Type) else { continue };
            let defs: Vec<DefId> =
                field.names().map(|name| self.member(field, name, owner, shown)).collect();
            let Some(&first) = defs.first() else {
                self.embedded_field(field, written, owner, site);
                continue;
            };
            let declared = match shown {
                Visibility::Nodes => self.inside(first, |this| this.declared_type(written)),
                Visibility::Hidden => self.type_of(written, site),
            };
            defs.into_iter().for_each(|def| self.facts.def_mut(def).declared = Some(declared));
        }
    }

    pub(super) fn methods(
        &mut self,
        body: Node<'a>,
        owner: DefId,
        shown: Visibility,
        site: SiteKind,
    ) {
        let mut is_constraint = false;
        for element in body.children() {
            if element.kind() == Kind::MethodElement {
                self.interface_method(element, owner, shown, site);
                continue;
            }
            let embedded = element.bare();
            let (kind, term) = if may_name_interface(embedded) {
                (BaseKind::Extends, self.base_type(embedded, owner, site))
            } else {
                is_constraint = true;
                (BaseKind::Underlying, self.type_of(embedded, site))
            };
            let name = last_name(embedded).unwrap_or(embedded).position();
            self.facts.def_mut(owner).bases.push(Base::at(kind, term, name));
        }
        // No type implements an interface that lists types: it only bounds type parameters.
        self.facts.def_mut(owner).flags.set(DefFlags::STRUCTURAL, !is_constraint);
    }

    fn type_term(&mut self, node: Node<'a>, site: SiteKind) -> TermId {
        match node.kind() {
            Kind::Name | Kind::Selector | Kind::GenericType | Kind::Index => {
                self.type_name(node, site, true)
            }
            Kind::PointerType | Kind::Unary => {
                let of = self.part(node.first(), site);
                self.marked("*", of)
            }
            Kind::ApproximateType => self.part(node.first(), site),
            Kind::SliceType => self.container(prelude::SLICE, node, site),
            Kind::MapType => self.container(prelude::MAP, node, site),
            Kind::ChannelType => self.channel(node, site),
            Kind::ArrayType => self.array(node, site),
            Kind::FunctionType => {
                let def = self.unnamed(node, DefKind::Function);
                self.signature(node, def, site, site);
                self.facts.term(Term::Def(def))
            }
            Kind::StructType => self.unnamed_struct(node, Visibility::Hidden, site),
            Kind::InterfaceType if node.first().is_none() => self.facts.builtin(prelude::ANY, &[]),
            Kind::InterfaceType => {
                let def = self.unnamed(node, DefKind::Interface);
                self.methods(node, def, Visibility::Hidden, site);
                self.facts.term(Term::Def(def))
            }
            Kind::TypeUnion => {
                let terms: Vec<TermId> = node.children().map(|t| self.type_of(t, site)).collect();
                self.facts.union(terms)
            }
            _ => {
                self.evaluate(node);
                TermId::UNKNOWN
            }
        }
    }

    fn part(&mut self, node: Option<Node<'a>>, site: SiteKind) -> TermId {
        node.map_or(TermId::UNKNOWN, |node| self.type_of(node, site))
    }

    /// `T`, `pkg.T` or `T[A]`. The name itself is a site only if `cited`.
    fn type_name(&mut self, node: Node<'a>, site: SiteKind, cited: bool) -> TermId {
        let (term, name) = match (node.kind(), node.first()) {
            (Kind::Name, _) => {
                let found = self.lookup(node.text());
                let builtin = found.meaning == Meaning::Free && prelude::is_type(node.text());
                if found.meaning == Meaning::TypeParameter {
                    self.locals.meet(node.text(), None);
                }
                if builtin || found.meaning == Meaning::TypeParameter {
                    return found.term;
                }
                (found.term, node)
            }
            (Kind::Selector, Some(package)) if package.kind() == Kind::Name => {
                let Some(name) = node.second() else { return TermId::UNKNOWN };
                // Only a package can qualify a type.
                self.locals.meet(package.text(), None);
                let package = self.package_level(package.text()).term;
                (self.facts.member(package, name.text()), name)
            }
            (Kind::GenericType | Kind::Index, Some(generic)) => {
                let of = self.nested(TermId::UNKNOWN, |this| this.type_name(generic, site, cited));
                let args = subscripts(node).map(|arg| self.type_of(arg, site)).collect();
                return self.apply(of, args);
            }
            // The grammar reads `~T[A]` as `(~T)[A]`.
            (Kind::ApproximateType, inner) => return self.part(inner, site),
            _ => {
                self.evaluate(node);
                return TermId::UNKNOWN;
            }
        };
        if cited && name.kind() == Kind::Name {
            self.site(site, term, name.position());
        }
        term
    }

    /// An embedded type. The base itself gives the edge, if what embeds it has a node.
    fn base_type(&mut self, node: Node<'a>, owner: DefId, site: SiteKind) -> TermId {
        if node.kind() == Kind::InterfaceType {
            return self.type_of(node, site);
        }
        let cited = !self.facts.def(owner).has_node();
        self.type_name(node, site, cited)
    }

    fn marked(&mut self, mark: &str, of: TermId) -> TermId {
        let mark = self.facts.name(mark);
        self.facts.term(Term::Marked { mark, of })
    }

    fn container(&mut self, name: &str, node: Node<'a>, site: SiteKind) -> TermId {
        let of = self.facts.builtin(name, &[]);
        let args = node.children().map(|part| self.type_of(part, site)).collect();
        self.apply(of, args)
    }

    fn channel(&mut self, node: Node<'a>, site: SiteKind) -> TermId {
        let channel = self.container(prelude::CHANNEL, node, site);
        match node.text().strip_prefix("chan") {
            None => self.marked("<-chan", channel),
            Some(rest) if rest.trim_start().starts_with("<-") => self.marked("chan<-", channel),
            Some(_) => channel,
        }
    }

    fn array(&mut self, node: Node<'a>, site: SiteKind) -> TermId {
        let length = node.field(Field::Length);
        length.into_iter().for_each(|length| self.evaluate(length));
        let element = self.part(node.field(Field::Type), site);
        let slice = self.facts.builtin(prelude::SLICE, &[element]);
        // Constants are not evaluated: `N` and `pkg.N` are taken for the same length.
        let name = length.map(|length| last_name(length).unwrap_or(length));
        let written = name.filter(|name| name.first().is_none()).map_or("...", Node::text);
        self.marked(written, slice)
    }

    fn unnamed_struct(&mut self, node: Node<'a>, shown: Visibility, site: SiteKind) -> TermId {
        if node.first().is_none() {
            return self.facts.builtin(prelude::EMPTY_STRUCT, &[]);
        }
        let def = self.unnamed(node, DefKind::Class);
        self.fields(node, def, shown, site);
        self.facts.term(Term::Def(def))
    }

    fn member(
        &mut self,
        whole: Node<'a>,
        name: Node<'a>,
        owner: DefId,
        shown: Visibility,
    ) -> DefId {
        let is_method = whole.kind() == Kind::MethodElement;
        let kind = if is_method { DefKind::Method } else { DefKind::Field };
        let def = if shown == Visibility::Nodes {
            self.define(whole, name, kind)
        } else {
            let def = Def::new(self.facts.name(name.text()), kind, None, whole.span(name));
            self.facts.define(def.with_flags(DefFlags::HIDDEN))
        };
        let member = self.facts.def_mut(def);
        member.parent = Some(owner);
        member.flags |= DefFlags::MEMBER;
        member
            .flags
            .set(DefFlags::PRIVATE | DefFlags::SEALED, is_method && !is_exported(name.text()));
        match shown {
            Visibility::Nodes if is_method => self.sign(def, "", whole, None),
            Visibility::Nodes => self.sign_briefly(def, "", whole),
            Visibility::Hidden => {}
        }
        def
    }

    fn interface_method(
        &mut self,
        node: Node<'a>,
        owner: DefId,
        shown: Visibility,
        site: SiteKind,
    ) {
        let Some(name) = node.names().next() else { return };
        let def = self.member(node, name, owner, shown);
        if shown == Visibility::Nodes {
            self.inside(def, |this| this.signature_and_body(node, def));
        } else {
            self.signature(node, def, site, site);
        }
    }

    fn embedded_field(&mut self, field: Node<'a>, written: Node<'a>, owner: DefId, site: SiteKind) {
        let Some(name) = last_name(written) else { return };
        let term = self.base_type(written, owner, site);
        let base = Base::at(BaseKind::Embeds, term, name.position());
        self.facts.def_mut(owner).bases.push(base);
        self.hidden_field(owner, name.text(), term, field.span(name));
    }
}

/// What stands in the brackets of an index or an instantiation.
pub(super) fn subscripts(node: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    let list = node.second().filter(|list| list.kind() == Kind::TypeArguments);
    list.unwrap_or(node).children().skip(usize::from(list.is_none()))
}

/// The `T` of `T`, `pkg.T` or `pkg.T[A]`.
fn last_name(node: Node<'_>) -> Option<Node<'_>> {
    let node = if node.kind() == Kind::GenericType { node.first()? } else { node };
    let node = if node.kind() == Kind::Selector { node.second()? } else { node };
    (node.kind() == Kind::Name).then_some(node)
}

fn may_name_interface(node: Node<'_>) -> bool {
    match node.kind() {
        Kind::Name => matches!(node.text(), "error" | "any") || !prelude::is_type(node.text()),
        Kind::InterfaceType => true,
        _ => last_name(node).is_some(),
    }
}
