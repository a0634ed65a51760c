//! Finds the models of a Django application by its label, as `ForeignKey("shop.Cart")` needs.

use ctxgraph_core::Tree;
use rustc_hash::FxHashMap;

use super::shared_depth;
use crate::syntax::path::{ancestors, child, parent, split};

const MODELS: [&str; 2] = ["models.py", "models/__init__.py"];

/// The folders that have a module `models`, by their label.
pub(super) struct Apps(FxHashMap<String, Vec<String>>);

impl Apps {
    pub(super) fn survey(tree: &dyn Tree) -> Self {
        let (modules, packages) = (tree.files_named("models.py"), tree.files_named("__init__.py"));
        let packages = packages.iter().map(|file| parent(file));
        let packages = packages.filter(|package| split(package).1 == "models");
        let mut apps: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for folder in modules.iter().map(String::as_str).chain(packages).map(parent) {
            let config = child(folder, "apps.py");
            let config = tree.is_file(&config).then(|| tree.read(&config)).flatten();
            let label = config.as_deref().and_then(declared_label).unwrap_or(split(folder).1);
            apps.entry(label.to_owned()).or_default().push(folder.to_owned());
        }
        Self(apps)
    }

    /// Of several applications with one label, the one that is nearest to `folder`, if one is.
    pub(super) fn labelled(&self, label: &str, folder: &str) -> Option<&str> {
        let apps = self.0.get(label)?;
        let nearness = |app: &&String| shared_depth(app, folder);
        let best = apps.iter().max_by_key(nearness)?;
        (apps.iter().filter(|app| nearness(app) == nearness(&best)).count() == 1).then_some(best)
    }
}

/// The application that a folder lies in.
pub(super) fn around<'a>(tree: &dyn Tree, folder: &'a str) -> Option<&'a str> {
    ancestors(folder).find(|above| MODELS.iter().any(|file| tree.is_file(&child(above, file))))
}

/// The `shop` of `label = "shop"` in an `apps.py`.
fn declared_label(config: &str) -> Option<&str> {
    config.lines().find_map(|line| {
        let (name, value) = line.split_once('=')?;
        let quoted = value.trim_start().strip_prefix(['"', '\''])?;
        (name.trim() == "label").then(|| quoted.split(['"', '\'']).next()).flatten()
    })
}
