//! Respells valid code that the grammars reject. Only a file with a syntax error comes here.
//!
//! | Written | The parser sees |
//! |---|---|
//! | `<p>Fish & chips</p>` | `<p>Fish \| chips</p>` |
//! | `in_progress: boolean`, after a line without a semicolon | `_n_progress: boolean` |
//! | `abstract: boolean` | `_bstract: boolean` |
//! | `export import A = require("a")` | `export const  A = require("a")` |
//! | ``String.raw`C:\users` `` | ``String.raw`C:\nsers` `` |
//! | `keyof readonly T[]`, `static accessor x`, `import defer *`, `from "a" with {…}` | The same without the second word |

use std::borrow::Cow;

use tree_sitter::Language;

use super::Dialect;
use super::mend::{first_word, is_word, last_word};
use crate::syntax;
use crate::syntax::respelling::{Respelling, closing};

const MODIFIERS: [&str; 8] =
    ["abstract", "declare", "override", "private", "protected", "public", "readonly", "static"];

pub(super) fn respell<'s>(text: &'s str, dialect: Dialect, grammar: &Language) -> Cow<'s, str> {
    let mut shown = Respelling::of(text);
    let mut rest = text;
    while let Some(skipped) = rest.find(is_word) {
        let (at, word) = (text.len() - rest.len() + skipped, first_word(&rest[skipped..]));
        rest = &rest[skipped + word.len()..];
        respell_word(text, at, word, &mut shown);
    }
    let shown = shown.finish();
    if dialect == Dialect::TypeScript {
        return shown;
    }
    ampersands_in_markup(&shown, grammar).map_or(shown, Cow::Owned)
}

fn respell_word(text: &str, at: usize, word: &str, shown: &mut Respelling<'_>) {
    let end = at + word.len();
    let (before, after) =
        (text[..at].trim_end_matches([' ', '\t']), text[end..].trim_start_matches(' '));
    let (previous, next) = (last_word(before), first_word(after));
    let starts_line = before.ends_with('\n');
    let is_key = after.trim_start_matches('?').starts_with(':');
    let is_escape = text[..at].ends_with('\\');
    match word {
        _ if is_escape && word.starts_with(['u', 'x']) && !is_unicode_escape(word) => {
            shown.put(at, "n");
        }
        _ if is_escape => {}
        "in" | "instanceof" | "extends" if starts_line && is_key => shown.put(at, "_"),
        "abstract" | "accessor" | "using"
            if after.starts_with([':', ';', '=', ',', '?', '(', ')', '.']) =>
        {
            shown.put(at, "_");
        }
        "accessor" | "declare" if MODIFIERS.contains(&previous) => shown.blank(at..end),
        "static" if is_index_signature(after) => shown.blank(at..end),
        "readonly" if previous == "keyof" => shown.blank(at..end),
        "defer" if previous == "import" && after.starts_with('*') => shown.blank(at..end),
        "source" if previous == "import" && !matches!(next, "" | "from") => shown.blank(at..end),
        "import" if previous == "export" && after[next.len()..].starts_with(" = require(") => {
            shown.put(at, "const ");
        }
        "with" | "assert" if before.ends_with(['"', '\'']) && after.starts_with('{') => {
            let attributes = closing(text, text.len() - after.len());
            let is_plain = |&end: &usize| !text[at..end].contains(['(', ';', '`', '<']);
            attributes.filter(is_plain).into_iter().for_each(|end| shown.blank(at..end));
        }
        _ if starts_line && looks_like_operator(word) => shown.put(at, "_"),
        _ => {}
    }
}

/// The grammars take the start of `in_use` or `in2` for the operator `in`.
fn looks_like_operator(word: &str) -> bool {
    let rest = word.strip_prefix("instanceof").or_else(|| word.strip_prefix("in"));
    rest.is_some_and(|rest| rest.starts_with(|c: char| !c.is_ascii_alphabetic()))
}

/// `u00e9`, which may be a part of a name.
fn is_unicode_escape(word: &str) -> bool {
    word.starts_with('u')
        && word.get(1..5).is_some_and(|s| s.bytes().all(|b| b.is_ascii_hexdigit()))
}

fn is_index_signature(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|key| key[first_word(key).len()..].starts_with(':'))
}

/// The text without the `&` signs that stand in the text of an element or an attribute.
///
/// Only a parse tells where those are. `|` is valid wherever `&` is, and in such text too.
fn ampersands_in_markup(text: &str, grammar: &Language) -> Option<String> {
    (text.contains('&') && (text.contains("</") || text.contains("/>"))).then_some(())?;
    let tree = syntax::tolerantly(grammar, text.replace('&', "|").as_bytes()).ok()??;
    let (mut cursor, mut shown) = (tree.walk(), Respelling::of(text));
    let mut signs = text.match_indices('&').map(|(at, _)| at).peekable();
    while let Some(&sign) = signs.peek() {
        let node = cursor.node();
        if node.end_byte() > sign && cursor.goto_first_child() {
            continue;
        }
        let is_text = matches!(node.kind(), "jsx_text" | "string_fragment");
        while let Some(sign) = signs.next_if(|&sign| sign < node.end_byte()) {
            if is_text {
                shown.put(sign, "|");
            }
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return Some(shown.finish().into_owned());
            }
        }
    }
    Some(shown.finish().into_owned())
}
