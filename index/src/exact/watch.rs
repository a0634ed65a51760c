//! Watches what a compiler read but the index does not hold: an ignored or vendored file, a
//! manifest, the names in a folder, or the absence of a file.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::answers::{Input, Listing, checksum};
use crate::scan::{Stamp, read_file};

const MAX_INPUT_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Watch {
    pub(super) input: Input,
    stamp: Stamp,
    /// The batch, and the unit in it, that a change expires.
    pub(super) batch: u64,
    pub(super) unit: usize,
}

impl Watch {
    pub(super) fn new(input: Input, batch: u64, unit: usize) -> Self {
        Self { input, stamp: Stamp::DOUBTFUL, batch, unit }
    }

    /// Whether the stamp alone shows that nothing has changed.
    pub fn is_quiet(&self, root: &Path) -> bool {
        self.stamp.holds(&root.join(&self.input.path))
    }

    /// Whether the input is still what the compiler read. It renews the stamp.
    pub(super) fn holds(&mut self, root: &Path) -> bool {
        if self.is_quiet(root) {
            return true;
        }
        let path = root.join(&self.input.path);
        self.stamp = Stamp::take(&path);
        let now = match &self.input.listing {
            Some(listing) => Some(checksum(&names(&path, listing))),
            None => content(&path).map(|bytes| checksum(&bytes)),
        };
        now == self.input.checksum
    }
}

pub(super) fn content(path: &Path) -> Option<Vec<u8>> {
    read_file(path, true, MAX_INPUT_BYTES).1.ok()
}

fn names(folder: &Path, Listing { suffix, except }: &Listing) -> Vec<u8> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<Vec<u8>> = entries.map(|e| e.file_name().into_encoded_bytes()).collect();
    names.retain(|name| {
        name.ends_with(suffix.as_bytes())
            && (except.is_empty() || !name.ends_with(except.as_bytes()))
    });
    names.sort_unstable();
    names.iter().flat_map(|name| name.iter().chain(b"/")).copied().collect()
}
