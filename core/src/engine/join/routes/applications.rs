//! Gives a route the prefix and the version of its application, where no call mounts its router.

use std::collections::BTreeMap;

use super::path::{is_covered, whole};
use super::places::outward;
use super::routers::Way;
use crate::engine::Project;
use crate::engine::outline::routes::{Endpoint, Fragment, Settings, Tie};
use crate::engine::work::count_step;

/// Sorted by name and folder.
pub(super) struct Applications<'t>(Vec<Application<'t>>);

/// What the files of one folder set up.
struct Application<'t> {
    name: &'t str,
    /// With a slash at its end.
    folder: String,
    file: usize,
    settings: Settings,
    /// A call without settings makes it. Otherwise the folder only adjusts another's.
    is_made: bool,
}

impl<'t> Applications<'t> {
    pub(super) fn new(ties: &[(usize, &'t Tie)], project: &Project<'_>) -> Self {
        let mut by_folder = BTreeMap::new();
        for &(file, tie) in ties {
            let Tie::Application { name, settings } = tie else { continue };
            let path = &project.entry(file).path;
            let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
            let application = by_folder.entry((name, folder)).or_insert_with(|| Application {
                name,
                folder: folder.to_owned(),
                file,
                settings: Settings::default(),
                is_made: false,
            });
            application.settings.add(settings);
            application.is_made |= *settings == Settings::default();
        }
        // `src/main.ts` may leave the work to `src/setup/app.ts`.
        let mut all = Self(Vec::new());
        for one in by_folder.into_values() {
            match all.holder(one.name, &one.folder).filter(|_| !one.is_made) {
                Some(outer) => all.0[outer].settings.add(&one.settings),
                None => all.0.push(one),
            }
        }
        all
    }

    /// The position of the innermost one whose folder holds a path.
    fn holder(&self, name: &str, path: &str) -> Option<usize> {
        prefixes(path).find_map(|folder| {
            self.0.binary_search_by(|it| (it.name, &*it.folder).cmp(&(name, folder))).ok()
        })
    }

    /// The one that holds a file, or else those that share the most folders with it.
    fn nearest(&self, name: &str, path: &str) -> &[Application<'t>] {
        let below = |folder: &str| {
            let rest =
                &self.0[self.0.partition_point(|it| (it.name, &*it.folder) < (name, folder))..];
            &rest[..rest.partition_point(|it| it.name == name && it.folder.starts_with(folder))]
        };
        match self.holder(name, path) {
            Some(at) => &self.0[at..=at],
            None => prefixes(path).map(below).find(|all| !all.is_empty()).unwrap_or_default(),
        }
    }

    /// The paths that a way has, each with the file of its application.
    pub(super) fn paths(
        &self,
        way: Way<'_>,
        endpoint: &Endpoint,
        project: &Project<'_>,
    ) -> Vec<(Vec<Fragment>, Option<usize>)> {
        let Some((from, name, versions)) = way.within else { return vec![(way.path, way.top)] };
        let nearest = self.nearest(name, &project.entry(from).path);
        if nearest.is_empty() {
            return vec![(way.path, way.top)];
        }
        let mut paths = Vec::new();
        for &Application { file, ref settings, .. } in nearest {
            count_step();
            let path = whole(&way.path, endpoint.traits);
            let excepts =
                |pattern| is_covered(&path, &whole(std::slice::from_ref(pattern), endpoint.traits));
            let prefix = settings.prefix.as_ref().filter(|_| !settings.except.iter().any(excepts));
            let versions =
                endpoint.versions.as_deref().or(versions).or(settings.versions.as_deref());
            let none = [String::new()];
            for version in versions.filter(|all| !all.is_empty()).unwrap_or(&none) {
                let mark = settings.version_mark.as_ref().filter(|_| !version.is_empty());
                let version = mark.map(|mark| Fragment::text(&format!("{mark}{version}")));
                let head = prefix.cloned().into_iter().chain(version);
                paths.push((head.chain(way.path.iter().cloned()).collect(), Some(file)));
            }
        }
        paths
    }
}

/// The folders above a path, from its own to the root, each with its slash.
fn prefixes(path: &str) -> impl Iterator<Item = &str> {
    outward(path).map(|folder| if folder.is_empty() { "" } else { &path[..=folder.len()] })
}

impl Settings {
    fn add(&mut self, more: &Self) {
        self.prefix = self.prefix.take().or_else(|| more.prefix.clone());
        self.except.extend_from_slice(&more.except);
        self.versions = self.versions.take().or_else(|| more.versions.clone());
        self.version_mark = self.version_mark.take().or_else(|| more.version_mark.clone());
    }
}
