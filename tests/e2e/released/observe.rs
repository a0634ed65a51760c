//! Runs a binary on `examples/shop`, and writes down its interface, one fact on each line.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use ctxgraph_tests::repo::Repo;
use serde_json::{Value, json};

/// What the shop lacks: a call that is not resolved, a guess, a damaged and a skipped file.
const ADDED: &str = "
    --- extra/jobs.py
    from elsewhere import Base
    class Mixin:
        def run(self): ...
    class Job(Base, Mixin):
        def start(self): self.run()
    class Task:
        def run(self): ...
    def run(): ...
    def gone(): ...
    def launch(job):
        job.run()
        return [run]
    --- extra/user.py
    from jobs import gone
    def use(): gone()
    --- extra/damaged.py
    def broken(:
    --- extra/binary.py
    \0\0\0
";

/// Between them, they bring out the fields of every answer.
const QUESTIONS: &[&str] = &[
    "build",
    "callees Checkout.place --depth 2",
    "callees launch",
    "callers Audited.Get",
    "callers Mem.Put --depth 2",
    "callers Mixin.run",
    "callers launch",
    "callers extra/jobs.py::run",
    "context lease",
    "context lease --source",
    "deps Mem",
    "deps stock/main.go",
    "deps stock/store",
    "graph Mem.Put",
    "impact --diff",
    "impact Mem.Put",
    "impact Mixin.run",
    "impact Order.total",
    "impact Store.Put",
    "implementations Gateway",
    "implementations Mem.Put",
    "info",
    "info --skipped",
    "init",
    "overview",
    "overview --max 2",
    "query lease",
    "query lease --depth 2 --max 0",
    "setup --yes",
    "show Mem.Put",
    "symbols stock/store/mem.go",
    "usedby Order",
    "usedby Task.run",
    "usedby stock/store/mem.go",
    "view --tree",
];

const PLUGIN_QUESTIONS: &[&str] = &[
    "plugin add tiny.wasm",
    "plugin check tiny.wasm sample.tiny",
    "plugin list",
    "plugin trust tiny --revoke",
    "plugin trust",
    "plugin remove tiny",
    "plugin new toy",
];

type Lines = BTreeSet<String>;

pub(super) fn interface(binary: &Path) -> Lines {
    let repo = shop(binary);
    let mut lines = Lines::new();
    flags(&repo, &[], &mut lines);
    for row in repo.export().lines() {
        let row: Value = serde_json::from_str(row).unwrap();
        lines.extend(row["id"].as_str().map(|id| format!("id {id}")));
        fields(&format!("json export {}", row["type"].as_str().unwrap()), &row, &mut lines);
    }
    tools(&repo, &mut lines);
    repo.replace("extra/jobs.py", "def gone(): ...", "def new(): ...");
    repo.replace("stock/store/mem.go", "units int) error {", "units int) error { _ = 0;");
    let has_plugins = lines.contains("command plugin");
    for question in QUESTIONS.iter().chain(PLUGIN_QUESTIONS.iter().filter(|_| has_plugins)) {
        let words: Vec<_> = question.split(' ').collect();
        let command = words[..if words[0] == "plugin" { 2 } else { 1 }].join(" ");
        fields(&format!("json {command} "), &repo.json(&words), &mut lines);
    }
    lines
}

fn shop(binary: &Path) -> Repo {
    let repo = Repo::new(binary, ADDED);
    repo.copy_from(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/shop"));
    repo.write("tiny.wasm", include_bytes!("../../../plugins/host/tests/released/tiny-0.1.0.wasm"));
    repo.write("sample.tiny", "use other\ndef greet\n  call shout\n?\n");
    repo.git(&["init", "--quiet"]);
    repo.git(&["add", "."]);
    repo.git(&["commit", "--quiet", "--message", "Start"]);
    repo
}

/// Reads the help of a command, and of those below it. A flag that takes a value ends in `=`.
fn flags(repo: &Repo, command: &[&str], lines: &mut Lines) {
    let help = repo.ok(&[command, &["-h"]].concat());
    let name = if command.is_empty() { "ctxgraph".into() } else { command.join(" ") };
    lines.insert(format!("command {name}"));
    let mut section = "";
    for line in help.lines() {
        let Some(entry) = line.strip_prefix("  ").map(str::trim_start) else {
            section = line;
            continue;
        };
        let head = entry.split("  ").next().unwrap_or_default();
        if section == "Commands:" && head != "help" {
            flags(repo, &[command, &[head]].concat(), lines);
        } else if head.starts_with('-') && (command.is_empty() || section != "Global options:") {
            let value = if head.contains(['<', '[']) { "=" } else { "" };
            let spellings = head.split([',', ' ', '[']).filter(|word| word.starts_with('-'));
            lines.extend(spellings.map(|flag| format!("flag {name} {flag}{value}")));
        }
        if let Some((_, values)) = entry.split_once("[possible values: ") {
            let values = values.split(']').next().unwrap_or_default().split(", ");
            lines.extend(values.map(|value| format!("value {name} {value}")));
        }
    }
}

/// The path and the type of each value, such as `.calls.items[].lines[] number`.
fn fields(path: &str, value: &Value, lines: &mut Lines) {
    let kind = match value {
        Value::Object(all) => {
            return all.iter().for_each(|(key, it)| fields(&format!("{path}.{key}"), it, lines));
        }
        Value::Array(all) => {
            all.iter().for_each(|item| fields(&format!("{path}[]"), item, lines));
            "list"
        }
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    lines.insert(format!("{path} {kind}"));
}

fn tools(repo: &Repo, lines: &mut Lines) {
    for tool in list_tools(repo).as_array().unwrap() {
        let (name, schema) = (tool["name"].as_str().unwrap(), &tool["inputSchema"]);
        lines.insert(format!("tool {name}"));
        let required = words(&schema["required"]);
        lines.extend(required.map(|argument| format!("requires {name} {argument}")));
        for (argument, rule) in schema["properties"].as_object().into_iter().flatten() {
            let alternatives = ["anyOf", "oneOf"].iter().filter_map(|key| rule[key].as_array());
            for rule in alternatives.flatten().chain([rule]) {
                let takes = words(&rule["type"]).chain(words(&rule["enum"]));
                lines.extend(takes.map(|it| format!("argument {name} {argument} {it}")));
            }
        }
    }
}

/// A string, or those of a list.
fn words(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().into_iter().flatten().chain([value]).filter_map(Value::as_str)
}

fn list_tools(repo: &Repo) -> Value {
    let mut command = repo.command(&["mcp"]);
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let client = json!({"name": "test", "version": "0"});
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    let mut replies = BufReader::new(server.stdout.take().unwrap()).lines();
    let send = |message: Value| writeln!(server.stdin.as_ref().unwrap(), "{message}").unwrap();
    send(json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}));
    replies.next();
    send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
    send(json!({"jsonrpc": "2.0", "id": 2, "method": "tools/list"}));
    let mut reply: Value = serde_json::from_str(&replies.next().unwrap().unwrap()).unwrap();
    server.wait().unwrap();
    reply["result"]["tools"].take()
}
