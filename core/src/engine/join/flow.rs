//! Finds what callers pass to parameters that have no type, in a fixed number of rounds.
//!
//! ```python
//! def day():          fill(Desk())                # round 0: `desk` holds a `Desk`
//! def fill(desk):     desk.add(Quill())           # round 1: that is `Desk.add`, so `pen` holds a `Quill`
//! class Desk:
//!     def add(self, pen): pen.dip()               # with the last table: `Quill.dip`
//! ```
//!
//! In each round, the files with open calls look at them again with the table of the round before,
//! and never see what another file finds in the same round. So the result does not depend on the
//! order of the files. The notes keep each such look with all that it read, and a later round or
//! run repeats only those for which something differs.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::contract::{DamagedInput, Derived, JoinContext, encode};
use super::propagate::Propagation;
use crate::engine::outline::flow::{FileFlow, FlowTable, ParamKey, Passes};
use crate::engine::reads::{Origin, mix};
use crate::engine::{ReadKey, Reads};

/// How often open calls are looked at. Passing a parameter straight on takes no round.
const ROUNDS: usize = 5;

#[derive(Default, Serialize, Deserialize)]
struct Notes {
    /// It comes first, so that it can be read without the rest.
    table: FlowTable,
    looks: Vec<Look>,
}

/// What one file's open calls passed, given one table.
#[derive(Serialize, Deserialize)]
struct Look {
    subject: Subject,
    /// The parameters that it asked the table about, and a hash of the answers.
    asked: Vec<ParamKey>,
    answers: u64,
    /// The bytes of its [`Reads`].
    reads: Vec<u8>,
    passes: Passes,
    #[serde(skip)]
    is_used: bool,
}

/// A file, and a hash of its open calls.
type Subject = (Origin, u64);

pub(super) fn run(inputs: &[&[u8]], context: &JoinContext<'_>) -> Result<Derived, DamagedInput> {
    let Notes { table: before, mut looks } = match context.notes {
        [] => Notes::default(),
        notes => postcard::from_bytes(notes)?,
    };
    looks.retain(|look| {
        context.changed.is_some_and(|changed| !Reads::touches(&look.reads, changed))
    });

    let mut propagation = Propagation::default();
    let mut open_files = Vec::new();
    for (file, bytes) in inputs.iter().enumerate().filter(|(_, bytes)| !bytes.is_empty()) {
        let flow: FileFlow = postcard::from_bytes(bytes)?;
        propagation.add(&flow.passes);
        if !flow.open_calls.is_empty() {
            let origin = Origin::file(&context.project.entry(file).path);
            open_files.push((file, (origin, xxh3_64(&encode(&flow.open_calls))), flow));
        }
    }

    let mut table = propagation.table();
    for _ in 0..ROUNDS {
        let mut by_subject: FxHashMap<Subject, Vec<usize>> = FxHashMap::default();
        for (index, look) in looks.iter().enumerate() {
            by_subject.entry(look.subject).or_default().push(index);
        }
        let answers = Answers::of(&table);
        let (mut current, mut due) = (Vec::new(), Vec::new());
        for open in open_files.iter().filter(|(_, _, flow)| table.knows_any(&flow.asked)) {
            let holds = |&&index: &&usize| looks[index].answers == answers.to(&looks[index].asked);
            match by_subject.get(&open.1).into_iter().flatten().find(holds) {
                Some(&index) => current.push(index),
                None => due.push(open),
            }
        }

        let new: Vec<OnceLock<Look>> = due.iter().map(|_| OnceLock::new()).collect();
        let files: Vec<usize> = due.iter().map(|open| open.0).collect();
        (context.for_each)(&files, &|project, index| {
            let &(file, subject, ref flow) = due[index];
            let (passes, asked, reads) = project.passes_of(file, &flow.open_calls, &table);
            let (answers, reads) = (answers.to(&asked), reads.to_bytes());
            new[index].get_or_init(|| Look {
                subject,
                asked,
                answers,
                reads,
                passes,
                is_used: false,
            });
        });
        let known = looks.len();
        looks.extend(new.into_iter().filter_map(OnceLock::into_inner));

        for index in current.into_iter().chain(known..looks.len()) {
            if !std::mem::replace(&mut looks[index].is_used, true) {
                propagation.add(&looks[index].passes);
            }
        }
        let next = propagation.table();
        if next == table {
            break;
        }
        table = next;
    }

    looks.retain(|look| look.is_used);
    let reads = looks.iter().map(|look| Reads::from_bytes(&look.reads)).collect::<Vec<_>>();
    Ok(Derived {
        reads: Reads::new(reads.iter().flat_map(Reads::keys)),
        changed: differences(&before, &table),
        notes: encode(&Notes { table, looks }),
        ..Derived::default()
    })
}

/// A hash of what a table says about each parameter that holds something.
struct Answers(FxHashMap<ParamKey, u64>);

impl Answers {
    fn of(table: &FlowTable) -> Self {
        let values: Vec<u64> = table.values.iter().map(|it| xxh3_64(&encode(it))).collect();
        let hash = |(param, held): &(ParamKey, Vec<u32>)| {
            (*param, held.iter().fold(param.bits(), |hash, &at| mix(hash, values[at as usize])))
        };
        Self(table.params.iter().map(hash).collect())
    }

    fn to(&self, asked: &[ParamKey]) -> u64 {
        asked.iter().filter_map(|param| self.0.get(param)).copied().fold(0, mix)
    }
}

/// The keys of the parameters that hold something else, sorted.
fn differences(old: &FlowTable, new: &FlowTable) -> Vec<ReadKey> {
    let params = old.params.iter().chain(&new.params).map(|row| row.0);
    let changed = params.filter(|&param| !old.held_by(param).eq(new.held_by(param)));
    Reads::new(changed.map(ParamKey::read_key)).keys().collect()
}
