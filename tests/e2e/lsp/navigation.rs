//! What each request answers.

use ctxgraph_tests::repo::{assert_has, assert_lacks};
use serde_json::{Value, json};

use super::editor::Editor;
use crate::{repo, shop};

pub const FILES: &str = r#"
    --- store.py
    class Store:
        def put(self, key):
            """Keeps a <b>key</b>."""
        def __enter__(self): ...
    class Memory(Store):
        def put(self, key): ...
    class Disk(Memory): ...
    class Decoy:
        def put(self, key): ...
    --- api.py
    from store import Store, Memory as Kept, Decoy
    def handle(store: Store, decoy: Decoy):
        store.put("k"); decoy.put("k")
        with store:
            Kept().put("put")
    handle(None, None)
"#;

const NOTHING: [&str; 0] = [];

#[test]
fn definition_follows_names_aliases_and_modules_and_nothing_else() {
    let repo = repo(FILES);
    let mut editor = Editor::start(&repo);
    let mut definition = |marked| editor.find("definition", "api.py", marked);
    assert_eq!(definition("store.‸put"), ["store.py:2 put"]);
    assert_eq!(definition("decoy.put‸"), ["store.py:9 put"]);
    assert_eq!(definition("Ke‸pt()"), ["store.py:5 Memory"]);
    assert_eq!(definition("import St‸ore"), ["store.py:1 Store"]);
    assert_eq!(definition("from st‸ore"), ["store.py:1"]);
    assert_eq!(definition("def ha‸ndle"), ["api.py:2 handle"]);
    assert_eq!(definition("‸handle(None"), ["api.py:2 handle"]);
    for elsewhere in ["with st‸ore", "\"p‸ut\"", "d‸ef handle", "‸    with"] {
        assert_eq!(definition(elsewhere), NOTHING, "{elsewhere}");
    }
}

#[test]
fn one_server_answers_in_every_language() {
    let shop = shop();
    let mut editor = Editor::start(&shop);
    let (server, client) = ("stock/api/server.go", "web/src/client.ts");
    let grant = editor.find("definition", server, "Lessor.Gr‸ant");
    assert!(
        matches!(&grant[..], [it] if it.starts_with("stock/lease/lessor.go") && it.ends_with(" Grant"))
    );
    let package = editor.find("definition", server, "shop/st‸ock/lease");
    assert_eq!(package[..2], ["stock/lease/lease.go:1", "stock/lease/lessor.go:1"]);
    assert_eq!(editor.find("definition", client, "./c‸art"), ["web/src/cart.ts:1"]);
    assert_eq!(editor.find("implementation", client, "  sub‸mit"), [format!("{client}:21 submit")]);
    let stores = editor.find("implementation", "stock/store/store.go", "type St‸ore");
    assert_has(&stores.join("\n"), &[" Mem", "stock/store/audit.go"]);
}

#[test]
fn references_go_through_bases_and_say_what_may_be_missing() {
    let repo = repo(FILES);
    repo.write("hooks.yaml", "on_save: Memory.put\n");
    let mut editor = Editor::start(&repo);
    let found = editor.find("references", "store.py", "Memory(Store):\n    def ‸put");
    assert_eq!(found, ["api.py:3 put", "api.py:5 put"]);
    assert_has(&editor.told("window/showMessage")[0].to_string(), &["may mean it", "hooks.yaml:1"]);

    let mut params = editor.cursor("api.py", "decoy: De‸coy");
    params["context"]["includeDeclaration"] = true.into();
    let found = editor.ok("textDocument/references", params);
    let found = found.as_array().unwrap().iter().map(|it| editor.shown(&it["uri"], &it["range"]));
    assert_eq!(found.collect::<Vec<_>>(), ["api.py:1 Decoy", "api.py:2 Decoy", "store.py:8 Decoy"]);
    assert_eq!(editor.told("window/showMessage").len(), 0);
}

/// Each relative as `NAME (DETAIL) LINES`.
pub fn step(editor: &mut Editor, method: &str, item: &Value) -> Vec<String> {
    let found = editor.ok(method, json!({"item": item}));
    let shown = |one: &Value| {
        let item = one.get("from").or(one.get("to")).unwrap_or(one);
        let ranges = one["fromRanges"].as_array().into_iter().flatten();
        let lines: String =
            ranges.map(|it| format!(" {}", it["start"]["line"].as_u64().unwrap() + 1)).collect();
        format!("{} ({}){lines}", item["name"], item["detail"]).replace('"', "")
    };
    found.as_array().unwrap().iter().map(shown).collect()
}

#[test]
fn a_tree_of_calls_marks_those_through_a_base() {
    let repo = repo(FILES);
    let mut editor = Editor::start(&repo);
    let (incoming, outgoing) = ("callHierarchy/incomingCalls", "callHierarchy/outgoingCalls");
    let put = editor.ask("prepareCallHierarchy", "api.py", "().‸put")[0].take();
    assert_eq!(step(&mut editor, incoming, &put), ["handle (api.py) 3 5"]);
    repo.replace("api.py", "Kept().put(\"put\")", "pass");
    assert_eq!(step(&mut editor, incoming, &put), ["handle (through Store.put, api.py) 3"]);

    let mut handle = editor.ask("prepareCallHierarchy", "api.py", "def ‸handle")[0].take();
    handle.as_object_mut().unwrap().remove("data");
    assert_eq!(step(&mut editor, incoming, &handle), ["api.py (api.py) 6"]);
    let calls = step(&mut editor, outgoing, &handle).join("\n");
    assert_has(&calls, &["Store.put (store.py) 3", "Decoy.put (store.py) 3"]);
}

#[test]
fn a_tree_of_types_goes_one_step_at_a_time_and_implementations_all_the_way() {
    let repo = repo(FILES);
    let mut editor = Editor::start(&repo);
    let memory = editor.ask("prepareTypeHierarchy", "store.py", "Disk(Mem‸ory")[0].take();
    assert_eq!(step(&mut editor, "typeHierarchy/supertypes", &memory), ["Store (store.py)"]);
    assert_eq!(step(&mut editor, "typeHierarchy/subtypes", &memory), ["Disk (store.py)"]);
    assert_eq!(editor.ask("prepareTypeHierarchy", "api.py", "def ‸handle"), Value::Null);
    let below = editor.find("implementation", "api.py", "store: ‸Store");
    assert_eq!(below, ["store.py:5 Memory", "store.py:7 Disk"]);
}

pub fn names(symbols: &Value) -> Vec<&str> {
    symbols.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn symbols_are_a_tree_or_a_list_and_the_best_fit_comes_first() {
    let repo = repo(FILES);
    repo.write("mem.go", "package mem\ntype Mem struct{ size int }\nfunc (m Mem) Put() {}\n");
    let tree = json!({"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}});
    let (mut editor, _) = Editor::with(&repo, json!({"capabilities": {"textDocument": tree}}));
    let symbols = editor.ok("textDocument/documentSymbol", editor.document("store.py"));
    assert_eq!(names(&symbols), ["Store", "Memory", "Disk", "Decoy"]);
    assert_eq!(names(&symbols[0]["children"]), ["put", "__enter__"]);
    assert_eq!(symbols[0]["range"]["end"], json!({"line": 3, "character": 28}));
    let symbols = editor.ok("textDocument/documentSymbol", editor.document("mem.go"));
    assert_eq!(names(&symbols), ["Mem", "Mem.Put"]);

    let mut editor = Editor::start(&repo);
    let symbols = editor.ok("textDocument/documentSymbol", editor.document("mem.go"));
    assert_eq!(names(&symbols), ["Mem", "size", "Put"]);
    let mut search = |query| editor.ok("workspace/symbol", json!({"query": query}));
    assert_eq!(names(&search("mem")), ["Mem", "Memory"]);
    assert_eq!(names(&search("hdl")), ["handle"]);
    assert_eq!(search("decoy.pu")[0]["containerName"], "Decoy");
}

#[test]
fn a_hover_shows_the_repository_as_text() {
    let repo = repo(FILES);
    let markdown = json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}});
    let (mut editor, _) = Editor::with(&repo, json!({"capabilities": markdown}));
    let hover = editor.ask("hover", "api.py", "store.‸put");
    let text = hover["contents"]["value"].as_str().unwrap();
    assert_has(text, &["```python\ndef put(self, key)", "method Store.put, in store.py:2"]);
    assert_lacks(text, &["<b>"]);
    let hover = Editor::start(&repo).ask("hover", "api.py", "store.‸put");
    assert_eq!(hover["contents"]["kind"], "plaintext");
    assert_lacks(hover["contents"]["value"].as_str().unwrap(), &["```", "\\"]);
}

#[test]
fn a_language_with_a_server_of_its_own_is_left_to_it() {
    let shop = shop();
    let (mut editor, _) = Editor::with(&shop, json!({"initializationOptions": {"leave": ["go"]}}));
    let (server, marked) = ("stock/api/server.go", "Lessor.Gr‸ant");
    for method in ["definition", "references", "implementation", "hover"] {
        assert_eq!(editor.find(method, server, marked), NOTHING, "{method}");
    }
    assert_eq!(names(&editor.ok("workspace/symbol", json!({"query": "Lessor"}))), NOTHING);
    assert_eq!(editor.find("definition", "web/src/client.ts", "cart: C‸art").len(), 1);

    let found = editor.ok("ctxgraph/symbolAt", editor.cursor(server, "var want‸ed"));
    assert_eq!(found["symbol"]["qualified_name"], "Server.handleGrant");
    let params = json!({"root": found["root"], "symbol": found["symbol"]["id"]});
    let place = editor.ok("ctxgraph/locate", params);
    assert_has(&editor.shown(&place["uri"], &place["range"]), &[server, " handleGrant"]);
}
