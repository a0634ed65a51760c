//! Runs the parser, with a bound on the work that it may spend on getting past errors.
//!
//! The bound counts the parser's own steps, so the outcome does not depend on the machine.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};

use ctxgraph_core::LanguageError;
use tree_sitter::{Language, ParseOptions, ParseState, Parser, Tree};

/// The parser reports every hundred steps. This many reports after an error are enough for the
/// rest of a very large file, and few enough to stop on garbage, where each step is slow.
const PATIENCE: u32 = 400;

/// Parses a whole text. There is no tree if errors made that too laborious.
pub(crate) fn tolerantly(grammar: &Language, text: &[u8]) -> Result<Option<Tree>, LanguageError> {
    run(grammar, text, PATIENCE)
}

/// Whether a text has no syntax error. It stops soon after the first.
pub(crate) fn is_valid(grammar: &Language, text: &[u8]) -> bool {
    strictly(grammar, text).is_some()
}

/// The tree of a text that has no syntax error.
pub(super) fn strictly(grammar: &Language, text: &[u8]) -> Option<Tree> {
    run(grammar, text, 0).ok()?.filter(|tree| !tree.root_node().has_error())
}

/// The bytes of the outermost error nodes and of the tokens that the parser made up, in order.
pub(super) fn errors(tree: &Tree) -> Vec<Range<usize>> {
    let (mut cursor, mut found) = (tree.walk(), Vec::new());
    loop {
        let node = cursor.node();
        if node.has_error() {
            if !node.is_error() && cursor.goto_first_child() {
                continue;
            }
            found.push(node.byte_range());
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return found;
            }
        }
    }
}

fn run(grammar: &Language, text: &[u8], patience: u32) -> Result<Option<Tree>, LanguageError> {
    thread_local!(static PARSER: RefCell<Parser> = RefCell::new(Parser::new()));
    let mut reports = 0;
    let mut report = |state: &ParseState| {
        reports += u32::from(state.has_error());
        if reports > patience { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    PARSER.with_borrow_mut(|parser| {
        // This also drops whatever a parse that was stopped has left behind.
        parser.set_language(grammar).map_err(|error| LanguageError::new(error.to_string()))?;
        let options = ParseOptions::new().progress_callback(&mut report);
        let mut read = |offset: usize, _| text.get(offset..).unwrap_or_default();
        Ok(parser.parse_with_options(&mut read, None, Some(options)))
    })
}
