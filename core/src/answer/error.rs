//! Why a question has no answer.

use super::unread::Unread;
use crate::graph::{NodeKind, StoreError};
use crate::rank::BadGlob;

pub(super) type Result<T, E = AnswerError> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AnswerError {
    #[error(transparent)]
    Unfound(#[from] Unfound),
    /// The question cannot be asked so.
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<BadGlob> for AnswerError {
    fn from(glob: BadGlob) -> Self {
        Self::Invalid(glob.to_string())
    }
}

/// A path or a symbol names nothing, or more than one thing.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Unfound {
    pub message: String,
    /// The likeliest first.
    pub alternatives: Vec<Alternative>,
    /// Of the alternatives, those that are left out included.
    pub total: usize,
    /// The source files that no language has read, if nothing was found.
    pub unread: Vec<Unread>,
}

impl Unfound {
    pub(super) fn plain(message: String) -> Self {
        Self { message, alternatives: Vec::new(), total: 0, unread: Vec::new() }
    }
}

/// What the user may have meant.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Alternative {
    /// Names it and nothing else, so it can be pasted back.
    pub spelling: String,
    pub kind: NodeKind,
    pub line: u32,
    /// It lies in a file that a program wrote.
    pub generated: bool,
}
