//! The text files that are not in the graph: how they are read, and the filters of their words.
//!
//! A filter counts only while its file's stamp holds, and any other file is searched as it is on
//! disk. So the filters only save time: an answer is fresh however old they are.

use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::decode::decode;
use crate::home::plain_file;
use crate::scan::{ReadError, Stamp};
use crate::store::{Key, View, from_bytes};
use crate::{Config, Overlay, Result, SkipReason};

/// A larger file is not searched, unless the config allows larger source files.
const MAX_TEXT_BYTES: u64 = 32 << 20;

/// This much of a file tells whether it is binary.
const HEAD_BYTES: u64 = 16 << 10;

/// The words of one file. A binary file has an empty filter.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct TextWords<'a> {
    pub path: &'a str,
    pub stamp: Stamp,
    pub filter: &'a [u8],
}

/// By path.
pub(crate) fn stored_words(view: &View) -> Result<Vec<TextWords<'_>>> {
    view.get(Key::Texts)?.map_or(Ok(Vec::new()), from_bytes)
}

/// The words of a file, if it is still what it was when they were stored.
pub(crate) fn current<'a>(all: &[TextWords<'a>], root: &Path, path: &str) -> Option<TextWords<'a>> {
    let words = all[all.binary_search_by(|words| words.path.cmp(path)).ok()?];
    words.stamp.holds(&root.join(path)).then_some(words)
}

/// The text of a file, or `None` if it is binary or gone.
pub(crate) fn read_text(
    root: &Path,
    overlay: &Overlay,
    config: &Config,
    path: &str,
) -> (Stamp, Result<Option<String>, SkipReason>) {
    let (follow, limit) = (config.follow_symlinks, config.max_bytes().max(MAX_TEXT_BYTES));
    let (mut stamp, mut read) = overlay.read(root, path, follow, HEAD_BYTES);
    if matches!(read, Err(ReadError::TooLarge(_))) {
        if !overlay.covers(path) && starts_as_binary(&root.join(path), follow) {
            return (stamp, Ok(None));
        }
        (stamp, read) = overlay.read(root, path, follow, limit);
    }
    let text = match read {
        Ok(bytes) => Ok(as_text(bytes)),
        Err(ReadError::Io(cause)) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(ReadError::Io(cause)) => Err(SkipReason::unreadable(&cause)),
        Err(ReadError::NotAFile) => Err(SkipReason::NotAFile),
        Err(ReadError::TooLarge(size)) => Err(SkipReason::TooLarge { size, limit }),
    };
    (stamp, text)
}

fn starts_as_binary(path: &Path, follow: bool) -> bool {
    let mut head = Vec::new();
    let file = plain_file(follow).read(true).open(path);
    file.and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).is_ok()
        && as_text(head).is_none()
}

/// As for git and grep, a NUL near its start makes a file binary.
fn as_text(bytes: Vec<u8>) -> Option<String> {
    decode(bytes)
        .filter(|text| !text[..text.floor_char_boundary(HEAD_BYTES as usize)].contains('\0'))
}
