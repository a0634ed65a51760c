//! Many calls at once, cancelled calls, and lines that are no request.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;

use ctxgraph_tests::repo::{Repo, assert_has};
use serde_json::{Value, json};

use super::{Client, FILES};

/// Until it is dropped, every call waits for the first build.
fn hold_back_the_build(repo: &Repo) -> File {
    repo.write(".ctxgraph/lock", "");
    let lock = File::open(repo.path(".ctxgraph/lock")).unwrap();
    lock.lock().unwrap();
    lock
}

fn call(id: u64, tool: &str, arguments: Value) -> Value {
    let params = json!({"name": tool, "arguments": arguments});
    json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params})
}

/// The server has taken in all that was sent before, and has answered none of it.
fn ping(client: &mut Client) {
    assert_eq!(client.request("ping", json!({}))["result"], json!({}));
}

#[test]
fn pipelined_calls_share_a_few_threads() {
    let repo = crate::repo(FILES);
    let lock = hold_back_the_build(&repo);
    let mut client = Client::start(&repo, &[]);
    for id in 100..400 {
        client.send(&call(id, "get_callers", json!({"symbol": "Store.put"})));
    }
    ping(&mut client);
    if cfg!(target_os = "linux") {
        let threads = fs::read_dir(format!("/proc/{}/task", client.server.id())).unwrap().count();
        assert!(threads <= 16, "{threads} threads");
    }
    drop(lock);
    let mut answered = BTreeSet::new();
    for _ in 100..400 {
        let reply = client.reply();
        assert_has(&reply["result"].to_string(), &["handle"]);
        answered.insert(reply["id"].as_u64().unwrap());
    }
    assert!(answered.into_iter().eq(100..400));
}

/// A `git` that leaves a trace shows which reviews were begun.
#[cfg(unix)]
#[test]
fn cancelled_calls_are_neither_worked_on_nor_answered() {
    use std::os::unix::fs::PermissionsExt;

    let repo = crate::repo(FILES);
    let (git, trace) = (repo.home().join("git"), repo.home().join("trace"));
    fs::write(&git, "#!/bin/sh\necho \"$@\" >>\"$HOME/trace\"\nexit 1\n").unwrap();
    fs::set_permissions(&git, PermissionsExt::from_mode(0o755)).unwrap();
    let lock = hold_back_the_build(&repo);
    let mut client = Client::of(repo.command(&["mcp"]).env("PATH", repo.home()));
    // The first few get a thread and wait for the build. The others wait for a thread.
    for (id, base) in (100..120).map(|id| (id, "unwanted")).chain([(120, "wanted")]) {
        client.send(&call(id, "get_impact", json!({"diff": base})));
    }
    ping(&mut client);
    for id in 100..120 {
        let params = json!({"requestId": id});
        client.send(
            &json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params}),
        );
    }
    ping(&mut client);
    drop(lock);
    assert_eq!(client.reply()["id"], 120);
    ping(&mut client);
    let all = fs::read_to_string(&trace).unwrap();
    fs::remove_file(&trace).unwrap();
    client.send(&call(121, "get_impact", json!({"diff": "wanted"})));
    assert_eq!(client.reply()["id"], 121);
    let of_one = fs::read_to_string(&trace).unwrap();
    assert_eq!(all.matches("rev-parse").count(), of_one.matches("rev-parse").count(), "{all}");
    assert_has(&of_one, &["rev-parse"]);
}

#[test]
fn a_line_that_is_no_request_gets_an_error_and_the_session_goes_on() {
    let repo = crate::repo(FILES);
    let mut client = Client::start(&repo, &[]);
    let search =
        |query: &str| call(7, "search", json!({"query": "?"})).to_string().replace('?', query);
    let late_id =
        r#"{"method":"tools/call","params":{"name":"\udc00"},"jsonrpc":"2.0","id":"late"}"#;
    let cut = search("é").into_bytes().into_iter().filter(|&byte| byte != 0xa9).collect();
    let lines: [(Vec<u8>, Value, i32, &str); 8] = [
        ("{oops".into(), Value::Null, -32700, "not JSON"),
        (search(r"f \ud83d").into(), json!(7), -32700, "half an emoji"),
        (late_id.into(), json!("late"), -32700, "half an emoji"),
        (cut, json!(7), -32700, "unicode"),
        (search("\"").into(), json!(7), -32700, "not JSON"),
        (search(&"x".repeat(17 << 20)).into(), json!(7), -32600, "16 MB"),
        (r#"{"jsonrpc":"2.0","id":7}"#.into(), json!(7), -32600, "not a request"),
        ("[]".into(), Value::Null, -32600, "not a request"),
    ];
    for (line, id, code, reason) in lines {
        client.server.stdin.as_ref().unwrap().write_all(&[&line[..], b"\r\n"].concat()).unwrap();
        let reply = client.reply();
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&id, &json!(code)), "{reply}");
        assert_has(reply["error"]["message"].as_str().unwrap(), &[reason]);
    }
    let unanswered = [
        "",
        r#"{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"reason":"\ud83d"}}"#,
        r#"{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"\ud83d"}}"#,
    ];
    for line in unanswered {
        writeln!(client.server.stdin.as_ref().unwrap(), "{line}").unwrap();
        ping(&mut client);
    }
}
