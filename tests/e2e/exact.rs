//! Exact answers where no compiler is at hand. `tests/exact/` runs the real ones.

use ctxgraph_tests::repo::{Run, assert_has};

use crate::{repo, shop};

#[test]
fn without_go_it_says_what_to_install_and_keeps_the_index() {
    let shop = shop();
    let before = shop.export();
    let run = Run::of(shop.command(&["build", "--exact"]).env("PATH", shop.home())).exits(2);
    assert_has(&run.stderr, &["needs the `go` command on PATH", "install Go"]);
    assert_eq!(shop.ok(&["--no-refresh", "export"]), before);
}

#[cfg(unix)]
#[test]
fn a_go_command_that_came_with_the_repository_is_not_run() {
    use std::os::unix::fs::PermissionsExt;

    let shop = shop();
    shop.write("go", "#!/bin/sh\necho >\"$HOME/ran\"\n");
    std::fs::set_permissions(shop.path("go"), PermissionsExt::from_mode(0o755)).unwrap();
    let run = Run::of(shop.command(&["build", "--exact"]).env("PATH", ".:")).exits(2);
    assert_has(&run.stderr, &["needs the `go` command on PATH"]);
    assert!(!shop.home().join("ran").exists());
}

#[test]
fn without_go_files_it_points_to_scip() {
    let repo = repo("--- a.py\ndef f(): f()");
    let run = Run::of(repo.command(&["build", "--exact"]).env("PATH", repo.home())).exits(0);
    assert_has(&run.stderr, &["no Go file is indexed", "--scip"]);
    assert_has(&run.stdout, &["Exact: 0 of 1 call"]);
}

#[test]
fn a_file_that_is_no_scip_index_is_refused_with_the_reason() {
    let shop = shop();
    let before = shop.export();
    shop.write("empty.scip", "");
    shop.write("text.scip", "This is no index.\n");
    for (file, reason) in [
        ("empty.scip", "it has no metadata"),
        ("text.scip", "it is damaged, or no SCIP index"),
        ("absent.scip", "cannot read"),
    ] {
        assert_has(&shop.fails(2, &["build", "--scip", file]), &[file, reason]);
    }
    assert_eq!(shop.export(), before);
}
