//! Paths as users write them: absolute, or from the current folder or the root, with either slash.

use std::sync::Arc;

use super::{Candidate, Lookup, LookupError, Place};
use crate::graph::{Node, NodeKey, NodeKind};
use crate::query::Result;
use crate::query::reader::is_definition;

impl Lookup<'_> {
    /// The indexed file or folder that a path names. The end of a file's path will do, if only one
    /// file's ends so.
    pub fn place(&self, text: &str) -> Result<Place, LookupError> {
        if let Some(file) = self.file(text)? {
            return Ok(Place::File(file.path.clone()));
        }
        if let Some(folder) = self.indexed_folder(text)? {
            return Ok(Place::Folder(folder));
        }
        let id = crate::query::vname::id_of(text);
        match self.reader.node(NodeKey::of(id.as_deref().unwrap_or(text)))? {
            Some(node) if node.kind == NodeKind::File => return Ok(Place::File(node.path.clone())),
            Some(node) if node.kind == NodeKind::Package => {
                return Ok(Place::Folder(normalise(&node.path).unwrap_or_default()));
            }
            _ => {}
        }
        let (files, text) = (self.files_ending(text)?, text.to_owned());
        match files.as_slice() {
            [] => Err(LookupError::Unknown { text }),
            [file] => Ok(Place::File(file.path.clone())),
            _ => {
                let candidates = files.iter().map(|file| Node::clone(file)).collect();
                Err(LookupError::Ambiguous { text, candidates })
            }
        }
    }

    /// What a path may mean, relative to the root, likeliest first. None leaves the repository.
    pub fn readings(&self, text: &str) -> Vec<String> {
        let mut readings = Vec::new();
        // A backslash is a separator unless a file really has one in its name.
        for text in [text, &text.replace('\\', "/")] {
            let below_root = text.strip_prefix(&self.root).filter(|_| !self.root.is_empty());
            match below_root.filter(|rest| rest.is_empty() || rest.starts_with('/')) {
                Some(rest) => readings.extend(normalise(rest)),
                None if text.starts_with('/') || text.is_empty() => {}
                None => {
                    readings.extend(normalise(&format!("{}/{text}", self.folder)));
                    readings.extend(normalise(text));
                }
            }
            if !text.contains('\\') {
                break;
            }
        }
        readings.dedup();
        readings
    }

    pub(super) fn file(&self, text: &str) -> Result<Option<Arc<Node>>> {
        self.first_reading(text, NodeKey::of_file)
    }

    pub(super) fn package(&self, text: &str) -> Result<Option<Arc<Node>>> {
        self.first_reading(text, |path| {
            NodeKey::of_package(if path.is_empty() { "." } else { path })
        })
    }

    fn first_reading(&self, text: &str, key: fn(&str) -> NodeKey) -> Result<Option<Arc<Node>>> {
        self.readings(text)
            .iter()
            .find_map(|path| self.reader.node(key(path)).transpose())
            .transpose()
    }

    pub(super) fn indexed_folder(&self, text: &str) -> Result<Option<String>> {
        let files = self.reader.graph.files()?;
        let holds_files =
            |folder: &String| folder.is_empty() || files.iter().any(|file| is_below(file, folder));
        Ok(self.readings(text).into_iter().find(holds_files))
    }

    /// The files whose paths end in these whole components.
    pub(super) fn files_ending(&self, text: &str) -> Result<Vec<Arc<Node>>> {
        let ending = format!("/{}", text.replace('\\', "/"));
        let namesakes = self.reader.named(ending.rsplit('/').next().unwrap_or_default())?;
        let fits = |node: &&Arc<Node>| node.kind == NodeKind::File && node.path.ends_with(&ending);
        Ok(namesakes.nodes.iter().filter(fits).cloned().collect())
    }

    /// The file that a path names, or else those whose paths end so.
    pub(super) fn files(&self, text: &str) -> Result<Vec<Arc<Node>>> {
        self.file(text)?.map_or_else(|| self.files_ending(text), |file| Ok(vec![file]))
    }

    /// `path:line` and `path:line:column`: the definitions that are named on that line, or else the
    /// innermost one around it.
    pub(super) fn at_line(&self, text: &str) -> Result<Vec<Candidate>> {
        fn split(text: &str) -> Option<(&str, u32)> {
            let (path, line) = text.rsplit_once(':')?;
            Some((path, line.parse().ok()?))
        }
        let Some(last) = split(text.trim_end_matches(':')) else { return Ok(Vec::new()) };
        let (path, line) = split(last.0).unwrap_or(last);
        let mut found = Vec::new();
        for file in self.files(path)? {
            let mut around = self.reader.graph.nodes_in(&file.path)?;
            around.retain(|n| is_definition(n) && (n.start_line..=n.end_line).contains(&line));
            let innermost = around.iter().map(|node| node.start_line).max();
            if around.iter().any(|node| node.line == line) {
                around.retain(|node| node.line == line);
            } else {
                around.retain(|node| Some(node.start_line) == innermost);
            }
            // Of a type and its members on one line, the line names the type.
            let names: rustc_hash::FxHashSet<_> =
                around.iter().map(|node| node.qualified_name.clone()).collect();
            around.retain(|node| {
                let name = &node.qualified_name;
                !name.match_indices('.').any(|(dot, _)| names.contains(&name[..dot]))
            });
            found.extend(around.into_iter().map(|node| Candidate::from(Arc::new(node))));
        }
        Ok(found)
    }
}

pub(super) fn is_below(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// A path without its last extension.
pub(super) fn without_extension(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => stem,
        _ => path,
    }
}

/// Drops `.` and empty components and applies `..`. Gives `None` for a path that leads outside.
fn normalise(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
