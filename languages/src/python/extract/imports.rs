//! What a module takes from others, and what it offers them.
//!
//! A specifier is the dotted name as written, with its leading dots.

use ctxgraph_core::facts::{DefFlags, DefId, Export, Site, SiteKind, Term, TermId, Wildcard};
use rustc_hash::{FxHashMap, FxHashSet};

use super::scopes::{ScopeId, VarId};
use super::{Extractor, bound};
use crate::python::tree::{Kind, Node};

/// What is known about the module's names as a whole.
#[derive(Default)]
pub(super) struct Interface<'t> {
    pub(super) has_wildcard: bool,
    /// The functions that are declared never to return.
    pub(super) never_return: FxHashSet<&'t str>,
    /// The functions whose overloads still wait for an implementation.
    pub(super) overloaded: FxHashMap<(ScopeId, &'t str), DefId>,
    pub(super) wildcards: Vec<TermId>,
    /// The modules that `import a.b` names, by their parent and their last name.
    submodules: FxHashMap<(TermId, &'t str), TermId>,
    /// The names that `global` statements list.
    globals: Vec<Node<'t>>,
    /// The names in `__all__`, if there is one.
    public: Option<FxHashSet<&'t str>>,
    /// The strings that spell those.
    listed: Vec<Node<'t>>,
    /// `__all__` holds more than its literals say.
    is_open: bool,
}

impl Interface<'_> {
    /// Whether `__all__` lists a name.
    pub(super) fn lists(&self, name: &str) -> bool {
        self.public.as_ref().is_some_and(|public| public.contains(name))
    }
}

impl<'t> Extractor<'t> {
    /// Notes the statements that change what a name means far from where they stand.
    pub(super) fn survey(&mut self, root: Node<'t>) {
        root.visit(|node| {
            match node.kind() {
                Kind::Wildcard => self.interface.has_wildcard = true,
                Kind::Global => self.interface.globals.extend(node.children()),
                Kind::Nonlocal => self.scopes.nonlocal.extend(node.children().map(|n| n.text())),
                _ => {}
            }
            !node.is(Kind::Expression)
        });
    }

    pub(super) fn import(&mut self, statement: Node<'t>) {
        for item in statement.children() {
            let dotted = if item.is(Kind::Aliased) { item.first() } else { Some(item) };
            let (Some(dotted), Some(name)) = (dotted, bound::imported_as(item)) else { continue };
            let whole = self.module_named(dotted);
            self.site(SiteKind::Import, whole, dotted.last_name().unwrap_or(dotted));
            let value = if item.is(Kind::Aliased) { whole } else { self.outermost_package(dotted) };
            self.bind_import(name, value, true);
        }
    }

    /// The `a` that `import a.b.c` binds, from which `a.b` and `a.b.c` can then be reached.
    fn outermost_package(&mut self, dotted: Node<'t>) -> TermId {
        const MAX_PARTS: usize = 32;
        let (mut specifier, mut modules) = (String::new(), Vec::new());
        for part in dotted.children().take(MAX_PARTS) {
            specifier.push_str(self.text(part));
            let module = self.facts.module(&specifier);
            if let Some(&parent) = modules.last() {
                self.interface.submodules.insert((parent, self.text(part)), module);
            }
            modules.push(module);
            specifier.push('.');
        }
        modules.first().copied().unwrap_or(TermId::UNKNOWN)
    }

    pub(super) fn imported_submodule(&self, of: TermId, name: &str) -> Option<TermId> {
        self.specifier(of).and_then(|_| self.interface.submodules.get(&(of, name)).copied())
    }

    pub(super) fn import_from(&mut self, statement: Node<'t>) {
        let mut items = statement.children();
        let Some(module) = items.next().map(|from| self.module_named(from)) else { return };
        for item in items {
            if item.is(Kind::Wildcard) {
                self.site(SiteKind::Import, module, item);
                self.interface.wildcards.push(module);
                continue;
            }
            let original = if item.is(Kind::Aliased) { item.first() } else { Some(item) };
            let (Some(original), Some(name)) = (original, bound::imported_as(item)) else {
                continue;
            };
            let value = self.facts.member(module, self.text(original));
            self.site(SiteKind::Import, value, original);
            self.bind_import(name, value, name.text() != original.text());
        }
    }

    fn module_named(&mut self, node: Node<'t>) -> TermId {
        let is_layout = |c: char| c.is_whitespace() || c == '\\';
        match self.text(node) {
            spaced if spaced.contains(is_layout) => {
                self.facts.module(&spaced.replace(is_layout, ""))
            }
            specifier => self.facts.module(specifier),
        }
    }

    /// With `is_alias`, the name is not that of any definition which it stands for.
    fn bind_import(&mut self, name: Node<'t>, value: TermId, is_alias: bool) {
        let var = self.scopes.local(self.text(name));
        self.scopes.var_mut(var).aliases += u32::from(is_alias);
        self.write_named(self.text(name), value);
        if let Some(class) = self.scopes.current().class.filter(|_| self.in_class()) {
            let field = self.field(class, name, name, DefFlags::STATIC);
            self.given.extend(field.map(|field| (field, value)));
        }
    }

    /// Takes in a value that `__all__` is given or extended by.
    pub(super) fn extend_public_names(&mut self, value: Node<'t>) {
        let Interface { public, listed, is_open, .. } = &mut self.interface;
        let public = public.get_or_insert_default();
        value.visit(|node| {
            let holds_more = matches!(
                node.kind(),
                Kind::List | Kind::Tuple | Kind::Binary | Kind::Parenthesized
            );
            match node.literal() {
                Some(name) => {
                    public.insert(name);
                    listed.push(node);
                }
                None => *is_open |= !holds_more,
            }
            holds_more
        });
    }

    /// Settles what each of the module's names is once its statements have run, and exports it.
    pub(super) fn export_module(&mut self) {
        for name in std::mem::take(&mut self.interface.globals) {
            let var = self.scopes.global(self.text(name));
            if self.scopes.var(var).writes == 0 && self.scopes.var(var).def.is_none() {
                self.module_variable(var, name, name);
            }
        }
        for var in self.scopes.globals() {
            let term = self.settle(var);
            self.scopes.var_mut(var).settled = Some(term);
            let text = self.scopes.var(var).name;
            let mut export = Export::new(self.facts.name(text), term);
            export.wildcard = match &self.interface.public {
                Some(public) if public.contains(text) => true,
                Some(_) if !self.interface.is_open => false,
                _ => !text.starts_with('_'),
            };
            self.facts.export(export);
        }
        self.note_listed_names();
        // The last `import *` that has a name wins.
        for &module in self.interface.wildcards.iter().rev() {
            self.facts.wildcard(Wildcard::new(module, true, true));
        }
    }

    /// A name in `__all__` refers to its definition, and only offers it to other files.
    fn note_listed_names(&mut self) {
        for string in std::mem::take(&mut self.interface.listed) {
            let name = string.literal().unwrap_or_default();
            let term = if self.scopes.global_value(name).is_some() {
                let var = self.scopes.global(name);
                self.scopes.var(var).settled
            } else {
                self.interface.has_wildcard.then(|| self.facts.free(name))
            };
            if let Some(term) = term {
                let mut site = Site::new(SiteKind::Value, term, None, string.name_position());
                site.exports = true;
                self.facts.add_site(site);
            }
        }
    }

    fn settle(&mut self, var: VarId) -> TermId {
        let variable = self.scopes.var(var);
        let (def, is_named, writes) = (variable.def, variable.is_named, variable.writes);
        let value = match self.flow.get(var) {
            Some(value) => value,
            None if writes == 0 => TermId::NOTHING,
            None => self.anywhere(var),
        };
        let Some(def) = def else { return value };
        let own = self.facts.term(Term::Def(def));
        if !is_named {
            self.given.push((def, value));
            return own;
        }
        // In `try: import x / except: x = stand_in`, the import stays what it is.
        let (mut named, assigned): (Vec<_>, Vec<_>) =
            self.alternatives(value).into_iter().partition(|&choice| {
                self.def_id(choice).is_some()
                    || self.specifier(choice).is_some()
                    || self.origin(choice).is_some()
            });
        self.given.extend(assigned.iter().map(|&value| (def, value)));
        if named.is_empty() || assigned.iter().any(|&value| value != TermId::NOTHING) {
            named.push(own);
        }
        self.facts.union(named)
    }
}
