//! PHP: definitions, includes, and calls as guesses.

use ctxgraph_plugin_sdk::{Tags, export_language};

/// Members of the standard library, beyond those that most languages have.
const COMMON: &str = "
    assertCount assertInstanceOf assertSame createMock expects fetchAll getCode getFile
    getIterator getLine getPrevious getTimestamp jsonSerialize method offsetExists offsetGet
    offsetSet prepare query rewind willReturn __toString";

export_language!(language());

pub(crate) fn language() -> Tags {
    Tags::new("php", tree_sitter_php::LANGUAGE_PHP, include_str!("tags.scm"), "")
        .with_extensions(&["php", "phtml"])
        .with_interpreters(&["php"])
        .with_common_names(COMMON)
        .with_version(env!("CARGO_PKG_VERSION"))
}
