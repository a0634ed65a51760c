//! No interruption, neighbour or damage leads to a wrong answer.

mod crowd;
mod damage;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod quirks;

use std::path::PathBuf;
use std::process::Stdio;
use std::thread;
use std::time::Instant;

use ctxgraph_tests::repo::Repo;
use fastrand::Rng;

use crate::repo;
use crate::scan::support::{assert_same_graph, files_below};

const CALLERS: usize = 12;

/// Every `user` file calls `target`, in one of two files that `switch.py` chooses from.
fn switchboard() -> Repo {
    let repo = repo("--- left.py\ndef target(): ...\n--- right.py\ndef target(): ...\n");
    for number in 0..CALLERS {
        let filler: String =
            (0..10).map(|n| format!("def filler{n}(): return filler0()\n")).collect();
        let text = format!("from switch import target\ndef use(): target()\n{filler}");
        repo.write(&format!("user{number}.py"), text);
    }
    switch(&repo, "left");
    repo
}

/// Moves the edges of every `user` file, in one step as an editor saves.
fn switch(repo: &Repo, side: &str) {
    repo.write("../switch.py", format!("from {side} import target\n"));
    std::fs::rename(repo.path("../switch.py"), repo.path("switch.py")).unwrap();
}

/// Makes the index so large that its stamp is trusted. A small one is summed at each use.
pub fn enlarge(repo: &Repo) {
    let function = |n| format!("def large{n}(): '{}'; large0()\n", "padding ".repeat(20));
    repo.write("large.py", (0..2500).map(function).collect::<String>());
}

/// The files of the graph, the largest first.
pub fn layers(repo: &Repo) -> Vec<PathBuf> {
    let mut layers = files_below(&repo.path(".ctxgraph"));
    layers.retain(|file| file.extension().is_some_and(|it| it == "mdb"));
    layers.sort_by_key(|file| std::cmp::Reverse(file.metadata().unwrap().len()));
    layers
}

const SIDES: [&str; 2] = ["left", "right"];

/// The right export for each side.
fn both_exports(repo: &Repo) -> [String; 2] {
    SIDES.map(|side| {
        switch(repo, side);
        repo.ok(&["build", "--full"]);
        let export = repo.export();
        assert_eq!(crate::scan::support::calls_to(&export, &format!("{side}.py::target")), CALLERS);
        export
    })
}

#[test]
fn the_answer_after_a_kill_is_right() {
    let (repo, mut rng) = (switchboard(), Rng::with_seed(1));
    let expected = both_exports(&repo);
    let commands: [&[&str]; 4] =
        [&["build", "--full"], &["build"], &["info"], &["query", "target"]];
    let mut lengths = [None; 4];
    let (mut kills, mut round) = (0, 0);
    while kills < 200 {
        round += 1;
        switch(&repo, SIDES[round % 2]);
        let choice = rng.usize(..commands.len());
        if choice == 3 && rng.bool() {
            repo.remove(".ctxgraph");
        }
        let mut command = repo.command(commands[choice]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        // Each command first runs to its end, to learn over how long the kills must be spread.
        let started = Instant::now();
        if let Some(length) = lengths[choice] {
            thread::sleep(std::time::Duration::mul_f64(length, rng.f64()));
            child.kill().unwrap();
        }
        if child.wait().unwrap().success() {
            lengths[choice] = Some(started.elapsed());
        } else {
            assert!(lengths[choice].is_some(), "{:?} failed by itself", commands[choice]);
            kills += 1;
            lengths[choice] = lengths[choice].filter(|_| kills % 25 != 0);
        }

        let next = repo.run(&["export", "--format", "jsonl"]).exits(0);
        assert_same_graph(&next.stdout, &expected[round % 2], &format!("after kill {kills}"));
        assert_eq!(next.stderr, "", "a kill damages nothing");
        if choice == 3 {
            let found = repo.json(&["query", "--kind", "function", "--max", "100", "use"]);
            let results = found["results"].as_array().unwrap().iter();
            assert_eq!(results.filter(|hit| hit["name"] == "use").count(), CALLERS);
        }
    }
    repo.ok(&["build", "--full"]);
    assert_eq!(layers(&repo).len(), 1);
}
