//! Angular's expressions, which differ from JavaScript's in three ways:
//!
//! | Angular | JavaScript |
//! |---|---|
//! | `total \| money: 'EUR'` | `__template.pipe(total, "money", 'EUR')` |
//! | `delete(row)` | `this.delete(row)` |
//! | `$any(row)` | `(row)` |

use crate::javascript::markup::Bytes;
use crate::javascript::markup::tokens::{Token, tokens};
use crate::javascript::markup::writer::Writer;

/// The words that JavaScript reserves, and that may name a member here.
const RESERVED: &str = "async await break case catch class const continue debugger default delete do \
    enum export extends finally for function import new return super switch throw try while with \
    yield";

/// How deep template literals are rewritten inside each other.
const MAX_LITERALS: u32 = 4;

pub(super) fn expression(out: &mut Writer<'_>, bytes: Bytes) {
    out.expression_by(bytes.clone(), |out| rewrite(out, bytes));
}

pub(super) fn evaluate(out: &mut Writer<'_>, bytes: Bytes) {
    expression(out, bytes);
    out.glue(";\n");
}

pub(super) fn handler(out: &mut Writer<'_>, bytes: Bytes, event: &str) {
    out.handler(bytes.clone(), event, |out| rewrite(out, bytes));
}

/// What is written in the place of some bytes.
enum Edit {
    Glue(&'static str),
    /// The same word, as a string.
    Quote,
}

/// The state inside one pair of brackets.
struct Level {
    /// Where the value starts that a pipe would be given.
    operand: usize,
    is_object: bool,
    /// The arguments of a pipe are being read.
    in_pipe: bool,
    /// How many `?` in those arguments still lack their `:`.
    conditions: u32,
}

impl Level {
    fn after(bracket: usize, is_object: bool) -> Self {
        Self { operand: bracket, is_object, in_pipe: false, conditions: 0 }
    }

    fn end_pipe(&mut self, at: usize, edits: &mut Vec<(Bytes, Edit)>) {
        if std::mem::take(&mut self.in_pipe) {
            edits.push((at..at, Edit::Glue(")")));
        }
    }
}

fn rewrite(out: &mut Writer<'_>, bytes: Bytes) {
    let mut edits = edits(out.source, bytes.clone(), MAX_LITERALS);
    // A pipe is opened before any other edit of its operand's first word.
    edits.sort_by_key(|(at, edit)| (at.start, at.end, matches!(edit, Edit::Glue("this."))));
    let mut start = bytes.start;
    for (at, edit) in edits {
        out.copy(start..at.start.max(start));
        match edit {
            Edit::Glue(text) => out.glue(text),
            Edit::Quote => out.quote(&out.source[at.clone()], at.start),
        }
        start = at.end.max(start);
    }
    out.copy(start..bytes.end);
}

fn edits(source: &str, bytes: Bytes, literals: u32) -> Vec<(Bytes, Edit)> {
    let mut edits = Vec::new();
    let (mut level, mut outer) = (Level::after(bytes.start, false), Vec::new());
    let mut before: Option<Token<'_>> = None;
    for token in tokens(source, bytes.clone()) {
        let previous = before.replace(token).map_or("", |before| before.text);
        match token.text {
            "(" | "[" | "{" => {
                let inner = Level::after(token.end(), token.text == "{");
                outer.push(std::mem::replace(&mut level, inner));
            }
            ")" | "]" | "}" => {
                level.end_pipe(token.start, &mut edits);
                level = outer.pop().unwrap_or(level);
            }
            "|" => {
                level.end_pipe(token.start, &mut edits);
                edits.push((level.operand..level.operand, Edit::Glue("__template.pipe(")));
                edits.push((token.bytes(), Edit::Glue(",")));
                level.in_pipe = true;
            }
            "?" if level.in_pipe => level.conditions += 1,
            ":" if level.conditions > 0 => level.conditions -= 1,
            ":" if level.in_pipe => edits.push((token.bytes(), Edit::Glue(","))),
            "," | ";" | "?" | ":" => {
                level.end_pipe(token.start, &mut edits);
                level.operand = token.end();
            }
            text if text.starts_with('`') && literals > 0 => {
                for code in substitutions(source, token.bytes()) {
                    edits.extend(self::edits(source, code, literals - 1));
                }
            }
            _ if previous == "|" => edits.push((token.bytes(), Edit::Quote)),
            _ if matches!(previous, "." | "?.") => {}
            _ if level.is_object && matches!(previous, "{" | ",") => {}
            "$any" => edits.push((token.bytes(), Edit::Glue(""))),
            word if RESERVED.split(' ').any(|reserved| reserved == word) => {
                edits.push((token.start..token.start, Edit::Glue("this.")));
            }
            _ => {}
        }
    }
    level.end_pipe(bytes.end, &mut edits);
    edits
}

/// The code in each `${…}` of a template literal.
fn substitutions(source: &str, mut rest: Bytes) -> impl Iterator<Item = Bytes> {
    std::iter::from_fn(move || {
        let start = rest.start + source[rest.clone()].find("${")? + "${".len();
        rest.start = tokens(source, start..rest.end).find(|token| token.depth < 0)?.start;
        Some(start..rest.start)
    })
}
