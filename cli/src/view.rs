//! One state of a repository, and the lookup of PATH and SYMBOL arguments in it.
//!
//! A name that fits nothing, or more than one thing, fails as [`Unfound`], with what would mend it.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use ctxgraph_core::graph::{Graph, Node, NodeFlags, NodeKey};
use ctxgraph_core::query::{Found, Lookup, LookupError, Place, Role};
use ctxgraph_index::{Index, Snapshot};

use crate::failure::{Alternative, Unfound};

const MAX_CANDIDATES: usize = 40;
const MAX_SUGGESTIONS: usize = 6;

/// A snapshot, seen from one of the repository's folders. Take a new one for each answer.
pub struct View {
    pub graph: Snapshot,
    pub index: Arc<Index>,
    /// The current folder, relative to the root.
    folder: String,
}

/// What a command that takes a PATH or a SYMBOL is about.
pub enum Target {
    Node(Box<Found>),
    Folder(String),
}

impl View {
    pub fn new(graph: Snapshot, index: Arc<Index>, folder: String) -> Self {
        Self { graph, index, folder }
    }

    /// The file, package or definition that a PATH or SYMBOL argument names.
    pub fn find(&self, text: &str) -> Result<Node> {
        Ok(self.find_as(text, Role::Any)?.node)
    }

    pub fn find_as(&self, text: &str, role: Role) -> Result<Found> {
        let found = self.lookup().find(&self.through_links(text), role);
        found.or_else(|error| Err(self.explain(error)?.into()))
    }

    /// The indexed file or folder that a PATH argument names.
    pub fn place(&self, text: &str) -> Result<Place> {
        let place = self.lookup().place(&self.through_links(text));
        place.or_else(|error| Err(self.explain(error)?.into()))
    }

    /// A node, or else a folder, which need not have one.
    pub fn target(&self, text: &str) -> Result<Target> {
        let (lookup, text) = (self.lookup(), self.through_links(text));
        match lookup.find(&text, Role::Any) {
            Ok(found) => Ok(Target::Node(Box::new(found))),
            Err(error) => match (&error, lookup.place(&text)) {
                (LookupError::Unknown { .. }, Ok(Place::Folder(path))) => Ok(Target::Folder(path)),
                _ => Err(self.explain(error)?.into()),
            },
        }
    }

    /// The paths of the indexed files at any depth below a folder, sorted.
    pub fn files_below(&self, folder: &str) -> Result<Vec<String>> {
        let mut files = self.graph.files()?;
        if !folder.is_empty() {
            files
                .retain(|path| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')));
        }
        Ok(files)
    }

    pub fn lookup(&self) -> Lookup<'_> {
        Lookup::new(&self.graph).root(&self.graph.root().to_string_lossy()).folder(&self.folder)
    }

    /// The root is canonical, but a user's absolute path may reach it through a symlink.
    fn through_links(&self, text: &str) -> String {
        let (path, root) = (Path::new(text), self.graph.root());
        if path.is_absolute() && !path.starts_with(root) {
            for above in path.ancestors() {
                if above.canonicalize().is_ok_and(|real| real == root)
                    && let Ok(rest) = path.strip_prefix(above)
                {
                    return format!("{}/{}", root.display(), slashed(rest));
                }
            }
        }
        text.to_owned()
    }

    fn explain(&self, error: LookupError) -> Result<Unfound> {
        let lookup = self.lookup();
        let alternatives = |nodes: &[Node]| -> Result<Vec<Alternative>> {
            nodes.iter().map(|node| Ok(Alternative::new(lookup.spelling(node)?, node))).collect()
        };
        match error {
            LookupError::Ambiguous { text, mut candidates } => {
                let total = candidates.len();
                candidates.sort_by_key(|node| node.flags.contains(NodeFlags::IN_TESTS));
                candidates.truncate(MAX_CANDIDATES);
                let message = format!("`{text}` is ambiguous; name one of these {total}:");
                Ok(Unfound { message, alternatives: alternatives(&candidates)?, total })
            }
            LookupError::Unknown { text } => {
                if let Some(message) = self.trouble_with_path(&lookup, &text)? {
                    return Ok(Unfound { message, alternatives: Vec::new(), total: 0 });
                }
                let near = lookup.suggest(&text, MAX_SUGGESTIONS)?;
                let ending = if near.is_empty() { "" } else { "; near matches:" };
                let message = format!("no symbol or file matches `{text}`{ending}");
                Ok(Unfound { message, alternatives: alternatives(&near)?, total: near.len() })
            }
            other => Err(other.into()),
        }
    }

    /// Why a text that starts with an existing path names nothing, if that can be told.
    fn trouble_with_path(&self, lookup: &Lookup, text: &str) -> Result<Option<String>> {
        let (path, rest) = text.split_once(':').unwrap_or((text, ""));
        let readings = lookup.readings(path);
        if readings.is_empty() && !path.is_empty() {
            return Ok(Some(format!("{path} is outside the repository")));
        }
        let exists = |path: &&String| self.graph.root().join(path).symlink_metadata().is_ok();
        let Some(path) = readings.iter().find(exists).filter(|_| path.contains(['.', '/'])) else {
            return Ok(None);
        };
        if self.graph.node(NodeKey::of_file(path))?.is_some() {
            let line = rest.parse::<u32>().ok();
            return Ok(line.map(|line| format!("line {line} of {path} is in no definition")));
        }
        if !self.files_below(path)?.is_empty() {
            return Ok(rest
                .is_empty()
                .then(|| format!("{text} is a folder; name a file or symbol")));
        }
        Ok(Some(match self.graph.skipped()?.iter().find(|skipped| skipped.path == *path) {
            Some(skipped) => format!("{path} was skipped: {}", skipped.reason),
            None => format!("{path} is not indexed: it is excluded, or in no indexed language"),
        }))
    }
}

/// A relative path with `/` between its components.
pub fn slashed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}
