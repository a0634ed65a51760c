//! Finds the repository that a folder belongs to.

use std::path::{Path, PathBuf};
use std::{env, io};

use crate::home::FOLDER;
use crate::{Error, Result, real_path};

/// The nearest folder upward that holds `.ctxgraph/` or `.git`, else `start` itself, as a canonical
/// path. A home folder or the root of the file system is refused unless it holds `.ctxgraph/`.
pub fn find_root(start: &Path) -> Result<PathBuf> {
    let start = canonical_folder(start)?;
    let home = env::home_dir().and_then(|home| real_path(home).ok());
    choose(&start, home.as_deref())
}

pub(crate) fn canonical_folder(path: &Path) -> Result<PathBuf> {
    let folder = real_path(path).map_err(|cause| Error::io("open", path, cause))?;
    if !folder.is_dir() {
        return Err(Error::io("open", path, io::ErrorKind::NotADirectory.into()));
    }
    Ok(folder)
}

fn choose(start: &Path, home: Option<&Path>) -> Result<PathBuf> {
    let too_wide = |folder: &Path| match folder.parent() {
        None => Some("the root of the file system"),
        Some(_) => (Some(folder) == home).then_some("your home folder"),
    };
    // A `.git` in the home folder holds dotfiles. It does not make every project below one repository.
    let is_root = |folder: &&Path| {
        folder.join(FOLDER).is_dir() || (folder.join(".git").exists() && too_wide(folder).is_none())
    };
    match (start.ancestors().find(is_root), too_wide(start)) {
        (Some(root), _) => Ok(root.to_owned()),
        (None, Some(what)) => Err(Error::NotARepository { path: start.to_owned(), what }),
        (None, None) => Ok(start.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_home_folder_counts_only_with_our_folder() {
        let temp = tempfile::tempdir().unwrap();
        let (home, project) = (temp.path(), temp.path().join("project"));
        fs::create_dir_all(project.join("src")).unwrap();
        fs::create_dir(home.join(".git")).unwrap();
        assert!(matches!(choose(home, Some(home)), Err(Error::NotARepository { .. })));
        assert_eq!(choose(&project, Some(home)).unwrap(), project);

        fs::create_dir(home.join(FOLDER)).unwrap();
        assert_eq!(choose(&project, Some(home)).unwrap(), home);
        fs::write(project.join(".git"), "gitdir: elsewhere").unwrap();
        assert_eq!(choose(&project.join("src"), Some(home)).unwrap(), project);
    }
}
