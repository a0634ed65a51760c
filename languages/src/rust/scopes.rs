//! The names of items, imports and type parameters, by the module or the block that has them.
//!
//! A module does not see the names around it. Where a glob could bring a name, the term lists the
//! places in which the resolver is to look.

use ctxgraph_core::facts::{DefFlags, DefId, DefKind, Space, Term, TermId};
use rustc_hash::FxHashMap;

use super::crates::context;
use super::file::{Context, Extractor};
use super::tree::is_capitalised;
use crate::syntax::flat::NodeId;

#[derive(Default)]
pub(super) struct Scope<'a> {
    /// Unless it is a module, it sees the scope around it.
    pub(super) is_module: bool,
    /// Stands for an inline module, or for the globs of a block.
    pub(super) namespace: Option<DefId>,
    /// Of an inline module: the folder of its submodules, below that of the file.
    pub(super) folder: String,
    /// It has `use super::*`, and that leads to a module of this file.
    pub(super) sees_parent: bool,
    /// It has any other glob.
    pub(super) has_globs: bool,
    /// Its macros are visible after its end: it is a file, or has `#[macro_use]`.
    pub(super) lends_macros: bool,
    pub(super) names: FxHashMap<&'a str, Vec<Entry<'a>>>,
    /// Of an `impl`: each associated type, with the block and its own name.
    pub(super) associated: Vec<(DefId, &'a str, DefId)>,
    /// In the order of their definitions, each with the byte at which it starts.
    pub(super) macros: FxHashMap<&'a str, Vec<(usize, DefId)>>,
}

/// One meaning of a name.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) term: TermId,
    pub(super) origin: Origin<'a>,
    /// The only space in which it counts, if that is known.
    pub(super) space: Option<Space>,
    pub(super) public: bool,
    pub(super) left_out: Option<&'a str>,
    pub(super) in_tests: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin<'a> {
    Item,
    Module,
    TypeParameter,
    /// An alias, with the name of the type that it stands for.
    Alias(&'a str),
    /// A `use`, with the node that binds the name and the name that it has at its source.
    Import(NodeId, &'a str),
}

impl Entry<'_> {
    pub(super) fn is_import(&self) -> bool {
        matches!(self.origin, Origin::Import(..))
    }
}

impl<'a> Extractor<'a> {
    pub(super) fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("the file's own scope is open")
    }

    pub(super) fn in_scope<T>(&mut self, scope: Scope<'a>, run: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(scope);
        let result = run(self);
        self.scopes.pop();
        result
    }

    pub(super) fn bind(
        &mut self,
        name: &'a str,
        term: TermId,
        origin: Origin<'a>,
        space: Option<Space>,
        public: bool,
    ) {
        let Context { left_out, in_tests, .. } = self.context;
        let entry = Entry { term, origin, space, public, left_out, in_tests };
        self.scope().names.entry(name).or_default().push(entry);
    }

    /// The namespace of the innermost scope, which a block gets when it first needs one.
    pub(super) fn namespace(&mut self) -> DefId {
        let known = self.scope().namespace;
        let def =
            known.unwrap_or_else(|| self.define_hidden(DefKind::Namespace, "", DefFlags::empty()));
        *self.scope().namespace.insert(def)
    }

    /// The index of the innermost module among the first `count` scopes.
    pub(super) fn module_index(&self, count: usize) -> Option<usize> {
        self.scopes[..count].iter().rposition(|scope| scope.is_module)
    }

    /// The scope in which a name is sought after this one.
    fn outer(&self, index: usize) -> Option<usize> {
        match &self.scopes[index] {
            scope if !scope.is_module => index.checked_sub(1),
            scope if scope.sees_parent => self.module_index(index),
            _ => None,
        }
    }

    /// The nearest meaning of a name that this file spells out.
    pub(super) fn entry(&self, name: &str, space: Space) -> Option<Entry<'a>> {
        let outward = std::iter::successors(self.scopes.len().checked_sub(1), |&at| self.outer(at));
        let mut entries = outward.filter_map(|at| self.scopes[at].names.get(name)).flatten();
        entries.find(|entry| entry.space.is_none_or(|own| own == space)).copied()
    }

    /// What a name stands for, unless it is a local variable.
    pub(super) fn named(&mut self, name: &str, space: Space) -> TermId {
        self.sought(name, space, None, false)
    }

    /// The first name of a longer path. `import` is the `use` that it stands in, which cannot mean
    /// itself: `use glob::glob`.
    pub(super) fn head(&mut self, name: &str, import: Option<NodeId>) -> TermId {
        let module = self.module_index(self.scopes.len()).unwrap_or(0);
        match name {
            "crate" => self.crate_root(),
            "self" => self.module_term(module),
            "super" => self.parent_term(module),
            "Self" => self.context.self_type.unwrap_or(TermId::UNKNOWN),
            _ => self.sought(name, Space::Type, import, !is_capitalised(name)),
        }
    }

    /// A crate, by the name that this package has for it.
    pub(super) fn named_crate(&mut self, name: &str) -> TermId {
        match name {
            "std" | "core" | "alloc" => self.facts.builtin("std", &[]),
            _ => self.facts.module(name),
        }
    }

    pub(super) fn path_in(&mut self, of: TermId, name: &str) -> TermId {
        let name = self.facts.name(name);
        self.facts.term(Term::Path { of, name })
    }

    fn sought(
        &mut self,
        name: &str,
        space: Space,
        import: Option<NodeId>,
        may_be_crate: bool,
    ) -> TermId {
        let (mut places, mut globs) = (Vec::new(), Vec::new());
        let (mut next, mut reaches_file) = (self.scopes.len().checked_sub(1), false);
        while let Some(at) = next {
            let is_meant = |entry: &&Entry<'a>| {
                entry.space.is_none_or(|own| own == space)
                    && !matches!(entry.origin, Origin::Import(node, _) if Some(node) == import)
            };
            let scope = &self.scopes[at];
            let entries: Vec<_> =
                scope.names.get(name).into_iter().flatten().filter(is_meant).copied().collect();
            globs.extend(scope.namespace.filter(|_| scope.has_globs && entries.is_empty()));
            if !entries.is_empty() {
                places.push(self.meaning(&entries, self.context.left_out));
                // `use shop::open;` may bring only a function, beside a module `open` from elsewhere.
                if !may_be_crate || !entries.iter().all(Entry::is_import) {
                    break;
                }
            }
            reaches_file = at == 0;
            next = self.outer(at).filter(|_| places.is_empty());
        }
        let mut all = Vec::new();
        for namespace in globs {
            let namespace = self.def_term(namespace);
            all.push(self.path_in(namespace, name));
        }
        let is_bound = !places.is_empty();
        all.extend(places);
        if may_be_crate && (!is_bound || reaches_file && import.is_some()) {
            all.push(self.named_crate(name));
            if matches!(name, "std" | "core" | "alloc") {
                return self.first_of(all);
            }
        }
        if !is_bound {
            if import.is_some() {
                let root = self.facts.module_in(context::OLD_ROOT, context::KEYWORD);
                all.push(self.path_in(root, name));
            }
            all.push(if reaches_file {
                self.facts.free(name)
            } else {
                self.facts.builtin(name, &[])
            });
        }
        self.first_of(all)
    }

    /// What the entries of one name and scope stand for, as code under the condition `left_out`
    /// sees them. An item goes before an import, and those of other builds are only possible.
    pub(super) fn meaning(&mut self, entries: &[Entry<'a>], left_out: Option<&str>) -> TermId {
        let mut conditions = [left_out, None].into_iter();
        let build = conditions.find(|&wanted| entries.iter().any(|it| it.left_out == wanted));
        let build = build.unwrap_or(entries[0].left_out);
        let (mut own, twins): (Vec<Entry<'a>>, Vec<_>) =
            entries.iter().partition(|it| it.left_out == build);
        own.sort_by_key(|it| (it.is_import(), it.in_tests != self.context.in_tests));
        let items = own.iter().take_while(|entry| !entry.is_import()).count();
        // Two items of one name belong to builds that differ in their features, or in having tests.
        let (own, others) = own.split_at(if items > 0 { 1 } else { own.len() });
        let twins = twins.iter().chain(others.iter().filter(|entry| !entry.is_import()));
        let mut terms: Vec<_> =
            twins.map(|twin| self.facts.term(Term::Possibly(twin.term))).collect();
        terms.push(self.first_of(own.iter().map(|entry| entry.term)));
        self.facts.union(terms)
    }
}
