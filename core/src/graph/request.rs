//! The requests that have no sure edge to a route.

use serde::{Deserialize, Serialize};

use super::NodeKey;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnlinkedRequest {
    pub path: String,
    pub line: u32,
    /// 0-based, in bytes.
    pub column: u32,
    /// In capitals, or `None` if it is not known.
    pub method: Option<String>,
    /// `{}` stands for a value that is not known, and `{...}` for any further segments.
    pub url: String,
    /// All its path is known, and no route has it. Otherwise it could not be worked out.
    pub is_unmatched: bool,
    /// The function or file that makes it.
    pub caller: NodeKey,
}
