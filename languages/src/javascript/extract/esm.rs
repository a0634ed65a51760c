//! `import` and `export`, and what a file without either shares with others.

use ctxgraph_core::facts::{DefId, DefKind, Export, SiteKind, Space, Term, TermId, Wildcard};
use rustc_hash::FxHashSet;

use super::Extractor;
use super::statements::declaration;
use crate::javascript::marks;
use crate::javascript::modules::{AUTO_IMPORTS, REQUIRED};
use crate::javascript::scopes::{SymbolId, declared_names};
use crate::javascript::tree::{Field, Kind, Mark, Node};

/// The scope of ambient declarations, and the specifier that is located to it.
const GLOBAL_SCOPE: &str = "global";
const GLOBAL_SPECIFIER: &str = "<global>";

#[derive(Default)]
pub(super) struct Module {
    /// The symbols that are exported under their own names already.
    exported: FxHashSet<SymbolId>,
}

impl<'t> Extractor<'t> {
    /// Reads the file's imports, which hold from its first line on.
    pub(super) fn imports(&mut self) {
        let statements = self.tree.root().children().chain(self.tree.declared_in_docs());
        statements.filter(|node| node.is(Kind::Import)).for_each(|node| self.import(node));
    }

    /// The module that a string names.
    pub(super) fn import_site(&mut self, specifier: Node<'t>) -> TermId {
        let is_call = |node: Node<'_>| {
            node.is(Kind::Call) && node.first().is_some_and(|it| !it.is(Kind::ImportKeyword))
        };
        let around = specifier.parent();
        let is_required =
            around.is(Kind::ImportRequire) || is_call(around) || is_call(around.parent());
        // Only a package can offer one file to `require` and another to `import`.
        let differs = is_required && !specifier.word().starts_with('.');
        let module = self.facts.module_in(specifier.word(), if differs { REQUIRED } else { "" });
        self.facts.site(SiteKind::Import, module, self.within, specifier.position());
        self.worker_import(specifier);
        module
    }

    pub(super) fn import(&mut self, node: Node<'t>) {
        let required = node.child(Kind::ImportRequire);
        let Some(source) = required.unwrap_or(node).field(Field::Source) else { return };
        let module = self.import_site(source);
        declared_names(node, &mut |name| {
            let value = match name.parent().kind() {
                Kind::Specifier => {
                    self.imported(module, name.parent().first().unwrap_or(name), name)
                }
                Kind::ImportClause => self.imported_default(module, name),
                _ => module,
            };
            self.bind_definition(name, value);
        });
    }

    fn imported(&mut self, module: TermId, name: Node<'t>, alias: Node<'t>) -> TermId {
        let member = self.facts.member(module, name.word());
        self.site(SiteKind::Import, member, name);
        match name.word() {
            "default" => self.imported_default(module, alias),
            _ => member,
        }
    }

    /// `name` is the importer's choice, and most often that of the definition. A CommonJS module
    /// without a `default` is its own default export.
    fn imported_default(&mut self, module: TermId, name: Node<'t>) -> TermId {
        let default = self.facts.member(module, "default");
        if name.word() != "default" {
            self.site(SiteKind::Import, default, name);
        }
        self.first(default, module)
    }

    /// `import A = B.C`.
    pub(super) fn import_alias(&mut self, node: Node<'t>) {
        let Some((name, value)) = node.first().zip(node.last()) else { return };
        let value = self.type_name(value, Space::Value).unwrap_or(TermId::UNKNOWN);
        self.bind_definition(name, value);
    }

    pub(super) fn export(&mut self, node: Node<'t>) {
        if node.has(Mark::Default) && self.vue_default_export(node).is_some() {
            return;
        }
        if let Some(declared) = node.field(Field::Declaration) {
            self.statement(declared);
            let def = declared.field(Field::Name).and_then(|name| self.earlier_def(name));
            return self.export_declared(node, declaration(declared), def);
        }
        let module = node.field(Field::Source).map(|source| self.import_site(source));
        let part =
            node.children().find(|part| !part.is(Kind::Decorator) && part.role() != Field::Source);
        match (part, module) {
            (None, Some(module)) => self.facts.wildcard(Wildcard::new(module, false, true)),
            (Some(all), Some(module)) if all.is(Kind::AllAs) => {
                self.add_export(all.first().map_or("default", Node::word), module, None);
            }
            (Some(list), _) if list.is(Kind::Specifiers) => {
                list.children().for_each(|specifier| self.export_specifier(specifier, module));
            }
            (Some(value), None) if node.has(Mark::Default) => self.export_default(node, value),
            (Some(value), None) if node.has(Mark::Assign) => {
                self.label_default(value, node, node, true);
                let value = self.exported_expression(value);
                if self.namespace.is_none() {
                    self.set_module_value(value);
                }
            }
            _ => {}
        }
    }

    /// Exports a declaration that has been read, and whose definition is `def`.
    pub(super) fn export_declared(
        &mut self,
        export: Node<'t>,
        declared: Node<'t>,
        def: Option<DefId>,
    ) {
        match def.filter(|_| export.has(Mark::Default)) {
            Some(def) => {
                let term = self.term(Term::Def(def));
                self.add_export("default", term, None);
            }
            None => self.export_names(declared),
        }
    }

    fn export_specifier(&mut self, specifier: Node<'t>, module: Option<TermId>) {
        let local = specifier.field(Field::Name).unwrap_or(specifier);
        let alias = specifier.field(Field::Alias).unwrap_or(local);
        let name = alias.word();
        match module {
            Some(module) => {
                let member = self.imported(module, local, alias);
                self.add_export(name, member, None);
            }
            None => self.export_local(name, local),
        }
    }

    /// Exports the value and the type that a name stands for.
    fn export_local(&mut self, name: &str, local: Node<'t>) {
        let [value, declared] =
            [Space::Value, Space::Type].map(|space| self.scopes.find(local, space));
        for (symbol, space) in
            [(value, Space::Value), (declared.filter(|&t| Some(t) != value), Space::Type)]
        {
            let Some(symbol) = symbol else { continue };
            let term = self.general(symbol);
            let is_split = value.zip(declared).is_some_and(|(value, declared)| value != declared);
            self.site(
                if space == Space::Value { SiteKind::Value } else { SiteKind::Type },
                term,
                local,
            );
            self.add_export(name, term, Some(space).filter(|_| is_split));
        }
    }

    fn export_default(&mut self, export: Node<'t>, value: Node<'t>) {
        if value.is(Kind::Identifier) {
            return self.export_local("default", value);
        }
        let defined = self.label_default(value, export, export, false);
        let mut term = self.expression(value);
        if let Some(def) = defined.and_then(|defined| self.def_at(defined)) {
            term = self.term(Term::Def(def));
        } else if value.bare().last_name().is_none()
            && !matches!(self.facts.get(term), Term::Def(_))
        {
            let label = self.label("default", export, export);
            let variable = self.define_data(label, DefKind::Variable, Some(value));
            self.facts.def_mut(variable).value = Some(term);
            term = self.term(Term::Def(variable));
            self.export_wrapped(value);
        }
        self.add_export("default", term, None);
    }

    /// The value of `export = …`, which may also name a type.
    fn exported_expression(&mut self, value: Node<'t>) -> TermId {
        let named =
            value.is(Kind::Identifier).then(|| self.type_name(value, Space::Value)).flatten();
        named.unwrap_or_else(|| self.expression(value))
    }

    /// Exports the names that a declaration introduces, from the file or the current namespace.
    pub(super) fn export_names(&mut self, declared: Node<'t>) {
        let space = matches!(declared.kind(), Kind::Interface | Kind::Alias).then_some(Space::Type);
        declared_names(declared, &mut |name| {
            let Some(symbol) = self.scopes.declared_by(name) else { return };
            if !self.module.exported.insert(symbol) {
                return;
            }
            let own = |def| {
                self.facts.def(def).parent == self.namespace && !declared.is(Kind::ImportAlias)
            };
            if let Some((namespace, def)) =
                self.namespace.zip(self.variables[symbol.index()].def.filter(|&d| own(d)))
            {
                return self.adopt(namespace, def);
            }
            // A class further down may yet take over the name of an interface.
            let merges = self.scopes.find(name, Space::Value) == Some(symbol);
            let term =
                if merges && space.is_some() { self.forward(symbol) } else { self.general(symbol) };
            let has_type = self.scopes.find(name, Space::Type).is_some_and(|other| other != symbol);
            let space = if space.is_none() && has_type {
                Some(Space::Value)
            } else {
                space.filter(|_| !merges)
            };
            self.add_export(name.text(), term, space);
        });
    }

    pub(super) fn export_all(&mut self, block: Node<'t>) {
        for declared in block.children().map(declaration) {
            if is_declaration(declared) {
                self.export_names(declared);
            }
        }
    }

    pub(super) fn add_export(&mut self, name: &str, term: TermId, space: Option<Space>) {
        if let Some(namespace) = self.namespace {
            self.hidden_field(namespace, name, term);
            return;
        }
        let mut export = Export::new(self.facts.name(name), term);
        (export.space, export.wildcard) = (space, name != "default");
        self.facts.export(export);
    }

    /// Settles what the file shares without `export`, and lets it see what others share.
    pub(super) fn finish_module(&mut self, path: &str) {
        let root = self.tree.root();
        let has = |kind| root.children().any(|statement| statement.is(kind));
        let is_script = !has(Kind::Import) && !has(Kind::Export) && !self.commonjs.is_used;
        let is_global = |node: &Node<'_>| node.is(Kind::Ambient) && node.has(Mark::Global);
        let globals: Vec<_> = root.children().filter(is_global).map(declaration).collect();
        let lists_exports =
            |node: Node<'_>| node.is(Kind::Export) && node.field(Field::Declaration).is_none();

        if is_script && self.typescript && (self.ambient || root.children().all(is_ambient)) {
            self.share_globally(&[root]);
        } else if is_script && !marks::is_test(path) {
            // Scripts share one global object, but only those that are loaded together. A folder is
            // the best sign of that.
            let folder = crate::syntax::path::parent(path);
            self.facts.place_mut().scope = Some(format!("scripts:{folder}"));
            self.export_all(root);
        } else if !globals.is_empty() && self.facts.facts().exports.is_empty() {
            self.share_globally(&globals);
        } else if self.ambient && !root.children().any(lists_exports) {
            self.export_all(root);
        }
        let global = self.facts.module(GLOBAL_SPECIFIER);
        self.facts.wildcard(Wildcard::new(global, true, false));
        let auto_imports = self.facts.module(AUTO_IMPORTS);
        self.facts.wildcard(Wildcard::new(auto_imports, true, false));
        self.export_for_auto_import(path);
    }

    /// Nuxt imports the default export of `composables/use-cart.ts` as `useCart`.
    fn export_for_auto_import(&mut self, path: &str) {
        let (folder, file) = crate::syntax::path::split(path);
        if !matches!(crate::syntax::path::split(folder).1, "composables" | "utils") {
            return;
        }
        let mut words = file.split('.').next().unwrap_or(file).split('-');
        let mut name = words.next().unwrap_or_default().to_owned();
        for mut letters in words.map(str::chars) {
            name.extend(
                letters.next().map(|it| it.to_ascii_uppercase()).into_iter().chain(letters),
            );
        }
        let facts = self.facts.facts();
        let exported = |name| facts.exports.iter().find(|it| facts.names.get(it.name) == name);
        if let (Some(&Export { term, .. }), None) = (exported("default"), exported(&name)) {
            let mut export = Export::new(self.facts.name(&name), term);
            export.wildcard = false;
            self.facts.export(export);
        }
    }

    fn share_globally(&mut self, blocks: &[Node<'t>]) {
        self.facts.place_mut().scope = Some(GLOBAL_SCOPE.to_owned());
        for &block in blocks {
            self.export_all(block);
            // An interface may add to a built-in type of its name.
            let interfaces =
                block.children().map(declaration).filter(|node| node.is(Kind::Interface));
            for name in interfaces.filter_map(|interface| interface.field(Field::Name)) {
                let builtin = self.facts.builtin(name.text(), &[]);
                self.earlier_def(name).into_iter().for_each(|def| self.include(def, builtin));
            }
        }
    }
}

fn is_declaration(node: Node<'_>) -> bool {
    use Kind::{Alias, ClassDeclaration, Enum, FunctionDeclaration, FunctionSignature};
    matches!(node.kind(), Alias | ClassDeclaration | Enum | FunctionDeclaration | FunctionSignature)
        || matches!(node.kind(), Kind::Interface | Kind::Namespace | Kind::Variables)
}

fn is_ambient(statement: Node<'_>) -> bool {
    matches!(statement.kind(), Kind::Ambient | Kind::Interface | Kind::Alias)
}
