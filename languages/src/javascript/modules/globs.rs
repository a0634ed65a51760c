//! Finds the files that a bundler's patterns match.

use ctxgraph_core::Located;
use globset::{GlobBuilder, GlobMatcher};

use super::{Locator, path};

/// Begins a specifier that holds patterns, one on each line. One that begins with `!` excludes.
const PREFIX: &str = "<glob>";
const SCRIPTS: [&str; 10] = ["cjs", "cts", "js", "jsx", "mjs", "mts", "svelte", "ts", "tsx", "vue"];

pub(in crate::javascript) fn specifier(patterns: &[String]) -> String {
    format!("{PREFIX}{}", patterns.join("\n"))
}

pub(in crate::javascript) fn is_script(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, suffix)| SCRIPTS.contains(&suffix))
}

/// A pattern, split at the last folder that has no wildcard.
struct Anchored {
    folder: String,
    rest: GlobMatcher,
}

impl Anchored {
    fn matches(&self, file: &str) -> bool {
        path::below(&self.folder, file).is_some_and(|rest| self.rest.is_match(rest))
    }
}

impl Locator<'_> {
    /// `None` if the specifier holds no patterns. A file does not match its own.
    pub(super) fn matching(&mut self, from: &str, specifier: &str) -> Option<Located> {
        let (mut wanted, mut unwanted) = (Vec::new(), Vec::new());
        for pattern in specifier.strip_prefix(PREFIX)?.lines() {
            match pattern.strip_prefix('!') {
                Some(excluded) => unwanted.extend(self.anchored(from, excluded)),
                None => wanted.extend(self.anchored(from, pattern)),
            }
        }
        let mut files = Vec::new();
        for pattern in &wanted {
            let below = self.tree.files_below(&pattern.folder).into_iter();
            files.extend(below.filter(|file| is_script(file) && pattern.matches(file)));
        }
        files.retain(|file| file != from && !unwanted.iter().any(|it| it.matches(file)));
        files.sort_unstable();
        files.dedup();
        Some(Located::Files(files))
    }

    fn anchored(&mut self, from: &str, pattern: &str) -> Option<Anchored> {
        let fixed = pattern.find(['*', '?', '{', '[']).unwrap_or(pattern.len());
        let (head, rest) = pattern.split_at(pattern[..fixed].rfind('/').map_or(0, |at| at + 1));
        let folder = match head.strip_prefix('/') {
            _ if head.is_empty() => rest.starts_with("**").then(String::new)?,
            // Vite's root is the folder of the package.
            Some(head) => path::join(
                &self.nearest_manifest(from).map(|it| it.folder).unwrap_or_default(),
                head,
            )?,
            None if path::is_relative(head) => path::join(path::parent(from), head)?,
            None => self.aliased_folder(from, head)?,
        };
        let mut glob = GlobBuilder::new(rest);
        let glob = glob.literal_separator(true).empty_alternates(true).build().ok()?;
        Some(Anchored { folder, rest: glob.compile_matcher() })
    }

    /// The folder that `@/pages/` stands for.
    fn aliased_folder(&mut self, from: &str, head: &str) -> Option<String> {
        // An alias such as `@/*` needs something after it.
        let specifier = format!("{head}any");
        let aliased = self.governing_config(from).map(|config| config.aliased(&specifier));
        let places = aliased.map(|aliased| aliased.paths).unwrap_or_default();
        let mut folders = places.iter().map(|place| path::parent(place));
        folders.find(|folder| self.tree.is_folder(folder)).map(str::to_owned)
    }
}
