//! Resolves the files that changed and the files that had read what changed, and no others.
//!
//! The joins run when those files are resolved. A file that awaits the flow join is stored after
//! that, and so is one that had read an answer of a join that is now different.

use std::sync::{Mutex, OnceLock};

use ctxgraph_core::engine::{self, FileEntry, FileGraph, FlowTable, Project, ReadKey, Reads};

use super::exact::ExactAnswers;
use super::files::NewLinks;
use super::joins::{JoinChanges, JoinInputs, join_inputs};
use super::projects::Projects;
use super::{GraphFile, StoredFile, Update};
use crate::store::{FileId, Indexed, Key, Nodes, Record, encode_part};
use crate::workers::contain;
use crate::{Error, Result, Stage};

/// A file that was added, edited, linked differently or removed.
struct Change<'a> {
    language: &'a str,
    path: &'a str,
    old: Option<StoredFile<'a>>,
    new: Option<&'a GraphFile<'a>>,
}

/// One file's part of the graph and its reads, encoded for the store.
struct Encoded {
    part: Vec<u8>,
    reads: Vec<u8>,
}

/// A file that is resolved but for flow. Its nodes are final, and have left its graph.
struct Draft {
    nodes: Nodes,
    graph: FileGraph,
}

/// What the first resolution of a file gives.
enum Resolved {
    Complete(Encoded),
    AwaitsFlow(Box<Draft>),
}

/// The position of a file that awaits the joins, with its draft if this update has resolved it.
type Waiting = (usize, Mutex<Option<Box<Draft>>>);

/// What resolving needs. It is shared among the workers.
#[derive(Clone, Copy)]
struct Resolution<'a> {
    members: &'a [GraphFile<'a>],
    exact: &'a ExactAnswers,
}

impl Update<'_> {
    pub(super) fn resolve(
        &mut self,
        members: &[GraphFile],
        links: &NewLinks,
        gone: &[(&Record, &Indexed)],
    ) -> Result<()> {
        let (mut due, keys) = self.due(members, links, gone)?;
        let exact = self.update_exact(members, gone, &mut due)?;
        if self.view.is_some() && due.is_empty() && gone.is_empty() && !exact.is_changed {
            return Ok(());
        }
        let mut changes = JoinChanges::new(keys);
        for (_, file) in gone {
            for key in [Key::Facts, Key::Layout, Key::Words, Key::Links, Key::Reads] {
                self.writer.delete(key(file.id))?;
            }
            changes.store(&mut self.writer, file.id, JoinInputs::default())?;
            self.writer.put_part(file.id, None)?;
        }

        let entries: Vec<FileEntry> = members.iter().map(|member| member.entry.clone()).collect();
        let damage = OnceLock::new();
        let note = |error| _ = damage.set(error);
        let load = |index: usize| {
            let facts = members[index].main_facts().map_err(note).ok()?;
            Some((facts, members[index].links(links).map_err(note).ok()?))
        };
        let load_details = |index: usize| members[index].details().map_err(note).ok()?;
        let projects = Projects::new(self.job, &entries, (&load, &load_details));
        let resolution = Resolution { members, exact: &exact };
        let mut waiting = self.resolve_files(&projects, resolution, &due, &mut changes)?;

        let joined = self.run_joins(&projects, members, &changes, &exact)?;
        due.sort_unstable();
        let others = (0..members.len()).filter(|index| due.binary_search(index).is_err());
        let readers = self.readers(members, others, &joined.changed)?;
        self.report.resolved = due.len() + readers.len();
        waiting.extend(readers.into_iter().map(|index| (index, Mutex::new(None))));
        if !waiting.is_empty() {
            self.finish_files(&projects, resolution, &waiting, &self.flow_table(&joined)?)?;
        }
        let loaded = projects.shared.into_loaded();
        self.job.workers.in_background(|| drop(loaded))?;
        damage.into_inner().map_or(Ok(()), Err)
    }

    /// The positions of the files to resolve: the changed ones, and the readers of a changed name.
    /// If `a.py` gives `f` another return type, a file that calls `f` is due, and one that only
    /// calls `a.g` is not. Also gives the changed names, sorted.
    fn due(
        &self,
        members: &[GraphFile],
        links: &NewLinks,
        gone: &[(&Record, &Indexed)],
    ) -> Result<(Vec<usize>, Vec<ReadKey>)> {
        let is_changed =
            |member: &GraphFile| member.facts.is_some() || links.contains_key(&member.id);
        let (mut due, others): (Vec<usize>, Vec<usize>) =
            (0..members.len()).partition(|&index| is_changed(&members[index]));
        let Some(view) = self.view else { return Ok((due, Vec::new())) };

        let mut changes = Vec::new();
        for member in due.iter().map(|&index| &members[index]) {
            let language = self.job.settings.languages[member.language].name();
            let path = &member.entry.path;
            changes.push(Change { language, path, old: member.old, new: Some(member) });
        }
        for (record, file) in gone {
            let old = Some(StoredFile { view, id: file.id });
            changes.push(Change { language: &file.language, path: &record.path, old, new: None });
        }
        let mut keys = Vec::new();
        let work = |change: &Change| change.keys(links);
        self.job.workers.each(&changes, work, |_, found| found.map(|found| keys.extend(found)))?;
        keys.sort_unstable();
        keys.dedup();
        due.extend(self.readers(members, others, &keys)?);
        Ok((due, keys))
    }

    /// Those of some stored files that had read one of `keys`.
    fn readers(
        &self,
        members: &[GraphFile],
        among: impl IntoIterator<Item = usize>,
        keys: &[ReadKey],
    ) -> Result<Vec<usize>> {
        let mut readers = Vec::new();
        let Some(view) = self.view.filter(|_| !keys.is_empty()) else { return Ok(readers) };
        for index in among {
            if Reads::touches(view.require(Key::Reads(members[index].id))?, keys) {
                readers.push(index);
            }
        }
        Ok(readers)
    }

    /// Stores each file's inputs to the joins, and the files that are complete. Gives the others.
    fn resolve_files(
        &mut self,
        projects: &Projects<'_>,
        resolution: Resolution<'_>,
        due: &[usize],
        changes: &mut JoinChanges,
    ) -> Result<Vec<Waiting>> {
        let work = |project: &Project<'_>, &index: &usize| {
            let mut draft = resolution.draft_of(project, index)?;
            let inputs = join_inputs(&std::mem::take(&mut draft.graph.outline));
            Ok(match draft.graph.awaits_flow() {
                true => (inputs, Resolved::AwaitsFlow(Box::new(draft))),
                false => (inputs, Resolved::Complete(resolution.encode(index, draft))),
            })
        };
        let mut progress = self.job.reporter.stage(Stage::Resolving, due.len());
        let mut waiting = Vec::new();
        let take = |&index: &usize, result: Result<(JoinInputs, Resolved)>| {
            progress.advance();
            let (id, (inputs, resolved)) = (resolution.members[index].id, result?);
            match resolved {
                Resolved::Complete(encoded) => self.store_file(id, &encoded)?,
                Resolved::AwaitsFlow(draft) => waiting.push((index, Mutex::new(Some(draft)))),
            }
            changes.store(&mut self.writer, id, inputs)
        };
        projects.each(due, |&index| index, work, take)?;
        Ok(waiting)
    }

    /// Adds the flow edges to each file, and stores it.
    fn finish_files(
        &mut self,
        projects: &Projects<'_>,
        resolution: Resolution<'_>,
        waiting: &[Waiting],
        table: &FlowTable,
    ) -> Result<()> {
        let work = |project: &Project<'_>, &(index, ref held): &Waiting| {
            let held = held.lock().ok().and_then(|mut held| held.take());
            let mut draft =
                held.map_or_else(|| resolution.draft_of(project, index), |draft| Ok(*draft))?;
            resolution.contained(index, || project.add_flow(index, &mut draft.graph, table))?;
            Ok(resolution.encode(index, draft))
        };
        let take = |&(index, _): &Waiting, encoded: Result<Encoded>| {
            self.store_file(resolution.members[index].id, &encoded?)
        };
        projects.each(waiting, |&(index, _)| index, work, take)
    }

    fn store_file(&mut self, id: FileId, encoded: &Encoded) -> Result<()> {
        self.writer.put_part(id, Some(&encoded.part))?;
        self.writer.put(Key::Reads(id), &encoded.reads).map(drop)
    }
}

impl Resolution<'_> {
    fn draft_of(self, project: &Project<'_>, index: usize) -> Result<Draft> {
        let GraphFile { id, entry, .. } = &self.members[index];
        let mut graph = self.contained(index, || project.resolve(index))?;
        self.exact.apply_to(*id, &mut graph);
        Ok(Draft { nodes: Nodes::new(&entry.path, std::mem::take(&mut graph.nodes)), graph })
    }

    fn encode(self, index: usize, Draft { nodes, graph }: Draft) -> Encoded {
        let (path, mut edges) = (&self.members[index].entry.path, graph.edges());
        edges.extend(graph.slot_edges());
        let part = encode_part(path, &nodes, edges, &graph.unknown, &graph.marks);
        Encoded { part, reads: graph.reads.to_bytes() }
    }

    /// Turns a panic into an error that names the file.
    fn contained<T>(self, index: usize, work: impl FnOnce() -> T) -> Result<T> {
        let path = &self.members[index].entry.path;
        contain(work).map_err(|message| Error::Crashed { path: path.clone(), message })
    }
}

impl Change<'_> {
    /// The names under which the old and the new facts say different things.
    fn keys(&self, links: &NewLinks) -> Result<Vec<ReadKey>> {
        let old = |file: StoredFile| Ok::<_, Error>((file.facts()?.whole()?, file.links()?.1));
        let new = |file: &GraphFile| Ok::<_, Error>((file.whole_facts()?, file.links(links)?));
        let (old, new) = (self.old.map(old).transpose()?, self.new.map(new).transpose()?);
        let old = old.as_ref().map(|(facts, links)| (facts, links));
        let new = new.as_ref().map(|(facts, links)| (&**facts, links));
        Ok(engine::changed_keys(self.language, self.path, old, new))
    }
}
