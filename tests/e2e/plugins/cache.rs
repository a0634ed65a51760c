//! Native code runs outside the sandbox, so the cache counts only if it is the user's alone.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown, symlink};
use std::path::Path;

use ctxgraph_tests::repo::{Repo, assert_has};

use super::{PROJECT, TINY, cache, compiled, set_mode, with_plugin};

/// Puts the native code of `faulty` in the place of `tiny`'s, and lets `expose` change the entry.
/// Gives whether `tiny` itself then read the files, and what was said on stderr.
fn run_with_swapped_entry(expose: impl FnOnce(&Repo, &Path)) -> (bool, String) {
    let repo = with_plugin(TINY, PROJECT);
    let listed = repo.json(&["plugin", "list"]).to_string();
    let is_tiny = |path: &Path| listed.contains(&path.file_name().unwrap().to_str().unwrap()[..64]);
    let (tiny, faulty): (Vec<_>, Vec<_>) = compiled(&repo).into_iter().partition(|it| is_tiny(it));
    fs::copy(&faulty[0], &tiny[0]).unwrap();
    expose(&repo, &tiny[0]);
    let run = repo.run(&["export", "--format", "jsonl"]).exits(0);
    (run.stdout.contains("main.tiny::greet\""), run.stderr)
}

#[test]
fn an_entry_of_the_users_own_is_loaded() {
    assert!(!run_with_swapped_entry(|_, _| {}).0);
}

#[test]
fn an_entry_that_others_may_write_is_compiled_again() {
    for mode in [0o620, 0o602] {
        assert!(run_with_swapped_entry(|_, entry| set_mode(entry, mode)).0, "{mode:o}");
    }
}

#[test]
fn an_entry_that_is_a_link_is_compiled_again() {
    let (compiled_again, _) = run_with_swapped_entry(|repo, entry| {
        let elsewhere = repo.home().join("elsewhere");
        fs::rename(entry, &elsewhere).unwrap();
        symlink(elsewhere, entry).unwrap();
    });
    assert!(compiled_again);
}

#[test]
fn a_folder_that_others_may_write_is_not_used() {
    let (compiled_again, stderr) = run_with_swapped_entry(|repo, _| set_mode(&cache(repo), 0o777));
    assert!(compiled_again);
    assert_has(&stderr, &["plugins/compiled or may write to it", "XDG_CACHE_HOME"]);
}

#[test]
fn an_entry_or_a_folder_of_another_user_is_not_used() {
    // Only root can give a file away.
    if fs::metadata(crate::repo("").root()).unwrap().uid() != 0 {
        return;
    }
    let give_away = |path: &Path| chown(path, Some(65534), None).unwrap();
    assert!(run_with_swapped_entry(|_, entry| give_away(entry)).0);
    assert!(run_with_swapped_entry(|repo, _| give_away(&cache(repo))).0);
}
