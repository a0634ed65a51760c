//! Many processes use one index at once.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use ctxgraph_tests::repo::{Repo, Run};
use serde_json::{Value, json};

use super::{CALLERS, SIDES, both_exports, switch, switchboard};

/// An MCP server, and just enough of a client.
pub struct Server {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Server {
    pub fn start(repo: &Repo) -> Self {
        let mut command = repo.command(&["mcp"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self { child, replies };
        let client = json!({"name": "test", "version": "1"});
        let hello =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
        server.ask("initialize", hello);
        server.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        server
    }

    /// The number of `user` files that call the `target` of this side.
    pub fn callers_of(&mut self, side: &str) -> usize {
        let arguments = json!({"symbol": format!("{side}.py::target")});
        self.call("get_callers", arguments).matches("user").count()
    }

    /// A server writes its text index in the background when it starts. A search waits for that.
    #[cfg(unix)]
    pub fn wait_until_idle(&mut self) {
        self.call("search", json!({"query": "target"}));
    }

    fn call(&mut self, tool: &str, arguments: Value) -> String {
        let reply = self.ask("tools/call", json!({"name": tool, "arguments": arguments}));
        assert_ne!(reply["result"]["isError"], true, "{reply}");
        reply["result"]["content"][0]["text"].as_str().unwrap().to_owned()
    }

    /// Gives what it wrote to stderr.
    pub fn stop(self) -> String {
        Run::from(self.child.wait_with_output().unwrap()).exits(0).stderr
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).expect("a reply")
    }

    fn send(&mut self, message: Value) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{message}").unwrap();
    }
}

/// Sets the flag when it is dropped, so that a failed assertion stops the other threads too.
struct Raise<'a>(&'a AtomicBool);

impl Drop for Raise<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[test]
fn readers_builders_and_a_server_see_only_whole_states() {
    let repo = &switchboard();
    let expected = &both_exports(repo);
    let done = &AtomicBool::new(false);
    let quietly = |args: &[&str]| {
        let run = repo.run(args).exits(0);
        assert_eq!(run.stderr, "", "{args:?}");
        run.stdout
    };
    let read = |reader: usize| match reader % 4 {
        0 => assert_eq!(
            quietly(&["query", "--json", "target"]).matches("\"func:left.py::target\"").count(),
            1
        ),
        1 => assert!(expected.contains(&quietly(&["--no-refresh", "export", "--format", "jsonl"]))),
        _ => assert!(expected.contains(&quietly(&["export", "--format", "jsonl"]))),
    };
    let running = || !done.load(Ordering::Relaxed);

    thread::scope(|scope| {
        let _stop = Raise(done);
        let readers: Vec<_> =
            (0..8).map(|reader| scope.spawn(move || (0..25).for_each(|_| read(reader)))).collect();
        for args in [&["build"][..], &["build", "--full"]] {
            scope.spawn(move || {
                while running() {
                    quietly(args);
                }
            });
        }
        scope.spawn(|| {
            let mut server = Server::start(repo);
            while running() {
                assert!([0, CALLERS].contains(&server.callers_of("left")));
                thread::sleep(Duration::from_millis(5));
            }
            assert_eq!(server.stop(), "");
        });
        scope.spawn(|| {
            for side in SIDES.iter().cycle().take_while(|_| running()) {
                switch(repo, side);
                thread::sleep(Duration::from_millis(15));
            }
        });
        readers.into_iter().for_each(|reader| reader.join().unwrap());
    });

    switch(repo, "right");
    assert_eq!(repo.export(), expected[1]);
}

#[test]
fn first_reads_that_race_build_once() {
    let repo = switchboard();
    let reports: Vec<Value> = thread::scope(|scope| {
        let racers: Vec<_> = (0..6).map(|_| scope.spawn(|| repo.json(&["build"]))).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect()
    });
    assert_eq!(reports.iter().filter(|report| report["extracted"] != 0).count(), 1);
}
