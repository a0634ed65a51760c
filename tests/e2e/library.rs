//! A Rust program gets from the library just what the command line prints.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ctxgraph_core::answer::{AnswerError, Question, Task, Tests};
use ctxgraph_core::export::Format;
use ctxgraph_core::facts::Facts;
use ctxgraph_core::graph::{Direction, EdgeKind, EdgeTest, Graph, NodeKey};
use ctxgraph_core::rank::Request;
use ctxgraph_core::{Extension, Language, LanguageError, Located, ModuleRequest, Policy, Tree};
use ctxgraph_index::{Index, Snapshot};
use ctxgraph_tests::repo::Repo;
use serde_json::json;

fn snapshot(repo: &Repo) -> Snapshot {
    repo.ok(&["build"]);
    let index = Index::builder(repo.root()).languages(ctxgraph_languages::all()).open().unwrap();
    index.fresh().unwrap()
}

#[test]
fn each_answer_serialises_to_the_json_of_its_command() -> Result<(), AnswerError> {
    let shop = crate::shop();
    let graph = snapshot(&shop);
    let (put, cart) = (Question::new("Mem.Put"), Question::new("web/src/cart.ts"));
    let page = put.clone().tests(Tests::Hide).path("stock/store")?.offset(1).max(1);
    let answers = [
        ("callers Mem.Put", json!(graph.callers(&put)?)),
        (
            "callers Mem.Put --no-tests --path stock/store --offset 1 --max 1",
            json!(graph.callers(&page)?),
        ),
        ("callees web/src/cart.ts --depth 2", json!(graph.callees(&cart.clone().depth(2))?)),
        ("usedby Mem.Put", json!(graph.usedby(&put)?)),
        ("usedby web/src/cart.ts", json!(graph.usedby(&cart)?)),
        ("deps Mem.Put", json!(graph.deps(&put)?)),
        ("implementations Mem.Put", json!(graph.implementations(&put)?)),
        ("impact Mem.Put", json!(graph.impact(&put)?)),
        ("show Mem.Put web/src/cart.ts", json!(graph.show(&[put.clone(), cart.clone()])?)),
        ("symbols web/src/cart.ts", json!(graph.symbols(&cart)?)),
        ("view --tree web/src/cart.ts", json!(graph.tree(&cart)?)),
        ("overview --max 5", json!(graph.overview(&Question::new("").max(5))?)),
        ("graph Mem.Put", json!(graph.graph(&put)?)),
        ("query lease --max 7", json!(graph.query(&Request::new("lease").max(7))?)),
        ("context refund", json!(graph.context(&Task::new("refund"))?)),
        ("info", json!(graph.census(usize::MAX).unwrap())),
    ];
    for (command, answer) in answers {
        // Both sides pass through text, which may round a fraction.
        let answer: serde_json::Value = answer.to_string().parse().unwrap();
        assert_eq!(answer, shop.json(&command.split(' ').collect::<Vec<_>>()), "{command}");
    }

    let mut context = String::new();
    graph.context(&Task::new("refund").budget(300).with_source(true))?.write_on(&mut context);
    assert_eq!(context, shop.ok(&["context", "refund", "--budget", "300", "--source"]));
    let mut dot = Vec::new();
    graph.export(Some(&put), &[])?.write(Format::Dot, &mut dot).unwrap();
    assert_eq!(dot, shop.ok(&["export", "Mem.Put", "--format", "dot"]).as_bytes());
    Ok(())
}

#[test]
fn an_ambiguous_name_is_an_error_whose_alternatives_can_be_asked() {
    let shop = crate::shop();
    let graph = snapshot(&shop);
    let Err(AnswerError::Unfound(unfound)) = graph.callers(&Question::new("Put")) else {
        panic!("`Put` names three methods");
    };
    assert_eq!(unfound.alternatives.len(), 3);
    for alternative in unfound.alternatives {
        let callers = graph.callers(&Question::new(alternative.spelling)).unwrap();
        assert_eq!(callers.subject.symbol.line, alternative.line);
    }
}

#[test]
fn a_tree_that_is_resolved_in_batches_has_the_same_graph() {
    let shop = crate::shop();
    shop.write("quill.py", "class Quill:\n    def dip(self): ...\n");
    shop.write("desk.py", "class Desk:\n    def add(self, pen): pen.dip()\n");
    shop.write("fill.py", "from quill import Quill\ndef fill(desk): desk.add(Quill())\n");
    shop.write("day.py", "from desk import Desk\nfrom fill import fill\nfill(Desk())\n");
    let whole = shop.export();
    assert!(whole.contains("\"flow\""));
    // Each file alone, and a few at a time.
    for room in [1, 12_000] {
        std::fs::remove_dir_all(shop.path(".ctxgraph/index")).unwrap();
        let index = Index::builder(shop.root()).languages(ctxgraph_languages::all()).room(room);
        let graph = index.open().unwrap().fresh().unwrap();
        let mut batched = Vec::new();
        graph.export(None, &[]).unwrap().write(Format::Jsonl, &mut batched).unwrap();
        assert_eq!(String::from_utf8(batched).unwrap(), whole);
    }
}

/// Python under another name and extension, as a plugin would be to the index.
struct Dialect(&'static str, Arc<dyn Language>);

impl Language for Dialect {
    fn name(&self) -> &str {
        self.0
    }

    fn version(&self) -> &str {
        "1"
    }

    fn extensions(&self) -> Vec<Extension> {
        vec![Extension::new(self.0, self.0)]
    }

    fn policy(&self) -> Policy {
        self.1.policy()
    }

    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError> {
        self.1.extract(path, text)
    }

    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        self.1.locate(requests, tree)
    }
}

#[test]
fn unresolved_calls_are_those_of_the_language_that_read_the_subject() {
    let repo = crate::repo("--- doc.one\nclass Doc:\n    def save(self): ...");
    for path in ["use.one", "use.two"] {
        repo.write(path, "def keep(it): it.save()\n");
    }
    let python = ctxgraph_languages::all().into_iter().find(|it| it.name() == "python").unwrap();
    let dialects = ["one", "two"].map(|name| Arc::new(Dialect(name, python.clone())) as _);
    let graph = Index::builder(repo.root()).languages(dialects).open().unwrap().fresh().unwrap();
    let unresolved = json!(graph.callers(&Question::new("Doc.save")).unwrap().unresolved);
    assert_eq!(unresolved[0]["items"], json!([{"path": "use.one", "line": 1}]));
}

#[test]
fn an_answer_that_is_cancelled_at_any_point_fails_without_reading_on() {
    let shop = crate::shop();
    shop.git(&["init", "-q"]);
    shop.git(&["add", "."]);
    shop.git(&["commit", "-qm", "first"]);
    shop.remove("web/src/cart.ts");
    let (graph, put) = (snapshot(&shop), Question::new("Mem.Put"));
    type Ask = fn(&Snapshot, &Question) -> anyhow::Result<serde_json::Value>;
    let asks: [Ask; 5] = [
        |graph, put| Ok(json!(graph.callers(put)?)),
        |graph, put| Ok(json!(graph.impact(put)?)),
        |graph, put| Ok(json!(graph.impact_of_diff(None, put)?)),
        |graph, _| Ok(json!(graph.context(&Task::new("put stock"))?)),
        |graph, _| Ok(json!(graph.overview(&Question::new(""))?)),
    ];
    for ask in asks {
        let cancelled_after = |allowed: usize| {
            let reads = Arc::new(AtomicUsize::new(0));
            let counted = Arc::clone(&reads);
            let graph = graph.until(move || counted.fetch_add(1, Ordering::Relaxed) >= allowed);
            (ask(&graph, &put), reads.load(Ordering::Relaxed))
        };
        let (whole, all) = cancelled_after(usize::MAX);
        for allowed in (0..8).map(|step| all * step / 8) {
            let (answer, reads) = cancelled_after(allowed);
            assert_eq!(answer.unwrap_err().to_string(), "the request was cancelled");
            // Each worker of an overlay may try once more.
            assert!(reads <= allowed + 4, "{reads} reads, of which {allowed} were allowed");
        }
        assert_eq!(ask(&graph, &put).unwrap(), whole.unwrap());
    }
}

#[test]
fn the_store_counts_and_follows_edges_as_reading_them_all_does() {
    let graph = snapshot(&crate::shop());
    let test: EdgeTest = |kind, _| kind != EdgeKind::Defines;
    let mut nodes = Vec::new();
    graph.each_node(&mut |node| nodes.push(node)).unwrap();
    let mut reached = 0;
    for node in nodes {
        let edges = |direction| {
            let all = graph.edges(node.key(), direction).unwrap().into_iter();
            all.filter(|edge| test(edge.kind, edge.confidence))
        };
        for direction in [Direction::Outgoing, Direction::Incoming] {
            assert_eq!(
                graph.degree(node.key(), direction, test).unwrap(),
                edges(direction).count()
            );
        }
        let targets = edges(Direction::Outgoing).filter_map(|it| graph.node(it.target).unwrap());
        let files: BTreeSet<NodeKey> = targets.map(|it| NodeKey::of_file(&it.path)).collect();
        assert_eq!(BTreeSet::from_iter(graph.files_reached(&[node.key()], test).unwrap()), files);
        reached += files.len();
    }
    assert!(reached > 50, "{reached}");
    for path in graph.files().unwrap() {
        let keys: Vec<_> = graph.nodes_in(&path).unwrap().iter().map(|it| it.key()).collect();
        assert_eq!(graph.keys_in(&path).unwrap(), keys);
    }
}
