//! What was not read is said: source files without a language, and manifests that do not parse.

use ctxgraph_tests::repo::{assert_has, assert_lacks};
use serde_json::json;

use super::support::touch;
use crate::fresh::settle;
use crate::repo;

const UNREAD: &str = "No language reads 2 .rb, 1 .kt files; `ctxgraph plugin add`";

#[test]
fn reports_and_empty_answers_name_the_source_files_that_no_language_reads() {
    let repo = repo("--- a.py\nclass Idle: ...\ndef used(): ...\nused()\n--- .gitignore\nout/\n");
    touch(&repo, &["a.rb", "lib/B.RB", "Main.kt", "out/c.rb", "README.md", "data.json"]);
    let commands: [&[&str]; 10] = [
        &["build"],
        &["setup", "--yes"],
        &["info"],
        &["callers", "Idle"],
        &["usedby", "Idle"],
        &["deps", "Idle"],
        &["impact", "Idle"],
        &["implementations", "Idle"],
        &["query", "zebra"],
        &["context", "zebra"],
    ];
    commands.iter().for_each(|command| assert_has(&repo.ok(command), &[UNREAD]));
    assert_has(&repo.fails(1, &["callers", "Missing"]), &[UNREAD]);
    assert_lacks(&repo.ok(&["callers", "used"]), &["No language"]);
    let first = json!({"extension": ".rb", "files": 2, "has_language": false});
    assert_eq!(repo.json(&["info"])["unread"][0], first);
    assert_eq!(repo.json(&["callers", "Idle"])["unread"][0], first);

    ["a.rb", "lib", "Main.kt"].iter().for_each(|path| repo.remove(path));
    assert_lacks(&repo.ok(&["info"]), &["No language"]);
}

#[test]
fn files_that_the_extensions_setting_leaves_out_are_named_too() {
    let repo = repo("--- a.py\n--- b.go\npackage b\n");
    let built = repo.ok(&["build", "--extensions", ".py"]);
    assert_has(&built, &["`extensions` leaves out 1 .go file;"]);
}

#[test]
fn a_manifest_that_does_not_parse_is_named_with_its_line() {
    for (manifest, text, source, code) in [
        ("tsconfig.json", "{\n \"a\": 1,\n<<<<<<< HEAD\n}\n", "a.ts", "import '@x/u';"),
        ("package.json", "{\n \"name\": \"a\",\n \"b\": ]\n}\n", "a.js", ""),
        ("pnpm-workspace.yaml", "packages:\n  - a\n]\n", "a.js", "import 'b';"),
        (".babelrc", "{\n \"a\": 1,\n<<<<<<< HEAD\n}\n", "a.js", ""),
        ("pyproject.toml", "[project]\nname = 'a'\n<<<<<<< HEAD\n", "a.py", "import b"),
        ("go.mod", "module a.io/a\n\n<<<<<<< HEAD\n", "a.go", "package a"),
    ] {
        let repo = repo("");
        repo.write(manifest, text);
        repo.write(source, code);
        assert_has(&repo.run(&["overview"]).exits(0).stderr, &[&format!("{manifest}:3: ")]);
        let named = format!("{manifest}  syntax error at 3: ");
        assert_has(&repo.ok(&["build"]), &[&named]);

        // Saving the same text again keeps the report, and mending the file ends it.
        settle(&repo);
        repo.write(manifest, text);
        assert_has(&repo.ok(&["info", "--skipped"]), &[&named]);
        repo.write(manifest, if text.starts_with('{') { "{}" } else { "" });
        assert_has(&repo.ok(&["info"]), &["damaged     0 files"]);
    }
}
