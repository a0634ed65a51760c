//! A whole language from a tree-sitter grammar and a tags query.
//!
//! Tags give definitions and the names that are used, but no types. So every edge from a use to a
//! definition is marked as a guess. `docs/tags.md` lists what a query can say.

mod common;
mod file;
mod guesses;
mod modules;
mod names;
mod prose;
mod query;
mod trees;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{Extension, Language, LanguageError, Located, ModuleRequest, Policy, Tree};

use self::common::CommonNames;
use self::query::TagsQuery;
use self::trees::Trees;
use crate::syntax;

/// A [`Language`] that a tags query describes.
///
/// `@definition.KIND` captures become definitions, nested as they are in the source, and the
/// comments above them give their summaries. `@reference.call` and `@reference.send` become calls,
/// and any other `@reference` a reference. A capture that it does not know is passed over.
pub struct Tags {
    name: String,
    version: String,
    extensions: Vec<Extension>,
    interpreters: Vec<Extension>,
    common: CommonNames,
    respell: Option<fn(&str) -> String>,
    grammar: tree_sitter::Language,
    query: Result<TagsQuery, LanguageError>,
}

// SAFETY: without atomics there is only one thread. Elsewhere tree-sitter says the same of its grammars.
#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
unsafe impl Send for Tags {}
#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
unsafe impl Sync for Tags {}

impl Tags {
    /// A language called `name`, from a grammar crate's `LANGUAGE` and a tags query.
    ///
    /// `locals` is a second query for the `@local` captures, or `""` if `tags` needs none.
    pub fn new(
        name: &str,
        grammar: impl Into<tree_sitter::Language>,
        tags: &str,
        locals: &str,
    ) -> Self {
        let grammar = grammar.into();
        Self {
            name: name.into(),
            version: String::new(),
            extensions: Vec::new(),
            interpreters: Vec::new(),
            common: CommonNames::default(),
            respell: None,
            query: TagsQuery::new(&grammar, &[tags, locals].join("\n")),
            grammar,
        }
    }

    /// Claims these file extensions: lower case, without the dot.
    pub fn with_extensions(self, suffixes: &[&str]) -> Self {
        let label = self.name.clone();
        self.with_extensions_of(&label, suffixes)
    }

    /// The same, for the files of a related language. Their nodes name `label` as their language.
    pub fn with_extensions_of(mut self, label: &str, suffixes: &[&str]) -> Self {
        self.extensions.extend(suffixes.iter().map(|&suffix| Extension::new(suffix, label)));
        self
    }

    /// Claims the scripts without an extension whose `#!` line names one of these programs.
    pub fn with_interpreters(mut self, programs: &[&str]) -> Self {
        self.interpreters.extend(programs.iter().map(|&it| Extension::new(it, &self.name)));
        self
    }

    /// The version that `plugin list` shows.
    pub fn with_version(mut self, version: &str) -> Self {
        self.version = version.into();
        self
    }

    /// Adds to the names that too many types share for a guess, such as the methods of the
    /// language's standard library. They are separated by white space; case and `_` do not count.
    pub fn with_common_names(mut self, names: &str) -> Self {
        self.common.add(names);
        self
    }

    /// Shows the parser another text than the file's, to hide valid code that the grammar does not
    /// know. Every byte and line end must keep its position. Names are read from the original.
    pub fn with_respelling(mut self, respell: fn(&str) -> String) -> Self {
        self.respell = Some(respell);
        self
    }
}

impl Language for Tags {
    fn name(&self) -> &str {
        &self.name
    }

    fn version(&self) -> &str {
        &self.version
    }

    fn extensions(&self) -> Vec<Extension> {
        self.extensions.clone()
    }

    fn interpreters(&self) -> Vec<Extension> {
        self.interpreters.clone()
    }

    fn policy(&self) -> Policy {
        Policy::default()
    }

    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError> {
        let query = self.query.as_ref().map_err(Clone::clone)?;
        let respelled = self.respell.map(|respell| respell(text));
        let shown = respelled.as_deref().unwrap_or(text);
        if shown.len() != text.len() {
            return Err(LanguageError::new("the plugin's respelling changed its length"));
        }
        let trees = Trees::new(syntax::parse(&self.grammar, shown, |_| false)?, text);
        let source = prose::Source::new(text, &trees)?;
        let tags = query.run(&trees, path, text);
        let mut facts = file::describe(&source, tags, &self.common);
        // A guess looks no further than the file's scope.
        facts.place_mut().scope = Some(self.name.clone());
        if is_test(path) {
            facts.mark_test();
        }
        for damage in trees.damage {
            facts.damage(damage.line, damage.end_line);
        }
        Ok(facts.finish())
    }

    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        Ok(requests.iter().map(|request| modules::locate(request, tree)).collect())
    }
}

/// Whether a folder or the file is named as those of tests are: `spec/`, `Shop.Tests/`,
/// `cart_test.cc`, `CartTest.kt`.
fn is_test(path: &str) -> bool {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    stem.split('/').any(|part| {
        let last = part.rsplit(['_', '-', '.']).next().unwrap_or(part);
        matches!(last, "test" | "tests" | "spec" | "unittest")
            || part.ends_with("Test")
            || part.ends_with("Tests")
    })
}
