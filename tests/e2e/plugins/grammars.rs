//! `plugin new --grammar`, on made-up grammar crates that Cargo finds in a folder of the test's own.

use std::fs;
use std::path::Path;

use ctxgraph_tests::repo::{Repo, Run, assert_has, assert_lacks};

const NODE_TYPES: &str = r#"[
    {"type": "function_item", "named": true, "fields": {"name": {"types": [{"type": "identifier", "named": true}]}}},
    {"type": "struct_expression", "named": true, "fields": {
        "name": {"types": [{"type": "identifier", "named": true}]}, "body": {"types": [{"type": "block", "named": true}]}}},
    {"type": "call_expression", "named": true, "fields": {"function": {"types": [{"type": "identifier", "named": true}]}}}
]"#;

/// A repository whose user's registry is the folder `crates/`.
fn with_registry() -> Repo {
    let repo = crate::repo("--- crates/.keep");
    let folder = repo.path("crates");
    let config = format!(
        "source.crates-io.replace-with = 'own'\nsource.own.directory = '{}'\n",
        folder.display()
    );
    fs::create_dir(repo.home().join(".cargo")).unwrap();
    fs::write(repo.home().join(".cargo/config.toml"), config).unwrap();
    repo
}

/// Adds the crate `tree-sitter-NAME`, which exports its grammar as `constant`.
fn publish(repo: &Repo, name: &str, constant: &str, more: &[(&str, &str)]) {
    let symbol = format!("tree_sitter_{}", name.replace('-', "_"));
    let manifest = format!("[package]\nname = 'tree-sitter-{name}'\nversion = '0.4.0'\n");
    let source = format!(
        "//! let code = r#\"\n//! fn example() {{}}\n//! \"#;\n\
         pub const {constant}: LanguageFn = unsafe {{ LanguageFn::from_raw({symbol}) }};\n"
    );
    let parser = format!("const TSLanguage *{symbol}(void) {{}}\n");
    let files = [
        ("Cargo.toml", &manifest[..]),
        (".cargo-checksum.json", r#"{"files": {}}"#),
        ("src/lib.rs", &source),
        ("src/parser.c", &parser),
        ("src/node-types.json", NODE_TYPES),
    ];
    for (path, text) in files.iter().chain(more) {
        repo.write(&format!("crates/{name}/{path}"), text);
    }
}

fn new(repo: &Repo, name: &str, grammar: &str, more: &[&str]) -> Run {
    let mut command = repo.command(&["plugin", "new", name, "--grammar", grammar]);
    // The real Cargo, since rustup's stand-in finds no toolchain in the test's home.
    command.env("PATH", Path::new(env!("CARGO")).parent().unwrap());
    Run::of(command.args(more).env("CARGO_HOME", repo.home().join(".cargo")))
}

#[test]
fn the_project_claims_the_files_of_the_language_and_names_every_step() {
    let repo = with_registry();
    let tags = "(function_item name: (_) @name) @definition.function";
    publish(&repo, "rust", "LANGUAGE", &[("queries/tags.scm", tags)]);
    let run = new(&repo, "rust", "tree-sitter-rust@0.4", &[]).exits(0);
    assert_has(
        &run.stdout,
        &["for .rs files", "clang", "plugin_rust.wasm sample.rs", "plugin add"],
    );
    assert_eq!(run.stderr, "");
    assert_eq!(repo.read("rust/sample.rs"), "fn example() {}\n");
    assert_has(&repo.read("rust/Cargo.toml"), &[r#"tree-sitter-rust = "0.4""#, r#"["tags"]"#]);
    assert_has(&repo.read("rust/src/lib.rs"), &["tree_sitter_rust::LANGUAGE;", r#"&["rs"]"#]);
    let query = repo.read("rust/src/tags.scm");
    assert_has(&query, &[tags, "(call_expression function: (_) @name) @reference.call"]);
    assert_eq!(query.matches("function_item").count(), 1);
}

#[test]
fn the_constant_and_the_extensions_are_read_from_the_crate() {
    let repo = with_registry();
    let listed = r#"{"grammars": [{"name": "verse", "file-types": ["vrs", "Versefile"]}]}"#;
    publish(&repo, "verse", "LANGUAGE_VERSE", &[("tree-sitter.json", listed)]);
    new(&repo, "poems", "tree-sitter-verse", &[]).exits(0);
    assert_has(&repo.read("poems/src/lib.rs"), &["::LANGUAGE_VERSE;", r#"&["vrs"]"#]);
}

#[test]
fn a_crate_without_a_tags_query_gets_a_draft() {
    let repo = with_registry();
    publish(&repo, "zig", "LANGUAGE", &[]);
    assert_has(&new(&repo, "zig", "tree-sitter-zig", &[]).exits(0).stderr, &["was drafted"]);
    let query = repo.read("zig/src/tags.scm");
    assert_has(&query, &["(function_item name: (_) @name) @definition.function"]);
    assert_lacks(&query, &["struct_expression"]);
}

#[test]
fn a_crate_for_an_older_tree_sitter_is_compiled_from_its_c_files() {
    let repo = with_registry();
    publish(&repo, "perl", "LANGUAGE", &[("src/lib.rs", "pub fn language() -> Language {}")]);
    new(&repo, "perl", "tree-sitter-perl", &[]).exits(0);
    assert_has(&repo.read("perl/build.rs"), &[r#"["grammar/src/parser.c"]"#]);
    assert_has(&repo.read("perl/grammar/src/parser.c"), &["tree_sitter_perl"]);
    assert_lacks(&repo.read("perl/Cargo.toml"), &["tree-sitter-perl"]);
}

#[test]
fn what_could_never_work_is_refused_before_a_file_is_written() {
    let repo = with_registry();
    let refusal = |grammar| new(&repo, "x", grammar, &[]).exits(2).stderr;
    publish(&repo, "verse", "LANGUAGE", &[]);
    publish(&repo, "elm", "LANGUAGE", &[("src/scanner.cc", "")]);
    publish(&repo, "cli", "LANGUAGE", &[("src/parser.c", "")]);
    assert_has(&refusal("tree-sitter-verse"), &["which files it is for", "--extensions"]);
    assert_has(&refusal("tree-sitter-verse@9"), &["cannot use tree-sitter-verse@9"]);
    assert_has(&refusal("tree-sitter-absent"), &["no matching package"]);
    assert_has(&refusal("tree-sitter-elm"), &["is C++"]);
    assert_has(&refusal("tree-sitter-cli"), &["is no tree-sitter grammar"]);
    assert!(!repo.path("x").exists());
    new(&repo, "x", "tree-sitter-verse", &["--extensions", "vrs"]).exits(0);
}

#[test]
fn without_cargo_the_project_is_written_with_a_warning() {
    let repo = crate::repo("");
    let mut command = repo.command(&["plugin", "new", "lua", "--grammar", "tree-sitter-lua@0.4"]);
    let run = Run::of(command.env("PATH", repo.home())).exits(0);
    assert_has(&run.stderr, &["could not be downloaded", "`TAGS_QUERY`"]);
    assert_has(&run.stdout, &["Put some code in lua/sample.lua"]);
    assert_has(&repo.read("lua/src/lib.rs"), &["tree_sitter_lua::TAGS_QUERY"]);
    let mut command = repo.command(&["plugin", "new", "verse", "--grammar", "tree-sitter-verse"]);
    let run = Run::of(command.env("PATH", repo.home())).exits(2);
    assert_has(&run.stderr, &["could not be downloaded", "--extensions"]);
}
