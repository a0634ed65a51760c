//! `routes`, and the answers that cross from a handler to its requests.

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};
use serde_json::Value;

use crate::{repo, shop};

const HARBOUR: &str = r#"
    --- server.py
    from fastapi import FastAPI
    app = FastAPI()
    class Boat: ...
    @app.get("/api/boats/{id}")
    def boat(id): return Boat()
    @app.delete("/api/boats/{id}")
    def drop(id): ...
    @app.get("/api/boats/free")
    def free(): ...
    @app.post("/api/boats/{id}/launch")
    def launch(id): ...
    --- test_server.py
    from fastapi.testclient import TestClient
    from server import app
    def test_boat(): TestClient(app).get("/api/boats/1")
    def test_drop(): TestClient(app).delete("/api/boats/1")
    --- web.js
    export const load = (id) => fetch(`/api/boats/${id}`);
    export const Page = () => load(1);
    export const gone = () => fetch("/api/rafts");
    export const act = (id, action) => fetch(`/api/boats/${id}/${action}`, { method: "POST" });
    export const theirs = () => fetch("https://example.org/api/rafts");
    "#;

fn texts(list: &Value, pointer: &str) -> Vec<String> {
    let text = |item: &Value| item.pointer(pointer).unwrap().as_str().unwrap().to_owned();
    list["items"].as_array().unwrap().iter().map(text).collect()
}

fn routes(repo: &Repo, args: &[&str]) -> Vec<String> {
    texts(&repo.json(&[&["routes"], args].concat())["routes"], "/name")
}

#[test]
fn routes_are_listed_with_their_handlers_and_requests() {
    let repo = repo(HARBOUR);
    let text = repo.ok(&["routes"]);
    assert_has(&text, &["4 routes", "4  GET /api/boats/{id}   boat   2 requests, 1 in tests"]);
    assert_has(&text, &["1 request reaches no route; see --unmatched"]);
    assert_eq!(routes(&repo, &["LAUNCH"]), ["POST /api/boats/{id}/launch"]);
    assert_eq!(routes(&repo, &["drop"]), ["DELETE /api/boats/{id}"]);
    assert_eq!(routes(&repo, &["GET /api/boats/7?full=1"]), ["GET /api/boats/{id}"]);
    assert!(routes(&repo, &["rafts"]).is_empty());
}

#[test]
fn unrequested_routes_come_with_the_requests_that_might_be_theirs() {
    let repo = repo(HARBOUR);
    let unrequested = ["GET /api/boats/free", "POST /api/boats/{id}/launch"];
    assert_eq!(routes(&repo, &["--unrequested"]), unrequested);
    assert_eq!(routes(&repo, &["--unrequested", "--no-tests"])[0], "DELETE /api/boats/{id}");
    assert_has(&repo.ok(&["routes", "--unrequested"]), &["could not be worked out", "web.js:4"]);
    repo.fails(2, &["routes", "--unrequested", "--unmatched"]);
}

#[test]
fn a_dead_request_is_told_from_an_open_one_and_from_another_hosts() {
    let answer = repo(HARBOUR).json(&["routes", "--unmatched"]);
    assert_eq!(texts(&answer["unmatched"], "/url"), ["/api/rafts"]);
    assert_eq!(texts(&answer["unmatched"], "/source/name"), ["gone"]);
    assert_eq!(texts(&answer["open"], "/url"), ["/api/boats/{}/{}"]);
}

#[test]
fn a_route_is_a_symbol_in_any_spelling() {
    let repo = repo(HARBOUR);
    let name = |text| repo.json(&["callers", text])["symbol"]["name"].clone();
    for text in
        ["GET /api/boats/{id}", "get /api/boats/:key", "GET http://localhost/api/boats/7?a=b"]
    {
        assert_eq!(name(text), "GET /api/boats/{id}", "{text}");
    }
    assert_eq!(name("/api/boats/free/"), "GET /api/boats/free");
    assert_has(
        &repo.fails(1, &["callers", "/api/boats/7"]),
        &["ambiguous", "DELETE /api/boats/{id}"],
    );
    assert_has(&repo.fails(1, &["callers", "/api/rafts"]), &["no route fits it"]);
}

#[test]
fn callers_and_impact_go_on_from_a_handler_to_its_requests() {
    let repo = repo(HARBOUR);
    let answer = repo.json(&["callers", "boat", "--depth", "2"]);
    assert_eq!(texts(&answer["calls"], "/source/name"), ["load", "test_boat", "Page"]);
    assert_eq!(texts(&answer["calls"], "/route"), ["request", "request", "direct"]);
    assert_eq!(texts(&answer["routes"], "/name"), ["GET /api/boats/{id}"]);
    let text = repo.ok(&["callers", "boat"]);
    assert_has(&text, &["2 requests in 2 files", "load   requests GET /api/boats/{id}"]);
    assert_lacks(&text, &["could not be worked out"]);
    assert_has(&repo.ok(&["callers", "launch"]), &["might reach it: web.js:4"]);

    let text = repo.ok(&["impact", "Boat"]);
    assert_has(&text, &["load", "Page", "test_boat"]);
    assert_lacks(&text, &["test_drop"]);
    assert_has(&repo.ok(&["callees", "Page", "--depth", "3"]), &["GET /api/boats/{id}", "boat"]);
}

#[test]
fn a_handler_without_a_name_leads_on_through_its_route() {
    let repo = repo(
        r#"
        --- server.js
        const app = require("express")();
        function count() {}
        app.get("/count", (req, res) => {
          res.json({ count: count() });
        });
        app.get("/other", (req, res) => res.end());
        --- web.js
        const counted = () => fetch("/count");
        const other = () => fetch("/other");
        "#,
    );
    let answer = repo.json(&["callers", "server.js::count", "--depth", "2"]);
    assert_eq!(texts(&answer["calls"], "/source/name"), ["GET /count", "counted"]);
}

#[test]
fn the_three_services_of_the_shop_are_linked() {
    let answer = shop().json(&["callers", "Lessor.Grant", "--depth", "6"]);
    let sources = texts(&answer["calls"], "/source/qualified_name");
    for name in ["StockClient.reserve", "create_order", "HttpOrders.submit", "CheckoutPage.pay"] {
        assert!(sources.iter().any(|source| source == name), "{name} is not in {sources:?}");
    }
}
