//! Gives a router to the functions that a call loads from a folder, each below its subfolder.

use crate::engine::Project;
use crate::engine::outline::routes::{FileRoutes, Fragment, Tie};

/// What the loaders amount to, each with the file that loads.
pub(super) fn ties(files: &[(usize, FileRoutes)], project: &Project<'_>) -> Vec<(usize, Tie)> {
    let all = || files.iter().flat_map(|(file, routes)| routes.ties.iter().map(|tie| (*file, tie)));
    let exported = all().filter_map(|(file, tie)| match tie {
        Tie::Exports { holder } => Some((project.entry(file).path.as_str(), *holder)),
        _ => None,
    });
    let exported: Vec<_> = exported.collect();
    let mut ties = Vec::new();
    for (file, tie) in all() {
        let Tie::Loads { folder, spot } = tie else { continue };
        let first = exported.partition_point(|(path, _)| *path < folder.as_str());
        let inside = exported[first..]
            .iter()
            .map_while(|(path, holder)| Some((path.strip_prefix(folder)?, *holder)));
        for (path, holder) in inside {
            // The folder `_id` stands for the parameter `id`.
            let folders = path.rsplit_once('/').map_or("", |(folders, _)| folders);
            let prefix = Fragment::text(&format!("/{folders}").replace("/_", "/:"));
            let spot = spot.below(&Vec::from_iter((!folders.is_empty()).then_some(prefix)));
            ties.push((file, Tie::Holds { holder, spot, texts: Vec::new() }));
        }
    }
    ties
}
