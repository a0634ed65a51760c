//! `ask` against a scripted server: the loop here, the protocol and the file tools below.

mod files;
mod patches;
mod protocol;
mod proxy;
mod server;

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};
use serde_json::{Value, json};

use server::{Server, Step, calling};

fn store() -> Repo {
    crate::repo(
        "
        --- store.py
        class Store:
            def put(self, key): ...
        --- api/routes.py
        from store import Store
        def handle(store: Store):
            store.put('a')",
    )
}

/// What the model is told when it makes these calls in one turn.
fn results(repo: &Repo, calls: &[(&str, Value)]) -> Vec<String> {
    let server = Server::start([Step::calls(calls), Step::says("Done.")]);
    let (run, requests) = server.ask(repo, &["--yes", "go"], "");
    run.exits(0);
    requests[1].results().into_iter().map(str::to_owned).collect()
}

#[test]
fn a_question_takes_several_steps() {
    let server = Server::start([
        Step::calls(&[("search", json!({"query": "put"}))]),
        Step::calls(&[
            ("get_callers", json!({"symbol": "Store.put"})),
            ("read_lines", json!({"path": "api/routes.py", "start": 3, "end": 3})),
        ]),
        Step::says("`handle` breaks.\nSee api/routes.py:3."),
    ]);
    let (run, requests) = server.ask(&store(), &["what", "breaks?"], "");
    let run = run.exits(0);
    assert_eq!(run.stdout, "`handle` breaks.\nSee api/routes.py:3.\n");
    assert_has(&run.stderr, &[r#"* search query="put""#, "* get_callers", "* read_lines"]);
    assert!(run.stderr.ends_with("tokens: 300 in, 30 out, 3 requests\n"), "{}", run.stderr);

    let last = &requests[2];
    assert_eq!(
        (last.path.as_str(), &last.body["model"]),
        ("/v1/chat/completions", &json!("scripted"))
    );
    let roles: Vec<_> = last.messages().iter().map(|it| it["role"].as_str().unwrap()).collect();
    assert_eq!(roles, ["system", "user", "assistant", "tool", "assistant", "tool", "tool"]);
    assert_eq!(last.messages()[1]["content"], "what breaks?");
    assert_eq!(last.messages()[6]["tool_call_id"], "c1");
    let results = last.results();
    assert_has(results[0], &["Store.put"]);
    assert_has(results[1], &["api/routes.py", "handle"]);
    assert_eq!(results[2], "3\t    store.put('a')\n");
    assert_eq!(last.body["tools"].as_array().unwrap().len(), 11 + 5);
}

#[test]
fn a_conversation_keeps_its_history() {
    let server = Server::start([Step::says("One."), Step::says("Two.")]);
    let (run, requests) = server.ask(&store(), &[], "first\n\nsecond\nexit\nthird\n");
    assert_eq!(run.exits(0).stdout, "One.\nTwo.\n");
    let said: Vec<_> = requests[1].messages()[1..].iter().map(|it| &it["content"]).collect();
    assert_eq!(said, ["first", "One.", "second"]);
}

#[test]
fn json_holds_the_answer_and_the_tokens() {
    let (run, _) = Server::start([Step::says("Yes.")]).ask(&store(), &["--json", "so?"], "");
    let usage = json!({"prompt_tokens": 100, "completion_tokens": 10});
    let printed: Value = serde_json::from_str(&run.exits(0).stdout).unwrap();
    assert_eq!(printed, json!({"answer": "Yes.", "complete": true, "usage": usage}));
}

#[test]
fn a_malformed_call_goes_back_as_an_error() {
    let results = results(
        &store(),
        &[
            ("read_file", json!(r#"{"path": "sto"#)),
            ("read_file", json!({"file": "store.py"})),
            ("get_callers", json!({})),
            ("shell", json!({})),
            ("grep", json!({"pattern": "("})),
        ],
    );
    assert_has(&results[0], &["error:", "one JSON object"]);
    assert_has(&results[1], &["error:", "`file`", "`path`"]);
    assert_has(&results[2], &["error:", "`symbol`"]);
    assert_has(&results[3], &["no tool `shell`", "get_callers", "apply_patch"]);
    assert_has(&results[4], &["no regular expression"]);
}

#[test]
fn turns_are_bounded_and_the_last_asks_for_an_answer() {
    let server = Server::start((0..5).map(|_| Step::calls(&[("list_directory", json!({}))])));
    let (run, requests) = server.ask(&store(), &["--max-turns", "3", "go"], "");
    assert_has(&run.exits(2).stderr, &["no answer in 3 turns", "tokens: 300 in"]);
    let choices: Vec<_> = requests.iter().map(|it| it.body["tool_choice"].as_str()).collect();
    assert_eq!(choices, [None, None, Some("none")]);
}

#[test]
fn old_results_make_way_for_new_ones() {
    let repo = store();
    repo.write("long.txt", "a line of some length\n".repeat(5_000));
    let reads = vec![("read_file", json!({"path": "long.txt"})); 17];
    let server = Server::start([Step::calls(&reads), Step::calls(&reads), Step::says("Done.")]);
    let (_, requests) = server.ask(&repo, &["go"], "");
    let results = requests[2].results();
    assert_has(results[0], &["dropped"]);
    assert_has(results[32], &["a line of some length"]);
    assert_has(results[33], &["a turn may make 16 calls"]);
}

#[test]
fn the_calls_of_a_reply_that_was_cut_short_do_not_run() {
    let patch = json!({"edits": [{"path": "new.py", "new_text": "x = 1\n"}]});
    let cut = Step::message(calling(&[("apply_patch", patch)]), "length");
    let repo = store();
    let (_, requests) = Server::start([cut, Step::says("Sorry.")]).ask(&repo, &["-y", "go"], "");
    assert_has(requests[1].results()[0], &["cut short"]);
    assert!(!repo.path("new.py").exists());
}

#[test]
fn the_model_cannot_steer_the_terminal() {
    let script = [Step::calls(&[("\u{1b}[2J", json!({}))]), Step::says("\u{1b}]0;title\u{7}")];
    let (run, _) = Server::start(script).ask(&store(), &["go"], "");
    assert_has(&run.stdout, &["title"]);
    assert_lacks(&(run.stdout + &run.stderr), &["\u{1b}", "\u{7}"]);
}
