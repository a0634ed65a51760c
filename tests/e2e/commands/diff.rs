//! `impact --diff`, with the real git.

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};
use serde_json::Value;

use super::{STORE, column};

const APP: &str = "
    --- lib/__init__.py
    from lib.text import shout
    --- lib/text.py
    def shout(word):
        return word.upper()

    def whisper(word):
        return word.lower()

    def murmur(word):
        return whisper(word)
    --- loud.py
    from lib import shout
    def greet(): shout('hi')
    --- quiet.py
    from lib.text import whisper
    def confide(): whisper('hi')
    --- test_loud.py
    from loud import greet
    def test_greet(): greet()
";

pub(super) fn committed(files: &str) -> Repo {
    let repo = crate::repo(files);
    repo.git(&["init", "--quiet", "--initial-branch=main"]);
    commit(&repo);
    repo
}

pub(super) fn commit(repo: &Repo) {
    repo.git(&["add", "--all"]);
    repo.git(&["commit", "--quiet", "--message", "work"]);
}

pub(super) fn changes(answer: &Value) -> Vec<String> {
    let names = column(&answer["changes"], "/qualified_name");
    column(&answer["changes"], "/status")
        .iter()
        .zip(names)
        .map(|(s, n)| format!("{s} {n}"))
        .collect()
}

#[test]
fn a_changed_body_reaches_its_users_and_tests_only() {
    let repo = committed(APP);
    assert_eq!(repo.ok(&["impact", "--diff"]), "no code has changed since HEAD\n");
    repo.replace("lib/text.py", "word.upper()", "word.upper() + '!'");
    let answer = repo.json(&["impact", "--diff"]);
    assert_eq!(changes(&answer), ["changed shout"]);
    assert_eq!(column(&answer["tests"], "/path"), ["test_loud.py"]);
    let text = repo.ok(&["impact", "--diff"]);
    assert_has(&text, &["greet   calls shout"]);
    assert_lacks(&text, &["confide"]);
}

#[test]
fn staged_and_untracked_changes_count_but_moves_comments_and_line_ends_do_not() {
    let repo = committed(APP);
    repo.replace("lib/text.py", "def shout", "# Loudly.\n\n\ndef shout");
    repo.write("quiet.py", repo.read("quiet.py").replace('\n', "\r\n"));
    repo.replace("lib/text.py", "murmur(word)", "murmur(word, softly)");
    repo.git(&["add", "--all"]);
    repo.write("new.py", "class New:\n    def run(self): ...\n");
    let answer = repo.json(&["impact", "--diff"]);
    assert_eq!(changes(&answer), ["signature murmur", "added new.py", "added New"]);
}

#[test]
fn a_rename_lists_the_uses_that_it_left_behind() {
    let repo = committed(APP);
    repo.replace("lib/text.py", "def whisper", "def hush");
    let answer = repo.json(&["impact", "--diff"]);
    assert_eq!(changes(&answer), ["added hush", "deleted whisper"]);
    assert_eq!(column(&answer["broken"], "/source/name"), ["murmur", "quiet.py", "confide"]);

    repo.replace("lib/text.py", "return whisper", "return hush");
    repo.write("quiet.py", repo.read("quiet.py").replace("whisper", "hush"));
    assert_eq!(repo.json(&["impact", "--diff"])["broken"]["total"], 0);
}

#[test]
fn a_deleted_file_or_re_export_breaks_its_importers() {
    let repo = committed(APP);
    repo.write("lib/__init__.py", "");
    let text = repo.ok(&["impact", "--diff"]);
    assert_has(&text, &["still using what is gone", "greet   calls shout", "test_greet"]);
    assert_lacks(&text, &["confide"]);

    repo.git(&["checkout", "--quiet", "."]);
    repo.remove("lib/text.py");
    let text = repo.ok(&["impact", "--diff"]);
    assert_has(&text, &["deleted  (the file)", "confide   calls whisper", "greet   calls shout"]);
}

#[test]
fn a_deleted_method_concerns_its_callers_and_those_of_its_interface() {
    let repo = committed(STORE);
    repo.replace("store/mem.go", "Put(key", "Set(key");
    let text = repo.ok(&["impact", "--diff"]);
    assert_has(&text, &["7  Fill   calls Mem.Put", "Handle   through Writer.Put", "TestWarm"]);
    assert_lacks(&text, &["Play"]);
}

#[test]
fn a_definition_that_moved_within_its_package_breaks_nothing() {
    let repo = committed(STORE);
    let function = "func New() *Mem { return &Mem{} }\n";
    repo.replace("store/mem.go", function, "");
    repo.write("store/new.go", format!("package store\n\n{function}"));
    let answer = repo.json(&["impact", "--diff"]);
    assert_eq!(answer["broken"]["total"], 0);
    assert_eq!(column(&answer["users"], "/source/name"), ["Warm"]);
}

#[test]
fn a_revision_may_be_a_commit_or_a_range_that_ends_at_head() {
    let repo = committed(APP);
    repo.git(&["branch", "topic"]);
    repo.replace("lib/text.py", "lower", "casefold");
    commit(&repo);
    repo.git(&["checkout", "--quiet", "topic"]);
    repo.replace("lib/text.py", "upper", "title");
    commit(&repo);
    let since = |revision| changes(&repo.json(&["impact", "--diff", revision]));
    for revision in ["HEAD~1", "main...", "main...HEAD", "HEAD~1..topic"] {
        assert_eq!(since(revision), ["changed shout"], "{revision}");
    }
    assert_eq!(since("main"), ["changed shout", "changed whisper"]);
    assert_has(&repo.fails(2, &["impact", "--diff", "topic..main"]), &["does not end at HEAD"]);
    assert_has(&repo.fails(2, &["impact", "--diff", "nope"]), &["`nope` is not a commit"]);
}

#[test]
fn a_revision_is_never_an_option() {
    let repo = committed(APP);
    for revision in ["--diff=--output=written", "--diff=--all..HEAD", "--diff=HEAD..--all"] {
        assert_has(&repo.fails(2, &["impact", revision]), &["is not a commit"]);
    }
    assert!(!repo.path("written").exists());
}

#[test]
fn the_root_may_lie_below_that_of_git() {
    let repo = committed(
        "--- top.py\ndef top(): 1\n--- sub/.ctxgraph/config.toml\n--- sub/a.py\ndef f(): 1",
    );
    repo.replace("sub/a.py", "1", "2");
    repo.remove("top.py");
    assert_eq!(changes(&repo.json(&["-C", "sub", "impact", "--diff"])), ["changed f"]);
}

#[test]
fn without_git_it_says_so_and_without_commits_all_is_new() {
    let repo = crate::repo("--- a.py\ndef f(): ...");
    assert_has(&repo.fails(2, &["impact", "--diff"]), &["needs a git repository"]);
    repo.git(&["init", "--quiet"]);
    assert_eq!(changes(&repo.json(&["impact", "--diff"])), ["added a.py", "added f"]);
}

#[cfg(unix)]
#[test]
fn git_runs_nothing_that_the_repository_configures() {
    use std::os::unix::fs::PermissionsExt;

    let repo = committed(APP);
    let (script, trace) = (repo.path(".git/hooks/post-index-change"), repo.home().join("ran"));
    repo.write(".git/hooks/post-index-change", format!("#!/bin/sh\ntouch '{}'\n", trace.display()));
    std::fs::set_permissions(&script, std::fs::Permissions::from_mode(0o755)).unwrap();
    repo.write(".gitattributes", "*.py diff=own filter=own\n");
    for key in [
        "core.fsmonitor",
        "core.pager",
        "diff.external",
        "diff.own.command",
        "diff.own.textconv",
        "filter.own.clean",
        "filter.own.smudge",
    ] {
        repo.git(&["config", key, script.to_str().unwrap()]);
    }
    repo.replace("lib/text.py", "upper", "title");
    assert_eq!(changes(&repo.json(&["impact", "--diff"])), ["changed shout"]);
    // This form of a revision makes git read its index.
    repo.fails(2, &["impact", "--diff", ":loud.py"]);
    assert!(!trace.exists());

    repo.git(&["diff"]);
    assert!(trace.exists(), "an ordinary diff should have run the script");
}

#[cfg(unix)]
#[test]
fn a_missing_object_is_not_fetched() {
    let repo = committed(APP);
    let trace = repo.home().join("ran");
    let id = repo.git(&["rev-parse", "HEAD:loud.py"]);
    repo.remove(&format!(".git/objects/{}/{}", &id[..2], id[2..].trim()));
    repo.git(&["config", "remote.origin.url", &format!("ext::touch {}", trace.display())]);
    repo.git(&["config", "remote.origin.promisor", "true"]);
    repo.git(&["config", "protocol.ext.allow", "always"]);
    assert_has(&repo.fails(2, &["impact", "--diff"]), &["git lacks the old text of loud.py"]);
    assert!(!trace.exists());
}
