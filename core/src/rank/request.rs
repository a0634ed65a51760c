//! What to search for, and which results are wanted.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use crate::graph::{Node, NodeFlags, NodeKind};

/// A search. Any text is valid: nothing in it is syntax.
#[derive(Clone, Debug)]
pub struct Request {
    text: String,
    pub(super) max: usize,
    pub(super) depth: u32,
    kinds: Vec<NodeKind>,
    path: Option<PathFilter>,
    language: Option<String>,
    pub(crate) offset: usize,
    has_tests: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct PathFilter {
    /// Real paths hold brackets (`pages/[id]`), so the pattern also counts as it stands.
    literal: String,
    globs: GlobSet,
}

/// A pattern for paths could not be understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{pattern}` is not a valid glob: {reason}")]
pub struct BadGlob {
    pattern: String,
    reason: String,
}

impl Request {
    /// The 20 best results of any kind, with neighbours to depth 2.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            max: 20,
            depth: 2,
            kinds: Vec::new(),
            path: None,
            language: None,
            offset: 0,
            has_tests: true,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn max(mut self, max: usize) -> Self {
        self.max = max;
        self
    }

    /// Passes over the best results.
    pub fn offset(mut self, offset: usize) -> Self {
        self.offset = offset;
        self
    }

    /// Whether what lies in files of tests may be a result, as it may by default.
    pub fn tests(mut self, has_tests: bool) -> Self {
        self.has_tests = has_tests;
        self
    }

    /// How many edges away from a match a result may lie. With 0 the graph plays no part.
    pub fn depth(mut self, depth: u32) -> Self {
        self.depth = depth;
        self
    }

    /// Only nodes of these kinds; with none, all.
    pub fn kinds(mut self, kinds: impl IntoIterator<Item = NodeKind>) -> Self {
        self.kinds = kinds.into_iter().collect();
        self
    }

    pub fn language(mut self, language: impl Into<String>) -> Self {
        self.language = Some(language.into());
        self
    }

    /// Only nodes in the files or folders that a glob matches. As in a `.gitignore`, one with a
    /// slash before its end starts at the root, and one without matches at any depth.
    pub fn path(mut self, pattern: &str) -> Result<Self, BadGlob> {
        self.path = PathFilter::new(pattern)?;
        Ok(self)
    }

    pub(super) fn is_filtered(&self) -> bool {
        !self.kinds.is_empty() || self.filters_files()
    }

    pub(super) fn filters_files(&self) -> bool {
        self.path.is_some() || self.language.is_some() || !self.has_tests
    }

    pub(super) fn admits(&self, node: &Node) -> bool {
        self.admits_kind(node.kind) && self.admits_file_of(node)
    }

    pub(super) fn admits_kind(&self, kind: NodeKind) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }

    pub(super) fn admits_file_of(&self, node: &Node) -> bool {
        self.language.as_ref().is_none_or(|language| language.eq_ignore_ascii_case(&node.language))
            && self.path.as_ref().is_none_or(|filter| filter.admits(&node.path))
            && (self.has_tests || !node.flags.contains(NodeFlags::IN_TESTS))
    }
}

impl PathFilter {
    /// `None` for a pattern that matches everything.
    pub(crate) fn new(pattern: &str) -> Result<Option<Self>, BadGlob> {
        let bad = |error: globset::Error| BadGlob {
            pattern: pattern.to_owned(),
            reason: error.kind().to_string(),
        };
        let trimmed = pattern.trim_end_matches('/');
        let bare = trimmed.trim_start_matches("./").trim_start_matches('/');
        if bare.is_empty() || bare == "." {
            return Ok(None);
        }
        let start = if trimmed.contains('/') { "" } else { "**/" };
        let mut globs = GlobSetBuilder::new();
        for glob in [format!("{start}{bare}"), format!("{start}{bare}/**")] {
            globs.add(GlobBuilder::new(&glob).literal_separator(true).build().map_err(bad)?);
        }
        Ok(Some(PathFilter { literal: bare.to_owned(), globs: globs.build().map_err(bad)? }))
    }

    pub(crate) fn admits(&self, path: &str) -> bool {
        let rest = path.strip_prefix(&self.literal);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            || self.globs.is_match(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(pattern: &str, path: &str) -> bool {
        let node = Node::new(String::new(), NodeKind::File, path.into(), path.into());
        Request::new("").path(pattern).expect("a valid glob").admits(&node)
    }

    #[test]
    fn a_path_filter_reads_like_a_gitignore_line() {
        assert!(admits("*.py", "a/b/c.py"));
        assert!(admits("b", "a/b/c.py"));
        assert!(admits("a/", "a/b/c.py"));
        assert!(admits("a/*", "a/b/c.py"));
        assert!(admits("./a/**/c.py", "a/b/c.py"));
        assert!(admits("pages/[id]", "pages/[id]/page.tsx"));
        assert!(!admits("./b", "a/b/c.py"));
        assert!(!admits("a/*.py", "a/b/c.py"));
        assert!(!admits("a", "ab/c.py"));
    }
}
