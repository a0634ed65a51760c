//! Reads a Jupyter notebook: its code cells, in order, are one module.
//!
//! The facts get the lines and columns of the file as saved, so that they agree with grep's.

use std::ops::Range;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{Facts, Position, Region, RegionKind};
use jsonc_parser::ast::{Object, StringLit, Value};
use jsonc_parser::common::Ranged;

use super::extract;

/// The magics that run the rest of their line or cell as Python.
const TIMERS: [&str; 4] = ["time", "timeit", "capture", "prun"];

pub(super) fn is_notebook(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, suffix)| suffix.eq_ignore_ascii_case("ipynb"))
}

pub(super) fn extract(path: &str, saved: &str) -> Result<Facts, LanguageError> {
    let parsed = jsonc_parser::parse_to_ast(saved, &Default::default(), &Default::default());
    let parsed = parsed.map_err(|error| {
        LanguageError::new(format!(
            "line {} is not valid JSON: {}",
            error.line_display(),
            error.kind()
        ))
    })?;
    let Some(notebook) = &parsed.value else { return extract::extract(path, "") };
    let (mut code, mut sources) = (Code::default(), Vec::new());
    for source in code_cells(notebook)? {
        code.add_cell(&Code::of_cell(source, saved));
        sources.push(source.start()..source.end());
    }
    let mut facts = extract::extract(path, &code.text)?;
    let map =
        Map { code: &code, code_lines: line_starts(&code.text), saved_lines: line_starts(saved) };
    map.relocate(&mut facts);

    // All the rest is prose: text cells, outputs and the notebook's own keys.
    let mut start = 0;
    for source in sources.into_iter().chain(std::iter::once(saved.len()..saved.len())) {
        let end = source.start.min(saved.trim_end().len());
        facts.regions.push(Region::new(RegionKind::Prose, map.saved(start), map.saved(end)));
        start = source.end;
    }
    Ok(facts)
}

/// The `source` of each code cell.
fn code_cells<'n>(notebook: &'n Value<'n>) -> Result<Vec<&'n Value<'n>>, LanguageError> {
    let notebook = notebook.as_object();
    let cells = notebook.and_then(|notebook| notebook.get_array("cells")).ok_or_else(|| {
        LanguageError::new("it has no `cells`: save it in version 4 of the notebook format")
    })?;
    let setting = |table, key| {
        Some(&notebook?.get_object("metadata")?.get_object(table)?.get_string(key)?.value)
    };
    let language = setting("kernelspec", "language").or_else(|| setting("language_info", "name"));
    if let Some(other) = language.filter(|name| !name.to_lowercase().contains("python")) {
        return Err(LanguageError::new(format!("its cells are in {other:.40}, not in Python")));
    }
    let is_code =
        |cell: &&Object| cell.get_string("cell_type").is_some_and(|it| it.value == "code");
    let cells = cells.elements.iter().filter_map(Value::as_object).filter(is_code);
    Ok(cells.filter_map(|cell| Some(&cell.get("source")?.value)).collect())
}

#[derive(Default)]
struct Code {
    text: String,
    /// For each byte of the text, the byte of the saved file that it comes from.
    origins: Vec<u32>,
}

impl Code {
    /// A cell's source is one string or a list of them.
    fn of_cell(source: &Value<'_>, saved: &str) -> Self {
        let parts = source.as_array().map_or(std::slice::from_ref(source), |list| &list.elements);
        let mut cell = Self::default();
        parts.iter().filter_map(Value::as_string_lit).for_each(|part| cell.add_string(part, saved));
        cell
    }

    fn add_string(&mut self, string: &StringLit<'_>, saved: &str) {
        let mut at = string.range.start + 1;
        for character in string.value.chars() {
            if character != '\r' {
                self.push(character.encode_utf8(&mut [0; 4]), at as u32);
            }
            at += match saved.as_bytes().get(at..) {
                Some([b'\\', b'u', ..]) => 6 * character.len_utf16(),
                Some([b'\\', ..]) => 2,
                _ => character.len_utf8(),
            };
        }
    }

    /// Adds a cell's Python, and leaves out IPython's own syntax.
    fn add_cell(&mut self, cell: &Self) {
        let cell_magic = cell.text.trim_start().strip_prefix("%%");
        if cell_magic
            .and_then(|it| it.split_whitespace().next())
            .is_some_and(|it| !TIMERS.contains(&it))
        {
            return;
        }
        let (mut start, mut is_continued) = (0, false);
        for line in cell.text.split_inclusive('\n') {
            let bare = line.trim_end_matches('\n');
            let last = cell.origins[start + line.len() - 1];
            let part = |range: Range<usize>| start + range.start..start + range.end;
            match magic_in(bare) {
                _ if is_continued => {}
                None => self.copy(cell, part(0..bare.len())),
                Some(at) => {
                    self.copy(cell, part(0..at));
                    match timed_code(&bare[at..]) {
                        Some(timed) => self.copy(cell, part(bare.len() - timed.len()..bare.len())),
                        None => self.push("...", cell.origins[start + at]),
                    }
                }
            }
            is_continued = (is_continued || magic_in(bare).is_some()) && bare.ends_with('\\');
            self.push("\n", last);
            start += line.len();
        }
    }

    fn copy(&mut self, from: &Self, bytes: Range<usize>) {
        self.text.push_str(&from.text[bytes.clone()]);
        self.origins.extend(&from.origins[bytes]);
    }

    fn push(&mut self, text: &str, origin: u32) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin);
    }
}

/// Where IPython's syntax starts in a line: `%cd`, `!ls`, `files = !ls` or `len?`.
fn magic_in(line: &str) -> Option<usize> {
    let is_magic = |text: &str| match text.as_bytes() {
        [b'%', next, ..] => next.is_ascii_alphabetic() || *next == b'%',
        [b'!', next, ..] => *next != b'=',
        _ => false,
    };
    let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "_.,? ".contains(c));
    let statement = line.trim_start();
    let is_question =
        (statement.starts_with('?') || statement.ends_with('?')) && is_name(statement);
    let assigned = statement.split_once('=').filter(|(name, _)| is_name(name));
    let value = assigned.map(|(_, value)| value.trim_start()).filter(|value| is_magic(value));
    let magic = if is_magic(statement) || is_question { Some(statement) } else { value };
    magic.map(|magic| line.len() - magic.len())
}

/// The statement in `%timeit -n 10 fit(model)`.
fn timed_code(magic: &str) -> Option<&str> {
    let (name, mut rest) = magic.strip_prefix('%')?.split_once(' ')?;
    while rest.starts_with(|c: char| c == '-' || c == ' ' || c.is_ascii_digit()) {
        rest = rest.split_once(' ')?.1;
    }
    (TIMERS.contains(&name) && !rest.is_empty() && !rest.ends_with('\\')).then_some(rest)
}

fn line_starts(text: &str) -> Vec<usize> {
    std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect()
}

/// From places in the code to places in the saved file.
struct Map<'a> {
    code: &'a Code,
    code_lines: Vec<usize>,
    saved_lines: Vec<usize>,
}

impl Map<'_> {
    fn relocate(&self, facts: &mut Facts) {
        let sites = facts.sites.iter_mut().map(|site| &mut site.position);
        let quotes = facts.quotes.iter_mut().map(|quote| &mut quote.position);
        let regions = facts.regions.iter_mut().flat_map(|it| [&mut it.start, &mut it.end]);
        sites
            .chain(quotes)
            .chain(regions)
            .chain(&mut facts.locals)
            .for_each(|at| *at = self.position(*at));
        for def in &mut facts.defs {
            let span = &mut def.span;
            span.name = self.position(span.name);
            span.start_line = self.line(span.start_line).min(span.name.line);
            span.end_line = self.line(span.end_line).max(span.name.line);
            for base in &mut def.bases {
                let name = self.position(Position { line: base.line, column: base.column });
                (base.line, base.column) = (name.line, name.column);
            }
        }
        for damage in &mut facts.damage {
            (damage.line, damage.end_line) = (self.line(damage.line), self.line(damage.end_line));
        }
    }

    fn line(&self, line: u32) -> u32 {
        self.position(Position { line, column: 0 }).line
    }

    fn position(&self, at: Position) -> Position {
        let start = self.code_lines.get(at.line.saturating_sub(1) as usize);
        let origin = start.and_then(|start| self.code.origins.get(start + at.column as usize));
        self.saved(origin.or(self.code.origins.last()).map_or(0, |&byte| byte as usize))
    }

    fn saved(&self, byte: usize) -> Position {
        let line = self.saved_lines.partition_point(|&start| start <= byte);
        Position { line: line as u32, column: (byte - self.saved_lines[line - 1]) as u32 }
    }
}
