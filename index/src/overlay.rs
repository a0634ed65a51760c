//! Other contents for some files, to lay over a snapshot: a commit's old texts, or unsaved ones.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use crate::scan::{ReadError, Stamp, read_file};

/// Files to change, add or remove in [`Snapshot::with_overlay`](crate::Snapshot::with_overlay).
///
/// A path starts at the root and has `/` between its parts. It may name a source file, a manifest or
/// any other file. The ignore rules are always those on disk, and a path that they leave out stays out.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// `None` for a file that is removed.
    files: BTreeMap<String, Option<Arc<[u8]>>>,
}

impl Overlay {
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a file this text, as an editor holds it.
    pub fn set_text(&mut self, path: impl Into<String>, text: &str) -> &mut Self {
        // A byte order mark outranks any encoding that the text itself declares.
        let mark = if text.is_ascii() || text.starts_with('\u{feff}') { "" } else { "\u{feff}" };
        self.set_bytes(path, [mark, text].concat().into_bytes())
    }

    /// Gives a file these bytes, which are decoded as if they were on disk.
    pub fn set_bytes(&mut self, path: impl Into<String>, bytes: Vec<u8>) -> &mut Self {
        self.files.insert(path.into(), Some(bytes.into()));
        self
    }

    pub fn remove(&mut self, path: impl Into<String>) -> &mut Self {
        self.files.insert(path.into(), None);
        self
    }

    /// Each path, with whether it has a file.
    pub(crate) fn paths(&self) -> impl Iterator<Item = (&str, bool)> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), bytes.is_some()))
    }

    pub(crate) fn covers(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// Both overlays in one. Where they share a path, `top` wins.
    pub(crate) fn under(&self, top: &Self) -> Self {
        let mut both = self.clone();
        both.files.extend(top.files.clone());
        both
    }

    /// As [`read_file`], but the overlay comes before the disk.
    pub(crate) fn read(
        &self,
        root: &Path,
        path: &str,
        follow: bool,
        limit: u64,
    ) -> (Stamp, Result<Vec<u8>, ReadError>) {
        let read = match self.files.get(path) {
            None => return read_file(&root.join(path), follow, limit),
            Some(None) => Err(ReadError::Io(io::ErrorKind::NotFound.into())),
            Some(Some(bytes)) if bytes.len() as u64 > limit => {
                Err(ReadError::TooLarge(bytes.len() as u64))
            }
            Some(Some(bytes)) => Ok(bytes.to_vec()),
        };
        (Stamp::DOUBTFUL, read)
    }
}
