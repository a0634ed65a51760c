//! Applies an editor's changes to the text of a buffer.

use gen_lsp_types::{Position, TextDocumentContentChangeEvent as Change};

use super::encoding::Encoding;

pub(super) fn changed(text: &str, changes: Vec<Change>, encoding: Encoding) -> String {
    let mut text = text.to_owned();
    for change in changes {
        match change {
            Change::TextDocumentContentChangeWholeDocument(whole) => text = whole.text,
            Change::TextDocumentContentChangePartial(part) => {
                let [start, end] =
                    [part.range.start, part.range.end].map(|at| offset(&text, at, encoding));
                text.replace_range(start.min(end)..start.max(end), &part.text);
            }
        }
    }
    text
}

/// A line ends at `\n`, `\r\n` or `\r`. A position past the last line is the end of the text.
fn offset(text: &str, at: Position, encoding: Encoding) -> usize {
    let line_length = |rest: &str| rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
    let mut rest = text;
    for _ in 0..at.line {
        let Some(end) = line_length(rest) else { return text.len() };
        rest = &rest[end + if rest[end..].starts_with("\r\n") { 2 } else { 1 }..];
    }
    let line = &rest[..line_length(rest).unwrap_or(rest.len())];
    text.len() - rest.len() + encoding.to_bytes(line, at.character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_found_after_any_line_end_and_is_kept_within_the_text() {
        let text = "a\r\n😀b\rc\n";
        let at = |line, character| offset(text, Position { line, character }, Encoding::Utf16);
        assert_eq!(
            [at(0, 9), at(1, 1), at(1, 2), at(2, 0), at(3, 0), at(9, 0)],
            [1, 3, 7, 9, 11, 11]
        );
    }
}
