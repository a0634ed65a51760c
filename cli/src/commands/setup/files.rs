//! Changes one of the user's files whole or not at all, and only inside the repository.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    Created,
    Updated,
    /// It needed no change.
    Kept,
    /// It needed a change that could not be made.
    Skipped,
}

impl Outcome {
    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::Created => "created",
            Self::Updated => "updated",
            Self::Kept => "kept",
            Self::Skipped => "skipped",
        }
    }
}

/// `change` gets the file's text if there is a file, and gives the new text if one is needed.
pub(super) fn edit(
    root: &Path,
    path: &str,
    change: impl FnOnce(Option<&str>) -> Result<Option<String>>,
) -> Result<Outcome> {
    let path = inside(root, &root.join(path))?;
    ensure!(path.is_file() || !path.exists(), "it is not a file");
    let old = match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        read => Some(read.context("cannot read it")?),
    };
    let Some(new) = change(old.as_deref())? else { return Ok(Outcome::Kept) };
    replace(&path, &new).context("cannot write it")?;
    Ok(if old.is_some() { Outcome::Updated } else { Outcome::Created })
}

/// Where a path really lies. A link that came with a clone must not steer a write elsewhere.
fn inside(root: &Path, path: &Path) -> Result<PathBuf> {
    let existing = path.ancestors().find(|path| path.symlink_metadata().is_ok()).unwrap_or(root);
    let mut real =
        ctxgraph_index::real_path(existing).context("a link on its way leads nowhere")?;
    ensure!(real.starts_with(root), "a link leads it out of the repository");
    real.extend(path.strip_prefix(existing)?);
    Ok(real)
}

fn replace(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    // The builder's own files are private to the user; this one gets the usual permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}
