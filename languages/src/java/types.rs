//! Types as they are written.

use ctxgraph_core::facts::{Def, DefFlags, DefId, DefKind, SiteKind, Term, TermId};
use tree_sitter::Node;

use super::file::{File, child_of_kind, children, dotted, field};
use super::imports::package_length;
use crate::syntax;

impl<'a> File<'a> {
    /// Reads a type, with a site of this kind for each class that it names.
    pub(crate) fn ty(&mut self, node: Node<'a>, kind: SiteKind) -> TermId {
        self.headed_type(node, Some(kind), kind)
    }

    /// The same, but the class at its head gets a site of another kind, or none.
    pub(crate) fn headed_type(
        &mut self,
        node: Node<'a>,
        head: Option<SiteKind>,
        rest: SiteKind,
    ) -> TermId {
        self.deeper(|file| file.read_type(node, head, rest)).unwrap_or(TermId::UNKNOWN)
    }

    /// Wraps a type in an array for each `[]` of the node.
    pub(crate) fn with_dimensions(&mut self, ty: TermId, dimensions: Option<Node<'_>>) -> TermId {
        let depth = dimensions.map_or(0, |node| self.text(node).matches('[').count());
        (0..depth).fold(ty, |element, _| self.array_of(element))
    }

    pub(crate) fn array_of(&mut self, element: TermId) -> TermId {
        self.facts.builtin("$Array", &[element])
    }

    pub(crate) fn typed(&mut self, ty: TermId) -> TermId {
        self.facts.term(Term::Typed(ty))
    }

    /// Brings the type parameters of a class or method into the current scope.
    pub(crate) fn type_parameters(&mut self, node: Node<'a>, owner: DefId) {
        let mut bounded = Vec::new();
        for written in field(node, "type_parameters").map(children).unwrap_or_default() {
            let Some(name) = child_of_kind(written, "type_identifier") else { continue };
            let (text, span) = (self.text(name), syntax::span(written, name));
            let def = Def::new(self.facts.name(text), DefKind::TypeParameter, Some(owner), span);
            let def = self.facts.define(def.with_flags(DefFlags::HIDDEN));
            let term = self.facts.term(Term::Def(def));
            self.bind_type(text, term);
            self.facts.def_mut(owner).type_params.push(term);
            bounded.push((def, child_of_kind(written, "type_bound")));
        }
        // A bound may name any of the parameters.
        for (def, bound) in bounded {
            self.facts.def_mut(def).declared = self.all_of(bound.map(children).unwrap_or_default());
        }
    }

    /// `A & B`
    pub(crate) fn all_of(&mut self, written: Vec<Node<'a>>) -> Option<TermId> {
        let types = written.into_iter().map(|ty| self.ty(ty, SiteKind::Type)).collect();
        self.all_at_once(types)
    }

    /// `var`, or Lombok's `val`.
    pub(crate) fn is_inferred(&self, ty: Node<'_>) -> bool {
        self.text(ty) == "var" || self.text(ty) == "val" && self.is_from_lombok("val")
    }

    /// An instance of one of the prelude's types.
    pub(crate) fn instance(&mut self, builtin: &str, args: &[TermId]) -> TermId {
        let ty = self.facts.builtin(builtin, args);
        self.typed(ty)
    }

    /// The type that a dotted name starts with, or is.
    pub(crate) fn qualified(&mut self, path: &[&str]) -> TermId {
        let (package, inner) = path.split_at(package_length(path).unwrap_or(0));
        let Some((class, nested)) = inner.split_first() else { return TermId::UNKNOWN };
        let class = if package.is_empty() {
            self.type_named(class)
        } else {
            self.in_package(&package.join("."), class)
        };
        nested.iter().fold(class, |of, name| self.select(of, name))
    }

    fn read_type(&mut self, node: Node<'a>, head: Option<SiteKind>, rest: SiteKind) -> TermId {
        let parts = children(node);
        match (node.kind(), &parts[..]) {
            ("type_identifier" | "identifier", _) => {
                let term = self.type_named(self.text(node));
                head.map(|kind| self.site(kind, term, node));
                term
            }
            ("scoped_type_identifier" | "scoped_identifier", &[outer, .., name]) => {
                let parts = dotted(node);
                let path = self.texts(&parts);
                let term = if package_length(&path).is_some_and(|at| at + 1 == path.len()) {
                    self.package_region(&parts[..parts.len() - 1]);
                    self.qualified(&path)
                } else {
                    let outer = self.ty(outer, SiteKind::Type);
                    self.select(outer, self.text(name))
                };
                head.map(|kind| self.site(kind, term, name));
                term
            }
            ("generic_type", &[generic, arguments]) => {
                let of = self.headed_type(generic, head, rest);
                let args: Box<_> =
                    children(arguments).into_iter().map(|it| self.ty(it, rest)).collect();
                if args.is_empty() { of } else { self.facts.term(Term::Apply { of, args }) }
            }
            ("array_type", &[element, dimensions]) => {
                let element = self.ty(element, rest);
                self.with_dimensions(element, Some(dimensions))
            }
            ("wildcard", &[.., bound]) if !bound.kind().ends_with("annotation") => {
                self.ty(bound, rest)
            }
            ("wildcard", _) => self.facts.builtin("Object", &[]),
            ("annotated_type", &[ref annotations @ .., ty]) => {
                annotations.iter().for_each(|&annotation| self.statement(annotation));
                self.headed_type(ty, head, rest)
            }
            ("integral_type" | "floating_point_type" | "boolean_type", _) => {
                self.facts.builtin(&format!("${}", self.text(node)), &[])
            }
            ("void_type", _) => TermId::NOTHING,
            _ => TermId::UNKNOWN,
        }
    }
}

/// The `Entry` of `Map.Entry<K, V>`.
pub(crate) fn head_name(mut ty: Node<'_>) -> Node<'_> {
    loop {
        let inner = match ty.kind() {
            "generic_type" => children(ty).first().copied(),
            "scoped_type_identifier" | "annotated_type" => children(ty).pop(),
            _ => None,
        };
        let Some(inner) = inner else { return ty };
        ty = inner;
    }
}
