//! The role `text`: how a library's function makes a string, and the operands that roles list.

use serde::Deserialize;

use super::roles::Operand;

/// Stands before the name of a route, in a text that is its path.
pub(crate) const ROUTE_MARK: &str = "\u{1}";

#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum TextRole {
    /// The operand, give or take its case, its escapes and what is trimmed off.
    Same(Operand),
    /// The operands, one after the other.
    Concat(Vec<Operand>),
    /// The operands and their elements, with a slash between them.
    Path(Vec<Operand>),
    /// The elements of the first operand, with the second between them.
    Join([Operand; 2]),
    /// The URL that the second operand means on a page whose URL is the first.
    Resolve([Operand; 2]),
    /// The first operand, with the elements of the second in place of `%s` and its kin.
    Percent([Operand; 2]),
    /// The operand, with the call's arguments in place of `{}`, `{0}` and `{name}`.
    Braces(Operand),
    /// The path of the route that has this name.
    Route(Operand),
    /// The member of the first operand that the second names.
    Member([Operand; 2]),
}

impl TextRole {
    pub(crate) fn operands(&self) -> &[Operand] {
        match self {
            Self::Same(one) | Self::Route(one) | Self::Braces(one) => std::slice::from_ref(one),
            Self::Concat(all) | Self::Path(all) => all,
            Self::Join(two) | Self::Resolve(two) | Self::Percent(two) | Self::Member(two) => two,
        }
    }
}
