//! Which module imports which, and where programs start. A module is a package where the language
//! has those, and otherwise a file.

use rustc_hash::FxHashMap;

use super::codebase::Codebase;
use super::error::Result;
use crate::graph::{Confidence, Direction, EdgeKind, Node, NodeFlags, NodeKey};

pub(super) struct Modules {
    pub(super) all: Vec<Module>,
    /// By the key of a file or a package.
    pub(super) numbers: FxHashMap<NodeKey, usize>,
}

pub(super) struct Module {
    /// The package, or the only file.
    pub(super) node: Node,
    pub(super) files: Vec<Node>,
    pub(super) imports: Vec<Import>,
    /// Some other module's production code imports it.
    pub(super) is_imported: bool,
    /// Its top-level code calls something in the repository.
    runs_code: bool,
}

pub(super) struct Import {
    /// The position of the importing file among the files of its module.
    pub(super) file: usize,
    pub(super) target: usize,
    pub(super) lines: Vec<u32>,
}

impl Modules {
    pub(super) fn read(codebase: &dyn Codebase) -> Result<Self> {
        let mut modules = Self { all: Vec::new(), numbers: FxHashMap::default() };
        for path in codebase.files()? {
            let Some(file) = codebase.node(NodeKey::of_file(&path))? else { continue };
            let holders = codebase.edges(file.key(), Direction::Incoming)?;
            let package = holders.iter().find(|edge| edge.kind == EdgeKind::Defines);
            let key = package.map_or(file.key(), |edge| edge.source);
            let number = *modules.numbers.entry(key).or_insert(modules.all.len());
            if number == modules.all.len() {
                let node = codebase.node(key)?.unwrap_or_else(|| file.clone());
                let (files, imports, is_imported, runs_code) = Default::default();
                modules.all.push(Module { node, files, imports, is_imported, runs_code });
            }
            modules.numbers.insert(file.key(), number);
            modules.all[number].files.push(file);
        }
        (0..modules.all.len()).try_for_each(|number| modules.read_edges(codebase, number))?;
        Ok(modules)
    }

    fn read_edges(&mut self, codebase: &dyn Codebase, number: usize) -> Result<()> {
        for file in 0..self.all[number].files.len() {
            let node = &self.all[number].files[file];
            let is_test = node.flags.contains(NodeFlags::IN_TESTS);
            for edge in codebase.edges(node.key(), Direction::Outgoing)? {
                self.all[number].runs_code |= edge.kind == EdgeKind::Calls;
                let is_import =
                    edge.kind == EdgeKind::Imports && edge.confidence != Confidence::Guess;
                let target = self.numbers.get(&edge.target).filter(|&&it| it != number);
                if let Some(&target) = target.filter(|_| is_import) {
                    self.all[target].is_imported |= !is_test;
                    self.all[number].imports.push(Import { file, target, lines: edge.lines });
                }
            }
        }
        Ok(())
    }

    pub(super) fn number_of(&self, path: &str) -> Option<usize> {
        self.numbers.get(&NodeKey::of_file(path)).copied()
    }

    /// Where programs start: each `main` that the language calls, and each file that nothing imports
    /// and that runs code as it loads. Each comes with its module.
    pub(super) fn entry_points(&self, codebase: &dyn Codebase) -> Result<Vec<(usize, Node)>> {
        let mut mains = codebase.named("main")?;
        mains.retain(|main| main.flags.contains(NodeFlags::IMPLICIT));
        let scripts = self.all.iter().filter(|it| it.runs_code && !it.is_imported);
        let scripts = scripts.filter(|it| it.node == it.files[0]).map(|it| it.node.clone());
        let starts = mains.into_iter().chain(scripts);
        let starts = starts.filter(|node| !node.flags.contains(NodeFlags::IN_TESTS));
        Ok(starts.filter_map(|node| Some((self.number_of(&node.path)?, node))).collect())
    }

    /// For each module, whether it is one of these, or one of these imports it at any distance.
    pub(super) fn loaded_by(&self, starts: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut loaded = vec![false; self.all.len()];
        let mut due: Vec<usize> = starts.into_iter().collect();
        while let Some(number) = due.pop() {
            if !std::mem::replace(&mut loaded[number], true) {
                let module = &self.all[number];
                due.extend(
                    module.imports.iter().filter(|it| !module.is_in_tests(it)).map(|it| it.target),
                );
            }
        }
        loaded
    }
}

impl Module {
    pub(super) fn is_in_tests(&self, import: &Import) -> bool {
        self.files[import.file].flags.contains(NodeFlags::IN_TESTS)
    }
}

/// Whether a path is that of a place, or lies below it. The root is `""`.
pub(super) fn is_within(path: &str, place: &str) -> bool {
    place.is_empty()
        || path.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
