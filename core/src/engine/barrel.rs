//! A table of what a file with many `export * from` passes on.
//!
//! Without it, each importer would search, and record a read of, every file behind the barrel. With
//! it an importer reads two keys of the folder that holds those files: that a file below it starts or
//! stops exporting the name, and that the wildcards of one change.

use rustc_hash::FxHashSet;

use super::fingerprints::Fingerprints;
use super::project::{Project, folders_of};
use super::reads::{Origin, ReadKey, Sym};
use super::unit::{Table, Unit, row};
use crate::Located;
use crate::facts::{Facts, Term, TermId};

/// A file with fewer wildcards is searched one by one.
const MIN_WILDCARDS: usize = 8;

pub(crate) struct Barrel {
    /// Stands for all the files behind it.
    pub(crate) origin: Origin,
    /// The file itself sees just what it passes on, as with `from m import *`.
    pub(crate) is_visible: bool,
    /// In the order of a depth-first search. The first is the barrel itself.
    stops: Vec<Stop>,
    exporters: Table<Sym, u32>,
    /// The stops that have to be asked for every name.
    unlisted: Vec<u32>,
}

/// One place where a search looks.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) file: usize,
    /// A wildcard of the file that leads to no other file, or its module value. Without one, the
    /// file's own exports are meant.
    pub(crate) value: Option<TermId>,
    /// The stop of the file whose wildcard leads here.
    parent: u32,
}

impl Barrel {
    pub(crate) fn is_one(unit: &Unit) -> bool {
        !unit.is_prelude() && passed_on(&unit.facts).nth(MIN_WILDCARDS - 1).is_some()
    }

    pub(super) fn new(project: &Project<'_>, file: usize) -> Self {
        let mut folder = project.entry(file).path.as_str();
        let (mut stops, mut exporters, mut unlisted) = (Vec::new(), Table::default(), Vec::new());
        let mut seen = FxHashSet::default();
        let mut pending = vec![Stop { file, value: None, parent: 0 }];
        while let Some(stop) = pending.pop() {
            let index = stops.len() as u32;
            if stop.value.is_some() {
                stops.push(stop);
                unlisted.push(index);
                continue;
            }
            let Some(unit) = project.unit(stop.file).filter(|_| seen.insert(stop.file)) else {
                continue;
            };
            stops.push(stop);
            folder = shared_folder(folder, &project.entry(stop.file).path);
            for name in unit.export_names().filter(|_| index > 0) {
                exporters.entry(name).or_default().push(index);
            }
            let unlisted = |term| Stop { file: stop.file, value: Some(term), parent: index };
            let first = pending.len();
            pending.extend(passed_on(&unit.facts).map(|from| {
                match file_of(project, &unit, from) {
                    Some(file) => Stop { file, value: None, parent: index },
                    None => unlisted(from),
                }
            }));
            pending.extend(unit.facts.module_value.map(unlisted));
            pending[first..].reverse();
        }
        let is_visible = project.unit(file).is_some_and(|unit| {
            let Facts { wildcards, module_value, .. } = &*unit.facts;
            module_value.is_none()
                && wildcards.iter().all(|it| it.visible && it.reexported && !it.private)
        });
        Self { origin: Origin::barrels(folder), is_visible, stops, exporters, unlisted }
    }

    /// The stops that may have a name, in order.
    pub(crate) fn stops_for(&self, name: Sym) -> Vec<Stop> {
        let mut indices = [row(&self.exporters, &name), &self.unlisted].concat();
        indices.sort_unstable();
        indices.into_iter().map(|index| self.stops[index as usize]).collect()
    }

    /// The files through which the barrel reaches a stop, nearest first.
    pub(crate) fn way_to(&self, stop: Stop) -> impl Iterator<Item = usize> {
        let outward = |&index: &u32| (index > 0).then(|| self.stops[index as usize].parent);
        std::iter::successors(Some(stop.parent), outward)
            .map(|index| self.stops[index as usize].file)
    }
}

/// The keys of the barrels that an edit may concern. `None` is a file that does not exist.
pub(super) fn changed_keys(path: &str, old: Option<Outlet>, new: Option<Outlet>) -> Vec<ReadKey> {
    let is_rewired = old.as_ref().is_some_and(|old| {
        new.as_ref()
            .is_none_or(|new| (&old.wildcards, old.has_value) != (&new.wildcards, new.has_value))
    });
    let [before, after] = [old, new].map(|side| side.map(|it| it.names).unwrap_or_default());
    let names =
        before.symmetric_difference(&after).copied().chain(is_rewired.then_some(Sym::WHOLE));
    let origins: Vec<Origin> = folders_of(path).chain([""]).map(Origin::barrels).collect();
    names.flat_map(|name| origins.iter().map(move |origin| origin.key(name))).collect()
}

/// All that a barrel's table takes from one file.
pub(super) struct Outlet {
    names: FxHashSet<Sym>,
    wildcards: Vec<u64>,
    has_value: bool,
}

impl Outlet {
    pub(super) fn of(facts: &Facts, fingerprints: &Fingerprints) -> Self {
        Self {
            names: facts.exports.iter().map(|it| Sym::of(facts.names.get(it.name))).collect(),
            wildcards: passed_on(facts).map(|from| fingerprints.term(from)).collect(),
            has_value: facts.module_value.is_some(),
        }
    }
}

pub(super) fn passed_on(facts: &Facts) -> impl Iterator<Item = TermId> {
    facts.wildcards.iter().filter(|wildcard| wildcard.reexported).map(|wildcard| wildcard.from)
}

fn file_of(project: &Project<'_>, unit: &Unit, module: TermId) -> Option<usize> {
    // A language whose modules are types writes a wildcard on "a value of that type".
    let module = if let Term::Typed(ty) = *unit.term(module) { ty } else { module };
    let Term::Module(import) = *unit.term(module) else { return None };
    match unit.links.modules.get(import.index())? {
        Located::File(path) | Located::Package { file: Some(path), .. } => {
            project.index_of(path).filter(|&file| project.unit(file).is_some())
        }
        _ => None,
    }
}

/// The deepest folder of `path` that is `folder` or holds it.
pub(super) fn shared_folder<'p>(folder: &str, path: &'p str) -> &'p str {
    let holds = |above: &&str| {
        folder.strip_prefix(*above).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    folders_of(path).take_while(holds).last().unwrap_or("")
}
