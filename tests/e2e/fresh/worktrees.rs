//! A new worktree starts from the index of another, and gets the graph of a clean build.

use std::fs;

use ctxgraph_index::Index;
use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};
use serde_json::{Value, json};

use super::model::Model;
use crate::scan::support::{assert_same_graph, files_below};

const TREE: &str = "../tree";
const FILES: &str = "
    --- a.py
    def f(): ...
    --- b.py
    from a import f
    def g(): f()
    --- c.ts
    import { add } from 'queue';
    function send() {}
    export function order() { add(send); }
";

fn commit(repo: &Repo) {
    repo.git(&["init", "-q"]);
    repo.git(&["add", "--all"]);
    repo.git(&["commit", "-qm", "work", "--allow-empty"]);
}

/// An indexed checkout, with a worktree at [`TREE`] that has no index.
fn with_worktree(files: &str) -> Repo {
    let repo = crate::repo(files);
    commit(&repo);
    repo.ok(&["build"]);
    repo.git(&["worktree", "add", "-q", "--detach", TREE]);
    repo
}

/// The report of a first build in a folder, whose graph must be that of a clean build.
#[track_caller]
fn first_build(repo: &Repo, folder: &str) -> Value {
    let export = || repo.ok(&["-C", folder, "--no-refresh", "export", "--format", "jsonl"]);
    let (report, taken) = (repo.json(&["-C", folder, "build"]), export());
    assert_eq!(repo.json(&["-C", folder, "build", "--full"])["full"], true);
    assert_same_graph(&taken, &export(), "in a new worktree");
    report
}

fn work(report: &Value) -> [u64; 2] {
    ["extracted", "resolved"].map(|count| report[count].as_u64().unwrap())
}

#[test]
fn only_what_differs_is_parsed_and_the_other_index_is_not_touched() {
    let repo = with_worktree(FILES);
    let state = || {
        let files = files_below(&repo.path(".ctxgraph")).into_iter();
        files.map(|file| fs::read(file).unwrap()).collect::<Vec<_>>()
    };
    let before = state();
    assert_eq!(work(&first_build(&repo, TREE)), [0, 0]);

    repo.remove("../tree/.ctxgraph");
    repo.write("../tree/a.py", "def other(): ...\n");
    assert_eq!(work(&first_build(&repo, TREE)), [1, 2]);
    assert!(state() == before);
}

#[test]
fn a_large_index_is_copied_and_outlasts_its_source() {
    let repo = with_worktree(FILES);
    crate::safety::enlarge(&repo);
    fs::copy(repo.path("large.py"), repo.path("../tree/large.py")).unwrap();
    let expected = repo.export();
    assert_eq!(work(&repo.json(&["-C", TREE, "build"])), [0, 0]);
    repo.remove(".ctxgraph");
    let run = repo.run(&["-C", TREE, "export", "--format", "jsonl"]).exits(0);
    assert_eq!((run.stdout == expected, &*run.stderr), (true, ""));
    assert_has(&repo.ok(&["-C", TREE, "query", "order"]), &["c.ts"]);
    assert_eq!(work(&repo.json(&["build"])), [0, 0], "any worktree will do as the source");
}

#[test]
fn the_text_index_is_taken_too_and_ranks_as_a_new_one() {
    let repo = with_worktree(FILES);
    // Tantivy writes a segment anew when much of it is gone.
    repo.write("many.py", (0..50).map(|n| format!("def many{n}(): ...\n")).collect::<String>());
    fs::copy(repo.path("many.py"), repo.path("../tree/many.py")).unwrap();
    repo.ok(&["query", "order"]);
    let segments = |folder: &str| {
        let mut files = files_below(&repo.path(folder).join(".ctxgraph"));
        files.retain(|file| file.extension().is_some_and(|it| it == "idx"));
        files.iter().map(|file| file.file_name().unwrap().to_owned()).collect::<Vec<_>>()
    };
    repo.write("../tree/b.py", "def order_again(): ...\n");
    let search = || repo.run(&["-C", TREE, "query", "--json", "order g"]).exits(0);
    let taken = search();
    assert_has(&taken.stdout, &["b.py::order_again", "c.ts::order"]);
    assert_lacks(&taken.stdout, &["b.py::g"]);
    assert_eq!(taken.stderr, "");
    assert!(segments(TREE).contains(&segments(".")[0]));

    repo.ok(&["-C", TREE, "build", "--full"]);
    assert_eq!(search().stdout, taken.stdout);
    assert!(!segments(TREE).contains(&segments(".")[0]));
}

#[test]
fn any_other_branch_gets_the_graph_of_a_clean_build() {
    let repo = crate::repo("");
    let mut model = Model::new(3, &repo);
    for round in 0..6 {
        commit(&repo);
        let folder = format!("../tree{round}");
        repo.git(&["worktree", "add", "-q", "--detach", &folder]);
        for _ in 0..1 + 3 * round {
            model.edit(&repo);
        }
        repo.ok(&["build"]);
        assert_eq!(first_build(&repo, &folder)["full"], false);
    }
}

#[test]
fn the_flags_config_libraries_and_ignored_files_of_the_source_do_not_carry_over() {
    let extras = [
        "--- .ctxgraph/config.toml\n[graph]\nexclude = ['a.py']",
        "--- .ctxgraph/config.toml\n[graph]\nmax_file_size_mb = 0.00002",
        "--- .ctxgraph/libraries/queue.d.ts\nexport declare function add(job: unknown): void;\n\
         --- .ctxgraph/libraries/queue.toml\n[[stub]]\nfile = 'queue.d.ts'\nmodules = ['queue']\n\
         roles.add = { calls = 'job' }",
        "--- .gitignore\nmade\n--- made/paths.json\n\
         {\"compilerOptions\": {\"paths\": {\"queue\": [\"../own\"]}}}",
    ];
    let files = format!(
        "{FILES}--- own.ts\nexport function add() {{}}\n--- tsconfig.json\n{}",
        json!({"extends": "./made/paths"})
    );
    for extra in extras {
        // First the source has it, and then only the worktree.
        let repo = with_worktree(&files);
        let plain = repo.export();
        repo.add(extra);
        assert_ne!(repo.export(), plain, "{extra}");
        assert_eq!(first_build(&repo, TREE)["full"], false);

        let repo = with_worktree(&files);
        repo.add(&extra.replace("--- ", "--- ../tree/"));
        assert_eq!(first_build(&repo, TREE)["full"], false);
    }
    let repo = with_worktree(FILES);
    repo.ok(&["build", "--exclude", "b.py"]);
    assert_eq!(work(&first_build(&repo, TREE)), [1, 1]);
}

#[test]
fn other_languages_and_exact_answers_do_not_carry_over() {
    let repo = with_worktree(FILES);
    let mut languages = ctxgraph_languages::all();
    languages.retain(|language| language.name() == "python");
    let index = Index::builder(repo.root()).languages(languages).open().unwrap();
    let site = json!({"line": 2, "column": 9, "targets": [0], "settled": true, "called": true});
    let answers = json!({
        "definitions": [{"path": "a.py", "line": 1, "column": 4}],
        "units": [{"files": [{"path": "b.py", "sites": [site]}]}],
    });
    assert_eq!(index.apply(&serde_json::from_value(answers).unwrap()).unwrap(), 1);
    let source = repo.ok(&["--no-refresh", "export", "--format", "jsonl"]);
    assert_has(&source, &["\"exact\""]);
    assert_lacks(&source, &["c.ts"]);
    assert_eq!(work(&first_build(&repo, TREE)), [1, 2]);
}

#[test]
fn a_root_below_the_top_starts_from_the_same_folder() {
    let repo = with_worktree("--- top.py\n--- api/.ctxgraph/config.toml\n--- api/a.py");
    repo.ok(&["-C", "api", "build"]);
    let report = first_build(&repo, "../tree/api");
    assert_eq!((work(&report), &report["files"]), ([0, 0], &json!(1)));
}

#[test]
fn nothing_is_taken_from_a_copied_index_or_a_folder_that_only_one_side_names() {
    let repo = with_worktree(FILES);
    let (stranger, own) = (crate::repo(FILES), repo.read("../tree/.git"));
    stranger.remove(".git");
    stranger.write(".git", own);
    assert_eq!(stranger.json(&["build"])["full"], true);

    for file in files_below(&repo.path(".ctxgraph")) {
        fs::copy(&file, repo.path("../copy")).unwrap();
        fs::rename(repo.path("../copy"), file).unwrap();
    }
    assert_eq!(first_build(&repo, TREE)["full"], true);
}

#[cfg(unix)]
#[test]
fn nothing_is_taken_from_an_index_that_others_own_or_may_write() {
    let repo = with_worktree(FILES);
    let layer = crate::safety::layers(&repo).remove(0);
    crate::scan::support::set_mode(&layer, 0o666);
    assert_eq!(first_build(&repo, TREE)["full"], true);

    crate::scan::support::set_mode(&layer, 0o644);
    repo.remove("../tree/.ctxgraph");
    // Only root can give a file away.
    let is_given_away = std::os::unix::fs::chown(&layer, Some(65534), None).is_ok();
    assert_eq!(first_build(&repo, TREE)["full"], is_given_away);
}
