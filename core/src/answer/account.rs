//! What a [`Codebase`](super::Codebase) is asked, and what it finds, in the search for a name.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, Serializer};

use super::excerpt::clipped;
use crate::facts::Position;
use crate::graph::{Node, NodeFlags, NodeKey, NodeKind};

/// A line on which the name may mean the symbol.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OpenMention {
    pub path: String,
    pub line: u32,
    /// Without its indentation. Of a very long line, the part around the name. Empty if the question
    /// asks for no lines.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    pub why: Why,
}

/// Why a mention is open. In JSON it is the words that it prints as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Why {
    UnresolvedCall,
    FailedImport,
    /// Code that nothing bound, such as a member of a value of unknown type.
    Unresolved,
    /// The key of a literal whose type is not known.
    Key,
    /// A string that is not a sentence.
    String,
    /// Code in another language that can name the symbol.
    OtherLanguage,
    SyntaxError,
    /// A source file that is not in the graph, because it is too large, say.
    SkippedFile,
    /// A source file that was edited after the index was last brought up to date.
    ChangedFile,
    /// A template, a config file, or code in a language that is not read.
    UnreadFile,
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::UnresolvedCall => "unresolved call",
            Self::FailedImport => "failed import",
            Self::Unresolved => "unresolved",
            Self::Key => "key",
            Self::String => "string",
            Self::OtherLanguage => "other language",
            Self::SyntaxError => "syntax error",
            Self::SkippedFile => "skipped file",
            Self::ChangedFile => "changed file",
            Self::UnreadFile => "unread file",
        })
    }
}

impl Serialize for Why {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A file or folder whose text could not be searched.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unsearched {
    pub path: String,
    pub reason: String,
}

/// The symbol whose name is sought, and what the graph knows of it.
#[doc(hidden)]
pub struct Sought<'a> {
    pub node: &'a Node,
    /// The name of the language that read it.
    pub language: &'a str,
    /// Its own name first.
    pub names: Vec<String>,
    /// The only files to search, by path, if it is known that no other holds a name.
    pub files: Option<&'a [String]>,
    /// Every definition that has one of the names.
    pub namesakes: FxHashSet<NodeKey>,
    /// For a member of a type: that type, its subtypes, and all that these inherit from.
    pub family: FxHashMap<NodeKey, Kin>,
    pub is_method_of_class: bool,
    /// By path, the lines of its definition and its uses.
    pub(super) listed: FxHashMap<String, FxHashSet<u32>>,
    /// By path, the lines of the unresolved calls of the names.
    pub(super) unresolved: FxHashMap<String, FxHashMap<u32, Why>>,
}

/// How a type is related to the one that has the member.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kin {
    SelfOrSubtype,
    Base,
    /// Another base of a subtype: a mixin, say.
    OtherBase,
}

impl Sought<'_> {
    pub fn is_listed(&self, path: &str, line: u32) -> bool {
        self.listed.get(path).is_some_and(|lines| lines.contains(&line))
    }

    pub fn unresolved_call(&self, path: &str, line: u32) -> Option<Why> {
        self.unresolved.get(path)?.get(&line).copied()
    }

    pub fn is_defined_at(&self, path: &str, line: u32) -> bool {
        self.node.line == line && self.node.path == path
    }

    /// Whether a string in this file, or the text of a file that no language reads, may name it.
    pub fn may_be_named_by_text_in(&self, path: &str) -> bool {
        !self.node.flags.contains(NodeFlags::SEALED) || self.node.path == path
    }

    pub fn is_data(&self) -> bool {
        matches!(self.node.kind, NodeKind::Field | NodeKind::Variable)
    }

    /// Whether the key of some literal may give it a value: it is a member of a type.
    pub fn may_be_key(&self) -> bool {
        self.is_member() && !self.family.is_empty()
    }

    /// Whether it is reached only through a value, and never by a bare name.
    pub fn is_member(&self) -> bool {
        matches!(self.node.kind, NodeKind::Method | NodeKind::Field)
            && !self.node.flags.contains(NodeFlags::CONSTRUCTOR)
    }
}

/// The lines that were found, by class.
#[doc(hidden)]
#[derive(Default)]
pub struct Account {
    pub listed: usize,
    pub others: usize,
    pub prose: usize,
    pub(super) open: Vec<OpenMention>,
    pub(super) unsearched: Vec<Unsearched>,
}

impl Account {
    pub fn open(&mut self, path: &str, at: Position, line: &str, why: Why) {
        let text = clipped(line, at.column as usize);
        self.open.push(OpenMention { path: path.to_owned(), line: at.line, text, why });
    }

    pub fn not_searched(&mut self, path: &str, reason: String) {
        self.unsearched.push(Unsearched { path: path.to_owned(), reason });
    }
}
