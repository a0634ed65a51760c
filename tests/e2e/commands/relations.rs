//! `deps` and `usedby`.

use ctxgraph_tests::repo::{assert_has, assert_lacks};

use super::{STORE, column};
use crate::repo;

const CHAIN: &str = "
    --- app.py
    from lib.model import load
    def main(): load()
    --- idle.py
    import lib.model
    --- lib/model.py
    from lib.db import connect
    class User:
        def copy(self) -> 'User': ...
    def load() -> User: connect()
    def save(user: User): load()
    --- lib/db.py
    def connect(): ...
";

#[test]
fn deps_of_a_file_has_both_directions_and_leaves_out_its_inner_calls() {
    assert_eq!(
        repo(CHAIN).ok(&["deps", "lib/model.py"]),
        "file lib/model.py\n\
         imports (1)\n  lib/db.py\n\
         imported by (2)\n  app.py:1\n  idle.py:1\n\
         defines (4)\n  lib/model.py  User:2, User.copy:3, load:4, save:5\n\
         calls (1)\n  lib/db.py  connect:1\n\
         called by (1)\n  app.py  main:2\n"
    );
}

#[test]
fn deps_takes_a_symbol_a_kind_and_a_depth() {
    let repo = repo(CHAIN);
    let answer = repo.json(&["deps", "load"]);
    assert_eq!(column(&answer["outgoing"], "/kind"), ["calls", "returns"]);
    assert_eq!(column(&answer["incoming"], "/kind"), ["imports", "calls"]);
    let answer = repo.json(&["deps", "app.py", "--kind", "imports", "--depth", "2"]);
    assert_eq!(column(&answer["outgoing"][0], "/target/path"), ["lib/model.py", "lib/db.py"]);
    assert_has(&repo.fails(2, &["deps", "load", "--kind", "uses"]), &["possible values"]);
}

#[test]
fn a_folder_stands_for_its_files() {
    let repo = repo(CHAIN);
    assert_eq!(column(&repo.json(&["usedby", "lib"])["files"], "/path"), ["app.py", "idle.py"]);
    assert_lacks(&repo.ok(&["deps", "lib/"]), &["connect"]);
}

#[test]
fn usedby_a_file_tells_importers_from_users() {
    assert_eq!(
        repo(CHAIN).ok(&["usedby", "lib/model.py"]),
        "file lib/model.py\nused by 2 files\napp.py:1  imports it, uses load\nidle.py:1  imports it\n"
    );
    let text = repo(STORE).ok(&["usedby", "store/mem.go"]);
    assert_has(&text, &["store/logged.go:3  uses Mem", "api/server.go:3  imports its package"]);
}

#[test]
fn usedby_a_type_can_be_narrowed_to_what_returns_it() {
    let repo = repo(CHAIN);
    let users = |args: &[&str]| repo.json(&[&["usedby", "User"], args].concat())["uses"].clone();
    assert_eq!(column(&users(&[]), "/kind"), ["returns", "returns", "params"]);
    assert_eq!(column(&users(&["--kind", "returns"]), "/source/name"), ["copy", "load"]);
    assert_eq!(users(&["--kind", "extends"])["total"], 0);
}
