//! `impact SYMBOL`.

use ctxgraph_tests::repo::{assert_has, assert_lacks};

use super::{STORE, column};
use crate::repo;

#[test]
fn a_change_reaches_implementations_users_and_tests() {
    let answer = repo(STORE).json(&["impact", "Writer.Put"]);
    assert_eq!(column(&answer["implementations"], "/source/qualified_name"), ["Mem.Put"]);
    assert_eq!(column(&answer["users"], "/source/name"), ["Handle", "Fill", "Warm"]);
    assert_eq!(answer["users_by_distance"], serde_json::json!([1, 1, 1]));
    assert_eq!(column(&answer["tests"]["items"][0], "/name"), ["TestWarm"]);
}

#[test]
fn a_type_stands_for_its_members_and_names_what_it_must_satisfy() {
    let text = repo(STORE).ok(&["impact", "Mem"]);
    assert_has(&text, &["Fill   calls Mem.Put", "Fill   takes Mem", "must keep agreeing with"]);
    assert_lacks(&text, &["Play", "TestNothing"]);
}

#[test]
fn users_stop_at_the_depth_and_tests_do_not() {
    let chain: String = (1..=6).map(|n| format!("def f{n}(): f{}()\n", n - 1)).collect();
    let test = "--- test_a.py\nfrom a import f6\ndef test_far(): f6()";
    let repo = repo(&format!("--- a.py\ndef f0(): ...\n{chain}{test}"));
    let text = repo.ok(&["impact", "f0"]);
    assert_has(&text, &["f3   calls f2", "3 further off and not listed", "test_a.py  test_far:2"]);
    assert_lacks(&text, &["f4"]);
    assert_has(&repo.ok(&["impact", "f0", "--depth", "9"]), &["f6   calls f5"]);
}

#[test]
fn tests_without_names_and_named_callbacks_are_followed() {
    let repo = repo(
        r#"
        --- a.js
        export function low() {}
        export function listen(bus) { bus.on({ message() { low(); } }); }
        export function other() {}
        --- a.test.js
        import { listen } from "./a.js";
        it("listens", () => { listen(); });
        --- b.test.js
        import { listen, other } from "./a.js";
        it("does something else", () => { other(); });
        "#,
    );
    assert_eq!(column(&repo.json(&["impact", "low"])["tests"], "/path"), ["a.test.js"]);
}

#[test]
fn it_takes_a_symbol_or_a_diff() {
    let repo = repo(STORE);
    assert_has(&repo.fails(2, &["impact"]), &["required"]);
    assert_has(&repo.fails(2, &["impact", "Mem", "--diff"]), &["cannot be used with"]);
}
