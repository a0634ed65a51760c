//! Finds the uses that a change left pointing at nothing, or at something else.
//!
//! The graph knows nothing of a definition that is gone. So each file is compared with itself in a
//! graph where the definition still exists: whatever was bound there and is not now was left behind.

use std::collections::BTreeMap;
use std::sync::Arc;

use ctxgraph_core::Language;
use ctxgraph_core::facts::{Position, SiteKind};
use ctxgraph_core::graph::{Confidence, Edge, EdgeKind, Graph, Node, NodeKey, NodeKind};
use ctxgraph_core::query::Link;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sites::{FileSites, Spelling, Use};
use crate::workers::contain;
use crate::{Result, Snapshot};

/// What a change took away.
#[derive(Default)]
pub(super) struct Losses {
    /// The files and definitions that were deleted, as they were.
    pub nodes: FxHashMap<NodeKey, Arc<Node>>,
    /// The names that files no longer export, such as those of dropped re-exports.
    pub exports: FxHashSet<String>,
    /// A file dropped an `export *`, so any name may be gone from it.
    pub wildcard: bool,
}

pub(super) struct Finder<'f> {
    now: &'f Snapshot,
    losses: &'f Losses,
    deleted_by_name: FxHashMap<&'f str, Vec<&'f Arc<Node>>>,
    /// By language, the names that are visible everywhere.
    builtins: FxHashMap<usize, FxHashSet<String>>,
    broken: Edges,
    rebound: Edges,
}

/// Uses, gathered into one edge for each source, kind, target and confidence.
#[derive(Default)]
struct Edges(BTreeMap<(NodeKey, EdgeKind, NodeKey, Confidence), Vec<Position>>);

/// The edges that the old uses of one spelling had, each with the texts of its lines.
type FormerUses<'a> = BTreeMap<(EdgeKind, NodeKey), (&'a Edge, FxHashSet<&'a str>)>;

pub(super) struct Found {
    /// They name something that is gone.
    pub broken: Vec<Link>,
    /// They now reach another definition, as a call of a deleted override reaches the base's method.
    pub rebound: Vec<Link>,
}

impl<'f> Finder<'f> {
    pub fn new(now: &'f Snapshot, losses: &'f Losses) -> Self {
        let mut deleted_by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut nodes: Vec<_> = losses.nodes.values().collect();
        nodes.sort_by_key(|node| &node.id);
        for node in nodes {
            deleted_by_name.entry(node.name.as_str()).or_default().push(node);
        }
        let (builtins, broken, rebound) = Default::default();
        Self { now, losses, deleted_by_name, builtins, broken, rebound }
    }

    /// Looks at a file that has the same text in `before`, so that uses are paired by position.
    pub fn in_same_text(&mut self, before: &Snapshot, path: &str) -> Result<()> {
        let (Some(old), Some(new)) = (FileSites::of(before, path)?, FileSites::of(self.now, path)?)
        else {
            return Ok(());
        };
        for edge in &old.edges {
            for (at, _) in edge.uses() {
                let is_new = |now: &Edge| old.edges_at(at).all(|then| then.target != now.target);
                self.judge(&new, edge, at, is_new)?;
            }
        }
        Ok(())
    }

    /// Looks at a file that itself lost something. No graph has both its new text and what it lost,
    /// so a use is paired with the old ones that say the same.
    pub fn in_other_text(&mut self, past: &Snapshot, path: &str) -> Result<()> {
        let (Some(old), Some(new)) = (FileSites::of(past, path)?, FileSites::of(self.now, path)?)
        else {
            return Ok(());
        };
        let (old_text, new_text) = (past.source(path)?, self.now.source(path)?);
        let [old_lines, new_lines] = [&old_text, &new_text]
            .map(|text| text.iter().flat_map(|it| it.lines().map(str::trim)).collect::<Vec<_>>());
        let mut by_spelling: FxHashMap<_, FormerUses> = FxHashMap::default();
        for site in &old.sites {
            let Some(key) = old.pairing(site) else { continue };
            let former = by_spelling.entry(key).or_default();
            for edge in old.edges_at(site.position) {
                let line = old_lines.get(site.position.line as usize - 1);
                former
                    .entry((edge.kind, edge.target))
                    .or_insert((edge, Default::default()))
                    .1
                    .extend(line.copied());
            }
        }
        for site in &new.sites {
            let Some(key @ (spelling, ..)) = new.pairing(site) else { continue };
            let Some(former) = by_spelling.get(&key) else {
                if let Some(edge) = self.first_use(past, path, &new, site, spelling) {
                    self.judge(&new, &edge, site.position, |_| true)?;
                }
                continue;
            };
            let line = new_lines.get(site.position.line as usize - 1);
            for (edge, lines) in former.values() {
                // On a line that was rewritten, `cart.save` may be about another `cart`.
                let is_sure = !matches!(spelling, Spelling::Member(_))
                    || line.is_some_and(|line| lines.contains(line))
                    || new.calls_what_is_missing(site.position);
                let confidence = if is_sure { edge.confidence } else { Confidence::Guess };
                let edge = Edge::new(new.source_of(site), edge.kind, edge.target, confidence);
                self.judge(&new, &edge, site.position, |_| true)?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Found> {
        let broken = self.broken.into_links(self.now, self.losses)?;
        Ok(Found { broken, rebound: self.rebound.into_links(self.now, self.losses)? })
    }

    /// The edge that new code would have had to a deleted definition that it names.
    fn first_use(
        &self,
        past: &Snapshot,
        path: &str,
        file: &FileSites,
        site: &Use,
        spelling: Spelling,
    ) -> Option<Edge> {
        let scope_of =
            |path: &str| past.catalog().record(path)?.outcome.as_ref().ok()?.scope.as_ref();
        let is_meant = |node: &Node| match spelling {
            Spelling::Plain(_) => {
                let shares_scope =
                    scope_of(path).is_some() && scope_of(path) == scope_of(&node.path);
                is_top_level(node) && (node.path == path || shares_scope)
            }
            _ => file.calls_what_is_missing(site.position),
        };
        let target =
            self.deleted_by_name.get(spelling.name())?.iter().find(|node| is_meant(node))?;
        let is_call = matches!(site.kind, SiteKind::Call | SiteKind::Construct);
        let kind = if is_call { EdgeKind::Calls } else { EdgeKind::References };
        let is_sure = matches!(spelling, Spelling::Plain(_));
        let confidence = if is_sure { Confidence::Resolved } else { Confidence::Guess };
        Some(Edge::new(file.source_of(site), kind, target.key(), confidence))
    }

    /// Decides what became of one use of the old `edge`, which now stands `at` this position.
    /// `is_new` tells whether an edge of today was not there before.
    fn judge(
        &mut self,
        file: &FileSites,
        edge: &Edge,
        at: Position,
        is_new: impl Fn(&Edge) -> bool,
    ) -> Result<()> {
        if file.edges_at(at).any(|now| now.target == edge.target) {
            return Ok(());
        }
        let is_deleted = self.losses.nodes.contains_key(&edge.target);
        // `from a import b` has one edge for the module, and one for the name.
        let is_import = |edge: &Edge| edge.kind == EdgeKind::Imports;
        let rivals = || {
            let sure = file.edges_at(at).filter(|now| now.confidence != Confidence::Guess);
            sure.filter(|now| is_import(now) == is_import(edge))
        };
        let is_lookup = || {
            file.sites_at(at)
                .any(|site| !matches!(file.spelling(site), None | Some(Spelling::Member(_))))
        };
        // A name means one thing. So if it is bound at all, a deleted target has only moved.
        let has_moved = |now: &Edge| is_deleted && now.kind == edge.kind && is_lookup();
        let successors: Vec<&Edge> = rivals().filter(|now| is_new(now) || has_moved(now)).collect();
        if !successors.is_empty() {
            // A method call that follows its receiver to another type is a user of that change.
            if is_deleted || is_lookup() {
                successors.into_iter().for_each(|now| self.rebound.add(now, at));
            }
            return Ok(());
        }
        let is_broken = if is_deleted {
            let is_excused = if is_lookup() {
                self.falls_back_to_builtin(file, at)?
            } else {
                !file.calls_what_is_missing(at) && self.went_with_its_type(edge.target)?
            };
            !is_excused
        } else {
            rivals().next().is_none() && self.is_cut_off(file, edge, at)
        };
        if is_broken {
            self.broken.add(edge, at);
        }
        Ok(())
    }

    /// Whether a deleted member's type is gone too. Then `cart.save` may now be on a library's type,
    /// and if it is not, the code that names the deleted type is reported.
    fn went_with_its_type(&self, member: NodeKey) -> Result<bool> {
        let member = self.losses.nodes.get(&member);
        let Some((owner, _)) = member.and_then(|it| it.qualified_name.rsplit_once('.')) else {
            return Ok(false);
        };
        let namesakes = self.now.named(owner.rsplit('.').next().unwrap_or(owner))?;
        let is_owner = |it: &Node| {
            it.qualified_name == owner
                && member.is_some_and(|member| member.language == it.language)
        };
        Ok(!namesakes.iter().any(is_owner))
    }

    /// Whether a plain name is still defined by the language, as Go's `min` is once a package's own
    /// is deleted.
    fn falls_back_to_builtin(&mut self, file: &FileSites, at: Position) -> Result<bool> {
        let settings = self.now.settings()?;
        let plain = file
            .sites_at(at)
            .filter_map(|site| file.spelling(site))
            .find(|it| matches!(it, Spelling::Plain(_)));
        let Some((plain, language)) = plain.zip(file.language) else { return Ok(false) };
        let builtins = self
            .builtins
            .entry(language)
            .or_insert_with(|| builtins(&*settings.languages[language]));
        Ok(builtins.contains(plain.name()))
    }

    /// Whether a use lost its way to a target that still exists: a re-export, a base class or a
    /// path alias is gone. A use whose receiver merely lost its type is not broken.
    fn is_cut_off(&self, file: &FileSites, edge: &Edge, at: Position) -> bool {
        let is_lost = |site: &Use| match file.spelling(site) {
            Some(Spelling::Imported { name, .. } | Spelling::Plain(name)) => {
                edge.kind != EdgeKind::Imports
                    && (self.losses.wildcard || self.losses.exports.contains(name))
            }
            _ => false,
        };
        file.calls_what_is_missing(at)
            || file.sites_at(at).any(|site| file.has_failed_import(site) || is_lost(site))
    }
}

impl Edges {
    fn add(&mut self, edge: &Edge, at: Position) {
        self.0.entry((edge.source, edge.kind, edge.target, edge.confidence)).or_default().push(at);
    }

    /// In the order in which they stand in the tree.
    fn into_links(self, now: &Snapshot, losses: &Losses) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        for ((source, kind, target, confidence), mut positions) in self.0 {
            let mut edge = Edge::new(source, kind, target, confidence);
            positions.sort_unstable();
            positions.dedup();
            positions.into_iter().for_each(|at| edge.add_use(at, false));
            let target = match losses.nodes.get(&target) {
                Some(deleted) => Some(Arc::clone(deleted)),
                None => now.node(target)?.map(Arc::new),
            };
            let ends = now.node(source)?.zip(target);
            links.extend(ends.map(|(source, target)| Link::new(Arc::new(source), &edge, target)));
        }
        links.sort_by_cached_key(|link| {
            (
                link.source.path.clone(),
                link.lines.first().copied(),
                link.kind,
                link.target.id.clone(),
            )
        });
        Ok(links)
    }
}

fn builtins(language: &dyn Language) -> FxHashSet<String> {
    let global = language.prelude().into_iter().filter(|prelude| prelude.module.is_empty());
    let global =
        global.filter_map(|it| contain(|| language.extract(&it.path, &it.text)).ok()?.ok());
    let mut names = FxHashSet::default();
    for facts in global {
        names.extend(facts.exports.iter().map(|export| facts.names.get(export.name).to_owned()));
    }
    names
}

fn is_top_level(node: &Node) -> bool {
    node.kind != NodeKind::File && node.name == node.qualified_name
}
