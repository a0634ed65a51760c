//! An overlay gives the graph of a clean build, and leaves the index as it is.

use std::collections::BTreeMap;
use std::fs;

use ctxgraph_core::graph::{Direction, EdgeKind, Graph, NodeKey, write_jsonl};
use ctxgraph_core::rank::Request;
use ctxgraph_index::{Index, Overlay, Snapshot};
use ctxgraph_tests::repo::Repo;

use super::model::Model;
use crate::repo;
use crate::scan::support::{assert_same_graph, files_below};

fn open(repo: &Repo) -> Index {
    Index::builder(repo.root()).languages(ctxgraph_languages::all()).open().unwrap()
}

/// The export, followed by what only the postings can find.
fn describe(graph: &Snapshot) -> String {
    let (mut nodes, mut edges, mut export) = (Vec::new(), Vec::new(), Vec::new());
    graph.each_node(&mut |node| nodes.push(node)).unwrap();
    graph.each_edge(&mut |edge| edges.push(edge)).unwrap();
    write_jsonl(&nodes, &edges, &mut export).unwrap();
    nodes.sort_by(|a, b| a.id.cmp(&b.id));
    let lookups = nodes.iter().map(|node| {
        let incoming = graph.edges(node.key(), Direction::Incoming).unwrap().len();
        let named = graph.named(&node.name).unwrap().len();
        let unknown = graph.unknown_calls(&node.name).unwrap().len();
        format!("{} {incoming} {named} {unknown}\n", node.id)
    });
    String::from_utf8(export).unwrap() + &lookups.collect::<String>()
}

/// The files of a repository, less those that set the rules: an overlay cannot change these.
fn contents(repo: &Repo) -> BTreeMap<String, Vec<u8>> {
    let files = files_below(repo.root()).into_iter().map(|file| {
        let path = file.strip_prefix(repo.root()).unwrap().to_str().unwrap().replace('\\', "/");
        (path, fs::read(&file).unwrap())
    });
    files.filter(|(path, _)| !path.starts_with('.')).collect()
}

fn difference(old: &BTreeMap<String, Vec<u8>>, new: &BTreeMap<String, Vec<u8>>) -> Overlay {
    let mut overlay = Overlay::new();
    for path in old.keys().filter(|path| !new.contains_key(*path)) {
        overlay.remove(path);
    }
    for (path, bytes) in new.iter().filter(|(path, bytes)| old.get(*path) != Some(bytes)) {
        overlay.set_bytes(path, bytes.clone());
    }
    overlay
}

#[test]
fn after_any_edits_an_overlay_equals_a_clean_build() {
    for seed in 0..2 {
        let (saved, edited) = (repo(""), repo(""));
        Model::new(seed, &saved);
        let mut model = Model::new(seed, &edited);
        let index = open(&saved);
        let (base, mut stacked) = (index.fresh().unwrap(), index.fresh().unwrap());
        let (first, untouched) = (contents(&saved), describe(&base));
        let mut last = first.clone();
        for step in 0..12 {
            let edits: Vec<String> = (0..2).map(|_| model.edit(&edited)).collect();
            let (now, clean) = (contents(&edited), repo(""));
            now.iter().for_each(|(path, bytes)| clean.write(path, bytes));
            let expected = describe(&open(&clean).fresh().unwrap());
            let when = format!("seed {seed}, step {step}: {edits:?}");

            let at_once = base.with_overlay(&difference(&first, &now)).unwrap();
            assert_same_graph(&describe(&at_once), &expected, &when);
            stacked = stacked.with_overlay(&difference(&last, &now)).unwrap();
            assert_same_graph(&describe(&stacked), &expected, &when);
            last = now;
        }
        assert_ne!(describe(&stacked), untouched);
        assert_eq!(describe(&index.snapshot().unwrap()), untouched);
    }
}

#[test]
fn an_overlay_has_its_own_texts_and_search_and_keeps_the_ignore_rules() {
    let repo = repo("--- .gitignore\nout/\n--- oven.py\ndef bake(): ...");
    let saved = open(&repo).fresh().unwrap();
    let text = "# coding: latin-1\ndef flambé(): ...\n";
    let mut overlay = Overlay::new();
    overlay.set_text("oven.py", text).set_text("out/a.py", "").set_text("../b.py", "");
    let unsaved = saved.with_overlay(&overlay).unwrap();
    assert_eq!(unsaved.files().unwrap(), ["oven.py"]);
    assert_eq!(unsaved.source("oven.py").unwrap().as_deref(), Some(text));
    let hits = |graph: &Snapshot| graph.search(&Request::new("bake")).unwrap().total;
    assert_eq!((hits(&saved) > 0, hits(&unsaved), hits(&saved) > 0), (true, 0, true));
}

#[test]
fn an_overlay_does_not_see_what_was_saved_after_its_snapshot() {
    let repo = repo("--- oven.py\ndef bake(): ...");
    let index = open(&repo);
    let earlier = index.fresh().unwrap();
    repo.write("oven.py", "def roast(): ...\n");
    index.refresh().unwrap();
    let mut overlay = Overlay::new();
    overlay.set_text("shop.py", "from oven import bake\nbake()\n");
    let graph = earlier.with_overlay(&overlay).unwrap();
    drop(earlier);
    let edges = graph.edges(NodeKey::of("func:oven.py::bake"), Direction::Incoming).unwrap();
    assert!(edges.iter().any(|edge| edge.kind == EdgeKind::Calls));
}
