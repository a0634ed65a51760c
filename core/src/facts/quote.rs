//! Strings that name a module or a definition, if the function that takes them says so.

use serde::{Deserialize, Serialize};

use super::{DefId, Name, Position, TermId};

/// One way to read a string argument as a name.
///
/// `"./cart"` is a module in `jest.mock("./cart")`, and only text in `log("./cart")`. An extractor
/// cannot tell the two apart, and modules are located before any callee is known. So it offers the
/// reading, which counts if a library gives that parameter the role `names` with the same form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quote {
    /// The [`Term::Call`](super::Term::Call) that takes the string.
    pub call: TermId,
    /// The index of the argument that is, or holds, the string.
    pub argument: u32,
    /// The language's own word for this kind of name, such as `module`.
    pub form: Name,
    /// What the string names, read as a value.
    pub term: TermId,
    /// As for a [`Site`](super::Site).
    pub within: Option<DefId>,
    /// Of the last name in the string.
    pub position: Position,
}

impl Quote {
    pub fn new(
        call: TermId,
        argument: u32,
        form: Name,
        term: TermId,
        within: Option<DefId>,
        position: Position,
    ) -> Self {
        Self { call, argument, form, term, within, position }
    }
}
