//! `use` and `extern crate`. All the names of a scope are bound before any path is read, since one
//! `use` may start with a name that a later one brings.

use ctxgraph_core::facts::{Base, BaseKind, BindingId, SiteKind, Space, Term, TermId, Wildcard};

use super::file::Extractor;
use super::scopes::Origin;
use super::tree::{Field, Kind, Node, is_capitalised};

/// A `use` whose paths have more names than this, all written out, is read no further.
const MAX_NAMES: usize = 100_000;

/// One of the paths that a `use` spells, with its brackets multiplied out.
pub(super) struct Used<'a> {
    /// The node that ends it, which no other path shares.
    end: Node<'a>,
    names: Vec<Node<'a>>,
    /// It starts with `::`.
    is_global: bool,
    binding: Option<BindingId>,
}

impl<'a> Extractor<'a> {
    pub(super) fn declare_use(&mut self, node: Node<'a>) -> Vec<Used<'a>> {
        let mut all = flatten(node);
        for used in &mut all {
            if used.end.is(Kind::Glob) {
                let is_super = matches!(used.names[..], [only] if only.text() == "super");
                let is_inline = self.scope().is_module && self.scopes.len() > 1;
                let scope = self.scope();
                *(if is_super && is_inline {
                    &mut scope.sees_parent
                } else {
                    &mut scope.has_globs
                }) = true;
                if self.scopes.len() > 1 {
                    self.namespace();
                }
                continue;
            }
            let Some(source) = used.names.last().map(|name| name.word()) else { continue };
            let name = used.end.field(Field::Alias).map_or(source, Node::word);
            let bound = self.facts.name(name);
            let binding = *used.binding.insert(self.facts.binding(bound));
            let term = self.facts.term(Term::Binding(binding));
            if node.tokens().public {
                self.other_name(name, source);
            }
            if name != "_" {
                let origin = Origin::Import(used.end.id(), source);
                self.bind(name, term, origin, None, node.tokens().public);
            }
        }
        all
    }

    pub(super) fn describe_use(&mut self, node: Node<'a>, all: Vec<Used<'a>>) {
        for used in all {
            let Some((&last, before)) = used.names.split_last() else { continue };
            let term = self.used_path(&used.names, &used);
            self.name_modules(before, &used);
            let site = self.site(SiteKind::Import, term, last);
            self.facts.site_mut(site).exports = node.tokens().public;
            let is_upward = |name: &Node<'_>| matches!(name.text(), "super" | "crate");
            let module = if used.binding.is_some() { before } else { &used.names };
            if self.context.in_tests || !module.is_empty() && module.iter().all(is_upward) {
                self.within_family(site);
            }
            match used.binding {
                Some(binding) => {
                    self.facts.bind(binding, term);
                    if is_capitalised(last.word()) && last.word().contains(char::is_lowercase) {
                        self.bring(term);
                    }
                }
                None => self.glob(term, node.tokens().public, module.iter().all(is_upward)),
            }
        }
    }

    pub(super) fn extern_crate(&mut self, node: Node<'a>) {
        let Some(name) = node.field(Field::Name) else { return };
        let term =
            if name.text() == "self" { self.crate_root() } else { self.named_crate(name.word()) };
        self.site(SiteKind::Import, term, name);
        let bound = node.field(Field::Alias).unwrap_or(name).word();
        self.bind(bound, term, Origin::Item, Some(Space::Type), node.tokens().public);
    }

    /// Takes in the names of a module or an enum. A module sees even the private names of those
    /// above it.
    pub(super) fn glob(&mut self, from: TermId, is_public: bool, is_upward: bool) {
        let is_twin = self.context.left_out.is_some() && self.scopes.len() == 1;
        let from = if is_twin { self.facts.term(Term::Possibly(from)) } else { from };
        if self.scopes.len() > 1 {
            let namespace = self.namespace();
            self.facts.def_mut(namespace).bases.push(Base::new(BaseKind::Includes, from, 0));
            return self.bring(from);
        }
        let from = if is_twin { from } else { self.typed(from) };
        let mut wildcard = Wildcard::new(from, true, is_public);
        wildcard.private = is_upward;
        match (is_twin, self.context.in_tests) {
            (false, false) => self.facts.wildcard(wildcard),
            (false, true) => self.late_globs.insert(0, wildcard),
            (true, _) => self.late_globs.push(wildcard),
        }
    }

    /// Lets the file call the methods of this trait, or of the traits of this module.
    fn bring(&mut self, term: TermId) {
        if self.brought.insert(term) {
            let from = self.typed(term);
            self.facts.wildcard(Wildcard::new(from, false, false));
        }
    }

    fn used_path(&mut self, names: &[Node<'a>], used: &Used<'a>) -> TermId {
        let [first, rest @ ..] = names else { return TermId::UNKNOWN };
        let head = match first.word() {
            name if used.is_global => self.global_head(name),
            name if rest.is_empty()
                && !used.end.is(Kind::Glob)
                && let Some(own) = self.macro_before(name, *first) =>
            {
                own
            }
            name => self.head(name, Some(used.end.id())),
        };
        rest.iter().fold(head, |of, name| match name.word() {
            "super" => self.parent_of(of),
            name => self.path_in(of, name),
        })
    }

    /// The names before the last are those of modules, but for the enum in `use Shape::Circle`.
    fn name_modules(&mut self, names: &[Node<'a>], used: &Used<'a>) {
        for (at, &name) in names.iter().enumerate() {
            if at + 1 == names.len() && is_capitalised(name.word()) {
                let term = self.used_path(names, used);
                self.site(SiteKind::Type, term, name);
            } else {
                self.module_names.insert(name.range());
            }
        }
    }
}

/// The paths of a `use`, in order.
fn flatten(declaration: Node<'_>) -> Vec<Used<'_>> {
    let (mut all, mut count) = (Vec::new(), 0);
    let start = |node| Used { end: node, names: Vec::new(), is_global: false, binding: None };
    let mut pending = Vec::from_iter(declaration.field(Field::Value).map(start));
    while let Some(mut used) = pending.pop().filter(|_| count < MAX_NAMES) {
        let node = used.end;
        let (path, list) = match node.kind() {
            Kind::List => (None, Some(node)),
            Kind::UseList => (node.field(Field::Path), node.field(Field::Value)),
            Kind::UseAs => (node.field(Field::Path), None),
            Kind::Glob => (node.first(), None),
            _ => (Some(node), None),
        };
        let (mut next, own) = (path, used.names.len());
        while let Some(path) = next {
            next = path.field(Field::Path).filter(|_| path.is(Kind::Path));
            used.is_global |= path.is(Kind::Path) && next.is_none();
            // `use shop::{self}` is `use shop`.
            let name = path.last_name().filter(|name| own == 0 || name.text() != "self");
            used.names.extend(name);
        }
        used.names[own..].reverse();
        count += used.names.len();
        let Some(list) = list else {
            all.push(used);
            continue;
        };
        let before = pending.len();
        count += used.names.len() * list.children().count();
        let each = list.children().take_while(|_| count < MAX_NAMES);
        pending.extend(each.map(|end| Used { end, names: used.names.clone(), ..used }));
        pending[before..].reverse();
    }
    all
}
