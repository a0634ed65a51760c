//! C: definitions, includes, and calls as guesses.

use ctxgraph_plugin_sdk::{Tags, export_language};

export_language!(language());

pub(crate) fn language() -> Tags {
    Tags::new("c", tree_sitter_c::LANGUAGE, include_str!("tags.scm"), "")
        .with_extensions(&["c", "h"])
        .with_respelling(preprocessor::without_macros)
        .with_version(env!("CARGO_PKG_VERSION"))
}
