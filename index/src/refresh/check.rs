//! Compares the tree with the catalog. This is all that a read pays when nothing has changed: one
//! `stat` for each source file, folder, ignore file and manifest.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashSet;

use super::Settings;
use crate::Overlay;
use crate::scan::Stamp;
use crate::store::Catalog;
use crate::workers::together;

/// Starting a thread costs about as much as a hundred of these.
pub(super) const STAMPS_PER_THREAD: usize = 250;

/// What may have changed since the last refresh. A stamp that differs proves nothing: `touch a.py`
/// puts the file here, and the update then finds that its bytes are the same.
#[derive(Debug, Default)]
pub(crate) struct PossibleChanges {
    /// The config, the flags or the languages differ, so every file must be looked at.
    pub settings: bool,
    /// Files may have come or gone.
    pub listing: bool,
    /// The source files and manifests whose bytes may differ.
    pub contents: FxHashSet<String>,
    /// Linking failed last time for a passing cause, such as a timeout, and is tried again.
    pub links: bool,
    /// A file that exact answers rest on may differ, and it is no source file: `go.sum`, say.
    pub exact: bool,
}

impl PossibleChanges {
    pub fn everything() -> Self {
        Self { settings: true, listing: true, ..Self::default() }
    }

    /// This thread does the work of `meanwhile` before it helps.
    pub fn find(
        catalog: &Catalog,
        root: &Path,
        settings: &Settings,
        meanwhile: &(dyn Fn() + Sync),
    ) -> Self {
        if catalog.settings != settings.digest {
            return Self::everything();
        }
        let watched: Vec<_> = catalog.watched.iter().map(|it| (&*it.path, it.stamp)).collect();
        let sources = catalog.files.iter().map(|record| (&*record.path, record.stamp));
        let manifests = catalog.linkers.iter().flat_map(|linker| &linker.manifests);
        let read: Vec<_> = sources.chain(manifests.map(|it| (&*it.path, it.stamp))).collect();
        let differing = differing(root, &[&watched[..], &read].concat(), meanwhile);
        let listing = differing.first().is_some_and(|&at| at < watched.len());
        let positions = differing.into_iter().filter_map(|at| at.checked_sub(watched.len()));
        let contents = positions.map(|at| read[at].0.to_owned()).collect();
        let links = catalog.linkers.iter().any(|linker| linker.retry);
        let exact = !catalog.exact.iter().all(|watch| watch.is_quiet(root));
        Self { settings: false, listing, contents, links, exact }
    }

    /// Only the overlay's files: the rest stays as the catalog has it, whatever is on disk by now.
    pub fn of_overlay(catalog: &Catalog, settings: &Settings, overlay: &Overlay) -> Self {
        if catalog.settings != settings.digest {
            return Self::everything();
        }
        let contents = overlay.paths().map(|(path, _)| path.to_owned()).collect();
        Self { contents, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        !self.listing && !self.links && !self.exact && self.contents.is_empty()
    }

    /// Whether the bytes of this file must be read again.
    pub fn includes(&self, path: &str) -> bool {
        self.settings || self.contents.contains(path)
    }
}

/// The positions of the stamps that no longer hold, in order.
fn differing(root: &Path, stamps: &[(&str, Stamp)], meanwhile: &(dyn Fn() + Sync)) -> Vec<usize> {
    let next = AtomicUsize::new(0);
    let shares = together(stamps.len() / STAMPS_PER_THREAD, |is_caller| {
        if is_caller {
            meanwhile();
        }
        let (mut full, mut found) = (root.to_owned(), Vec::new());
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some((path, stamp)) = stamps.get(at) else { return found };
            root.clone_into(&mut full);
            full.push(path);
            found.extend((!stamp.holds(&full)).then_some(at));
        }
    });
    let mut found = shares.concat();
    found.sort_unstable();
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stamp_that_differs_is_found_whichever_thread_has_it() {
        let temp = tempfile::tempdir().unwrap();
        let mut stamps = vec![("absent", Stamp::take(&temp.path().join("absent"))); 4321];
        let changed = [0, 999, 1000, 2160, 2161, 4320];
        changed.iter().for_each(|&at| stamps[at].1 = Stamp::DOUBTFUL);
        assert_eq!(differing(temp.path(), &stamps, &|| ()), changed);
    }
}
