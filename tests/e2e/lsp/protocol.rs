//! The order of a session, bad messages, progress and workspace folders.

use std::fs::File;

use ctxgraph_tests::repo::assert_has;
use serde_json::{Value, json};

use super::editor::Editor;
use super::navigation::{FILES, names};
use crate::repo;

fn code(reply: &Value) -> i64 {
    reply["error"]["code"].as_i64().unwrap_or_else(|| panic!("no error: {reply}"))
}

#[test]
fn a_session_has_its_order_and_its_exit_codes() {
    let repo = repo(FILES);
    let mut editor = Editor::spawn(&repo);
    assert_eq!(code(&editor.request("workspace/symbol", json!({"query": ""}))), -32002);
    let bad = json!({"initializationOptions": {"leave": "go"}});
    assert_eq!(code(&editor.request("initialize", bad)), -32602);
    editor.ok("initialize", json!({"rootUri": editor.uri("")}));
    assert_eq!(code(&editor.request("initialize", json!({}))), -32600);
    editor.send(json!({"id": "early", "method": "workspace/symbol", "params": {"query": "Disk"}}));
    assert_eq!(names(&editor.request("shutdown", Value::Null)["result"]), ["Disk"]);
    assert_eq!(editor.reply(), json!({"jsonrpc": "2.0", "id": 1, "result": null}));
    assert_eq!(code(&editor.request("workspace/symbol", json!({"query": ""}))), -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));

    let mut editor = Editor::start(&repo);
    editor.notify("exit", Value::Null);
    // Waiting would close stdin, which is another way to end.
    let _stdin = editor.server.stdin.take();
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
    assert_eq!(Editor::start(&repo).server.wait().unwrap().code(), Some(0));
}

#[test]
fn a_bad_message_is_an_error_and_the_session_goes_on() {
    let repo = repo(FILES);
    let mut editor = Editor::start(&repo);
    for (body, expected) in [
        ("{", -32700),
        ("[]", -32600),
        (r#"{"id": 1.5, "method": "shutdown"}"#, -32600),
        (r#"{"id": 2}"#, -32600),
        (r#"{"id": 3, "method": "textDocument/rename"}"#, -32601),
        (r#"{"id": 4, "method": "textDocument/hover", "params": {"position": -1}}"#, -32602),
    ] {
        editor.send(body);
        assert_eq!(code(&editor.reply()), expected, "{body}");
    }
    editor.write(b"Content-Length: many\r\n\r\n{}");
    assert_eq!(code(&editor.reply()), -32700);
    editor.notify("textDocument/didChange", json!(7));
    editor.notify("$/unknown", json!({}));

    let far = json!({"line": 2147483647, "character": 2147483647});
    let outside = [editor.uri("../home/a.py"), editor.uri("gone.py"), "untitled:1".into()];
    for uri in outside.into_iter().chain([editor.uri("api.py")]) {
        let params = json!({"textDocument": {"uri": uri}, "position": far});
        assert_eq!(editor.ok("textDocument/definition", params), Value::Null);
    }
    assert_eq!(editor.find("definition", "api.py", "store.‸put"), ["store.py:2 put"]);
}

#[test]
fn a_bad_config_fails_each_request_until_it_is_mended() {
    let repo = repo(FILES);
    repo.write(".ctxgraph/config.toml", "[[");
    let mut editor = Editor::start(&repo);
    let reply = editor.request("workspace/symbol", json!({"query": "Disk"}));
    assert_has(&reply.to_string(), &["-32803", "config.toml:1"]);
    repo.remove(".ctxgraph/config.toml");
    assert_eq!(names(&editor.ok("workspace/symbol", json!({"query": "Disk"}))), ["Disk"]);
}

#[test]
fn initialize_and_a_cancellation_do_not_wait_for_the_first_build_which_reports_progress() {
    let repo = repo(FILES);
    repo.write(".ctxgraph/lock", "");
    let lock = File::open(repo.path(".ctxgraph/lock")).unwrap();
    lock.lock().unwrap();
    let capabilities = json!({"capabilities": {"window": {"workDoneProgress": true}}});
    let (mut editor, _) = Editor::with(&repo, capabilities);
    let created = editor.receive();
    assert_eq!(created["method"], "window/workDoneProgress/create");
    editor.send(json!({"id": created["id"], "result": null}));
    editor.send(json!({"id": "slow", "method": "workspace/symbol", "params": {"query": ""}}));
    editor.notify("$/cancelRequest", json!({"id": "slow"}));
    let reply = editor.reply();
    assert_eq!((&reply["id"], code(&reply)), (&json!("slow"), -32800));

    drop(lock);
    assert_eq!(names(&editor.ok("workspace/symbol", json!({"query": "Disk"}))), ["Disk"]);
    let reports = editor.told("$/progress");
    assert!(reports.iter().all(|it| it["token"] == created["params"]["token"]), "{reports:?}");
    let mut kinds: Vec<_> =
        reports.iter().map(|it| it["value"]["kind"].as_str().unwrap()).collect();
    kinds.dedup();
    assert_eq!(kinds, ["begin", "report", "end"]);
}

#[test]
fn each_folder_has_its_own_repository_and_folders_come_and_go() {
    let repo = repo("");
    for name in ["one", "two", "three"] {
        repo.write(&format!("{name}/.git"), "gitdir: elsewhere");
        repo.write(&format!("{name}/lib.py"), format!("def run(): ...\ndef of_{name}(): ...\n"));
        repo.write(&format!("{name}/src/app.py"), "from lib import run\nrun()\n");
    }
    let folder = |name| json!({"uri": repo.uri(name), "name": name});
    let folders = json!({"workspaceFolders": [folder("one"), folder("two/src")]});
    let (mut editor, _) = Editor::with(&repo, folders);
    let search = |editor: &mut Editor| editor.ok("workspace/symbol", json!({"query": "of_"}));
    assert_eq!(names(&search(&mut editor)), ["of_one", "of_two"]);
    assert_eq!(editor.find("definition", "two/src/app.py", "‸run()"), ["two/lib.py:1 run"]);

    editor.open("three/lib.py", "def of_buffer(): ...");
    assert_eq!(editor.ask("definition", "three/src/app.py", "‸run()"), Value::Null);
    assert!(!repo.path("three/.ctxgraph").exists());
    let event = json!({"added": [folder("three")], "removed": [folder("one")]});
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": event}));
    assert_eq!(names(&search(&mut editor)), ["of_buffer", "of_two"]);
}

#[test]
fn without_a_folder_a_file_is_served_by_its_repository() {
    let repo = repo(FILES);
    let (mut editor, _) = Editor::with(&repo, json!({"rootUri": null}));
    assert_eq!(editor.find("definition", "api.py", "store.‸put"), ["store.py:2 put"]);
}

#[cfg(unix)]
#[test]
fn a_folder_that_is_opened_through_a_link_keeps_that_spelling() {
    let repo = repo(FILES);
    std::os::unix::fs::symlink(repo.root(), repo.home().join("link")).unwrap();
    let link = format!("file://{}/link", repo.home().display());
    let (mut editor, _) = Editor::with(&repo, json!({"rootUri": link}));
    let mut params = editor.cursor("api.py", "store.‸put");
    params["textDocument"]["uri"] = format!("{link}/api.py").into();
    assert_eq!(editor.ok("textDocument/definition", params)[0]["uri"], format!("{link}/store.py"));
}
