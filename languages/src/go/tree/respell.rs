//! Respells valid Go that the grammar does not know.
//!
//! | Written | The parser sees |
//! |---|---|
//! | `new(size + 1)` | `old(size + 1)` |
//! | `func (s *Set) Map[T any](f F)` | `func (s *Set) Map       (f F)`, and in a text of its own `func Map[T any]()` |

use std::borrow::Cow;
use std::ops::Range;

use tree_sitter::Language;

use crate::syntax;
use crate::syntax::respelling::{Respelling, closing};

/// The text to parse, and the one with the type parameters of generic methods, if there are any.
pub(super) fn respell<'s>(text: &'s str, grammar: &Language) -> (Cow<'s, str>, Option<String>) {
    let mut shown = Respelling::of(text);
    for (at, _) in text.match_indices("new(") {
        // An ordinary function takes no type, so `new([]int)` has to stay.
        let parses = |call: &str| syntax::is_valid(grammar, format!("var _ = {call}\n").as_bytes());
        let call = closing(text, at + "new".len()).map(|end| &text[at..end]);
        if call.is_none_or(|call| !parses(call)) {
            shown.put(at, "old");
        }
    }
    let mut aside = None;
    for (at, _) in text.match_indices("\nfunc") {
        let Some((name, list)) = generic_method(text, at + "\nfunc".len()) else { continue };
        let aside = aside.get_or_insert_with(|| Respelling::empty(text));
        aside.put(at, "\nfunc");
        aside.put(name, &text[name..list.end]);
        aside.put(list.end, "()");
        shown.blank(list);
    }
    (shown.finish(), aside.map(|aside| aside.finish().into_owned()))
}

/// Where the name starts and the type parameters lie, if a generic method's `func` ends at `from`.
fn generic_method(text: &str, from: usize) -> Option<(usize, Range<usize>)> {
    let skip = |at: usize, passes: fn(char) -> bool| {
        text.len() - text[at..].trim_start_matches(passes).len()
    };
    let bracketed = |at: usize, opener: char| {
        let open = Some(skip(at, |c| c == ' ')).filter(|&open| text[open..].starts_with(opener))?;
        Some(open..closing(text, open)?)
    };
    let name = skip(bracketed(from, '(')?.end, |c| c == ' ');
    let name_end =
        Some(skip(name, |c| c.is_alphanumeric() || c == '_')).filter(|&end| end > name)?;
    let list = bracketed(name_end, '[')?;
    text[list.end..].trim_start_matches(' ').starts_with('(').then_some((name, list))
}
