//! Keeps long runs of comments from the parser.
//!
//! At each comment the grammar reads on to the next line of code, to learn its indentation. So a
//! run of comments would cost the square of its length.

use std::borrow::Cow;
use std::ops::Range;

use super::tokens::{Token, Tokens};
use crate::syntax::lines;
use crate::syntax::respelling::Respelling;

/// The parser is shown this many comments in a row.
const MAX_RUN: usize = 64;

/// The text with spaces for the further comments of each run, and where those were.
pub(super) fn without_long_runs(text: &str) -> (Cow<'_, str>, Vec<Range<usize>>) {
    let (mut shown, mut hidden, mut run) = (Respelling::of(text), Vec::new(), 0);
    if may_have_long_run(text) {
        for (token, bytes) in Tokens::new(text) {
            match token {
                Token::Comment if run == MAX_RUN => {
                    shown.blank(bytes.clone());
                    hidden.push(bytes);
                }
                Token::Comment => run += 1,
                Token::Sign(b'\n') => {}
                _ => run = 0,
            }
        }
    }
    (shown.finish(), hidden)
}

fn may_have_long_run(text: &str) -> bool {
    let mut run = 0;
    lines(text).any(|line| {
        match line.trim_start().bytes().next() {
            Some(b'#') => run += 1,
            None | Some(b'\\') => {}
            Some(_) => run = 0,
        }
        run > MAX_RUN
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parser_sees_no_long_run_and_every_string() {
        let run = "    # old code\n\n".repeat(1000);
        let text = format!("def f():\n{run}    return '''\n{run}# '''\n");
        let (shown, hidden) = without_long_runs(&text);
        assert_eq!(hidden.len(), 1000 - MAX_RUN);
        assert_eq!(shown.matches("# old code").count(), MAX_RUN + 1000);
        assert_eq!((shown.len(), shown.lines().count()), (text.len(), text.lines().count()));
    }
}
