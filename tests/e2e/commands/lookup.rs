//! The forms of PATH and SYMBOL arguments.

use ctxgraph_tests::repo::{Repo, assert_has};

use super::STORE;
use crate::repo;

#[track_caller]
fn id(repo: &Repo, args: &[&str]) -> String {
    let answer = repo.json(&[&["deps"], args].concat());
    answer["symbol"]["id"].as_str().expect("an id").to_owned()
}

/// The first column of each alternative in an error.
fn alternatives(error: &str) -> Vec<&str> {
    error.lines().skip(1).filter_map(|line| line.trim_start().split("  ").next()).collect()
}

#[test]
fn every_form_of_a_symbol_finds_it() {
    let repo = repo(STORE);
    let absolute = format!("{}::Mem.Put", repo.path("store/mem.go").display());
    for form in [
        "Mem.Put",
        "store.Mem.Put",
        "example.com/app/store.Mem.Put",
        "(*Mem).Put",
        "Mem::Put",
        "Mem.Put()",
        "Logged.Put",
        "store.Logged.Put",
        "store/logged.go::Logged.Put",
        "store/mem.go::Mem.Put",
        "store/mem.go::Put",
        "./store\\mem.go::Mem.Put",
        "mem.go::Mem.Put",
        "store::Mem.Put",
        &absolute,
        "store/mem.go:7",
        "store/mem.go:9",
        "store/mem.go:7:15",
        "func:store/mem.go::Mem.Put",
        "kythe://repo?lang=go?path=store/mem.go#func%3AMem.Put",
    ] {
        assert_eq!(id(&repo, &[form]), "func:store/mem.go::Mem.Put", "{form}");
    }
    assert_eq!(id(&repo, &["store/mem.go:4"]), "class:store/mem.go::Mem");
    assert_eq!(id(&repo, &["store"]), "package:store");
    assert_has(&repo.ok(&["callers", "store.Store.Put"]), &["Writer.Put", "inherited by Store"]);
}

#[test]
fn a_path_is_read_from_the_current_folder_then_the_root() {
    let repo = repo("--- a.py\n--- b.py\n--- pkg/a.py\n--- pkg/sub/c.py");
    for (path, found) in
        [("a.py", "pkg/a.py"), ("b.py", "b.py"), ("../a.py", "a.py"), ("sub\\c.py", "pkg/sub/c.py")]
    {
        assert_eq!(id(&repo, &["-C", "pkg", path]), format!("file:{found}"));
    }
    assert_eq!(id(&repo, &["pkg.sub.c"]), "file:pkg/sub/c.py");
}

#[cfg(unix)]
#[test]
fn an_absolute_path_may_reach_the_root_through_a_symlink() {
    let repo = repo("--- a.py\ndef f(): ...");
    std::os::unix::fs::symlink(repo.root(), repo.home().join("link")).unwrap();
    let path = format!("{}/link/a.py::f", repo.home().display());
    assert_eq!(id(&repo, &[&path]), "func:a.py::f");
}

#[test]
fn each_candidate_of_an_ambiguous_name_can_be_pasted_back() {
    let repo = repo(
        "
        --- a.py
        def save(): ...
        def save(): ...
        class Doc:
            def save(self): ...
        --- my files/a.py
        def save(): ...
        ",
    );
    for folder in [".", "my files"] {
        let error = repo.fails(1, &["-C", folder, "callers", "save"]);
        let ids: Vec<_> =
            alternatives(&error).iter().map(|a| id(&repo, &["-C", folder, a])).collect();
        let all = ["a.py::save", "a.py::save~2", "a.py::Doc.save", "my files/a.py::save"];
        assert_eq!(ids, all.map(|name| format!("func:{name}")), "{error}");
    }
    assert_has(&repo.fails(1, &["callers", "save"]), &["  a.py::Doc.save  method, line 4"]);
}

#[test]
fn a_namesake_that_cannot_be_meant_is_passed_over_aloud() {
    let repo = repo("--- a.py\ndef limit(): ...\nclass Page:\n    limit = 3");
    assert_has(&repo.ok(&["callers", "limit"]), &["namesakes left out: field Page.limit  a.py:3"]);
    assert_has(&repo.fails(1, &["usedby", "limit"]), &["ambiguous"]);
}

#[test]
fn an_inherited_member_is_the_one_that_the_language_would_pick() {
    let repo = repo(
        "
        --- a.py
        class Root:
            def run(self): ...
        class Left(Root): ...
        class Right(Root):
            def run(self): ...
        class Mixin:
            def run(self): ...
        class Diamond(Left, Right): ...
        class MixedFirst(Mixin, Right): ...
        class MixedLast(Right, Mixin): ...
        ",
    );
    for (heir, owner) in
        [("Left", "Root"), ("Diamond", "Right"), ("MixedFirst", "Mixin"), ("MixedLast", "Right")]
    {
        assert_eq!(id(&repo, &[&format!("{heir}.run")]), format!("func:a.py::{owner}.run"));
    }
}

#[test]
fn odd_names_need_no_escaping_and_a_default_export_goes_by_its_stem() {
    let repo = repo(
        r#"
        --- rules.js
        const rules = { "id-length"() {}, "a.b"() {}, "x::y"() {}, "exit:1"() {} };
        --- slugify.js
        module.exports = function () {};
        "#,
    );
    for name in ["id-length", "a.b", "x::y", "exit:1"] {
        for form in [name.to_owned(), format!("rules.{name}"), format!("rules.js::rules.{name}")] {
            assert_eq!(id(&repo, &[&form]), format!("func:rules.js::rules.{name}"));
        }
    }
    for form in ["slugify", "slugify.js::slugify", "slugify.default"] {
        assert_eq!(id(&repo, &[form]), "func:slugify.js::default");
    }
}

#[test]
fn an_unknown_name_suggests_near_matches() {
    let repo = repo(STORE);
    for (wrong, right) in [
        ("Mem.Pt", "store/mem.go::Mem.Put"),
        ("handle", "api/server.go::Handle"),
        ("cache/wram.go", "cache/warm.go"),
        ("api/server.go::Fill", "cache/warm.go::Fill"),
    ] {
        assert_eq!(alternatives(&repo.fails(1, &["usedby", wrong])).first(), Some(&right));
    }
    assert_eq!(
        repo.fails(1, &["callers", "zzzzzz"]),
        "error: no symbol or file matches `zzzzzz`\n"
    );
}

#[test]
fn a_path_that_names_nothing_says_why() {
    let repo = repo("--- a.py\nimport os\n--- notes.txt\nhello");
    repo.write("blob.py", [0_u8; 400]);
    assert_has(&repo.fails(1, &["symbols", "blob.py"]), &["blob.py was skipped: binary"]);
    assert_has(&repo.fails(1, &["symbols", "notes.txt"]), &["notes.txt is not indexed"]);
    assert_has(&repo.fails(1, &["show", "../home/x.py"]), &["outside the repository"]);
    assert_has(&repo.fails(1, &["show", "a.py:1"]), &["line 1 of a.py is in no definition"]);
}

#[test]
fn no_text_breaks_the_lookup() {
    let repo = repo(STORE);
    let long = "a.".repeat(20_000);
    for text in
        ["", " ", "::", ":", ":1", "~2", "é.ü", "kythe:", "kythe://?path=%ff#:", "(*", &long]
    {
        for command in ["callers", "symbols"] {
            assert_has(&repo.fails(1, &[command, text]), &["error: "]);
        }
    }
}
