//! Adding, listing and removing plugins, and what that costs the index.

use std::fs;

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};
use serde_json::json;

use super::{FAULTY, PROJECT, TINY, cache, compiled, patched, rebuilt, warm, with_plugin};

fn extracted_and_removed(repo: &Repo) -> [u64; 2] {
    let built = repo.json(&["build"]);
    ["extracted", "removed"].map(|field| built[field].as_u64().unwrap())
}

#[test]
fn a_plugin_gets_the_resolver_the_search_and_the_commands() {
    let repo = with_plugin(TINY, PROJECT);
    assert_has(&repo.ok(&["callers", "lib/text.tiny::shout"]), &["main.tiny", "greet"]);
    assert_lacks(&repo.ok(&["callers", "lib/decoy.tiny::shout"]), &["greet"]);
    assert_has(&repo.ok(&["deps", "main.tiny"]), &["lib/text.tiny"]);
    let found = repo.json(&["query", "whoever", "--kind", "function", "--language", "tiny"]);
    assert_eq!(found["results"][0]["id"], "func:main.tiny::greet");
}

#[test]
fn it_is_listed_until_it_is_removed() {
    let repo = with_plugin(TINY, PROJECT);
    let listed = &repo.json(&["plugin", "list"])["plugins"][0];
    assert_eq!(listed["path"], ".ctxgraph/plugins/tiny.wasm");
    assert_eq!((&listed["trusted"], &listed["extensions"]), (&json!(true), &json!([".tiny"])));
    assert_has(&repo.fails(2, &["plugin", "remove", "tyni"]), &["no plugin `tyni`", "holds tiny"]);
    assert_has(&repo.ok(&["plugin", "remove", "tiny"]), &["removed tiny"]);
    assert_has(&repo.ok(&["plugin", "list"]), &["no plugins"]);
}

#[test]
fn git_sees_the_plugin_but_not_the_index() {
    let repo = with_plugin(TINY, PROJECT);
    repo.ok(&["build"]);
    repo.git(&["init", "-q"]);
    let status = repo.git(&["status", "--porcelain", "-uall", ".ctxgraph"]);
    let mut seen = status.lines().filter(|line| !line.ends_with(".gitignore"));
    assert_eq!((seen.next(), seen.next()), (Some("?? .ctxgraph/plugins/tiny.wasm"), None));
}

#[test]
fn adding_changing_and_removing_it_indexes_just_its_files() {
    let repo = warm(PROJECT);
    let without = repo.export();
    repo.ok(&["plugin", "add", TINY]);
    assert_eq!(extracted_and_removed(&repo), [3, 0]);
    repo.ok(&["plugin", "add", TINY]);
    assert_eq!(extracted_and_removed(&repo), [0, 0]);
    repo.write("next.wasm", rebuilt(TINY));
    repo.ok(&["plugin", "add", "next.wasm"]);
    assert_eq!(extracted_and_removed(&repo), [3, 0]);
    repo.ok(&["plugin", "remove", "tiny"]);
    assert_eq!(extracted_and_removed(&repo), [0, 3]);
    assert_eq!(repo.export(), without);
}

#[test]
fn webassembly_is_loaded_only_for_a_change_to_its_own_files() {
    let repo = with_plugin(TINY, PROJECT);
    repo.ok(&["build"]);
    fs::remove_dir_all(cache(&repo)).unwrap();
    assert_has(&repo.ok(&["callers", "lib/text.tiny::shout"]), &["greet"]);
    assert_has(&repo.ok(&["query", "greet"]), &["main.tiny"]);
    repo.write("tool.py", "def another(): ...\n");
    assert_has(&repo.ok(&["symbols", "tool.py"]), &["another"]);
    assert!(compiled(&repo).is_empty());
    repo.write("lib/text.tiny", "def whisper\n");
    assert_has(&repo.ok(&["symbols", "lib/text.tiny"]), &["whisper"]);
    assert_eq!(compiled(&repo).len(), 1);
}

#[test]
fn damaged_native_code_is_compiled_again() {
    let repo = with_plugin(TINY, PROJECT);
    for path in compiled(&repo) {
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        bytes[4096..middle].fill(0xcc);
        fs::write(path, bytes).unwrap();
    }
    assert_has(&repo.ok(&["callers", "lib/text.tiny::shout"]), &["greet"]);
}

#[test]
fn it_may_take_over_an_extension_of_a_built_in() {
    let repo = warm("--- a.pyi\nclass Stub: ...\n--- b.py\nclass Kept: ...");
    let before = repo.export();
    assert_has(&repo.ok(&["plugin", "add", FAULTY]), &["takes over .pyi"]);
    assert_has(&repo.export(), &["func:a.pyi::class Stub: ...", "class:b.py::Kept"]);
    repo.ok(&["plugin", "remove", "faulty"]);
    assert_eq!(repo.export(), before);
}

#[test]
fn two_plugins_that_claim_one_extension_are_an_error() {
    let repo = with_plugin(FAULTY, PROJECT);
    let rival = patched(FAULTY, "faulty", "rivals");
    repo.write("rival.wasm", &rival);
    let conflict = ["faulty.wasm", "rivals.wasm", "both claim the extension .bad"];
    assert_has(&repo.fails(2, &["plugin", "add", "rival.wasm"]), &conflict);
    assert!(!repo.path(".ctxgraph/plugins/rivals.wasm").exists());

    // Each is trusted by itself, and a merge brings them together.
    repo.ok(&["plugin", "remove", "faulty"]);
    repo.ok(&["plugin", "add", "rival.wasm"]);
    repo.write(".ctxgraph/plugins/faulty.wasm", fs::read(FAULTY).unwrap());
    assert_has(&repo.fails(2, &["query", "helper"]), &conflict);
    repo.ok(&["plugin", "remove", "rivals"]);
    assert_has(&repo.ok(&["query", "helper"]), &["tool.py"]);
}

#[test]
fn a_config_that_leaves_its_extension_out_is_pointed_to() {
    let repo = warm("--- .ctxgraph/config.toml\n[graph]\nextensions = [\".py\"]");
    let run = repo.run(&["plugin", "add", TINY]).exits(0);
    assert_has(&run.stderr, &["add .tiny to `extensions`"]);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_not_written_through() {
    let repo = warm("--- .ctxgraph/config.toml");
    std::os::unix::fs::symlink(repo.home(), repo.path(".ctxgraph/plugins")).unwrap();
    assert_has(&repo.fails(2, &["plugin", "add", TINY]), &["symbolic link"]);
    assert!(!repo.home().join("tiny.wasm").exists());
}
