//! A file with many `export *` is searched through a table, which must stay fresh and in proportion.

use ctxgraph_tests::repo::{Repo, assert_has};

use crate::repo;
use crate::scan::support::{assert_same_graph, clean_export};

/// Each `use/uN.ts` calls the function of `lib/mN.ts` through `lib/index.ts`.
fn barrel(size: usize) -> Repo {
    let repo = repo("--- late.ts\nimport { late } from './lib'\nlate()\n");
    let mut index = String::new();
    for n in 0..size {
        index += &format!("export * from './m{n}'\n");
        repo.write(&format!("lib/m{n}.ts"), format!("export function f{n}() {{}}"));
        repo.write(&format!("use/u{n}.ts"), format!("import {{ f{n} }} from '../lib'\nf{n}()"));
    }
    repo.write("lib/index.ts", &index);
    repo.ok(&["build"]);
    repo
}

/// How many files an edit has resolved again, once the graph is known to equal a clean build.
#[track_caller]
fn edit(repo: &Repo, path: &str, text: &str) -> u64 {
    repo.write(path, text);
    let resolved = repo.json(&["build"])["resolved"].as_u64().unwrap();
    assert_same_graph(&repo.export(), &clean_export(repo), path);
    resolved
}

#[test]
fn an_export_behind_a_barrel_concerns_only_the_importers_of_its_name() {
    let repo = barrel(20);
    assert_eq!(edit(&repo, "lib/m3.ts", "export function f3() {}\nexport function late() {}"), 2);
    assert_has(&repo.ok(&["callers", "late"]), &["1 call"]);
    assert_eq!(edit(&repo, "lib/m0.ts", "export function f0() {}\nexport function f9() {}"), 2);
    assert_has(&repo.ok(&["callers", "lib/m0.ts::f9"]), &["1 call"]);
    assert_eq!(edit(&repo, "other/f5.ts", "export function f5() {}"), 1);
}

#[test]
fn a_new_wildcard_behind_a_barrel_is_followed() {
    let repo = barrel(10);
    edit(&repo, "far/late.ts", "export function late() {}");
    assert_has(&repo.ok(&["callers", "far/late.ts::late"]), &["0 calls"]);
    edit(&repo, "lib/m3.ts", "export function f3() {}\nexport * from '../far/late'");
    assert_has(&repo.ok(&["callers", "far/late.ts::late"]), &["1 call"]);
    edit(&repo, "far/late.ts", "export function early() {}");
}

#[test]
fn a_file_sees_its_own_many_wildcards_through_the_table() {
    let repo = repo("");
    let stars: String = (0..10).map(|n| format!("from lib.m{n} import *\n")).collect();
    (0..10).for_each(|n| repo.write(&format!("lib/m{n}.py"), format!("def f{n}(): ...")));
    edit(&repo, "all.py", &format!("{stars}f3()\nlate()\n"));
    assert_has(&repo.ok(&["callers", "f3"]), &["1 call"]);
    // The later import wins.
    assert_eq!(edit(&repo, "lib/m7.py", "def f3(): ...\ndef late(): ..."), 2);
    assert_has(&repo.ok(&["callers", "lib/m7.py::f3"]), &["1 call"]);
    assert_has(&repo.ok(&["callers", "late"]), &["1 call"]);
}

#[test]
fn what_a_framework_imports_by_itself_stays_fresh() {
    let repo = repo(
        "--- nuxt.config.ts\nexport default {}\n--- pages/a.ts\nuseA(); useFar()\n\
         --- composables/a.ts\nexport const a = 1\n--- far/b.ts\nexport function useFar() {}",
    );
    repo.ok(&["build"]);
    edit(&repo, "composables/a.ts", "export function useA() {}");
    assert_has(&repo.ok(&["callers", "useA"]), &["1 call"]);
    edit(&repo, "composables/a.ts", "export * from '../far/b'");
    assert_has(&repo.ok(&["callers", "useFar"]), &["1 call"]);
}

#[cfg(feature = "rust")]
#[test]
fn many_globs_of_rust_stay_fresh() {
    let repo = repo("--- Cargo.toml\n[package]\nname = \"a\"");
    let globs: String = (0..10).map(|n| format!("mod m{n}; pub use m{n}::*;\n")).collect();
    (0..10).for_each(|n| repo.write(&format!("src/m{n}.rs"), format!("pub fn f{n}() {{}}")));
    repo.write("src/user.rs", "use crate::*;\nfn run() { f3(); late(); crate::hidden() }");
    edit(&repo, "src/lib.rs", &format!("mod user;\n{globs}"));
    assert_has(&repo.ok(&["callers", "f3"]), &["1 call"]);
    edit(&repo, "src/m7.rs", "pub fn late() {}\nfn hidden() {}");
    assert_has(&repo.ok(&["callers", "late"]), &["1 call"]);
    assert_has(&repo.ok(&["callers", "hidden"]), &["0 calls"]);
}
