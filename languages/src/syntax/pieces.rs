//! Finds the structure of damaged text from its layout alone, since its brackets cannot be trusted.
//!
//! Every range is of whole lines. A wrong split costs only time: pieces are checked by parsing.

use std::ops::Range;

/// Words that go on with the statement before them.
const CONTINUATIONS: [&str; 9] =
    ["case", "catch", "default", "elif", "else", "except", "finally", "extends", "implements"];

/// A line that holds more than space or a comment.
#[derive(Clone, Copy)]
struct Line<'t> {
    start: usize,
    end: usize,
    indent: usize,
    code: &'t str,
}

fn lines(text: &str, range: Range<usize>) -> impl Iterator<Item = Line<'_>> {
    let mut end = range.start;
    let all = text[range].split_inclusive('\n').map(move |line| {
        let start = end;
        end += line.len();
        Line { start, end, indent: line.len() - line.trim_start().len(), code: line.trim() }
    });
    let is_comment =
        |code: &str| ["# ", "//", "/*", "* ", "*/"].iter().any(|c| code.starts_with(c));
    all.filter(move |line| !matches!(line.code, "" | "#" | "*") && !is_comment(line.code))
}

impl Line<'_> {
    fn closes(self) -> bool {
        self.code.starts_with([')', ']', '}'])
    }

    fn opens(self) -> bool {
        let code = [" #", " //"].iter().fold(self.code, |code, mark| {
            code.split_once(mark).map_or(code, |(before, _)| before.trim_end())
        });
        [code, self.code].iter().any(|code| code.ends_with(['{', ':', '(']))
    }

    fn starts_statement(self) -> bool {
        let word = self.code.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        word.is_some_and(|word| !word.is_empty() && !CONTINUATIONS.contains(&word))
    }
}

/// Cuts `range` where a declaration starts, and where a statement follows an indented block.
pub(super) fn split(
    text: &str,
    range: Range<usize>,
    starts_declaration: fn(&str) -> bool,
) -> Vec<Range<usize>> {
    let mut level = lines(text, range.clone()).next().map_or(0, |first| first.indent);
    let mut starts = vec![range.start];
    // A piece may end once it has some code, and not between a decorator and what it decorates.
    let (mut may_end, mut had_block) = (false, false);
    for line in lines(text, range.clone()) {
        let declares = starts_declaration(line.code);
        if declares {
            level = level.min(line.indent);
        }
        if line.indent > level {
            had_block = true;
            continue;
        }
        let decorates = line.code.starts_with('@');
        if may_end && (declares || decorates || had_block && line.starts_statement()) {
            starts.push(line.start);
        }
        if !line.closes() {
            (may_end, had_block) = (!decorates, false);
        }
    }
    let ends = starts.iter().skip(1).copied().chain([range.end]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

/// The bytes of a piece from its first code to its last.
pub(super) fn code(text: &str, piece: Range<usize>) -> Option<Range<usize>> {
    let mut all = lines(text, piece);
    let first = all.next()?;
    let last = all.last().unwrap_or(first);
    Some(first.start + first.indent..last.start + last.indent + last.code.len())
}

/// Where the first code after the end of a line is.
pub(super) fn next_code(text: &str, after: usize) -> Option<usize> {
    lines(text, after..text.len()).next().map(|line| line.start + line.indent)
}

/// Where the body of a piece may begin: after each line that opens a block or a list.
pub(super) fn body_starts(text: &str, piece: Range<usize>) -> impl Iterator<Item = usize> {
    lines(text, piece).filter(|line| line.opens()).map(|line| line.end)
}

/// Where the body of a piece ends: before its last line, if that closes it.
pub(super) fn body_end(text: &str, piece: Range<usize>) -> usize {
    let mut all = lines(text, piece.clone());
    match (all.next(), all.last()) {
        (Some(first), Some(last)) if last.closes() && last.indent <= first.indent => last.start,
        _ => piece.end,
    }
}

/// The brackets that would close what is open at the end of `header`.
pub(super) fn closers(text: &str, header: Range<usize>) -> Vec<u8> {
    let mut open = Vec::new();
    for line in lines(text, header) {
        let mut quote = None;
        for byte in line.code.bytes() {
            match (quote, byte) {
                (Some(same), _) if same == byte => quote = None,
                (None, b'"' | b'\'' | b'`') => quote = Some(byte),
                (None, b'(') => open.push(b')'),
                (None, b'[') => open.push(b']'),
                (None, b'{') => open.push(b'}'),
                (None, b')' | b']' | b'}') => _ = open.pop(),
                _ => {}
            }
        }
    }
    open.reverse();
    open
}
