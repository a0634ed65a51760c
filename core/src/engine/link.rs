//! Asks a language where a file's imports lead.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::facts::Facts;
use crate::{Language, LanguageError, Located, ModuleRequest, Tree};

/// How one file is tied to the rest of the repository.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Links {
    /// One for each of [`Facts::imports`].
    pub modules: Vec<Located>,
    pub package: Option<String>,
}

/// What an import asks for: its specifier and its context.
pub type Specifier<'a> = (&'a str, &'a str);

/// That of each import, in order.
pub fn specifiers(facts: &Facts) -> Vec<Specifier<'_>> {
    let text = |name| facts.names.get(name);
    facts.imports.iter().map(|it| (text(it.specifier), it.context.map_or("", text))).collect()
}

/// Links a batch of files, each given as its path and its [`specifiers`].
pub fn link(
    language: &dyn Language,
    files: &[(&str, Vec<Specifier<'_>>)],
    tree: &dyn Tree,
) -> Result<Vec<Links>, LanguageError> {
    let paths: Vec<&str> = files.iter().map(|(path, _)| *path).collect();
    let requests: Vec<ModuleRequest<'_>> = files
        .iter()
        .flat_map(|(path, specifiers)| {
            specifiers
                .iter()
                .map(|(text, context)| ModuleRequest::new(path, text).in_context(context))
        })
        .collect();
    let located = language.locate(&requests, tree)?;
    let packages = language.packages(&paths, tree)?;
    if located.len() != requests.len() || packages.len() != paths.len() {
        return Err(LanguageError::new("it did not give one answer for each module it was asked"));
    }
    let mut located = located.into_iter().map(|located| without_links(located, tree));
    let links = files.iter().zip(packages).map(|((_, specifiers), package)| Links {
        modules: located.by_ref().take(specifiers.len()).collect(),
        package,
    });
    Ok(links.collect())
}

/// A file is in the graph only under its real path.
fn without_links(located: Located, tree: &dyn Tree) -> Located {
    let all = |paths: Vec<String>| paths.iter().map(|path| tree.real_path(path)).collect();
    match located {
        Located::File(path) => Located::File(tree.real_path(&path)),
        Located::Files(paths) => Located::Files(all(paths)),
        Located::Package { file, folders } => {
            Located::Package { file: file.map(|path| tree.real_path(&path)), folders: all(folders) }
        }
        other => other,
    }
}

/// Links a prelude or a stub, whose imports lead to others of their kind.
pub(crate) fn link_stub(language: &dyn Language, path: &str, facts: &Facts) -> Option<Links> {
    link(language, &[(path, specifiers(facts))], &NoFiles).ok()?.pop()
}

/// What a prelude sees of the repository.
struct NoFiles;

impl Tree for NoFiles {
    fn is_file(&self, _: &str) -> bool {
        false
    }

    fn is_folder(&self, _: &str) -> bool {
        false
    }

    fn files_named(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn read(&self, _: &str) -> Option<Arc<str>> {
        None
    }
}
