//! Resolves the files that changed and the files that had read what changed, and no others.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use ctxgraph_core::engine::{self, FileEntry, Links, Outline, Project, ReadKey, Reads};
use ctxgraph_core::facts::Facts;
use rustc_hash::FxHashMap;

use super::exact::Overlay;
use super::link::StoredLinks;
use super::{Job, Member, Stored, Update};
use crate::store::{FileId, Indexed, Key, Record, encode_part, from_bytes, to_bytes};
use crate::workers::contain;
use crate::{Error, Result, Stage};

pub(super) type NewLinks = FxHashMap<FileId, Links>;

/// A file that is new, other or gone.
struct Change<'a> {
    language: &'a str,
    path: &'a str,
    old: Option<Stored<'a>>,
    new: Option<&'a Member<'a>>,
}

struct Resolved {
    part: Vec<u8>,
    reads: Vec<u8>,
    outline: Outline,
}

impl Update<'_> {
    pub(super) fn resolve(
        &mut self,
        members: &[Member],
        links: &NewLinks,
        gone: &[(&Record, &Indexed)],
    ) -> Result<()> {
        let mut due = self.due(members, links, gone)?;
        let overlay = self.overlay(members, links, gone, &mut due)?;
        due.sort_by_key(|&index| Reverse(members[index].entry.size));
        self.report.resolved = due.len();
        let mut outlines = FxHashMap::default();
        let mut derive = self.view.is_none() || overlay.is_changed;
        if !due.is_empty() {
            derive |= self.resolve_files(members, links, &due, &overlay, &mut outlines)?;
        }
        for (_, file) in gone {
            for key in [Key::Facts, Key::Links, Key::Reads] {
                self.writer.delete(key(file.id))?;
            }
            derive |= self.writer.delete(Key::Outline(file.id))?;
            self.writer.put_part(file.id, None)?;
        }
        if derive { self.derive(members, outlines, &overlay) } else { Ok(()) }
    }

    /// The positions of the members to resolve.
    fn due(
        &self,
        members: &[Member],
        links: &NewLinks,
        gone: &[(&Record, &Indexed)],
    ) -> Result<Vec<usize>> {
        let is_changed = |member: &Member| member.facts.is_some() || links.contains_key(&member.id);
        let (mut due, others): (Vec<usize>, Vec<usize>) =
            (0..members.len()).partition(|&index| is_changed(&members[index]));
        let Some(view) = self.view.filter(|_| !others.is_empty()) else { return Ok(due) };

        let mut changes = Vec::new();
        for member in due.iter().map(|&index| &members[index]) {
            let language = self.job.settings.languages[member.language].name();
            let path = &member.entry.path;
            changes.push(Change { language, path, old: member.old, new: Some(member) });
        }
        for (record, file) in gone {
            let old = Some(Stored::of(view, file.id)?);
            changes.push(Change { language: &file.language, path: &record.path, old, new: None });
        }
        let mut keys = Vec::new();
        let work = |change: &Change| change.keys(links);
        self.job.workers.each(&changes, work, |_, found| found.map(|found| keys.extend(found)))?;
        keys.sort_unstable();
        keys.dedup();
        if !keys.is_empty() {
            for index in others {
                if Reads::touches(view.require(Key::Reads(members[index].id))?, &keys) {
                    due.push(index);
                }
            }
        }
        Ok(due)
    }

    /// Returns whether an outline changed.
    fn resolve_files(
        &mut self,
        members: &[Member],
        links: &NewLinks,
        due: &[usize],
        overlay: &Overlay,
        outlines: &mut FxHashMap<FileId, Outline>,
    ) -> Result<bool> {
        let Job { settings, workers, reporter, .. } = *self.job;
        let entries: Vec<FileEntry> = members.iter().map(|member| member.entry.clone()).collect();
        let damage = OnceLock::new();
        let load = |index: usize| match members[index].load(links) {
            Ok(loaded) => Some(loaded),
            Err(error) => {
                damage.get_or_init(|| error);
                None
            }
        };
        let project = Project::new(&settings.languages, &entries, &load);
        let work = |&index: &usize| {
            let mut graph = contain(|| project.resolve(index))?;
            overlay.lay_over(members[index].id, &mut graph);
            let edges = graph.edges();
            let unknown: Vec<_> = graph.unknown.iter().map(|(call, _)| call).collect();
            let part = encode_part(&entries[index].path, graph.nodes, edges, &unknown);
            Ok(Resolved { part, reads: graph.reads.to_bytes(), outline: graph.outline })
        };

        let mut progress = reporter.stage(Stage::Resolving, due.len());
        let mut changed = false;
        workers.each(due, work, |&index, resolved: Result<Resolved, String>| {
            progress.advance();
            let Member { id, entry, .. } = &members[index];
            let crashed = |message| Error::Crashed { path: entry.path.clone(), message };
            let Resolved { part, reads, outline } = resolved.map_err(crashed)?;
            self.writer.put_part(*id, Some(&part))?;
            self.writer.put(Key::Reads(*id), &reads)?;
            changed |= if outline.is_empty() {
                self.writer.delete(Key::Outline(*id))?
            } else {
                self.writer.put(Key::Outline(*id), &to_bytes(&outline))?
            };
            outlines.insert(*id, outline);
            Ok(())
        })?;
        drop(project);
        damage.into_inner().map_or(Ok(changed), Err)
    }

    /// Makes the packages and structural edges anew.
    fn derive(
        &mut self,
        members: &[Member],
        mut outlines: FxHashMap<FileId, Outline>,
        overlay: &Overlay,
    ) -> Result<()> {
        let mut all = Vec::with_capacity(members.len());
        for member in members {
            all.push(match (outlines.remove(&member.id), self.view) {
                (Some(outline), _) => outline,
                (None, Some(view)) => {
                    view.get(Key::Outline(member.id))?.map_or(Ok(Outline::default()), from_bytes)?
                }
                (None, None) => Outline::default(),
            });
        }
        let work = |all: &Vec<Outline>| {
            let mut derived = engine::derive(&all.iter().collect::<Vec<_>>());
            overlay.ledger.lay_over(&mut derived);
            encode_part("", derived.nodes, derived.edges, &[])
        };
        let workers = self.job.workers;
        workers.each(&[all], work, |_, part| self.writer.put_part(FileId::DERIVED, Some(&part)))
    }
}

impl Change<'_> {
    fn keys(&self, links: &NewLinks) -> Result<Vec<ReadKey>> {
        let old = self.old.map(|old| Ok::<_, Error>((old.facts()?, old.links()?))).transpose()?;
        let new = self.new.map(|member| member.load(links)).transpose()?;
        let old = old.as_ref().map(|(facts, links)| (facts, links));
        let new = new.as_ref().map(|(facts, links)| (&**facts, links));
        Ok(engine::changed_keys(self.language, self.path, old, new))
    }
}

impl Member<'_> {
    pub(super) fn load(&self, links: &NewLinks) -> Result<(Arc<Facts>, Links)> {
        let old = || self.old.ok_or_else(|| Error::Damaged("a file has no facts".to_owned()));
        let facts = self.facts.clone().map_or_else(|| old()?.facts().map(Arc::new), Ok)?;
        let links = links.get(&self.id).cloned().map_or_else(|| old()?.links(), Ok)?;
        Ok((facts, links))
    }
}

impl Stored<'_> {
    fn facts(self) -> Result<Facts> {
        from_bytes(self.facts)
    }

    fn links(self) -> Result<Links> {
        from_bytes::<StoredLinks>(self.links).map(|(_, links)| links)
    }
}
