//! The definitions that differ between a commit and the working tree, untracked files included.
//!
//! git only supplies the old texts. They are parsed and compared here.

mod compare;
mod dangling;
mod git;
mod past;
mod summary;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use ctxgraph_core::facts::SiteKind;
use ctxgraph_core::graph::{Graph, Node, NodeKind};
use ctxgraph_core::query::Link;
use ctxgraph_index::Config;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::session::{self, View};
use compare::{Status, Version};
use dangling::Losses;
use git::Git;
use past::{Described, Languages};
pub use summary::Summary;

/// No manifest or source file that a language could use is larger.
const MAX_TEXT_BYTES: u64 = 1 << 28;

pub struct Changes {
    pub summary: Summary,
    /// The added and changed nodes whose users are concerned.
    pub changed: Vec<Node>,
    /// The uses that reached something which is gone.
    pub broken: Vec<Link>,
}

/// Without a revision it compares with HEAD.
pub fn since(view: &View, revision: Option<&str>, max: usize) -> Result<Changes> {
    let languages = Languages::new(session::languages(view.graph.root()));
    let texts = old_texts(view, revision, &languages)?;
    let describe = |(path, text): (String, Option<String>)| {
        let old = text.and_then(|text| languages.describe(&path, text));
        (path, old)
    };
    let files: BTreeMap<_, _> = texts.into_par_iter().map(describe).collect();
    let mut found = Comparison::default();
    for (path, old) in &files {
        found.compare(view, &languages, path, old.as_ref())?;
    }
    let keys = found.listed.iter().map(|(node, _)| node.key()).collect();
    let dangling = dangling::find(view, &languages, &found.losses, &keys)?;
    Ok(Changes {
        summary: Summary::new(revision.unwrap_or("HEAD"), found.listed, dangling.uses.clone(), max),
        changed: found.changed,
        broken: dangling.uses.into_iter().chain(dangling.through).collect(),
    })
}

/// The text in the commit of each source file that is different now; `None` for a new file.
fn old_texts(
    view: &View,
    revision: Option<&str>,
    languages: &Languages,
) -> Result<BTreeMap<String, Option<String>>> {
    let root = view.graph.root();
    let git = Git::open(root)?;
    let listing =
        git.base(revision)?.map(|commit| git.list(&commit)).transpose()?.unwrap_or_default();
    let opaque: FxHashSet<_> = listing.opaque.iter().map(Path::new).collect();
    let mut files = view.graph.files()?;
    files.retain(|path| !Path::new(path).ancestors().any(|above| opaque.contains(above)));
    let mut texts: BTreeMap<_, _> = files.into_iter().map(|path| (path, None)).collect();

    let limit = (Config::load(root)?.max_file_size_mb * f64::from(1 << 20)) as u64;
    let mut blobs = Vec::new();
    for blob in listing.blobs.into_iter().filter(|blob| blob.size <= limit) {
        let deleted =
            || languages.claims(&blob.path) && root.join(&blob.path).symlink_metadata().is_err();
        if texts.contains_key(&blob.path) || deleted() && !view.index.is_ignored(&blob.path)? {
            blobs.push(blob);
        }
    }
    git.read(&blobs, |blob, bytes| {
        let old = ctxgraph_index::decode(bytes);
        let indexed = texts.contains_key(&blob.path);
        if indexed && old == read_text(root, &blob.path) {
            texts.remove(&blob.path);
        } else {
            texts.insert(blob.path.clone(), old);
        }
    })?;
    Ok(texts)
}

/// The text of a regular file, as the index would read it.
fn read_text(root: &Path, path: &str) -> Option<String> {
    let path = root.join(path);
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_TEXT_BYTES)?;
    ctxgraph_index::decode(std::fs::read(path).ok()?)
}

#[derive(Default)]
struct Comparison<'o> {
    listed: Vec<(Node, Status)>,
    changed: Vec<Node>,
    losses: Losses<'o>,
}

impl<'o> Comparison<'o> {
    fn compare(
        &mut self,
        view: &View,
        languages: &Languages,
        path: &'o str,
        old: Option<&'o Described>,
    ) -> Result<()> {
        let nodes = view.graph.nodes_in(path)?;
        let text = view.graph.source(path)?.unwrap_or_default();
        let now = Version::new(&text, &nodes);
        let before = old.map_or(Version::new("", &[]), |old| Version::new(&old.text, &old.nodes));
        let mut changes = now.changes_from(&before);
        match (old, nodes.first()) {
            (Some(old), Some(file)) => {
                self.compare_top_level(file, old, &before, &now);
                let new = languages.describe(path, text.clone());
                self.compare_exports(path, old, new.as_ref());
            }
            (Some(old), None) => {
                changes.splice(..0, old.nodes.first().map(|file| (file.clone(), Status::Deleted)));
                self.compare_exports(path, old, None);
            }
            (None, file) => self.listed.extend(file.map(|file| (file.clone(), Status::Added))),
        }
        for (node, status) in &changes {
            match old.filter(|_| *status == Status::Deleted) {
                Some(old) => {
                    self.losses.files.insert(path, old);
                    self.losses.nodes.insert(node.key(), Arc::new(node.clone()));
                }
                None => self.changed.push(node.clone()),
            }
        }
        // That a file or type came or went says as much of all that it holds.
        let whole =
            changes.iter().filter(|(_, status)| matches!(status, Status::Added | Status::Deleted));
        let whole: FxHashSet<_> = whole.map(|(node, _)| node.qualified_name.clone()).collect();
        changes.retain(|(node, _)| {
            let owner = node.qualified_name.rsplit_once('.').map(|(owner, _)| owner);
            node.kind == NodeKind::File || owner.is_none_or(|owner| !whole.contains(owner))
        });
        self.listed.extend(changes);
        Ok(())
    }

    /// Top-level code runs on import. New lines and different imports leave the importers alone.
    fn compare_top_level(&mut self, file: &Node, old: &Described, before: &Version, now: &Version) {
        if before.top_level().map(|(_, line)| line).eq(now.top_level().map(|(_, line)| line)) {
            return;
        }
        self.listed.push((file.clone(), Status::Changed));
        let imports = old.facts.sites.iter().filter(|site| site.kind == SiteKind::Import);
        let imports: FxHashSet<_> = imports.map(|site| site.position.line).collect();
        let kept: FxHashSet<_> = now.top_level().map(|(_, line)| line).collect();
        if before
            .top_level()
            .any(|(number, line)| !imports.contains(&number) && !kept.contains(line))
        {
            self.changed.push(file.clone());
        }
    }

    fn compare_exports(&mut self, path: &'o str, old: &'o Described, new: Option<&Described>) {
        let kept: FxHashSet<_> = new.into_iter().flat_map(exports).collect();
        for name in exports(old).filter(|name| !kept.contains(name)) {
            self.losses.files.insert(path, old);
            self.losses.exports.insert(name);
        }
    }
}

fn exports(file: &Described) -> impl Iterator<Item = &str> {
    file.facts.exports.iter().map(|export| file.facts.names.get(export.name))
}
