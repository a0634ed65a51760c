//! The state of one file's extraction, and its two passes.
//!
//! A member may be used above its declaration, so the first pass names every type and member, and
//! the second reads their signatures and bodies.

use crate::syntax;
use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{DefId, Export, Facts, FactsBuilder, Package, SiteKind, Term, TermId};
use tree_sitter::Node;

use super::declare::{Class, is_type_declaration};
use super::imports::Imports;
use super::scope::Scope;

pub(crate) struct File<'a> {
    pub(crate) source: &'a str,
    pub(crate) facts: FactsBuilder,
    pub(crate) imports: Imports<'a>,
    /// From the file's own types inward.
    pub(crate) scopes: Vec<Scope<'a>>,
    /// The definition that new sites and definitions lie in.
    pub(crate) within: Option<DefId>,
    /// The declared result of the method that is being read.
    pub(crate) result: Option<TermId>,
    /// What the `return` statements of the innermost function have given so far.
    pub(crate) returned: Vec<TermId>,
    depth: u32,
    too_deep: bool,
}

pub(crate) fn extract(path: &str, source: &str, root: Node<'_>) -> Result<Facts, LanguageError> {
    let mut file = File {
        source,
        facts: FactsBuilder::new(),
        imports: Imports::default(),
        scopes: vec![Scope::default()],
        within: None,
        result: None,
        returned: Vec::new(),
        depth: 0,
        too_deep: false,
    };
    file.facts.place_mut().scope = Some(String::new());
    if path.split('/').any(|folder| folder == "test") || path.ends_with("Test.java") {
        file.facts.mark_test();
    }
    let mut classes = Vec::new();
    for (node, doc) in file.documented(root) {
        match node.kind() {
            "package_declaration" => file.package(node, path, doc),
            "import_declaration" => file.import(node),
            _ if is_type_declaration(node) => classes.extend(file.top_level(node, doc)),
            _ => {}
        }
    }
    classes.into_iter().for_each(|class| file.read_class(class));
    if file.too_deep { Err(syntax::too_deep()) } else { Ok(file.facts.finish()) }
}

impl<'a> File<'a> {
    pub(crate) fn text(&self, node: Node<'_>) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// Records that `term` is used where the name `at` stands.
    pub(crate) fn site(&mut self, kind: SiteKind, term: TermId, at: Node<'_>) {
        self.facts.site(kind, term, self.within, syntax::position(at));
    }

    /// Takes one step into the syntax, unless that is too deep for the stack.
    pub(crate) fn deeper<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.too_deep |= self.depth >= syntax::MAX_DEPTH;
        if self.too_deep {
            return None;
        }
        self.depth += 1;
        let value = step(self);
        self.depth -= 1;
        Some(value)
    }

    /// Reads the code of a definition.
    pub(crate) fn inside<T>(&mut self, def: DefId, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.within.replace(def);
        let value = self.in_block(read);
        self.within = outer;
        value
    }

    fn package(&mut self, node: Node<'_>, path: &str, doc: &str) {
        let Some(name) = children(node).pop() else { return };
        let name = self.dotted(name).join(".");
        let folder = path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        let mut package = Package::new(folder, &name);
        if path.ends_with("package-info.java") {
            package.summary = super::javadoc::summary(doc);
        }
        let place = self.facts.place_mut();
        (place.scope, place.package) = (Some(name), Some(package));
    }

    fn top_level(&mut self, node: Node<'a>, doc: &str) -> Option<Class<'a>> {
        let class = self.declare_class(node, doc, self.within)?;
        let term = self.facts.term(Term::Def(class.def));
        self.bind_type(class.name, term);
        let def = self.facts.def(class.def);
        let (name, summary) = (def.name, def.summary.clone());
        self.facts.export(Export::new(name, term));
        if self.facts.facts().summary.is_empty() {
            self.facts.set_summary(summary);
        }
        Some(class)
    }
}

/// The named children, without comments.
pub(crate) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk())
        .filter(|child| !child.kind().ends_with("comment"))
        .collect()
}

pub(crate) fn child_of_kind<'a>(node: Node<'a>, kind: &str) -> Option<Node<'a>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

pub(crate) fn field<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    node.child_by_field_name(name).filter(|child| !child.is_missing())
}

pub(crate) fn fields<'a>(node: Node<'a>, name: &str) -> Vec<Node<'a>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}
