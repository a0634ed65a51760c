//! The lookup of a question's target.
//!
//! A name that fits nothing, or more than one thing, fails as [`Unfound`], with what would mend it.

use super::codebase::{Codebase, files_below};
use super::error::{Alternative, AnswerError, Result, Unfound};
use super::question::Question;
use crate::graph::{Node, NodeFlags, NodeKey};
use crate::query::{Found, Lookup, LookupError, Place, Role};

const MAX_CANDIDATES: usize = 40;
const MAX_SUGGESTIONS: usize = 6;

/// Finds what one question is about.
pub struct Finder<'c> {
    codebase: &'c dyn Codebase,
    lookup: Lookup<'c>,
    text: String,
}

/// What a question that takes a path or a symbol is about.
#[derive(Debug)]
pub enum Target {
    Node(Box<Found>),
    Folder(String),
}

impl<'c> Finder<'c> {
    pub fn new(codebase: &'c dyn Codebase, question: &Question) -> Self {
        let lookup = Lookup::new(codebase).root(&codebase.root_path()).folder(&question.folder);
        let text = codebase.through_links(&question.target);
        let text = text.unwrap_or_else(|| question.target.clone());
        let text = with_own_spelling(codebase, &lookup, &text).unwrap_or(text);
        Self { codebase, lookup, text }
    }

    /// The file, package or definition.
    pub fn node(&self, role: Role) -> Result<Found> {
        self.lookup.find(&self.text, role).or_else(|error| Err(self.explain(error)?.into()))
    }

    /// The indexed file or folder.
    pub fn place(&self) -> Result<Place> {
        self.lookup.place(&self.text).or_else(|error| Err(self.explain(error)?.into()))
    }

    /// The path of the indexed file or folder. No target is the root, which is `""`.
    pub(super) fn path(&self) -> Result<String> {
        if self.text.is_empty() {
            return Ok(String::new());
        }
        self.place().map(|(Place::File(path) | Place::Folder(path))| path)
    }

    /// A node, or else a folder, which need not have one.
    pub fn target(&self) -> Result<Target> {
        match self.lookup.find(&self.text, Role::Any) {
            Ok(found) => Ok(Target::Node(Box::new(found))),
            Err(error) => match (&error, self.lookup.place(&self.text)) {
                (LookupError::Unknown { .. }, Ok(Place::Folder(path))) => Ok(Target::Folder(path)),
                _ => Err(self.explain(error)?.into()),
            },
        }
    }

    fn alternatives(&self, nodes: &[Node]) -> Result<Vec<Alternative>> {
        let alternative = |node: &Node| {
            let generated = node.flags.contains(NodeFlags::GENERATED);
            let spelling = self.lookup.spelling(node)?;
            Ok(Alternative { spelling, kind: node.kind, line: node.line, generated })
        };
        nodes.iter().map(alternative).collect()
    }

    fn explain(&self, error: LookupError) -> Result<Unfound> {
        match error {
            LookupError::Ambiguous { text, mut candidates } => {
                let total = candidates.len();
                candidates.sort_by_key(|node| {
                    [NodeFlags::GENERATED, NodeFlags::IN_TESTS].map(|it| node.flags.contains(it))
                });
                candidates.truncate(MAX_CANDIDATES);
                let message = format!("`{text}` is ambiguous; name one of these {total}:");
                Ok(Unfound {
                    message,
                    alternatives: self.alternatives(&candidates)?,
                    total,
                    unread: Vec::new(),
                })
            }
            LookupError::Unknown { text } => {
                let unread = self.codebase.unread().to_vec();
                if let Some(mut message) = self.trouble_with_path(&text)? {
                    if text.starts_with('/') && !self.codebase.route_nodes(None)?.is_empty() {
                        message.push_str(", and no route fits it");
                    }
                    return Ok(Unfound { unread, ..Unfound::plain(message) });
                }
                let near = self.lookup.suggest(&text, MAX_SUGGESTIONS)?;
                let ending = if near.is_empty() { "" } else { "; near matches:" };
                let message = format!("no symbol or file matches `{text}`{ending}");
                Ok(Unfound {
                    message,
                    alternatives: self.alternatives(&near)?,
                    total: near.len(),
                    unread,
                })
            }
            LookupError::Store(error) => Err(AnswerError::Store(error)),
        }
    }

    /// Why a text that starts with an existing path names nothing, if that can be told.
    fn trouble_with_path(&self, text: &str) -> Result<Option<String>> {
        let (path, rest) = text.split_once(':').unwrap_or((text, ""));
        let readings = self.lookup.readings(path);
        if readings.is_empty() && !path.is_empty() {
            return Ok(Some(format!("{path} is outside the repository")));
        }
        let exists = |path: &&String| self.codebase.exists(path);
        let Some(path) = readings.iter().find(exists).filter(|_| path.contains(['.', '/'])) else {
            return Ok(None);
        };
        if self.codebase.node(NodeKey::of_file(path))?.is_some() {
            let line = rest.parse::<u32>().ok();
            return Ok(line.map(|line| format!("line {line} of {path} is in no definition")));
        }
        if !files_below(self.codebase, path)?.is_empty() {
            return Ok(rest
                .is_empty()
                .then(|| format!("{text} is a folder; name a file or symbol")));
        }
        Ok(Some(match self.codebase.skip_reason(path)? {
            Some(reason) => format!("{path} was skipped: {reason}"),
            None => format!("{path} is not indexed: it is excluded, or in no indexed language"),
        }))
    }
}

/// The text with its path spelled as the index has it, unless it means something as it is.
fn with_own_spelling(codebase: &dyn Codebase, lookup: &Lookup, text: &str) -> Option<String> {
    // A path ends before `::name` or `:line`, but not at the colon of a drive.
    let end = text.match_indices(':').map(|(at, _)| at).find(|&at| at > 1).unwrap_or(text.len());
    let (path, rest) = text.split_at(end);
    let own = lookup.readings(path).iter().find_map(|path| codebase.other_spelling(path))?;
    let is_unknown = matches!(lookup.find(text, Role::Any), Err(LookupError::Unknown { .. }))
        && lookup.place(text).is_err();
    is_unknown.then(|| format!("{}/{own}{rest}", codebase.root_path()))
}
