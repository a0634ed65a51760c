//! Finds the node that a user's words name.
//!
//! Where several nodes fit equally well the lookup fails with all of them. It passes one over only
//! if the question cannot be about it, and then says so.

mod names;
mod paths;
mod suggest;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::family::are_twins;
use super::implementations::is_kinship;
use super::reader::{Reader, is_definition, position};
use super::urls::Url;
use super::{Result, vname};
use crate::graph::{Direction, EdgeKind, Graph, Node, NodeFlags, NodeKey, NodeKind, StoreError};

/// Reads the PATH and SYMBOL arguments of someone who stands in one folder of a repository.
pub struct Lookup<'g> {
    reader: Reader<'g>,
    root: String,
    folder: String,
}

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A definition, a file or a package.
    Any,
    /// Something that is called. Twins count as one.
    Callee,
    /// Something that has a body.
    Caller,
    /// A type or a member that has relatives.
    Relative,
    /// Something that changes. Twins count as one.
    Change,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    pub node: Node,
    /// The type under which the node was asked for, if it only inherits it.
    pub heir: Option<Node>,
    /// The namesakes that cannot play the role.
    pub passed_over: Vec<Node>,
}

/// What a PATH names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    File(String),
    /// It holds an indexed file at some depth. The root is `""`.
    Folder(String),
}

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// [`Lookup::suggest`] gives the near matches.
    #[error("no symbol or file is named `{text}`")]
    Unknown { text: String },
    #[error("`{text}` is ambiguous")]
    Ambiguous { text: String, candidates: Vec<Node> },
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// A node that fits, and the type that inherits it if that is how it was named.
#[derive(Clone)]
struct Candidate {
    node: Arc<Node>,
    heir: Option<Arc<Node>>,
}

impl From<Arc<Node>> for Candidate {
    fn from(node: Arc<Node>) -> Self {
        Self { node, heir: None }
    }
}

impl<'g> Lookup<'g> {
    pub fn new(graph: &'g dyn Graph) -> Self {
        Self { reader: Reader::new(graph), root: String::new(), folder: String::new() }
    }

    /// The absolute path of the repository's root, which lets paths be absolute.
    pub fn root(mut self, root: &str) -> Self {
        self.root = root.replace('\\', "/");
        self
    }

    /// The current folder, relative to the root. A relative path is tried from there first.
    pub fn folder(mut self, folder: &str) -> Self {
        folder.clone_into(&mut self.folder);
        self
    }

    /// The one node that `text` names: `Put`, `Mem.Put`, `store.Mem.Put`, `store/mem.go::Mem.Put`,
    /// `store/mem.go:42`, a path, a route, a URL that fits one, an id or a VName.
    pub fn find(&self, text: &str, role: Role) -> Result<Found, LookupError> {
        let mut candidates = self.candidates(text, role)?;
        candidates.sort_by(|a, b| {
            (position(&a.node), a.heir.is_some()).cmp(&(position(&b.node), b.heir.is_some()))
        });
        candidates.dedup_by(|a, b| a.node.id == b.node.id);
        // Where constructors have the name of their class, that name means the class.
        let types = candidates.iter().filter(|it| it.node.kind.is_type()).map(|it| &it.node);
        let own: FxHashSet<_> = types
            .map(|it| (it.path.clone(), format!("{}.{}", it.qualified_name, it.name)))
            .collect();
        candidates.retain(|Candidate { node, .. }| {
            !node.flags.contains(NodeFlags::CONSTRUCTOR)
                || !own.contains(&(node.path.clone(), node.shared_name().to_owned()))
        });
        let (mut fitting, mut others) = (Vec::new(), Vec::new());
        for candidate in &candidates {
            let fits = candidates.len() == 1 || self.can_play(&candidate.node, role)?;
            if fits { &mut fitting } else { &mut others }.push(candidate);
        }
        let nodes = |list: Vec<&Candidate>| list.iter().map(|c| Node::clone(&c.node)).collect();
        let merges = matches!(role, Role::Callee | Role::Change);
        let text = text.to_owned();
        match fitting.as_slice() {
            [] if others.is_empty() => Err(LookupError::Unknown { text }),
            [] => Err(LookupError::Ambiguous { text, candidates: nodes(others) }),
            [one, rest @ ..] if rest.iter().all(|c| merges && are_twins(&one.node, &c.node)) => {
                let heir = one.heir.as_deref().cloned();
                Ok(Found { node: Node::clone(&one.node), heir, passed_over: nodes(others) })
            }
            _ => {
                fitting.extend(others);
                Err(LookupError::Ambiguous { text, candidates: nodes(fitting) })
            }
        }
    }

    /// A readable name that [`Self::find`] takes to this node and no other.
    pub fn spelling(&self, node: &Node) -> Result<String> {
        let text = node.id.split_once(':').map_or(node.id.as_str(), |(_, rest)| rest);
        let found = self.candidates(text, Role::Any)?;
        let unique = !found.is_empty() && found.iter().all(|other| other.node.id == node.id);
        Ok(if unique { text } else { &node.id }.to_owned())
    }

    /// The nodes that fit in the first form in which any does.
    fn candidates(&self, text: &str, role: Role) -> Result<Vec<Candidate>> {
        let id = vname::id_of(text);
        if let Some(node) = self.reader.node(NodeKey::of(id.as_deref().unwrap_or(text)))? {
            return Ok(vec![node.into()]);
        }
        if let Some(file) = self.file(text)? {
            return Ok(vec![file.into()]);
        }
        let mut found = self.named_in_full(text)?;
        if role == Role::Any || text.contains(['/', '\\']) || text == "." {
            found.extend(self.package(text)?.map(Candidate::from));
        }
        if let Some(url) = Url::parse(text).filter(|_| found.is_empty()) {
            let routes = self.reader.graph.route_nodes(None)?;
            found.extend(
                url.best(&routes).into_iter().map(|it| Candidate::from(Arc::new(it.clone()))),
            );
        }
        if found.is_empty() {
            found = self.in_place(text)?;
        }
        if found.is_empty() {
            found = self.at_line(text)?;
        }
        if found.is_empty() {
            found = self.named_in_part(text)?;
        }
        if found.is_empty() {
            found = self.files_ending(text)?.into_iter().map(Candidate::from).collect();
        }
        if found.is_empty() && role == Role::Any {
            found = self.modules(text)?;
        }
        match names::tidy(text) {
            tidy if found.is_empty() && tidy != text => self.candidates(&tidy, role),
            _ => Ok(found),
        }
    }

    fn can_play(&self, node: &Node, role: Role) -> Result<bool> {
        let has = |direction, chosen: fn(EdgeKind) -> bool| -> Result<bool> {
            Ok(self.reader.edges(node.key(), direction)?.iter().any(|edge| chosen(edge.kind)))
        };
        let calls = |kind| kind == EdgeKind::Calls;
        let has_body =
            node.kind.is_callable() || matches!(node.kind, NodeKind::Class | NodeKind::Route);
        Ok(match role {
            Role::Any | Role::Change => true,
            Role::Callee => has_body || has(Direction::Incoming, calls)?,
            Role::Caller => has_body || !is_definition(node) || has(Direction::Outgoing, calls)?,
            Role::Relative => {
                node.kind.is_type()
                    || node.kind == NodeKind::Method
                    || has(Direction::Incoming, is_kinship)?
                    || has(Direction::Outgoing, is_kinship)?
            }
        })
    }
}
