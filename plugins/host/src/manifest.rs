//! What is known of a plugin without running it. It is stored with the user's trust, so a field
//! that is added needs a default.

use ctxgraph_core::Extension;
use serde::{Deserialize, Serialize};

/// What a plugin says of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    pub name: String,
    pub version: String,
    pub extensions: Vec<Extension>,
    /// The programs whose `#!` scripts it claims.
    #[serde(default)]
    pub interpreters: Vec<Extension>,
    /// The extensions of the files that it claims once one of its files names them.
    #[serde(default)]
    pub template_extensions: Vec<Extension>,
}
