//! Paths in types, expressions and patterns: `shelf::Jar::<Tin>::open`.

use ctxgraph_core::facts::{SiteKind, Space, Term, TermId};

use super::crates::context;
use super::file::Extractor;
use super::tree::{Field, Kind, Node, is_capitalised};

impl<'a> Extractor<'a> {
    /// The term of a path, and its last name if that needs a site. The names before it get theirs
    /// here. Local variables are not looked at.
    pub(super) fn path(&mut self, node: Node<'a>, space: Space) -> (TermId, Option<Node<'a>>) {
        match node.kind() {
            Kind::Name if node.text() == "Self" => {
                let ty = self.head("Self", None);
                if space == Space::Type {
                    return (ty, None);
                }
                let instance = self.typed(ty);
                (self.facts.term(Term::ClassOf(instance)), Some(node))
            }
            Kind::Name if self.is_type_parameter(node.word(), space) => {
                self.layout.local(node.start());
                (self.named(node.word(), space), None)
            }
            Kind::Name => (self.named(node.word(), space), Some(node)),
            Kind::Path => {
                let Some(name) = node.field(Field::Name) else { return (TermId::UNKNOWN, None) };
                let Some(before) = node.field(Field::Path) else {
                    return (self.global_head(name.word()), Some(name));
                };
                let own = self.own_associated(name.word()).filter(|_| before.text() == "Self");
                if let Some(alias) = own.filter(|_| space == Space::Type) {
                    return (self.def_term(alias), Some(name));
                }
                let of = self.prefix(before, true);
                (self.path_in(of, name.word()), Some(name))
            }
            Kind::Generic if let Some(of) = node.first() => {
                let (of, name) = self.nested((TermId::UNKNOWN, None), |this| this.path(of, space));
                (self.applied(of, node, SiteKind::Type), name)
            }
            _ => (TermId::UNKNOWN, None),
        }
    }

    /// The first name of `::shop::Jar`: a crate, or in the edition of 2015 a name of the root.
    pub(super) fn global_head(&mut self, name: &str) -> TermId {
        let root = self.facts.module_in(context::OLD_ROOT, context::KEYWORD);
        let places =
            [self.named_crate(name), self.path_in(root, name), self.facts.builtin(name, &[])];
        self.first_of(places)
    }

    /// What stands before a `::`. The innermost module of a path is imported by it.
    fn prefix(&mut self, node: Node<'a>, imports: bool) -> TermId {
        let name =
            node.last_name().filter(|name| !node.is(Kind::Generic) && !is_capitalised(name.word()));
        let Some(name) = name else { return self.type_of(node, SiteKind::Type) };
        let term = match node.field(Field::Path) {
            _ if node.is(Kind::Name) => self.head(name.word(), None),
            None => self.global_head(name.word()),
            Some(before) => {
                let of = self.nested(TermId::UNKNOWN, |this| this.prefix(before, false));
                if name.text() == "super" {
                    self.parent_of(of)
                } else {
                    self.path_in(of, name.word())
                }
            }
        };
        if imports && !self.context.in_template {
            let site = self.site(SiteKind::Import, term, name);
            if matches!(name.text(), "super" | "crate") {
                self.within_family(site);
            }
        } else {
            self.module_names.insert(name.range());
        }
        term
    }
}
