//! Hides from a grammar the conditionals and macros that it cannot parse.
//!
//! Nothing is expanded. Text is only overwritten with spaces, so every byte keeps its position, and
//! a name that is hidden is shown to the reader as an open mention.

mod conditionals;
mod macros;
mod tokens;

use std::ops::Range;

/// For C#, which has `#if` but no macros.
pub fn without_conditionals(text: &str) -> String {
    blanked(text, conditionals::hidden(&tokens::of(text)))
}

/// For C and C++.
pub fn without_macros(text: &str) -> String {
    let text = without_conditionals(text);
    let tokens = tokens::of(&text);
    let mut hidden = macros::hidden(&tokens);
    // The grammars take a comment for the end of a `#define`.
    hidden.extend(tokens.iter().filter(|it| it.is_directive()).flat_map(tokens::comments_in));
    blanked(&text, hidden)
}

fn blanked(text: &str, mut ranges: Vec<Range<usize>>) -> String {
    ranges.sort_by_key(|range| range.start);
    let mut shown = String::with_capacity(text.len());
    for Range { start, end } in ranges {
        shown += text.get(shown.len()..start).unwrap_or_default();
        let hidden = text.get(shown.len()..end).unwrap_or_default();
        shown.extend(hidden.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    shown += &text[shown.len()..];
    shown
}
