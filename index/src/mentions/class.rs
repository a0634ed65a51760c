//! What one occurrence of a name is.

use ctxgraph_core::answer::Why;

use super::wording::Wording;

/// A line takes the first class that any of its occurrences has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Open(Why),
    Listed,
    Other,
    Prose,
}

impl Class {
    /// `why` is what to say if it is open.
    pub fn of_wording(wording: Wording, why: Why) -> Self {
        match wording {
            Wording::Sentence => Self::Prose,
            Wording::PartOfAnotherName => Self::Other,
            Wording::Reference => Self::Open(why),
        }
    }
}
