//! Compares the tree with the catalog. This is all that a read pays when nothing has changed: one
//! `stat` for each source file, folder, ignore file and manifest.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::Settings;
use crate::Overlay;
use crate::scan::Stamp;
use crate::store::Catalog;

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

    pub fn find(catalog: &Catalog, root: &Path, settings: &Settings) -> Self {
        if catalog.settings != settings.digest {
            return Self::everything();
        }
        let mut full = root.to_owned();
        let mut differs = |path: &str, stamp: Stamp| {
            root.clone_into(&mut full);
            full.push(path);
            !stamp.holds(&full)
        };
        let listing = catalog.watched.iter().any(|watched| differs(&watched.path, watched.stamp));
        let sources = catalog.files.iter().map(|record| (&record.path, record.stamp));
        let manifests = catalog.linkers.iter().flat_map(|linker| &linker.manifests);
        let contents = sources
            .chain(manifests.map(|manifest| (&manifest.path, manifest.stamp)))
            .filter(|&(path, stamp)| differs(path, stamp))
            .map(|(path, _)| path.clone())
            .collect();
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
