//! Reads and parses every source file below the current folder on all cores, and nothing else.
//! No indexer built on tree-sitter can finish sooner.

use std::path::Path;

use rayon::prelude::*;
use tree_sitter::{Language, Parser};

fn grammar(path: &Path) -> Option<Language> {
    let grammar = match path.extension()?.to_str()? {
        "py" => tree_sitter_python::LANGUAGE,
        "go" => tree_sitter_go::LANGUAGE,
        "ts" | "mts" | "cts" => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        "tsx" => tree_sitter_typescript::LANGUAGE_TSX,
        "js" | "jsx" | "mjs" | "cjs" => tree_sitter_javascript::LANGUAGE,
        _ => return None,
    };
    Some(grammar.into())
}

fn excluded_by_default(path: &Path) -> bool {
    let vendored = path.ends_with("vendor") && path.join("modules.txt").exists();
    vendored || path.to_string_lossy().ends_with(".min.js")
}

fn main() {
    let parsed = walkdir::WalkDir::new(".")
        .into_iter()
        .filter_entry(|entry| !excluded_by_default(entry.path()))
        .flatten()
        .par_bridge()
        .map_init(Parser::new, |parser, entry| {
            parser.set_language(&grammar(entry.path())?).ok()?;
            parser.parse(std::fs::read(entry.path()).ok()?, None).map(drop)
        })
        .flatten()
        .count();
    println!("{parsed} files");
}
