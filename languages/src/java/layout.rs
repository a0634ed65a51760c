//! Maven's and Gradle's layouts: which files are tests, and where a file looks for a class first.
//!
//! A package is one scope, however many modules add to it. The build files only decide between
//! classes of the same full name.

use ctxgraph_core::Tree;
use rustc_hash::FxHashMap;

use super::{gradle, maven};
use crate::syntax::path;

/// How many modules a search path lists. Beyond them, the nearest in the tree counts.
const MAX_MODULES: usize = 64;
const BUILD_FILES: [&str; 3] = ["pom.xml", "build.gradle", "build.gradle.kts"];

/// `None` if the path does not say.
pub(super) fn holds_tests(file: &str) -> Option<bool> {
    let is_of_tests = |name: &str| {
        matches!(name, "it" | "test" | "tests" | "testFixtures") || name.ends_with("Test")
    };
    match source_set(file) {
        Some((_, set)) => Some(is_of_tests(set) || set.contains("-test")),
        None => file.split('/').any(|it| matches!(it, "test" | "tests")).then_some(true),
    }
}

/// The module's folder and the `main` of `shop/src/main/java/Cart.java`.
fn source_set(file: &str) -> Option<(&str, &str)> {
    let starts = file.match_indices("src/").map(|(at, _)| at);
    starts.filter(|&at| at == 0 || file[..at].ends_with('/')).find_map(|at| {
        let (set, rest) = file[at + "src/".len()..].split_once('/')?;
        let is_set = rest.starts_with("java") || matches!(set, "main" | "test");
        is_set.then(|| (file[..at].trim_end_matches('/'), set))
    })
}

/// The modules of a repository, read as they are asked about.
pub(super) struct Modules<'t> {
    tree: &'t dyn Tree,
    poms: Option<maven::Poms>,
    dependencies: FxHashMap<String, Vec<String>>,
    search_paths: FxHashMap<(String, String), Vec<String>>,
}

impl<'t> Modules<'t> {
    pub(super) fn new(tree: &'t dyn Tree) -> Self {
        Self {
            tree,
            poms: None,
            dependencies: FxHashMap::default(),
            search_paths: FxHashMap::default(),
        }
    }

    /// The file's own source set, its module's main code, then that of the modules which it depends
    /// on, the nearest first.
    pub(super) fn search_path(&mut self, file: &str) -> Vec<String> {
        let has_build_file = |folder: &&str| {
            BUILD_FILES.iter().any(|name| self.tree.is_file(&path::child(folder, name)))
        };
        let by_build_file = || Some((path::folders_of(file).find(has_build_file)?, ""));
        let Some((module, set)) = source_set(file).or_else(by_build_file) else {
            return Vec::new();
        };
        let key = (module.to_owned(), set.to_owned());
        if let Some(known) = self.search_paths.get(&key) {
            return known.clone();
        }
        let mut folders = Vec::new();
        if !matches!(set, "" | "main") {
            folders.push(path::child(module, &format!("src/{set}")));
        }
        for module in self.with_dependencies(module) {
            let main = path::child(&module, "src/main");
            folders.push(if self.tree.is_folder(&main) { main } else { module });
        }
        self.search_paths.entry(key).or_insert(folders).clone()
    }

    fn with_dependencies(&mut self, module: &str) -> Vec<String> {
        let (mut all, mut next) = (vec![module.to_owned()], 0);
        while let Some(module) = all.get(next).cloned() {
            next += 1;
            for other in self.dependencies_of(&module) {
                if all.len() < MAX_MODULES && !all.contains(other) {
                    all.push(other.clone());
                }
            }
        }
        all
    }

    fn dependencies_of(&mut self, module: &str) -> &[String] {
        let (tree, poms) = (self.tree, &mut self.poms);
        self.dependencies.entry(module.to_owned()).or_insert_with(|| {
            let mut all = gradle::dependencies(tree, module);
            if tree.is_file(&path::child(module, "pom.xml")) {
                all.extend(
                    poms.get_or_insert_with(|| maven::Poms::read(tree)).dependencies(module),
                );
            }
            all
        })
    }
}

#[cfg(test)]
mod tests {
    use super::holds_tests;

    #[test]
    fn the_source_set_tells_tests_and_a_package_does_not() {
        assert_eq!(holds_tests("shop/src/test/java/A.java"), Some(true));
        assert_eq!(holds_tests("src/integrationTest/java/A.java"), Some(true));
        assert_eq!(holds_tests("src/main/java/org/test/LoadTest.java"), Some(false));
        assert_eq!(holds_tests("test/org/A.java"), Some(true));
        assert_eq!(holds_tests("src/it/shop/A.java"), None);
    }
}
