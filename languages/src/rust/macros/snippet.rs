//! A text that is made of tokens from anywhere in a file, and the way back to their positions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tokens::{Class, Token};

pub(crate) struct Snippet<'s> {
    file: &'s str,
    pub(crate) text: String,
    /// Where each run of the file's bytes starts in `text`, and which bytes those are.
    runs: Vec<(usize, Range<usize>)>,
    /// The brackets of macro calls and attributes, by where they start in `text`.
    groups: FxHashMap<usize, Token>,
    /// Writing stops at this length, since one token may be written many times.
    limit: usize,
}

impl<'s> Snippet<'s> {
    pub(crate) fn new(file: &'s str, limit: usize) -> Self {
        Self { file, text: String::new(), runs: Vec::new(), groups: FxHashMap::default(), limit }
    }

    /// Adds text that stands nowhere in the file.
    pub(crate) fn glue(mut self, text: &str) -> Self {
        self.text.extend([" ", text, " "]);
        self
    }

    pub(crate) fn tokens(mut self, tokens: &[Token]) -> Self {
        self.write(tokens);
        self
    }

    pub(crate) fn group_at(&self, start: usize) -> Option<Token> {
        self.groups.get(&start).cloned()
    }

    /// The bytes of the file that a part of the text starts and ends with. Glue has none.
    pub(crate) fn in_file(&self, part: Range<usize>) -> Range<usize> {
        let first = self.runs.partition_point(|(at, run)| at + run.len() <= part.start);
        let last = self.runs.partition_point(|(at, _)| *at < part.end);
        let Some([(at, run), ..]) = self.runs.get(first..last) else {
            let near = self.runs.get(first).or(self.runs.last()).map_or(0, |(_, run)| run.start);
            return near..near;
        };
        let start = run.start + part.start.saturating_sub(*at);
        let (at, run) = &self.runs[last - 1];
        start..run.end.min(run.start + part.end - at).max(start)
    }

    fn write(&mut self, tokens: &[Token]) {
        for token in tokens {
            let Range { start, end } = token.range;
            match token.class {
                _ if self.text.len() > self.limit => return,
                Class::Group(_) => {
                    self.copy(start..start + 1);
                    self.groups.insert(self.text.len() - 1, token.clone());
                    self.write(token.inner());
                    self.copy(end - 1..end);
                }
                Class::Operand => {
                    self.text.push_str(" (");
                    self.write(token.inner());
                    self.text.push_str(") ");
                }
                _ => self.copy(start..end),
            }
        }
    }

    /// Tokens that touch in the file touch here too, as the two of `>=` must.
    fn copy(&mut self, bytes: Range<usize>) {
        match self.runs.last_mut() {
            Some((at, run)) if run.end == bytes.start && *at + run.len() == self.text.len() => {
                run.end = bytes.end;
            }
            _ => {
                // This only keeps the signatures of what a macro defines readable.
                let clings = matches!(&self.file[bytes.clone()], ")" | "]" | "," | ";" | "(");
                if !clings && !self.text.ends_with(['(', '[']) {
                    self.text.push(' ');
                }
                self.runs.push((self.text.len(), bytes.clone()));
            }
        }
        self.text.push_str(&self.file[bytes]);
    }
}
