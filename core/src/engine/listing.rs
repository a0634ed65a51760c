//! A table of what a list of files exports, for a wildcard that is located to all of them.
//!
//! A framework may let every file of an application see the exports of hundreds of others. As with a
//! [`Barrel`](super::barrel::Barrel), a reader asks only the files that may have a name.

use super::barrel::{passed_on, shared_folder};
use super::project::Project;
use super::reads::{Origin, Sym};
use super::unit::{Table, row};

/// Files are given by their positions in the list.
pub(crate) struct Listing {
    /// Stands for all the files.
    pub(crate) origin: Origin,
    exporters: Table<Sym, usize>,
    /// Those that have to be asked for every name.
    unlisted: Vec<usize>,
}

impl Listing {
    pub(super) fn new(project: &Project<'_>, paths: &[String]) -> Self {
        let mut folder = paths.first().map_or("", String::as_str);
        let (mut exporters, mut unlisted) = (Table::default(), Vec::new());
        for (at, path) in paths.iter().enumerate() {
            folder = shared_folder(folder, path);
            match project.unit_at(path) {
                Some(unit)
                    if unit.facts.module_value.is_none()
                        && passed_on(&unit.facts).next().is_none() =>
                {
                    unit.export_names()
                        .for_each(|name| exporters.entry(name).or_default().push(at));
                }
                _ => unlisted.push(at),
            }
        }
        Self { origin: Origin::barrels(folder), exporters, unlisted }
    }

    /// Those that may have a name, in order.
    pub(crate) fn files_for(&self, name: Sym) -> Vec<usize> {
        let mut all = [row(&self.exporters, &name), &self.unlisted].concat();
        all.sort_unstable();
        all
    }
}
