//! A whole language from a tree-sitter grammar and its `tags.scm`.
//!
//! Tags give definitions and the names that are used, but no scopes or types. So every use is a
//! [`Term::Guess`], and every edge that follows from one is marked as a guess.

use std::cmp::Reverse;
use std::collections::HashSet;

use ctxgraph_core::facts::{
    Def, DefFlags, DefId, DefKind, Facts, FactsBuilder, Position, SiteKind, Span, Term,
};
use ctxgraph_core::{Extension, Language, LanguageError, Policy};
use tree_sitter_tags::{Tag, TagsConfiguration, TagsContext};

use crate::syntax::{self, one_line, summary};

/// A [`Language`] that a tags query describes.
///
/// `@definition.KIND` captures become definitions, nested as they are in the source, and `@doc`
/// gives their summaries. `@reference.call` and `@reference.send` become calls, and any other
/// `@reference` a reference.
pub struct Tags {
    name: String,
    version: String,
    extensions: Vec<Extension>,
    query: Result<TagsConfiguration, LanguageError>,
}

impl Tags {
    /// A language called `name`, from a grammar crate's `LANGUAGE` and `TAGS_QUERY`.
    ///
    /// `locals` is its `LOCALS_QUERY` if the tags query says `(#is-not? local)`, and else `""`.
    pub fn new(
        name: &str,
        grammar: impl Into<tree_sitter::Language>,
        tags: &str,
        locals: &str,
    ) -> Self {
        let query = TagsConfiguration::new(grammar.into(), tags, locals)
            .map_err(|error| LanguageError::new(format!("the tags query is wrong: {error}")));
        Self { name: name.into(), version: String::new(), extensions: Vec::new(), query }
    }

    /// Claims these file extensions: lower case, without the dot.
    pub fn with_extensions(mut self, suffixes: &[&str]) -> Self {
        self.extensions.extend(suffixes.iter().map(|&suffix| Extension::new(suffix, &self.name)));
        self
    }

    /// The version that `plugin list` shows.
    pub fn with_version(mut self, version: &str) -> Self {
        self.version = version.into();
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

    fn policy(&self) -> Policy {
        Policy::default()
    }

    fn extract(&self, _path: &str, text: &str) -> Result<Facts, LanguageError> {
        let configuration = self.query.as_ref().map_err(Clone::clone)?;
        let (tags, damaged) = find_tags(configuration, text)?;
        let mut file = File::new(text);
        // A guess looks no further than the file's scope.
        file.facts.place_mut().scope = Some(self.name.clone());
        for tag in &tags {
            file.add(tag, configuration.syntax_type_name(tag.syntax_type_id));
        }
        if damaged {
            for damage in syntax::parse(&configuration.language, text, |_| false)?.damage {
                file.facts.damage(damage.line, damage.end_line);
            }
        }
        Ok(file.facts.finish())
    }
}

/// The tags, each after the definitions around it, and whether the text has a syntax error.
fn find_tags(query: &TagsConfiguration, text: &str) -> Result<(Vec<Tag>, bool), LanguageError> {
    let failed = |error: tree_sitter_tags::Error| LanguageError::new(error.to_string());
    let mut context = TagsContext::new();
    let (tags, damaged) = context.generate_tags(query, text.as_bytes(), None).map_err(failed)?;
    let mut tags = tags.collect::<Result<Vec<_>, _>>().map_err(failed)?;
    // One name can match several patterns: as a definition, as a use, and as `@ignore`.
    tags.sort_by_key(|tag| (!tag.range.is_empty(), !tag.is_definition));
    let mut named = HashSet::new();
    tags.retain(|tag| named.insert(tag.name_range.clone()) && !tag.range.is_empty());
    tags.sort_by_key(|tag| (start(tag), Reverse(tag.range.end), !tag.is_definition));
    Ok((tags, damaged))
}

fn start(tag: &Tag) -> usize {
    if tag.is_definition { tag.range.start } else { tag.name_range.start }
}

struct File<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    facts: FactsBuilder,
    /// The definitions around the current tag, with the byte at which each ends.
    open: Vec<(DefId, usize)>,
}

impl<'a> File<'a> {
    fn new(text: &'a str) -> Self {
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(later).collect();
        Self { text, line_starts, facts: FactsBuilder::new(), open: Vec::new() }
    }

    fn add(&mut self, tag: &Tag, kind: &str) {
        let Some(name) = self.text.get(tag.name_range.clone()).filter(|name| !name.is_empty())
        else {
            return;
        };
        while self.open.pop_if(|&mut (_, end)| end <= start(tag)).is_some() {}
        if tag.is_definition {
            self.define(tag, name, definition_kind(kind));
        } else {
            let kind =
                if matches!(kind, "call" | "send") { SiteKind::Call } else { SiteKind::Type };
            let name = self.facts.name(name);
            let term = self.facts.term(Term::Guess(name));
            let within = self.open.last().map(|&(def, _)| def);
            self.facts.site(kind, term, within, position(tag));
        }
    }

    fn define(&mut self, tag: &Tag, name: &str, kind: DefKind) {
        let parent = self.open.last().map(|&(def, _)| def);
        let in_type = parent.is_some_and(|parent| is_type(self.facts.def(parent).kind));
        let kind = match kind {
            DefKind::Function if in_type => DefKind::Method,
            DefKind::Variable if in_type => DefKind::Field,
            kind => kind,
        };
        let span = Span {
            name: position(tag),
            start_line: self.line_of(tag.range.start),
            end_line: self.line_of(tag.range.end - 1),
        };
        let mut def = Def::new(self.facts.name(name), kind, parent, span);
        def.flags.set(DefFlags::MEMBER, in_type);
        let line = self.text.get(tag.line_range.clone()).unwrap_or(name);
        def.signature = one_line(line.trim_end_matches(['{', ' ']));
        let docs = tag.docs.as_deref().unwrap_or_default().lines();
        def.summary = summary(docs.map(|line| line.trim_start_matches(COMMENT_MARKS)));
        let def = self.facts.define(def);
        if is_type(kind) || kind.is_callable() {
            self.open.push((def, tag.range.end));
        }
    }

    fn line_of(&self, byte: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= byte) as u32
    }
}

/// For queries that capture `@doc` without a `#strip!`.
const COMMENT_MARKS: [char; 8] = [' ', '\t', '/', '*', '#', '-', ';', '%'];

fn position(tag: &Tag) -> Position {
    Position { line: tag.span.start.row as u32 + 1, column: tag.span.start.column as u32 }
}

fn is_type(kind: DefKind) -> bool {
    matches!(kind, DefKind::Class | DefKind::Interface | DefKind::Type)
}

fn definition_kind(capture: &str) -> DefKind {
    match capture {
        "class" | "struct" | "object" => DefKind::Class,
        "interface" | "trait" | "protocol" => DefKind::Interface,
        "type" | "enum" | "union" | "module" | "namespace" => DefKind::Type,
        "function" | "macro" => DefKind::Function,
        "method" | "constructor" => DefKind::Method,
        "field" | "property" => DefKind::Field,
        _ => DefKind::Variable,
    }
}
