//! The tree of modules: what each one offers, and what `self`, `super` and `crate` stand for.
//!
//! A file cannot see which module declares it. So a `mod name;` registers its own module and its
//! crate under the path of that file, which then asks for them.

use ctxgraph_core::facts::{
    DefFlags, DefId, DefKind, Export, Registration, SiteKind, Space, Term, TermId,
};

use super::attributes::Attributes;
use super::crates::{context, module_folders, module_stem};
use super::file::{Context, Extractor};
use super::scopes::{Entry, Origin, Scope};
use super::tree::{Field, Node};
use crate::syntax::path;

const PARENT: &str = "parent";
const ROOT: &str = "root";

/// `src/a.rs` has its submodules in `src/a/`, but if it is a crate's root they lie `beside` it. It
/// cannot tell, so it registers for both places, and the second counts only where no other file does.
fn key(what: &str, stem: &str, beside: bool) -> String {
    format!("{what} {} {stem}", if beside { "beside" } else { "of" })
}

impl<'a> Extractor<'a> {
    /// Reads the items of the file, or those of an inline module.
    pub(super) fn module(&mut self, body: Node<'a>, inline: Option<(Node<'a>, DefId)>) {
        let mut scope = Scope { is_module: true, lends_macros: true, ..Scope::default() };
        if let Some((node, def)) = inline {
            let attributes = Attributes::of(node);
            let name = attributes.path.or(node.field(Field::Name).map(Node::word));
            scope.folder = path::child(self.inline_folder(), name.unwrap_or_default());
            scope.lends_macros = attributes.macro_use;
            scope.namespace = Some(def);
        }
        let within = scope.namespace;
        self.with(Context { within, holder: None, self_type: None, ..self.context }, |this| {
            this.in_scope(scope, |this| {
                let declared = this.declare_all(body);
                this.describe_all(declared);
                this.offer_names();
                if this.scope().lends_macros && inline.is_some() {
                    let macros = std::mem::take(&mut this.scope().macros);
                    let outer = this.scopes.len() - 2;
                    this.scopes[outer].macros.extend(macros);
                }
            });
        });
    }

    /// Declares `mod name;`, and gives the term of that module.
    pub(super) fn module_in_file(&mut self, name: Node<'a>, written_path: Option<&str>) -> TermId {
        let folder = self.inline_folder().to_owned();
        let specifier = path::child(&folder, written_path.unwrap_or(name.word()));
        let (own, beside) = module_folders(self.path);
        let (kind, folders) = match written_path {
            None => (context::CHILD, [Some(own), beside]),
            Some(_) if folder.is_empty() => (context::FILE, [Some(path::parent(self.path)), None]),
            Some(_) => (context::INNER_FILE, [Some(own), beside]),
        };
        for (folder, beside) in folders.into_iter().zip([false, true]) {
            if let Some(file) = folder.and_then(|folder| path::join(folder, &specifier)) {
                self.adopt(&file, beside);
            }
        }
        let module = self.facts.module_in(&specifier, kind);
        let site = self.site(SiteKind::Import, module, name);
        // Even a private module may have items that a `pub use` passes on.
        self.facts.site_mut(site).exports = true;
        self.within_family(site);
        module
    }

    /// A module declares its children, and they use its names. Nothing runs in either direction, so
    /// such an import closes no cycle that anyone would want to break.
    pub(super) fn within_family(&mut self, site: usize) {
        self.facts.site_mut(site).types_only = true;
    }

    /// Makes the current module the parent of a file.
    fn adopt(&mut self, file: &str, beside: bool) {
        let parent = self.module_term(self.module_index(self.scopes.len()).unwrap_or(0));
        let root = self.crate_root();
        self.facts.register(&key(PARENT, module_stem(file), beside), parent);
        self.facts.register(&key(ROOT, module_stem(file), beside), root);
        if self.context.left_out.is_some() && !beside {
            self.facts.register(&Registration::inactive_key(module_stem(file)), TermId::NOTHING);
        }
    }

    pub(super) fn crate_root(&mut self) -> TermId {
        self.declared_by(ROOT, "crate")
    }

    /// The module that the scope at `index` is.
    pub(super) fn module_term(&mut self, index: usize) -> TermId {
        match self.scopes[index].namespace {
            Some(def) => self.def_term(def),
            None => self.facts.module_in("self", context::KEYWORD),
        }
    }

    pub(super) fn parent_term(&mut self, index: usize) -> TermId {
        match self.module_index(index) {
            Some(parent) => self.module_term(parent),
            None => self.declared_by(PARENT, "super"),
        }
    }

    /// `super` after the module `of`, as in `super::super`. A file's module is known by its parent
    /// under a name that no item can have.
    pub(super) fn parent_of(&mut self, of: TermId) -> TermId {
        self.path_in(of, "super")
    }

    fn declared_by(&mut self, what: &str, keyword: &str) -> TermId {
        let stem = module_stem(self.path);
        let mut places = vec![self.facts.registered(&key(what, stem, false))];
        if !matches!(path::split(self.path).1, "lib.rs" | "main.rs") {
            places.push(self.facts.registered(&key(what, stem, true)));
        }
        places.push(self.facts.module_in(keyword, context::KEYWORD));
        self.first_of(places)
    }

    fn inline_folder(&self) -> &str {
        self.module_index(self.scopes.len()).map_or("", |index| &self.scopes[index].folder)
    }

    /// Makes the names of the current module known to the others.
    fn offer_names(&mut self) {
        let mut names = Vec::from_iter(std::mem::take(&mut self.scope().names));
        names.sort_unstable_by_key(|(name, _)| *name);
        let has_modules = names.iter().flat_map(|it| &it.1).any(|it| it.origin == Origin::Module);
        for (name, entries) in names {
            let is_public = entries.iter().any(|entry| entry.public);
            let [as_value, as_type] = [Space::Value, Space::Type].map(|space| {
                let is_meant = |entry: &&Entry<'a>| entry.space.is_none_or(|own| own == space);
                let meant: Vec<_> = entries.iter().filter(is_meant).copied().collect();
                (!meant.is_empty()).then(|| self.meaning(&meant, None))
            });
            if as_value == as_type {
                self.offer(name, as_value, None, is_public);
            } else {
                self.offer(name, as_value, Some(Space::Value), is_public);
                self.offer(name, as_type, Some(Space::Type), is_public);
            }
        }
        if has_modules {
            let parent = self.parent_term(self.scopes.len() - 1);
            self.offer("super", Some(parent), Some(Space::Type), false);
        }
    }

    fn offer(&mut self, name: &str, term: Option<TermId>, space: Option<Space>, is_public: bool) {
        let Some(term) = term else { return };
        if self.scope().namespace.is_none() {
            let mut export = Export::new(self.facts.name(name), term);
            (export.space, export.wildcard) = (space, is_public);
            return self.facts.export(export);
        }
        let is_test = |def: DefId| self.facts.def(def).flags.contains(DefFlags::TEST);
        if matches!(*self.facts.get(term), Term::Def(def) if is_test(def)) {
            return;
        }
        let kind = if space == Some(Space::Type) { DefKind::Alias } else { DefKind::Variable };
        let member = self.define_hidden(kind, name, DefFlags::MEMBER);
        let member = self.facts.def_mut(member);
        *(if kind == DefKind::Alias { &mut member.declared } else { &mut member.value }) =
            Some(term);
    }
}
