//! The config file, and the flags of `build` that stand in for it.

use ctxgraph_tests::repo::{Repo, assert_has};

use crate::repo;
use crate::scan::support::{files, touch};

const CONFIG: &str = ".ctxgraph/config.toml";

fn configured(keys: &str, paths: &[&str]) -> Repo {
    let repo = repo("");
    repo.write(CONFIG, format!("[graph]\n{keys}\n"));
    touch(&repo, paths);
    repo
}

#[test]
fn an_extension_may_be_spelled_in_any_way() {
    for spelling in [".py", "py", ".PY", "*.py"] {
        let repo = configured(&format!("extensions = ['{spelling}']"), &["a.py", "B.PY", "c.js"]);
        assert_eq!(files(&repo), ["B.PY", "a.py"], "{spelling}");
    }
}

#[test]
fn an_extension_without_a_language_is_named() {
    let repo = configured("extensions = ['.py', '.zig']", &["a.py", "b.zig"]);
    assert_has(&repo.run(&["build"]).exits(0).stderr, &["no language reads .zig"]);
}

#[test]
fn excludes_are_in_gitignore_syntax() {
    let repo = configured(
        "exclude = ['tests/', '*.generated.py', '!keep.generated.py', './top.py']",
        &["a/tests/a.py", "a.generated.py", "keep.generated.py", "top.py", "a/top.py", "venv/a.py"],
    );
    assert_eq!(files(&repo), ["a/top.py", "keep.generated.py"]);
}

#[test]
fn include_brings_back_just_what_it_names() {
    let repo = configured(
        "include = ['node_modules/ours/', 'gen/api.py', '*.min.js', 'migrations/', 'vendor/']
         exclude = ['old.min.js']",
        &[
            "a.min.js",
            "old.min.js",
            "gen/api.py",
            "gen/other.py",
            "migrations/0001.py",
            "node_modules/ours/dist/a.js",
            "node_modules/ours/node_modules/x/a.js",
            "node_modules/theirs/a.min.js",
            "vendor/modules.txt",
            "vendor/x/a.go",
        ],
    );
    repo.write(".gitignore", "gen/\nnode_modules\n");
    assert_eq!(
        files(&repo),
        [
            "a.min.js",
            "gen/api.py",
            "migrations/0001.py",
            "node_modules/ours/dist/a.js",
            "vendor/x/a.go"
        ]
    );
}

#[test]
fn a_bad_config_names_its_line() {
    for (text, message) in [
        (
            "[graph]\n\nmax_file_size_mb = \"5MB\"",
            ":3: `max_file_size_mb` must be a number, not \"5MB\"",
        ),
        ("[graph]\nmax_file_size_mb = -1", ":2: `max_file_size_mb` must be more than 0"),
        ("[graph]\nexcludes = []", ":2: unknown key `excludes`"),
        ("# x\n[grpah]", ":2: unknown key `grpah`"),
        ("exclude = []", ":1: `exclude` belongs below a `[graph]` line"),
        ("[graph]\nexclude = 'tests/'", ":2: `exclude` must be a list of strings"),
        ("[graph]\nexclude = [\n'a',\n3]", ":4: `exclude` must be a list of strings, not 3"),
        ("[graph]\ninclude = [\n'a[']", ":3: `include`: \"a[\" is not a pattern"),
        ("[graph]\nexclude = ['src\\gen']", ":2: `exclude`: `src\\gen` has a backslash"),
        (
            "[graph]\nextensions = ['src/*.py']",
            ":2: `extensions`: \"src/*.py\" is not a file extension",
        ),
        ("[graph]\nfollow_symlinks = 'yes'", ":2: `follow_symlinks` must be true or false"),
        ("[graph]\nexclude = []\nexclude = []", ":3: duplicate key"),
        ("[graph]\nexclude = ['a'\n", ":2: "),
    ] {
        let repo = repo("--- a.py\n");
        repo.write(CONFIG, text);
        assert_has(&repo.fails(2, &["info"]), &[&format!("{CONFIG}{message}")]);
    }
}

#[test]
fn a_config_saved_on_windows_is_read() {
    let repo = configured("", &["a.py", "größe.py"]);
    let text = "\u{feff}[graph]\r\nexclude = [\"größe.py\"]\r\n";
    repo.write(CONFIG, text);
    assert_eq!(files(&repo), ["a.py"]);
    repo.write(CONFIG, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert_eq!(files(&repo), ["a.py"]);
}

#[test]
fn the_flags_of_a_build_hold_until_the_next() {
    let repo = configured("exclude = ['c.py']", &["a.py", "b.py", "c.py", "d.js"]);
    repo.ok(&["build", "--extensions", "py", "--exclude", "b.py"]);
    touch(&repo, &["e.py", "f.js"]);
    assert_eq!(files(&repo), ["a.py", "e.py"]);
    repo.remove(".ctxgraph/index");
    assert_eq!(files(&repo), ["a.py", "e.py"]);

    assert_has(&repo.fails(2, &["build", "--exclude", "a["]), &["not a pattern"]);
    assert_eq!(files(&repo), ["a.py", "e.py"]);
    repo.ok(&["build"]);
    assert_eq!(files(&repo), ["a.py", "b.py", "d.js", "e.py", "f.js"]);
}
