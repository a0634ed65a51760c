//! The path of a route, in any spelling and as a regular expression.
//!
//! The reader is private to the core, so its source is compiled in here.

#![no_main]

#[allow(dead_code, reason = "the rest of the core uses it")]
#[path = "../../../core/src/engine/join/routes/served.rs"]
mod served;
#[path = "../../../core/src/engine/join/routes/syntax.rs"]
mod syntax;

use ctxgraph_core::graph;
use served::Piece;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for is_regex in [false, true] {
        let pieces = syntax::parse(text, is_regex);
        let is_split = |pair: &[Piece]| matches!(pair, [Piece::Text(_), Piece::Text(_)]);
        assert!(!pieces.windows(2).any(is_split), "two texts follow each other");
    }
});
