//! What the index asks of a language, and what a language that fails can cost.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::graph::{Direction, EdgeKind, Graph};
use ctxgraph_core::{
    Extension, Language, LanguageError, Located, ModuleRequest, Policy, Prelude, Tree,
};
use ctxgraph_index::{Index, Report};
use ctxgraph_languages::Python;
use ctxgraph_tests::repo::{Repo, assert_has};

use crate::repo;

/// Reads its files as Python, logs each costly call, and fails where the text says so.
#[derive(Default)]
struct Spy {
    version: &'static str,
    suffix: &'static str,
    calls: Mutex<Vec<&'static str>>,
    is_busy: Mutex<bool>,
    prelude_takes: Duration,
}

impl Spy {
    fn new(version: &'static str, suffix: &'static str) -> Arc<Self> {
        Arc::new(Self { version, suffix, ..Self::default() })
    }

    fn log(&self, call: &'static str) {
        self.calls.lock().unwrap().push(call);
    }

    fn preludes_extracted(&self) -> usize {
        self.calls.lock().unwrap().iter().filter(|&&it| it == "prelude").count()
    }
}

impl Language for Spy {
    fn name(&self) -> &str {
        "spy"
    }

    fn version(&self) -> &str {
        self.version
    }

    fn extensions(&self) -> Vec<Extension> {
        vec![Extension::new(self.suffix, "spy")]
    }

    fn policy(&self) -> Policy {
        self.log("policy");
        Python::default().policy()
    }

    /// Its `same` gives back its argument only in version 2.
    fn prelude(&self) -> Vec<Prelude> {
        let result = if self.version == "2" { "T" } else { "None" };
        vec![Prelude::new("", "prelude.pyi", format!("def same[T](it: T) -> {result}: ...\n"))]
    }

    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError> {
        if path == "prelude.pyi" {
            self.log("prelude");
            thread::sleep(self.prelude_takes);
        } else {
            self.log("extract");
        }
        match text.trim() {
            "panic" => panic!("on purpose"),
            "refuse" => Err(LanguageError::new("too deep")),
            "invalid" => Python::default().extract(path, "\n\n\ndef f(): ..."),
            _ if *self.is_busy.lock().unwrap() => Err(LanguageError::transient("busy")),
            _ => Python::default().extract(path, text),
        }
    }

    fn locate(
        &self,
        requests: &[ModuleRequest],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        self.log("locate");
        let locate = |request: &ModuleRequest| match format!("{}.spy", request.specifier) {
            path if path == "poison.spy" => Err(LanguageError::new("poisoned")),
            path if tree.is_file(&path) => Ok(Located::File(path)),
            _ => Ok(Located::Missing),
        };
        requests.iter().map(locate).collect()
    }
}

fn open(repo: &Repo, spy: &Arc<Spy>) -> (Index, Arc<Mutex<String>>) {
    let notices = Arc::<Mutex<String>>::default();
    let log = Arc::clone(&notices);
    let builder = Index::builder(repo.root())
        .languages(ctxgraph_languages::all())
        .languages([Arc::clone(spy) as Arc<dyn Language>])
        .notices(move |notice| log.lock().unwrap().push_str(&format!("{notice}\n")));
    (builder.open().unwrap(), notices)
}

fn refresh(repo: &Repo, spy: &Arc<Spy>) -> Report {
    open(repo, spy).0.refresh().unwrap()
}

const MIXED: &str = "--- a.py\ndef f(): ...\n--- b.go\npackage b\n--- c.spy\nimport d\n--- e.spy\n";

#[test]
fn a_language_is_left_alone_until_its_files_need_it() {
    let (repo, spy) = (repo(MIXED), Spy::new("1", "spy"));
    refresh(&repo, &spy);
    spy.calls.lock().unwrap().clear();
    refresh(&repo, &spy);
    repo.replace("a.py", "f", "g");
    repo.write("new.py", "import a");
    assert_eq!(refresh(&repo, &spy).extracted, 2);
    assert_eq!(*spy.calls.lock().unwrap(), [""; 0]);

    repo.write("d.spy", "");
    assert_eq!(refresh(&repo, &spy).resolved, 2, "the new file, and the one that had missed it");
}

#[test]
fn a_new_version_or_claim_costs_only_the_files_of_that_language() {
    let repo = repo(MIXED);
    refresh(&repo, &Spy::new("1", "spy"));
    let report = refresh(&repo, &Spy::new("2", "spy"));
    assert_eq!((report.full, report.extracted, report.resolved), (false, 2, 2));

    let (index, _) = open(&repo, &Spy::new("2", "py"));
    assert_eq!(index.refresh().unwrap().extracted, 1);
    let graph = index.snapshot().unwrap();
    assert_eq!(graph.files().unwrap(), ["a.py", "b.go"]);
    assert_eq!(graph.named("f").unwrap()[0].language, "spy");
}

#[test]
fn a_prelude_is_extracted_once_for_each_version() {
    let repo = repo("--- a.spy\nclass Jar:\n    def fill(self): ...\nsame(Jar()).fill()\n");
    for (version, extracted, callers) in [("1", 1, 0), ("1", 0, 0), ("2", 1, 1), ("2", 0, 1)] {
        let spy = Spy::new(version, "spy");
        repo.replace("a.spy", "class Jar", "\nclass Jar");
        let graph = open(&repo, &spy).0.fresh().unwrap();
        assert_eq!(spy.preludes_extracted(), extracted, "version {version}");
        let edges =
            graph.edges(graph.named("fill").unwrap()[0].key(), Direction::Incoming).unwrap();
        let calls = edges.iter().filter(|edge| edge.kind == EdgeKind::Calls);
        assert_eq!(calls.count(), callers, "version {version}");
    }
}

#[test]
fn a_failure_costs_one_file_and_is_told_once() {
    let repo =
        repo("--- a.spy\npanic\n--- b.spy\nrefuse\n--- c.spy\ninvalid\n--- d.spy\nimport poison\n");
    repo.add("--- e.spy\nfrom f import g\ng()\n--- f.spy\ndef g(): ...\n");
    let (index, notices) = open(&repo, &Spy::new("1", "spy"));
    let graph = index.fresh().unwrap();
    assert_eq!(graph.files().unwrap(), ["d.spy", "e.spy", "f.spy"]);
    assert_eq!(graph.info().unwrap().edges[&EdgeKind::Calls], 1);
    assert_has(
        &std::mem::take(&mut *notices.lock().unwrap()),
        &[
            "a.spy: spy: the extractor crashed",
            "b.spy: spy: too deep",
            "c.spy: spy: invalid",
            "d.spy: spy: poisoned",
        ],
    );
    assert_eq!(index.fresh().unwrap().skipped().unwrap().len(), 3);
    assert_eq!(*notices.lock().unwrap(), "");
}

#[test]
fn a_failure_that_may_pass_is_not_remembered() {
    let (repo, spy) = (repo("--- a.spy\ndef f(): ...\n"), Spy::new("1", "spy"));
    std::thread::sleep(std::time::Duration::from_millis(120));
    *spy.is_busy.lock().unwrap() = true;
    assert_eq!(refresh(&repo, &spy).extracted, 0);
    *spy.is_busy.lock().unwrap() = false;
    assert_eq!(refresh(&repo, &spy).extracted, 1);
}

#[test]
fn a_snapshot_outlasts_updates_and_rebuilds() {
    let repo = repo("--- a.py\ndef one(): ...\n");
    let (index, _) = open(&repo, &Spy::new("1", "spy"));
    index.refresh().unwrap();
    let old = index.snapshot().unwrap();
    assert_eq!(old.source("a.py").unwrap().unwrap(), "def one(): ...\n");
    repo.replace("a.py", "one", "two");
    assert_eq!(index.fresh().unwrap().named("two").unwrap().len(), 1);
    index.build(ctxgraph_index::BuildOptions::new().full(true)).unwrap();
    assert_eq!((old.named("one").unwrap().len(), old.named("two").unwrap().len()), (1, 0));
    assert_has(&old.source("a.py").unwrap_err().to_string(), &["changed since"]);
}

#[test]
fn a_slow_prelude_that_no_file_needs_is_extracted_once_too() {
    let repo = repo("--- a.spy\nclass Jar: ...\n");
    let prelude_takes = Duration::from_millis(300);
    let spy = Arc::new(Spy { version: "1", suffix: "spy", prelude_takes, ..Spy::default() });
    let index = open(&repo, &spy).0;
    for _ in 0..3 {
        repo.replace("a.spy", "class Jar", "\nclass Jar");
        assert_eq!(index.refresh().unwrap().extracted, 1);
    }
    assert_eq!(spy.preludes_extracted(), 1);
}
