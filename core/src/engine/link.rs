//! Asks a language where a file's imports lead.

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

/// The specifier of each import, in order.
pub fn specifiers(facts: &Facts) -> Vec<&str> {
    facts.imports.iter().map(|import| facts.names.get(import.specifier)).collect()
}

/// Links a batch of files, each given as its path and its [`specifiers`].
pub fn link(
    language: &dyn Language,
    files: &[(&str, Vec<&str>)],
    tree: &dyn Tree,
) -> Result<Vec<Links>, LanguageError> {
    let paths: Vec<&str> = files.iter().map(|(path, _)| *path).collect();
    let requests: Vec<ModuleRequest<'_>> = files
        .iter()
        .flat_map(|(path, specifiers)| specifiers.iter().map(|s| ModuleRequest::new(path, s)))
        .collect();
    let located = language.locate(&requests, tree)?;
    let packages = language.packages(&paths, tree)?;
    if located.len() != requests.len() || packages.len() != paths.len() {
        return Err(LanguageError::new("it did not give one answer for each module it was asked"));
    }
    let mut located = located.into_iter();
    let links = files.iter().zip(packages).map(|((_, specifiers), package)| Links {
        modules: located.by_ref().take(specifiers.len()).collect(),
        package,
    });
    Ok(links.collect())
}
