//! From a request to its handler in another language, and back.

use ctxgraph_tests::repo::assert_has;
use serde_json::{Value, json};

use super::editor::Editor;
use super::navigation::{names, step};
use crate::repo;

const FILES: &str = r#"
    --- api/app.py
    from fastapi import FastAPI
    app = FastAPI()
    @app.get("/users/{id}")
    def user(id): ...
    @app.post("/users")
    def create(): ...
    @app.delete("/users/{id}")
    def remove(id): ...
    --- web/client.ts
    export async function load(id: string) {
      await fetch(`/users/${id}`).then(() => console.log("loaded /users"));
      await fetch(
        "/users",
        { method: "POST", headers: { accept: "text/plain" } },
      );
      await fetch("/ping");
      await fetch("/nowhere");
    }
    --- web/package.json
    {"dependencies": {"express": "5"}}
    --- web/server.js
    const app = require("express")();
    app.get("/ping", (request, response) => response.send(pong()));
    function pong() {}
    function decoy() {}
    decoy();
"#;

const CLIENT: &str = "web/client.ts";

#[test]
fn definition_on_a_url_is_its_handler_and_on_any_other_string_nothing() {
    let repo = repo(FILES);
    // Routes are what no other server has.
    let (mut editor, _) = Editor::with(&repo, json!({"initializationOptions": {"leave": ["*"]}}));
    let mut definition = |marked| editor.find("definition", CLIENT, marked);
    assert_eq!(definition("`/us‸ers/"), ["api/app.py:4 user"]);
    assert_eq!(definition("fe‸tch(`"), ["api/app.py:4 user"]);
    assert_eq!(definition("\"‸/users\""), ["api/app.py:6 create"]);
    assert_has(&definition("/pi‸ng").join("\n"), &["web/server.js:2 "]);
    for other in ["loaded /us‸ers", "PO‸ST", "text/‸plain", "/now‸here", "${i‸d}"] {
        assert_eq!(definition(other).len(), 0, "{other}");
    }
    let hover = editor.ask("hover", CLIENT, "`/us‸ers/").to_string();
    assert_has(&hover, &["GET /users/{id}", "def user(id)"]);

    editor.open(CLIENT, &repo.read(CLIENT));
    editor.edit(CLIENT, "${id}`", "${id}`, { method: \"DELETE\" }");
    assert_eq!(editor.find("definition", CLIENT, "`/us‸ers/"), ["api/app.py:8 remove"]);
}

#[test]
fn a_handler_has_its_requests_as_references_and_in_a_lens() {
    let repo = repo(FILES);
    let shows = json!({"capabilities": {"window": {"showDocument": {"support": true}}}});
    let (mut editor, _) = Editor::with(&repo, shows);
    for marked in ["def us‸er", "get(\"/us‸ers"] {
        let found = editor.find("references", "api/app.py", marked);
        assert!(matches!(&found[..], [it] if it.starts_with("web/client.ts:2 ")), "{found:?}");
    }

    assert_eq!(editor.told("window/showMessage").len(), 0);
    repo.write("web/any.ts", "declare const url: string;\nfetch(url);\n");
    editor.find("references", "api/app.py", "def us‸er");
    assert_has(&editor.told("window/showMessage")[0].to_string(), &["web/any.ts:2"]);

    let lenses = editor.ok("textDocument/codeLens", editor.document("api/app.py"));
    let shown = |lens: &Value| {
        format!("{} {}", lens["range"]["start"]["line"], lens["command"]["title"].as_str().unwrap())
    };
    assert_eq!(
        lenses.as_array().unwrap().iter().map(shown).collect::<Vec<_>>(),
        [
            "3 GET /users/{id}: 1 request",
            "5 POST /users: 1 request",
            "7 DELETE /users/{id}: no request found"
        ]
    );
    editor.ok("workspace/executeCommand", lenses[0]["command"].clone());
    assert_eq!(editor.told("window/showDocument")[0]["uri"], editor.uri(CLIENT));
    let inline = editor.ok("textDocument/codeLens", editor.document("web/server.js"));
    assert_has(&shown(&inline[0]), &["1 GET /ping: 1 request"]);
}

#[test]
fn a_route_is_a_step_in_a_tree_of_calls_and_a_symbol() {
    let repo = repo(FILES);
    let mut editor = Editor::start(&repo);
    let (incoming, outgoing) = ("callHierarchy/incomingCalls", "callHierarchy/outgoingCalls");
    let user = editor.ask("prepareCallHierarchy", "api/app.py", "def us‸er")[0].take();
    assert_eq!(step(&mut editor, incoming, &user), ["GET /users/{id} (api/app.py) 3"]);
    let route = editor.ask("prepareCallHierarchy", CLIENT, "`/us‸ers/")[0].take();
    assert_eq!(step(&mut editor, incoming, &route), ["load (web/client.ts) 2"]);
    assert_eq!(step(&mut editor, outgoing, &route), ["user (api/app.py) 3"]);
    let load = editor.ask("prepareCallHierarchy", CLIENT, "function lo‸ad")[0].take();
    assert_eq!(step(&mut editor, outgoing, &load).len(), 3);
    let inline = editor.ask("prepareCallHierarchy", CLIENT, "/pi‸ng")[0].take();
    assert_eq!(step(&mut editor, outgoing, &inline), ["pong (web/server.js) 2"]);

    assert_eq!(names(&editor.ok("workspace/symbol", json!({"query": "/ping"}))), ["GET /ping"]);
    let routes = editor.ok("ctxgraph/routes", Value::Null);
    let handlers = routes.as_array().unwrap().iter().map(|it| &it["handler"]["name"]);
    assert_eq!(handlers.collect::<Vec<_>>(), ["GET /ping", "create", "remove", "user"]);
}
