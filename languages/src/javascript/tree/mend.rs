//! Respells valid code that the grammars may read wrongly without a sign of it. Every file is
//! shown to the parser in this form. What surely gives a syntax error is left to `respell`.

use std::borrow::Cow;

use super::Dialect;
use crate::syntax::respelling::Respelling;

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
    let mut mender = Mender { text, mended: Respelling::of(text) };
    if dialect == Dialect::JavaScript {
        mender.reserved_names();
        return mender.mended.finish();
    }
    mender.variances();
    mender.using_declarations();
    mender.import_types();
    for (phrase, word) in
        [("export type *", 7..11), ("abstract override ", 9..17), ("  global {", 2..8)]
    {
        for (at, _) in text.match_indices(phrase) {
            mender.mended.blank(at + word.start..at + word.end);
        }
    }
    if dialect == Dialect::TypeScript {
        mender.generic_signatures();
    }
    mender.mended.finish()
}

struct Mender<'s> {
    text: &'s str,
    mended: Respelling<'s>,
}

impl Mender<'_> {
    /// `export { when as if }`, `import { if as when }`.
    fn reserved_names(&mut self) {
        for (at, _) in self.text.match_indices(" as ") {
            let (before, after) = (last_word(&self.text[..at]), first_word(&self.text[at + 4..]));
            for (start, word) in [(at - before.len(), before), (at + 4, after)] {
                if RESERVED.contains(&word) {
                    self.mended.put(start, "_");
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
                    self.mended.blank(at..at + modifier.len());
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
                self.mended.put(at, "const");
                if before.ends_with("await ") {
                    self.mended.blank(at - 6..at);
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
                self.mended.fill(at..at + length, b'_');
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
                self.mended.put(start + indent - 1, ";");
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

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

pub(super) fn first_word(text: &str) -> &str {
    &text[..text.find(|c| !is_word(c)).unwrap_or(text.len())]
}

pub(super) fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_word).len()..]
}
