//! The tools that read files: whole, by lines, by folder and by pattern.

use std::fmt::Write;

use anyhow::{Context, Result, bail};
use regex::RegexBuilder;
use serde::Deserialize;

use super::text::{MOST_BYTES, clipped};
use super::workspace::Workspace;

const MOST_LINE_BYTES: usize = 1_000;
const MOST_MATCHES: usize = 60;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Read {
    path: String,
    start: Option<usize>,
    end: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct List {
    #[serde(default)]
    path: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Grep {
    pattern: String,
    #[serde(default)]
    path: String,
    #[serde(default)]
    ignore_case: bool,
}

pub(super) fn read(workspace: &Workspace, Read { path, start, end }: &Read) -> Result<String> {
    let text = workspace.place(path)?.text()?;
    let total = text.lines().count();
    let (start, end) = (start.unwrap_or(1).max(1), end.unwrap_or(total).min(total));
    if total == 0 {
        return Ok("The file is empty.".to_owned());
    } else if start > end {
        bail!("no line is in that range; `{path}` has lines 1 to {total}");
    }
    let mut shown = String::new();
    for (number, line) in (1..=end).zip(text.lines()).skip(start - 1) {
        if shown.len() + 2 * MOST_LINE_BYTES > MOST_BYTES {
            writeln!(shown, "... lines {number} to {end} are left out; use read_lines")?;
            break;
        }
        writeln!(shown, "{number}\t{}", clipped(line, MOST_LINE_BYTES))?;
    }
    Ok(shown)
}

pub(super) fn list(workspace: &Workspace, List { path }: &List) -> Result<String> {
    let folder = workspace.place(path)?;
    if folder.full.is_file() {
        bail!("`{path}` is a file; use read_file");
    }
    let files = workspace.files(&folder)?;
    let inner = files.iter().map(|file| file.name[folder.name.len()..].trim_start_matches('/'));
    let mut entries: Vec<_> = inner.filter_map(|path| path.split_inclusive('/').next()).collect();
    entries.dedup();
    Ok(if entries.is_empty() { "The folder is empty.".to_owned() } else { entries.join("\n") })
}

pub(super) fn grep(workspace: &Workspace, grep: &Grep) -> Result<String> {
    let pattern = RegexBuilder::new(&grep.pattern).case_insensitive(grep.ignore_case).build();
    let pattern = pattern.context("`pattern` is no regular expression")?;
    let (mut shown, mut total) = (String::new(), 0);
    for file in workspace.files(&workspace.place(&grep.path)?)? {
        let Ok(text) = file.text() else { continue };
        for (number, line) in (1_usize..).zip(text.lines()).filter(|it| pattern.is_match(it.1)) {
            total += 1;
            if total <= MOST_MATCHES {
                writeln!(shown, "{}:{number}: {}", file.name, clipped(line.trim(), 200))?;
            }
        }
    }
    if total == 0 {
        shown.push_str("No line matches.");
    } else if total > MOST_MATCHES {
        writeln!(shown, "... {MOST_MATCHES} of {total} lines shown; narrow `pattern` or `path`")?;
    }
    Ok(shown)
}
