//! Decides which folders are likely to be on `sys.path` for a file.

use std::collections::BTreeMap;
use std::rc::Rc;

use ctxgraph_core::Tree;
use rustc_hash::FxHashMap;

use super::others::{Offer, Others};
use super::{is_package, manifest};
use crate::syntax::path::{ancestors, child, parent};

/// Files that make their folder a project that others can install.
const MANIFESTS: [&str; 3] = ["pyproject.toml", "setup.py", "setup.cfg"];
/// Files that show that programs are started in their folder.
const ENTRY_POINTS: [&str; 3] = ["manage.py", "requirements.txt", "Pipfile"];
/// Where a project keeps its code if it does not say.
const SOURCE_FOLDERS: [&str; 2] = ["src", "lib"];
/// A package below one of these is a copy or a stand-in, not what the rest of the tree imports.
const SIDE_FOLDERS: [&str; 9] =
    ["test", "tests", "testdata", "fixtures", "mocks", "example", "examples", "docs", "templates"];

pub(super) struct Roots<'a> {
    tree: &'a dyn Tree,
    folders: FxHashMap<String, Rc<Folder>>,
    around: FxHashMap<&'a str, Rc<[String]>>,
    others: Option<Others>,
}

struct Folder {
    is_package: bool,
    is_project: bool,
    is_standard_library: bool,
    /// The folders below it that hold its importable code.
    sources: Vec<String>,
}

impl<'a> Roots<'a> {
    pub(super) fn new(tree: &'a dyn Tree) -> Self {
        Self { tree, folders: FxHashMap::default(), around: FxHashMap::default(), others: None }
    }

    /// The roots that a file in `folder` sees, best first.
    pub(super) fn around(&mut self, folder: &'a str) -> Rc<[String]> {
        if let Some(roots) = self.around.get(folder) {
            return roots.clone();
        }
        let (mut roots, mut doubtful) = (Vec::new(), Vec::new());
        for above in ancestors(folder) {
            let facts = self.folder(above);
            if facts.is_project || !facts.is_package && !self.is_in_package(above) {
                roots.push(above.to_owned());
                roots.extend(facts.sources.iter().cloned());
            } else if !facts.is_package || above.is_empty() || above == "src" {
                // Scripts kept inside a package, or a root with a stray `__init__.py`.
                doubtful.push(above.to_owned());
            }
        }
        roots.append(&mut doubtful);
        self.around.entry(folder).or_insert(roots.into()).clone()
    }

    /// The roots anywhere in the tree that may have a module, in the order of their paths.
    pub(super) fn elsewhere(&mut self, dotted: &str) -> Rc<[String]> {
        let mut others = self.others.take().unwrap_or_else(|| self.survey());
        let roots = others.offering(self.tree, dotted);
        self.others = Some(others);
        roots
    }

    /// The root whose modules hide the standard library's from a file in `folder`: the folder of
    /// a project's own scripts, or a copy of the standard library itself.
    pub(super) fn shadowing(&mut self, folder: &'a str) -> Option<&'a str> {
        let facts = self.folder(folder);
        if !facts.is_package && (facts.is_project || folder.is_empty()) {
            return Some(folder);
        }
        ancestors(folder).find(|above| self.folder(above).is_standard_library)
    }

    /// The root from which the package in `folder` is named.
    pub(super) fn home(&mut self, folder: &'a str) -> Option<&'a str> {
        let mut outermost = None;
        for above in ancestors(folder) {
            let facts = self.folder(above);
            let holds = |source: &&String| ancestors(folder).any(|inner| inner == *source);
            if let Some(source) = facts.sources.iter().find(holds) {
                return Some(&folder[..source.len()]);
            }
            if facts.is_project {
                break;
            }
            if facts.is_package && !above.is_empty() {
                outermost = Some(parent(above));
            }
        }
        outermost
    }

    pub(super) fn is_project(&mut self, folder: &str) -> bool {
        self.folder(folder).is_project
    }

    fn is_in_package(&mut self, folder: &str) -> bool {
        let mut above = ancestors(folder).skip(1).filter(|above| !above.is_empty());
        let nearest = above.find_map(|above| {
            Some(self.folder(above)).filter(|facts| facts.is_package || facts.is_project)
        });
        nearest.is_some_and(|facts| !facts.is_project)
    }

    fn folder(&mut self, path: &str) -> Rc<Folder> {
        if let Some(folder) = self.folders.get(path) {
            return folder.clone();
        }
        let tree = self.tree;
        let has = |file: &&str| tree.is_file(&child(path, file));
        let is_package = is_package(tree, path);
        // A package may have a module that happens to be called `setup` or `manage`.
        let counts = |file: &&&str| !is_package || !file.ends_with(".py");
        let is_project = MANIFESTS.iter().filter(counts).any(has)
            || ENTRY_POINTS.iter().filter(|_| !is_package).any(has);
        let mut sources = Vec::new();
        if is_project || !is_package {
            sources = manifest::source_folders(tree, path);
            let usual = SOURCE_FOLDERS.iter().map(|name| child(path, name));
            sources.extend(usual.filter(|usual| !super::is_package(tree, usual)));
            sources.retain(|source| source != path && tree.is_folder(source));
        }
        let is_standard_library = !is_package && ["os.py", "abc.py", "site.py"].iter().all(has);
        let folder = Rc::new(Folder { is_package, is_project, is_standard_library, sources });
        self.folders.insert(path.to_owned(), folder.clone());
        folder
    }

    fn survey(&mut self) -> Others {
        let mut roots = BTreeMap::<String, Offer>::new();
        let is_main = |folder: &&str| !folder.split('/').any(|part| SIDE_FOLDERS.contains(&part));
        let files = self.tree.files_named("__init__.py");
        let packages: rustc_hash::FxHashSet<_> = files.iter().map(|f| parent(f)).collect();
        for package in packages.iter().copied().filter(is_main) {
            let Some(root) = ancestors(package).nth(1) else { continue };
            if !ancestors(root).any(|above| !above.is_empty() && packages.contains(above)) {
                let name = package[root.len()..].trim_start_matches('/');
                roots.entry(root.to_owned()).or_default().packages.insert(name.to_owned());
            }
        }
        for file in MANIFESTS.iter().flat_map(|name| self.tree.files_named(name)) {
            let Some(project) = Some(parent(&file)).filter(is_main) else { continue };
            let facts = self.folder(project);
            if facts.is_project {
                roots.entry(project.to_owned()).or_default().folders = true;
                for source in &facts.sources {
                    let offer = roots.entry(source.clone()).or_default();
                    (offer.folders, offer.modules) = (true, true);
                }
            }
        }
        Others::new(self.tree, roots)
    }
}
