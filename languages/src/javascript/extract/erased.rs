//! The imports that TypeScript erases, because they bring only types.

use ctxgraph_core::facts::SiteKind;
use rustc_hash::FxHashSet;

use super::Extractor;
use crate::javascript::scopes::declared_names;
use crate::javascript::tree::{Field, Kind, Mark, Node};

impl Extractor<'_> {
    /// Marks `import type`, `export type`, an import in a comment, and in TypeScript an import whose
    /// names stand only where types do.
    pub(super) fn mark_erased_imports(&mut self) {
        let root = self.tree.root();
        // Markup uses names too, and the script does not show how.
        let values = (self.typescript && self.source.file.is_none()).then(|| value_names(root));
        let brings_no_value = |import: Node<'_>| {
            let (mut has_names, mut has_value) = (false, false);
            declared_names(import, &mut |name| {
                has_names = true;
                has_value |= values.as_ref().is_none_or(|values| values.contains(name.word()));
            });
            has_names && !has_value
        };
        let erased = root.children().filter(|&statement| {
            statement.field(Field::Source).is_some()
                && (says_type(statement)
                    || statement.is(Kind::Import) && brings_no_value(statement))
        });
        let erased = erased.chain(self.tree.declared_in_docs().filter(|it| it.is(Kind::Import)));
        let lines: FxHashSet<u32> =
            erased.flat_map(|it| it.position().line..=it.end_line()).collect();
        for index in 0..if lines.is_empty() { 0 } else { self.facts.facts().sites.len() } {
            let site = self.facts.site_mut(index);
            site.types_only |= site.kind == SiteKind::Import && lines.contains(&site.position.line);
        }
    }
}

/// `import type from "./type"` and `import type, { a } from "./a"` name a default export.
fn says_type(statement: Node<'_>) -> bool {
    let mut words = statement.text().split_whitespace().skip(1);
    words.next().is_some_and(|word| word == "type" || word.starts_with("type{"))
        && words.next() != Some("from")
}

/// Every name outside the imports that may be a value's.
fn value_names(root: Node<'_>) -> FxHashSet<&str> {
    let mut names = FxHashSet::default();
    root.visit(|node| {
        if matches!(node.kind(), Kind::Identifier | Kind::Shorthand) && !node.has(Mark::TypeName) {
            names.insert(node.word());
        }
        !node.is(Kind::Import)
    });
    names
}
