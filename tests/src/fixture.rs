//! Runs Markdown fixtures, for built-in languages and plugins alike.
//!
//! Each `##` section is a repository. A code block whose first line ends in a path is a file, and
//! an `edges` block lists what must (`+`) and must not (`-`) be in the graph:
//!
//! ```text
//! + calls a.py::f -> b.py::C.m    an edge that is no guess; a file is `a.py`, a package `pkg/`
//! + guess a.py::f -> b.py::g      an edge of any kind that is a guess
//! + unknown a.py::f -> save       a call of `save` that could not be resolved
//! + node a.py::C.m -> method      a node and its kind
//! + signature a.py::f -> def f()  a node and its signature; likewise `summary`
//! ```
//!
//! The environment variable `FIXTURE` picks the sections whose file or title contains it.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;
use std::sync::Arc;

use ctxgraph_core::Language;
use ctxgraph_core::graph::{Confidence, EdgeKind, Node, NodeKind};

use crate::memory::{Built, Extracted, Files};

/// Runs every fixture in a folder, and panics with a report if any fails.
pub fn run_folder(folder: &Path, languages: &[Arc<dyn Language>]) {
    let entries = fs::read_dir(folder).expect("the folder of fixtures").flatten();
    let paths: BTreeSet<_> = entries.map(|entry| entry.path()).collect();
    let only = std::env::var("FIXTURE").unwrap_or_default();
    let (mut count, mut report) = (0, Vec::new());
    for path in paths.iter().filter(|path| path.extension().is_some_and(|e| e == "md")) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        for section in sections(&fs::read_to_string(path).expect("a fixture")) {
            let title = format!("{name}: {}", section.title);
            count += 1;
            if title.contains(&only) {
                report.extend(section.run(languages).err().map(|why| format!("{title}\n{why}")));
            }
        }
    }
    assert!(count > 0, "{} holds no fixture", folder.display());
    assert!(report.is_empty(), "{}\n{} of {count} fixtures fail", report.join("\n"), report.len());
}

#[derive(Default)]
struct Section {
    title: String,
    files: Files,
    expectations: Vec<String>,
}

fn sections(markdown: &str) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let mut lines = markdown.lines();
    while let Some(line) = lines.next() {
        if let Some(title) = line.strip_prefix("## ") {
            sections.push(Section { title: title.to_owned(), ..Section::default() });
        } else if let (Some(info), Some(section)) = (line.strip_prefix("```"), sections.last_mut())
        {
            let block = lines.by_ref().take_while(|line| *line != "```");
            if let Some((_, path)) = info.split_once(' ') {
                let text: String = block.flat_map(|line| [line, "\n"]).collect();
                section.files.0.insert(path.trim().to_owned(), text.into());
            } else {
                assert_eq!(info, "edges", "a block in \"{}\" names no file", section.title);
                section.expectations.extend(block.filter(|l| !l.is_empty()).map(str::to_owned));
            }
        }
    }
    sections
}

impl Section {
    fn run(&self, languages: &[Arc<dyn Language>]) -> Result<(), String> {
        let extracted = Extracted::new(languages, &self.files);
        let statements = statements(&extracted.build());
        let mut faults = extracted.failures.clone();
        if self.expectations.is_empty() {
            faults.push("it expects nothing".to_owned());
        }
        for expectation in &self.expectations {
            let Some((sign @ ("+" | "-"), statement)) = expectation.trim().split_once(' ') else {
                faults.push(format!("cannot read `{expectation}`"));
                continue;
            };
            if !statement.split_once(' ').is_some_and(|(verb, _)| is_verb(verb)) {
                faults.push(format!("cannot read `{expectation}`"));
            } else if statements.contains(statement) != (sign == "+") {
                let start = statement.split_inclusive(" -> ").next().unwrap_or_default();
                let near = statements.iter().filter_map(|other| other.strip_prefix(start));
                faults.push(format!(
                    "{expectation}   (has: {})",
                    near.collect::<Vec<_>>().join(", ")
                ));
            }
        }
        if faults.is_empty() { Ok(()) } else { Err(format!("    {}", faults.join("\n    "))) }
    }
}

fn is_verb(word: &str) -> bool {
    EdgeKind::parse(word).is_some()
        || matches!(word, "guess" | "unknown" | "node" | "signature" | "summary")
}

/// All that is true of a graph, in the words of an expectation.
fn statements(built: &Built) -> BTreeSet<String> {
    let names: HashMap<_, _> =
        built.nodes.iter().map(|node| (node.key(), spelling(node))).collect();
    let name = |key| names.get(&key).expect("both ends of an edge are nodes");
    let mut all = BTreeSet::new();
    for node in &built.nodes {
        let details = [
            ("node", node.kind.as_str()),
            ("signature", &node.signature),
            ("summary", &node.summary),
        ];
        all.extend(
            details.map(|(verb, detail)| format!("{verb} {} -> {detail}", name(node.key()))),
        );
    }
    for edge in &built.edges {
        let verb = if edge.confidence == Confidence::Guess { "guess" } else { edge.kind.as_str() };
        all.insert(format!("{verb} {} -> {}", name(edge.source), name(edge.target)));
    }
    all.extend(
        built.unknown.iter().map(|call| format!("unknown {} -> {}", name(call.caller), call.name)),
    );
    all
}

fn spelling(node: &Node) -> String {
    match node.kind {
        NodeKind::File => node.path.clone(),
        NodeKind::Package => format!("{}/", node.path),
        _ => format!("{}::{}", node.path, node.qualified_name),
    }
}
