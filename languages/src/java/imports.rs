//! Imports, and names that start with a package.

use ctxgraph_core::facts::{SiteKind, TermId, Wildcard};
use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Node;

use super::file::{File, child_of_kind, children, dotted};

/// The prelude declares the types of the JDK in one file. These packages have namesakes of them.
const NOT_IN_PRELUDE: [&str; 2] = ["java.awt", "java.sql"];
const TEST_RUNNERS: [&str; 3] = ["org.junit", "junit.", "org.testng"];

#[derive(Default)]
pub(crate) struct Imports<'a> {
    /// `import a.B;`
    pub(crate) types: FxHashMap<&'a str, TermId>,
    /// The package of each of those.
    pub(crate) packages: FxHashMap<&'a str, String>,
    /// `import a.*;`
    pub(crate) open_packages: FxHashSet<String>,
    /// `import static a.B.c;`: the classes that each name may come from.
    pub(crate) statics: FxHashMap<&'a str, Vec<TermId>>,
    /// `import static a.B.*;` and `import a.B.*;`
    pub(crate) open_classes: Vec<TermId>,
    pub(crate) has_test_runner: bool,
    /// The word stands somewhere in the file.
    pub(crate) mentions_lombok: bool,
}

impl<'a> File<'a> {
    pub(crate) fn import(&mut self, node: Node<'a>) {
        let Some(&written) = children(node).first() else { return };
        let parts = dotted(written);
        let path = self.texts(&parts);
        let is_static = child_of_kind(node, "static").is_some();
        let on_demand = child_of_kind(node, "asterisk").is_some();
        let names_class = usize::from(is_static) + usize::from(!on_demand);
        let by_position = path.len().saturating_sub(names_class);
        let length = package_length(&path).unwrap_or(usize::MAX).min(by_position);
        let package = path[..length].join(".");
        self.package_region(&parts[..length]);
        self.imports.has_test_runner |= TEST_RUNNERS.iter().any(|it| package.starts_with(it));
        let Some((&outermost, nested)) = parts[length..].split_first() else {
            let module = self.facts.module(&package);
            self.site(SiteKind::Import, module, written);
            self.imports.open_packages.insert(package);
            return self.facts.wildcard(Wildcard::new(module, true, false));
        };
        let mut class = self.in_package(&package, self.text(outermost));
        self.site(SiteKind::Import, class, outermost);
        let member = nested.split_last().filter(|_| is_static && !on_demand);
        for &name in member.map_or(nested, |(_, holders)| holders) {
            class = self.select(class, self.text(name));
            self.site(SiteKind::Type, class, name);
        }
        let name = path[path.len() - 1];
        if on_demand {
            self.imports.open_classes.push(class);
        } else if let Some((&at, _)) = member {
            let places =
                vec![self.select(class, name), self.overload(class, name, TermId::NOTHING)];
            let imported = self.first(places);
            self.site(SiteKind::Value, imported, at);
            self.imports.statics.entry(name).or_default().push(class);
        } else {
            self.imports.types.insert(name, class);
            self.imports.packages.insert(name, package);
        }
    }

    pub(crate) fn in_package(&mut self, package: &str, class: &str) -> TermId {
        if package.starts_with("java.") && !NOT_IN_PRELUDE.iter().any(|it| package.starts_with(it))
        {
            return self.facts.builtin(class, &[]);
        }
        let module = self.facts.module(package);
        self.facts.member(module, class)
    }
}

/// How many parts name the package. The syntax does not say, so Java's naming convention decides.
pub(crate) fn package_length(path: &[&str]) -> Option<usize> {
    path.iter().position(|part| part.starts_with(char::is_uppercase))
}
