//! Chooses among the files of a scope that export one name, by the
//! [search path](crate::facts::Facts::search_path) of the file that asks.

use std::cmp::Reverse;

use super::view::Units;
use super::{Resolver, UnitRef};
use crate::Located;
use crate::engine::reads::Sym;

impl<'a> Resolver<'a> {
    /// The one that `from` means. If several are equally near, it is not known, and none is left.
    pub(super) fn on_search_path(&mut self, mut units: Units<'a>, from: UnitRef<'a>) -> Units<'a> {
        if units.len() > 1 && from.facts.search_path.is_some() {
            self.read(from, Sym::WHOLE);
            let best = units.iter().map(|unit| distance(from, &unit.path)).min();
            units.retain(|unit| Some(distance(from, &unit.path)) == best);
            if units.len() > 1 {
                units.clear();
            }
        }
        units
    }
}

/// How far a file is from another: first along its search path, then in the tree.
pub(super) fn distance(from: UnitRef<'_>, path: &str) -> (usize, Reverse<usize>) {
    let located = from.facts.search_path.and_then(|it| from.0.links.modules.get(it.index()));
    let folders = match located {
        Some(Located::Package { folders, .. }) => &folders[..],
        _ => &[],
    };
    let holds = |folder: &String| {
        folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
    };
    let shared = from.path.split('/').zip(path.split('/')).take_while(|(a, b)| a == b).count();
    (folders.iter().position(holds).unwrap_or(usize::MAX), Reverse(shared))
}
