//! What a list leaves out, as text.

use ctxgraph_core::answer::{FoldedFile, Hidden, List};

use crate::output::{Reader, Text, count};

impl Text {
    /// Writes the items along the current line, breaking it as it grows long, and how many are left out.
    pub fn inline<T>(&mut self, list: &List<T>, mut write: impl FnMut(&mut Self, &T)) {
        for (index, item) in list.items.iter().enumerate() {
            write(if index == 0 { &mut *self } else { self.separate(",", "    ") }, item);
        }
        if list.total > list.items.len() {
            self.plain(' ').caution(format_args!("and {} more", list.total - list.items.len()));
        }
    }

    /// Says that a list was cut, if it was.
    pub fn rest<T>(&mut self, list: &List<T>, plural: &str) {
        self.cut(list.items.len(), list.total, plural);
    }

    /// For a list that only a tool's arguments can filter and page.
    pub fn rest_for_tools<T>(&mut self, list: &List<T>, plural: &str) {
        if self.reader() == Reader::Tool {
            self.rest_of_page(list, plural);
        } else {
            self.rest(list, plural);
            self.hidden(list.hidden, plural);
        }
    }

    /// Accounts for all that a list which can be filtered and paged does not show.
    pub fn rest_of_page<T>(&mut self, list: &List<T>, plural: &str) {
        let is_tool = self.reader() == Reader::Tool;
        let (start, end, total) = (list.offset, list.offset + list.items.len(), list.total);
        if !list.folded.is_empty() {
            self.folded(&list.folded, list.max, plural);
        } else if start > 0 || end < total {
            match list.items.len() {
                0 => self.caution(format_args!("... the offset is past all {total} {plural}")),
                _ if start == 0 => {
                    self.caution(format_args!("... {end} of {total} {plural} shown"))
                }
                _ => {
                    self.caution(format_args!("... {}-{end} of {total} {plural} shown", start + 1))
                }
            };
            match end < total {
                true if is_tool => self.dim(format_args!("; offset={end} goes on")),
                true => self.dim(format_args!("; --max 0 shows all, --offset {end} the next")),
                false => self,
            };
            self.end();
        }
        self.hidden(list.hidden, plural);
        if list.is_too_long_to_quote {
            let flag = if is_tool { "lines=true" } else { "--lines" };
            self.dim(format_args!("... {flag} shows the source of each line")).end();
        }
    }

    /// Says what the filters left out, if anything.
    pub fn hidden(&mut self, hidden: Hidden, plural: &str) {
        let is_tool = self.reader() == Reader::Tool;
        let (tests, path) =
            if is_tool { ("tests=false", "path") } else { ("--no-tests", "--path") };
        for (hidden, filter) in [(hidden.tests, tests), (hidden.path, path)] {
            if hidden > 0 {
                self.caution(format_args!("... {filter} hides {hidden} of the {plural}")).end();
            }
        }
    }

    fn folded(&mut self, files: &[FoldedFile], max: usize, plural: &str) {
        let entries: usize = files.iter().map(|file| file.entries).sum();
        let flag = if self.reader() == Reader::Tool { "tests=true" } else { "--tests" };
        self.caution(format_args!(
            "... and {entries} {plural} in {}",
            count(files.len(), "test file")
        ));
        self.dim(format_args!("; {flag} lists them")).end().plain("  ");
        self.inline(&List::<&FoldedFile>::aside(files, max), |text, file| {
            text.path(&file.path).plain(format_args!(" ({})", file.entries));
        });
        self.end();
    }
}
