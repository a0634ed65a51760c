//! What `export` prints. `tests/viewer` gives each format to a real reader.

use ctxgraph_tests::repo::{assert_has, assert_lacks};

const CHAIN: &str = "
    --- a.py
    def first(): second()
    def second(): third()
    def third(): fourth()
    def fourth(): ...";

#[test]
fn each_format_holds_the_nodes_and_edges() {
    let repo = crate::repo(CHAIN);
    let export = |format| repo.ok(&["export", "--format", format]);
    assert_has(&export("dot"), &[r#""func:a.py::first" -> "func:a.py::second" [label="calls""#]);
    assert_has(&export("graphml"), &[r#"source="func:a.py::first" target="func:a.py::second""#]);
    assert_has(&export("mermaid"), &[r#"n1["first<br>a.py:1"]"#, r#"n1 -->|"calls"| n3"#]);
}

#[test]
fn a_symbol_a_depth_and_a_direction_cut_the_graph() {
    let repo = crate::repo(CHAIN);
    for format in ["jsonl", "dot", "graphml", "mermaid"] {
        let export = |args: &[&str]| repo.ok(&[&["export", "--format", format], args].concat());
        let near = export(&["second"]);
        assert_has(&near, &["first", "third"]);
        assert_lacks(&near, &["fourth"]);
        let onward = export(&["second", "--depth", "2", "--direction", "deps"]);
        assert_has(&onward, &["fourth"]);
        assert_lacks(&onward, &["first"]);
    }
}

#[test]
fn kind_keeps_those_edges_and_their_ends() {
    let repo = crate::repo("--- a.py\nimport b\ndef f(): b.g()\n--- b.py\ndef g(): ...");
    let imports = repo.ok(&["export", "--format", "dot", "--kind", "imports"]);
    assert_has(&imports, &[r#""file:a.py" -> "file:b.py""#]);
    assert_lacks(&imports, &["func:"]);
}

#[test]
fn wrong_arguments_are_named() {
    let repo = crate::repo(CHAIN);
    assert_has(&repo.fails(1, &["export", "fifth"]), &["fifth"]);
    assert_has(&repo.fails(2, &["export", "--depth", "2"]), &["SYMBOL"]);
    assert_has(&repo.fails(2, &["export", "--format", "svg"]), &["graphml"]);
}

#[test]
fn a_chart_too_large_for_mermaid_is_printed_with_a_note() {
    let repo = crate::repo("");
    repo.write("a.py", (0..501).map(|n| format!("def f{n}(): ...\n")).collect::<String>());
    let run = repo.run(&["export", "--format", "mermaid"]).exits(0);
    assert_eq!(run.stdout.matches("-->").count(), 501);
    assert_has(&run.stderr, &["more than Mermaid draws"]);
}
