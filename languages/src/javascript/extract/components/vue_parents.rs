//! Finds what `$parent` may be: the components that import this one, or that render it by
//! `<component :is="forms[kind]">` from a table that they import.
//!
//! A parent registers itself under the path of what it imports. One file cannot tell where an alias
//! leads, so `@/forms/Mail.vue` is registered under its last two parts, for the nearest such file.

use ctxgraph_core::facts::{Import, TermId};

use super::super::Extractor;
use crate::javascript::markup::Framework;
use crate::syntax::path;

impl Extractor<'_> {
    /// The parents that are known, or any other: a slot puts its owner between the two.
    pub(super) fn vue_parents(&mut self) -> TermId {
        let by_path = self.facts.registered(&path_key(self.source.path));
        let by_alias = self.facts.registered_nearest(&alias_key(self.source.path));
        self.facts.union([by_path, by_alias, TermId::UNKNOWN])
    }

    /// Registers this file's component as the parent of those that it imports. Any other module
    /// passes its own parents on to the components that it imports.
    pub(super) fn register_as_parent(&mut self) {
        let own = self.components.own.filter(|_| self.source.framework() == Some(Framework::Vue));
        let key = |import: &Import| {
            let specifier = self.facts.text(import.specifier);
            (specifier.ends_with(".vue") || self.components.renders_by_value).then_some(())?;
            if specifier.starts_with('.') {
                return Some(path_key(&path::join(path::parent(self.source.path), specifier)?));
            }
            specifier.contains('/').then(|| alias_key(specifier))
        };
        let keys: Vec<_> = self.facts.facts().imports.iter().filter_map(key).collect();
        for key in keys {
            let parent = match own {
                Some(component) => self.instance_of_def(component.instance),
                None => self.vue_parents(),
            };
            self.register_for_app(&key, parent);
        }
    }
}

/// `src/forms/index.js` gives `src/forms`.
fn module_name(file: &str) -> &str {
    let stem = file.rsplit_once('.').filter(|(_, suffix)| !suffix.contains('/'));
    let stem = stem.map_or(file, |(stem, _)| stem);
    stem.strip_suffix("/index").unwrap_or(stem)
}

fn path_key(file: &str) -> String {
    format!("vue parent of {}", module_name(file))
}

fn alias_key(file: &str) -> String {
    let (folder, name) = path::split(module_name(file));
    format!("vue parent of */{}/{name}", path::split(folder).1)
}
