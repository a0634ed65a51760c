//! `init`, `build`, `info`, `symbols`, `overview`, `show` and `view --tree`.

use ctxgraph_tests::repo::{assert_has, assert_lacks};

use super::{STORE, column};
use crate::{repo, shop};

const USERS: &str = r#"
    --- app/users.py
    """Accounts."""
    class User:
        """Someone who can log in."""
        @classmethod
        async def load(cls, id: int) -> "User":
            return check(id)
    def check(id): ...
"#;

#[test]
fn init_writes_a_config_and_keeps_an_existing_one() {
    let repo = repo(USERS);
    assert_has(&repo.ok(&["-C", "app", "init"]), &["Wrote .ctxgraph/config.toml"]);
    assert_has(&repo.read(".ctxgraph/config.toml"), &["[graph]"]);
    repo.write(".ctxgraph/config.toml", "# mine\n");
    assert_has(&repo.ok(&["init"]), &["Kept"]);
    assert_eq!(repo.read(".ctxgraph/config.toml"), "# mine\n");
}

#[test]
fn build_reports_what_it_indexed_and_skipped() {
    let repo = repo(USERS);
    repo.write("blob.py", [0_u8; 400]);
    assert_has(&repo.ok(&["build"]), &["Indexed 1 file", "1 python; 4 nodes", "blob.py  binary"]);
    assert_has(&repo.ok(&["build"]), &["Up to date: 1 file"]);
    repo.add("--- b.go\npackage b\n--- c/c.py\n--- d/d.py");
    assert_has(&repo.ok(&["build"]), &["3 parsed", "1 go, 3 python"]);
    assert_eq!(repo.json(&["build", "--extensions", "py", "--exclude", "c/,d/"])["files"], 1);
    assert_eq!(repo.json(&["build", "--full"])["extracted"], 4);
}

#[test]
fn info_counts_and_lists_the_gaps_on_request() {
    let repo = repo(USERS);
    repo.write("blob.py", [0_u8; 400]);
    repo.write("broken.py", "def good(): ...\ndef bad(:\n");
    let info = repo.json(&["info"]);
    assert_eq!((&info["nodes"]["file"], &info["edges"]["calls"]), (&2.into(), &1.into()));
    assert_eq!(column(&info["skipped"], "/reason"), ["binary"]);
    assert_lacks(&repo.ok(&["info"]), &["blob.py"]);
    assert_has(
        &repo.ok(&["info", "--skipped"]),
        &["blob.py  binary", "broken.py  syntax error at 2"],
    );
    assert_has(&repo.ok(&["symbols", "broken.py"]), &["function good", "could not parse lines 2"]);
    assert_has(&repo.ok(&["callers", "good"]), &["not searched: blob.py (binary)"]);
}

#[test]
fn symbols_gives_lines_signatures_and_summaries() {
    assert_eq!(
        repo(USERS).ok(&["symbols", "app/users.py"]),
        "app/users.py  # Accounts.\n  2-6  class User  # Someone who can log in.\n    \
         5-6  async method User.load(cls, id: int) -> \"User\"\n  7  function check(id)\n"
    );
    assert_has(
        &repo(STORE).ok(&["symbols", "cache"]),
        &["cache/warm.go\n", "cache/warm_test.go\n"],
    );
}

#[test]
fn overview_lists_every_file_of_a_small_tree() {
    let repo = repo(USERS);
    assert_eq!(
        repo.ok(&["overview"]),
        "Lines: python 7\n\n1 file\napp/users.py  # Accounts.\n  User, check\n"
    );
    assert_eq!(column(&shop().json(&["overview", "web"])["entries"], "/path").len(), 5);
}

#[test]
fn overview_folds_a_large_tree_and_still_accounts_for_every_file() {
    let repo = repo("--- top.py\n--- a/__init__.py\n'''The a.'''\n--- a-b.py");
    for file in 0..60 {
        for folder in ["a", "a/deep", "z/only"] {
            repo.write(&format!("{folder}/f{file}.py"), "");
        }
    }
    assert_eq!(
        repo.ok(&["overview", "--max", "50"]).split_once("\n\n").unwrap().1,
        "183 files, with 3 folders folded; give a folder's path to open it\n\
         a/*  61 files  # The a.\na-b.py\na/deep/  60 files\ntop.py\nz/only/  60 files\n"
    );
    assert_eq!(repo.json(&["overview"])["entries"]["total"], 183);
    assert_has(&repo.ok(&["overview", "z", "--max", "60"]), &["z/only/f59.py"]);
    assert_has(&repo.ok(&["overview", "z/only", "--max", "9"]), &["9 of 60 entries shown"]);
}

#[test]
fn show_prints_numbered_source_with_its_comment_or_decorators() {
    assert_eq!(
        repo(STORE).ok(&["show", "Mem"]),
        "class Mem  store/mem.go:4\n3  // Mem keeps them in memory.\n4  type Mem struct{ size int }\n"
    );
    let repo = repo(USERS);
    assert_has(&repo.ok(&["show", "load", "check"]), &["4      @classmethod\n", "7  def check"]);
    assert_has(&repo.ok(&["show", "app/users.py", "--max", "2"]), &["2 of 7 lines shown"]);
    assert_eq!(repo.json(&["show", "check"])["sources"][0]["source"], "def check(id): ...\n");
}

#[test]
fn show_prints_what_it_finds_and_fails_for_the_rest() {
    let run = repo(USERS).run(&["show", "missing", "check"]).exits(1);
    assert_has(&run.stdout, &["def check"]);
    assert_has(&run.stderr, &["`missing`"]);
}

#[test]
fn show_says_where_it_cuts_a_huge_line() {
    let repo = repo(&format!("--- a.py\nDATA = '{}'", "é".repeat(5000)));
    assert_has(&repo.ok(&["show", "DATA"]), &["800 of 5009 characters shown"]);
    assert_lacks(&repo.ok(&["show", "DATA", "--max", "0"]), &["shown"]);
}

#[test]
fn the_tree_has_folders_files_symbols_and_edges() {
    let repo = repo(USERS);
    assert_eq!(
        repo.ok(&["view", "--tree"]),
        "app/\n  users.py\n    class User:2\n      method load:5\n        -> calls check\n        \
         -> returns User\n    function check:7\n"
    );
    assert_lacks(&repo.ok(&["view", "--tree", "check"]), &["User"]);
    assert_has(&repo.ok(&["view", "--tree", "--max", "1"]), &["1 of 4 files and symbols shown"]);
}

#[test]
fn overview_opens_with_the_parts_and_what_each_depends_on() {
    let repo = repo(STORE);
    repo.write(
        "main.go",
        "package main\nimport \"example.com/app/store\"\nfunc main() { _ = store.Mem{} }\n",
    );
    repo.write("wire/wire.pb.go", "// Code generated by a tool. DO NOT EDIT.\n\npackage wire\n");
    let text = repo.ok(&["overview"]);
    let (head, _) = text.split_once("\n\n").unwrap();
    assert!(head.lines().count() <= 25);
    assert_has(head, &["Lines: go ", "Entry points: main.go", "1 generated file in wire", "Mem ("]);
    let parts = repo.json(&["overview"])["orientation"]["parts"]["items"].take();
    let part = |path: &str| parts.as_array().unwrap().iter().find(|it| it["path"] == path).unwrap();
    assert_eq!(column(&part("cache")["uses"], "/name"), ["store"]);
    assert_eq!(part("store")["uses"]["total"], 0);
    assert_lacks(&repo.ok(&["overview", "store"]), &["Lines:"]);
}

#[test]
fn in_the_overview_a_request_ends_at_the_part_that_handles_it() {
    let repo = repo(
        "
        --- urls/table.py
        from django.urls import path
        from views.cart import show
        urlpatterns = [path('api/cart', show)]
        --- views/cart.py
        def show(request): ...
        --- web/cart.js
        export const load = () => fetch('/api/cart')
        ",
    );
    assert_has(&repo.ok(&["overview"]), &["Routes (1): /api (1)", "requests views (1)"]);
}
