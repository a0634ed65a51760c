//! Finds the folder that an import path names, as the `go` command would.
//!
//! The longest module path that fits wins. Where the `go` command would download a module that
//! the repository holds exactly once, the repository's copy is taken.

use std::rc::Rc;

use ctxgraph_core::{Located, Tree};
use rustc_hash::{FxHashMap, FxHashSet};

use super::manifest::Manifest;
use super::prelude;
use crate::syntax::path::{ancestors, child, join, split};

/// The first parts of the standard library's import paths, and cgo's `C`.
const STANDARD: &str = "C archive bufio builtin bytes cmp compress container context crypto \
    database debug embed encoding errors expvar flag fmt go hash html image index internal io iter \
    log maps math mime net os path plugin reflect regexp runtime simd slices sort strconv strings \
    structs sync syscall testing text time unicode unique unsafe uuid weak";

struct Module {
    folder: String,
    manifest: Manifest,
}

impl Module {
    fn path(&self) -> &str {
        self.manifest.module.as_deref().unwrap_or("")
    }

    fn itself(&self) -> (String, Source) {
        (self.path().to_owned(), Source::Folder(self.folder.clone()))
    }

    fn required(&self) -> impl Iterator<Item = (String, Source)> {
        self.manifest.requires.iter().map(|path| (path.clone(), Source::Published))
    }

    fn replaced(&self) -> impl Iterator<Item = (String, Source)> {
        self.manifest.replaces.iter().map(|replacement| {
            let folder = replacement.folder.as_ref().and_then(|to| join(&self.folder, to));
            (replacement.module.clone(), folder.map_or(Source::Elsewhere, Source::Folder))
        })
    }
}

/// Where the packages of a module path are.
#[derive(Clone)]
enum Source {
    Folder(String),
    /// Required, and replaced by nothing.
    Published,
    /// Replaced by something outside the repository.
    Elsewhere,
}

type Table = FxHashMap<String, Source>;

/// What the manifests that hold for one module say about each module path. A replacement wins over a
/// requirement, a workspace's over a module's, and the modules that are being worked on over all.
struct Sources {
    own: Table,
    workspace: Option<Rc<Workspace>>,
}

/// A `go.work`. It is read once for all its modules.
struct Workspace {
    /// Their folders.
    members: FxHashSet<String>,
    /// Its modules and its replacements.
    own: Table,
    /// What its modules require and replace.
    of_members: Table,
}

impl Sources {
    fn get(&self, path: &str) -> Option<&Source> {
        let shared = self.workspace.iter().flat_map(|it| [&it.own, &it.of_members]);
        [&self.own].into_iter().chain(shared).find_map(|table| table.get(path))
    }
}

/// The modules of a repository, read as they are needed.
pub(super) struct Modules<'a> {
    tree: &'a dyn Tree,
    /// For a folder, the module that it lies in.
    enclosing: FxHashMap<String, Option<Rc<Module>>>,
    /// For a module's folder, what its manifests say about each module path.
    sources: FxHashMap<String, Rc<Sources>>,
    /// By folder.
    workspaces: FxHashMap<String, Rc<Workspace>>,
    /// For a module path, its folder; none if there are several.
    everywhere: Option<FxHashMap<String, Option<String>>>,
}

impl<'a> Modules<'a> {
    pub(super) fn new(tree: &'a dyn Tree) -> Self {
        let (enclosing, sources, workspaces) = Default::default();
        Self { tree, enclosing, sources, workspaces, everywhere: None }
    }

    pub(super) fn locate(&mut self, from: &str, specifier: &str) -> Located {
        if prelude::is_path(from) {
            return outside(specifier);
        }
        let folder = split(from).0;
        if specifier.starts_with('.') {
            let found = join(folder, specifier).and_then(|folder| self.package(&folder));
            return found.unwrap_or(Located::Missing);
        }
        let module = self.enclosing(folder);
        let found = match &module {
            Some(module) if matches!(module.path(), "std" | "cmd") => {
                self.in_go_tree(module, specifier)
            }
            _ if prelude::has(specifier) => None,
            Some(module) => self.in_modules(module, specifier),
            None => self.without_module(folder, specifier),
        };
        match found.unwrap_or_else(|| outside(specifier)) {
            Located::External if module.is_some_and(|it| !self.is_declared(&it, specifier)) => {
                Located::Undeclared
            }
            located => located,
        }
    }

    /// Whether the path is the standard library's, or lies in a module that the manifests name.
    fn is_declared(&mut self, importer: &Module, specifier: &str) -> bool {
        let top = specifier.split('/').next().unwrap_or(specifier);
        STANDARD.split(' ').any(|name| name == top) || {
            let sources = self.sources(importer);
            ancestors(specifier).any(|path| !path.is_empty() && sources.get(path).is_some())
        }
    }

    /// The import path of the package that a file belongs to.
    pub(super) fn import_path(&mut self, file: &str) -> Option<String> {
        let folder = split(file).0;
        let module = self.enclosing(folder)?;
        let below = folder.strip_prefix(&module.folder)?.trim_start_matches('/');
        let path = match (below.strip_prefix("vendor/"), module.path()) {
            (Some(vendored), _) => vendored.to_owned(),
            (None, "std") => below.to_owned(),
            (None, path) => child(path, below),
        };
        (!path.is_empty()).then_some(path)
    }

    fn package(&self, folder: &str) -> Option<Located> {
        let exists = folder.is_empty() || self.tree.is_folder(folder);
        exists.then(|| Located::Scope(scope(&self.tree.real_path(folder)).to_owned()))
    }

    fn enclosing(&mut self, folder: &str) -> Option<Rc<Module>> {
        let mut passed = Vec::new();
        let mut found = None;
        for folder in ancestors(folder) {
            if let Some(known) = self.enclosing.get(folder) {
                found = known.clone();
                break;
            }
            passed.push(folder);
            if let Some(manifest) = Manifest::read(self.tree, &child(folder, "go.mod")) {
                found = Some(Rc::new(Module { folder: folder.to_owned(), manifest }));
                break;
            }
        }
        self.enclosing.extend(passed.into_iter().map(|folder| (folder.to_owned(), found.clone())));
        found
    }

    /// In Go's own source, the standard library is part of the repository.
    fn in_go_tree(&mut self, module: &Module, specifier: &str) -> Option<Located> {
        let root = match module.path() {
            "cmd" => self.enclosing(split(&module.folder).0).filter(|outer| outer.path() == "std"),
            _ => self.enclosing(&module.folder),
        };
        let standard = root.and_then(|root| self.package(&child(&root.folder, specifier)));
        standard.or_else(|| self.in_modules(module, specifier))
    }

    fn in_modules(&mut self, importer: &Module, specifier: &str) -> Option<Located> {
        let sources = self.sources(importer);
        let mut missing = None;
        for path in ancestors(specifier).filter(|path| !path.is_empty()) {
            let source = sources.get(path);
            let root = match source {
                Some(Source::Folder(root)) => Some(root.clone()),
                Some(Source::Elsewhere) => None,
                Some(Source::Published) | None => self.only_copy(path),
            };
            if let Some(root) = &root {
                let folder = child(root, specifier[path.len()..].trim_start_matches('/'));
                // A folder below another `go.mod` is no part of this module.
                let nested = self.enclosing(&folder).is_some_and(|m| m.folder.len() > root.len());
                match self.package(&folder) {
                    Some(found) if !nested => return Some(found),
                    _ => missing = missing.or(source.map(|_| Located::Missing)),
                }
            } else if source.is_some() {
                break;
            }
        }
        self.vendored(&importer.folder, specifier).or(missing)
    }

    fn vendored(&self, folder: &str, specifier: &str) -> Option<Located> {
        ancestors(folder).find_map(|folder| {
            let vendor = child(folder, "vendor");
            self.tree.is_folder(&vendor).then(|| self.package(&child(&vendor, specifier)))?
        })
    }

    fn without_module(&mut self, folder: &str, specifier: &str) -> Option<Located> {
        let mut workspaces = ancestors(folder).filter(|folder| split(folder).1 == "src");
        let in_gopath = workspaces.find_map(|src| self.package(&child(src, specifier)));
        let loose = Module { folder: folder.to_owned(), manifest: Manifest::default() };
        in_gopath.or_else(|| self.in_modules(&loose, specifier)).or_else(|| {
            // Nothing says what the repository is called, so a path that ends in one of its
            // folders may or may not mean that folder.
            let mut ends = specifier.match_indices('/').map(|(at, _)| &specifier[at + 1..]);
            ends.any(|end| self.tree.is_folder(end)).then_some(Located::Missing)
        })
    }

    fn sources(&mut self, module: &Module) -> Rc<Sources> {
        if let Some(known) = self.sources.get(&module.folder) {
            return Rc::clone(known);
        }
        let workspace = ancestors(&module.folder).find_map(|folder| self.workspace(folder));
        let workspace = workspace.filter(|it| it.members.contains(&module.folder));
        let mut own = Table::default();
        match &workspace {
            None => own.extend(module.required().chain(module.replaced())),
            Some(it) => {
                own.extend(module.replaced().filter(|(path, _)| !it.own.contains_key(path)))
            }
        }
        own.extend([module.itself()]);
        let sources = Rc::new(Sources { own, workspace });
        self.sources.insert(module.folder.clone(), Rc::clone(&sources));
        sources
    }

    /// What the `go.work` in this folder says, if there is one.
    fn workspace(&mut self, folder: &str) -> Option<Rc<Workspace>> {
        if let Some(known) = self.workspaces.get(folder) {
            return Some(Rc::clone(known));
        }
        let manifest = Manifest::read(self.tree, &child(folder, "go.work"))?;
        let work = Module { folder: folder.to_owned(), manifest };
        let used: Vec<String> =
            work.manifest.uses.iter().filter_map(|to| join(folder, to)).collect();
        let members = used.iter().filter_map(|at| self.enclosing(at).filter(|m| m.folder == *at));
        let members: Vec<_> = members.collect();
        let required = members.iter().flat_map(|member| member.required());
        let workspace = Rc::new(Workspace {
            own: work.replaced().chain(members.iter().map(|member| member.itself())).collect(),
            of_members: required.chain(members.iter().flat_map(|it| it.replaced())).collect(),
            members: used.into_iter().collect(),
        });
        self.workspaces.insert(folder.to_owned(), Rc::clone(&workspace));
        Some(workspace)
    }

    fn only_copy(&mut self, path: &str) -> Option<String> {
        // A path without a host is not published, so only a manifest could make it mean a folder.
        if !path.split('/').next().is_some_and(|host| host.contains('.')) {
            return None;
        }
        if self.everywhere.is_none() {
            let mut all = FxHashMap::default();
            for file in self.tree.files_named("go.mod") {
                let aside = file.split('/').any(|part| matches!(part, "testdata" | "vendor"));
                if let Some(module) = (!aside).then(|| self.enclosing(split(&file).0)).flatten() {
                    let entry = all.entry(module.path().to_owned());
                    entry
                        .and_modify(|folder| *folder = None)
                        .or_insert(Some(module.folder.clone()));
                }
            }
            self.everywhere = Some(all);
        }
        self.everywhere.as_ref()?.get(path)?.clone()
    }
}

fn outside(specifier: &str) -> Located {
    // That package only gives other names to the standard one's types.
    let module = if specifier == "golang.org/x/net/context" { "context" } else { specifier };
    if prelude::has(module) { Located::Prelude(module.to_owned()) } else { Located::External }
}

/// The scope, and the path of the package node, of the files in a folder.
pub(super) fn scope(folder: &str) -> &str {
    if folder.is_empty() { "." } else { folder }
}

/// The name that a package with this import path conventionally declares.
pub(super) fn likely_name(specifier: &str) -> &str {
    let is_version = |text: &str| {
        text.strip_prefix('v').is_some_and(|n| n.parse::<u32>().is_ok_and(|major| major > 1))
    };
    let (parent, last) = split(specifier);
    let name = if is_version(last) && !parent.is_empty() { split(parent).1 } else { last };
    let name = name.strip_prefix("go-").or(name.strip_prefix("go.")).unwrap_or(name);
    name.split(['.', '-']).next().unwrap_or(name)
}
