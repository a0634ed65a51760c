//! Stores each file's input to each join, and runs the joins that an update concerns.

use std::cell::RefCell;

use ctxgraph_core::engine::{
    DamagedInput, Derived, FlowTable, Join, JoinContext, Outline, Project, ReadKey, Reads,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::exact::ExactAnswers;
use super::projects::Projects;
use super::{GraphFile, Update};
use crate::store::{FileId, Key, Nodes, Writer, encode_part};
use crate::workers::contain;
use crate::{Error, Result};

/// One file's input to each of [`Join::ALL`].
pub(super) type JoinInputs = [Vec<u8>; Join::ALL.len()];

pub(super) fn join_inputs(outline: &Outline) -> JoinInputs {
    Join::ALL.map(|join| join.input(outline))
}

/// What an update has changed that a join may depend on.
#[derive(Default)]
pub(super) struct JoinChanges {
    /// The names that mean something else, sorted.
    keys: Vec<ReadKey>,
    inputs: FxHashMap<(Join, FileId), Vec<u8>>,
    /// The joins that have a changed input.
    stale: FxHashSet<Join>,
}

impl JoinChanges {
    pub fn new(keys: Vec<ReadKey>) -> Self {
        Self { keys, ..Self::default() }
    }

    /// Stores a file's inputs. Those of a removed file are empty.
    pub fn store(&mut self, writer: &mut Writer, file: FileId, inputs: JoinInputs) -> Result<()> {
        for (join, input) in Join::ALL.into_iter().zip(inputs) {
            let key = Key::JoinInput(join, file);
            let differs =
                if input.is_empty() { writer.delete(key) } else { writer.put(key, &input) };
            if differs? {
                self.stale.insert(join);
                self.inputs.insert((join, file), input);
            }
        }
        Ok(())
    }
}

/// What the joins that ran mean for the edges of files.
#[derive(Default)]
pub(super) struct Joined {
    /// The answers that differ from those before. Their readers must be resolved again.
    pub changed: Vec<ReadKey>,
    /// The notes of the flow join, if it ran.
    flow_notes: Option<Vec<u8>>,
}

impl Update<'_> {
    pub(super) fn run_joins(
        &mut self,
        projects: &Projects<'_>,
        files: &[GraphFile],
        changes: &JoinChanges,
        exact: &ExactAnswers,
    ) -> Result<Joined> {
        // Another version of a language has other preludes and rules, which no key stands for.
        let has_same_rules = self.before.settings == self.catalog.settings
            && files.iter().all(|file| file.has_same_extractor || file.old.is_none());
        let mut joined = Joined::default();
        for join in Join::ALL {
            let id = FileId::of_join(join);
            let is_amended = join == Join::Structural && exact.is_changed;
            let is_stale = changes.stale.contains(&join)
                || Reads::touches(self.stored(Key::Reads(id))?, &changes.keys);
            if self.view.is_some() && has_same_rules && !is_stale && !is_amended {
                continue;
            }
            let mut derived = self.run_join(join, projects, files, changes, has_same_rules)?;
            if join == Join::Structural {
                exact.ledger.apply_to(&mut derived);
            }
            let Derived { nodes, edges, reads, notes, changed } = derived;
            self.writer
                .put_part(id, Some(&encode_part("", &Nodes::new("", nodes), edges, &[], &[])))?;
            self.writer.put(Key::Reads(id), &reads.to_bytes())?;
            self.writer.put(Key::JoinNotes(join), &notes)?;
            joined.changed.extend(changed);
            if join == Join::Flow {
                joined.flow_notes = Some(notes);
            }
        }
        Ok(joined)
    }

    pub(super) fn flow_table(&self, joined: &Joined) -> Result<FlowTable> {
        let stored = self.stored(Key::JoinNotes(Join::Flow))?;
        FlowTable::from_notes(joined.flow_notes.as_deref().unwrap_or(stored)).map_err(damaged)
    }

    fn run_join(
        &self,
        join: Join,
        projects: &Projects<'_>,
        files: &[GraphFile],
        changes: &JoinChanges,
        has_same_rules: bool,
    ) -> Result<Derived> {
        let input = |file: &GraphFile| match changes.inputs.get(&(join, file.id)) {
            Some(input) => Ok(input.as_slice()),
            None => self.stored(Key::JoinInput(join, file.id)),
        };
        let inputs = files.iter().map(input).collect::<Result<Vec<_>>>()?;
        let failure = RefCell::new(Ok(()));
        let for_each = |files: &[usize], work: &(dyn Fn(&Project<'_>, usize) + Sync)| {
            let crashed = |message| Error::Crashed { path: format!("the {join:?} join"), message };
            let positions: Vec<usize> = (0..files.len()).collect();
            let work = |project: &Project<'_>, &at: &usize| contain(|| work(project, at));
            if let Err(error) =
                projects.each(&positions, |&at| files[at], work, |_, done| done.map_err(crashed))
            {
                *failure.borrow_mut() = Err(error);
            }
        };
        let notes = self.stored(Key::JoinNotes(join))?;
        let changed = has_same_rules.then_some(&changes.keys[..]);
        let project = &projects.shared;
        let derived =
            join.run(&inputs, &JoinContext { project, notes, changed, for_each: &for_each });
        failure.into_inner().and(derived.map_err(damaged))
    }
}

fn damaged(cause: DamagedInput) -> Error {
    Error::Damaged(cause.to_string())
}
