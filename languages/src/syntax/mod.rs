//! What the extractors share: parsing that survives syntax errors, and positions.

mod attempt;
#[cfg(any(feature = "go", feature = "java", feature = "rust"))]
mod depth;
// Each language uses only a part of what is private to the crate.
#[cfg_attr(not(all(feature = "go", feature = "javascript", feature = "python")), allow(unused))]
mod driver;
#[cfg_attr(not(all(feature = "go", feature = "javascript", feature = "python")), allow(unused))]
pub(crate) mod flat;
#[cfg_attr(not(all(feature = "go", feature = "javascript", feature = "python")), allow(unused))]
pub(crate) mod layout;
#[cfg_attr(not(all(feature = "go", feature = "javascript", feature = "python")), allow(unused))]
pub(crate) mod listing;
mod outline;
#[cfg_attr(not(all(feature = "go", feature = "javascript", feature = "python")), allow(unused))]
pub(crate) mod path;
mod pieces;
mod prose;
mod recover;
#[cfg_attr(not(all(feature = "go", feature = "javascript", feature = "python")), allow(unused))]
pub(crate) mod respelling;
#[cfg_attr(not(all(feature = "go", feature = "javascript", feature = "python")), allow(unused))]
pub(crate) mod values;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{Position, Span};
use tree_sitter::Node;

#[cfg(any(feature = "go", feature = "javascript"))]
pub(crate) use attempt::{is_valid, tolerantly};
#[cfg(any(feature = "go", feature = "java", feature = "rust"))]
pub(crate) use depth::Depth;
pub use path::join as join_path;
pub use prose::{one_line, summary};
pub use recover::{Parsed, parse};

/// How deep an extractor follows nested syntax. A deeper file is refused with [`too_deep`].
pub const MAX_DEPTH: u32 = 1000;

/// The error for a file whose syntax is nested deeper than [`MAX_DEPTH`].
pub fn too_deep() -> LanguageError {
    LanguageError::new(format!("its syntax is nested more than {MAX_DEPTH} levels deep"))
}

/// The parts of a text between its line feeds. On a whole file it is quicker than [`str::split`].
#[cfg(any(feature = "javascript", feature = "python"))]
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// Where a node starts.
pub fn position(node: Node<'_>) -> Position {
    let start = node.start_position();
    Position { line: start.row as u32 + 1, column: start.column as u32 }
}

/// The span of a definition that is written as `whole` and named at `name`.
pub fn span(whole: Node<'_>, name: Node<'_>) -> Span {
    let name = position(name);
    let end = whole.end_position();
    let end_line = end.row as u32 + u32::from(end.column > 0);
    Span {
        name,
        start_line: position(whole).line.min(name.line),
        end_line: end_line.max(name.line),
    }
}
