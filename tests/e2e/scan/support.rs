//! What the tests of the index share.

use std::fs;
use std::path::Path;
use std::path::PathBuf;

use ctxgraph_tests::repo::Repo;
use serde_json::Value;

pub fn rows(export: &str) -> impl Iterator<Item = Value> {
    export.lines().map(|line| serde_json::from_str(line).expect("a line of JSON"))
}

/// The indexed paths, sorted.
pub fn files(repo: &Repo) -> Vec<String> {
    let export = repo.export();
    let files = rows(&export).filter(|row| row["kind"] == "file");
    files.map(|row| row["path"].as_str().unwrap().to_owned()).collect()
}

/// Writes an empty file at each path.
pub fn touch(repo: &Repo, paths: &[&str]) {
    paths.iter().for_each(|path| repo.write(path, ""));
}

/// The number of `calls` edges whose target's id ends like this.
pub fn calls_to(export: &str, ending: &str) -> usize {
    let is_meant = |row: &Value| row["target"].as_str().is_some_and(|id| id.ends_with(ending));
    rows(export).filter(|row| row["kind"] == "calls" && is_meant(row)).count()
}

/// Every regular file below a folder, sorted.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let kind = entry.file_type().unwrap();
        if kind.is_dir() {
            found.extend(files_below(&entry.path()));
        } else if kind.is_file() {
            found.push(entry.path());
        }
    }
    found.sort();
    found
}

/// The export of a copy that has never had an index.
pub fn clean_export(repo: &Repo) -> String {
    let copy = crate::repo("");
    for file in files_below(repo.root()) {
        let path = file.strip_prefix(repo.root()).unwrap();
        if !path.starts_with(".ctxgraph") || path.ends_with("config.toml") {
            copy.write(path.to_str().unwrap(), fs::read(&file).unwrap());
        }
    }
    copy.export()
}

/// Shows only the lines that differ.
#[track_caller]
pub fn assert_same_graph(got: &str, expected: &str, when: &str) {
    let only_in = |one: &str, other: &str| -> Vec<String> {
        one.lines().filter(|line| !other.contains(line)).take(8).map(str::to_owned).collect()
    };
    assert!(
        got == expected,
        "{when}\nwrong: {:#?}\nmissing: {:#?}",
        only_in(got, expected),
        only_in(expected, got)
    );
}

/// Every edge must join two nodes of the same export.
#[track_caller]
pub fn assert_whole(export: &str) {
    let mut ids = std::collections::HashSet::new();
    for row in rows(export) {
        if row["type"] == "node" {
            assert!(ids.insert(row["id"].to_string()), "twice: {row}");
        } else {
            let known = |end: &str| ids.contains(&row[end].to_string());
            assert!(known("source") && known("target"), "dangling: {row}");
        }
    }
}

/// The binary, run by someone whom permissions bind. Root passes the job to `nobody`.
#[cfg(unix)]
pub fn unprivileged(repo: &Repo, args: &[&str]) -> std::process::Command {
    use std::os::unix::fs::{MetadataExt, chown};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    const NOBODY: u32 = 65534;
    let plain = repo.command(args);
    let base = repo.root().parent().unwrap();
    let binary = base.join("ctxgraph");
    if !binary.exists() {
        if fs::metadata(base).unwrap().uid() != 0 {
            return plain;
        }
        if fs::hard_link(plain.get_program(), &binary).is_err() {
            assert!(
                Command::new("cp")
                    .arg(plain.get_program())
                    .arg(&binary)
                    .status()
                    .unwrap()
                    .success()
            );
        }
        for folder in [base, repo.root(), repo.home()] {
            chown(folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }
    let mut command = Command::new(binary);
    command.args(args).current_dir(repo.root()).uid(NOBODY).gid(NOBODY);
    command.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command
}

#[cfg(unix)]
pub fn set_mode(path: &Path, mode: u32) {
    use std::os::unix::fs::PermissionsExt;
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
}
