//! Hides `#if`, `#else` and `#endif`, so that the branches are read one after the other.
//!
//! That fails where they are alternatives for a part of one statement. Then only the first is kept:
//!
//! ```c
//! #ifdef _WIN32
//! int wmain(int count, wchar_t **words) {
//! #else
//! int main(int count, char **words) {
//! #endif
//! ```

use std::ops::Range;

use crate::tokens::Token;

/// What a whole statement, or an item of a list, comes after.
const BOUNDARIES: [&str; 5] = [";", "{", "}", ",", ":"];

/// The state where a conditional began.
struct Open {
    depth: i32,
    /// Its later branches are hidden.
    is_decided: bool,
    /// It is an `#if 0`, and its first branch has not ended.
    is_dead: bool,
    was_hiding: bool,
    /// Its first branch is the body of what stands before it, as in `void Log() #if X { } #else ;`.
    is_body: bool,
}

pub(crate) fn hidden(tokens: &[Token<'_>]) -> Vec<Range<usize>> {
    let (mut hidden, mut open) = (Vec::new(), Vec::<Open>::new());
    let (mut depth, mut last, mut is_hiding) = (0, ";", false);
    for (at, token) in tokens.iter().enumerate() {
        let directive = token.text.strip_prefix('#').map(str::trim_start);
        let word = directive.and_then(|it| it.split(|c: char| !c.is_alphabetic()).next());
        match word {
            Some("if" | "ifdef" | "ifndef") => {
                let is_dead = directive == Some("if 0");
                let next = tokens.get(at + 1).map_or("", |next| next.text);
                let is_body = matches!(next, "{" | "=" | ";") && !BOUNDARIES.contains(&last);
                open.push(Open {
                    depth,
                    is_decided: false,
                    is_dead,
                    was_hiding: is_hiding,
                    is_body,
                });
                is_hiding |= is_dead;
            }
            Some("else" | "elif" | "elifdef" | "elifndef") => {
                if let Some(branch) = open.last_mut() {
                    let is_whole =
                        depth == branch.depth && BOUNDARIES.contains(&last) && !branch.is_body;
                    branch.is_decided |= !std::mem::take(&mut branch.is_dead) && !is_whole;
                    is_hiding = branch.was_hiding || branch.is_decided;
                }
            }
            Some("endif") => is_hiding = open.pop().is_some_and(|branch| branch.was_hiding),
            Some("pragma" | "error" | "warning" | "undef" | "line" | "region" | "endregion") => {}
            _ if is_hiding => {}
            Some(_) => continue,
            None => {
                depth +=
                    i32::from("({".contains(token.text)) - i32::from(")}".contains(token.text));
                last = token.text;
                continue;
            }
        }
        hidden.push(token.range());
    }
    hidden
}
