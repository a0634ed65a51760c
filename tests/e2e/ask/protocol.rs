//! Configuration, failures and retries.

use std::time::Duration;

use ctxgraph_tests::repo::{Run, assert_has, assert_lacks};
use serde_json::json;

use super::server::{Server, Step};
use super::store;

/// The stderr of a run that must fail after this many requests.
#[track_caller]
fn failure(script: impl IntoIterator<Item = Step>, requests: usize) -> String {
    let (run, received) = Server::start(script).ask(&store(), &["go"], "");
    assert_eq!(received.len(), requests, "{}", run.stderr);
    run.exits(2).stderr
}

#[test]
fn a_file_in_the_repository_configures_nothing() {
    let (repo, server) = (store(), Server::start([Step::says("Hello.")]));
    repo.write(".env", format!("OPENAI_BASE_URL={}\n", server.url));
    assert_has(&repo.fails(2, &["ask", "go"]), &["no model is configured", "--base-url"]);
    assert!(server.stop().is_empty());
}

#[test]
fn the_environment_names_the_endpoint_and_the_key_is_never_shown() {
    let server = Server::start([Step::error(401, "Incorrect key: sk-0123456789")]);
    let repo = store();
    let mut command = repo.command(&["ask", "go"]);
    command.env("OPENAI_API_KEY", "sk-0123456789");
    let run = Run::of(command.env("OPENAI_BASE_URL", format!("{}/", server.url))).exits(2);
    assert_has(&run.stderr, &["401", "Incorrect key", "check OPENAI_API_KEY"]);
    assert_lacks(&run.stderr, &["sk-0123456789"]);
    let requests = server.stop();
    assert_eq!(requests.len(), 1);
    assert_eq!(requests[0].path, "/v1/chat/completions");
    assert_eq!(requests[0].authorization.as_deref(), Some("Bearer sk-0123456789"));
}

#[test]
fn an_address_that_is_no_url_is_named() {
    assert_has(&store().fails(2, &["ask", "--base-url", "a b", "go"]), &["must be a URL"]);
}

#[test]
fn a_rate_limit_is_waited_out() {
    let server = Server::start([
        Step::error(429, "Slow down").with("Retry-After", 2),
        Step::error(503, "Loading").with("Retry-After", "Sun, 06 Nov 1994 08:49:37 GMT"),
        Step::raw(200, r#"{"choices": [{"mess"#).with("retry-after-ms", 1),
        Step::says("Here."),
    ]);
    let (run, requests) = server.ask(&store(), &["go"], "");
    assert_has(
        &run.stderr,
        &["Slow down; trying again in 2.0 s", "Loading; trying again in 0.0 s"],
    );
    assert_eq!(run.exits(0).stdout, "Here.\n");
    assert!(requests[1].at - requests[0].at >= Duration::from_secs(2));
    assert_eq!(requests[0].body, requests[3].body);
}

#[test]
fn retries_end() {
    let busy = || Step::error(429, "Slow down");
    assert_has(&failure((0..9).map(|_| busy().with("Retry-After", 0)), 5), &["gave up"]);
    assert_has(&failure([busy().with("Retry-After", 3600)], 1), &["asks to wait 3600 s"]);
    let unpaid = json!({"error": {"message": "No credit", "code": "insufficient_quota"}});
    assert_has(&failure([Step::raw(429, unpaid)], 1), &["No credit"]);
}

#[test]
fn a_reply_that_is_no_completion_is_quoted() {
    assert_has(&failure([Step::error(400, "Too long")], 1), &["400", "Too long"]);
    assert_has(&failure([Step::raw(200, "<html>Log in</html>")], 1), &["Log in", "not JSON"]);
    assert_has(&failure([Step::raw(200, r#"{"choices":[]}"#)], 1), &["no chat completion"]);
    assert_has(&failure([Step::says("")], 1), &["reply is empty"]);
}

#[test]
fn a_redirect_is_not_followed() {
    let other = Server::start([Step::says("Hello.")]);
    assert_has(&failure([Step::raw(307, "").with("Location", &other.url)], 1), &["redirect"]);
    assert!(other.stop().is_empty());
}

#[test]
fn a_refusal_and_a_cut_answer_are_shown_as_such() {
    let refusal = Step::message(json!({"content": null, "refusal": "I will not."}), "stop");
    let cut = Step::message(json!({"content": "It begins"}), "length");
    for (step, text, warning) in
        [(refusal, "I will not.", "refused"), (cut, "It begins", "cut short")]
    {
        let (run, _) = Server::start([step]).ask(&store(), &["--json", "go"], "");
        assert_has(&run.stdout, &[text, r#""complete":false"#]);
        assert_has(&run.stderr, &[warning]);
    }
}

#[test]
fn loose_calls_are_sent_back_in_the_strict_form() {
    let calls = json!([
        {"function": {"name": "read_file", "arguments": {"path": "store.py"}}},
        {"id": "b", "function": {"name": "read_file", "arguments": "{broken"}},
    ]);
    let script = [Step::message(json!({"tool_calls": calls}), "stop"), Step::says("Done.")];
    let (_, requests) = Server::start(script).ask(&store(), &["go"], "");
    let messages = requests[1].messages();
    let echoed = &messages[2]["tool_calls"];
    assert_eq!(echoed[0]["function"]["arguments"], r#"{"path":"store.py"}"#);
    assert_eq!(echoed[0]["id"].as_str().unwrap(), messages[3]["tool_call_id"]);
    assert_eq!(echoed[1]["function"]["arguments"], "{}");
    assert_has(requests[1].results()[0], &["class Store"]);
}
