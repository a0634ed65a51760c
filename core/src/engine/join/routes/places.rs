//! Chooses among the routes that fit a request equally well, by where they lie.
//!
//! Each of a thousand services may have a `/health`, and a test that requests it.

use rustc_hash::FxHashMap;

use super::served::Served;
use crate::engine::Project;
use crate::engine::project::folders_of;

/// Each list of routes is sorted.
#[derive(Default)]
pub(super) struct Places {
    in_file: FxHashMap<usize, Vec<usize>>,
    /// By the path of each folder above the route or its application.
    below: FxHashMap<String, Vec<usize>>,
    /// By the name of each folder above the route.
    inside: FxHashMap<String, Vec<usize>>,
}

impl Places {
    pub(super) fn new(chosen: &[usize], routes: &[Served], project: &Project<'_>) -> Self {
        let mut places = Self::default();
        for &route in chosen {
            let add =
                |list: &mut Vec<usize>| list.extend((list.last() != Some(&route)).then_some(route));
            let Served { file, application, .. } = routes[route];
            let [own, outer] = [file, application].map(|it| project.entry(it).path.as_str());
            add(places.in_file.entry(file).or_default());
            for folder in folders_of(own).chain(folders_of(outer)).chain([""]) {
                add(places.below.entry(folder.to_owned()).or_default());
            }
            for name in own.rsplit('/').skip(1) {
                add(places.inside.entry(name.to_owned()).or_default());
            }
        }
        places
    }

    /// Those in the file itself, or else those that share the most folders with it.
    pub(super) fn nearest(&self, file: usize, project: &Project<'_>) -> &[usize] {
        let below = || outward(&project.entry(file).path).find_map(|it| self.below.get(it));
        self.in_file.get(&file).or_else(below).map_or(&[], Vec::as_slice)
    }

    /// Those below any folder of this name.
    pub(super) fn inside(&self, name: &str) -> Option<&[usize]> {
        self.inside.get(name).map(Vec::as_slice)
    }
}

/// The folders above a path, from its own to the root, which is empty.
pub(super) fn outward(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..slash]).chain([""])
}
