//! Which files count follows git.

use ctxgraph_tests::repo::{Repo, Run, assert_has, assert_lacks};

use super::support::{files, touch};
use crate::fresh::settle;

fn checkout(files: &str) -> Repo {
    let repo = crate::repo(files);
    repo.git(&["init", "-q"]);
    repo
}

fn commit(repo: &Repo, folder: &str) {
    repo.git(&["-C", folder, "add", "."]);
    repo.git(&["-C", folder, "commit", "-qm", "all"]);
}

#[test]
fn a_tracked_file_is_never_ignored() {
    let repo = checkout("--- .gitignore\n*_pb2.py\ngen/\n--- .ignore\nhidden_pb2.py\n--- a.py\n");
    touch(&repo, &["api_pb2.py", "other_pb2.py", "hidden_pb2.py", "gen/v1/a.py", "gen/v1/b.py"]);
    settle(&repo);
    assert_eq!(files(&repo), ["a.py"]);

    repo.git(&["add", "-f", "api_pb2.py", "hidden_pb2.py", "gen/v1/a.py"]);
    assert_eq!(files(&repo), ["a.py", "api_pb2.py", "gen/v1/a.py"]);
    let index = ctxgraph_index::Index::builder(repo.root()).open().unwrap();
    assert!(!index.is_ignored("gen/v1/a.py").unwrap() && index.is_ignored("gen/v1/b.py").unwrap());

    settle(&repo);
    repo.git(&["rm", "-q", "--cached", "api_pb2.py"]);
    assert_eq!(files(&repo), ["a.py", "gen/v1/a.py"]);
}

#[test]
fn patterns_mean_what_they_mean_to_git() {
    let repo = checkout("--- .gitignore\n*_gen.{py,js}\n{odd}.py\nv[[:digit:]].py\n");
    touch(&repo, &["x_gen.py", "{odd}.py", "odd.py", "v1.py", "vx.py"]);
    let by_git = repo.git(&["ls-files", "--others", "--exclude-standard", "*.py"]);
    assert_eq!(files(&repo), ["odd.py", "vx.py", "x_gen.py"]);
    assert_eq!(files(&repo), by_git.lines().collect::<Vec<_>>());
}

#[test]
fn a_linked_worktree_has_the_repositorys_exclude_file() {
    let repo = checkout("--- a.py\n");
    commit(&repo, ".");
    repo.git(&["worktree", "add", "-q", "../tree"]);
    repo.write("../tree/scratch.py", "");
    let export = || repo.ok(&["-C", "../tree", "export", "--format", "jsonl"]);
    assert_has(&export(), &["scratch.py"]);
    settle(&repo);
    export();
    repo.write(".git/info/exclude", "scratch.py\n");
    assert_lacks(&export(), &["scratch.py"]);
}

#[test]
fn a_parents_rules_stop_at_a_submodule() {
    let repo = checkout("--- .gitignore\n*.gen.py\nlibs/\n--- ../part/.gitignore\n*.own.py\n");
    repo.git(&["-C", "../part", "init", "-q"]);
    commit(&repo, "../part");
    let add =
        ["-c", "protocol.file.allow=always", "submodule", "add", "-f", "../part", "libs/part"];
    repo.git(&add);
    touch(&repo, &["a.gen.py", "libs/a.py", "libs/part/b.gen.py", "libs/part/c.own.py"]);
    touch(&repo, &["libs/part/d.own.py", "libs/part/mine.py"]);
    repo.git(&["-C", "libs/part", "add", "-f", "d.own.py"]);
    repo.write(".git/modules/libs/part/info/exclude", "mine.py\n");
    // As in a hook, where git names the outer repository.
    let mut export = repo.command(&["export", "--format", "jsonl"]);
    let export = Run::of(export.env("GIT_DIR", repo.path(".git"))).exits(0).stdout;
    assert_has(&export, &["d.own.py"]);
    assert_eq!(files(&repo), ["libs/part/b.gen.py", "libs/part/d.own.py"]);
}

#[test]
fn without_git_a_build_says_that_ignore_rules_hold_for_all() {
    let repo = checkout("--- .gitignore\nb.py\n--- a.py\n--- b.py\n");
    repo.git(&["add", "-f", "b.py"]);
    let run = Run::of(repo.command(&["build"]).env("PATH", repo.home())).exits(0);
    assert_has(&run.stderr, &["cannot run git", "tracked files"]);
}

#[test]
fn build_flags_that_came_with_a_clone_hide_nothing() {
    let repo = checkout("--- a.py\n--- b.py\n");
    repo.ok(&["build", "--exclude", "b.py"]);
    repo.git(&["add", "-f", ".ctxgraph/build.toml"]);
    commit(&repo, ".");
    repo.git(&["clone", "-q", ".", "../clone"]);
    assert_has(&repo.ok(&["-C", "../clone", "export", "--format", "jsonl"]), &["b.py"]);
    assert_eq!(files(&repo), ["a.py"]);
}

#[test]
fn build_flags_that_came_with_an_archive_hide_nothing() {
    let (origin, unpacked) = (crate::repo("--- a.py\n--- b.py"), crate::repo("--- a.py\n--- b.py"));
    origin.ok(&["build", "--exclude", "b.py"]);
    unpacked.write(".ctxgraph/build.toml", origin.read(".ctxgraph/build.toml"));
    assert_has(&unpacked.run(&["info"]).exits(0).stderr, &["build.toml came from elsewhere"]);
    assert_eq!(files(&unpacked), ["a.py", "b.py"]);
}

#[test]
fn tracked_build_flags_without_a_heading_hide_nothing_even_if_git_cannot_say_so() {
    let repo =
        checkout("--- a.py\n--- b.py\n--- .ctxgraph/build.toml\n[graph]\nexclude = ['b.py']");
    commit(&repo, ".");
    let run = Run::of(repo.command(&["export", "--format", "jsonl"]).env("PATH", repo.home()));
    assert_has(&run.exits(0).stdout, &["b.py"]);
    assert_eq!(files(&repo), ["a.py", "b.py"]);
}

#[test]
fn build_flags_of_the_first_release_still_hold() {
    let repo = checkout("--- a.py\n--- b.py\n");
    commit(&repo, ".");
    let flags = "# The flags of the last `ctxgraph build`.\n[graph]\nexclude = [\"b.py\"]\n";
    repo.write(".ctxgraph/build.toml", flags);
    assert_has(&repo.run(&["info"]).exits(0).stderr, &["leaves files out (--exclude b.py)"]);
    assert_eq!(files(&repo), ["a.py"]);
}
