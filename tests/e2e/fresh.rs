//! Every read reflects the files as they are, and an update costs what the edit costs.

mod barrels;
mod flow;
mod languages;
pub mod model;
mod overlays;
mod requests;
mod routes;
mod worktrees;

use std::time::Duration;
use std::{fs, thread};

use ctxgraph_tests::repo::{Repo, Run, assert_has, assert_lacks};
use model::Model;

use crate::repo;
use crate::scan::support::{
    assert_same_graph, assert_whole, calls_to, clean_export, files, files_below,
};

/// Lets the timestamps age and records them, so that the next read must notice an edit by its stamp.
pub fn settle(repo: &Repo) {
    repo.ok(&["info"]);
    thread::sleep(Duration::from_millis(120));
    repo.ok(&["info"]);
}

/// Updates the index, and gives the numbers of files that were extracted and resolved.
#[track_caller]
fn work(repo: &Repo) -> (u64, u64) {
    let report = repo.json(&["build"]);
    assert_eq!(report["full"], false, "it started from nothing");
    (report["extracted"].as_u64().unwrap(), report["resolved"].as_u64().unwrap())
}

/// `CHURN_SEEDS=500` searches further.
#[test]
fn after_any_edits_an_update_equals_a_clean_build() {
    let seeds = std::env::var("CHURN_SEEDS").map_or(3, |seeds| seeds.parse().unwrap());
    let (mut resolved, mut present, mut calls) = (0, 0, 0);
    for seed in 0..seeds {
        let repo = repo("");
        let mut model = Model::new(seed, &repo);
        repo.ok(&["build"]);
        for step in 0..40 {
            if step % 5 == 0 {
                settle(&repo);
            }
            let edits: Vec<String> = (0..1 + step % 3 / 2).map(|_| model.edit(&repo)).collect();
            resolved += work(&repo).1;
            let export = repo.ok(&["--no-refresh", "export", "--format", "jsonl"]);
            let when = format!("seed {seed}, step {step}: {edits:?}");
            assert_same_graph(&export, &clean_export(&repo), &when);
            assert_whole(&export);
            present += export.matches("\"kind\":\"file\"").count() as u64;
            calls += export.matches("\"kind\":\"calls\"").count() as u64;
        }
    }
    assert!(resolved > 0 && resolved * 4 < present, "{resolved} of {present} files were resolved");
    assert!(calls > present, "the model has only {calls} calls in {present} files");
}

const READERS: &str = "
    --- store.py
    class Store:
        def save(self): ...
    def unused(): ...
    --- factory.py
    from store import Store
    def make(): return Store()
    --- app.py
    from factory import make
    def run(): make().save()
    --- hopeful.py
    from store import later
    def run(): later()
    --- apart.py
    def save(): ...
    ";

#[test]
fn an_edit_resolves_only_its_readers() {
    let repo = repo(READERS);
    settle(&repo);
    assert_eq!(work(&repo), (0, 0));

    repo.write("store.py", repo.read("store.py"));
    assert_eq!(work(&repo), (0, 0), "the same text again");
    repo.write("store.py", format!("\n\n{}", repo.read("store.py")));
    assert_eq!(work(&repo), (1, 1), "lines moved");
    repo.write("notes.txt", "");
    assert_eq!(work(&repo), (0, 0), "a file that nothing asked for");

    repo.replace("store.py", "unused", "later");
    assert_eq!(work(&repo), (1, 2), "a name that one file had missed");
    assert_eq!(calls_to(&repo.export(), "::later"), 1);

    repo.replace("store.py", "def save", "def keep");
    let (extracted, resolved) = work(&repo);
    assert!(extracted == 1 && (2..=3).contains(&resolved), "a member: {resolved}");
    assert_same_graph(&repo.export(), &clean_export(&repo), "after the rename");
}

#[test]
fn an_edit_that_keeps_size_and_time_is_seen() {
    for aged in [false, true] {
        let repo = repo("--- a.py\ndef one(): ...\n");
        if aged {
            settle(&repo)
        } else {
            drop(repo.export())
        }
        let modified = fs::metadata(repo.path("a.py")).unwrap().modified().unwrap();
        repo.replace("a.py", "one", "two");
        let file = fs::File::options().write(true).open(repo.path("a.py")).unwrap();
        file.set_modified(modified).unwrap();
        assert_has(&repo.export(), &["a.py::two"]);
    }
}

#[test]
fn whatever_decides_the_listing_is_watched() {
    let repo = repo("--- .gitignore\nx\n--- a/b/c.py\n--- env/d.py\n--- web/dist/e.js\n");
    fs::create_dir_all(repo.path("a/empty")).unwrap();
    let after = |edit: &dyn Fn()| {
        settle(&repo);
        edit();
        files(&repo).join(" ")
    };
    assert_eq!(after(&|| repo.write("env/pyvenv.cfg", "")), "a/b/c.py web/dist/e.js");
    assert_eq!(after(&|| repo.write("web/package.json", "{}")), "a/b/c.py");
    assert_eq!(after(&|| repo.write("a/empty/f.py", "")), "a/b/c.py a/empty/f.py");
    assert_eq!(after(&|| repo.write(".gitignore", "b\n")), "a/empty/f.py");
    assert_eq!(after(&|| repo.write(".git/info/exclude", "f.py\n")), "");
    assert_eq!(after(&|| repo.remove("env/pyvenv.cfg")), "env/d.py");
    assert_eq!(after(&|| fs::rename(repo.path("env"), repo.path("a/env")).unwrap()), "a/env/d.py");
}

#[test]
fn a_manifest_moves_edges_without_any_extraction() {
    let repo = repo(
        r#"
        --- tsconfig.json
        { "extends": "./base.json" }
        --- base.json
        { "compilerOptions": { "paths": { "@lib": ["./one.ts"] } } }
        --- one.ts
        export function f() {}
        --- two.ts
        export function f() {}
        --- app.ts
        import { f } from "@lib";
        f();
        "#,
    );
    settle(&repo);
    assert_eq!(calls_to(&repo.export(), "one.ts::f"), 1);
    repo.replace("base.json", "one", "two");
    assert_eq!(work(&repo), (0, 1));
    assert_eq!(calls_to(&repo.export(), "two.ts::f"), 1);
}

#[test]
fn no_refresh_answers_from_the_last_state() {
    let repo = repo("--- a.py\ndef one(): ...\n");
    assert_has(&repo.fails(2, &["--no-refresh", "info"]), &["ctxgraph build"]);
    repo.ok(&["build"]);
    repo.replace("a.py", "one", "two");
    assert_lacks(&repo.ok(&["--no-refresh", "export", "--format", "jsonl"]), &["two"]);
}

#[test]
fn a_read_of_an_unchanged_tree_writes_nothing() {
    let repo = repo(READERS);
    settle(&repo);
    let state = || {
        let files = files_below(&repo.path(".ctxgraph")).into_iter();
        files.map(|file| fs::read(file).unwrap()).collect::<Vec<_>>()
    };
    let before = state();
    repo.ok(&["callers", "Store.save"]);
    assert!(state() == before);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let repo = crate::shop();
    Model::new(7, &repo);
    let export = |threads: &str| {
        Run::of(repo.command(&["build", "--full"]).env("RAYON_NUM_THREADS", threads)).exits(0);
        repo.export()
    };
    let one = export("1");
    assert_same_graph(&export("2"), &one, "with 2 threads");
    assert_same_graph(&export("8"), &one, "with 8 threads");
}

#[test]
fn a_thousand_updates_do_not_bloat_the_index() {
    let repo = repo(READERS);
    let languages = ctxgraph_languages::all();
    let index = ctxgraph_index::Index::builder(repo.root()).languages(languages).open().unwrap();
    let size_after = |rounds: std::ops::Range<usize>| {
        for round in rounds {
            let function = |number| format!("def f{round}_{number}(): Store().save()\n");
            let functions: String = (0..20 + round % 30).map(function).collect();
            let _ = fs::remove_file(repo.path(&format!("passing{}.py", round.wrapping_sub(3))));
            repo.write(
                &format!("passing{round}.py"),
                format!("from store import Store\n{functions}"),
            );
            assert!(index.refresh().unwrap().extracted > 0);
        }
        index.snapshot().unwrap().info().unwrap().bytes
    };
    let (early, late) = (size_after(0..100), size_after(100..1000));
    assert!(late * 2 < early * 3, "it grew from {early} to {late} bytes");
}
