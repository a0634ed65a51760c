//! Misbehaves on request, for the tests of the sandbox.
//!
//! The first line of a file names what goes wrong; any other first line defines a function of that
//! name. Each further line is a module specifier, which may name what goes wrong in locating it.

mod specimen;

use std::hint::black_box;

use ctxgraph_plugin_sdk::facts::{
    Def, DefId, DefKind, Facts, FactsBuilder, Position, SiteKind, Span, TermId,
};
use ctxgraph_plugin_sdk::{
    Extension, Language, LanguageError, LibraryFile, Located, ModuleRequest, Policy, Prelude, Tree,
    export_language,
};

export_language!(Faulty);

struct Faulty;

impl Language for Faulty {
    fn name(&self) -> &str {
        "faulty"
    }

    fn version(&self) -> &str {
        env!("CARGO_PKG_VERSION")
    }

    fn extensions(&self) -> Vec<Extension> {
        vec![Extension::new("bad", "bad"), Extension::new("pyi", "bad")]
    }

    fn interpreters(&self) -> Vec<Extension> {
        vec![Extension::new("badsh", "bad")]
    }

    fn template_extensions(&self) -> Vec<Extension> {
        vec![Extension::new("badpage", "bad")]
    }

    fn libraries(&self) -> Vec<LibraryFile> {
        let table = "[[stub]]\nfile = \"tools.bad\"\nmodules = [\"tools\"]\n";
        vec![LibraryFile::new("tools.toml", table), LibraryFile::new("tools.bad", "hammer")]
    }

    fn encoding(&self, head: &[u8]) -> Option<String> {
        head.starts_with(b"latin").then(|| "latin1".into())
    }

    fn is_built(&self, path: &str, text: &str) -> bool {
        path.starts_with("out/") && text.starts_with("bundle")
    }

    fn policy(&self) -> Policy {
        specimen::policy()
    }

    fn prelude(&self) -> Vec<Prelude> {
        vec![Prelude::new("std", "std.bad", "print")]
    }

    fn extract(&self, _path: &str, text: &str) -> Result<Facts, LanguageError> {
        let order = text.lines().next().unwrap_or_default();
        crash(order);
        let mut facts = FactsBuilder::new();
        match order {
            "specimen" => return Ok(specimen::facts()),
            "refuse" => return Err(LanguageError::new("\x1b[2Jnot today")),
            "oversize" => facts.set_summary("x".repeat(32 << 20)),
            "bad-index" => facts.site(SiteKind::Call, TermId::new(999), None, line(1)),
            "bad-range" => facts.site(SiteKind::Call, TermId::UNKNOWN, None, line(999)),
            "long-names" => long_names(&mut facts),
            name => _ = function(&mut facts, name, None),
        }
        for (specifier, number) in text.lines().zip(1..).skip(1) {
            let module = facts.module(specifier);
            facts.site(SiteKind::Import, module, None, line(number));
        }
        Ok(facts.finish())
    }

    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        Ok(requests.iter().flat_map(|request| locate(request, tree)).collect())
    }

    fn packages(
        &self,
        paths: &[&str],
        tree: &dyn Tree,
    ) -> Result<Vec<Option<String>>, LanguageError> {
        let manifest = tree.files_named("package.name").pop();
        let name = manifest.and_then(|path| tree.read(&path)).map(|name| name.to_string());
        Ok(vec![name; paths.len()])
    }
}

fn locate(request: &ModuleRequest<'_>, tree: &dyn Tree) -> Vec<Located> {
    let specifier = request.specifier;
    crash(specifier);
    match specifier.split_once(' ').unwrap_or((specifier, "")) {
        ("specimen", index) => specimen::locations().drain(..).skip(index.len()).take(1).collect(),
        ("no-answer", _) => Vec::new(),
        ("pester", _) => loop {
            tree.is_folder("");
        },
        ("read", path) => vec![Located::Scope(tree.read(path).unwrap_or_default().to_string())],
        ("ignored", path) => {
            vec![Located::Scope(tree.read_ignored(path).unwrap_or_default().to_string())]
        }
        ("below", folder) => vec![Located::Files(tree.files_below(folder))],
        ("real", path) => vec![Located::Scope(tree.real_path(path))],
        ("context", _) => vec![Located::Scope(request.context.into())],
        ("report", path) => {
            tree.read(path);
            tree.report(path, 2, "\x1b[2Jit does not parse");
            vec![Located::Missing]
        }
        ("files", path) => vec![Located::Files(vec![path.into()])],
        ("folder", path) => vec![Located::Package { file: None, folders: vec![path.into()] }],
        _ => vec![Located::File(specifier.into())],
    }
}

fn crash(order: &str) {
    match order {
        "loop" => loop {
            black_box(());
        },
        "allocate" => loop {
            black_box(Vec::<u8>::with_capacity(16 << 20)).leak();
        },
        "recurse" => _ = recurse(0),
        "trap" => std::process::abort(),
        "panic" => panic!("on purpose"),
        _ => {}
    }
}

/// It keeps nothing in linear memory, so it is the native stack that runs out.
fn recurse(depth: u32) -> u32 {
    static NEXT: fn(u32) -> u32 = recurse;
    // SAFETY: the pointer is that of a static.
    let next = unsafe { std::ptr::read_volatile(&raw const NEXT) };
    next(depth.wrapping_add(1)) ^ depth
}

/// Small facts whose qualified names would fill the memory of the host.
fn long_names(facts: &mut FactsBuilder) {
    let name = "x".repeat(4000);
    let innermost = (0..50).fold(None, |parent, _| Some(function(facts, &name, parent)));
    for _ in 0..100 {
        function(facts, "f", innermost);
    }
}

fn function(facts: &mut FactsBuilder, name: &str, parent: Option<DefId>) -> DefId {
    let span = Span { name: line(1), start_line: 1, end_line: 1 };
    let name = facts.name(name);
    facts.define(Def::new(name, DefKind::Function, parent, span))
}

fn line(line: u32) -> Position {
    Position { line, column: 0 }
}
