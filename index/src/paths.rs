//! Paths on disk in one form, whatever the system.

use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

/// [`Path::canonicalize`], without the `\\?\` that it puts in front on Windows. Git, Go and browsers
/// do not take such a path, and no user writes one. The standard library adds it again where a path
/// is too long without. Any path that is compared with a root must come from here.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = path.as_ref().canonicalize()?;
    let plain = real.to_str().filter(|_| cfg!(windows)).and_then(without_verbatim_prefix);
    Ok(plain.map_or(real, PathBuf::from))
}

/// Finds how the disk spells a path, which is how the index does.
///
/// On macOS and Windows `SRC/Shop.py` opens `src/shop.py`, and on macOS an `é` of one character is
/// the same as one of two. A user, an editor and git may each hold any of these spellings.
pub struct Spellings<'a> {
    root: &'a Path,
    /// The names in each folder that has been listed.
    folders: FxHashMap<String, FxHashSet<String>>,
}

impl<'a> Spellings<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, folders: FxHashMap::default() }
    }

    /// `path` starts at the root and has `/` between its parts. Gives `None` if the disk spells it
    /// the same way. A name that opens nothing stays as it is, so on Linux every name does.
    pub fn other_than(&mut self, path: &str) -> Option<String> {
        let mut spelled = String::new();
        for name in path.split('/') {
            let folder = self.root.join(&spelled);
            let names = self.folders.entry(spelled.clone()).or_insert_with(|| names_in(&folder));
            let opens_another =
                !names.contains(name) && folder.join(name).symlink_metadata().is_ok();
            let wanted = opens_another.then(|| folded(name));
            let own = wanted.and_then(|wanted| names.iter().find(|own| folded(own) == wanted));
            spelled.extend([if spelled.is_empty() { "" } else { "/" }, own.map_or(name, |it| it)]);
        }
        (spelled != path).then_some(spelled)
    }
}

/// Whether a path that is joined to a folder stays below it, links aside.
pub(crate) fn stays_below(path: &str) -> bool {
    stays_below_on(cfg!(windows), path)
}

/// On Windows, `C:/a`, `..\a` and `\\host\share` all leave, and no name has a colon.
fn stays_below_on(is_windows: bool, path: &str) -> bool {
    let is_separator = |c: char| c == '/' || (is_windows && c == '\\');
    let leaves = |name: &str| name == ".." || (is_windows && name.contains(':'));
    !path.starts_with(is_separator) && !path.split(is_separator).any(leaves)
}

/// The same for any two spellings that a file system may take for one name.
pub(crate) fn folded(path: &str) -> String {
    if path.is_ascii() {
        return path.to_ascii_lowercase();
    }
    path.nfd().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

fn names_in(folder: &Path) -> FxHashSet<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// `None` if the path has no other form, as with a volume that has no drive letter.
fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}")),
        None => (rest.get(1..3) == Some(r":\")).then(|| rest.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_composition_are_folded_and_nothing_else() {
        assert_eq!(folded("Src/CAF\u{c9}.py"), folded("src/cafe\u{301}.PY"));
        assert_eq!(folded("\u{39f}\u{394}\u{39f}\u{3a3}"), folded("\u{3bf}\u{3b4}\u{3bf}\u{3c2}"));
        assert_ne!(folded("caf\u{e9}.py"), folded("cafe.py"));
    }

    #[test]
    fn windows_has_more_ways_out_of_a_folder() {
        let stays = |path| [false, true].map(|is_windows| stays_below_on(is_windows, path));
        for path in ["", "./a/b.py", "a..b/..c", r"a\b.py"] {
            assert_eq!(stays(path), [true, true], "{path}");
        }
        for path in ["C:/a", "C:a", r"..\a", r"a\..\..\b", r"\a", r"\\host\share\a"] {
            assert_eq!(stays(path), [true, false], "{path}");
        }
        for path in ["/a", "..", "a/../../b"] {
            assert_eq!(stays(path), [false, false], "{path}");
        }
    }

    #[test]
    fn a_drive_or_a_share_loses_the_verbatim_prefix() {
        let plain = without_verbatim_prefix;
        assert_eq!(plain(r"\\?\C:\work\shop").as_deref(), Some(r"C:\work\shop"));
        assert_eq!(plain(r"\\?\UNC\host\share\shop").as_deref(), Some(r"\\host\share\shop"));
        for other in [r"\\?\Volume{1b3b1146}\shop", r"C:\work", "/work"] {
            assert_eq!(plain(other), None);
        }
    }
}
