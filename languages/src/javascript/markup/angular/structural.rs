//! The value of a structural directive: `*ngFor="let row of rows; trackBy: byId; index as i"`.

use crate::javascript::markup::Bytes;
use crate::javascript::markup::tokens::{Token, tokens};

#[derive(Default)]
pub(super) struct Header<'s> {
    pub(super) inputs: Vec<Input<'s>>,
    /// `let row`, which takes the implicit value.
    pub(super) implicit: Vec<Bytes>,
    /// `let i = index` and `index as i`.
    pub(super) named: Vec<Bytes>,
}

/// `key: value as alias`.
pub(super) struct Input<'s> {
    /// The first value has none.
    pub(super) key: Option<Token<'s>>,
    pub(super) value: Bytes,
    pub(super) alias: Option<Bytes>,
}

impl<'s> Header<'s> {
    pub(super) fn parse(source: &'s str, bytes: Bytes) -> Self {
        let all: Vec<_> = tokens(source, bytes).collect();
        let (mut header, mut rest) = (Self::default(), &all[..]);
        loop {
            let is_first = rest.len() == all.len();
            rest = match rest {
                [] => return header,
                [separator, rest @ ..] if separator.is(";") || separator.is(",") => rest,
                [word, name, equals, _, rest @ ..] if word.is("let") && equals.is("=") => {
                    header.named.push(name.bytes());
                    rest
                }
                [word, name, rest @ ..] if word.is("let") => {
                    header.implicit.push(name.bytes());
                    rest
                }
                _ if is_first => header.input(None, rest),
                [_, word, name, rest @ ..] if word.is("as") => {
                    header.named.push(name.bytes());
                    rest
                }
                [key, colon, rest @ ..] if colon.is(":") => header.input(Some(*key), rest),
                [key, rest @ ..] => header.input(Some(*key), rest),
            };
        }
    }

    /// Reads a value and its alias, and gives the tokens after them.
    fn input<'a>(&mut self, key: Option<Token<'s>>, tokens: &'a [Token<'s>]) -> &'a [Token<'s>] {
        let (value, rest) = tokens.split_at(expression_length(tokens));
        let Some((first, last)) = value.first().zip(value.last()) else { return rest };
        let (alias, rest) = match rest {
            [word, name, rest @ ..] if word.is("as") => (Some(name.bytes()), rest),
            _ => (None, rest),
        };
        self.inputs.push(Input { key, value: first.start..last.end(), alias });
        rest
    }
}

/// An expression ends at a separator, or where a word follows a value, as in `ready else spinner`.
fn expression_length(tokens: &[Token<'_>]) -> usize {
    let mut after_value = false;
    let ends = |token: &Token<'_>| {
        let starts_key = after_value && token.is_word() && token.ends_operand();
        after_value = token.ends_operand() || (after_value && token.text == "!");
        token.is(";") || token.is(",") || (starts_key && token.depth == 0)
    };
    tokens.iter().position(ends).unwrap_or(tokens.len())
}
