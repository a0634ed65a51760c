//! Configuration, failures and retries.

use std::time::Duration;

use ctxgraph_tests::repo::{Run, assert_has, assert_lacks};
use serde_json::json;

use super::server::{Server, Step, calling};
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

#[test]
fn only_a_known_finish_reason_makes_an_answer_complete() {
    let reasons =
        [("error", false), ("abort", false), ("MAX_TOKENS", false), ("eos", true), ("STOP", true)];
    for (reason, is_complete) in reasons {
        let step = Step::message(json!({"content": "It begins"}), reason);
        let (run, _) = Server::start([step]).ask(&store(), &["--json", "go"], "");
        assert_has(&run.stdout, &["It begins", &format!(r#""complete":{is_complete}"#)]);
        assert_eq!(run.stderr.contains("warning"), !is_complete, "{reason}: {}", run.stderr);
    }
    let empty = Step::message(json!({"content": ""}), "error");
    assert_has(&failure([empty], 1), &["broke off the reply with `error`"]);

    let patch = json!({"edits": [{"path": "new.py", "new_text": "x = 1\n"}]});
    let script = [Step::message(calling(&[("apply_patch", patch)]), "error"), Step::says("Sorry.")];
    let repo = store();
    let (_, requests) = Server::start(script).ask(&repo, &["-y", "go"], "");
    assert_has(requests[1].results()[0], &["no call was run"]);
    assert!(!repo.path("new.py").exists());
}

#[test]
fn an_error_inside_a_200_counts_as_the_status_that_it_names() {
    let inside = |body| Step::raw(200, body).with("Retry-After", 0);
    let half = json!({"message": {"content": "Half"}, "error": {"code": 502, "message": "Lost"}});
    let server = Server::start([
        inside(json!({"error": {"code": 429, "message": "Slow down"}})),
        inside(json!({"error": {"type": "rate_limit_error", "message": "Slower"}})),
        inside(json!({"object": "error", "code": "503", "message": "Loading"})),
        inside(json!({"choices": [half]})),
        Step::says("Here."),
    ]);
    let (run, _) = server.ask(&store(), &["go"], "");
    assert_has(&run.stderr, &["429 Too Many Requests: Slow down", "Slower", "Loading", "Lost"]);
    assert_eq!(run.exits(0).stdout, "Here.\n");

    let denied = inside(json!({"error": {"code": 401, "message": "Who?"}}));
    assert_has(&failure([denied], 1), &["Who?", "set OPENAI_API_KEY"]);
    let unpaid = json!({"error": {"status": 429, "code": "insufficient_quota", "message": "Pay"}});
    assert_has(&failure([inside(unpaid)], 1), &["Pay"]);
}

#[test]
fn fields_go_into_every_request() {
    let server = Server::start([Step::calls(&[("list_directory", json!({}))]), Step::says("So.")]);
    let fields = ["reasoning_effort=none", "temperature=0.5", r#"provider={"sort": "a=b"}"#];
    let args: Vec<_> = fields.into_iter().flat_map(|it| ["--field", it]).chain(["go"]).collect();
    let (_, requests) = server.ask(&store(), &args, "");
    let sent = |at: usize| {
        ["reasoning_effort", "temperature", "provider"].map(|it| &requests[at].body[it])
    };
    assert_eq!([sent(0), sent(1)], [[&json!("none"), &json!(0.5), &json!({"sort": "a=b"})]; 2]);

    for (field, advice) in
        [("effort", "NAME=VALUE"), ("stream=true", "itself"), ("a={b", "not JSON")]
    {
        let (run, requests) = Server::start([]).ask(&store(), &["--field", field, "go"], "");
        assert_has(&run.exits(2).stderr, &[advice]);
        assert!(requests.is_empty());
    }
    let refusal = Step::error(400, "Tools need another reasoning_effort");
    assert_has(&failure([refusal], 1), &["--field"]);
}
