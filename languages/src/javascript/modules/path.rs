//! What paths and specifiers mean to JavaScript's tools.

use globset::{GlobBuilder, GlobMatcher};
use rustc_hash::FxHashMap;

pub(super) use crate::syntax::path::{ancestors, below, child, folders_of, join, parent};

pub(super) fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split(['/', '\\']).next(), Some("." | ".."))
}

/// Such a specifier cannot mean a file that has the folder's name.
pub(super) fn names_folder(specifier: &str) -> bool {
    matches!(specifier.rsplit('/').next(), Some("" | "." | ".."))
}

pub(super) fn is_installed(path: &str) -> bool {
    path.split('/').any(|part| part == "node_modules")
}

/// Splits `@scope/name/sub/path` into the package's name and the rest.
pub(super) fn split_package(specifier: &str) -> (&str, &str) {
    let slashes_in_name = usize::from(specifier.starts_with('@'));
    match specifier.match_indices('/').nth(slashes_in_name) {
        Some((at, _)) => (&specifier[..at], &specifier[at + 1..]),
        None => (specifier, ""),
    }
}

/// The entry whose key equals `text`, else the one whose `*` matches with the longest prefix, and
/// what the `*` stands for.
pub(super) fn best_match<'a, 't, T>(
    entries: impl IntoIterator<Item = (&'a String, T)>,
    text: &'t str,
) -> Option<(&'a str, T, &'t str)> {
    let matches = entries.into_iter().filter_map(|(key, value)| {
        let (rank, star) = match key.split_once('*') {
            Some((prefix, suffix)) => {
                ((prefix.len(), suffix.len()), text.strip_prefix(prefix)?.strip_suffix(suffix)?)
            }
            None => (key == text).then_some(((usize::MAX, 0), ""))?,
        };
        Some((rank, (key.as_str(), value, star)))
    });
    matches.max_by_key(|(rank, _)| *rank).map(|(_, best)| best)
}

/// A glob over paths. One without a wildcard is not compiled.
pub(super) enum Pattern {
    Literal(String),
    Glob(GlobMatcher),
}

impl Pattern {
    /// `glob` is relative to `folder`, whose own name may hold any character.
    pub(super) fn new(folder: &str, glob: &str) -> Option<Self> {
        if !glob.contains(['*', '?', '{']) {
            return join(folder, glob).map(Self::Literal);
        }
        let glob = join(&globset::escape(folder), glob)?;
        let glob = GlobBuilder::new(&glob).literal_separator(true).build().ok()?;
        Some(Self::Glob(glob.compile_matcher()))
    }

    fn matches(&self, path: &str) -> bool {
        match self {
            Self::Literal(literal) => literal == path,
            Self::Glob(glob) => glob.is_match(path),
        }
    }

    /// The path that all its matches are, or lie below: `src` for `src/*/index.ts`.
    fn stem(&self) -> &str {
        match self {
            Self::Literal(literal) => literal,
            Self::Glob(glob) => {
                parent(glob.glob().glob().split(['*', '?', '{', '[']).next().unwrap_or_default())
            }
        }
    }
}

/// Patterns by their stems, so that a path is compared with few of a long list.
pub(super) struct Patterns(FxHashMap<String, Vec<Pattern>>);

impl FromIterator<Pattern> for Patterns {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Self {
        let mut by_stem: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for pattern in patterns {
            by_stem.entry(pattern.stem().to_owned()).or_default().push(pattern);
        }
        Self(by_stem)
    }
}

impl Patterns {
    pub(super) fn stems(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub(super) fn matches(&self, path: &str) -> bool {
        self.near(path).any(|pattern| pattern.matches(path))
    }

    /// Whether one matches the path or a folder above it.
    pub(super) fn covers(&self, path: &str) -> bool {
        self.near(path).any(|pattern| ancestors(path).any(|above| pattern.matches(above)))
    }

    fn near<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Pattern> {
        ancestors(path).filter_map(|stem| self.0.get(stem)).flatten()
    }
}
