//! Ruby, from the tags query that comes with its grammar. Calls are matched by name, as guesses.

use ctxgraph_plugin_sdk::{Tags, export_language};
use tree_sitter_ruby::{LANGUAGE, LOCALS_QUERY, TAGS_QUERY};

export_language!(
    Tags::new("ruby", LANGUAGE, TAGS_QUERY, LOCALS_QUERY)
        .with_extensions(&["rb", "rake"])
        .with_version(env!("CARGO_PKG_VERSION"))
);
