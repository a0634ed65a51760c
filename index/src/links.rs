//! The places outside a repository that its symbolic links may lead to.
//!
//! A link and `follow_symlinks` can both come with a clone, so neither says what the user wants.
//! That is kept in the user's own data folder, for one repository and one target at a time.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::home::{self, UserFolder};
use crate::root::canonical_folder;
use crate::{Error, Result, real_path};

/// The files and folders that this user lets the links of one repository lead to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AllowedLinks {
    /// Canonical, as the targets are.
    root: PathBuf,
    targets: BTreeSet<PathBuf>,
}

impl AllowedLinks {
    /// A record that is absent or damaged allows nothing.
    pub fn load(root: &Path) -> Result<Self> {
        let root = canonical_folder(root)?;
        let bytes = record_of(&root).ok().and_then(|record| fs::read(record).ok());
        let stored = bytes.and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        let own = stored.filter(|stored| stored.root == root);
        Ok(Self { root, targets: own.map(|own| own.targets).unwrap_or_default() })
    }

    pub fn targets(&self) -> impl Iterator<Item = &Path> {
        self.targets.iter().map(PathBuf::as_path)
    }

    /// Allows the place that `link` leads to now, and gives it. If the link is later made to lead
    /// elsewhere, it is refused again.
    pub fn allow(&mut self, link: &Path) -> Result<PathBuf> {
        let target = real_path(link).map_err(|cause| Error::io("follow", link, cause))?;
        if is_inside(&self.root, &target) {
            let message = format!("{} does not lead out of the repository", link.display());
            return Err(Error::Setting(message));
        }
        self.targets.insert(target.clone());
        self.save().map(|()| target)
    }

    /// Takes back what [`Self::allow`] gave. `path` is the link or its target, which need not exist.
    pub fn revoke(&mut self, path: &Path) -> Result<PathBuf> {
        let target = real_path(path).unwrap_or_else(|_| path.to_owned());
        if !self.targets.remove(&target) {
            return Err(Error::Setting(format!("{} is not an allowed target", target.display())));
        }
        self.save().map(|()| target)
    }

    /// Where `path` really lies, if that is neither in the repository nor allowed.
    pub(crate) fn forbidden_target(&self, path: &Path) -> io::Result<Option<PathBuf>> {
        let target = real_path(path)?;
        let is_allowed = target.ancestors().any(|above| self.targets.contains(above));
        Ok((!is_allowed && !is_inside(&self.root, &target)).then_some(target))
    }

    fn save(&self) -> Result<()> {
        let record = record_of(&self.root)?;
        let failed = |cause| Error::io("write", &record, cause);
        let json = serde_json::to_string_pretty(self).map_err(|cause| failed(cause.into()))?;
        record.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
        home::replace(&record, &json)
    }
}

/// A `.git` folder counts as outside: it is the user's, and its config may hold a token.
fn is_inside(root: &Path, target: &Path) -> bool {
    let inner = target.strip_prefix(root);
    inner.is_ok_and(|inner| !inner.iter().any(|name| name.eq_ignore_ascii_case(".git")))
}

fn record_of(root: &Path) -> Result<PathBuf> {
    // Each ancestor counts, since a link inside the repository may lead out of it again.
    let in_root = |above: &Path| real_path(above).is_ok_and(|real| real.starts_with(root));
    let record = UserFolder::Data.entry("allowed-links", root);
    record.filter(|record| !record.ancestors().any(in_root)).ok_or_else(|| {
        let message = "allowed links must be kept outside the repository: set XDG_DATA_HOME to a \
                       folder outside it";
        Error::Setting(message.to_owned())
    })
}
