//! Respells valid code that the grammars do not know as code that they do.
//!
//! Only the parser sees the result, and every byte keeps its position. Names are still read from
//! the original text, so a match inside a string or a comment changes nothing.

use std::borrow::Cow;
use std::ops::Range;

use super::Dialect;

/// Reserved words are valid names in the lists of `import` and `export`.
const RESERVED: &[&str] = &[
    "break",
    "case",
    "catch",
    "class",
    "const",
    "continue",
    "debugger",
    "delete",
    "do",
    "else",
    "export",
    "extends",
    "false",
    "finally",
    "for",
    "function",
    "if",
    "import",
    "in",
    "instanceof",
    "new",
    "null",
    "return",
    "super",
    "switch",
    "this",
    "throw",
    "true",
    "try",
    "typeof",
    "var",
    "void",
    "while",
    "with",
];

pub(super) fn mend(text: &str, dialect: Dialect) -> Cow<'_, str> {
    let mut mender = Mender { text, mended: Cow::Borrowed(text) };
    if dialect == Dialect::JavaScript {
        mender.reserved_names();
        return mender.mended;
    }
    mender.variances();
    mender.using_declarations();
    mender.import_types();
    for (phrase, word) in
        [("export type *", 7..11), ("abstract override ", 9..17), ("  global {", 2..8)]
    {
        for (at, _) in text.match_indices(phrase) {
            mender.fill(at + word.start..at + word.end, " ");
        }
    }
    if dialect == Dialect::TypeScript {
        mender.generic_signatures();
    }
    mender.mended
}

struct Mender<'s> {
    text: &'s str,
    mended: Cow<'s, str>,
}

impl Mender<'_> {
    /// Overwrites a range with copies of `filler`.
    fn fill(&mut self, range: Range<usize>, filler: &str) {
        let replacement = filler.repeat(range.len() / filler.len());
        if self.mended.get(range.clone()).is_some() {
            self.mended.to_mut().replace_range(range, &replacement);
        }
    }

    /// `export { when as if }`, `import { if as when }`.
    fn reserved_names(&mut self) {
        for (at, _) in self.text.match_indices(" as ") {
            let (before, after) = (last_word(&self.text[..at]), first_word(&self.text[at + 4..]));
            for (start, word) in [(at - before.len(), before), (at + 4, after)] {
                if RESERVED.contains(&word) {
                    self.fill(start..start + 1, "_");
                }
            }
        }
    }

    /// `interface Cell<in out T>`.
    fn variances(&mut self) {
        for modifier in ["in out ", "in ", "out "] {
            for (at, _) in self.text.match_indices(modifier) {
                let name = &self.text[at + modifier.len()..];
                if name.starts_with(|c: char| c.is_uppercase() || c == '_')
                    && self.text[..at].trim_end().ends_with(['<', ','])
                {
                    self.fill(at..at + modifier.len(), " ");
                }
            }
        }
    }

    /// `using file = open()`, which the grammar takes for an assignment and rejects in a loop.
    fn using_declarations(&mut self) {
        for (at, _) in self.text.match_indices("using ") {
            let (before, rest) = (&self.text[..at], &self.text[at + 6..]);
            let name = first_word(rest);
            let declares =
                [" = ", " of ", ": "].iter().any(|next| rest[name.len()..].starts_with(next));
            if declares && !name.is_empty() && last_word(before).is_empty() {
                self.fill(at..at + 5, "const");
                if before.ends_with("await ") {
                    self.fill(at - 6..at, " ");
                }
            }
        }
    }

    /// `import("m").Box<T>`, `import("m").Box[]` and `f<typeof import("m")>()`. The import becomes
    /// one identifier.
    fn import_types(&mut self) {
        for (at, _) in self.text.match_indices("import(") {
            let Some(length) = import_length(&self.text[at..]) else { continue };
            let rest = &self.text[at + length..];
            let path = rest.find(|c| !is_word(c) && c != '.').unwrap_or(rest.len());
            let is_type = path > 0 && !matches!(&rest[..path], ".then" | ".catch" | ".finally");
            if is_type || self.text[..at].ends_with("<typeof ") {
                self.fill(at..at + length, "_");
            }
        }
    }

    /// Without semicolons, a call signature that starts with `<T>` runs into the member before it.
    fn generic_signatures(&mut self) {
        let (mut start, mut previous) = (0, "");
        for line in self.text.split_inclusive('\n') {
            let code = line.trim_start();
            let indent = line.len() - code.len();
            if let Some(rest) = code.strip_prefix('<')
                && (rest.starts_with(char::is_alphabetic) || rest == "\n")
                && indent > 0
                && previous.len() - previous.trim_start().len() == indent
                && ends_type(previous)
            {
                self.fill(start + indent - 1..start + indent, ";");
            }
            if !code.is_empty() && !code.starts_with(['/', '*']) {
                previous = line;
            }
            start += line.len();
        }
    }
}

/// The length of the `import("m")` that a text starts with.
pub(super) fn import_length(text: &str) -> Option<usize> {
    let quoted = text.strip_prefix("import(")?.strip_prefix(['"', '\''])?;
    let end = quoted.find(['"', '\'', '\n'])?;
    quoted[end + 1..].starts_with(')').then_some("import(\"\")".len() + end)
}

fn ends_type(line: &str) -> bool {
    let code = line.split(" //").next().unwrap_or(line).trim_end();
    !code.ends_with("=>")
        && code.ends_with(|c| is_word(c) || matches!(c, '>' | ']' | ')' | '}' | '"' | '\''))
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn first_word(text: &str) -> &str {
    &text[..text.find(|c| !is_word(c)).unwrap_or(text.len())]
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_word).len()..]
}
