//! Finds the file that a module specifier names, as TypeScript, Node, the package managers and the
//! bundlers do.
//!
//! Nothing need be installed or built: a package is found through the workspace that lists it, and
//! a path into build output leads to the source of that output. The repository is seen only through
//! [`Tree`], and a manifest is parsed at most once in a batch.

mod alias;
mod bare;
mod builtins;
mod deno;
mod entry;
mod exports;
mod files;
pub(super) mod globs;
mod manifest;
mod nuxt;
mod output;
mod path;
mod script;
mod tools;
mod tsconfig;
mod workspace;

use std::rc::Rc;

use ctxgraph_core::{Located, ModuleRequest, Tree};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use files::{Importer, PLATFORMS};
use script::Script;
use tools::{ConfigFiles, Tools};
use tsconfig::{Config, Paths, Solution};
use workspace::Members;

/// Stands for the scope that scripts and `declare global` blocks share.
const GLOBAL: &str = "<global>";

/// Stands for the files whose exports a framework imports by itself.
pub(super) const AUTO_IMPORTS: &str = "<auto>";

/// With a name after it, stands for the component that a framework registers under that name.
const COMPONENT: &str = "<component>";

/// The context of an import that is written as `require`.
pub(super) const REQUIRED: &str = "require";

pub(super) fn locate(requests: &[ModuleRequest<'_>], tree: &dyn Tree) -> Vec<Located> {
    let mut locator = Locator::new(tree);
    requests.iter().map(|request| locator.locate(request)).collect()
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
    ignored_documents: FxHashMap<String, Option<Rc<Value>>>,
    /// By path.
    configs: FxHashMap<String, Option<Rc<Config>>>,
    /// By the path of the configuration that sets them.
    path_tables: FxHashMap<String, Rc<Paths>>,
    /// By the path of the outermost configuration.
    solutions: FxHashMap<String, Rc<Solution>>,
    /// By the path of a source file.
    governing: FxHashMap<String, Option<Rc<Config>>>,
    /// By the workspace's folder.
    workspaces: FxHashMap<String, Rc<Members>>,
    /// By the workspace's folder: the packages that any of its members depends on.
    hoisted: FxHashMap<String, FxHashSet<String>>,
    /// By path.
    scripts: FxHashMap<String, Option<Rc<Script>>>,
    /// By the folder of a source file.
    tools: FxHashMap<String, Rc<[Rc<Tools>]>>,
    config_files: Option<ConfigFiles>,
}

impl<'a> Locator<'a> {
    fn new(tree: &'a dyn Tree) -> Self {
        Self {
            tree,
            documents: FxHashMap::default(),
            ignored_documents: FxHashMap::default(),
            configs: FxHashMap::default(),
            path_tables: FxHashMap::default(),
            solutions: FxHashMap::default(),
            governing: FxHashMap::default(),
            workspaces: FxHashMap::default(),
            hoisted: FxHashMap::default(),
            scripts: FxHashMap::default(),
            tools: FxHashMap::default(),
            config_files: None,
        }
    }

    fn locate(&mut self, request: &ModuleRequest<'_>) -> Located {
        let ModuleRequest { from, specifier, .. } = *request;
        if specifier == GLOBAL {
            Located::Scope("global".to_owned())
        } else if specifier == AUTO_IMPORTS {
            self.auto_imports(from)
        } else if let Some(name) = specifier.strip_prefix(COMPONENT) {
            let tools = self.tools_around(from);
            let file = tools.iter().find_map(|tools| tools.auto_imports.component(name));
            Located::Files(Vec::from_iter(file.cloned()))
        } else if let Some(matching) = self.matching(from, specifier) {
            matching
        } else if let Some(name) = specifier.strip_prefix("node:") {
            builtins::find(name).unwrap_or(Located::External)
        } else if specifier.contains(['?', '!']) {
            // A bundler's query or loader makes something else of the file: text, a URL, a worker.
            Located::External
        } else {
            self.written(request)
        }
    }

    /// A specifier as a person writes it: a path, an alias or a package.
    fn written(&mut self, request: &ModuleRequest<'_>) -> Located {
        let ModuleRequest { from, specifier, context, .. } = *request;
        let (config, tools) = (self.governing_config(from), self.tools_around(from));
        let mut importer = Importer::of(from);
        importer.requires |= context == REQUIRED;
        let configured = config.iter().flat_map(|config| &config.conditions);
        let conditions = configured.chain(tools.iter().flat_map(|tools| &tools.conditions));
        let conditions: Vec<&str> = conditions.map(String::as_str).collect();
        let has_platforms = tools.iter().any(|tools| tools.has_platforms);
        let configured = config.iter().flat_map(|config| &config.suffixes).map(String::as_str);
        let suffixes: Vec<&str> =
            configured.chain(PLATFORMS.into_iter().filter(|_| has_platforms)).collect();
        (importer.conditions, importer.suffixes) = (&conditions, &suffixes);

        let located = if path::is_relative(specifier) {
            self.relative(from, specifier, importer)
        } else {
            self.bare(from, specifier, importer)
        };
        match located {
            Located::File(file) => self.with_platforms(file, specifier, importer),
            located => located,
        }
    }

    fn auto_imports(&mut self, from: &str) -> Located {
        let tools = self.tools_around(from);
        let lists = tools.iter().map(|tools| tools.auto_imports.files_for(from));
        // A layer sees its own files, and those of the application that it is part of.
        let mut files: Vec<String> = lists.flatten().cloned().collect();
        files.sort_unstable();
        files.dedup();
        Located::Files(files)
    }

    fn relative(&mut self, from: &str, specifier: &str, importer: Importer) -> Located {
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
}

fn found(file: Option<String>) -> Located {
    file.map_or(Located::Missing, Located::File)
}
