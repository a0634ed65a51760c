//! `mcp`, spoken to line by line. `tests/mcp` does the same with the official client.

mod lists;
mod repositories;
mod strain;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use ctxgraph_core::context::estimate_tokens;
use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};
use serde_json::{Value, json};

const FILES: &str = r#"
    --- store.py
    class Store:
        def put(self, key):
            """Keeps a key."""
    class Memory(Store):
        def put(self, key):
            self.keys.append(key)
    --- api.py
    from store import Store
    def handle(store: Store):
        store.put("k")
"#;

struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    fn start(repo: &Repo, flags: &[&str]) -> Self {
        Self::of(&mut repo.command(&[&["mcp"], flags].concat()))
    }

    fn of(command: &mut Command) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self { server, replies };
        let hello = json!({
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "test", "version": "0"},
        });
        assert_eq!(client.request("initialize", hello)["result"]["serverInfo"]["name"], "ctxgraph");
        client.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        client
    }

    fn send(&mut self, message: &Value) {
        writeln!(self.server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    /// Anything on stdout that is not the reply fails here.
    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        self.reply()
    }

    fn reply(&mut self) -> Value {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|error| panic!("{error}: {line}"))
    }

    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.request("tools/call", json!({"name": tool, "arguments": arguments}))["result"].take()
    }

    #[track_caller]
    fn text(&mut self, tool: &str, arguments: Value, is_error: bool) -> String {
        let result = self.call(tool, arguments);
        assert_eq!(result["isError"], is_error, "{result}");
        result["content"][0]["text"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    fn ok(&mut self, tool: &str, arguments: Value) -> String {
        self.text(tool, arguments, false)
    }

    #[track_caller]
    fn fails(&mut self, tool: &str, arguments: Value) -> String {
        self.text(tool, arguments, true)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        let status = self.server.wait().unwrap();
        assert!(status.success() || std::thread::panicking(), "closing stdin ends the server");
    }
}

#[test]
fn lists_its_read_only_tools_cheaply() {
    let repo = crate::repo(FILES);
    let list = Client::start(&repo, &[]).request("tools/list", json!({}))["result"].take();
    let tools = list["tools"].as_array().unwrap();
    assert_eq!(tools.len(), 11);
    for tool in tools {
        assert_eq!(tool["annotations"]["readOnlyHint"], true);
        assert_eq!(tool["inputSchema"]["properties"]["repo"]["type"], "string");
    }
    assert!(list.to_string().len() < 6000, "tests/bench/tokens.py counts the tokens");
}

#[test]
fn each_tool_answers_as_its_command_does() {
    let repo = crate::repo(FILES);
    let mut client = Client::start(&repo, &[]);
    let put = || json!({"symbol": "Store.put"});
    let pairs = [
        ("search", json!({"query": "keeps keys"}), &["query", "keeps keys"][..]),
        ("get_path", json!({"from": "Store", "to": "Store.put"}), &["path", "Store", "Store.put"]),
        (
            "get_context",
            json!({"query": "put", "include_source": true}),
            &["context", "put", "--source"],
        ),
        ("get_overview", json!({}), &["overview"]),
        ("get_overview", json!({"path": "store.py"}), &["symbols", "store.py"]),
        ("get_source", put(), &["show", "Store.put"]),
        ("get_callers", put(), &["callers", "Store.put"]),
        ("get_dependencies", json!({"target": "api.py"}), &["deps", "api.py"]),
        ("get_implementations", put(), &["implementations", "Store.put"]),
        ("get_routes", json!({"list": "unmatched"}), &["routes", "--unmatched"]),
        ("get_impact", put(), &["impact", "Store.put"]),
    ];
    for (tool, arguments, command) in pairs {
        assert_eq!(client.ok(tool, arguments), repo.ok(command), "{tool}");
    }
    let graph = client.call("get_graph_json", json!({"query": "Store", "direction": "callers"}));
    assert_eq!(
        graph["structuredContent"],
        repo.json(&["graph", "Store", "--direction", "callers"])
    );
}

#[test]
fn every_answer_reflects_the_files_as_they_are() {
    let repo = crate::repo(FILES);
    let mut client = Client::start(&repo, &[]);
    assert_has(&client.ok("search", json!({"query": "handle"})), &["api.py:2"]);
    repo.replace("api.py", "handle", "serve");
    assert_has(&client.ok("get_callers", json!({"symbol": "Store.put"})), &["serve"]);
    assert_lacks(&client.ok("search", json!({"query": "handle"})), &["api.py"]);
    repo.remove(".ctxgraph");
    assert_has(&client.ok("search", json!({"query": "serving"})), &["api.py:2"]);
}

#[test]
fn a_bad_call_says_how_to_mend_it() {
    let repo = crate::repo(FILES);
    let mut client = Client::start(&repo, &[]);
    let calls = [
        ("get_callers", json!({}), "call get_callers(symbol, depth?, max?"),
        ("get_callers", json!({"name": "put"}), "no argument `name`"),
        ("get_callers", json!({"symbol": 3}), "`symbol` must be a string"),
        ("get_callers", json!({"symbol": "put"}), "store.py::Memory.put"),
        ("get_callers", json!({"symbol": "handel"}), "handle"),
        ("get_graph_json", json!({"query": "Store", "depth": 5}), "from 1 to 4"),
        ("get_graph_json", json!({"query": "Store", "direction": "up"}), "deps, callers, both"),
        ("get_impact", json!({}), "either `symbol` or `diff`"),
        ("search", json!({"query": "x", "path": "a["}), "not a valid glob"),
    ];
    for (tool, arguments, advice) in calls {
        assert_has(&client.fails(tool, arguments), &[advice]);
    }
    let unknown = client.request("tools/call", json!({"name": "grep"}));
    assert_has(&unknown["error"].to_string(), &["get_callers"]);
    client.ok("get_callers", json!({"symbol": "handle", "depth": "2", "repo": null}));
}

#[test]
fn text_is_bounded_and_the_graph_is_not() {
    let repo = crate::repo("");
    let callers: String = (0..3000).map(|n| format!("def caller_{n}(): hub()\n")).collect();
    repo.write("a.py", format!("def hub(): ...\n{callers}"));
    repo.write("b.js", format!("function wide() {{ return '{}' }}", "word ".repeat(50_000)));
    let mut client = Client::start(&repo, &[]);
    for (tool, symbol) in [("get_callers", "hub"), ("get_source", "wide")] {
        let text = client.ok(tool, json!({"symbol": symbol}));
        assert!(estimate_tokens(&text) < 12_000 && text.contains("..."), "{text}");
    }
    let graph =
        client.call("get_graph_json", json!({"query": "hub", "direction": "callers", "depth": 1}));
    assert!(graph["structuredContent"]["nodes"].as_array().unwrap().len() > 3000);
}

#[test]
fn a_bad_config_is_a_tool_error_until_it_is_mended() {
    let repo = crate::repo(FILES);
    repo.write(".ctxgraph/config.toml", "[graph]\nexclude = 3\n");
    let mut client = Client::start(&repo, &[]);
    assert_has(&client.fails("get_overview", json!({})), &["config.toml:2"]);
    repo.write(".ctxgraph/config.toml", "");
    assert_has(&client.ok("get_overview", json!({})), &["api.py"]);
}

#[test]
fn ends_quietly_when_stdin_is_closed_from_the_start() {
    assert_eq!(crate::repo(FILES).ok(&["mcp"]), "");
}
