//! Runs Markdown fixtures, for built-in languages and plugins alike.
//!
//! Each `##` section is a repository. A code block whose first line ends in a path is a file, and
//! an `edges` block lists what must (`+`) and must not (`-`) be in the graph:
//!
//! ```text
//! + calls a.py::f -> b.py::C.m    an edge that is resolved; a file is `a.py`, a package `pkg/`
//! + guess a.py::f -> b.py::g      an edge of any kind that is a guess
//! + flow a.py::f -> b.py::C.m     an edge of any kind that follows from a caller's argument
//! + unknown a.py::f -> save       a call of `save` that could not be resolved
//! + node a.py::C.m -> method      a node and its kind
//! + signature a.py::f -> def f()  a node and its signature; likewise `summary`
//! + routes a.py -> GET /, POST /  all the routes of a file, by line and name; or `none`
//! + asks a.py::f -> GET /, POST / all that a node requests, sorted, a guess with a `?`; or `none`
//! ```
//!
//! A `-` line must name real nodes, since one with a misspelt name could never fail. Only
//! `- node a.py::x -> field` may name what is no node, if the word `x` stands in `a.py`.
//!
//! The environment variable `FIXTURE` picks the sections whose file or title contains it.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;
use std::sync::Arc;

use ctxgraph_core::Language;
use ctxgraph_core::graph::{Confidence, Edge, EdgeKind, Node, NodeKind};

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
        let built = extracted.build();
        let nodes = built.nodes.iter().map(spelling).collect();
        let judge = Judge { files: &self.files, nodes, statements: statements(&built) };
        let mut faults = extracted.failures.clone();
        if self.expectations.is_empty() {
            faults.push("it expects nothing".to_owned());
        }
        for line in &self.expectations {
            faults.extend(judge.check(line.trim()).err().map(|why| format!("{line}   ({why})")));
        }
        if faults.is_empty() { Ok(()) } else { Err(format!("    {}", faults.join("\n    "))) }
    }
}

/// Holds expectations against the graph of one section.
struct Judge<'a> {
    files: &'a Files,
    nodes: BTreeSet<String>,
    statements: BTreeSet<String>,
}

impl Judge<'_> {
    fn check(&self, expectation: &str) -> Result<(), String> {
        let unreadable = "it is not `+ VERB A -> B` or `- VERB A -> B`";
        let Some((sign @ ("+" | "-"), statement)) = expectation.split_once(' ') else {
            return Err(unreadable.into());
        };
        let (verb, ends) = statement.split_once(' ').ok_or(unreadable)?;
        let (subject, object) = ends.split_once(" -> ").ok_or(unreadable)?;
        if self.statements.contains(statement) != (sign == "+") {
            let start = format!("{verb} {subject} -> ");
            let near = self.statements.iter().filter_map(|other| other.strip_prefix(&start));
            return Err(format!("has: {}", near.collect::<Vec<_>>().join(", ")));
        }
        if sign == "-" { self.could_hold(verb, subject, object) } else { Ok(()) }
    }

    /// Fails for a statement that no graph of these files would make.
    fn could_hold(&self, verb: &str, subject: &str, object: &str) -> Result<(), String> {
        let require = |holds: bool, fault: String| if holds { Ok(()) } else { Err(fault) };
        let node = |name: &str| require(self.nodes.contains(name), format!("no node is {name}"));
        let written = |word: &str| {
            let path = subject.split("::").next().unwrap_or_default();
            let found = self.files.0.get(path).is_some_and(|text| text.contains(word));
            require(found, format!("`{word}` does not stand in {path}"))
        };
        match verb {
            "node" => {
                require(NodeKind::parse(object).is_some(), format!("`{object}` is no kind"))?;
                written(subject.rsplit(['.', ':']).next().unwrap_or_default())
            }
            "unknown" => node(subject).and(written(object)),
            "signature" | "summary" => node(subject),
            _ if matches!(verb, "flow" | "guess") || EdgeKind::parse(verb).is_some() => {
                node(subject).and(node(object))
            }
            _ => Err(format!("`{verb}` is no verb")),
        }
    }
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
    for file in built.nodes.iter().filter(|node| node.kind == NodeKind::File) {
        let is_its = |node: &&Node| node.kind == NodeKind::Route && node.path == file.path;
        let mut routes: Vec<_> =
            built.nodes.iter().filter(is_its).map(|it| (it.line, &*it.name)).collect();
        routes.sort_unstable();
        let names: Vec<_> = routes.into_iter().map(|(_, name)| name).collect();
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        all.insert(format!("routes {} -> {names}", file.path));
    }
    for node in &built.nodes {
        let is_its = |edge: &&Edge| edge.kind == EdgeKind::Requests && edge.source == node.key();
        let route = |edge: &Edge| {
            let route = name(edge.target).split_once("::").map_or("", |(_, route)| route);
            format!("{route}{}", if edge.confidence == Confidence::Guess { "?" } else { "" })
        };
        let routes: BTreeSet<_> = built.edges.iter().filter(is_its).map(route).collect();
        let routes =
            if routes.is_empty() { "none".to_owned() } else { Vec::from_iter(routes).join(", ") };
        all.insert(format!("asks {} -> {routes}", name(node.key())));
    }
    for edge in &built.edges {
        let is_marked = matches!(edge.confidence, Confidence::Flow | Confidence::Guess);
        let verb = if is_marked { edge.confidence.as_str() } else { edge.kind.as_str() };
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

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(expectation: &str) -> Option<String> {
        let file = "```python a.py\ndef f(x): g()\ndef g(): ...\n```";
        let markdown = format!("## A\n{file}\n```edges\n{expectation}\n```");
        sections(&markdown)[0].run(&ctxgraph_languages::all()).err()
    }

    #[test]
    fn a_denial_that_could_never_fail_is_a_fault() {
        assert_eq!(fault("- calls a.py::g -> a.py::f"), None);
        assert_eq!(fault("- node a.py::f.x -> variable"), None);
        for (expectation, why) in [
            ("- calls a.py::f -> a.py::g", "has: a.py::g"),
            ("- calls a.py::f -> a.py::h", "no node is a.py::h"),
            ("- guess b.py::f -> a.py::g", "no node is b.py::f"),
            ("- unknown a.py::f -> save", "`save` does not stand in a.py"),
            ("- node a.py::y -> variable", "`y` does not stand in a.py"),
            ("- node a.py::f -> func", "`func` is no kind"),
            ("- call a.py::g -> a.py::f", "`call` is no verb"),
        ] {
            assert!(fault(expectation).is_some_and(|fault| fault.contains(why)), "{expectation}");
        }
    }
}
