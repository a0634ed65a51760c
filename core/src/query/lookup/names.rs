//! Dotted names, with or without the module, package or path in front.
//!
//! A name may itself hold dots and other odd characters, so every split of the text is tried.

use std::sync::Arc;

use super::paths::{is_below, without_extension};
use super::{Candidate, Lookup};
use crate::graph::{Node, NodeKey};
use crate::query::reader::is_definition;
use crate::query::{Result, folder_of};

/// The name of a module's main export when it has none of its own.
const DEFAULT: &str = "default";

/// No real name has more dots, and a pasted paragraph must not cost a lookup for each.
const MAX_SPLITS: usize = 16;

/// How well a definition fits a dotted name, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The text is its qualified name.
    Whole,
    /// The text is the end of its qualified name, or has its module or package in front.
    Qualified,
    /// The text has a folder further up in front, which may export it again.
    Loose,
}

impl Lookup<'_> {
    /// The definitions whose name or qualified name is the whole text.
    pub(super) fn named_in_full(&self, text: &str) -> Result<Vec<Candidate>> {
        let mut found = self.fitting(text, &|node, text| {
            let is_own = text
                .strip_prefix(&node.name)
                .is_some_and(|rest| rest.is_empty() || Some(rest) == node.overload());
            Ok((is_own || is_named(node, text)).then_some(Fit::Whole))
        })?;
        let defaults = self.reader.named(DEFAULT)?;
        let by_stem = |node: &&Arc<Node>| node.qualified_name == DEFAULT && stem(node) == text;
        found.extend(defaults.nodes.iter().filter(by_stem).cloned().map(Candidate::from));
        Ok(found)
    }

    /// `store.Mem.Put`, and `Inner.method` for `Outer.Inner.method`.
    pub(super) fn named_in_part(&self, text: &str) -> Result<Vec<Candidate>> {
        self.fitting(text, &|node, text| self.fit(node, text))
    }

    /// `store/mem.go::Mem.Put`, and `store::Put` for a folder.
    pub(super) fn in_place(&self, text: &str) -> Result<Vec<Candidate>> {
        for (at, _) in text.match_indices("::").take(MAX_SPLITS) {
            let (path, name) = (&text[..at], &text[at + "::".len()..]);
            let files = self.files(path)?;
            let folder = if files.is_empty() { self.indexed_folder(path)? } else { None };
            let found = self.fitting(name, &|node, name| {
                let inside = files.iter().any(|file| file.path == node.path)
                    || folder.as_ref().is_some_and(|folder| is_below(&node.path, folder));
                let whole = is_named(node, name).then_some(Fit::Whole);
                let in_part =
                    ends_in(spelled_like(node, name), name, '.').then_some(Fit::Qualified);
                Ok(whole.or(in_part).filter(|_| inside))
            })?;
            if !found.is_empty() {
                return Ok(found);
            }
            if let [file] = files.as_slice()
                && stem(file) == name
                && name != DEFAULT
            {
                return self.in_place(&format!("{path}::{DEFAULT}"));
            }
        }
        Ok(Vec::new())
    }

    /// `shop.api.routes` for a file, and an import path or a declared name for a package.
    pub(super) fn modules(&self, text: &str) -> Result<Vec<Candidate>> {
        let mut found = Vec::new();
        let slashed = text.replace('.', "/");
        let mut last_folder = None;
        let files = self.reader.graph.files()?;
        for path in &files {
            if text.contains(['.', '/']) && ends_in(without_extension(path), &slashed, '/') {
                found.extend(self.reader.node(NodeKey::of_file(path))?);
            }
            let folder = folder_of(path);
            if last_folder.replace(folder) != Some(folder) {
                let package = self.package_at(folder)?;
                found.extend(package.filter(|package| names_package(package, text)));
            }
        }
        Ok(found.into_iter().map(Candidate::from).collect())
    }

    /// The best of the definitions that `fit` accepts, and of the members that such types inherit.
    fn fitting(
        &self,
        text: &str,
        fit: &dyn Fn(&Node, &str) -> Result<Option<Fit>>,
    ) -> Result<Vec<Candidate>> {
        let mut found = Vec::new();
        for (node, fit) in self.definitions(text, fit)? {
            found.push((Candidate::from(node), fit));
        }
        if let Some((holder, name)) = text.rsplit_once('.') {
            for (heir, fit) in self.definitions(holder, fit)? {
                for node in self.reader.members_named(&heir, name)? {
                    let inherited = self.reader.owner(&node)?.is_none_or(|o| o.id != heir.id);
                    found.push((Candidate { node, heir: inherited.then(|| heir.clone()) }, fit));
                }
            }
        }
        let best = found.iter().map(|(_, fit)| *fit).min();
        Ok(found.into_iter().filter(|(_, fit)| Some(*fit) == best).map(|(c, _)| c).collect())
    }

    /// The definitions that are named as the text ends, and that `fit` accepts.
    fn definitions(
        &self,
        text: &str,
        fit: &dyn Fn(&Node, &str) -> Result<Option<Fit>>,
    ) -> Result<Vec<(Arc<Node>, Fit)>> {
        let mut found = Vec::new();
        let starts = text.rmatch_indices('.').map(|(dot, _)| dot + 1).take(MAX_SPLITS).chain([0]);
        for ending in starts.map(|start| &text[start..]) {
            let plain = without_ordinal(ending);
            let shared = without_types(plain.unwrap_or(ending));
            for name in [Some(ending), plain, shared].into_iter().flatten() {
                for node in self.reader.named(name)?.nodes.iter().filter(|n| is_definition(n)) {
                    found.extend(fit(node, text)?.map(|fit| (Arc::clone(node), fit)));
                }
            }
        }
        Ok(found)
    }

    fn fit(&self, node: &Node, text: &str) -> Result<Option<Fit>> {
        let name = spelled_like(node, text);
        if ends_in(name, text, '.') {
            return Ok(Some(Fit::Qualified));
        }
        let under_default = name.strip_prefix(DEFAULT).and_then(|rest| rest.strip_prefix('.'));
        let mut prefixes = [Some(name), under_default].into_iter().flatten();
        let Some(prefix) = prefixes.find_map(|name| text.strip_suffix(name)?.strip_suffix('.'))
        else {
            return Ok(None);
        };
        let (folder, slashed) = (folder_of(&node.path), prefix.replace('.', "/"));
        let names = |path: &str| ends_in(path, prefix, '/') || ends_in(path, &slashed, '/');
        let file = self.reader.node(NodeKey::of_file(&node.path))?;
        let package =
            file.as_deref().map(|file| self.reader.package_of(file)).transpose()?.flatten();
        let names_file = names(without_extension(&node.path));
        let close = match &package {
            // Where files share a package, a file's name is no part of any symbol's.
            Some(package) => names(folder) || names_package(package, prefix),
            None => names(folder) || names_file,
        };
        // `shop_core.cart.total`, in the file `cart` of the package `shop-core`.
        let (first, rest) = slashed.split_once('/').unwrap_or((prefix, ""));
        let is_in_rest = rest.is_empty()
            || [folder, without_extension(&node.path)].iter().any(|it| ends_in(it, rest, '/'));
        let published = file
            .as_ref()
            .and_then(|file| file.package.as_deref())
            .is_some_and(|name| name == prefix || is_in_rest && name.replace('-', "_") == first);
        let mut above = folder.match_indices('/').map(|(slash, _)| &folder[..slash]);
        let loose = (names_file || published || above.any(names)).then_some(Fit::Loose);
        Ok(close.then_some(Fit::Qualified).or(loose))
    }

    fn package_at(&self, folder: &str) -> Result<Option<Arc<Node>>> {
        self.reader.node(NodeKey::of_package(if folder.is_empty() { "." } else { folder }))
    }
}

/// Rewrites the spellings of other tools in the dotted form: `(*Mem).Put`, `Mem::put`, `Mem#put`,
/// `Mem.prototype.put`, `put()` and `put(int, Key...)`. A method without overloads has no types in its
/// name, so they go if nothing else is left to tidy.
pub(super) fn tidy(text: &str) -> String {
    let text = text.trim().trim_matches('`').trim_end_matches("()");
    if text.contains("(*") {
        return text.replace("(*", "").replace(").", ".");
    }
    if let Some(name) = without_types(text).filter(|name| !name.contains(' ')) {
        let types = text[name.len()..].replace("...", "[]").replace(' ', "");
        let tidied = tidy(name) + &types;
        return if tidied == text { name.to_owned() } else { tidied };
    }
    let text = text.replace(".prototype.", ".");
    if text.contains('/') {
        text
    } else {
        text.trim_start_matches("crate::").replace("::", ".").replace(".#", "#").replace('#', ".")
    }
}

/// Whether a text is a node's qualified name, with or without the `~2` of a second definition.
fn is_named(node: &Node, text: &str) -> bool {
    spelled_like(node, text) == text
        || without_ordinal(text) == Some(&node.qualified_name) && node.id.ends_with(text)
}

/// A node's qualified name, with the types of an overload only if `text` has some too.
fn spelled_like<'n>(node: &'n Node, text: &str) -> &'n str {
    if text.ends_with(')') { &node.qualified_name } else { node.shared_name() }
}

/// The `fill` of `fill(int,String)`.
fn without_types(text: &str) -> Option<&str> {
    Some(text.strip_suffix(')')?.rsplit_once('(')?.0).filter(|name| !name.is_empty())
}

fn without_ordinal(text: &str) -> Option<&str> {
    let (name, ordinal) = text.rsplit_once('~')?;
    ordinal.parse::<u32>().is_ok().then_some(name)
}

fn names_package(package: &Node, text: &str) -> bool {
    package.name == text || package.package.as_deref().is_some_and(|path| ends_in(path, text, '/'))
}

/// Whether `whole` ends in these whole components.
fn ends_in(whole: &str, ending: &str, separator: char) -> bool {
    whole.strip_suffix(ending).is_some_and(|rest| rest.is_empty() || rest.ends_with(separator))
}

/// The name of a node's file, without its extension.
pub(super) fn stem(node: &Node) -> &str {
    without_extension(node.path.rsplit('/').next().unwrap_or_default())
}
