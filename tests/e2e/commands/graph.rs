//! `graph`.

use ctxgraph_tests::repo::{Repo, assert_has};
use serde_json::json;

use super::{STORE, column};
use crate::{repo, shop};

const CHAIN: &str = r#"
    --- package.json
    { "name": "@shop/billing" }
    --- src/pay.ts
    export function a(): void { b(); }
    export function b(): void { c(); }
    export function c(): void { d(); }
    export function d(): void {}
    export function sibling(): void { d(); }
    export class Service { pay(): void {} }
    export function make(): Service { return new Service(); }
    export function user(): void { make().pay(); }
"#;

fn labels(repo: &Repo, centre: &str, direction: &str, depth: &str) -> Vec<String> {
    let graph = repo.json(&["graph", centre, "--direction", direction, "--depth", depth]);
    column(&graph["nodes"], "/label").into_iter().map(str::to_owned).collect()
}

#[test]
fn the_json_has_exactly_the_declared_fields() {
    let text = repo(CHAIN).ok(&["graph", "a", "--depth", "1"]);
    let id = |name| format!("kythe://repo?lang=typescript?path=src/pay.ts#func%3A{name}");
    let node = |name, score| {
        json!({"id": id(name), "label": name, "kind": "function", "path": "src/pay.ts",
               "package": "@shop/billing", "score": score})
    };
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&text).unwrap(),
        json!({"nodes": [node("a", 1.0), node("b", 0.7)],
               "edges": [{"source": id("a"), "target": id("b"), "kind": "calls"}]})
    );
}

#[test]
fn direction_and_depth_bound_it() {
    let repo = repo(CHAIN);
    assert_eq!(labels(&repo, "c", "deps", "4"), ["c", "d"]);
    assert_eq!(labels(&repo, "c", "callers", "1"), ["c", "b"]);
    assert_eq!(labels(&repo, "c", "both", "2"), ["c", "b", "d", "a"]);
    assert_eq!(repo.json(&["graph", "c"])["nodes"][3]["score"], 0.49);
    for depth in ["0", "5"] {
        assert_has(&repo.fails(2, &["graph", "c", "--depth", depth]), &["1..=4"]);
    }
}

#[test]
fn a_class_brings_its_members_and_a_method_its_interface() {
    assert_eq!(
        labels(&repo(CHAIN), "Service", "callers", "1"),
        ["Service", "Service.pay", "make", "user"]
    );
    assert_eq!(
        labels(&repo(STORE), "Mem.Put", "callers", "1"),
        ["Mem.Put", "Writer.Put", "Fill", "Handle"]
    );
}

#[test]
fn no_edge_dangles_and_every_id_names_its_node() {
    let shop = shop();
    let graph = shop.json(&["graph", "stock/store/mem.go", "--depth", "4"]);
    let ids = column(&graph["nodes"], "/id");
    for end in [column(&graph["edges"], "/source"), column(&graph["edges"], "/target")].concat() {
        assert!(ids.contains(&end), "{end}");
    }
    assert!(ids.iter().any(|id| id.ends_with("#package%3A")));
    for id in ids.iter().step_by(3) {
        assert_eq!(shop.json(&["graph", id, "--depth", "1"])["nodes"][0]["id"], *id);
    }
}
