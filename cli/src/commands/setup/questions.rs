//! The two questions of `setup`. Enter keeps what the config says, and a wrong answer is asked again.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use ctxgraph_index::{Config, Error};
use dialoguer::Input;
use serde_json::Value;

use super::settings::{Settings, entries};
use crate::output::{self, Reader, Text};

const ALL: &str = "all";
const NONE: &str = "none";

/// `files` are the paths of all that is not ignored.
pub(super) fn ask(config: &Config, files: &[String]) -> Result<Settings> {
    let known = built_in_extensions();
    output::report(|text| describe(text, &known, files));

    let now = config.extensions.as_deref().unwrap_or_default();
    let extensions = ask_list("Extensions to index, with commas", "extensions", now, ALL)?;
    let exclude =
        ask_list("Also leave out (such as tests/, *.gen.ts)", "exclude", &config.exclude, NONE)?;
    Ok(Settings { extensions, exclude })
}

fn built_in_extensions() -> Vec<String> {
    let languages = ctxgraph_languages::all();
    languages
        .iter()
        .flat_map(|language| language.extensions())
        .map(|one| format!(".{}", one.suffix))
        .collect()
}

fn describe(text: &mut Text, known: &[String], files: &[String]) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for extension in files.iter().filter_map(|file| Path::new(file).extension()) {
        *counts.entry(format!(".{}", extension.to_string_lossy().to_lowercase())).or_default() += 1;
    }
    let found = counts.iter().filter(|(extension, _)| known.contains(extension));
    let found: Vec<_> = found.map(|(extension, count)| format!("{count} {extension}")).collect();
    if found.is_empty() {
        text.line("Found no files of a built-in language.");
    } else {
        text.line(format_args!("Found these source files: {}.", found.join(", ")));
    }
    text.dim("What .gitignore names, dependencies and build output are left out already.").end();
}

/// The new list for a key of the config, if it differs. The word `empty` stands for no entries.
fn ask_list(prompt: &str, key: &str, now: &[String], empty: &str) -> Result<Option<Vec<String>>> {
    let read = |answer: &str| match answer.trim() {
        word if word.eq_ignore_ascii_case(empty) => Vec::new(),
        // Patterns may hold spaces; extensions cannot.
        list if empty == ALL => entries([list.replace(' ', ",").as_str()]),
        list => entries([list]),
    };
    let mut shown = Text::new(Reader::Plain);
    shown.plain(if now.is_empty() { empty.to_owned() } else { now.join(", ") });
    let shown = shown.into_string();
    let answer: String = Input::new()
        .with_prompt(prompt)
        .default(shown.clone())
        .validate_with(|answer: &String| check(key, read(answer)))
        .interact_text()
        .context("cannot read the answer")?;
    Ok((answer != shown).then(|| read(&answer)))
}

fn check(key: &str, list: Vec<String>) -> Result<(), String> {
    if list.is_empty() {
        return Ok(());
    }
    // A JSON array of strings is a TOML array too.
    match Config::parse(&format!("[graph]\n{key} = {}\n", Value::from(list))) {
        Ok(_) => Ok(()),
        Err(Error::Config { message, .. }) => Err(message),
        Err(other) => Err(other.to_string()),
    }
}
