//! Compares the tree with the catalog. This is all that a read pays when nothing has changed: one
//! `stat` for each source file, folder, ignore file and manifest.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::Settings;
use crate::scan::Stamp;
use crate::store::Catalog;

/// What may have changed.
#[derive(Debug, Default)]
pub(crate) struct Doubts {
    /// Then so may everything else.
    pub settings: bool,
    /// Which files there are.
    pub listing: bool,
    /// The paths of source files and manifests.
    pub contents: FxHashSet<String>,
    /// A language failed last time for a cause that may have passed.
    pub links: bool,
    /// Something else that a compiler read.
    pub exact: bool,
}

impl Doubts {
    pub fn everything() -> Self {
        Self { settings: true, listing: true, ..Self::default() }
    }

    pub fn about(catalog: &Catalog, root: &Path, settings: &Settings) -> Self {
        if catalog.settings != settings.digest {
            return Self::everything();
        }
        let mut full = root.to_owned();
        let mut moved = |path: &str, stamp: Stamp| {
            root.clone_into(&mut full);
            full.push(path);
            !stamp.holds(&full)
        };
        let listing = catalog.watched.iter().any(|watched| moved(&watched.path, watched.stamp));
        let sources = catalog.files.iter().map(|record| (&record.path, record.stamp));
        let manifests = catalog.linkers.iter().flat_map(|linker| &linker.manifests);
        let contents = sources
            .chain(manifests.map(|manifest| (&manifest.path, manifest.stamp)))
            .filter(|&(path, stamp)| moved(path, stamp))
            .map(|(path, _)| path.clone())
            .collect();
        let links = catalog.linkers.iter().any(|linker| linker.retry);
        let exact = !catalog.exact.iter().all(|watch| watch.is_quiet(root));
        Self { settings: false, listing, contents, links, exact }
    }

    pub fn is_empty(&self) -> bool {
        !self.listing && !self.links && !self.exact && self.contents.is_empty()
    }

    pub fn cover(&self, path: &str) -> bool {
        self.settings || self.contents.contains(path)
    }
}
