//! Finds the file that a module specifier names, as TypeScript, Node and the package managers do.
//!
//! Nothing need be installed or built: a package is found through the workspace that lists it, and
//! a path into build output leads to the source of that output. The repository is seen only through
//! [`Tree`], and a manifest is parsed at most once in a batch.

mod builtins;
mod entry;
mod exports;
mod files;
mod manifest;
mod output;
mod path;
mod tsconfig;
mod workspace;

use std::rc::Rc;

use ctxgraph_core::{Located, ModuleRequest, Tree};
use rustc_hash::FxHashMap;
use serde_json::Value;

use files::Importer;
use tsconfig::Config;
use workspace::Members;

/// Stands for the scope that scripts and `declare global` blocks share.
const GLOBAL: &str = "<global>";

pub(super) fn locate(requests: &[ModuleRequest<'_>], tree: &dyn Tree) -> Vec<Located> {
    let mut locator = Locator::new(tree);
    requests.iter().map(|request| locator.locate(request.from, request.specifier)).collect()
}

/// The name in the nearest `package.json` that has one.
pub(super) fn packages(paths: &[&str], tree: &dyn Tree) -> Vec<Option<String>> {
    let mut locator = Locator::new(tree);
    let mut name_of = |file: &str| Some(locator.named_manifest(file)?.name()?.to_owned());
    paths.iter().map(|file| name_of(file)).collect()
}

/// The tree, and what one batch has read from it. No cache changes an answer.
struct Locator<'a> {
    tree: &'a dyn Tree,
    /// By path.
    documents: FxHashMap<String, Option<Rc<Value>>>,
    /// By path.
    configs: FxHashMap<String, Option<Rc<Config>>>,
    /// By the path of a source file.
    governing: FxHashMap<String, Option<Rc<Config>>>,
    /// By the workspace's folder.
    workspaces: FxHashMap<String, Rc<Members>>,
}

impl<'a> Locator<'a> {
    fn new(tree: &'a dyn Tree) -> Self {
        Self {
            tree,
            documents: FxHashMap::default(),
            configs: FxHashMap::default(),
            governing: FxHashMap::default(),
            workspaces: FxHashMap::default(),
        }
    }

    fn locate(&mut self, from: &str, specifier: &str) -> Located {
        if specifier == GLOBAL {
            Located::Scope("global".to_owned())
        } else if let Some(name) = specifier.strip_prefix("node:") {
            builtins::find(name).unwrap_or(Located::External)
        } else if specifier.contains(['?', '!']) {
            // A bundler's query or loader makes something else of the file: text, a URL, a worker.
            Located::External
        } else if path::is_relative(specifier) {
            self.relative(from, specifier)
        } else {
            match self.bare(from, specifier) {
                Located::External if specifier == "react" => Located::Prelude(specifier.to_owned()),
                located => located,
            }
        }
    }

    fn relative(&mut self, from: &str, specifier: &str) -> Located {
        let importer = Importer::of(from);
        let Some(target) = path::join(path::parent(from), specifier) else {
            return Located::External;
        };
        if path::is_installed(&target) {
            return Located::External;
        }
        let file = if path::names_folder(specifier) {
            self.folder_module(&target, importer)
        } else {
            self.module(&target, importer)
        };
        found(file.or_else(|| {
            let twins = self.governing_config(from)?.merged_with(&target);
            twins.iter().find_map(|twin| self.module(twin, importer))
        }))
    }

    fn bare(&mut self, from: &str, specifier: &str) -> Located {
        let importer = Importer::of(from);
        let config = self.governing_config(from);
        let aliased = config.as_ref().map(|config| config.aliased(specifier)).unwrap_or_default();
        if let Some(file) = aliased.paths.iter().find_map(|path| self.module(path, importer)) {
            return Located::File(file);
        }
        if specifier.starts_with('#') {
            return self.private_import(from, specifier);
        }
        if let Some(builtin) = builtins::find(specifier) {
            return builtin;
        }
        let below_base = config.and_then(|config| config.below_base_url(specifier));
        if let Some(file) = below_base.and_then(|path| self.module(&path, importer)) {
            return Located::File(file);
        }
        match self.package_module(from, specifier) {
            Located::External if aliased.claimed || is_bundler_alias(specifier) => Located::Missing,
            located => located,
        }
    }

    /// `name` or `name/subpath`.
    fn package_module(&mut self, from: &str, specifier: &str) -> Located {
        let (name, subpath) = path::split_package(specifier);
        match self.package(from, name) {
            Some(package) => found(self.entry(&package, subpath, Importer::of(from))),
            None => Located::External,
        }
    }

    /// A `#name`, which the `imports` of the importer's own package define.
    fn private_import(&mut self, from: &str, specifier: &str) -> Located {
        let importer = Importer::of(from);
        let Some(package) = self.nearest_manifest(from) else { return Located::Missing };
        let targets = exports::imported(package.field("imports"), specifier, importer);
        match targets.first() {
            Some(other) if !path::is_relative(other) => {
                builtins::find(other.trim_start_matches("node:"))
                    .unwrap_or_else(|| self.package_module(from, other))
            }
            _ => found(self.best_target(&package, &targets, importer)),
        }
    }
}

fn found(file: Option<String>) -> Located {
    file.map_or(Located::Missing, Located::File)
}

/// No package can have such a name, so a configuration that is code must define it.
fn is_bundler_alias(specifier: &str) -> bool {
    specifier.starts_with("@/") || specifier.starts_with(['~', '/'])
}
