//! Which symbolic links are followed.

use std::os::unix::fs::symlink;

use ctxgraph_tests::repo::{Repo, Run, assert_has, assert_lacks};

use super::support::files;
use crate::repo;

const FOLLOW: &str = "[graph]\nfollow_symlinks = true\n";

/// As a clone may be: it asks to follow a link to a file of the user's.
fn with_link_outside() -> Repo {
    let repo = repo("--- a.py\n--- ../mine\ntoken = 'TREASURE'\n");
    repo.write(".ctxgraph/config.toml", FOLLOW);
    symlink("../mine", repo.path("settings.py")).unwrap();
    repo
}

#[test]
fn links_are_followed_only_on_request() {
    let repo = repo("--- a.py\n--- ../common/b.py\n--- ../c.py\ndef one(): ...\n");
    symlink("../common", repo.path("shared")).unwrap();
    symlink("../c.py", repo.path("c.py")).unwrap();
    symlink("../repo", repo.path("../common/back")).unwrap();
    assert_has(&repo.ok(&["allow-link", "shared", "c.py"]), &["common", "follow_symlinks"]);
    assert_eq!(files(&repo), ["a.py"]);
    assert_has(&repo.ok(&["info", "--skipped"]), &["c.py", "shared", "follow_symlinks"]);

    repo.write(".ctxgraph/config.toml", FOLLOW);
    assert_eq!(files(&repo), ["a.py", "c.py", "shared/b.py"]);
    crate::fresh::settle(&repo);
    repo.write("../c.py", "def two(): ...\n");
    assert_has(&repo.export(), &["c.py::two"]);
    repo.remove("../c.py");
    assert_eq!(files(&repo), ["a.py", "shared/b.py"]);
}

#[test]
fn a_link_out_of_the_repository_is_followed_only_while_it_is_allowed() {
    let repo = with_link_outside();
    assert_lacks(&repo.fails(1, &["show", "settings.py"]), &["TREASURE"]);
    assert_has(&repo.ok(&["info", "--skipped"]), &["settings.py", "/mine", "ctxgraph allow-link"]);

    repo.ok(&["allow-link", "settings.py"]);
    assert_has(&repo.ok(&["show", "settings.py"]), &["TREASURE"]);
    assert_has(&repo.ok(&["allow-link", "--revoke", "settings.py"]), &["No link may"]);
    assert_eq!(files(&repo), ["a.py"]);
    assert_has(&repo.fails(2, &["allow-link", "a.py"]), &["does not lead out"]);
}

#[test]
fn what_is_allowed_is_one_target_for_one_checkout() {
    let repo = with_link_outside();
    repo.add("--- ../other\n--- ../common/b.py\n--- ../twin/a.py\n");
    symlink("../common", repo.path("shared")).unwrap();
    symlink("../other", repo.path("../common/further.py")).unwrap();
    repo.ok(&["allow-link", "settings.py", "shared"]);
    assert_eq!(files(&repo), ["a.py", "settings.py", "shared/b.py"]);

    repo.write("../twin/.ctxgraph/config.toml", FOLLOW);
    symlink("../mine", repo.path("../twin/settings.py")).unwrap();
    repo.fails(1, &["-C", "../twin", "show", "settings.py"]);

    repo.remove("settings.py");
    symlink("../other", repo.path("settings.py")).unwrap();
    assert_eq!(files(&repo), ["a.py", "shared/b.py"]);
}

#[test]
fn manifests_the_config_and_gits_own_files_are_guarded_too() {
    let repo = with_link_outside();
    repo.add("--- b.js\n--- .git/config\n--- ../theirs.json\n{\"name\": \"TREASURE\"}\n");
    symlink("../theirs.json", repo.path("package.json")).unwrap();
    symlink(".git/config", repo.path("remote.py")).unwrap();
    assert_eq!(files(&repo), ["a.py", "b.js"]);
    assert_lacks(&repo.export(), &["TREASURE"]);

    repo.remove(".ctxgraph/config.toml");
    symlink("../../mine", repo.path(".ctxgraph/config.toml")).unwrap();
    let refusal = repo.fails(2, &["info"]);
    assert_has(&refusal, &["config.toml is a link out of the repository", "allow-link"]);
    assert_lacks(&refusal, &["token"]);
    repo.write("../mine", "[graph]\nexclude = ['b.js']\n");
    repo.ok(&["allow-link", ".ctxgraph/config.toml"]);
    assert_eq!(files(&repo), ["a.py"]);
}

#[test]
fn a_record_inside_the_repository_allows_nothing() {
    let repo = with_link_outside();
    repo.ok(&["allow-link", "settings.py"]);
    std::fs::rename(repo.home().join(".local/share"), repo.path("data")).unwrap();
    let run = |args: &[&str]| Run::of(repo.command(args).env("XDG_DATA_HOME", repo.path("data")));
    run(&["show", "settings.py"]).exits(1);
    assert_has(&run(&["allow-link", "settings.py"]).exits(2).stderr, &["XDG_DATA_HOME"]);
}
