//! Gives a new store the text index of the store that it starts from.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::reader::COMMIT_FILE;
use crate::home::{self, is_real_folder, plain_file};
use crate::scan::{Stamp, Status};

/// Copies one whole commit or nothing. The next search then indexes only the files that differ.
pub(crate) fn copy_text_index(from: &Path, to: &Path) {
    if is_real_folder(from) && !matches!(copy_files(from, to), Ok(true)) {
        let _ = home::remove(to);
    }
}

/// It takes no lock. A writer removes a commit's files only after the next commit, so the copy is
/// whole if there was none meanwhile.
fn copy_files(from: &Path, to: &Path) -> io::Result<bool> {
    let commit = || Status::at(&from.join(COMMIT_FILE)).map(|file| Stamp::of(&file));
    let before = commit()?;
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let mut file = plain_file(false).read(true).open(from.join(&name))?;
        if !Status::of(&file).is_ok_and(|status| status.is_file && status.is_own()) {
            return Ok(false);
        }
        io::copy(&mut file, &mut File::create_new(to.join(name))?)?;
    }
    Ok(commit()? == before)
}
