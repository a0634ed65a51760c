//! Finds the file of a module, and the crate that a name stands for.

use std::rc::Rc;

use ctxgraph_core::{Located, ModuleRequest, Tree};
use rustc_hash::FxHashMap;
use toml::Value;

use super::manifest::Manifest;
use crate::syntax::path;

/// The contexts of an import. Without one, its specifier is the name of a crate.
pub(super) mod context {
    /// The specifier is `self`, `super`, `crate` or [`OLD_ROOT`].
    pub(crate) const KEYWORD: &str = "keyword";
    /// The specifier is that of `mod name;`, after the inline modules around it: `inner/name`.
    pub(crate) const CHILD: &str = "mod";
    /// The specifier is a file's path from this file's folder.
    pub(crate) const FILE: &str = "path";
    /// The specifier is a file's path from the folder of this file's submodules.
    pub(crate) const INNER_FILE: &str = "inner path";
    /// The crate's root, but only in the edition of 2015, where the path of a `use` starts there.
    pub(crate) const OLD_ROOT: &str = "::";
}

/// The crates that a package can name.
type Names = FxHashMap<String, Located>;

pub(super) struct Crates<'t> {
    tree: &'t dyn Tree,
    manifests: FxHashMap<String, Option<Rc<Manifest>>>,
    names: FxHashMap<String, Names>,
    /// The roots of targets that lie outside the folders of their packages.
    claims: Option<Vec<(String, Rc<Manifest>)>>,
}

/// The folder of a file's submodules, and a second one that counts if the file is a crate's root
/// or is named by a `#[path]`.
pub(super) fn module_folders(file: &str) -> (&str, Option<&str>) {
    match path::split(file) {
        (folder, "mod.rs" | "lib.rs" | "main.rs") => (folder, None),
        (folder, _) => (file.strip_suffix(".rs").unwrap_or(file), Some(folder)),
    }
}

/// A module's file without `.rs` or `/mod.rs`, which is the same in both layouts.
pub(super) fn module_stem(file: &str) -> &str {
    file.strip_suffix("/mod.rs").or(file.strip_suffix(".rs")).unwrap_or(file)
}

impl<'t> Crates<'t> {
    pub(super) fn new(tree: &'t dyn Tree) -> Self {
        Self { tree, manifests: FxHashMap::default(), names: FxHashMap::default(), claims: None }
    }

    pub(super) fn package_name(&mut self, file: &str) -> Option<String> {
        self.package_of(file)?.package().map(str::to_owned)
    }

    pub(super) fn locate(&mut self, request: &ModuleRequest<'_>) -> Located {
        let (from, specifier) = (request.from, request.specifier);
        let (own, beside) = module_folders(from);
        let mut folders = std::iter::once(own).chain(beside);
        let file = match (request.context, specifier) {
            // A prelude or a stub is no file of the repository.
            (context::KEYWORD, _) if !self.tree.is_file(from) => None,
            (context::KEYWORD, "self") => Some(from.to_owned()),
            (context::KEYWORD, "crate") => Some(self.root_of(from)),
            (context::KEYWORD, "super") => self.parent_of(from),
            (context::KEYWORD, _) if self.is_of_2015(from) => Some(self.root_of(from)),
            (context::KEYWORD, _) => return Located::Files(Vec::new()),
            (context::CHILD, _) => {
                folders.find_map(|it| self.module_at(&path::join(it, specifier)?))
            }
            (context::FILE, _) => self.existing(path::join(path::parent(from), specifier)),
            (context::INNER_FILE, _) => {
                folders.find_map(|it| self.existing(path::join(it, specifier)))
            }
            _ => return self.named_crate(from, specifier),
        };
        file.map_or(Located::Missing, Located::File)
    }

    fn existing(&self, file: Option<String>) -> Option<String> {
        file.filter(|file| self.tree.is_file(file))
    }

    fn module_at(&self, stem: &str) -> Option<String> {
        [format!("{stem}.rs"), path::child(stem, "mod.rs")]
            .into_iter()
            .find(|it| self.tree.is_file(it))
    }

    fn root_in(&self, folder: &str) -> Option<String> {
        ["lib.rs", "main.rs"]
            .into_iter()
            .find_map(|name| self.existing(Some(path::child(folder, name))))
    }

    /// For a file that no `mod` declares: itself if it is a root, else the root that is nearest.
    fn root_of(&mut self, file: &str) -> String {
        let package = self.package_of(file);
        let home = package.as_ref().map_or("", |package| &package.folder);
        let (folder, name) = path::split(path::below(home, file).unwrap_or(file));
        let is_root = matches!(name, "lib.rs" | "main.rs")
            || matches!(folder, "tests" | "examples" | "benches" | "src/bin")
            || (folder, name) == ("", "build.rs")
            || package.as_ref().is_some_and(|package| package.roots().any(|root| root == file));
        let mut folders =
            path::folders_of(file).take_while(|it| !is_root && it.len() >= home.len());
        folders.find_map(|folder| self.root_in(folder)).unwrap_or_else(|| file.to_owned())
    }

    /// For a file that no `mod` declares: the module that its place suggests.
    fn parent_of(&self, file: &str) -> Option<String> {
        let folder = path::parent(module_stem(file));
        self.module_at(folder).or_else(|| self.root_in(folder)).filter(|parent| parent != file)
    }

    fn is_of_2015(&mut self, file: &str) -> bool {
        self.package_of(file).is_some_and(|package| match package.get(&["package", "edition"]) {
            Some(edition) => edition.as_str() == Some("2015"),
            None => true,
        })
    }

    fn manifest(&mut self, folder: &str) -> Option<Rc<Manifest>> {
        if let Some(known) = self.manifests.get(folder) {
            return known.clone();
        }
        let manifest = Manifest::read(self.tree, folder).map(Rc::new);
        self.manifests.insert(folder.to_owned(), manifest.clone());
        manifest
    }

    /// The package that takes a file from outside its own folder: `path = "../tests/main.rs"`.
    fn claimant_of(&mut self, file: &str) -> Option<Rc<Manifest>> {
        if self.claims.is_none() {
            let mut claims = Vec::new();
            for manifest in self.tree.files_named("Cargo.toml") {
                let text = self.tree.read(&manifest).unwrap_or_default();
                let climbs = text.lines().any(|line| line.contains("../") && line.contains(".rs"));
                let Some(package) =
                    climbs.then(|| self.manifest(path::parent(&manifest))).flatten()
                else {
                    continue;
                };
                let outside =
                    package.roots().filter(|root| path::below(&package.folder, root).is_none());
                claims.extend(outside.map(|root| (root, Rc::clone(&package))));
            }
            self.claims = Some(claims);
        }
        let holds =
            |root: &str| root == file || path::below(module_folders(root).0, file).is_some();
        self.claims
            .iter()
            .flatten()
            .find(|(root, _)| holds(root))
            .map(|(_, package)| Rc::clone(package))
    }

    fn package_of(&mut self, file: &str) -> Option<Rc<Manifest>> {
        path::folders_of(file).find_map(|it| self.manifest(it).filter(|it| it.package().is_some()))
    }

    fn workspace_of(&mut self, package: &Manifest) -> Option<Rc<Manifest>> {
        if let Some(named) = package.text(&["package", "workspace"]) {
            return self.manifest(&path::join(&package.folder, named)?);
        }
        let mut folders = path::ancestors(&package.folder);
        folders.find_map(|it| self.manifest(it).filter(|it| it.get(&["workspace"]).is_some()))
    }

    fn named_crate(&mut self, from: &str, name: &str) -> Located {
        let packages = [self.package_of(from), self.claimant_of(from)];
        let mut found = packages.into_iter().flatten().filter_map(|it| self.crate_in(&it, name));
        found.next().unwrap_or(Located::Undeclared)
    }

    fn crate_in(&mut self, package: &Rc<Manifest>, name: &str) -> Option<Located> {
        if !self.names.contains_key(&package.folder) {
            let names = self.names_for(package);
            self.names.insert(package.folder.clone(), names);
        }
        self.names[&package.folder].get(name).cloned()
    }

    fn names_for(&mut self, package: &Rc<Manifest>) -> Names {
        let workspace = self.workspace_of(package).unwrap_or_else(|| Rc::clone(package));
        let mut names = Names::default();
        // Its programs and tests name its library as any other crate does.
        let own = self.existing(package.library_root()).map(Located::File);
        names.extend(package.library_name().zip(own));
        for (key, entry) in package.dependencies() {
            let shared =
                entry.get("workspace").and(workspace.get(&["workspace", "dependencies", key]));
            let (entry, holder) = shared.map_or((entry, package), |entry| (entry, &workspace));
            let renamed = entry.get("package").and_then(Value::as_str);
            let folder = match entry.get("path").and_then(Value::as_str) {
                Some(relative) => path::join(&holder.folder, relative),
                None => workspace.patched(renamed.unwrap_or(key)),
            };
            let target = folder.and_then(|folder| self.manifest(&folder));
            let name =
                target.as_ref().filter(|_| renamed.is_none()).and_then(|it| it.library_name());
            let located = target.map_or(Located::External, |target| {
                self.existing(target.library_root()).map_or(Located::Missing, Located::File)
            });
            names.insert(name.unwrap_or_else(|| key.replace('-', "_")), located);
        }
        names
    }
}
