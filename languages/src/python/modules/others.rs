//! Finds the roots of the whole tree that may have a module, without asking each of them.

use std::collections::BTreeMap;
use std::rc::Rc;

use ctxgraph_core::Tree;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::path::{ancestors, child};

/// With more roots than this, their files are listed once. Listing ties the links to every file
/// that comes or goes, so a few roots are asked one by one.
const MAX_ASKED: usize = 64;

/// Which of a root's top-level names the rest of the tree can import.
#[derive(Default)]
pub(super) struct Offer {
    /// Its regular packages.
    pub(super) packages: FxHashSet<String>,
    /// All its folders, since it belongs to a project that has a manifest.
    pub(super) folders: bool,
    /// All its files, since it is only for importable code.
    pub(super) modules: bool,
}

pub(super) struct Others {
    roots: Vec<(String, Offer)>,
    /// For the path of each module and package below a root, the roots that have it.
    listed: Option<FxHashMap<String, Vec<usize>>>,
    answers: FxHashMap<String, Rc<[String]>>,
}

impl Others {
    pub(super) fn new(tree: &dyn Tree, roots: BTreeMap<String, Offer>) -> Self {
        let roots: Vec<_> = roots.into_iter().collect();
        let listed = (roots.len() > MAX_ASKED).then(|| list(tree, &roots));
        Self { roots, listed, answers: FxHashMap::default() }
    }

    pub(super) fn offering(&mut self, tree: &dyn Tree, dotted: &str) -> Rc<[String]> {
        let first = dotted.split('.').next().unwrap_or(dotted);
        let key = if self.listed.is_some() { dotted.replace('.', "/") } else { first.to_owned() };
        let answer = self.answers.entry(key).or_insert_with_key(|key| {
            let candidates = match &self.listed {
                Some(listed) => listed.get(key).cloned().unwrap_or_default(),
                None => (0..self.roots.len()).collect(),
            };
            let offers = |(root, offer): &&(String, Offer)| {
                let path = child(root, first);
                offer.packages.contains(first)
                    || offer.folders && tree.is_folder(&path)
                    || offer.modules && tree.is_file(&format!("{path}.py"))
            };
            let roots = candidates.into_iter().map(|index| &self.roots[index]);
            roots.filter(offers).map(|(root, _)| root.clone()).collect()
        });
        answer.clone()
    }
}

fn list(tree: &dyn Tree, roots: &[(String, Offer)]) -> FxHashMap<String, Vec<usize>> {
    let mut listed: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (index, (root, _)) in roots.iter().enumerate() {
        for file in tree.files_below(root) {
            let inside = file.get(root.len()..).unwrap_or_default().trim_start_matches('/');
            let module = inside.strip_suffix(".py").or(inside.strip_suffix(".pyi"));
            for path in module.into_iter().flat_map(ancestors) {
                let holders = listed.entry(path.to_owned()).or_default();
                if holders.last() != Some(&index) {
                    holders.push(index);
                }
            }
        }
    }
    listed
}
