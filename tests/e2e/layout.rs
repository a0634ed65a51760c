//! The files of the command line import each other in no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The path of a module from the crate's root: `["commands", "show"]`.
type Module = Vec<String>;

#[test]
fn no_files_of_the_command_line_import_each_other_in_a_circle() {
    let sources = modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(sources.len() > 40, "the sources were not found");
    assert_eq!(circles(&sources), Vec::<String>::new());
}

#[test]
fn a_circle_is_found_through_each_way_of_naming_a_module() {
    let source =
        |name: &str, text: &str| (name.split('/').map(String::from).collect(), text.into());
    let sources = BTreeMap::from([
        source("a", "mod b; fn run() { b::go() }"),
        source("a/b", "use crate::{c::{self, Thing}, d};"),
        source("c", "fn back() { super::a::run() }"),
        source("d", "// Not crate::a::run.\n#[cfg(test)]\nmod tests { use crate::a; }"),
    ]);
    assert_eq!(circles(&sources), ["a", "a::b", "c"]);
}

fn modules(root: &Path) -> BTreeMap<Module, String> {
    let files = ignore::Walk::new(root).map(|entry| entry.unwrap().into_path());
    let module = |file: std::path::PathBuf| {
        let path = file.strip_prefix(root).unwrap().with_extension("");
        let names = path.iter().map(|name| name.to_str().unwrap().to_owned());
        let module = names.filter(|name| name != "mod" && name != "main").collect();
        (module, std::fs::read_to_string(&file).unwrap())
    };
    files.filter(|file| file.extension().is_some_and(|it| it == "rs")).map(module).collect()
}

/// The modules that reach themselves by their imports.
fn circles(sources: &BTreeMap<Module, String>) -> Vec<String> {
    let imports: BTreeMap<_, _> = sources.keys().map(|it| (it, imports(it, sources))).collect();
    let reaches_itself = |start: &&Module| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![*start]);
        while let Some(next) = pending.pop() {
            pending.extend(imports[next].iter().filter(|other| seen.insert(*other)));
        }
        seen.contains(start)
    };
    sources.keys().filter(reaches_itself).map(|module| module.join("::")).collect()
}

/// The other modules that the code of one names, outside its comments and its tests.
fn imports(module: &Module, sources: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let code = sources[module].split("#[cfg(test)]\nmod tests").next().unwrap();
    let code: Vec<_> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let resolve = |path: Module| {
        let mut whole = module.clone();
        for name in path {
            match name.as_str() {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                "self" => {}
                _ => whole.push(name),
            }
        }
        while !sources.contains_key(&whole) && whole.pop().is_some() {}
        (sources.contains_key(&whole) && whole != *module).then_some(whole)
    };
    paths(&code.join("\n")).into_iter().filter_map(resolve).collect()
}

/// Every path with a `::` in it. `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths(code: &str) -> Vec<Module> {
    let tokens = regex::Regex::new(r"\w+::\{|\w+::|\w+|\}").unwrap();
    let (mut found, mut groups, mut path) = (Vec::new(), Vec::<Module>::new(), Module::new());
    for token in tokens.find_iter(code).map(|token| token.as_str()) {
        if token == "}" {
            groups.pop();
        } else {
            path.push(token.trim_end_matches([':', '{']).to_owned());
            if token.ends_with(':') {
                continue;
            } else if token.ends_with('{') {
                groups.push(path.clone());
            } else if path.len() > 1 {
                found.push(path);
            }
        }
        path = groups.last().cloned().unwrap_or_default();
    }
    found
}
