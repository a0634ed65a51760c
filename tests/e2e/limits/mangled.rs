//! Seeded damage to source files and to facts. Nothing may panic, and the graph stays whole.
//!
//! `MANGLE_SEEDS=500` searches further.

use std::fs;
use std::sync::Arc;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::graph::Graph;
use ctxgraph_core::{
    Extension, Language, LanguageError, Located, ModuleRequest, Policy, Prelude, Tree,
};
use ctxgraph_index::{BuildOptions, Index};
use ctxgraph_tests::repo::{Repo, assert_lacks};
use fastrand::Rng;
use serde_json::Value;

use crate::fresh::model::Model;
use crate::scan::support::{assert_same_graph, assert_whole, clean_export, files_below};

const SPLINTERS: &[&str] = &[
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "<",
    ">",
    "\"",
    "'",
    "`",
    "\"\"\"",
    "/*",
    "/**",
    "*/",
    "\\",
    "\n",
    "\t",
    ".",
    ",",
    ":",
    "=",
    "=>",
    "@",
    "#",
    "*",
    "${",
    "\0",
    "é",
    "\u{2028}",
    "\r",
    "class ",
    "func ",
    "def ",
    "import ",
    "export ",
    "type ",
    "return ",
    "@param {",
    "@type {",
    "lambda ",
    "new ",
    "interface ",
];

fn seeds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("MANGLE_SEEDS").map_or(default, |seeds| seeds.parse().unwrap())
}

fn sample(seed: u64) -> Repo {
    let repo = crate::shop();
    Model::new(seed, &repo);
    repo
}

fn mangle_text(bytes: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..rng.usize(1..6) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..40));
        let (removed, added) = match rng.u8(..8) {
            0 => (start..bytes.len(), Vec::new()),
            1 | 2 => (start..end, Vec::new()),
            3 => (start..start, bytes[rng.usize(..=start)..start].to_vec()),
            4 => (start..end, vec![rng.u8(..)]),
            _ => (start..start, SPLINTERS[rng.usize(..SPLINTERS.len())].into()),
        };
        bytes.splice(removed, added);
    }
}

#[test]
fn mangled_sources_and_manifests_break_nothing() {
    for seed in seeds(15) {
        let (repo, mut rng) = (sample(seed), Rng::with_seed(seed));
        let files = files_below(repo.root());
        repo.ok(&["build"]);
        for file in files.iter().filter(|file| !file.starts_with(repo.path(".ctxgraph"))) {
            if rng.u8(..3) > 0 {
                let mut bytes = fs::read(file).unwrap();
                mangle_text(&mut bytes, &mut rng);
                fs::write(file, bytes).unwrap();
            }
        }
        let run = repo.run(&["export", "--format", "jsonl"]).exits(0);
        let is_about_a_manifest = |line: &str| {
            line.ends_with("rest on it may not be found")
                || line.ends_with("more manifests that cannot be read")
        };
        assert!(run.stderr.lines().all(is_about_a_manifest), "seed {seed}: {}", run.stderr);
        assert_whole(&run.stdout);
        assert_same_graph(&run.stdout, &clean_export(&repo), &format!("seed {seed}"));
    }
}

/// A built-in language whose facts have some numbers changed, as a faulty plugin's might.
struct Mangler {
    honest: Arc<dyn Language>,
    seed: u64,
}

impl Language for Mangler {
    fn name(&self) -> &str {
        self.honest.name()
    }

    fn version(&self) -> &str {
        self.honest.version()
    }

    fn extensions(&self) -> Vec<Extension> {
        self.honest.extensions()
    }

    fn policy(&self) -> Policy {
        self.honest.policy()
    }

    fn prelude(&self) -> Vec<Prelude> {
        self.honest.prelude()
    }

    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError> {
        let facts = self.honest.extract(path, text)?;
        if self.prelude().iter().any(|prelude| prelude.path == path) {
            return Ok(facts);
        }
        let mut rng = Rng::with_seed(self.seed ^ ((text.len() as u64) << 32));
        let mut tree = serde_json::to_value(facts).unwrap();
        let mut numbers = Vec::new();
        collect_numbers(&mut tree, &mut numbers);
        for _ in 0..rng.usize(1..12) {
            let chosen = rng.usize(..numbers.len());
            let old = numbers[chosen].as_u64().unwrap_or(0);
            // A smaller index mostly passes validation, and so reaches the resolver.
            let new = if rng.u8(..30) == 0 { rng.u32(..).into() } else { rng.u64(..=old) };
            *numbers[chosen] = new.into();
        }
        serde_json::from_value(tree).map_err(|error| LanguageError::new(error.to_string()))
    }

    fn locate(
        &self,
        requests: &[ModuleRequest],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        self.honest.locate(requests, tree)
    }
}

fn collect_numbers<'a>(value: &'a mut Value, numbers: &mut Vec<&'a mut Value>) {
    match value {
        Value::Number(_) => numbers.push(value),
        Value::Array(items) => items.iter_mut().for_each(|item| collect_numbers(item, numbers)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|item| collect_numbers(item, numbers))
        }
        _ => {}
    }
}

#[test]
fn mangled_facts_break_nothing() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in seeds(30) {
        let repo = sample(seed);
        let mangle = |honest| Arc::new(Mangler { honest, seed }) as Arc<dyn Language>;
        let languages = ctxgraph_languages::all().into_iter().map(mangle);
        let index = Index::builder(repo.root()).languages(languages).open().unwrap();
        index.build(BuildOptions::new()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        for path in ["a.py", "w/a.ts", "g/p/a.go"] {
            repo.write(path, repo.read(path) + "\n");
        }
        let graph = index.fresh().unwrap_or_else(|error| panic!("seed {seed}: {error}"));

        let mut ends = Vec::new();
        graph.each_edge(&mut |edge| ends.extend([edge.source, edge.target])).unwrap();
        assert!(ends.iter().all(|&end| graph.node(end).unwrap().is_some()), "seed {seed}");
        let skipped = graph.skipped().unwrap();
        assert_lacks(&format!("seed {seed}: {skipped:?}"), &["crashed"]);
        accepted += graph.files().unwrap().len();
        refused += skipped.len();
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}
