//! Finds the file that an import names, without knowing `sys.path`.
//!
//! An absolute import is sought under the roots around the importing file, nearest first, and then
//! in the tree's other projects, where it counts only if one of them is the best match.

mod manifest;
mod roots;
mod standard;

use ctxgraph_core::{Located, Tree};
use rustc_hash::FxHashMap;

use super::{CONFTEST, prelude};
use roots::Roots;

/// Answers a batch of requests. It remembers what it has seen of the tree, and nothing else.
pub(super) struct Finder<'a> {
    tree: &'a dyn Tree,
    roots: Roots<'a>,
    /// What lies under a root, by the root and the dotted name.
    found: FxHashMap<(String, &'a str), Found>,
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
        Self { tree, roots: Roots::new(tree), found: FxHashMap::default() }
    }

    pub(super) fn locate(&mut self, from: &'a str, specifier: &'a str) -> Located {
        let dotted = specifier.trim_start_matches('.');
        let folder = parent(from).unwrap_or("");
        if specifier == CONFTEST {
            let mut files = ancestors(folder).map(|above| join(above, "conftest.py"));
            return files
                .find(|file| file != from && self.tree.is_file(file))
                .map_or(Located::External, Located::File);
        }
        if let Some(levels) = (specifier.len() - dotted.len()).checked_sub(1) {
            let base = ancestors(folder).nth(levels);
            return base.map_or(Located::Missing, |base| self.under(base, dotted).located());
        }
        let first = dotted.split('.').next().unwrap_or(dotted);
        if standard::has(first) {
            let shadows = self.roots.shadowing(folder);
            let own = shadows.map(|root| self.under(root, dotted));
            return match own {
                Some(Found::Module(file)) if file == from => outside(dotted),
                Some(found @ (Found::Module(_) | Found::Package { .. })) => found.located(),
                _ => outside(dotted),
            };
        }
        self.absolute(from, folder, dotted).unwrap_or_else(|| outside(dotted))
    }

    /// The dotted name of the package that a file is in.
    pub(super) fn package(&mut self, path: &'a str) -> Option<String> {
        let folder = parent(path)?;
        let root = self.roots.home(folder)?;
        let inside = folder[root.len()..].trim_start_matches('/');
        (!inside.is_empty()).then(|| inside.replace('/', "."))
    }

    fn absolute(&mut self, from: &str, folder: &'a str, dotted: &'a str) -> Option<Located> {
        let (mut portions, mut incomplete) = (Vec::new(), false);
        for root in self.roots.around(folder).iter() {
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
        for root in self.roots.elsewhere(dotted.split('.').next()?) {
            match self.under(&root, dotted) {
                Found::Nothing | Found::Incomplete => {}
                Found::Module(file) if file == from => {}
                Found::Namespace(portion) if portions.contains(&portion) => {}
                Found::Namespace(portion) => portions.push(portion),
                found => rivals.push((shared_depth(&root, folder), found)),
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
        if dotted.is_empty() { root.to_owned() } else { join(root, &dotted.replace('.', "/")) };
    let is_folder = path.is_empty() || tree.is_folder(&path);
    for extension in ["py", "pyi"] {
        let file = join(&path, &format!("__init__.{extension}"));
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
        Some((first, _)) if is_package(tree, &join(root, first)) => Found::Incomplete,
        _ => Found::Nothing,
    }
}

fn outside(dotted: &str) -> Located {
    prelude::module(dotted).map_or(Located::External, |module| Located::Prelude(module.into()))
}

fn is_package(tree: &dyn Tree, folder: &str) -> bool {
    ["__init__.py", "__init__.pyi"].iter().any(|file| tree.is_file(&join(folder, file)))
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// The folder that holds a path. Only the root has none.
fn parent(path: &str) -> Option<&str> {
    (!path.is_empty()).then(|| path.rsplit_once('/').map_or("", |(folder, _)| folder))
}

/// A folder and those above it, up to the root.
fn ancestors(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |folder| parent(folder))
}

fn shared_depth(one: &str, other: &str) -> usize {
    one.split('/').zip(other.split('/')).take_while(|(a, b)| a == b).count()
}
