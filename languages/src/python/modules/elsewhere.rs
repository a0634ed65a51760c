//! What is left to try for an import that no root offers: the folders that other files put on
//! `sys.path`, and the dependencies that the manifests declare.

use std::rc::Rc;

use ctxgraph_core::Located;

use super::declared::Declared;
use super::{Finder, outside};
use crate::python::search_path::SearchPath;
use crate::syntax::path::{ancestors, child, parent, split};

/// The files that run before the other files in and below their folder.
const RUN_FIRST: [&str; 4] = ["conftest.py", "__init__.py", "context.py", "manage.py"];

/// Where a Django project has its settings, below the folder of its package.
const SETTINGS: [&str; 3] = ["settings.py", "settings/base.py", "settings/__init__.py"];

impl<'a> Finder<'a> {
    pub(super) fn last_resort(&mut self, from: &'a str, dotted: &'a str) -> Located {
        let name = dotted.split('.').next().unwrap_or(dotted);
        let declared: Vec<_> =
            ancestors(parent(from)).filter_map(|it| self.declared_in(it)).collect();
        if declared.iter().any(|declared| declared.has(name)) {
            return outside(dotted);
        }
        // No `sys.path` leads to a module that the repository lacks, so most files stay unread.
        let is_held = self.holds(name);
        for folder in ancestors(parent(from)).filter(|_| is_held) {
            let added = self.added_for(folder);
            if let Some(located) = self.first_under(&added, from, dotted) {
                return located;
            }
        }
        match outside(dotted) {
            Located::External if is_held || !declared.iter().any(|it| it.suggests(name)) => {
                Located::Undeclared
            }
            located => located,
        }
    }

    fn declared_in(&mut self, folder: &'a str) -> Option<Rc<Declared>> {
        let tree = self.tree;
        (folder.is_empty() || self.roots.is_project(folder)).then(|| {
            self.declared
                .entry(folder)
                .or_insert_with(|| Rc::new(Declared::of(tree, folder)))
                .clone()
        })
    }

    /// Whether there is a module or a regular package of this name anywhere.
    fn holds(&mut self, name: &'a str) -> bool {
        let tree = self.tree;
        let packages = self.package_names.get_or_insert_with(|| {
            let files = tree.files_named("__init__.py");
            files.iter().map(|file| split(parent(file)).1.to_owned()).collect()
        });
        let is_package = packages.contains(name);
        is_package
            || *self
                .modules
                .entry(name)
                .or_insert_with(|| !tree.files_named(&format!("{name}.py")).is_empty())
    }

    /// The folders that are on `sys.path` by the time that a file in or below `folder` runs.
    fn added_for(&mut self, folder: &'a str) -> Rc<[String]> {
        let tree = self.tree;
        let added = self.added.entry(folder).or_insert_with(|| {
            let mut files = RUN_FIRST.map(|name| child(folder, name)).to_vec();
            if tree.is_file(&child(folder, "manage.py")) {
                let below = tree.files_below(folder).into_iter();
                files.extend(below.filter(|file| {
                    let inner = file[folder.len()..].trim_start_matches('/').split_once('/');
                    inner.is_some_and(|(_, rest)| SETTINGS.contains(&rest))
                }));
            }
            let read = |file: &String| Some(SearchPath::of_text(file, &tree.read(file)?));
            files.iter().filter_map(read).flat_map(|it| [it.front, it.back].concat()).collect()
        });
        added.clone()
    }
}
