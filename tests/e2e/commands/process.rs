//! What every command owes its caller: streams, exit codes, JSON and safe text.

use std::process::Stdio;

use ctxgraph_tests::repo::{Run, assert_has, assert_lacks};

use crate::{repo, shop};

const READERS: &[&[&str]] = &[
    &["callers", "f"],
    &["callees", "f"],
    &["implementations", "f"],
    &["impact", "f"],
    &["deps", "f"],
    &["usedby", "f"],
    &["show", "f"],
    &["graph", "f"],
    &["symbols", "."],
    &["overview"],
    &["info", "--skipped"],
    &["view", "--tree"],
    &["build"],
];

#[test]
fn every_reader_prints_one_json_object_and_nothing_on_stderr() {
    let repo = repo("--- a.py\ndef f(): ...");
    for args in READERS {
        let run = repo.run(&[args, &["--json"][..]].concat()).exits(0);
        let value: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        assert!(value.is_object() && run.stderr.is_empty(), "{args:?}: {run:?}");
    }
}

#[test]
fn an_unknown_name_exits_1_with_nothing_on_stdout() {
    let repo = repo("");
    for args in READERS.iter().filter(|args| args.contains(&"f")) {
        assert_eq!(repo.run(args).exits(1).stdout, "");
    }
    assert_eq!(repo.ok(&["overview"]), "0 files\n");
}

#[test]
fn any_other_failure_exits_2() {
    let repo = repo("--- a.py\ndef f(): ...");
    assert_has(&repo.fails(2, &["-C", "nowhere", "info"]), &["cannot enter nowhere"]);
    assert_has(&repo.fails(2, &["callers", "f", "--depth", "0"]), &["--depth"]);
    assert_has(&repo.fails(2, &["--no-refresh", "callers", "f"]), &["ctxgraph build"]);
}

#[test]
fn man_writes_a_page_for_each_command() {
    let repo = repo("--- taken\na file");
    repo.ok(&["man", "man/man1"]);
    assert_has(&repo.read("man/man1/ctxgraph.1"), &[".TH ctxgraph 1", "callers"]);
    assert_has(&repo.read("man/man1/ctxgraph-callers.1"), &["depth"]);
    assert_has(&repo.fails(2, &["man", "taken"]), &["cannot write in taken"]);
}

#[test]
fn no_refresh_answers_from_the_index_as_it_is() {
    let repo = repo("--- a.py\ndef f(): ...");
    repo.ok(&["build"]);
    repo.write("a.py", "def g(): ...\n");
    assert_has(&repo.ok(&["symbols", "a.py", "--no-refresh"]), &["function f"]);
    assert_has(&repo.ok(&["symbols", "a.py"]), &["function g"]);
}

#[cfg(unix)]
#[test]
fn control_characters_never_come_out_raw() {
    let repo = repo("");
    let source = "def f(x='\x1b[2J\u{9b}'):\n    '''Rings\x07 \u{202e}back.'''\n    f()\n";
    repo.write("a\x1b]0;title\x07\n.py", source);
    let raw = |text: &str| text.chars().any(|c| c.is_control() && c != '\n' || c == '\u{202e}');
    for args in READERS {
        assert!(!raw(&repo.ok(args)), "{args:?}");
        assert!(!raw(&repo.ok(&[args, &["--json"][..]].concat())), "{args:?}");
    }
    assert!(!raw(&repo.fails(1, &["callers", "f\x1b"])));
    assert_has(&repo.ok(&["show", "f"]), &["\\u{1b}[2J"]);
    assert_eq!(repo.json(&["show", "f"])["sources"][0]["source"], source);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let repo = repo("--- a.py\ndef f(): ...");
    for args in READERS.iter().chain([&&["completions", "bash"][..], &&["--help"][..]]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(repo.command(args).stdout(writer).stderr(Stdio::piped())).exits(0);
        assert_eq!(run.stderr, "", "{args:?}");
    }
}

#[test]
fn completions_and_help_need_no_repository() {
    let repo = repo("");
    let home = repo.home().to_str().unwrap();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&repo.ok(&["-C", home, "completions", shell]), &["callers", "no-refresh"]);
    }
    assert_has(&repo.ok(&["callers", "--help"]), &["store/mem.go::Mem.Put", "--depth"]);
    assert!(!repo.path(".ctxgraph").exists());
}

#[test]
fn the_example_answers_what_its_readme_asks() {
    let shop = shop();
    assert_has(&shop.ok(&["query", "lease expiry"]), &["stock/lease/lease.go"]);
    assert_has(&shop.ok(&["callers", "Mem.Put"]), &["Lessor.Grant   through Store.Put"]);
    assert_has(&shop.ok(&["implementations", "Gateway"]), &["GiftCards", "Invoices"]);
    let impact = shop.ok(&["impact", "Order.total"]);
    assert_has(&impact, &["Checkout.place", "test_an_order_is_charged_its_total"]);
    assert_lacks(&impact, &["CheckoutPage"]);
}
