//! Lists of symbols, filters, pages, and the limit on a reply.

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};
use serde_json::json;

use super::{Client, FILES};

fn crowded() -> Repo {
    let repo = crate::repo("--- hub.py\ndef hub(): ...");
    let calls = |name: &str| -> String {
        let functions: String = (0..30).map(|n| format!("def {name}_{n}(): hub()\n")).collect();
        format!("from hub import hub\n{functions}")
    };
    repo.write("api/serve.py", calls("serve"));
    repo.write("tests/test_hub.py", calls("test"));
    repo
}

#[test]
fn a_list_of_symbols_gives_each_answer_and_a_wrong_name_costs_only_its_own() {
    let repo = crate::repo(FILES);
    let mut client = Client::start(&repo, &[]);
    for tool in ["get_source", "get_callers", "get_implementations", "get_impact"] {
        let [a, b] = ["handle", "Store.put"].map(|it| client.ok(tool, json!({"symbol": it})));
        let both = client.ok(tool, json!({"symbol": ["handle", "Store.put"]}));
        assert_eq!(both, format!("{a}\n{b}"));
    }
    let partly = client.ok("get_source", json!({"symbol": r#"["nonsuch", "api.py:3-3"]"#}));
    assert_has(&partly, &["error: no symbol or file matches `nonsuch`", "3      store.put"]);
    assert_has(&client.fails("get_callers", json!({"symbol": ["x1", "x2"]})), &["x1", "x2"]);
    assert_has(&client.fails("get_callers", json!({"symbol": []})), &["a list of 1 to"]);
}

#[test]
fn lists_are_filtered_and_paged_and_name_the_argument_that_goes_on() {
    let repo = crowded();
    let mut client = Client::start(&repo, &[]);
    let mut callers = |mut arguments: serde_json::Value| {
        arguments["symbol"] = "hub".into();
        client.ok("get_callers", arguments)
    };
    assert_has(&callers(json!({})), &["serve_29", "tests=true lists them"]);
    assert_has(&callers(json!({"tests": true})), &["test_29"]);
    assert_has(&callers(json!({"tests": false})), &["tests=false hides 30"]);
    assert_has(&callers(json!({"path": "tests"})), &["test_0", "path hides 30"]);
    assert_has(&callers(json!({"max": 2, "offset": 29})), &["serve_29", "test_0", "offset=31"]);
    assert_lacks(&callers(json!({"lines": false})), &["def serve_0"]);

    assert_lacks(&client.ok("get_overview", json!({"tests": false})), &["test_hub.py"]);
    assert_lacks(&client.ok("get_overview", json!({"offset": 1})), &["serve.py"]);
    assert_lacks(&client.ok("search", json!({"query": "test hub", "tests": false})), &["tests/"]);
    let first = client.ok("search", json!({"query": "hub", "max": 3}));
    let later = client.ok("search", json!({"query": "hub", "max": 1, "offset": 2}));
    assert_eq!(later.lines().next(), first.lines().nth(2));
}

#[test]
fn a_reply_over_the_limit_is_an_error_that_says_how_to_narrow_it() {
    let repo = crowded();
    let mut client = Client::start(&repo, &["--max-reply-kb", "1"]);
    let refusal = client.fails("get_graph_json", json!({"query": "hub.py::hub"}));
    assert_has(&refusal, &[" KB", "--max-reply-kb is 1", "`depth`"]);
    assert_has(&client.fails("get_callers", json!({"symbol": "hub"})), &["2 KB", "`max`"]);
    assert_has(&client.ok("get_callers", json!({"symbol": "hub", "max": 5})), &["serve_4"]);
}
