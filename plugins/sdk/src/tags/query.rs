//! Runs a tags query, and keeps one meaning for each name that it matches.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{BaseKind, DefKind};
use regex::Regex;
use tree_sitter::{
    Language, Node, Query, QueryCursor, QueryMatch, QueryPredicateArg, StreamingIterator, Tree,
};

use super::names::{self, Declarator};
use super::trees::Trees;

/// What a capture makes of its match.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Ignore,
    /// A name that is announced here and defined elsewhere, as by `extern int count;`.
    Declaration,
    Import,
    Definition(Defined),
    Local,
    Base(BaseKind),
    Reference(Use),
    Scope,
    Private,
    Test,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Defined {
    Plain(DefKind),
    Constructor,
    /// A variable, or a local if it stands in a `@local.scope`.
    Variable,
    /// It is written in its type, but named without it, as the constants of a C `enum` are.
    Enumerator,
    /// It gives its name to what it holds, but has no members.
    Namespace,
    /// It holds nothing.
    Package,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Construct,
    Call,
    Type,
    Value,
}

/// Whose member a name without a receiver can be.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Reach {
    #[default]
    Anywhere,
    /// `(#set! lexical)`: that of a type around it, or no one's.
    Lexical,
    /// `(#set! global)`: no one's.
    Global,
}

/// One match.
pub(super) struct Tag<'q> {
    pub(super) role: Role,
    pub(super) pattern: &'q Pattern,
    /// Of the node that has the role's capture.
    pub(super) range: Range<usize>,
    pub(super) name: Range<usize>,
    pub(super) declarator: Declarator,
    pub(super) owner: Option<Range<usize>>,
    pub(super) of_type: Option<Range<usize>>,
    pub(super) docs: Vec<Range<usize>>,
}

/// What a pattern's predicates and settings say.
#[derive(Default)]
pub(super) struct Pattern {
    index: usize,
    /// `(#is-not? local)`
    pub(super) unless_local: bool,
    /// `(#set! local.scope-inherits false)`
    pub(super) hides_locals: bool,
    pub(super) reach: Reach,
    /// `(#set! from "PLACES")`
    pub(super) from: String,
    /// `(#strip! @doc "REGEX")`
    pub(super) strip: Option<Regex>,
    /// `(#select-adjacent! @doc @node)`
    pub(super) adjacent_docs: bool,
    /// `(#set! first)`
    first_name_only: bool,
    /// `(#not-path? "REGEX")`
    not_path: Option<Regex>,
}

pub(super) struct TagsQuery {
    query: Query,
    roles: Vec<Option<Role>>,
    patterns: Vec<Pattern>,
}

impl TagsQuery {
    pub(super) fn new(grammar: &Language, text: &str) -> Result<Self, LanguageError> {
        let wrong = |why: String| LanguageError::new(format!("the tags query is wrong: {why}"));
        let query = Query::new(grammar, text).map_err(|error| wrong(error.to_string()))?;
        let roles = query.capture_names().iter().map(|name| Role::of(name)).collect();
        let patterns = (0..query.pattern_count()).map(|index| Pattern::new(&query, index));
        let patterns = patterns.collect::<Result<_, _>>().map_err(|e| wrong(e.to_string()))?;
        Ok(Self { query, roles, patterns })
    }

    /// The tags of a file, each after the definitions and scopes around it.
    pub(super) fn run(&self, trees: &Trees, path: &str, text: &str) -> Vec<Tag<'_>> {
        let mut tags = self.matches(&trees.best, path, text);
        if let Some(tree) = &trees.second {
            let known: HashSet<_> =
                tags.iter().map(|it| (it.name.start, it.pattern.index)).collect();
            let more = self.matches(tree, path, text).into_iter();
            let more = more.filter(|it| !known.contains(&(it.name.start, it.pattern.index)));
            tags.extend(more.filter_map(|tag| {
                Some(Tag { range: trees.salvage(&tag.range, tag.name.start)?, ..tag })
            }));
        }
        tags.sort_by_key(|tag| (tag.pattern.index, tag.range.start, tag.name.start));
        tags.dedup_by(|later, first| {
            let is_same = later.pattern.index == first.pattern.index && later.range == first.range;
            is_same && first.pattern.first_name_only
        });
        let (mut named, mut tags): (Vec<_>, Vec<_>) = tags.into_iter().partition(Tag::is_named);
        // One name can match several patterns: as a definition, as a use, and as `@ignore`.
        named.sort_by_key(|tag| (tag.name.start, tag.role.rank(), tag.pattern.index));
        named.dedup_by(|later, first| {
            let is_same = later.name.start == first.name.start;
            if is_same && first.of_type.is_none() {
                first.of_type = later.of_type.take();
            }
            // The parts of a name such as `Shop.Orders` are no uses where it is defined.
            is_same
                || (matches!(first.role, Role::Definition(_)) && later.name.start < first.name.end)
        });
        tags.extend(named);
        tags.sort_by_key(|tag| {
            let extent = tag.extent();
            (extent.start, Reverse(extent.end), tag.role.rank(), tag.name.start)
        });
        tags
    }

    fn matches(&self, tree: &Tree, path: &str, text: &str) -> Vec<Tag<'_>> {
        let applies = |it: &Pattern| it.not_path.as_ref().is_none_or(|not| !not.is_match(path));
        let applies: Vec<bool> = self.patterns.iter().map(applies).collect();
        let mut cursor = QueryCursor::new();
        let mut matches = cursor.matches(&self.query, tree.root_node(), text.as_bytes());
        let mut tags = Vec::new();
        while let Some(found) = matches.next() {
            if applies[found.pattern_index] {
                self.add_tags(found, text, &mut tags);
            }
        }
        tags
    }

    fn add_tags<'q>(&'q self, found: &QueryMatch<'_, '_>, text: &str, tags: &mut Vec<Tag<'q>>) {
        let captured = |wanted: &'static str| {
            let all = found.captures().iter();
            all.filter(move |it| self.query.capture_names()[it.index as usize] == wanted)
                .map(|it| it.node)
        };
        let range = |node: Node<'_>| node.byte_range();
        for capture in found.captures() {
            let Some(role) = self.roles[capture.index as usize] else { continue };
            let own = || capture.node;
            let name = match role {
                Role::Definition(_) => names::defined(captured("name"), text),
                Role::Local => names::defined([own()].into_iter(), text),
                Role::Declaration | Role::Reference(_) => {
                    captured("name").next().and_then(|node| names::used(node, text))
                }
                Role::Base(_) => names::used(own(), text),
                _ => Some((own().byte_range(), Declarator::None)),
            };
            let is_text =
                |name: &Range<usize>| text.get(name.clone()).is_some_and(|t| !t.is_empty());
            let Some((name, declarator)) = name.filter(|(name, _)| is_text(name)) else { continue };
            tags.push(Tag {
                role,
                pattern: &self.patterns[found.pattern_index],
                range: capture.node.byte_range(),
                name,
                declarator,
                owner: captured("owner").next().map(range),
                of_type: captured("type").next().map(range),
                docs: captured("doc").map(range).collect(),
            });
        }
    }
}

impl Tag<'_> {
    fn is_named(&self) -> bool {
        !matches!(self.role, Role::Scope | Role::Private | Role::Test)
    }

    /// What it stretches over, for nesting.
    pub(super) fn extent(&self) -> &Range<usize> {
        if matches!(self.role, Role::Definition(_)) { &self.range } else { &self.name }
    }
}

impl Role {
    fn of(capture: &str) -> Option<Self> {
        Some(match capture.split_once('.').unwrap_or((capture, "")) {
            ("definition", kind) => Self::Definition(Defined::of(kind)),
            ("reference", "call" | "send") => Self::Reference(Use::Call),
            ("reference", "construct") => Self::Reference(Use::Construct),
            ("reference", "value") => Self::Reference(Use::Value),
            ("reference", _) => Self::Reference(Use::Type),
            ("local", "scope") => Self::Scope,
            ("local", kind) if kind.starts_with("definition") => Self::Local,
            ("base", "interface") => Self::Base(BaseKind::Implements),
            ("base", "") => Self::Base(BaseKind::Extends),
            ("declaration", "") => Self::Declaration,
            ("import", "") => Self::Import,
            ("ignore", "") => Self::Ignore,
            ("private", "") => Self::Private,
            ("test", "") => Self::Test,
            _ => return None,
        })
    }

    /// Of several roles for one name, the lowest counts.
    fn rank(self) -> u8 {
        match self {
            Self::Ignore => 0,
            Self::Declaration | Self::Import => 1,
            Self::Definition(_) => 2,
            Self::Local | Self::Scope | Self::Private | Self::Test => 3,
            Self::Base(_) => 4,
            Self::Reference(kind) => 5 + kind as u8,
        }
    }
}

impl Defined {
    fn of(kind: &str) -> Self {
        Self::Plain(match kind {
            "class" | "struct" | "object" => DefKind::Class,
            "interface" | "trait" | "protocol" => DefKind::Interface,
            "type" | "enum" | "union" | "module" => DefKind::Type,
            "alias" => DefKind::Alias,
            "function" | "macro" => DefKind::Function,
            "method" => DefKind::Method,
            "field" | "property" => DefKind::Field,
            "constructor" => return Self::Constructor,
            "variable" => return Self::Variable,
            "enumerator" => return Self::Enumerator,
            "namespace" => return Self::Namespace,
            "package" => return Self::Package,
            _ => DefKind::Variable,
        })
    }
}

impl Pattern {
    fn new(query: &Query, index: usize) -> Result<Self, regex::Error> {
        let mut pattern = Self { index, ..Self::default() };
        let mut tests = query.property_predicates(index).iter();
        pattern.unless_local = tests.any(|(test, holds)| !holds && &*test.key == "local");
        for setting in query.property_settings(index) {
            let value = setting.value.as_deref().unwrap_or_default();
            match &*setting.key {
                "local.scope-inherits" => pattern.hides_locals = value == "false",
                "lexical" => pattern.reach = Reach::Lexical,
                "global" => pattern.reach = Reach::Global,
                "first" => pattern.first_name_only = true,
                "from" => pattern.from = value.into(),
                _ => {}
            }
        }
        for predicate in query.general_predicates(index) {
            match (&*predicate.operator, predicate.args.last()) {
                ("strip!", Some(QueryPredicateArg::String(regex))) => {
                    pattern.strip = Some(Regex::new(regex)?);
                }
                ("not-path?", Some(QueryPredicateArg::String(regex))) => {
                    pattern.not_path = Some(Regex::new(regex)?);
                }
                ("select-adjacent!", _) => pattern.adjacent_docs = true,
                _ => {}
            }
        }
        Ok(pattern)
    }
}
