//! The tools that read files, and where they may not go.

use ctxgraph_tests::repo::{assert_has, assert_lacks};
use serde_json::json;

use super::{results, store};

#[test]
fn files_are_read_listed_and_searched() {
    let repo = store();
    let results = results(
        &repo,
        &[
            ("read_file", json!({"path": repo.path("api/../store.py")})),
            ("list_directory", json!({"path": null})),
            ("list_directory", json!({"path": "api/"})),
            ("grep", json!({"pattern": "PUT\\(", "ignore_case": true, "path": "api"})),
            ("read_lines", json!({"path": "store.py", "start": 7, "end": 9})),
        ],
    );
    assert_eq!(results[0], "1\tclass Store:\n2\t    def put(self, key): ...\n");
    assert_eq!(results[1], "api/\nstore.py");
    assert_eq!(results[2], "routes.py");
    assert_eq!(results[3], "api/routes.py:3: store.put('a')\n");
    assert_has(&results[4], &["error:", "lines 1 to 2"]);
}

#[test]
fn long_results_are_cut_and_say_so() {
    let repo = store();
    repo.write("long.txt", "a line of some length\n".repeat(5_000));
    let calls =
        [("read_file", json!({"path": "long.txt"})), ("grep", json!({"pattern": "length"}))];
    let results = results(&repo, &calls);
    assert!(results[0].len() <= 16_000);
    assert_has(&results[0], &["to 5000 are left out"]);
    assert_has(&results[1], &["60 of 5000 lines"]);
}

#[test]
fn private_ignored_and_outside_files_are_refused() {
    let repo = store();
    repo.write(".gitignore", "notes/\n");
    let outside = repo.home().join("mine.txt");
    std::fs::write(&outside, "TREASURE").unwrap();
    let inside = [".env", "api/.env.local", ".git/config", ".ctxgraph/x.txt", "notes/a.txt"];
    inside.iter().for_each(|path| repo.write(path, "TREASURE"));
    let others = ["../home/mine.txt", "api/../../home/mine.txt", outside.to_str().unwrap()];
    let reads = inside.iter().chain(&others).map(|path| ("read_file", json!({"path": path})));
    let mut calls: Vec<_> = reads.collect();
    calls.push(("list_directory", json!({"path": ".."})));
    calls.push(("grep", json!({"pattern": "TREAS", "path": "notes"})));
    for result in results(&repo, &calls) {
        assert!(result.contains("off limits") || result.contains("outside"), "{result}");
    }
    let searches = [("grep", json!({"pattern": "TREAS"})), ("list_directory", json!({}))];
    assert_lacks(&results(&repo, &searches).concat(), &["TREASURE", ".env", "notes", ".git/"]);
}

#[cfg(unix)]
#[test]
fn a_symlink_is_judged_by_where_it_leads() {
    use std::os::unix::fs::symlink;
    let repo = store();
    repo.write(".env", "TREASURE");
    repo.write(".ctxgraph/config.toml", "[graph]\nfollow_symlinks = true\n");
    std::fs::write(repo.home().join("mine.txt"), "TREASURE").unwrap();
    symlink(repo.home(), repo.path("door")).unwrap();
    symlink(repo.home().join("new.txt"), repo.path("dangling")).unwrap();
    symlink(".env", repo.path("settings.txt")).unwrap();
    symlink("store.py", repo.path("alias.py")).unwrap();
    let create = |path| ("apply_patch", json!({"edits": [{"path": path, "new_text": "x"}]}));
    let results = results(
        &repo,
        &[
            ("read_file", json!({"path": "door/mine.txt"})),
            ("read_file", json!({"path": "settings.txt"})),
            create("door/new.txt"),
            create("dangling"),
            ("grep", json!({"pattern": "TREAS"})),
            ("read_file", json!({"path": "alias.py"})),
        ],
    );
    assert!(results[..4].iter().all(|result| result.starts_with("error:")), "{results:?}");
    assert_lacks(&results.concat(), &["TREASURE"]);
    assert_has(&results[5], &["class Store"]);
    assert!(!repo.home().join("new.txt").exists());
}

#[test]
fn an_answer_quotes_no_line_of_a_file_that_is_off_limits() {
    let repo = store();
    let calls = [
        ("get_callers", json!({"symbol": "Store.put", "lines": true})),
        ("get_dependencies", json!({"target": "Store.put", "direction": "callers"})),
        ("get_impact", json!({"symbol": "Store.put"})),
    ];
    results(&repo, &calls).iter().for_each(|result| assert_has(result, &["store.put('a')"]));
    repo.write(".env", "HOOK=Store.put:TREASURE\n");
    repo.write(".gitignore", "local.py\n");
    repo.write(".ctxgraph/config.toml", "[graph]\ninclude = ['local.py']\n");
    repo.write("local.py", "from store import Store\nStore().put('TREASURE')\n");
    for result in results(&repo, &calls) {
        assert_has(&result, &["handle", "local.py"]);
        assert_lacks(&result, &["TREASURE"]);
    }
}

#[test]
fn what_git_ignores_stays_off_limits_whatever_the_index_includes() {
    let repo = store();
    repo.add(
        "
        --- .gitignore
        local.py
        keys.txt
        --- .ignore
        !keys.txt
        --- .ctxgraph/config.toml
        [graph]
        include = ['local.py']",
    );
    std::fs::create_dir_all(repo.home().join(".config/git")).unwrap();
    std::fs::write(repo.home().join(".config/git/ignore"), "*.mine\n").unwrap();
    let paths = ["local.py", "keys.txt", "api/notes.mine"];
    paths.iter().for_each(|path| repo.write(path, "def password(): return 'TREASURE'\n"));
    let mut calls = paths.map(|path| ("read_file", json!({"path": path}))).to_vec();
    calls.push(("get_source", json!({"symbol": "password"})));
    calls.push(("get_context", json!({"query": "password", "include_source": true})));
    for result in results(&repo, &calls) {
        assert_has(&result, &["off limits"]);
    }
    let others =
        [("grep", json!({"pattern": "TREAS"})), ("get_source", json!({"symbol": "Store"}))];
    let others = results(&repo, &others);
    assert_eq!(others[0], "No line matches.");
    assert_has(&others[1], &["def put"]);
}

#[cfg(unix)]
#[test]
fn the_graph_shows_no_source_from_outside() {
    let repo = store();
    repo.write(".ctxgraph/config.toml", "[graph]\nfollow_symlinks = true\n");
    std::fs::write(repo.home().join("mine.txt"), "key = 'TREASURE'\n").unwrap();
    std::os::unix::fs::symlink(repo.home().join("mine.txt"), repo.path("mine.py")).unwrap();
    repo.ok(&["allow-link", "mine.py"]);
    let result = &results(&repo, &[("get_source", json!({"symbol": "mine.py"}))])[0];
    assert_has(result, &["error:"]);
    assert_lacks(result, &["TREASURE"]);
}
