//! What the index tells its caller about itself and about the work that it does.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};
use std::{fmt, io};

use ctxgraph_core::answer::Unread;
use ctxgraph_core::facts::Damage;
use ctxgraph_core::graph::{Confidence, EdgeKind, NodeKind};
use serde::{Deserialize, Serialize};

/// The work that one refresh or build did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// It started from nothing.
    pub full: bool,
    /// The files that were parsed.
    pub extracted: usize,
    /// The files whose edges were worked out: the changed ones and their readers.
    pub resolved: usize,
    /// The files that left the graph.
    pub removed: usize,
    /// The files that took new exact answers.
    pub(crate) exact: usize,
    pub elapsed: Duration,
}

/// What an index holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    pub files: usize,
    pub lines: u64,
    pub nodes: BTreeMap<NodeKind, u64>,
    pub edges: BTreeMap<EdgeKind, u64>,
    pub confidence: BTreeMap<Confidence, u64>,
    /// The number of files of each language.
    pub languages: BTreeMap<String, u64>,
    pub unknown_calls: u64,
    /// When the graph last changed.
    pub updated: SystemTime,
    /// How long the last build from nothing took.
    pub build_time: Duration,
    /// On disk, search included.
    pub bytes: u64,
    pub skipped: Vec<Skipped>,
    pub damaged: Vec<Damaged>,
    pub unread: Vec<Unread>,
}

/// A file or folder that is not ignored and yet is not in the graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skipped {
    pub path: String,
    pub reason: SkipReason,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SkipReason {
    Unreadable(String),
    Binary,
    /// Both in bytes.
    TooLarge {
        size: u64,
        limit: u64,
    },
    /// A pipe, a socket or a device.
    NotAFile,
    /// A symbolic link, while `follow_symlinks` is off.
    Symlink,
    /// A symbolic link that leads to itself, or to a folder that the scan has already entered.
    SymlinkLoop,
    /// Its name is not Unicode.
    BadName,
    /// Its language gave no usable facts.
    Refused {
        language: String,
        message: String,
    },
    /// A symbolic link to this place outside the repository, which the user has not allowed.
    LinkOutside(String),
    /// Its language takes it for a build's output, such as a bundle.
    Built,
}

impl SkipReason {
    pub(crate) fn unreadable(cause: &io::Error) -> Self {
        let cause = cause.to_string();
        Self::Unreadable(cause.split(" (os error").next().unwrap_or(&cause).to_lowercase())
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => write!(f, "unreadable: {cause}"),
            Self::Binary => f.write_str("binary"),
            Self::TooLarge { size, limit } => {
                write!(f, "too large: {size} bytes, and max_file_size_mb allows {limit}")
            }
            Self::NotAFile => f.write_str("not a regular file"),
            Self::Symlink => f.write_str("a symlink, and follow_symlinks is off"),
            Self::SymlinkLoop => f.write_str("a symlink loop"),
            Self::BadName => f.write_str("its name is not valid UTF-8"),
            Self::Refused { language, message } => write!(f, "{language}: {message}"),
            Self::Built => f.write_str("a bundle or minified code: `include` it if it is source"),
            Self::LinkOutside(target) => write!(
                f,
                "a link out of the repository, to {target}: allow it with `ctxgraph allow-link PATH`"
            ),
        }
    }
}

/// A source file or a manifest that was read, less the regions that could not be parsed or decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Damaged {
    pub path: String,
    pub regions: Vec<Damage>,
    /// What is wrong, where there is more to say than that the regions have syntax errors.
    pub cause: Option<String>,
}

/// How far a refresh has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    pub stage: Stage,
    /// In files.
    pub done: usize,
    pub total: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Another process is writing the index.
    Waiting,
    Extracting,
    Resolving,
    /// The text is being indexed for search.
    Searching,
    /// Ends every run of the other stages, on failure too.
    Done,
}

/// One line that the user should see, although the work goes on. It may quote the repository.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    pub message: String,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
