//! Checks what a plugin returns, before anything else sees it.

use ctxgraph_core::Located;
use ctxgraph_core::facts::Facts;

use crate::fault::{Fault, quoted};
use crate::limits::Allowance;
use crate::manifest::Manifest;

const MAX_WORD: usize = 32;
const MAX_EXTENSIONS: usize = 64;

/// The name becomes a file's name, and the labels become parts of ids.
pub(crate) fn manifest(manifest: &Manifest) -> Result<(), String> {
    word("name", &manifest.name, "-_")?;
    if !(1..=MAX_EXTENSIONS).contains(&manifest.extensions.len()) {
        return Err(format!("it must claim 1 to {MAX_EXTENSIONS} extensions"));
    }
    let (interpreters, templates) = (&manifest.interpreters, &manifest.template_extensions);
    if interpreters.len().max(templates.len()) > MAX_EXTENSIONS {
        return Err(format!(
            "it may claim at most {MAX_EXTENSIONS} interpreters, and as many kinds of template"
        ));
    }
    manifest.extensions.iter().chain(interpreters).chain(templates).try_for_each(|extension| {
        word("extension", &extension.suffix, "-_+")?;
        word("label", &extension.label, "-_+#")
    })
}

/// Tells what is wrong with a name or an extension, if anything.
pub(crate) fn word(role: &str, word: &str, marks: &str) -> Result<(), String> {
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let fits = word.starts_with(plain) && word.chars().all(|c| plain(c) || marks.contains(c));
    if fits && word.len() <= MAX_WORD {
        return Ok(());
    }
    Err(format!(
        "the {role} `{}` must be 1 to {MAX_WORD} lower-case letters and digits, \
         with any of `{marks}` after the first",
        quoted(word)
    ))
}

pub(crate) fn facts(facts: &Facts, text: &str) -> Result<(), Fault> {
    facts.validate(u32::try_from(text.lines().count()).unwrap_or(u32::MAX))?;
    // Each node spells out the names of its parents, so small facts can stand for a huge graph.
    let mut lengths: Vec<usize> = Vec::with_capacity(facts.defs.len());
    for def in &facts.defs {
        let above = def.parent.map_or(0, |parent| lengths[parent.index()]);
        let owner = def.owner.map_or(0, |owner| facts.names.get(owner.name).len());
        lengths.push(above + owner + facts.names.get(def.name).len());
    }
    let spelled = lengths.iter().fold(0, |sum: usize, &length| sum.saturating_add(length));
    if spelled > Allowance::for_text(text.len()).result { Err(Fault::Oversized) } else { Ok(()) }
}

/// The first path of a location that is not a plain path inside the repository.
pub(crate) fn stray_path(located: &Located) -> Option<&str> {
    let (files, folders) = match located {
        Located::File(file) => (std::slice::from_ref(file), &[][..]),
        Located::Files(files) => (&files[..], &[][..]),
        Located::Package { file, folders } => (file.as_slice(), &folders[..]),
        _ => return None,
    };
    let folders = folders.iter().filter(|folder| !folder.is_empty());
    files.iter().chain(folders).map(String::as_str).find(|path| !is_inside(path))
}

/// Whether a path starts at the root and only descends, on any platform. The root itself is `""`.
pub(crate) fn is_inside(path: &str) -> bool {
    let drive = path.as_bytes().get(1) == Some(&b':');
    let descends = |part| !matches!(part, "" | "." | "..");
    !drive && !path.contains('\0') && path.split(['/', '\\']).all(descends)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_descending_paths_are_inside() {
        for path in ["a", "a/b.c", "..a/b..", "ü/with space"] {
            assert!(is_inside(path), "{path}");
        }
        for path in ["", "..", "../a", "a/../../b", "/etc", "a//b", "./a", "a\\..\\b", "C:a", "\0"]
        {
            assert!(!is_inside(path), "{path}");
        }
    }

    #[test]
    fn a_name_cannot_be_a_path() {
        assert_eq!(word("name", "objective-c", "-_"), Ok(()));
        for name in ["", "../x", "a/b", ".hidden", "-x", "Java", &"x".repeat(33)] {
            assert!(word("name", name, "-_").is_err(), "{name}");
        }
    }
}
