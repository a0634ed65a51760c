//! Divides a repository into its main parts.
//!
//! Each top-level folder is a part. While a part holds more than a fifth of all lines, its largest
//! subfolder becomes a part too, so `web` may give `web/src/components` and keep the rest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::graph::Node;

/// A part with fewer files is easy to take in, whatever its share.
const FEW_FILES: usize = 20;
/// No subfolder with less than this fraction of all lines is set apart.
const LEAST_SHARE: usize = 40;

struct Part<'f> {
    path: &'f str,
    /// Positions among all files.
    members: Vec<usize>,
    /// Some of its subfolders are parts of their own.
    has_given: bool,
}

/// Gives the parts' paths, and each file's part.
pub(super) fn divide(files: &[&Node]) -> (Vec<String>, Vec<usize>) {
    let size = |part: &Part| part.members.iter().map(|&at| files[at].end_line as usize).sum();
    let whole = Part { path: "", members: (0..files.len()).collect(), has_given: false };
    let total: usize = size(&whole);
    let (root, mut due) = whole.split(files);
    let mut parts = vec![root];
    while let Some(part) = due.pop() {
        let (mut left, mut count): (usize, _) = (size(&part), part.members.len());
        let (mut rest, mut folders) = part.split(files);
        folders.sort_by_key(|folder| Reverse(size(folder)));
        for folder in folders {
            if left * 5 > total && count > FEW_FILES && size(&folder) * LEAST_SHARE >= total {
                (left, count) = (left - size(&folder), count - folder.members.len());
                due.push(folder);
                rest.has_given = true;
            } else {
                rest.members.extend(folder.members);
            }
        }
        parts.push(rest);
    }
    parts.retain(|part| !part.members.is_empty());
    let mut part_of = vec![0; files.len()];
    for (number, part) in parts.iter().enumerate() {
        part.members.iter().for_each(|&member| part_of[member] = number);
    }
    // What is left of `libs` may be just `libs/common`.
    let name = |part: &Part| {
        let first = &files[part.members[0]].path;
        let start = (part.path.len() + 1).min(first.len());
        let child = first[start..].find('/').map(|slash| &first[..start + slash + 1]);
        let holds_all =
            |child: &&str| part.members.iter().all(|&at| files[at].path.starts_with(*child));
        match child.filter(holds_all) {
            _ if part.path.is_empty() => ".".to_owned(),
            Some(child) if part.has_given => child.trim_end_matches('/').to_owned(),
            _ => part.path.to_owned(),
        }
    };
    (parts.iter().map(name).collect(), part_of)
}

impl<'f> Part<'f> {
    /// Its own files, and its subfolders.
    fn split(self, files: &[&'f Node]) -> (Self, Vec<Self>) {
        let start = if self.path.is_empty() { 0 } else { self.path.len() + 1 };
        let (mut own, mut folders) = (Vec::new(), BTreeMap::<&str, Vec<usize>>::new());
        for member in self.members {
            let path = &files[member].path;
            match path[start..].find('/') {
                Some(slash) => folders.entry(&path[..start + slash]).or_default().push(member),
                None => own.push(member),
            }
        }
        let folders =
            folders.into_iter().map(|(path, members)| Part { path, members, has_given: false });
        (Part { path: self.path, members: own, has_given: false }, folders.collect())
    }
}
