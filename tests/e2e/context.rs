//! `context`: what it gathers, and that it keeps to its budget.

use ctxgraph_core::context::estimate_tokens;
use ctxgraph_tests::repo::{assert_has, assert_lacks};

const FILES: &str = r#"
    --- api/users.py
    """The users endpoint."""
    from db.store import Store

    def list_users(store: Store):
        """Returns every user."""
        return store.fetch_all("people")
    --- db/store.py
    class Store:
        def fetch_all(self, table):
            """Reads a whole table."""
            return self.rows[table]
    --- mail/send.py
    def send(letter): ...
"#;

const TASK: &str = "add pagination to the users endpoint";

#[test]
fn gives_signatures_summaries_and_edges() {
    let text = crate::repo(FILES).ok(&["context", TASK]);
    assert!(
        text.starts_with("api/users.py  (matches users, endpoint)  # The users endpoint.\n    imports db/store.py\n  4-6 "),
        "{text}"
    );
    let expected =
        ["list_users(store: Store)", "Returns every user.", "    calls Store.fetch_all\n"];
    assert_has(&text, &expected);
    assert_has(&text, &["db/store.py  (imported by api/users.py)"]);
    assert_has(&text, &["db/store.py", "Reads a whole table."]);
    assert_lacks(&text, &["send", "people"]);
}

#[test]
fn gives_source_on_request() {
    let text = crate::repo(FILES).ok(&["context", TASK, "--source"]);
    assert_has(
        &text,
        &["|    return store.fetch_all(\"people\")\n", "|def fetch_all(self, table):\n"],
    );
}

#[test]
fn json_holds_the_same_and_no_dangling_edge() {
    let repo = crate::repo(FILES);
    let context = repo.json(&["context", TASK]);
    assert_eq!(context["tokens"], estimate_tokens(&repo.ok(&["context", TASK])));
    assert_eq!(context["files"][0]["symbols"][0]["id"], "func:api/users.py::list_users");
    let (files, edges) = (context["files"].to_string(), context["edges"].as_array().unwrap());
    assert!(!edges.is_empty());
    for edge in edges {
        assert_has(&files, &[&edge["source"].to_string(), &edge["target"].to_string()]);
    }
}

#[test]
fn fills_any_budget_without_exceeding_it() {
    let repo = crate::repo(FILES);
    for file in 0..20 {
        let function = |n: usize| {
            let body = "    пользователь = compute(0x1F, '用户') + [1, 2]\n".repeat(n * 3);
            format!("def user_step_{n}(page):\n    \"Pages users.\"\n{body}    user_step_0(1)\n")
        };
        repo.write(&format!("steps/s{file}.py"), (0..8).map(function).collect::<String>());
    }
    for budget in [1, 9, 20, 50, 130, 400, 2000] {
        for flags in [&[][..], &["--source"]] {
            let limit = budget.to_string();
            let text = repo.ok(&[&["context", "page users", "--budget", &limit], flags].concat());
            let tokens = estimate_tokens(&text);
            assert!(tokens <= budget, "{tokens} > {budget}:\n{text}");
            assert!(budget < 400 || tokens * 10 >= budget * 8, "{tokens} of {budget}:\n{text}");
            assert!(budget < 20 || text.contains("did not fit the budget"), "{text}");
        }
    }
}

#[test]
fn long_source_is_cut_and_says_so() {
    let repo = crate::repo("");
    repo.write("a.py", format!("def migrate():\n{}", "    step()\n".repeat(500)));
    let text = repo.ok(&["context", "migrate", "--source", "--budget", "300"]);
    let shown = text.lines().filter(|line| line.starts_with('|')).count();
    assert_has(&text, &["|def migrate():", &format!("... {} lines more", 501 - shown)]);
}

#[test]
fn says_when_nothing_matches_or_fits() {
    let repo = crate::repo(FILES);
    assert_eq!(repo.ok(&["context", "zebra"]), "nothing matches\n");
    assert_has(&repo.run(&["context", TASK, "--budget", "3"]).exits(0).stderr, &["raise --budget"]);
    assert_has(&repo.fails(2, &["context", TASK, "--budget", "0"]), &["--budget"]);
}

#[test]
fn a_question_finds_the_name_that_its_words_spell() {
    let repo = crate::repo(
        "
        --- settings.py
        def get_database(): 'Gets the database to get a memo from.'
        --- memos.py
        def create_memo(): ...
        def create_tag(): ...
        def drop_memo(): ...
        ",
    );
    let answer = repo.json(&["context", "how does creating a memo get to the database"]);
    assert_eq!(answer["files"][0]["reason"], "matches creating memo");
}
