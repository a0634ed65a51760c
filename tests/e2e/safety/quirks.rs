//! What containers, network shares, Windows and macOS do, acted out on Linux by `quirks.c`.

use std::fs;
use std::io::Read;
use std::process::{Child, Command, Stdio};

use ctxgraph_tests::repo::{Repo, Run, assert_has, assert_lacks};

use super::{SIDES, both_exports, enlarge, layers, switch, switchboard};
use crate::lsp::editor::Editor;
use crate::scan::support::{assert_same_graph, files, files_below};

const EXPORT: &[&str] = &["export", "--format", "jsonl"];

/// Every later command in this repository meets the quirk. An empty name ends it.
fn act_out(repo: &mut Repo, quirk: &str) {
    let library = repo.home().join("quirks.so");
    if !library.exists() {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/e2e/safety/quirks.c");
        let mut compiler = Command::new("cc");
        Run::of(compiler.args(["-shared", "-fPIC", source, "-ldl", "-o"]).arg(&library)).exits(0);
    }
    repo.set_variable("LD_PRELOAD", library);
    repo.set_variable("QUIRK", quirk);
}

/// An export that keeps its snapshot while it waits for its output to be read, and its first character.
fn start_slow_reader(repo: &Repo) -> (Child, char) {
    let mut reader = repo.command(EXPORT).stdout(Stdio::piped()).spawn().unwrap();
    let mut start = [0];
    reader.stdout.as_mut().unwrap().read_exact(&mut start).unwrap();
    (reader, start[0].into())
}

#[test]
fn two_containers_with_one_process_id_share_an_index() {
    let mut repo = switchboard();
    enlarge(&repo);
    let expected = both_exports(&repo);
    act_out(&mut repo, "same-pid");
    let (slow, start) = start_slow_reader(&repo);
    for round in 0..4 {
        switch(&repo, SIDES[round % 2]);
        let run = repo.run(EXPORT).exits(0);
        assert_same_graph(&run.stdout, &expected[round % 2], "beside another reader");
        assert_eq!(run.stderr, "");
    }
    repo.ok(&["build", "--full"]);
    let rest = Run::from(slow.wait_with_output().unwrap()).exits(0).stdout;
    assert_same_graph(&format!("{start}{rest}"), &expected[1], "of the slow reader");
}

#[test]
fn without_locks_the_index_goes_to_the_cache() {
    let expected = both_exports(&switchboard());
    let mut repo = switchboard();
    act_out(&mut repo, "no-locks");
    let first = repo.run(EXPORT).exits(0);
    switch(&repo, "right");
    let second = repo.run(EXPORT).exits(0);
    assert_eq!([first.stdout, second.stdout], expected);
    assert_has(&first.stderr, &["cannot lock .ctxgraph", ".cache/ctxgraph/indexes"]);
    assert_eq!(second.stderr, "");
    assert_eq!(repo.json(&["build"])["extracted"], 0);
    assert_has(&repo.ok(&["--no-refresh", "query", "target"]), &["left.py"]);
}

#[test]
fn without_locks_a_graph_that_is_there_is_searched_in_memory() {
    let mut repo = switchboard();
    crate::fresh::settle(&repo);
    act_out(&mut repo, "no-locks");
    assert_has(&repo.ok(&["query", "target"]), &["left.py"]);
    let files = files_below(&repo.path(".."));
    assert!(!files.iter().any(|file| file.ends_with("meta.json")), "{files:?}");
}

#[test]
fn a_kill_in_an_update_costs_only_that_update() {
    let mut repo = switchboard();
    enlarge(&repo);
    let expected = both_exports(&repo);
    for (side, quirk, due) in [(0, "killed-before-seal", 1), (1, "killed-after-seal", 0)] {
        switch(&repo, SIDES[side]);
        act_out(&mut repo, quirk);
        assert_eq!(repo.run(&["info"]).code, None);
        act_out(&mut repo, "");
        assert_eq!(repo.json(&["build"])["extracted"], due, "{quirk}");
        assert_same_graph(&repo.export(), &expected[side], quirk);
    }
}

#[test]
fn a_kill_in_an_update_of_the_text_index_does_not_block_the_next() {
    let mut repo = switchboard();
    repo.ok(&["query", "target"]);
    repo.write("left.py", "def renamed(): ...\n");
    act_out(&mut repo, "killed-in-search");
    assert_eq!(repo.run(&["query", "renamed"]).code, None);
    let commit = files_below(repo.root()).into_iter().find(|it| it.ends_with("meta.json")).unwrap();
    let before = fs::read(&commit).unwrap();
    act_out(&mut repo, "");
    let run = repo.run(&["query", "renamed"]).exits(0);
    assert_has(&run.stdout, &["left.py"]);
    assert_eq!(run.stderr, "");
    assert!(fs::read(&commit).unwrap() != before, "it searched in memory");
}

/// LMDB's locks are semaphores on macOS, and are made with its lock file.
#[test]
fn a_reader_maps_little_more_than_the_index_and_no_lock_file() {
    let repo = switchboard();
    enlarge(&repo);
    repo.ok(&["build"]);
    let mut reader = start_slow_reader(&repo).0;
    let maps = fs::read_to_string(format!("/proc/{}/maps", reader.id())).unwrap();
    reader.kill().and_then(|()| reader.wait()).unwrap();
    let own: Vec<&str> = maps.lines().filter(|line| line.contains(".ctxgraph")).collect();
    assert!(!own.is_empty());
    for line in own {
        let numbers = line.split(['-', ' ']).take(2).map(|it| u64::from_str_radix(it, 16).unwrap());
        let mapped = numbers.reduce(|start, end| end - start).unwrap();
        let file = &line[line.find('/').unwrap()..];
        assert!(file.ends_with(".mdb") && line.contains(" r--s "), "{line}");
        assert!(mapped <= fs::metadata(file).unwrap().len() + (1 << 20), "{line}");
    }
}

#[test]
fn files_that_cannot_be_removed_yet_are_left_whole_for_a_later_writer() {
    let mut repo = switchboard();
    let expected = both_exports(&repo);
    act_out(&mut repo, "busy");
    for (side, args) in [(0, &["build"][..]), (1, &["build", "--full"])] {
        let before = layers(&repo);
        switch(&repo, SIDES[side]);
        assert_eq!(repo.run(args).exits(0).stderr, "");
        assert_eq!(repo.export(), expected[side]);
        assert!(before.iter().all(|layer| layer.exists()));
    }
    act_out(&mut repo, "");
    switch(&repo, "left");
    repo.ok(&["build"]);
    assert_eq!(layers(&repo).len(), 1);
}

const COMPOSED: &str = "Lib/Caf\u{e9}.py";
const ON_DISK: &str = "lib/cafe\u{301}.py";
const BREW: &str = "def grind(): ...\ndef brew(): grind()\n";

#[test]
fn a_path_may_be_given_in_any_spelling_that_opens_the_file() {
    let mut repo = crate::repo("--- a.py\nclass Lib: ...");
    repo.write(ON_DISK, BREW);
    let symbol = format!("{COMPOSED}::grind");
    repo.fails(1, &["callers", &symbol]);
    act_out(&mut repo, "any-spelling");
    assert_has(&repo.ok(&["callers", &symbol]), &["brew", ON_DISK]);
    assert_has(&repo.ok(&["-C", "lib", "show", "Caf\u{e9}.py:2"]), &["def brew"]);
    assert_has(&repo.ok(&["overview", "LIB"]), &["cafe"]);
    assert_has(&repo.ok(&["show", "Lib"]), &["class Lib"]);
}

#[test]
fn a_buffer_under_another_spelling_is_the_same_file() {
    let mut repo = crate::repo("");
    repo.write("lib/shop.py", BREW);
    act_out(&mut repo, "any-spelling");
    let mut editor = Editor::start(&repo);
    editor.open("LIB/Shop.py", &BREW.replace("brew", "boil"));
    let mut count = |name: &str| {
        let found = editor.ok("workspace/symbol", serde_json::json!({"query": name}));
        found.as_array().unwrap().len()
    };
    assert_eq!(["grind", "brew", "boil"].map(&mut count), [1, 0, 1]);
}

#[test]
fn git_may_know_a_file_by_another_spelling() {
    let mut repo = crate::repo("--- .gitignore\n*.py");
    repo.write(COMPOSED, BREW);
    for args in [&["init", "-q"][..], &["add", "-f", "."], &["commit", "-qm", "all"]] {
        repo.git(args);
    }
    fs::create_dir(repo.path("lib")).unwrap();
    fs::rename(repo.path(COMPOSED), repo.path(ON_DISK)).unwrap();
    repo.remove("Lib");
    assert_eq!(files(&repo), [""; 0], "on Linux it is another file, which git ignores");

    repo.remove(".ctxgraph");
    act_out(&mut repo, "any-spelling");
    assert_eq!(files(&repo), [ON_DISK]);
    assert_has(&repo.ok(&["impact", "--diff"]), &["no code has changed"]);
    repo.replace(ON_DISK, "...", "return 1");
    let changed = repo.ok(&["impact", "--diff"]);
    assert_has(&changed, &["grind", "brew"]);
    assert_lacks(&changed, &["added", "deleted"]);

    act_out(&mut repo, "");
    repo.git(&["rm", "-q", "--cached", COMPOSED]);
    repo.git(&["add", "-f", ON_DISK]);
    act_out(&mut repo, "any-spelling");
    assert_has(&repo.ok(&["impact", "--diff"]), &[COMPOSED, "deleted"]);
}

#[test]
fn git_may_find_a_new_file_by_another_spelling() {
    let mut repo = crate::repo("--- a.py");
    for args in [&["init", "-q"][..], &["add", "."], &["commit", "-qm", "all"]] {
        repo.git(args);
    }
    repo.write("cafe\u{301}.txt", "notes");
    let expected = repo.ok(&["impact", "--diff", "--json"]);
    assert_has(&expected, &["cafe\u{301}.txt"]);
    act_out(&mut repo, "any-spelling");
    assert_eq!(repo.ok(&["impact", "--diff", "--json"]), expected);
}
