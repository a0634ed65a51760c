//! Estimates what a text costs a language model, erring on the high side.
//!
//! Byte-pair tokenizers cut a text into words, numbers, punctuation and spaces, and then cut the
//! pieces that are rare. This does the first step alike and guesses the second from the spelling.
//! The estimate of a text is the sum over its lines, so that parts can be priced on their own.

/// The estimate is kept in twelfths of a token.
const TOKEN: usize = 12;

/// At least as many tokens as current models count in code, and in prose of any script.
pub fn estimate_tokens(text: &str) -> usize {
    text.split_inclusive('\n').map(line_cost).sum()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Letter,
    Digit,
    Space,
    Mark,
    Other,
}

fn class(byte: u8) -> Class {
    match byte {
        b'a'..=b'z' | b'A'..=b'Z' => Class::Letter,
        b'0'..=b'9' => Class::Digit,
        b' ' => Class::Space,
        b'!'..=b'~' => Class::Mark,
        _ => Class::Other,
    }
}

fn line_cost(line: &str) -> usize {
    let same_piece = |&a: &u8, &b: &u8| {
        class(a) == class(b) && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let mut pieces = line.as_bytes().chunk_by(same_piece).peekable();
    let mut cost = 0;
    while let Some(piece) = pieces.next() {
        cost += match class(piece[0]) {
            Class::Letter => word_cost(piece),
            Class::Digit => piece.len().div_ceil(3) * TOKEN,
            Class::Mark => TOKEN + (piece.len() - 1) * TOKEN / 2,
            Class::Space => {
                // A word or a mark takes the last space before it for free.
                let next = pieces.peek().map(|next| class(next[0]));
                let is_taken = matches!(next, Some(Class::Letter | Class::Mark));
                ((piece.len() - 1).div_ceil(16) + usize::from(!is_taken)) * TOKEN
            }
            Class::Other => piece.iter().map(|&byte| byte_cost(byte)).sum(),
        };
    }
    cost.div_ceil(TOKEN)
}

/// A short word that can be pronounced is one token. Long words, capitals and runs of consonants
/// are rarer, down to random letters at nearly two to a token.
fn word_cost(word: &[u8]) -> usize {
    let is_consonant = |letter: &u8| !b"aeiouy".contains(&letter.to_ascii_lowercase());
    let clusters = word.windows(3).filter(|three| three.iter().all(is_consonant)).count();
    let capitals = word[1..].iter().filter(|letter| letter.is_ascii_uppercase()).count();
    let length =
        word.len().saturating_sub(6) * TOKEN / 6 + word.len().saturating_sub(12) * TOKEN / 4;
    TOKEN + length + clusters * TOKEN / 2 + capitals * TOKEN / 4
}

/// A character is priced at its first byte. No tokenizer needs more tokens than there are bytes.
fn byte_cost(byte: u8) -> usize {
    let tokens = match byte {
        0x80..=0xBF => 0,
        // Controls, accented Latin, and Cyrillic.
        0x00..=0x7F | 0xC2..=0xC5 | 0xD0..=0xD1 => 1,
        // Other two-byte scripts, kana, and the Han ideographs.
        0xC0..=0xDF | 0xE3..=0xE9 => 2,
        0xE0..=0xEF => 3,
        0xF0..=0xFF => 4,
    };
    tokens * TOKEN
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_not_below_the_counts_of_cl100k() {
        let counted = [("def get_user(self): hello world", 7)];
        for (text, real) in counted {
            let estimate = estimate_tokens(text);
            assert!((real..=2 * real).contains(&estimate), "{text}: {estimate} for {real}");
        }
    }

    #[test]
    fn lines_add_up() {
        let (first, second) = ("  12 class A:\n", "    return 名前\n");
        let whole = estimate_tokens(&format!("{first}{second}"));
        assert_eq!(whole, estimate_tokens(first) + estimate_tokens(second));
    }
}
