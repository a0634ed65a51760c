//! Keeps the exact answers in step with an update: drops those that rest on a changed file, and
//! takes in new ones. A file that loses or gains answers is resolved again.

use ctxgraph_core::engine::FileGraph;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{GraphFile, Update};
use crate::Result;
use crate::exact::{self, Answers, Changes, FileAnswers, Ledger, Sources};
use crate::store::{FileId, Indexed, Key, Record, from_bytes, to_bytes};

/// The exact answers that hold after this update.
#[derive(Default)]
pub(super) struct ExactAnswers {
    pub ledger: Ledger,
    /// The ledger differs from the stored one.
    pub is_changed: bool,
    /// Only new answers. Older ones expire when their file is resolved again.
    files: FxHashMap<FileId, FileAnswers>,
}

impl ExactAnswers {
    pub fn apply_to(&self, file: FileId, graph: &mut FileGraph) {
        if let Some(answers) = self.files.get(&file) {
            answers.apply_to(graph);
        }
    }
}

impl Update<'_> {
    /// Adds the files that lost or gained answers to `due`, the positions of the files to resolve.
    pub(super) fn update_exact(
        &mut self,
        members: &[GraphFile],
        gone: &[(&Record, &Indexed)],
        due: &mut Vec<usize>,
    ) -> Result<ExactAnswers> {
        let stored = self.view.map(|view| view.get(Key::Ledger)).transpose()?.flatten();
        if stored.is_none() && self.job.answers.is_none() {
            return Ok(ExactAnswers::default());
        }
        let mut ledger: Ledger = stored.map(from_bytes).transpose()?.unwrap_or_default();
        let before = ledger.answered();
        let edited = || members.iter().filter(|member| member.facts.is_some());
        let overlaid = self.job.overlay.paths().map(|(path, _)| path);
        let changes = Changes {
            files: edited().map(|one| one.id).chain(gone.iter().map(|(_, one)| one.id)).collect(),
            paths: edited().map(|member| &*member.entry.path).chain(overlaid).collect(),
            due: due.iter().map(|&index| members[index].id).collect(),
        };
        if self.is_borrowed {
            // The compiler ran in another checkout, with whatever is installed there.
            ledger = Ledger::default();
        } else {
            self.catalog.exact.clone_from(&self.before.exact);
            ledger.expire(&changes, &mut self.catalog.exact, self.job.root);
        }
        let files = match self.job.answers {
            Some(answers) => self.take_in(answers, members, &mut ledger)?,
            None => FxHashMap::default(),
        };

        let lost: FxHashSet<FileId> = &before - &ledger.answered();
        let is_added =
            |id| !changes.due.contains(id) && (lost.contains(id) || files.contains_key(id));
        due.extend((0..members.len()).filter(|&index| is_added(&members[index].id)));
        let is_changed = if ledger.is_empty() {
            self.writer.delete(Key::Ledger)?
        } else {
            self.writer.put(Key::Ledger, &to_bytes(&ledger))?
        };
        self.wrote |= is_changed;
        Ok(ExactAnswers { ledger, is_changed, files })
    }

    /// Binds new answers to nodes, and enters them in the ledger.
    fn take_in(
        &mut self,
        answers: &Answers,
        members: &[GraphFile],
        ledger: &mut Ledger,
    ) -> Result<FxHashMap<FileId, FileAnswers>> {
        let load = |path: &str| {
            let found = members.binary_search_by_key(&path, |member| &member.entry.path);
            let Ok(member) = found.map(|index| &members[index]) else { return Ok(None) };
            Ok(Some((member.whole_facts()?, &*self.job.settings.languages[member.language])))
        };
        let sources = Sources { root: self.job.root, catalog: &self.catalog, load: &load };
        let bound = exact::bind(answers, &sources)?;
        ledger.insert(bound.batch, bound.watches, &mut self.catalog.exact);
        self.report.exact = bound.files.len();
        Ok(bound.files)
    }
}
