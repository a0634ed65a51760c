//! `plugin new` and `plugin check`. Building a new project takes the wasm target: see `.ci/plugins`.

use ctxgraph_tests::repo::{assert_has, assert_lacks};

use super::{FAULTY, PROJECT, TINY, warm};

#[test]
fn check_shows_the_facts_and_installs_nothing() {
    let repo = warm(PROJECT);
    let expected = "\
tiny 0.1.0  .tiny
scope \"main.tiny\"
1 definition
  4  function greet  def greet  Greets whoever is there.
1 export
  greet  def(greet)
1 import
  lib/text  File(\"lib/text.tiny\")
2 sites
  1  import module(lib/text)
  5  call free(shout)  in greet
the facts of main.tiny are valid
";
    assert_eq!(repo.ok(&["plugin", "check", TINY, "main.tiny"]), expected);
    let json = repo.json(&["plugin", "check", TINY, "main.tiny"]);
    assert_eq!(json["definitions"][0]["name"], "greet");
    assert_has(&repo.ok(&["plugin", "list"]), &["no plugins"]);
    assert!(!repo.home().join(".local").exists());
}

#[test]
fn check_fails_on_whatever_a_build_would_refuse() {
    let repo = warm("--- index.bad\nbad-index\n--- path.bad\nf\n../out");
    let check = |sample| repo.fails(2, &["plugin", "check", FAULTY, sample]);
    assert_has(&check("index.bad"), &["index.bad", "site 0 refers to a term that does not exist"]);
    assert_has(&check("path.bad"), &["path.bad", "../out", "no path inside the repository"]);
    assert_has(&check("absent.bad"), &["cannot read absent.bad"]);
}

#[test]
fn check_shows_the_scope_and_the_damage() {
    let repo = warm("--- all.bad\nspecimen\n-\n-");
    let shown = repo.ok(&["plugin", "check", FAULTY, "all.bad"]);
    assert_has(&shown, &["scope \"scope\"", "lines 2 to 3 could not be parsed", "are valid"]);
}

#[test]
fn new_writes_a_project_that_needs_nothing_from_this_checkout() {
    let repo = crate::repo("");
    let created = repo.ok(&["plugin", "new", "my-lang", "--extensions", ".ml,MLI"]);
    assert_has(&created, &["plugin_my_lang.wasm sample.ml"]);
    assert_has(&repo.read("my-lang/src/lib.rs"), &[r#"= "my-lang";"#, r#"&["ml", "mli"]"#]);
    assert_has(&repo.read("my-lang/Cargo.toml"), &[r#"path = "ctxgraph/plugins/sdk""#]);
    assert_lacks(&repo.read("my-lang/.cargo/config.toml"), &["../../"]);
    assert_has(&repo.read("my-lang/ctxgraph/plugins/wit/0.2.0/plugin.wit"), &["world plugin"]);
}

#[test]
fn a_plugin_that_finds_nothing_says_so() {
    let repo = warm("--- tool.py\ndef helper(): ...");
    assert_has(
        &repo.run(&["plugin", "add", TINY]).exits(0).stderr,
        &["reads .tiny files", "has none"],
    );
    repo.write("notes.tiny", "# Only a comment.\n");
    let added = repo.run(&["plugin", "add", TINY]).exits(0);
    assert_has(&added.stderr, &["tiny finds no definition", "notes.tiny"]);
    let checked = repo.run(&["plugin", "check", TINY, "notes.tiny"]).exits(0);
    assert_has(&checked.stderr, &["finds no definition in notes.tiny"]);
    repo.write("work.tiny", "def work\n");
    assert_eq!(repo.run(&["plugin", "add", TINY]).exits(0).stderr, "");
}

#[test]
fn new_refuses_a_bad_request_and_overwrites_nothing() {
    let repo = crate::repo("--- taken/src/lib.rs\nmine");
    assert_has(&repo.fails(2, &["plugin", "new", "taken"]), &["exists already"]);
    assert_eq!(repo.read("taken/src/lib.rs"), "mine\n");
    assert_has(&repo.fails(2, &["plugin", "new", "../up"]), &["lower-case letters"]);
    assert_has(&repo.fails(2, &["plugin", "new", "x", "--grammar", "a\"b"]), &["is no crate"]);
    assert!(!repo.path("x").exists());
}
