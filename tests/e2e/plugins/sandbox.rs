//! Whatever a plugin does costs one file or that plugin, with a message that names both.

use std::fs;

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};

use super::{FAULTY, PROJECT, TINY, compiled, patched, warm, with_plugin};

/// The files before and after the one that fails.
const NEIGHBOURS: &str =
    "--- a.bad\nbefore\nz.bad\n--- z.bad\nafter\na.bad\n--- b.py\ndef f(): ...";
const SPARED: &[&str] = &[
    "func:a.bad::before",
    "func:z.bad::after",
    "func:b.py::f",
    r#""source":"file:a.bad","target":"file:z.bad","kind":"imports""#,
    r#""source":"file:z.bad","target":"file:a.bad","kind":"imports""#,
];

/// Builds with a file of this text, which must cause the message and harm no other file.
#[track_caller]
fn build_with(text: &str, message: &str) -> Repo {
    let repo = with_plugin(FAULTY, NEIGHBOURS);
    repo.write("m.bad", text);
    let stderr = repo.run(&["build"]).exits(0).stderr;
    let line = stderr.lines().find(|line| line.contains(message));
    assert_has(line.unwrap_or(&stderr), &["m.bad", "plugin `faulty`", message]);
    assert_has(&repo.export(), SPARED);
    repo
}

#[track_caller]
fn costs_its_file(order: &str, message: &str) {
    let repo = build_with(order, message);
    assert_has(&repo.ok(&["info", "--skipped"]), &["m.bad", "plugin `faulty`", message]);
    assert_eq!(repo.json(&["build"])["extracted"], 0, "the failure is remembered");
}

#[track_caller]
fn costs_its_imports(specifier: &str, message: &str) {
    let export = build_with(&format!("itself\n{specifier}"), message).export();
    assert_has(&export, &["func:m.bad::itself"]);
    assert_lacks(&export, &[r#""source":"file:m.bad","target":"file:"#]);
}

/// The plugin is refused by every route, and the one beside it goes on working.
#[track_caller]
fn costs_the_plugin(bytes: &[u8], message: &str) {
    let repo = with_plugin(TINY, PROJECT);
    let odd = ".ctxgraph/plugins/odd.wasm";
    repo.write(odd, bytes);
    for args in [&["add", odd][..], &["trust", "odd"], &["check", odd, "main.tiny"]] {
        assert_has(&repo.fails(2, &[&["plugin"], args].concat()), &["odd.wasm", message]);
    }
    let run = repo.run(&["symbols", "main.tiny"]).exits(0);
    assert_has(&run.stdout, &["greet"]);
    assert_has(&run.stderr, &["odd.wasm"]);
}

#[test]
fn an_endless_loop() {
    costs_its_file("loop", "ran out of fuel");
}

#[test]
fn an_allocation_bomb() {
    costs_its_file("allocate", "more than 256 MiB");
}

#[test]
fn endless_recursion() {
    costs_its_file("recurse", "overflowed its stack");
}

#[test]
fn a_trap() {
    costs_its_file("trap", "crashed");
}

#[test]
fn a_panic_keeps_its_message() {
    costs_its_file("panic", "on purpose");
}

#[test]
fn a_refusal_cannot_steer_the_terminal() {
    costs_its_file("refuse", "refused it: [2Jnot today");
}

#[test]
fn an_oversized_result() {
    costs_its_file("oversize", "too large");
}

#[test]
fn small_facts_that_stand_for_a_huge_graph() {
    costs_its_file("long-names", "too large");
}

#[test]
fn facts_with_a_bad_index() {
    costs_its_file("bad-index", "refers to a term that does not exist");
}

#[test]
fn facts_with_a_bad_range() {
    costs_its_file("bad-range", "has a line outside the file");
}

#[test]
fn a_module_path_that_leaves_the_repository() {
    for specifier in ["../repo/a.bad", "/a.bad", "x/../../a.bad", "folder .."] {
        costs_its_imports(specifier, "no path inside the repository");
    }
}

#[test]
fn a_trap_while_locating() {
    costs_its_imports("trap", "crashed");
}

#[test]
fn endless_questions_to_the_host() {
    costs_its_imports("pester", "ran out of fuel");
}

#[test]
fn too_few_locations() {
    costs_its_imports("no-answer", "gave 0 answers to 1 questions");
}

#[test]
fn a_plugin_that_keeps_failing_is_set_aside_for_the_run() {
    let repo = with_plugin(FAULTY, "--- b.py\ndef f(): ...");
    for file in 0..300 {
        repo.write(&format!("{file}.bad"), "trap");
    }
    let stderr = repo.run(&["build"]).exits(0).stderr;
    assert_eq!(stderr.matches("plugin `faulty` is set aside for this run").count(), 1, "{stderr}");
    let skipped = repo.json(&["--no-refresh", "info", "--skipped"]).to_string();
    let tried = skipped.matches("crashed").count();
    let threads = std::thread::available_parallelism().unwrap().get();
    assert!((5..5 + threads).contains(&tried), "{tried} files were tried");
    assert_has(&repo.ok(&["symbols", "b.py"]), &["f"]);

    for file in 0..300 {
        repo.write(&format!("{file}.bad"), "mended");
    }
    assert_eq!(repo.export().matches(r#""name":"mended""#).count(), 300);
}

#[test]
fn a_truncated_plugin() {
    let whole = fs::read(TINY).unwrap();
    costs_the_plugin(&whole[..whole.len() / 2], "it is damaged");
}

#[test]
fn a_plugin_with_noise_in_its_code() {
    let mut bytes = fs::read(TINY).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle..middle + 64].fill(0xff);
    costs_the_plugin(&bytes, "it is damaged");
}

#[test]
fn foreign_files() {
    costs_the_plugin(b"", "not a WebAssembly component");
    costs_the_plugin(b"#!/bin/sh\n", "not a WebAssembly component");
    costs_the_plugin(b"\0asm\x01\0\0\0", "a plain module, not a component");
    costs_the_plugin(b"\0asm\x0d\0\x01\0", "does not export a ctxgraph language");
}

#[test]
fn an_unknown_version_of_the_interface() {
    let future = patched(TINY, "@0.2.0", "@7.0.0");
    costs_the_plugin(&future, "built for version 7.0.0 of the plugin interface");
}

#[test]
fn there_are_no_files_network_clock_or_stdio() {
    let wishes = ["wasi:filesystem/type", "wasi:sockets/network", "wasi:clocks/wall-clk"];
    for wish in wishes.into_iter().chain(["wasi:cli/stdout-pipe"]) {
        let repo = crate::repo("");
        repo.write("greedy.wasm", patched(TINY, "ctxgraph:plugin/tree", wish));
        let stderr = repo.fails(2, &["plugin", "add", "greedy.wasm"]);
        assert_has(&stderr, &[wish, "no files, network, clock or stdio"]);
        assert!(compiled(&repo).is_empty());
    }
}

#[cfg(unix)]
#[test]
fn a_plugin_that_is_no_regular_file() {
    let repo = warm(PROJECT);
    repo.write(".ctxgraph/plugins/folder.wasm/inside", "");
    std::os::unix::fs::symlink("nowhere", repo.path(".ctxgraph/plugins/link.wasm")).unwrap();
    let run = repo.run(&["symbols", "tool.py"]).exits(0);
    assert_has(&run.stderr, &["folder.wasm", "not a regular file", "link.wasm"]);
    repo.ok(&["plugin", "remove", "link"]);
}
