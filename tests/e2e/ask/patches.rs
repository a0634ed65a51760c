//! Patches: shown, confirmed, and applied whole or not at all.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use ctxgraph_tests::repo::{assert_has, assert_lacks};
use serde_json::{Value, json};

use super::server::{Server, Step};
use super::{results, store};

fn patch(edits: &[Value]) -> (&'static str, Value) {
    ("apply_patch", json!({"edits": edits}))
}

fn replace(path: &str, old: &str, new: &str) -> Value {
    json!({"path": path, "old_text": old, "new_text": new})
}

fn rename_key() -> Server {
    Server::start([Step::calls(&[patch(&[replace("store.py", "key", "name")])]), Step::says("Ok.")])
}

#[test]
fn a_query_after_a_patch_sees_it() {
    let repo = store();
    let job = "from store import Store\ndef nightly(): Store().put('b')\n";
    let edits = [
        json!({"path": "jobs/night.py", "new_text": job}),
        json!({"path": "api/routes.py", "delete": true}),
    ];
    let callers = ("get_callers", json!({"symbol": "Store.put"}));
    let results = results(&repo, &[callers.clone(), patch(&edits), callers]);
    assert_has(&results[0], &["handle"]);
    assert_has(&results[2], &["nightly"]);
    assert_lacks(&results[2], &["handle"]);
    assert_eq!(repo.read("jobs/night.py"), job);
}

#[test]
fn a_patch_is_shown_and_needs_a_yes() {
    for (input, told) in
        [("y\n", "Applied"), ("n\n", "declined"), ("\n", "declined"), ("", "--yes")]
    {
        let repo = store();
        let (run, requests) = rename_key().ask(&repo, &["go"], input);
        let shown =
            ["change store.py", "-    def put(self, key)", "+    def put(self, name)", "[y/N]"];
        assert_has(&run.exits(0).stderr, &shown);
        assert_has(requests[1].results()[0], &[told]);
        assert_eq!(repo.read("store.py").contains("name"), told == "Applied");
    }
}

#[test]
fn one_bad_edit_stops_them_all() {
    let repo = store();
    let before = repo.read("store.py");
    let bad = [
        (replace("api/routes.py", "absent", "x"), "not in the file"),
        (replace("api/routes.py", "store", "x"), "more than once"),
        (replace("none.py", "a", "x"), "no such file"),
        (replace("api/routes.py", "", "x"), "the file exists"),
        (replace("../out.py", "", "x"), "outside"),
        (replace(".git/hooks/pre-commit", "", "x"), "off limits"),
        (replace("api/.gitignore", "", "!*"), "only the user"),
    ];
    let calls = bad.clone().map(|(edit, _)| patch(&[replace("store.py", "key", "name"), edit]));
    for (result, (_, cause)) in results(&repo, &calls).iter().zip(bad) {
        assert_has(result, &["nothing was changed", "edit 2", cause]);
    }
    assert_eq!(repo.read("store.py"), before);
}

#[test]
fn a_write_that_fails_undoes_the_earlier_ones() {
    let repo = store();
    let before = repo.read("api/routes.py");
    // `new` cannot be both a file and a folder, which shows only when it is written.
    let edits = [
        replace("api/routes.py", "'a'", "'b'"),
        replace("new", "", "file"),
        replace("new/inner.py", "", "x = 1"),
    ];
    assert_has(&results(&repo, &[patch(&edits)])[0], &["nothing was changed", "`new`"]);
    assert_eq!(repo.read("api/routes.py"), before);
    assert!(!repo.path("new").exists());
    assert_eq!(std::fs::read_dir(repo.path("api")).unwrap().count(), 1);
}

#[test]
fn an_edit_made_while_the_patch_waits_is_kept() {
    let (repo, server) = (store(), rename_key());
    let mut command = server.command(&repo, &["go"]);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stderr = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(stderr.any(|line| line.unwrap().starts_with('+')));
    repo.write("store.py", "mine = 1\n");
    child.stdin.take().unwrap().write_all(b"y\n").unwrap();
    assert!(child.wait().unwrap().success());
    assert_has(server.stop()[1].results()[0], &["changed while the patch was waiting"]);
    assert_eq!(repo.read("store.py"), "mine = 1\n");
}

#[test]
fn line_ends_and_permissions_are_kept() {
    let repo = store();
    repo.write("run.py", "a = 1\r\nb = 2\r\n");
    #[cfg(unix)]
    {
        let executable = std::os::unix::fs::PermissionsExt::from_mode(0o750);
        std::fs::set_permissions(repo.path("run.py"), executable).unwrap();
    }
    let permissions = || repo.path("run.py").metadata().unwrap().permissions();
    let before = permissions();
    results(&repo, &[patch(&[replace("run.py", "1\nb", "1\nc = 3\nb")])]);
    assert_eq!(repo.read("run.py"), "a = 1\r\nc = 3\r\nb = 2\r\n");
    assert_eq!(permissions(), before);
}
