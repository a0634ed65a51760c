//! Finds the file that an import names, without knowing `sys.path`.
//!
//! An absolute import is sought under the roots around the importing file, nearest first, and then
//! in the tree's other projects, where it counts only if one of them is the best match. What the
//! file itself puts on `sys.path` comes before or after those.

mod apps;
mod declared;
mod elsewhere;
mod manifest;
mod others;
mod roots;
mod standard;

use std::rc::Rc;

use ctxgraph_core::{Located, ModuleRequest, Tree};
use rustc_hash::{FxHashMap, FxHashSet};

use super::search_path::SearchPath;
use super::{APP, CONFTEST, OWN, prelude};
use crate::syntax::path::{ancestors, child, parent};
use apps::Apps;
use declared::Declared;
use roots::Roots;

/// Answers a batch of requests. It remembers what it has seen of the tree, and nothing else.
pub(super) struct Finder<'a> {
    tree: &'a dyn Tree,
    roots: Roots<'a>,
    /// What lies under a root, by the root and the dotted name.
    found: FxHashMap<(String, &'a str), Found>,
    /// By the folder of a project.
    declared: FxHashMap<&'a str, Rc<Declared>>,
    /// What the files that run first in a folder put on `sys.path`.
    added: FxHashMap<&'a str, Rc<[String]>>,
    /// The last names of all regular packages.
    package_names: Option<FxHashSet<String>>,
    /// Whether any file is a module of this name.
    modules: FxHashMap<&'a str, bool>,
    apps: Option<Apps>,
}

#[derive(Clone)]
enum Found {
    /// The root has no module or regular package of the first name.
    Nothing,
    /// The root has the first name, but not the rest.
    Incomplete,
    Module(String),
    Package {
        file: String,
        folder: String,
    },
    /// A folder without `__init__.py`, which other roots may add to.
    Namespace(String),
}

impl Found {
    fn located(self) -> Located {
        match self {
            Self::Nothing | Self::Incomplete => Located::Missing,
            Self::Module(file) => Located::File(file),
            Self::Package { file, folder } => {
                Located::Package { file: Some(file), folders: vec![folder] }
            }
            Self::Namespace(folder) => Located::Package { file: None, folders: vec![folder] },
        }
    }
}

impl<'a> Finder<'a> {
    pub(super) fn new(tree: &'a dyn Tree) -> Self {
        Self {
            tree,
            roots: Roots::new(tree),
            found: FxHashMap::default(),
            declared: FxHashMap::default(),
            added: FxHashMap::default(),
            package_names: None,
            modules: FxHashMap::default(),
            apps: None,
        }
    }

    pub(super) fn locate(&mut self, request: &ModuleRequest<'a>) -> Located {
        let ModuleRequest { from, specifier, context, .. } = *request;
        let dotted = specifier.trim_start_matches('.');
        let folder = parent(from);
        if let Some(own) = specifier.strip_prefix(OWN) {
            return match self.locate(&ModuleRequest::new(from, own).in_context(context)) {
                found @ (Located::File(_) | Located::Package { .. }) => found,
                _ => Located::Missing,
            };
        }
        if let Some(label) = specifier.strip_prefix(APP) {
            let app = match label {
                "" => apps::around(self.tree, folder),
                _ => {
                    self.apps.get_or_insert_with(|| Apps::survey(self.tree)).labelled(label, folder)
                }
            };
            return app.map_or(Located::Missing, |app| search(self.tree, app, "models").located());
        }
        if specifier == CONFTEST {
            let mut files = ancestors(folder).map(|above| child(above, "conftest.py"));
            return files
                .find(|file| file != from && self.tree.is_file(file))
                .map_or(Located::External, Located::File);
        }
        if let Some(levels) = (specifier.len() - dotted.len()).checked_sub(1) {
            let base = ancestors(folder).nth(levels);
            return base.map_or(Located::Missing, |base| self.under(base, dotted).located());
        }
        let first = dotted.split('.').next().unwrap_or(dotted);
        let SearchPath { front, back, is_script } = SearchPath::from_context(context);
        if !standard::is_preloaded(first)
            && let Some(located) = self.first_under(&front, from, dotted)
        {
            return located;
        }
        if standard::has(first) {
            let is_first =
                is_script && !standard::is_preloaded(first) && !is_package(self.tree, folder);
            let shadows = if is_first { Some(folder) } else { self.roots.shadowing(folder) };
            let own = shadows.map(|root| self.under(root, dotted));
            return match own {
                Some(Found::Module(file)) if file == from => outside(dotted),
                Some(found @ (Found::Module(_) | Found::Package { .. })) => found.located(),
                _ => outside(dotted),
            };
        }
        match self.absolute(from, folder, dotted, &back) {
            Some(located) => located,
            None => self.last_resort(from, dotted),
        }
    }

    /// The module in the first of these folders that has it.
    fn first_under(&mut self, roots: &[String], from: &str, dotted: &'a str) -> Option<Located> {
        let mut namespace = None;
        for root in roots {
            match self.under(root, dotted) {
                Found::Nothing | Found::Incomplete => {}
                Found::Module(file) if file == from => {}
                found @ Found::Namespace(_) => namespace = namespace.or(Some(found)),
                found => return Some(found.located()),
            }
        }
        // A folder of data called `json` does not hide the module.
        let first = dotted.split('.').next().unwrap_or(dotted);
        namespace.filter(|_| !standard::has(first)).map(Found::located)
    }

    /// The dotted name of the package that a file is in.
    pub(super) fn package(&mut self, path: &'a str) -> Option<String> {
        let folder = parent(path);
        let root = self.roots.home(folder)?;
        let inside = folder[root.len()..].trim_start_matches('/');
        (!inside.is_empty()).then(|| inside.replace('/', "."))
    }

    fn absolute(
        &mut self,
        from: &str,
        folder: &'a str,
        dotted: &'a str,
        appended: &[String],
    ) -> Option<Located> {
        let (mut portions, mut incomplete) = (Vec::new(), false);
        for root in self.roots.around(folder).iter().chain(appended) {
            match self.under(root, dotted) {
                Found::Nothing => {}
                // `import redis` in `redis.py` means the library.
                Found::Module(file) if file == from && !dotted.contains('.') => {}
                Found::Incomplete => incomplete = true,
                Found::Namespace(portion) => portions.push(portion),
                found => return Some(found.located()),
            }
        }
        let mut rivals = Vec::new();
        let near = portions.len();
        for root in self.roots.elsewhere(dotted).iter() {
            match self.under(root, dotted) {
                Found::Nothing | Found::Incomplete => {}
                Found::Module(file) if file == from => {}
                Found::Namespace(portion) if portions[..near].contains(&portion) => {}
                Found::Namespace(portion) => portions.push(portion),
                found => rivals.push((shared_depth(root, folder), found)),
            }
        }
        rivals.sort_by_key(|&(depth, _)| depth);
        match rivals.pop() {
            Some((depth, _)) if rivals.last().is_some_and(|next| next.0 == depth) => {
                Some(Located::Missing)
            }
            Some((_, best)) => Some(best.located()),
            None if !portions.is_empty() => {
                Some(Located::Package { file: None, folders: portions })
            }
            None => incomplete.then_some(Located::Missing),
        }
    }

    fn under(&mut self, root: &str, dotted: &'a str) -> Found {
        let tree = self.tree;
        let entry = self.found.entry((root.to_owned(), dotted));
        entry.or_insert_with(|| search(tree, root, dotted)).clone()
    }
}

/// Source goes before a stub, because it has the definitions that a reader wants to see.
fn search(tree: &dyn Tree, root: &str, dotted: &str) -> Found {
    let path =
        if dotted.is_empty() { root.to_owned() } else { child(root, &dotted.replace('.', "/")) };
    let is_folder = path.is_empty() || tree.is_folder(&path);
    for extension in ["py", "pyi"] {
        let file = child(&path, &format!("__init__.{extension}"));
        if is_folder && tree.is_file(&file) {
            return Found::Package { file, folder: path };
        }
        let file = format!("{path}.{extension}");
        if !dotted.is_empty() && tree.is_file(&file) {
            return Found::Module(file);
        }
    }
    match dotted.split_once('.') {
        _ if is_folder => Found::Namespace(path),
        Some((first, _)) if is_package(tree, &child(root, first)) => Found::Incomplete,
        _ => Found::Nothing,
    }
}

fn outside(dotted: &str) -> Located {
    prelude::module(dotted).map_or(Located::External, |module| Located::Prelude(module.into()))
}

fn is_package(tree: &dyn Tree, folder: &str) -> bool {
    ["__init__.py", "__init__.pyi"].iter().any(|file| tree.is_file(&child(folder, file)))
}

fn shared_depth(one: &str, other: &str) -> usize {
    one.split('/').zip(other.split('/')).take_while(|(a, b)| a == b).count()
}
