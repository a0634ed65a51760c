//! `impact --diff` in the kinds of checkout that git has.

use ctxgraph_tests::repo::{Run, assert_has};

use super::column;
use super::diff::{changes, commit, committed};

const TWO: &str = "--- a.py\ndef f(): ...\n--- b.py\nfrom a import f\ndef g(): f()";
const CLEAN: &str = "no code has changed since HEAD\n";

#[test]
fn a_submodule_is_compared_with_the_commit_that_was_recorded_for_it() {
    let library = committed("--- l.py\ndef lf(): ...\n--- m.py\ndef mf(): ...");
    let repo = committed("--- c.py\nfrom lib.l import lf\ndef use(): lf()");
    repo.git(&[
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "add",
        "--quiet",
        &library.uri(""),
        "lib",
    ]);
    commit(&repo);
    assert_eq!(repo.ok(&["impact", "--diff"]), CLEAN);

    repo.write("lib/l.py", "def other(): ...\n");
    let edited = repo.json(&["impact", "--diff"]);
    repo.git(&["-C", "lib", "commit", "--quiet", "--all", "--message", "work"]);
    commit(&repo);
    for answer in [edited, repo.json(&["impact", "--diff", "HEAD~1"])] {
        assert_eq!(changes(&answer), ["added other", "deleted lf"]);
        assert_eq!(column(&answer["broken"], "/source/name"), ["c.py", "use"]);
    }

    repo.git(&["submodule", "deinit", "--quiet", "lib"]);
    assert_eq!(repo.ok(&["impact", "--diff"]), CLEAN);
    assert_has(&repo.ok(&["impact", "--diff", "HEAD~1"]), &["lib", "not checked out"]);
}

#[test]
fn a_file_outside_a_sparse_checkout_is_not_deleted() {
    let repo = committed(&format!("{TWO}\n--- d/c.py\ndef h(): 1"));
    repo.replace("d/c.py", "1", "2");
    commit(&repo);
    repo.git(&["sparse-checkout", "set", "--sparse-index", "nothing"]);
    assert_eq!(repo.ok(&["impact", "--diff"]), CLEAN);
    let answer = repo.json(&["impact", "--diff", "HEAD~1"]);
    assert_eq!(column(&answer["not_analysed"], "/reason"), ["outside the sparse checkout"]);
    assert_eq!(answer["changes"]["total"], 0);
    repo.remove("b.py");
    assert_has(&repo.ok(&["impact", "--diff"]), &["deleted", "leaves out 1 source file"]);
}

#[test]
fn the_variables_that_git_sets_for_a_hook_do_not_move_the_root() {
    let repo = committed(
        "--- top.py\ndef top(): ...\n--- svc/.ctxgraph/config.toml\n--- svc/a.py\ndef f(): ...",
    );
    repo.write("svc/n.py", "");
    let mut command = repo.command(&["-C", "svc", "--json", "impact", "--diff"]);
    command.env("GIT_DIR", repo.path(".git")).env("GIT_INDEX_FILE", ".git/index");
    let answer = serde_json::from_str(&Run::of(&mut command).exits(0).stdout).unwrap();
    assert_eq!(changes(&answer), ["added n.py"]);
}

#[cfg(unix)]
#[test]
fn a_clean_filter_neither_invents_changes_nor_hides_them() {
    let repo = crate::repo(&format!(
        "{TWO}\n--- key.py\ndef key(): return 'SECRET'\ndef door(): 1\n--- .gitattributes\na.py filter=cipher\nkey.py filter=mask"
    ));
    repo.git(&["init", "--quiet"]);
    repo.git(&["config", "filter.cipher.clean", "tr a-z n-za-m"]);
    repo.git(&["config", "filter.mask.clean", "sed s/SECRET/X/"]);
    commit(&repo);
    assert_eq!(repo.ok(&["impact", "--diff"]), CLEAN);

    repo.replace("a.py", "...", "return 1");
    repo.replace("key.py", "door(): 1", "door(): 22");
    let answer = repo.json(&["impact", "--diff"]);
    assert_eq!(changes(&answer), ["changed key", "changed door"]);
    assert_eq!(column(&answer["not_analysed"], "/path"), ["a.py", "key.py"]);
    assert_has(&repo.ok(&["impact", "--diff"]), &["filter `cipher`", "filter `mask`"]);
}

#[test]
fn a_shallow_clone_is_told_to_deepen() {
    let origin = committed(TWO);
    origin.write("c.py", "");
    commit(&origin);
    let repo = crate::repo("");
    repo.remove(".git");
    repo.git(&["clone", "--quiet", "--depth=1", &origin.uri(""), "."]);
    assert_has(&repo.fails(2, &["impact", "--diff", "HEAD~1"]), &["shallow", "git fetch --deepen"]);
}
