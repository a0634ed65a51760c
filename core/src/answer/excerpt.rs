//! Single lines of source, as answers quote them.

use rustc_hash::FxHashMap;

use super::codebase::Codebase;

/// A longer line is quoted only in part.
const MOST_CHARACTERS: usize = 200;

/// How the lines of a comment start, in the languages that put it above a definition.
const COMMENT_STARTS: &[&str] = &["//", "/*", "* ", "*/", "# "];

/// Quotes lines, and reads each file once.
pub struct Excerpts<'c> {
    codebase: &'c dyn Codebase,
    files: FxHashMap<String, Option<File>>,
}

struct File {
    text: String,
    /// The offset at which each line starts, as far as lines have been asked for.
    starts: Vec<usize>,
}

impl<'c> Excerpts<'c> {
    pub fn new(codebase: &'c dyn Codebase) -> Self {
        Self { codebase, files: FxHashMap::default() }
    }

    /// A line without its indentation. A very long one is cut down to the part around the byte
    /// `column`. `None` if the file is no longer what was indexed.
    pub fn line(&mut self, path: &str, line: u32, column: u32) -> Option<String> {
        if !self.files.contains_key(path) {
            let text = self.codebase.text(path).ok().flatten();
            self.files.insert(path.to_owned(), text.map(|text| File { text, starts: vec![0] }));
        }
        let line = self.files.get_mut(path)?.as_mut()?.line(line)?;
        Some(clipped(line, column as usize))
    }
}

impl File {
    fn line(&mut self, number: u32) -> Option<&str> {
        let index = (number as usize).checked_sub(1)?;
        while self.starts.len() <= index + 1 {
            let start = *self.starts.last()?;
            let rest = self.text.get(start..)?;
            self.starts.push(start + rest.find('\n').unwrap_or(rest.len()) + 1);
        }
        self.text.get(self.starts[index]..self.starts[index + 1] - 1)
    }
}

pub(super) fn clipped(line: &str, column: usize) -> String {
    let whole = line.trim();
    if whole.chars().nth(MOST_CHARACTERS).is_none() {
        return whole.to_owned();
    }
    let (before, after) = line.split_at(line.floor_char_boundary(column));
    let (before, after) = (before.trim_start(), after.trim_end());
    let start = before.char_indices().nth_back(MOST_CHARACTERS / 2).map(|(start, _)| start);
    let before = &before[start.unwrap_or(0)..];
    let end = after.char_indices().nth(MOST_CHARACTERS - before.chars().count());
    let after = end.map_or(after, |(end, _)| &after[..end]);
    let mark = |is_cut| if is_cut { "..." } else { "" };
    let part = format!("{}{before}{after}{}", mark(start.is_some()), mark(end.is_some()));
    part.trim_start().to_owned()
}

/// Whether a line looks like a comment and nothing else.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim();
    COMMENT_STARTS.iter().any(|start| line.starts_with(start) || line == start.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_found_in_any_order_and_not_past_the_end() {
        let mut file = File { text: "a\r\n\nc".into(), starts: vec![0] };
        assert_eq!(file.line(3), Some("c"));
        assert_eq!(file.line(1), Some("a\r"));
        assert_eq!(file.line(2), Some(""));
        assert_eq!(file.line(0), None);
        assert_eq!(file.line(4), None);
    }

    #[test]
    fn a_long_line_is_cut_around_the_use() {
        let line = format!("  {}save(){}", "é".repeat(500), "x".repeat(500));
        let quoted = clipped(&line, 1002);
        assert!(
            quoted.starts_with("...é") && quoted.contains("ésave()x") && quoted.ends_with("x...")
        );
        assert_eq!(quoted.chars().count(), MOST_CHARACTERS + 6);
        assert_eq!(clipped("\t save() \r", 2), "save()");
    }
}
