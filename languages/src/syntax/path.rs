//! Arithmetic on paths with slashes, relative to the root, which is `""`. No result leaves the root.

/// The folder and the last component of a path.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// The folder that holds a path. The root is its own parent.
pub(crate) fn parent(path: &str) -> &str {
    split(path).0
}

/// A path, then each folder above it, and last the root.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| parent(path)))
}

/// The folders that hold a file, from the nearest to the root.
pub(crate) fn folders_of(file: &str) -> impl Iterator<Item = &str> {
    ancestors(parent(file))
}

pub(crate) fn child(folder: &str, name: &str) -> String {
    match (folder, name) {
        ("", only) | (only, "") => only.to_owned(),
        _ => format!("{folder}/{name}"),
    }
}

/// Follows `relative`, which may have backslashes, from `folder`. `None` if it is absolute or
/// climbs out of the root.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    if matches!(relative.as_bytes(), [b'/' | b'\\', ..] | [_, b':', ..]) {
        return None;
    }
    let mut joined = folder.to_owned();
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if joined.is_empty() => return None,
            ".." => joined.truncate(parent(&joined).len()),
            name => {
                if !joined.is_empty() {
                    joined.push('/');
                }
                joined.push_str(name);
            }
        }
    }
    Some(joined)
}

/// What follows `folder` in `path`, which is empty if they are the same.
pub(crate) fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    match path.strip_prefix(folder)? {
        rest if folder.is_empty() || rest.is_empty() => Some(rest),
        rest => rest.strip_prefix('/'),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_join_never_leaves_the_root() {
        assert_eq!(join("a/b", "../c/./d").as_deref(), Some("a/c/d"));
        assert_eq!(join("a", "..\\b").as_deref(), Some("b"));
        for outside in ["../..", "/etc", "\\\\host", "C:\\src"] {
            assert_eq!(join("a", outside), None, "{outside}");
        }
    }

    #[test]
    fn a_folder_is_matched_by_whole_components() {
        assert_eq!(below("src", "src/a.py"), Some("a.py"));
        assert_eq!(below("src", "src2/a.py"), None);
        assert!(ancestors("a/b").eq(["a/b", "a", ""]));
    }
}
