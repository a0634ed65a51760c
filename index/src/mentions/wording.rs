//! Classes a name that stands in a string or a value, by the words around it.
//!
//! | The text | `save` is |
//! |---|---|
//! | `could not save the cart` | A word in a sentence |
//! | `auto-save`, `save.png` | A part of another name |
//! | `save`, `jobs.save`, `/api/save`, `{{ cart.save }}` | Something that a program may look up |
//!
//! The last is the default, since a name that is wrongly taken for one of the others is hidden from
//! the reader.

use std::ops::Range;

use super::occurrences::is_word_character;

/// How many bytes on each side of a name are looked at, so that one long line costs no more than
/// many short ones.
const REACH: usize = 200;

/// Words that sentences have and lists of names have not.
const SENTENCE_WORDS: &[&str] = &[
    "a",
    "about",
    "after",
    "already",
    "an",
    "and",
    "are",
    "be",
    "because",
    "been",
    "before",
    "but",
    "by",
    "can",
    "can't",
    "cannot",
    "could",
    "did",
    "does",
    "doesn't",
    "don't",
    "error",
    "expected",
    "failure",
    "failed",
    "fails",
    "for",
    "got",
    "has",
    "have",
    "in",
    "invalid",
    "is",
    "its",
    "may",
    "missing",
    "must",
    "no",
    "not",
    "of",
    "on",
    "only",
    "please",
    "requires",
    "returned",
    "returns",
    "should",
    "than",
    "that",
    "the",
    "their",
    "there",
    "these",
    "to",
    "too",
    "unable",
    "unexpected",
    "want",
    "was",
    "were",
    "when",
    "which",
    "will",
    "with",
    "without",
    "would",
    "you",
    "your",
];

/// Signs of code, a command, a query or a template, wherever they stand near the name.
const CODE_SIGNS: &[&str] = &[
    "{{",
    "}}",
    "{%",
    "%}",
    "<%",
    "%>",
    "${",
    "#{",
    "=>",
    ");",
    "==",
    " --",
    " -m ",
    " -c ",
    "SELECT ",
    " WHERE ",
    "ORDER BY ",
];

/// The first words of a statement, a command or a query.
const CODE_STARTS: &[&str] =
    &["def", "from", "import", "lambda", "node", "python", "python3", "return", "select"];

const FILE_EXTENSIONS: &[&str] = &[
    "css", "csv", "gif", "go", "html", "jpg", "js", "jsx", "md", "mjs", "pdf", "png", "py", "svg",
    "ts", "tsx", "txt", "vue", "yaml", "yml", "zip",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wording {
    Sentence,
    PartOfAnotherName,
    Reference,
}

/// A name, and the text on each side of it.
pub(super) struct Surroundings<'a> {
    before: &'a str,
    after: &'a str,
}

impl<'a> Surroundings<'a> {
    pub fn new(text: &'a str, name: Range<usize>) -> Self {
        Self {
            before: &text[text.floor_char_boundary(name.start.saturating_sub(REACH))..name.start],
            after: &text[name.end..text.floor_char_boundary(name.end + REACH)],
        }
    }

    /// Fields are often named in a list, as in `namedtuple("Row", "id name email")`. So for a name
    /// that `may_be_listed`, some words in a row are not enough to make a sentence.
    pub fn wording(&self, may_be_listed: bool) -> Wording {
        if self.is_code() {
            Wording::Reference
        } else if self.is_among_words() && self.is_sentence(may_be_listed) {
            Wording::Sentence
        } else if self.is_part_of_another_name() {
            Wording::PartOfAnotherName
        } else {
            Wording::Reference
        }
    }

    /// Whether the whole text, but for its quotes, is the name or a path to it: `shop.cart:save`.
    pub fn is_path(&self) -> bool {
        let is_quote = |c: char| "\"'`".contains(c);
        let is_step = |c: char| is_word_character(c) || ".:/#".contains(c);
        self.before.chars().all(|c| is_step(c) || is_quote(c))
            && self.after.chars().all(|c| is_step(c) || is_quote(c))
    }

    fn is_code(&self) -> bool {
        let first_word = self.before.split_whitespace().next().map(without_quotes);
        first_word.is_some_and(|word| CODE_STARTS.contains(&word))
            || CODE_SIGNS.iter().any(|sign| self.before.contains(sign) || self.after.contains(sign))
    }

    /// In `x=save` and `{save}` it is not, nor in `"save": "Not saved."`, where it is a key.
    fn is_among_words(&self) -> bool {
        let head = self.before.rsplit(char::is_whitespace).next().unwrap_or_default();
        let tail = self.after.split(char::is_whitespace).next().unwrap_or_default();
        let is_first = !self.before.contains(char::is_alphabetic);
        let is_key =
            is_first && tail.starts_with("\":") || self.after.trim_start().starts_with('=');
        !is_key && !head.contains(['=', '{', '$', '%', '|']) && !tail.contains(['=', '{', '}', '|'])
    }

    fn is_sentence(&self, may_be_listed: bool) -> bool {
        // The first piece on each side touches the name, and is no word of its own.
        let pieces = self.before.rsplit(char::is_whitespace).skip(1);
        let pieces = pieces.chain(self.after.split(char::is_whitespace).skip(1));
        let pieces = pieces.flat_map(|piece| piece.split("\\n"));
        let bare =
            pieces.map(|piece| without_quotes(piece).trim_matches(['.', ',', ':', '!', '?']));
        let is_word = |word: &&str| {
            word.starts_with(char::is_alphabetic)
                && word.chars().all(|c| c.is_alphabetic() || c == '\'' || c == '-')
        };
        let words: Vec<&str> = bare.filter(is_word).collect();
        let is_ended =
            self.after.trim_end_matches(['"', '\'', '`', ',', ' ']).ends_with(['.', '!', '?']);
        words.iter().any(|word| SENTENCE_WORDS.contains(word))
            || words.len() >= 2 && (is_ended || !may_be_listed)
    }

    fn is_part_of_another_name(&self) -> bool {
        let is_joined =
            self.before.strip_suffix('-').is_some_and(|it| it.ends_with(is_word_character))
                || self.after.strip_prefix('-').is_some_and(|it| it.starts_with(is_word_character));
        // `cart.py:save` names a function, so only what follows the name can make it a file's.
        let extension =
            self.after.strip_prefix('.').and_then(|it| it.split(|c| !is_word_character(c)).next());
        is_joined || extension.is_some_and(|extension| FILE_EXTENSIONS.contains(&extension))
    }
}

/// `Loop` for `f"Loop`, and `cart` for `cart"`.
fn without_quotes(piece: &str) -> &str {
    let opened = ["f\"", "f'", "r\"", "r'"].iter().find_map(|start| piece.strip_prefix(start));
    opened.unwrap_or(piece).trim_matches(['"', '\'', '`'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(text: &str) -> Surroundings<'_> {
        let start = text.find("save").unwrap();
        Surroundings::new(text, start..start + 4)
    }

    #[test]
    fn a_word_in_a_sentence_is_prose() {
        for text in [
            "\"could not save the cart\"",
            "save failed: %v",
            "Cart.save(item) returned nothing",
            "'save should keep totals'",
            "Bitte zuerst save aufrufen.",
            "the `save` step",
            "save should not return twice",
            r"Cart.save():\ngot %v\nwant %v",
        ] {
            assert_eq!(around(text).wording(true), Wording::Sentence, "{text}");
        }
    }

    #[test]
    fn words_in_a_row_may_be_a_list_of_fields() {
        assert_eq!(around("id save load").wording(true), Wording::Reference);
        assert_eq!(around("quick save works").wording(false), Wording::Sentence);
    }

    #[test]
    fn a_hyphen_or_an_extension_makes_another_name() {
        for text in ["auto-save", "'X-save-Id'", "icons/save.png"] {
            assert_eq!(around(text).wording(true), Wording::PartOfAnotherName, "{text}");
        }
    }

    #[test]
    fn whatever_a_program_may_look_up_is_a_reference() {
        for text in [
            "'save'",
            "-save",
            "shop.cart.save",
            "cart.py:save",
            "from cart import save",
            "the total is {{ cart.save }}",
            "the total is {cart.save}",
            "<a onclick=\"save()\">to the cart</a>",
            "python -m cart save to disk",
            "\"save\": \"Could not be done.\"",
            "save = the_default or to",
            "return save(a) if a is not None",
            "select save from the_carts where id in (1)",
            "/api/save",
        ] {
            assert_eq!(around(text).wording(false), Wording::Reference, "{text}");
        }
    }
}
