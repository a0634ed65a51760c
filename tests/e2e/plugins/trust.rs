//! A plugin that came with a clone does nothing until this user says so.

use std::fs;

use ctxgraph_tests::repo::{Repo, Run, assert_has, assert_lacks};

use super::{PROJECT, TINY, compiled, rebuilt, warm, with_plugin};

const COMMITTED: &str = ".ctxgraph/plugins/tiny.wasm";

#[track_caller]
fn assert_unused(repo: &Repo) {
    let run = repo.run(&["export", "--format", "jsonl"]).exits(0);
    assert_has(&run.stderr, &[COMMITTED, "not trusted", "ctxgraph plugin trust"]);
    assert_has(&run.stdout, &["tool.py::helper"]);
    assert_lacks(&run.stdout, &["greet"]);
}

#[test]
fn it_is_not_even_compiled() {
    let repo = crate::repo(PROJECT);
    repo.write(COMMITTED, fs::read(TINY).unwrap());
    assert_unused(&repo);
    assert_has(&repo.ok(&["plugin", "list"]), &["tiny", "sha256:", "not trusted"]);
    assert!(compiled(&repo).is_empty());
}

#[test]
fn trust_is_given_and_taken_back() {
    let repo = warm(PROJECT);
    repo.write(COMMITTED, fs::read(TINY).unwrap());
    assert_has(&repo.ok(&["plugin", "trust", "tiny"]), &["trusted tiny", ".tiny"]);
    let run = repo.run(&["symbols", "main.tiny"]).exits(0);
    assert_has(&run.stdout, &["greet"]);
    assert_lacks(&run.stderr, &["trust"]);
    repo.ok(&["plugin", "trust", "--revoke", COMMITTED]);
    assert_unused(&repo);
}

#[test]
fn a_changed_file_is_not_trusted() {
    let repo = with_plugin(TINY, PROJECT);
    assert_has(&repo.export(), &["greet"]);
    repo.write(COMMITTED, rebuilt(TINY));
    assert_unused(&repo);
}

#[test]
fn a_remembered_hash_does_not_outlive_an_edit_that_keeps_size_and_time() {
    let repo = with_plugin(TINY, PROJECT);
    // A hash is remembered only for a file that has been at rest for a while.
    std::thread::sleep(std::time::Duration::from_millis(3100));
    assert_has(&repo.export(), &["greet"]);
    let modified = fs::metadata(repo.path(COMMITTED)).unwrap().modified().unwrap();
    repo.write(COMMITTED, super::patched(TINY, "tiny", "mini"));
    let file = fs::File::options().write(true).open(repo.path(COMMITTED)).unwrap();
    file.set_modified(modified).unwrap();
    assert_unused(&repo);
}

#[test]
fn another_users_trust_does_not_travel_with_the_repository() {
    let origin = with_plugin(TINY, PROJECT);
    origin.ok(&["build"]);
    let clone = crate::repo("");
    fs::remove_dir_all(clone.root()).unwrap();
    fs::rename(origin.root(), clone.root()).unwrap();
    assert_unused(&clone);
}

#[test]
fn trust_and_native_code_inside_the_repository_count_for_nothing() {
    for (variable, folder) in [("XDG_DATA_HOME", ".local/share"), ("XDG_CACHE_HOME", ".cache")] {
        let repo = with_plugin(TINY, PROJECT);
        fs::rename(repo.home().join(folder), repo.path("planted")).unwrap();
        let mut export = repo.command(&["export", "--format", "jsonl"]);
        let run = Run::of(export.env(variable, repo.path("planted"))).exits(0);
        assert_has(&run.stderr, &["lies inside the repository"]);
        assert_lacks(&run.stdout, &["greet"]);
    }
}
