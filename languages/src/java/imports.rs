//! Imports, and names that start with a package.

use std::collections::HashMap;

use ctxgraph_core::facts::{SiteKind, TermId, Wildcard};
use tree_sitter::Node;

use super::file::{File, child_of_kind, children};

/// The packages whose common types the prelude declares, all in one file.
const IN_PRELUDE: [&str; 5] =
    ["java.lang", "java.util", "java.util.concurrent", "java.util.function", "java.util.stream"];

#[derive(Default)]
pub(crate) struct Imports<'a> {
    /// `import a.B;`
    pub(crate) types: HashMap<&'a str, TermId>,
    /// `import static a.B.c;`: the classes that each name may come from.
    pub(crate) statics: HashMap<&'a str, Vec<TermId>>,
    /// `import static a.B.*;` and `import a.B.*;`
    pub(crate) open_classes: Vec<TermId>,
}

impl<'a> File<'a> {
    pub(crate) fn import(&mut self, node: Node<'_>) {
        let Some(&written) = children(node).first() else { return };
        let path = self.dotted(written);
        let is_static = child_of_kind(node, "static").is_some();
        let on_demand = child_of_kind(node, "asterisk").is_some();
        let names_class = usize::from(is_static) + usize::from(!on_demand);
        let by_position = path.len().saturating_sub(names_class);
        let (package, inner) = path.split_at(package_length(&path).unwrap_or(by_position));
        let Some((class, nested)) = inner.split_first() else {
            let module = self.facts.module(&package.join("."));
            self.site(SiteKind::Import, module, written);
            return self.facts.wildcard(Wildcard::new(module, true, false));
        };
        let outermost = self.in_package(package, class);
        self.site(SiteKind::Import, outermost, written);
        let (name, holders) = match nested.split_last() {
            Some((&name, holders)) if is_static && !on_demand => (name, holders),
            _ => (inner[inner.len() - 1], nested),
        };
        let class = holders.iter().fold(outermost, |of, name| self.select(of, name, None));
        if on_demand {
            self.imports.open_classes.push(class);
        } else if is_static {
            self.imports.statics.entry(name).or_default().push(class);
        } else {
            self.imports.types.insert(name, class);
        }
    }

    pub(crate) fn in_package(&mut self, package: &[&str], class: &str) -> TermId {
        let package = package.join(".");
        if IN_PRELUDE.contains(&package.as_str()) {
            return self.facts.builtin(class, &[]);
        }
        let module = self.facts.module(&package);
        self.facts.member(module, class)
    }

    /// The parts of `a.b.c`. Empty if the node is more than names and dots, or longer than any
    /// real qualified name.
    pub(crate) fn dotted(&self, mut node: Node<'_>) -> Vec<&'a str> {
        let mut parts = Vec::new();
        while matches!(node.kind(), "scoped_identifier" | "scoped_type_identifier" | "field_access")
        {
            let [first, .., last] = children(node)[..] else { return Vec::new() };
            if parts.len() == 32 {
                return Vec::new();
            }
            parts.push(self.text(last));
            node = first;
        }
        if !matches!(node.kind(), "identifier" | "type_identifier") {
            return Vec::new();
        }
        parts.push(self.text(node));
        parts.reverse();
        parts
    }
}

/// How many parts name the package. The syntax does not say, so Java's naming convention decides.
pub(crate) fn package_length(path: &[&str]) -> Option<usize> {
    path.iter().position(|part| part.starts_with(char::is_uppercase))
}
