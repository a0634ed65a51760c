//! The state of one file's extraction, and its two passes.
//!
//! A member may be used above its declaration, so the first pass names every type and member, and
//! the second reads their signatures and bodies.

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{
    DefId, Export, Facts, FactsBuilder, Import, Package, SiteKind, Term, TermId,
};
use tree_sitter::Node;

use super::declare::{Class, has_modifier, is_type_declaration};
use super::imports::Imports;
use super::overloads::Methods;
use super::scope::Scope;
use super::{PRELUDE, SEARCH_PATH, layout};
use crate::syntax::{self, Depth};

pub(crate) struct File<'a> {
    pub(crate) source: &'a str,
    pub(crate) facts: FactsBuilder,
    pub(crate) is_prelude: bool,
    pub(crate) imports: Imports<'a>,
    pub(crate) methods: Methods,
    /// From the file's own types inward.
    pub(crate) scopes: Vec<Scope<'a>>,
    /// The definition that new sites and definitions lie in.
    pub(crate) within: Option<DefId>,
    /// The declared result of the method that is being read.
    pub(crate) result: Option<TermId>,
    /// What the `return` statements of the innermost function have given so far.
    pub(crate) returned: Vec<TermId>,
    /// The same for the `yield` statements of the innermost `switch`.
    pub(crate) yielded: Vec<TermId>,
    /// A function that takes any arguments, once one is needed.
    pub(crate) any_function: Option<TermId>,
    depth: Depth,
}

pub(crate) fn extract(path: &str, source: &str, root: Node<'_>) -> Result<Facts, LanguageError> {
    let mut file = File {
        source,
        facts: FactsBuilder::new(),
        is_prelude: path == PRELUDE,
        imports: Imports::default(),
        methods: Methods::default(),
        scopes: vec![Scope::default()],
        within: None,
        result: None,
        returned: Vec::new(),
        yielded: Vec::new(),
        any_function: None,
        depth: Depth::default(),
    };
    file.facts.place_mut().scope = Some(String::new());
    let search_path = Import::new(file.facts.name(SEARCH_PATH));
    let search_path = file.facts.import(search_path);
    file.facts.set_search_path(search_path);
    file.regions(root);
    file.imports.mentions_lombok = source.contains("lombok");

    let (mut types, mut loose) = (Vec::new(), Vec::new());
    for (node, doc) in file.documented(root) {
        match node.kind() {
            "package_declaration" => file.package(node, path, doc),
            "import_declaration" => file.import(node),
            "module_declaration" => file.module(node),
            _ if is_type_declaration(node) => types.push((node, doc)),
            _ => loose.push((node, doc)),
        }
    }
    if layout::holds_tests(path).unwrap_or(file.imports.has_test_runner) {
        file.facts.mark_test();
    }
    let mut classes: Vec<_> = types.iter().filter_map(|it| file.top_level(it.0, it.1)).collect();
    // `void main() { … }` needs no class around it.
    if loose.iter().any(|(node, _)| node.kind() == "method_declaration") {
        classes.push(file.declare_unnamed(root, loose));
    }
    classes.into_iter().for_each(|class| file.read_class(class));
    file.methods.name_overloads(&mut file.facts);
    file.depth.check()?;
    Ok(file.facts.finish())
}

impl<'a> File<'a> {
    pub(crate) fn text(&self, node: Node<'_>) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// Records that `term` is used where the name `at` stands, and gives the index of the site.
    pub(crate) fn site(&mut self, kind: SiteKind, term: TermId, at: Node<'_>) -> usize {
        self.facts.site(kind, term, self.within, syntax::position(at));
        self.facts.facts().sites.len() - 1
    }

    /// Takes one step into the syntax, unless that is too deep for the stack.
    pub(crate) fn deeper<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        Depth::nested(self, |file| &mut file.depth, step)
    }

    /// Reads the code of a definition.
    pub(crate) fn inside<T>(&mut self, def: DefId, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.within.replace(def);
        let value = self.in_block(read);
        self.within = outer;
        value
    }

    fn package(&mut self, node: Node<'a>, path: &str, doc: &str) {
        let mut parts = children(node);
        let Some(name) = parts.pop() else { return };
        parts.into_iter().for_each(|annotation| self.statement(annotation));
        let parts = dotted(name);
        self.package_region(&parts);
        let folder = path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        let name = self.texts(&parts).join(".");
        let mut package = Package::new(folder, &name);
        if path.ends_with("package-info.java") {
            package.summary = super::javadoc::summary(doc);
        }
        let place = self.facts.place_mut();
        (place.scope, place.package) = (Some(name), Some(package));
    }

    /// A `module-info.java` names the services that it uses and provides.
    fn module(&mut self, node: Node<'a>) {
        let directives = field(node, "body").map(children).unwrap_or_default();
        for directive in directives.into_iter().chain([node]) {
            let names_types =
                matches!(directive.kind(), "uses_module_directive" | "provides_module_directive");
            for name in children(directive) {
                if names_types {
                    self.ty(name, SiteKind::Type);
                } else {
                    self.package_region(&dotted(name));
                }
            }
        }
    }

    fn top_level(&mut self, node: Node<'a>, doc: &str) -> Option<Class<'a>> {
        let mut class = self.declare_class(node, doc, self.within)?;
        let term = self.facts.term(Term::Def(class.def));
        self.bind_type(class.name, term);
        let def = self.facts.def(class.def);
        let (mut export, summary) = (Export::new(def.name, term), def.summary.clone());
        export.wildcard = has_modifier(node, "public");
        self.facts.export(export);
        if node.kind() == "annotation_type_declaration" {
            class.function = Some(self.export_annotation(&class));
        }
        if self.annotation_named(node, "Generated").is_some() && !self.is_from_lombok("Generated") {
            self.facts.mark_generated();
        }
        if self.facts.facts().summary.is_empty() {
            self.facts.set_summary(summary);
        }
        Some(class)
    }

    pub(crate) fn texts(&self, nodes: &[Node<'_>]) -> Vec<&'a str> {
        nodes.iter().map(|&node| self.text(node)).collect()
    }
}

/// The parts of `a.b.c`. Empty if the node is more than names and dots, or longer than any real
/// qualified name.
pub(crate) fn dotted(mut node: Node<'_>) -> Vec<Node<'_>> {
    let mut parts = Vec::new();
    while matches!(node.kind(), "scoped_identifier" | "scoped_type_identifier" | "field_access") {
        let [first, .., last] = children(node)[..] else { return Vec::new() };
        if parts.len() == 32 {
            return Vec::new();
        }
        parts.push(last);
        node = first;
    }
    if !matches!(node.kind(), "identifier" | "type_identifier") {
        return Vec::new();
    }
    parts.push(node);
    parts.reverse();
    parts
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
