//! Resolves a folder in memory, without the index, for work on an extractor or the resolver.
//!
//! `graph FOLDER` prints the export. `graph FOLDER --explain PATH:LINE...` prints the terms of the
//! sites on those lines with their values, and `graph FOLDER --unknown` the unresolved calls.
//! `graph FOLDER --unexplained` prints each word that the facts say nothing about.

use std::collections::HashSet;
use std::error::Error;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use ctxgraph_core::Language;
use ctxgraph_core::facts::Position;
use ctxgraph_core::graph::write_jsonl;
use ctxgraph_tests::memory::{Extracted, Files};

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

fn main() -> Outcome {
    let worker = std::thread::Builder::new().stack_size(64 << 20).spawn(run)?;
    worker.join().unwrap_or_else(|_| Err("a panic ended the run".into()))
}

fn run() -> Outcome {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [folder, options @ ..] = &args[..] else {
        return Err(
            "usage: graph FOLDER [--unknown | --unexplained | --explain PATH:LINE...]".into()
        );
    };
    let (languages, files) = (ctxgraph_languages::all(), read(Path::new(folder)));
    if options.first().is_some_and(|option| option == "--unexplained") {
        return unexplained(&languages, &files);
    }
    let start = Instant::now();
    let extracted = Extracted::new(&languages, &files);
    let extraction = start.elapsed();
    extracted.failures.iter().for_each(|failure| eprintln!("{failure}"));
    let mut out = BufWriter::new(std::io::stdout().lock());
    if options.first().is_some_and(|option| option == "--explain") {
        for place in &options[1..] {
            let (path, line) = place.rsplit_once(':').ok_or("a place is PATH:LINE")?;
            let text = extracted.explain(path, line.parse()?).ok_or("no such source file")?;
            writeln!(out, "{place}\n{text}")?;
        }
        return Ok(out.flush()?);
    }
    let built = extracted.build();
    eprintln!("extracted in {extraction:.2?}, resolved in {:.2?}", start.elapsed() - extraction);
    if options.is_empty() {
        write_jsonl(&built.nodes, &built.edges, &mut out)?;
    } else {
        for call in &built.unknown {
            writeln!(out, "{}:{} {} {:?}", call.path, call.line, call.name, call.reason)?;
        }
    }
    Ok(out.flush()?)
}

/// The words that are no site, definition, base or local, and lie in no region. Most are keywords.
fn unexplained(languages: &[Arc<dyn Language>], files: &Files) -> Outcome {
    let mut out = BufWriter::new(std::io::stdout().lock());
    for (path, text) in &files.0 {
        let claims = |suffix: &str| path.rsplit('.').next() == Some(suffix);
        let language = languages.iter().find(|l| l.extensions().iter().any(|e| claims(&e.suffix)));
        let Some(Ok(mut facts)) = language.map(|l| l.extract(path, text)) else { continue };
        let bases = facts.defs.iter().flat_map(|def| &def.bases);
        let known: HashSet<Position> = (facts.sites.iter().map(|site| site.position))
            .chain(facts.defs.iter().map(|def| def.span.name))
            .chain(bases.map(|base| Position { line: base.line, column: base.column }))
            .chain(facts.locals.iter().copied())
            .collect();
        facts.regions.sort_by_key(|region| region.start);
        for (code, line) in text.lines().zip(1..) {
            for word in code.split(|c: char| !c.is_alphanumeric() && !"_$#".contains(c)) {
                let column = (word.as_ptr().addr() - code.as_ptr().addr()) as u32;
                let at = Position { line, column };
                let started = &facts.regions[..facts.regions.partition_point(|r| r.start <= at)];
                let is_code = started.last().is_none_or(|region| region.end <= at);
                if is_code && word.starts_with(|c: char| !c.is_numeric()) && !known.contains(&at) {
                    writeln!(out, "{path}:{line}:{}\t{word}", column + 1)?;
                }
            }
        }
    }
    Ok(out.flush()?)
}

fn read(folder: &Path) -> Files {
    let walk = ignore::WalkBuilder::new(folder).require_git(false).parents(false).build();
    let file = |entry: ignore::DirEntry| {
        let bytes = std::fs::read(entry.path()).ok()?;
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        let path = entry.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        Some((path, text.trim_start_matches('\u{feff}').into()))
    };
    Files(walk.flatten().filter_map(file).collect())
}
