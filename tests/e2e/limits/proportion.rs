//! Twice the input takes twice the [work](super::work), whatever its shape.
//!
//! Each section of a file in `shapes/` is a repository that can be made in any size:
//!
//! ```text
//! ## a line of calls: calls
//! ? impact f0
//! --- a.py
//! «def f$next(): f$i()
//! »
//! ```
//!
//! What stands between `«` and `»` is repeated, whole files too. `$i` counts the repeats, `$next` is
//! one more, `$half` is half of it, and `$n` is their number. The graph must have an edge of the
//! title's kind for each repeat. The lines with `?` are commands whose answers are measured. A line
//! with `!` gives the reason why only steps are. `SHAPE=word` runs the shapes whose title has the word.
//!
//! A search through a list takes no step and allocates nothing, so it is not seen here.
//! `python3 tests/bench proportion` counts the instructions that the same shapes take.

use std::sync::Arc;

use ctxgraph_core::answer::{AnswerError, Question, RouteListing, Task};
use ctxgraph_core::graph::{Confidence, Edge, EdgeKind};
use ctxgraph_index::{Index, Snapshot};
use ctxgraph_tests::memory::{Extracted, Files};

use super::work::{MEASURES, Work, work_of};

/// The first shows what any repository costs. The others are beyond most of the resolver's limits.
const SIZES: [usize; 3] = [2, 150, 300];

/// A square would give 4. Longer names and deeper search trees give a little more than 2.
const MOST_GROWTH: f64 = 2.4;

struct Shape {
    title: String,
    kind: EdgeKind,
    text: String,
}

impl Shape {
    fn all(name: &str) -> Vec<Self> {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/e2e/limits/shapes");
        let file = std::fs::read_to_string(format!("{folder}/{name}.txt")).unwrap();
        let shapes = file.split("## ").skip(1).map(|section| {
            let (head, text) = section.split_once('\n').unwrap();
            let (title, kind) = head.rsplit_once(": ").unwrap();
            let kind = EdgeKind::parse(kind.trim()).unwrap();
            Self { title: title.to_owned(), kind, text: text.to_owned() }
        });
        let word = std::env::var("SHAPE").unwrap_or_default();
        shapes.filter(|shape| shape.title.contains(&word)).collect()
    }

    fn files(&self, size: usize) -> Files {
        let mut text = String::new();
        for (at, part) in self.text.split(['«', '»']).enumerate() {
            for i in 0..if at % 2 == 1 { size } else { 1 } {
                let values = [("$next", i + 1), ("$half", i / 2), ("$i", i), ("$n", size)];
                let fill = |part: String, (name, value): (_, usize)| {
                    part.replace::<&str>(name, &value.to_string())
                };
                text += &values.into_iter().fold(part.to_owned(), fill);
            }
        }
        let files = text.split("--- ").skip(1).map(|file| file.split_once('\n').unwrap());
        Files(files.map(|(path, text)| (path.to_owned(), Arc::from(text))).collect())
    }
}

/// A line for each measure that grows too fast.
fn excess(what: &str, [base, small, large]: [Work; 3]) -> Vec<String> {
    let fault = |(at, measure): (usize, &&str)| {
        let [small, large] = [small, large].map(|work| work[at].saturating_sub(base[at]) as f64);
        // Where nearly all of the work is fixed, the rest is no measure.
        let is_excess = large > MOST_GROWTH * small + base[at] as f64 / 20.0;
        is_excess.then(|| format!("{what}: {small} {measure}, and {large} for twice the input"))
    };
    MEASURES.iter().enumerate().filter_map(fault).collect()
}

#[track_caller]
fn assert_built_in_proportion(file: &str) {
    let (languages, mut faults) = (ctxgraph_languages::all(), Vec::new());
    for shape in Shape::all(file) {
        let work = SIZES.map(|size| {
            let files = shape.files(size);
            let (built, work) = work_of(|| Extracted::new(&languages, &files).build());
            let counts = |it: &&Edge| it.kind == shape.kind && it.confidence != Confidence::Guess;
            let found: usize =
                built.edges.iter().filter(counts).map(|it| it.lines.len().max(1)).sum();
            if found < size {
                faults.push(format!("{}: only {found} edges for {size} repeats", shape.title));
            }
            if shape.text.starts_with('!') { [work[0], 0, 0] } else { work }
        });
        faults.extend(excess(&shape.title, work));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn modules() {
    assert_built_in_proportion("modules");
}

#[test]
fn definitions() {
    assert_built_in_proportion("definitions");
}

#[test]
fn routes() {
    assert_built_in_proportion("routes");
}

#[test]
fn templates() {
    assert_built_in_proportion("templates");
}

#[cfg(feature = "java")]
#[test]
fn java() {
    assert_built_in_proportion("java");
}

#[cfg(feature = "rust")]
#[test]
fn rust() {
    assert_built_in_proportion("rust");
}

#[test]
fn answers() {
    let mut faults = Vec::new();
    for shape in Shape::all("answers") {
        let graphs = SIZES.map(|size| {
            let repo = crate::repo("");
            shape.files(size).0.iter().for_each(|(path, text)| repo.write(path, &**text));
            let index = Index::builder(repo.root()).languages(ctxgraph_languages::all());
            let graph = index.open().unwrap().fresh().unwrap();
            graph.prepare_search().unwrap();
            (graph, repo)
        });
        for command in shape.text.lines().filter_map(|line| line.strip_prefix("? ")) {
            let work =
                graphs.each_ref().map(|(graph, _)| work_of(|| ask(graph, command).unwrap()).1);
            faults.extend(excess(&format!("{}, `{command}`", shape.title), work));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The whole answer, whatever the flags are.
fn ask(graph: &Snapshot, command: &str) -> Result<(), AnswerError> {
    let mut words = command.split(' ').take_while(|word| !word.starts_with('-'));
    let [name, target, goal] = std::array::from_fn(|_| words.next().unwrap_or_default());
    let question = &Question::new(target);
    match name {
        "callers" => graph.callers(question).map(drop),
        "callees" => graph.callees(question).map(drop),
        "usedby" => graph.usedby(question).map(drop),
        "deps" => graph.deps(question).map(drop),
        "implementations" => graph.implementations(question).map(drop),
        "impact" => graph.impact(question).map(drop),
        "path" => graph.path(question, goal).map(drop),
        "graph" => graph.graph(question).map(drop),
        "symbols" => graph.symbols(question).map(drop),
        "overview" => graph.overview(question).map(drop),
        "view" => graph.tree(question).map(drop),
        "cycles" => graph.cycles(question, true).map(drop),
        "unused" => graph.unused(question, true).map(drop),
        "routes" => graph.routes(question, RouteListing::All).map(drop),
        "context" => graph.context(&Task::new(target)).map(drop),
        _ => panic!("no command `{name}`"),
    }
}
