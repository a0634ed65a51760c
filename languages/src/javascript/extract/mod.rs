//! Turns one file's syntax into facts, in a single walk in the order of evaluation.
//!
//! Chains of calls, operators, assignments and `else if` are loops. Other nesting is recursion, up
//! to [`syntax::MAX_DEPTH`].

mod assignments;
mod branches;
mod bundlers;
mod callbacks;
mod calls;
mod classes;
mod collections;
mod commonjs;
mod components;
mod declarations;
mod definitions;
mod duties;
mod erased;
mod esm;
mod expressions;
mod file_routes;
mod flow;
mod functions;
mod holders;
mod idioms;
mod jsx;
mod keys;
mod layout;
mod literals;
mod members;
mod narrowing;
mod objects;
mod providers;
mod quotes;
mod signatures;
mod statements;
mod strings;
mod types;
mod variables;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{BindingId, DefId, Facts, FactsBuilder, SiteKind, Term, TermId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::markup::{ComponentFile, Embedded};
use super::scopes::Scopes;
use super::tree::{Dialect, Node, Tree};
use super::{jsdoc, marks};
use crate::syntax::{self, values::HeldCalls};

pub(super) use components::extract;

/// The file that a script comes from.
#[derive(Clone, Copy)]
struct Source<'a> {
    path: &'a str,
    /// The extension that tells the script's dialect, in lower case.
    suffix: &'a str,
    /// How long the file is. Whatever the script has beyond that was a template.
    length: usize,
    /// Its parts, if it is markup.
    file: Option<&'a ComponentFile>,
}

impl Source<'_> {
    fn dialect(self, text: &str) -> Dialect {
        match self.suffix {
            "ts" | "mts" | "cts" => Dialect::TypeScript,
            "tsx" => Dialect::Tsx,
            // Most of Flow's annotations are TypeScript's too.
            _ if text[..text.floor_char_boundary(1000)].contains(" @flow") => Dialect::Tsx,
            _ => Dialect::JavaScript,
        }
    }
}

/// Gives the facts of a script, and those of its strings that are templates.
fn extract_script(source: Source<'_>, text: &str) -> Result<(Facts, Vec<Embedded>), LanguageError> {
    let Source { path, suffix, .. } = source;
    let typescript = matches!(suffix, "ts" | "mts" | "cts" | "tsx");
    let (tree, damage) = Tree::parse(text, source.dialect(text), !typescript)?;
    let mut scopes = Scopes::of(&tree, syntax::MAX_DEPTH).ok_or_else(syntax::too_deep)?;
    components::declare_implicit_names(source, &tree, &mut scopes);

    let ambient = path.to_ascii_lowercase().ends_with(&format!(".d.{suffix}"));
    let mut extractor = Extractor::new(&tree, &scopes, source, typescript, ambient);
    extractor.file(path);
    extractor.mark_duties();
    extractor.file_routes(path);
    let mut facts = extractor.refusal.map_or(Ok(extractor.facts), Err)?;
    damage.iter().for_each(|region| facts.damage(region.line, region.end_line));
    facts.set_summary(jsdoc::file_summary(&tree));
    if marks::is_test(path) {
        facts.mark_test();
    }
    if marks::is_generated(path, &tree) {
        facts.mark_generated();
    }
    Ok((facts.finish(), extractor.components.embedded))
}

struct Extractor<'t> {
    tree: &'t Tree<'t>,
    scopes: &'t Scopes<'t>,
    facts: FactsBuilder,
    typescript: bool,
    /// Inside a declaration file or a `declare`, where a declaration is exported without a keyword.
    ambient: bool,
    /// The innermost definition around the node that is being read.
    within: Option<DefId>,
    /// The namespace that `export` adds to.
    namespace: Option<DefId>,
    /// The kind of site that naming a type makes.
    type_site: SiteKind,
    /// A name that makes no site: that of a base, or of a member that is being defined.
    declaring: Option<Node<'t>>,
    frame: functions::Frame,
    /// The value of each expression that has been read, by node.
    values: Vec<TermId>,
    /// Parameters about which nothing can ever be known.
    opaque: FxHashSet<TermId>,
    /// The unread parts of the chains that are being read.
    chain: Vec<Node<'t>>,
    variables: Vec<variables::Variable>,
    /// The binding that stands for each value that is called through a local variable.
    copies: FxHashMap<TermId, BindingId>,
    held: HeldCalls,
    callbacks: callbacks::Callbacks,
    is_test: bool,
    definitions: definitions::Definitions<'t>,
    members: members::Members<'t>,
    collections: collections::Collections,
    flow: flow::Flow,
    module: esm::Module,
    commonjs: commonjs::CommonJs,
    source: Source<'t>,
    components: components::Components,
    depth: u32,
    refusal: Option<LanguageError>,
}

impl<'t> Extractor<'t> {
    fn new(
        tree: &'t Tree<'t>,
        scopes: &'t Scopes<'t>,
        source: Source<'t>,
        typescript: bool,
        ambient: bool,
    ) -> Self {
        Self {
            tree,
            scopes,
            facts: FactsBuilder::new(),
            typescript,
            ambient: ambient && typescript,
            within: None,
            namespace: None,
            type_site: SiteKind::Type,
            declaring: None,
            frame: functions::Frame::default(),
            values: vec![TermId::UNKNOWN; tree.len()],
            opaque: FxHashSet::default(),
            chain: Vec::new(),
            variables: scopes.ids().map(|_| variables::Variable::default()).collect(),
            copies: FxHashMap::default(),
            held: HeldCalls::default(),
            callbacks: callbacks::Callbacks::default(),
            is_test: marks::is_test(source.path),
            definitions: definitions::Definitions::default(),
            members: members::Members::default(),
            collections: collections::Collections::default(),
            flow: flow::Flow::new(scopes.ids()),
            module: esm::Module::default(),
            commonjs: commonjs::CommonJs::default(),
            source,
            components: components::Components::default(),
            depth: 0,
            refusal: None,
        }
    }

    fn file(&mut self, path: &str) {
        self.imports();
        self.begin_component();
        self.doc_aliases();
        self.block(self.tree.root());
        self.finish_members();
        self.finish_collections();
        self.finish_commonjs();
        self.finish_module(path);
        self.finish_component();
        self.mark_erased_imports();
        let layout = self.layout();
        self.finish_variables();
        self.finish_callbacks();
        self.finish_holders();
        self.finish_providers();
        self.page_data();
        layout.finish(self.tree, &mut self.facts);
    }

    /// Runs `read` one level deeper, unless that is too deep.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= syntax::MAX_DEPTH {
            self.refusal.get_or_insert_with(syntax::too_deep);
            return None;
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        Some(result)
    }

    fn inside<T>(&mut self, def: DefId, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.within.replace(def);
        let result = read(self);
        self.within = outer;
        result
    }

    fn site(&mut self, kind: SiteKind, term: TermId, name: Node<'_>) {
        if self.declaring.is_none_or(|base| base.last_name().unwrap_or(base) != name) {
            self.facts.site(kind, term, self.within, name.name_position());
        }
    }

    fn term(&mut self, term: Term) -> TermId {
        self.facts.term(term)
    }

    /// A value of this type.
    fn typed(&mut self, declared: TermId) -> TermId {
        match *self.facts.get(declared) {
            Term::Unknown | Term::Nothing | Term::External => declared,
            Term::TypeOf(value) => value,
            _ => self.term(Term::Typed(declared)),
        }
    }

    /// The type of this value.
    fn type_of(&mut self, value: TermId) -> TermId {
        match *self.facts.get(value) {
            Term::Unknown | Term::Nothing | Term::External => value,
            Term::Typed(declared) => declared,
            _ => self.term(Term::TypeOf(value)),
        }
    }

    /// A value of a built-in type, with the types of these values as its arguments.
    fn container(&mut self, name: &str, contents: &[TermId]) -> TermId {
        let args: Vec<_> = contents.iter().map(|&value| self.type_of(value)).collect();
        let declared = self.facts.builtin(name, &args);
        self.typed(declared)
    }

    /// The first of the two that is known.
    fn first(&mut self, preferred: TermId, fallback: TermId) -> TermId {
        match (preferred, fallback) {
            (TermId::UNKNOWN | TermId::NOTHING, _) => fallback,
            (_, TermId::UNKNOWN | TermId::NOTHING) => preferred,
            _ => self.term(Term::First([preferred, fallback].into())),
        }
    }

    /// Any one of these values. Small unions among them are flattened.
    fn either(&mut self, values: impl IntoIterator<Item = TermId>) -> TermId {
        let mut all = Vec::new();
        for value in values {
            match self.facts.get(value) {
                Term::Union(parts) if parts.len() <= 8 => all.extend_from_slice(parts),
                _ => all.push(value),
            }
        }
        self.facts.union(all)
    }

    fn is_opaque(&self, value: TermId) -> bool {
        value == TermId::UNKNOWN || self.opaque.contains(&value)
    }

    fn member(&mut self, of: TermId, name: &str) -> TermId {
        if self.is_opaque(of) { TermId::UNKNOWN } else { self.facts.member(of, name) }
    }

    fn value_of(&self, node: Node<'_>) -> TermId {
        self.values[node.id().index()]
    }
}
