//! Every line on which a symbol's name stands is counted once, and closed only on evidence.

mod hidden_edges;

use std::thread::sleep;
use std::time::Duration;

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};
use serde_json::Value;

use crate::repo;

fn mentions(repo: &Repo, symbol: &str) -> Value {
    let mentions = repo.json(&["usedby", symbol])["mentions"].take();
    let number = |value: &Value| value.as_u64().unwrap();
    let closed: u64 = ["listed", "others", "prose"].iter().map(|key| number(&mentions[key])).sum();
    assert_eq!(number(&mentions["lines"]), closed + number(&mentions["open"]["total"]));
    mentions
}

/// `[listed, others, prose]`
fn counts(mentions: &Value) -> [u64; 3] {
    ["listed", "others", "prose"].map(|key| mentions[key].as_u64().unwrap())
}

/// Each as `path:line why`, sorted.
fn open(mentions: &Value) -> Vec<String> {
    let items = mentions["open"]["items"].as_array().unwrap().iter();
    let row = |it: &Value| {
        format!("{}:{} {}", it["path"].as_str().unwrap(), it["line"], it["why"].as_str().unwrap())
    };
    let mut rows: Vec<_> = items.map(row).collect();
    rows.sort();
    rows
}

#[test]
fn each_line_of_python_goes_to_one_class() {
    let repo = repo(
        r#"
        --- cart.py
        class Cart:
            def save(self):
                """Call save when done."""
        class Draft:
            def save(self): ...
        --- use.py
        import json
        from cart import Cart, Draft
        def known(cart: Cart, draft: Draft):
            cart.save()
            draft.save()
            json.save()
            # save twice
            raise ValueError("could not save the cart")
        def local(save):
            save()
        def unknown(thing, cart: Cart):
            thing.save()
            later = thing.save
            remember("save")
            cart.save(); thing.save()
        --- jobs.yaml
        # save at night
        nightly: cart.Cart.save
        --- README.md
        Use `save`.
        --- main.go
        package main
        func main() { other.save() }
        "#,
    );
    let found = mentions(&repo, "Cart.save");
    assert_eq!(
        open(&found),
        [
            "jobs.yaml:2 unread file",
            "use.py:12 unresolved call",
            "use.py:13 unresolved",
            "use.py:14 string",
            "use.py:15 unresolved call",
        ]
    );
    assert_eq!(counts(&found), [2, 6, 5]);
    for command in ["callers", "impact"] {
        assert_eq!(repo.json(&[command, "Cart.save"])["mentions"], found);
    }
    let text = repo.ok(&["callers", "Cart.save"]);
    assert_has(
        &text,
        &["`save` is on 18 lines", "5 are open:", "jobs.yaml:2  nightly: cart.Cart.save"],
    );
    assert_lacks(&text, &["README.md"]);
}

#[test]
fn an_answer_with_nothing_open_says_so_last() {
    let repo = repo(
        r#"
        --- Card.tsx
        export function Card(props: { title: string }) { return <b>A Card {props.title}</b>; }
        --- index.ts
        export { Card } from "./Card";
        --- Page.tsx
        import {
          Card,
        } from "./Card";
        export const Page = () => (
          <Card title="x">
            text
          </Card>
        );
        --- style.css
        .Card { color: red }
        --- package-lock.json
        {"Card": 1}
        "#,
    );
    let found = mentions(&repo, "Card.tsx::Card");
    assert_eq!(open(&found), [""; 0]);
    assert_eq!(counts(&found), [5, 2, 0]);
    assert!(repo.ok(&["callers", "Card.tsx::Card"]).trim_end().ends_with("nothing is open"));
}

#[test]
fn what_a_package_or_a_global_may_hand_back_stays_open() {
    let repo = repo(
        r#"
        --- package.json
        {"dependencies": {"sessions": "1"}}
        --- user.js
        export class User { allows() {} }
        export function track() {}
        --- page.js
        import * as sessions from "sessions";
        import { track } from "./gone";
        sessions.allows();
        sessions.current.allows();
        track();
        --- script.js
        track();
        allows();
        window.track();
        "#,
    );
    assert_eq!(open(&mentions(&repo, "User.allows")), ["page.js:4 unresolved"]);
    assert_eq!(
        open(&mentions(&repo, "user.js::track")),
        [
            "page.js:2 failed import",
            "page.js:5 unresolved call",
            "script.js:1 unresolved",
            "script.js:3 unresolved",
        ]
    );
}

#[test]
fn a_constructor_is_also_sought_under_the_name_of_its_class() {
    let repo = repo(
        "
        --- cart.py
        class Cart:
            def __init__(self): ...
        def make() -> Cart: return Cart()
        def late(module): return module.Cart()
        --- setup.cfg
        factory = cart:Cart
        ",
    );
    let found = mentions(&repo, "Cart.__init__");
    assert_eq!(found["class_name"], "Cart");
    assert_eq!(open(&found), ["cart.py:4 unresolved call", "setup.cfg:1 unread file"]);
}

#[test]
fn skipped_and_damaged_files_are_searched_and_what_cannot_be_is_named() {
    let repo = repo(
        "
        --- .ctxgraph/config.toml
        [graph]
        max_file_size_mb = 1
        --- a.py
        def sweep(): ...
        --- broken.py
        def f(:
            sweep sweep ((
        ",
    );
    repo.write("big.py", format!("from a import sweep\n{}\n", "#".repeat(2 << 20)));
    repo.write("picture.png", b"\x89PNG\0\0 sweep \0");
    let utf16: Vec<u8> =
        "\u{feff}\r\nsweep\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    repo.write("run.ps1", utf16);
    let found = open(&mentions(&repo, "a.py::sweep"));
    assert_eq!(found.len(), 3, "{found:?}");
    assert_eq!([&*found[0], &found[2]], ["big.py:1 skipped file", "run.ps1:2 unread file"]);
    assert!(found[1].starts_with("broken.py:2"));

    for path in ["big.py", "broken.py", "run.ps1"] {
        repo.remove(path);
    }
    repo.write("dump.sql", "select 1;\n".repeat(4 << 20));
    assert_eq!(mentions(&repo, "sweep")["unsearched"]["items"][0]["path"], "dump.sql");
    let text = repo.ok(&["callers", "sweep"]);
    assert_has(&text, &["not searched: dump.sql"]);
    assert_lacks(&text, &["nothing is open"]);
}

#[test]
fn an_edit_to_a_file_that_no_language_reads_counts_at_once() {
    let repo = repo("--- jobs.py\ndef sweep(): ...\n--- cron.yaml\nnightly: jobs.other\n");
    // A file is given a filter only once its stamp can be trusted.
    sleep(Duration::from_millis(300));
    assert_eq!(open(&mentions(&repo, "sweep")), [""; 0]);
    repo.replace("cron.yaml", "other", "sweep");
    repo.write("new/page.html", "{{ sweep }}");
    assert_eq!(
        open(&mentions(&repo, "sweep")),
        ["cron.yaml:1 unread file", "new/page.html:1 unread file"]
    );
    repo.remove("new");
    repo.replace("cron.yaml", "sweep", "other");
    assert_eq!(open(&mentions(&repo, "sweep")), [""; 0]);
}

#[test]
fn the_nearest_open_lines_come_first_and_a_filter_counts_what_it_hides() {
    let repo = repo(
        "
        --- shop/cart.py
        class Cart:
            def total(self): ...
        --- a.html
        {{ cart.total }}
        --- tests/test_a.py
        def test_a(thing): thing.total
        --- z.py
        import shop.cart
        def show(thing): thing.total
        ",
    );
    let found = mentions(&repo, "Cart.total");
    let paths: Vec<_> =
        found["open"]["items"].as_array().unwrap().iter().map(|it| &it["path"]).collect();
    assert_eq!(paths, ["z.py", "a.html", "tests/test_a.py"]);
    let text = repo.ok(&["usedby", "Cart.total", "--no-tests"]);
    assert_has(&text, &["3 are open", "--no-tests hides 1 of the open lines"]);
    assert_lacks(&text, &["test_a.py"]);
}

#[test]
fn no_string_elsewhere_names_an_unexported_go_method_or_a_local_class() {
    let repo = repo(
        r#"
        --- go.mod
        module shop
        --- till.go
        package shop
        type Till struct{}
        func (Till) flush() {}
        func (Till) Drain() {}
        --- names.go
        package shop
        var steps = []string{"flush", "Drain"}
        --- maker.py
        def make():
            class Scratch: ...
            return Scratch, "Scratch"
        --- jobs.yaml
        steps: [flush, Drain, Scratch]
        "#,
    );
    assert_eq!(open(&mentions(&repo, "Till.flush")), [""; 0]);
    assert_eq!(
        open(&mentions(&repo, "Till.Drain")),
        ["jobs.yaml:1 unread file", "names.go:2 string"]
    );
    assert_eq!(open(&mentions(&repo, "make.Scratch")), ["maker.py:3 string"]);
}

#[test]
fn a_tests_title_and_the_paths_of_modules_are_no_open_mentions() {
    let repo = repo(
        r#"
        --- Cart.ts
        export default function Cart() {}
        export interface Line {}
        --- index.ts
        import { Line } from "./Cart";
        export { Line };
        export { default as Cart } from "./Cart";
        --- Cart.test.ts
        import Cart from "./Cart";
        vi.mock("./Cart");
        describe("Cart", () => { it.skip("shows Cart", () => {}) });
        context.on("Cart", () => {});
        "#,
    );
    let lines = |symbol| {
        let answer = repo.json(&["usedby", symbol]);
        let items = answer["mentions"]["open"]["items"].as_array().unwrap().iter();
        items.map(|it| it["line"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(lines("Cart.ts::Cart"), [4]);
    assert!(lines("Line").is_empty());
}

#[test]
fn a_member_of_a_literal_is_no_mention_of_a_method_of_a_class() {
    let repo = repo(
        r#"
        --- cart.ts
        export class Cart { save() {} }
        export interface Store { save(): void }
        --- fake.ts
        export const run = (mock) => mock({ save: () => 1 })
        export const pass = (mock, other) => mock({ save: other })
        --- package.json
        {"dependencies": {
          "save": "^1.2.0"
        }, "scripts": {
          "save": "1"
        }}
        "#,
    );
    let script = "package.json:4 unread file";
    assert_eq!(open(&mentions(&repo, "Cart.save")), [script]);
    assert_eq!(open(&mentions(&repo, "Store.save")), ["fake.ts:1 key", "fake.ts:2 key", script]);
}
