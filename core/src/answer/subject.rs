//! What an answer is about.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use super::codebase::{Codebase, files_below};
use super::error::Result;
use super::find::Target;
use super::list::List;
use super::symbol::Symbol;
use crate::graph::{Node, NodeKey};
use crate::query::Found;

/// A node, and how the user's words led to it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Subject {
    pub symbol: Symbol,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inherited_by: Option<Symbol>,
    #[serde(skip_serializing_if = "List::is_empty")]
    pub twins: List<Symbol>,
    #[serde(skip_serializing_if = "List::is_empty")]
    pub passed_over: List<Symbol>,
}

impl Subject {
    pub fn new(found: Found, max: usize) -> Self {
        Self {
            symbol: found.node.into(),
            inherited_by: found.heir.map(Symbol::from),
            twins: List::new(Vec::<Node>::new(), max),
            passed_over: List::aside(found.passed_over, max),
        }
    }

    pub fn with_twins(self, twins: Vec<Arc<Node>>) -> Self {
        Self { twins: List::aside(twins, self.twins.max), ..self }
    }
}

/// The subject of an answer that may be about a folder.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum About {
    Node(Box<Subject>),
    Folder { folder: String },
}

impl About {
    /// Also gives the nodes that the target stands for.
    pub(super) fn new(
        codebase: &dyn Codebase,
        target: Target,
        max: usize,
    ) -> Result<(Self, Vec<Node>)> {
        let folder = match target {
            Target::Node(found) => {
                let node = found.node.clone();
                return Ok((Self::Node(Box::new(Subject::new(*found, max))), vec![node]));
            }
            Target::Folder(folder) => folder,
        };
        let mut nodes = Vec::new();
        let mut packages = BTreeSet::new();
        for path in files_below(codebase, &folder)? {
            nodes.extend(codebase.node(NodeKey::of_file(&path))?);
            packages.insert(NodeKey::of_package(path.rsplit_once('/').map_or(".", |(up, _)| up)));
        }
        for package in packages {
            nodes.extend(codebase.node(package)?);
        }
        Ok((Self::Folder { folder }, nodes))
    }
}
