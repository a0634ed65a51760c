//! Reads the repository's own libraries from `.ctxgraph/libraries/`.
//!
//! They are data: a stub is parsed as any source file is, and nothing is run. The folder may have
//! come with a clone, so no link in it is followed.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use ctxgraph_core::engine::check_libraries;
use ctxgraph_core::{Language, LibraryFile};
use xxhash_rust::xxh3::xxh3_64;

use crate::home::{self, is_real_folder};
use crate::scan::{ReadError, read_file};
use crate::store::to_bytes;
use crate::workers::contain;
use crate::{Error, Result, decode};

const FOLDER: &str = "libraries";
/// Every read hashes the whole folder, so it has to stay small.
const MAX_BYTES: u64 = 4 << 20;

#[derive(Default)]
pub(crate) struct TeamLibraries {
    /// The tables, and the files that some language reads, in the order of their names.
    pub files: Vec<LibraryFile>,
}

impl TeamLibraries {
    pub fn read(root: &Path, languages: &[Arc<dyn Language>]) -> Result<Self> {
        let own = root.join(home::FOLDER);
        let folder = own.join(FOLDER);
        if fs::symlink_metadata(&folder).is_err() || !is_real_folder(&own) {
            return Ok(Self::default());
        }
        if !is_real_folder(&folder) {
            return Err(fault("", 1, "this must be a folder, and not a link"));
        }
        let failed = |cause: io::Error| Error::io("read", &folder, cause);
        let mut names = Vec::new();
        for entry in fs::read_dir(&folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') {
                continue;
            } else if entry.file_type().map_err(failed)?.is_dir() {
                return Err(fault(&name, 1, "folders in here are not read: move its files up"));
            } else if is_table(&name) || languages.iter().any(|it| is_stub(&**it, &name)) {
                names.push(name);
            }
        }
        names.sort();

        let (mut files, mut budget) = (Vec::new(), MAX_BYTES);
        for name in names {
            let path = folder.join(&name);
            if fs::symlink_metadata(&path).is_ok_and(|found| found.is_symlink()) {
                return Err(fault(
                    &name,
                    1,
                    "this is a link, which is not followed: copy the file",
                ));
            }
            let bytes = read_file(&path, false, budget).1.map_err(|error| match error {
                ReadError::Io(cause) => Error::io("read", &path, cause),
                ReadError::TooLarge(_) => fault(&name, 1, "this takes the libraries past 4 MB"),
                ReadError::NotAFile => fault(&name, 1, "this is not a file"),
            })?;
            budget -= bytes.len() as u64;
            let text = decode(bytes).ok_or_else(|| fault(&name, 1, "this is not a text file"))?;
            files.push(LibraryFile::new(name, text));
        }
        Ok(Self { files })
    }

    /// A hash of all the files.
    pub fn digest(&self) -> u64 {
        xxh3_64(&to_bytes(&self.files))
    }

    /// The same, or 0 if none of them concerns this language.
    pub fn digest_for(&self, language: &dyn Language) -> u64 {
        if self.files.iter().any(|file| is_stub(language, &file.path)) { self.digest() } else { 0 }
    }

    /// Parses every stub, so it is done only before the graph is made with new settings.
    pub fn check(&self, languages: &[Arc<dyn Language>]) -> Result<()> {
        let languages: Vec<&dyn Language> = languages.iter().map(|language| &**language).collect();
        let checked = contain(|| check_libraries(&languages, &self.files));
        let checked =
            checked.map_err(|panic| fault("", 1, &format!("reading it failed: {panic}")))?;
        checked.map_err(|error| fault(&error.path, error.line, &error.message))
    }
}

fn is_table(name: &str) -> bool {
    name.ends_with(".toml")
}

fn is_stub(language: &dyn Language, name: &str) -> bool {
    language.extensions().iter().any(|extension| name.ends_with(&format!(".{}", extension.suffix)))
}

fn fault(name: &str, line: usize, message: &str) -> Error {
    let file = format!("{}/{FOLDER}/{name}", home::FOLDER);
    Error::Config { file, line, message: message.to_owned() }
}
