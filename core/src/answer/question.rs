//! What is asked, and how much of the answer is wanted.

use crate::graph::{Direction, EdgeKind, Node, NodeFlags};
use crate::rank::{BadGlob, PathFilter};

/// A question about a symbol, a file or a folder. An answer ignores the settings that it has no use
/// for. The defaults give the whole answer, as `--json` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Question {
    /// As a user writes it: `Mem.Put`, `store/mem.go:42`, a path or an id.
    pub target: String,
    /// The folder, from the root, at which a relative path is tried first.
    pub folder: String,
    /// How many steps to take. Each answer has its own default.
    pub depth: Option<u32>,
    /// Only edges of this kind.
    pub kind: Option<EdgeKind>,
    /// Only edges that go this way.
    pub direction: Option<Direction>,
    /// The most entries of a list.
    pub max: usize,
    /// How many entries of a list to pass over.
    pub offset: usize,
    pub tests: Tests,
    pub lines: Lines,
    path: Option<PathFilter>,
}

/// What becomes of the entries that lie in files of tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tests {
    /// They are listed after the others.
    List,
    /// Where there are many, each file's are only counted.
    FoldMany,
    /// They are left out, and counted.
    Hide,
}

/// Where a site comes with the source text of its lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lines {
    Always,
    /// In a list that is short enough to be read through.
    IfFew,
    Never,
}

impl Question {
    pub fn new(target: impl Into<String>) -> Self {
        Self {
            target: target.into(),
            folder: String::new(),
            depth: None,
            kind: None,
            direction: None,
            max: usize::MAX,
            offset: 0,
            tests: Tests::List,
            lines: Lines::Always,
            path: None,
        }
    }

    pub fn folder(self, folder: impl Into<String>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    pub fn depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    pub fn kind(self, kind: impl Into<Option<EdgeKind>>) -> Self {
        Self { kind: kind.into(), ..self }
    }

    pub fn direction(self, direction: impl Into<Option<Direction>>) -> Self {
        Self { direction: direction.into(), ..self }
    }

    pub fn max(self, max: usize) -> Self {
        Self { max, ..self }
    }

    pub fn offset(self, offset: usize) -> Self {
        Self { offset, ..self }
    }

    pub fn tests(self, tests: Tests) -> Self {
        Self { tests, ..self }
    }

    pub fn lines(self, lines: Lines) -> Self {
        Self { lines, ..self }
    }

    /// Only the entries in the files or folders that a glob matches, read as by
    /// [`Request::path`](crate::rank::Request::path).
    pub fn path(self, glob: &str) -> Result<Self, BadGlob> {
        Ok(Self { path: PathFilter::new(glob)?, ..self })
    }

    /// Whether the glob of [`Self::path`], if there is one, matches a file.
    pub fn admits_path(&self, path: &str) -> bool {
        self.path.as_ref().is_none_or(|filter| filter.admits(path))
    }

    /// The same question, about a node that has been found. The users of a test's helper are all
    /// tests, so they do not fold.
    pub fn about(&self, subject: &Node) -> Self {
        if subject.flags.contains(NodeFlags::IN_TESTS) { self.unfolded() } else { self.clone() }
    }

    /// For a list that only adds to the main one: the same filters, and one short page.
    pub fn aside(&self) -> Self {
        self.unfolded().max(aside_max(self.max)).offset(0)
    }

    /// For a list in which tests never fold.
    pub fn unfolded(&self) -> Self {
        self.clone().tests(if self.tests == Tests::FoldMany { Tests::List } else { self.tests })
    }

    /// Whether tests may fold. Whoever pages or names a path wants to see the entries.
    pub(super) fn may_fold(&self) -> bool {
        self.tests == Tests::FoldMany && self.offset == 0 && self.path.is_none()
    }
}

/// The share of `max` for a list that only adds to the main one.
pub(super) fn aside_max(max: usize) -> usize {
    (max / 15).max(max.min(10))
}
