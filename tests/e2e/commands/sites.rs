//! What a list of sites shows: source text, writes, tests, filters and pages.

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};
use serde_json::json;

use super::{STORE, column};
use crate::repo;

/// `hub` has two callers in production code, whose paths sort last, and 60 in tests.
fn crowded() -> Repo {
    let repo = repo(
        "--- hub.py\ndef hub(): ...\n\
         --- web/view.py\nfrom hub import hub\ndef view(): return [hub(), hub()]\n\
         --- work/job.py\nfrom hub import hub\ndef job():\n    hub()",
    );
    for (name, tests) in [("a", 20), ("b", 40)] {
        let tests: String = (0..tests).map(|n| format!("def test_{name}{n}(): hub()\n")).collect();
        repo.write(&format!("tests/test_{name}.py"), format!("from hub import hub\n{tests}"));
    }
    repo
}

#[test]
fn a_site_has_a_text_and_a_column_for_each_line() {
    let repo = crowded();
    let site = &repo.json(&["callers", "hub"])["calls"]["items"][0];
    assert_eq!(site["lines"], json!([2, 2]));
    assert_eq!(site["columns"], json!([21, 28]));
    assert_eq!(site["texts"][1], "def view(): return [hub(), hub()]");
    assert!(repo.json(&["callers", "hub", "--no-lines"])["calls"]["items"][0]["texts"].is_null());
}

#[test]
fn text_is_quoted_where_the_list_is_short_or_a_flag_says_so() {
    let repo = crowded();
    for command in ["callers", "usedby", "impact", "deps"] {
        let text = |flags: &[&str]| repo.ok(&[&[command, "hub.py::hub"], flags].concat());
        assert_has(&text(&["--no-tests"]), &["   def view(): return"]);
        assert_has(&text(&["--tests", "--lines"]), &["   def view(): return"]);
        assert_lacks(&text(&["--no-lines"]), &["def view"]);
    }
    let long = repo.ok(&["callers", "hub", "--tests"]);
    assert_has(&long, &["  2, 2  view\n", "--lines shows the source"]);
}

#[test]
fn a_line_of_a_file_that_has_changed_is_not_quoted() {
    let repo = crowded();
    repo.ok(&["build"]);
    repo.write("work/job.py", "one\ntwo\nthree\n");
    let text = repo.ok(&["callers", "hub", "--no-refresh"]);
    assert_has(&text, &["  3  job\n", "def view"]);
}

#[test]
fn production_code_comes_first_and_many_tests_fold() {
    let repo = crowded();
    let text = repo.ok(&["callers", "hub"]);
    let folded = "  3  job   hub()\n... and 60 callers in 2 test files; --tests lists them\n  \
                  tests/test_b.py (40), tests/test_a.py (20)\n";
    assert_has(&text, &["63 calls in 4 files", folded]);
    let answer = repo.json(&["callers", "hub"]);
    let all = column(&answer["calls"], "/source/name");
    assert_eq!((all.len(), &all[..3]), (62, &["view", "job", "test_a0"][..]));
}

#[test]
fn what_a_filter_hides_is_counted() {
    let repo = crowded();
    let calls = repo.json(&["callers", "hub", "--no-tests", "--path", "work"])["calls"].take();
    assert_eq!(column(&calls, "/source/name"), ["job"]);
    assert_eq!((&calls["total"], &calls["hidden"]), (&json!(1), &json!({"tests": 60, "path": 1})));
    for command in ["callers", "usedby", "deps"] {
        let text = repo.ok(&[command, "hub.py::hub", "--no-tests", "--path", "*.rs"]);
        assert_has(&text, &["--no-tests hides 6", "--path hides "]);
    }
    assert_has(&repo.ok(&["usedby", "hub.py", "--no-tests"]), &["used by 4 files", "hides 2"]);
    assert_has(&repo.ok(&["-C", "web", "callers", "hub", "--path", "."]), &["view", "hides 61"]);
    assert_has(&repo.fails(2, &["callers", "hub", "--path", "a["]), &["not a valid glob"]);
}

#[test]
fn the_pages_of_a_list_add_up_to_it() {
    let repo = crowded();
    let sites = |flags: &[&str]| {
        let mut answer = repo.json(&[&["callers", "hub"], flags].concat());
        answer["calls"]["items"].as_array_mut().unwrap().split_off(0)
    };
    let pages = ["0", "25", "50", "75"].map(|offset| sites(&["--max", "25", "--offset", offset]));
    assert_eq!(pages.concat(), sites(&[]));
    let text = repo.ok(&["callers", "hub", "--max", "25", "--offset", "25"]);
    assert_has(&text, &["26-50 of 62 callers shown", "--offset 50"]);
    assert_has(&repo.ok(&["callers", "hub", "--offset", "99"]), &["past all 62"]);
}

#[test]
fn a_write_is_marked_apart_from_a_read() {
    let repo = repo(
        "--- a.ts\nclass Till { total = 0 }\nfunction ring(till: Till) {\n  \
         till.total = 1\n  return till.total\n}",
    );
    let text = repo.ok(&["usedby", "Till.total"]);
    assert_has(&text, &["2 uses in 1 file, 1 write", "(write)   till.total = 1"]);
    assert_has(&repo.ok(&["usedby", "Till.total", "--no-lines"]), &["3 (write), 4  ring"]);
    let site = &repo.json(&["usedby", "Till.total"])["uses"]["items"][0];
    assert_eq!(site["writes"], json!([true, false]));
}

#[test]
fn show_takes_a_range_of_lines() {
    let repo = repo("--- a.py\none = 1\ntwo = 2\nthree = 3");
    assert_eq!(repo.ok(&["show", "a.py:2-9"]), "file a.py\n2  two = 2\n3  three = 3\n");
    assert_has(&repo.fails(1, &["show", "a.py:7-9"]), &["ends at line 3"]);
    assert_has(&repo.fails(2, &["show", "a.py:3-2"]), &["is no range"]);
}

#[test]
fn an_ambiguous_name_lists_hand_written_code_before_generated_code() {
    let repo = repo(
        "--- api.pb.go\n// Code generated by protoc. DO NOT EDIT.\npackage a\nfunc Send() {}\n\
         --- mail/send.go\npackage mail\nfunc Send() {}",
    );
    let candidates =
        "mail/send.go::Send  function, line 2\n  api.pb.go::Send  function, line 3, generated";
    assert_has(&repo.fails(1, &["callers", "Send"]), &[candidates]);
}

#[test]
fn callees_goes_through_an_interface_to_its_implementations() {
    let repo = repo(STORE);
    repo.write("store/disk.go", "package store\ntype Disk struct{}\nfunc (Disk) Put(key string) error { return flush() }\nfunc flush() error { return nil }\n");
    assert_lacks(&repo.ok(&["callees", "Handle"]), &["Disk.Put"]);
    for start in ["Handle", "Writer.Put"] {
        let text = repo.ok(&["callees", start, "--depth", "2"]);
        assert_has(
            &text,
            &["store/mem.go:7   may run for Writer.Put", "disk.go:4   from Disk.Put"],
        );
    }
}
