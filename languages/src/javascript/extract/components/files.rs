//! Extracts a file together with the templates in it.

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::Facts;

use super::super::{Source, extract_script};
use crate::javascript::TYPESCRIPT_PROGRAMS;
use crate::javascript::markup::{self, Check, ComponentFile, Framework, Translation};
use crate::javascript::tree::Tree;

pub(in crate::javascript) fn extract(path: &str, text: &str) -> Result<Facts, LanguageError> {
    let suffix = match crate::syntax::path::split(path).1.rsplit_once('.') {
        Some((_, suffix)) => suffix.to_ascii_lowercase(),
        None => suffix_by_program(text).to_owned(),
    };
    let source = Source { path, suffix: &suffix, length: text.len(), file: None };
    if let Some(framework) = Framework::of(&suffix) {
        let (file, unchecked) = markup::translate(text, framework, None);
        let source = Source { suffix: script_suffix(&file), file: Some(&file), ..source };
        let checked = |check: Check<'_>| markup::translate(text, framework, Some(check)).1;
        return translated(source, text, unchecked, checked);
    }
    let (facts, embedded) = extract_script(source, text)?;
    if embedded.is_empty() {
        return Ok(facts);
    }
    // Only now is it known which strings are templates.
    let checked = |check: Check<'_>| markup::translate_embedded(text, &embedded, Some(check));
    translated(source, text, markup::translate_embedded(text, &embedded, None), checked)
}

/// Most templates are sound, so their expressions are parsed one by one only after an error.
fn translated(
    source: Source<'_>,
    text: &str,
    unchecked: Translation,
    checked: impl FnOnce(Check<'_>) -> Translation,
) -> Result<Facts, LanguageError> {
    let (translation, mut facts) = match extract_script(source, &unchecked.script) {
        Ok((facts, _)) if facts.damage.is_empty() => (unchecked, facts),
        _ => {
            let dialect = source.dialect(text);
            let translation = checked(&|code| Tree::is_valid(code, dialect));
            let (facts, _) = extract_script(source, &translation.script)?;
            (translation, facts)
        }
    };
    translation.relocate(text, &mut facts);
    Ok(facts)
}

/// The extension of a script that could hold all the code of a component's file.
fn script_suffix(file: &ComponentFile) -> &'static str {
    let has = |suffix: &&str| file.scripts.iter().any(|script| script.suffix == *suffix);
    let plain = if file.framework == Framework::Angular { "ts" } else { "js" };
    ["tsx", "ts"].into_iter().find(has).unwrap_or(plain)
}

/// A file without an extension is TypeScript if its `#!` line names a program that runs that.
fn suffix_by_program(text: &str) -> &'static str {
    let mut words = text.lines().next().unwrap_or_default().split([' ', '/']);
    if words.any(|word| TYPESCRIPT_PROGRAMS.contains(&word)) { "ts" } else { "js" }
}
