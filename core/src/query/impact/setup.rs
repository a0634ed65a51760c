//! Ties the code that a test runner runs around tests to those tests.
//!
//! No test names its `setUp`, so the graph has no edge between them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::graph::{Confidence, Direction, Edge, EdgeKind, Node, NodeFlags, NodeKey, NodeKind};
use crate::query::family::inherits;
use crate::query::reader::{Reader, is_defines};
use crate::query::{Link, Result, folder_of};

impl Reader<'_> {
    /// A link from each test that runs with this node: a setup function, or a class of tests, whose
    /// decorators may ask for fixtures.
    pub(super) fn set_up_by(&self, node: &Arc<Node>) -> Result<Vec<Link>> {
        let is_setup = node.flags.contains(NodeFlags::SETUP);
        let tests = if node.flags.contains(NodeFlags::FOLDER_SETUP) {
            self.tests_below(folder_of(&node.path))?
        } else if node.kind == NodeKind::Class && node.flags.contains(NodeFlags::IN_TESTS) {
            self.tests_of(self.with_subclasses(node)?)?
        } else if is_setup && self.owner(node)?.is_some() {
            self.tests_of(self.heirs(node, inherits)?)?
        } else if is_setup {
            self.tests_beside(&node.path)?
        } else {
            Vec::new()
        };
        let link = |test: Arc<Node>| {
            let edge = Edge::new(test.key(), EdgeKind::Calls, node.key(), Confidence::Resolved);
            Link::new(test, &edge, Arc::clone(node))
        };
        Ok(tests.into_iter().map(link).collect())
    }

    pub(super) fn with_subclasses(&self, class: &Arc<Node>) -> Result<Vec<Arc<Node>>> {
        let mut classes = vec![Arc::clone(class)];
        classes.extend(self.closure(class, Direction::Incoming, inherits)?);
        Ok(classes)
    }

    pub(super) fn tests_in(&self, path: &str) -> Result<Vec<Arc<Node>>> {
        let nodes = self.graph.nodes_in(path)?.into_iter();
        Ok(nodes.filter(is_test).map(Arc::new).collect())
    }

    /// The tests of some classes. One that a class inherits runs with that class's setup too, and so
    /// do those of a class inside it.
    fn tests_of(&self, classes: Vec<Arc<Node>>) -> Result<Vec<Arc<Node>>> {
        let mut seen: FxHashSet<NodeKey> = classes.iter().map(|class| class.key()).collect();
        let (mut pending, mut tests) = (classes, Vec::new());
        while let Some(class) = pending.pop() {
            let members = self.neighbours(class.key(), Direction::Outgoing, is_defines)?;
            let nested =
                members.iter().filter(|it| it.kind == NodeKind::Class && seen.insert(it.key()));
            pending.extend(nested.cloned());
            tests.extend(members.into_iter().filter(|member| is_test(member)));
            let bases = self.neighbours(class.key(), Direction::Outgoing, inherits)?;
            pending.extend(bases.into_iter().filter(|base| seen.insert(base.key())));
        }
        Ok(tests)
    }

    /// The tests of a file's package, or without a package those of the file.
    fn tests_beside(&self, path: &str) -> Result<Vec<Arc<Node>>> {
        let Some(file) = self.node(NodeKey::of_file(path))? else { return Ok(Vec::new()) };
        let Some(package) = self.package_of(&file)? else { return self.tests_in(path) };
        let mut tests = Vec::new();
        for file in self.neighbours(package.key(), Direction::Outgoing, is_defines)? {
            if file.flags.contains(NodeFlags::IN_TESTS) {
                tests.extend(self.tests_in(&file.path)?);
            }
        }
        Ok(tests)
    }

    fn tests_below(&self, folder: &str) -> Result<Vec<Arc<Node>>> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let mut tests = Vec::new();
        for path in self.graph.files()?.iter().filter(|path| path.starts_with(&prefix)) {
            let file = self.node(NodeKey::of_file(path))?;
            if file.is_some_and(|file| file.flags.contains(NodeFlags::IN_TESTS)) {
                tests.extend(self.tests_in(path)?);
            }
        }
        Ok(tests)
    }
}

fn is_test(node: &Node) -> bool {
    node.flags.contains(NodeFlags::TEST)
}
