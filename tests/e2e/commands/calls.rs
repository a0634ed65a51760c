//! `callers`, `callees` and `implementations`.

use ctxgraph_tests::repo::{assert_has, assert_lacks};

use super::{STORE, column};
use crate::repo;

#[test]
fn callers_lists_direct_calls_and_marks_those_through_an_interface() {
    assert_eq!(
        repo(STORE).ok(&["callers", "Mem.Put"]),
        "method Mem.Put(key string) error   store/mem.go:7\n\
         3 calls in 2 files, 1 through an interface or base\n\
         api/server.go\n  6  Handle   through Writer.Put   return s.Put(\"c\")\n\
         cache/warm.go\n  6  Fill   m.Put(\"a\")\n  7  Fill   m.Put(\"b\")\n\
         `Put` is on 8 lines: 4 are this symbol's, 3 mean something else, 1 is prose, nothing is open\n"
    );
}

#[test]
fn callers_goes_on_to_the_given_depth() {
    let repo = repo(STORE);
    let answer = repo.json(&["callers", "Fill", "--depth", "2"]);
    assert_eq!(column(&answer["calls"], "/source/name"), ["Warm", "TestWarm"]);
    assert_eq!(answer["calls"]["items"][1]["distance"], 2);
    assert_eq!(column(&repo.json(&["callers", "Fill"])["calls"], "/source/name"), ["Warm"]);
}

#[test]
fn recursion_ends_at_any_depth() {
    let repo = repo("--- a.py\ndef odd(): even()\ndef even(): odd()");
    for command in ["callers", "callees"] {
        assert_eq!(repo.json(&[command, "odd", "--depth", "4000000000"])["calls"]["total"], 2);
    }
}

#[test]
fn a_constructor_is_called_by_constructions_heirs_and_super() {
    let repo = repo(
        "
        --- a.py
        class Base:
            def __init__(self): ...
        class Heir(Base): ...
        class Own(Base):
            def __init__(self): super().__init__()
        def base(): Base()
        def heir(): Heir()
        def own(): Own()
        ",
    );
    let callers = |symbol| repo.json(&["callers", symbol])["calls"].clone();
    assert_eq!(column(&callers("Base.__init__"), "/source/name"), ["__init__", "base", "heir"]);
    assert_eq!(column(&callers("Own.__init__"), "/source/name"), ["own"]);
    assert_eq!(column(&callers("Base"), "/route"), ["constructor", "direct"]);
}

#[test]
fn a_method_stands_in_for_all_that_it_overrides_but_its_own_super_call_is_no_caller() {
    let repo = repo(
        "
        --- a.py
        class Top:
            def run(self): ...
        class Middle(Top):
            def run(self): ...
        class Low(Middle):
            def run(self): super().run()
        class Sibling(Top):
            def run(self): ...
        def top(x: Top): x.run()
        def sibling(x: Sibling): x.run()
        ",
    );
    assert_eq!(column(&repo.json(&["callers", "Low.run"])["calls"], "/source/name"), ["top"]);
}

#[test]
fn a_base_method_satisfies_the_interface_of_a_subtype() {
    let repo = repo(
        "
        --- a.ts
        interface Saver { save(): void }
        class Base { save(): void {} }
        class Other { save(): void {} }
        class Doc extends Base implements Saver {}
        function flush(saver: Saver): void { saver.save(); }
        ",
    );
    assert_has(&repo.ok(&["callers", "Base.save"]), &["flush   through Saver.save"]);
    assert_has(&repo.ok(&["callers", "Other.save"]), &["0 calls"]);
    let answer = repo.json(&["implementations", "Saver.save"]);
    assert_eq!(column(&answer["implementations"], "/source/qualified_name"), ["Base.save"]);
}

#[test]
fn reading_an_accessor_calls_it() {
    let repo = repo(
        "
        --- a.py
        class Box:
            @property
            def size(self): return 1
        def measure(box: Box): return box.size
        ",
    );
    assert_has(&repo.ok(&["callers", "Box.size"]), &["1 call in 1 file", "4  measure"]);
    assert_has(&repo.ok(&["callees", "measure"]), &["4  Box.size"]);
}

#[test]
fn the_callers_of_a_twin_include_those_of_the_others() {
    let repo = repo(
        "
        --- go.mod
        module m
        --- lock_linux.go
        package m
        func lock() {}
        --- lock_windows.go
        package m
        func lock() {}
        --- open.go
        package m
        func Open() { lock() }
        ",
    );
    let text = repo.ok(&["callers", "lock_windows.go::lock"]);
    assert_has(&text, &["twins in other builds: lock_linux.go:2", "Open   twin in lock_linux.go"]);
    assert_has(&repo.ok(&["impact", "lock_windows.go::lock"]), &["Open", "twin in lock_linux.go"]);
    assert_has(&repo.ok(&["callers", "lock"]), &["twins in other builds: lock_windows.go:2"]);
    assert_has(&repo.fails(1, &["show", "lock"]), &["ambiguous"]);
}

#[test]
fn no_callers_comes_with_what_could_not_be_seen() {
    let repo = repo(
        "
        --- a.py
        class Doc:
            def save(self): ...
        def anything(thing): thing.save()
        def later(doc: Doc): return doc.save
        --- b.js
        function other(thing) { thing.save(); }
        ",
    );
    let text = repo.ok(&["callers", "Doc.save"]);
    let unknown = "1 is open:\n  a.py:3  def anything(thing): thing.save()";
    assert_has(&text, &["0 calls", "used as a value:\na.py\n  4  later   def later", unknown]);
    assert_lacks(&text, &["b.js"]);
    assert_has(&repo.ok(&["callees", "anything"]), &["1 other call could not be resolved: save 3"]);
}

#[test]
fn an_import_is_not_a_use_as_a_value() {
    let repo = repo("--- a.py\ndef f(): ...\n--- b.py\nfrom a import (\n    f,\n)\nf()");
    assert_lacks(&repo.ok(&["callers", "f"]), &["value"]);
}

#[test]
fn callees_follow_a_construction_into_the_constructor() {
    let repo = repo(
        "
        --- a.py
        def connect(): ...
        class Db:
            def __init__(self): connect()
            def other(self): main()
        def main(): Db()
        ",
    );
    let callees = |args: &[&str]| repo.json(&[&["callees"], args].concat())["calls"].clone();
    assert_eq!(column(&callees(&["main", "--depth", "3"]), "/target/name"), ["Db", "connect"]);
    assert_eq!(column(&callees(&["Db"]), "/target/name"), ["connect", "main"]);
}

#[test]
fn implementations_go_both_ways_to_any_depth() {
    let repo = repo("--- a.py\nclass A: ...\nclass B(A): ...\nclass C(B): ...\nclass D(C): ...");
    assert_eq!(
        repo.ok(&["implementations", "B"]),
        "class B(A)   a.py:2\n2 implementations\n  class C  a.py:3\n  class D  a.py:4   via C\n\
         it extends 1\n  class A  a.py:1\n"
    );
}

#[test]
fn implementations_are_structural_where_the_language_is() {
    let answer = repo(STORE).json(&["implementations", "Store"]);
    assert_eq!(column(&answer["implementations"], "/source/name"), ["Logged", "Mem"]);
    assert_eq!(column(&answer["implements"], "/target/name"), ["Writer"]);
}

#[test]
fn a_cut_list_states_its_total_and_json_is_whole() {
    let calls: String = (0..200).map(|n| format!("def f{n}(): hub()\n")).collect();
    let repo = repo(&format!("--- a.py\ndef hub(): ...\n{calls}"));
    assert_has(&repo.ok(&["callers", "hub"]), &["200 calls", "150 of 200 callers shown"]);
    assert_has(
        &repo.ok(&["callers", "hub", "--max", "2"]),
        &["def f1(): hub()\n... 2 of 200 callers shown"],
    );
    assert_lacks(&repo.ok(&["callers", "hub", "--max", "0"]), &["shown"]);
    assert_eq!(column(&repo.json(&["callers", "hub"])["calls"], "/path").len(), 200);
    let cut = repo.json(&["callers", "hub", "--max", "2"]);
    assert_eq!((column(&cut["calls"], "/path").len(), &cut["calls"]["total"]), (2, &200.into()));
}
