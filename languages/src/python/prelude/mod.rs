//! Declarations for the parts of the standard library that values pass through or classes extend.
//!
//! A member that is only listed, as `name = ...`, shows that a search for it ends in that class.

use ctxgraph_core::Prelude;

macro_rules! modules {
    ($($name:literal),* $(,)?) => {
        &[$(($name, concat!("<prelude>/", $name, ".pyi"), include_str!(concat!($name, ".pyi")))),*]
    };
}

/// The name, the path and the text of each module.
const MODULES: &[(&str, &str, &str)] = modules![
    "builtins",
    "abc",
    "argparse",
    "asyncio",
    "concurrent.futures",
    "contextlib",
    "contextvars",
    "copy",
    "dataclasses",
    "enum",
    "functools",
    "heapq",
    "io",
    "itertools",
    "logging",
    "pathlib",
    "queue",
    "random",
    "re",
    "socketserver",
    "threading",
    "unittest",
    "weakref",
];

pub(super) fn all() -> Vec<Prelude> {
    let prelude = |&(name, path, text)| Prelude::new(declared_as(name), path, text);
    MODULES.iter().map(prelude).collect()
}

/// The prelude that declares a module.
pub(super) fn module(dotted: &str) -> Option<&'static str> {
    match dotted {
        // Every other prelude needs these, so they stand with the built-in names.
        "typing" | "typing_extensions" | "collections" | "collections.abc" => Some(""),
        _ => MODULES.iter().find(|module| module.0 == dotted).map(|module| declared_as(module.0)),
    }
}

fn declared_as(name: &'static str) -> &'static str {
    if name == "builtins" { "" } else { name }
}
