//! Chooses the command that `.mcp.json` starts, so that it still starts this program tomorrow.
//!
//! It is never `uvx NAME` or `npx NAME`. The file is often committed, and such a command would make
//! each teammate download and run whatever a registry holds under that name.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

pub(super) const NAME: &str = "ctxgraph";
/// The npm package whose script starts the binary.
const NPM_LAUNCHER: &str = "node_modules/ctxgraph-cli";

pub(super) enum Program {
    /// The bare name starts this program. Only this form works for a whole team.
    OnPath,
    /// The program stays where it is, as in an unpacked archive.
    At(PathBuf),
    /// `uvx` and `npx` run the program from a cache that they may empty, so it needs a copy.
    Copy { from: PathBuf, to: PathBuf },
}

impl Program {
    pub(super) fn find() -> Result<Self> {
        let own = env::current_exe().context("cannot tell where this program lies")?;
        let path = env::var_os("PATH").unwrap_or_default();
        // `uvx` and `npx` put their cache on PATH, but only while this command runs.
        let mut found = env::split_paths(&path)
            .filter(|folder| folder.is_absolute() && !is_in_environment(folder))
            .map(|folder| folder.join(file_name()));
        if found.find(|file| file.is_file()).is_some_and(|first| starts(&first, &own)) {
            return Ok(Self::OnPath);
        }
        if !own.parent().is_some_and(is_in_environment) {
            return Ok(Self::At(own));
        }
        let to = place_of_copy().context("there is no home folder to copy this program to")?;
        Ok(Self::Copy { from: own, to })
    }

    pub(super) fn command(&self) -> String {
        match self {
            Self::OnPath => NAME.to_owned(),
            Self::At(path) | Self::Copy { to: path, .. } => path.to_string_lossy().into_owned(),
        }
    }

    /// Makes or renews the copy, if one is needed, and says so if it did.
    pub(super) fn keep(&self) -> Result<Option<String>> {
        match self {
            Self::Copy { from, to } if !have_same_bytes(from, to) => {
                copy(from, to)
                    .with_context(|| format!("cannot copy ctxgraph to {}", to.display()))?;
                Ok(Some("this version was copied to that path".to_owned()))
            }
            _ => Ok(None),
        }
    }
}

/// Whether a path can be given up without loss: it leads nowhere, as a teammate's does, or it is the
/// copy that `setup` made. Any other program may be one that the user chose.
pub(super) fn is_spent(command: &str) -> bool {
    // The path comes from the repository, and on Windows even a look at `\\host\share` or
    // `\??\UNC\host` would reach the network.
    let is_remote = [r"\", "//", r"/\", "/?"].iter().any(|start| command.starts_with(start));
    let path = Path::new(command);
    !is_remote && (!path.is_file() || place_of_copy().is_some_and(|copy| copy == path))
}

fn file_name() -> String {
    format!("{NAME}{}", env::consts::EXE_SUFFIX)
}

fn place_of_copy() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_DATA_HOME").map(PathBuf::from).into_iter();
    let data = chosen.chain(dirs::data_local_dir()).find(|folder| folder.is_absolute())?;
    Some(data.join(NAME).join("bin").join(file_name()))
}

/// Whether a folder is the `bin` of a Python virtual environment, or lies in `node_modules`.
fn is_in_environment(folder: &Path) -> bool {
    folder.with_file_name("pyvenv.cfg").is_file() || folder.iter().any(|it| it == "node_modules")
}

/// Whether `file` starts the program `own`, and not another version or another tool of that name.
/// `pipx install` makes a link or a copy, and `npm install --global` a link to the launcher.
fn starts(file: &Path, own: &Path) -> bool {
    let launches = |real: PathBuf| {
        let package = real.parent().filter(|folder| folder.ends_with(NPM_LAUNCHER));
        package.and_then(Path::parent).is_some_and(|modules| own.starts_with(modules))
    };
    have_same_bytes(file, own) || file.canonicalize().is_ok_and(launches)
}

fn have_same_bytes(one: &Path, other: &Path) -> bool {
    let size = |path: &Path| path.metadata().ok().map(|found| found.len());
    size(one) == size(other)
        && matches!((fs::read(one), fs::read(other)), (Ok(one), Ok(other)) if one == other)
}

/// The old copy may be running as a server, so it is replaced and not written over.
fn copy(from: &Path, to: &Path) -> Result<()> {
    let folder = to.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(&fs::read(from)?)?;
    draft.as_file().set_permissions(from.metadata()?.permissions())?;
    draft.as_file().sync_all()?;
    draft.persist(to).map_err(|failure| failure.error)?;
    Ok(())
}
