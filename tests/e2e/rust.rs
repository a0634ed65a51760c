//! What the commands make of Rust's names, tests and macros, and that its blocks stay fresh.

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};

use crate::repo;
use crate::scan::support::{assert_same_graph, clean_export};

const SHOP: &str = r#"
    --- Cargo.toml
    [package]
    name = "jam-shop"
    edition = "2024"
    --- src/lib.rs
    pub mod shelf;
    pub fn offered() {}
    pub(crate) fn forgotten() {}
    #[unsafe(no_mangle)]
    extern "C" fn linked() {}
    --- src/shelf.rs
    use super::*;
    pub struct Jar { #[serde(default = "usual")] pub size: u8 }
    fn usual() -> u8 { 1 }
    impl Jar {
        /// See fill.
        pub fn fill(&mut self) { let fill = 1; self.size += fill; println!("cannot fill the jar {fill}") }
        pub fn push(&self) { vec![self.size].push(1) }
        fn idle(&self) {}
    }
    impl Drop for Jar { fn drop(&mut self) {} }
    #[cfg(test)]
    mod tests {
        fn helper() {}
        #[tokio::test]
        async fn fills() { assert_eq!(super::Jar { size: 1 }.fill(), ()) }
    }
    --- src/main.rs
    fn main() { jam_shop::shelf::Jar { size: 2 }.push() }
"#;

#[test]
fn a_method_is_found_as_rust_spells_it() {
    let repo = repo(SHOP);
    let names = ["Jar.fill", "Jar::fill", "crate::shelf::Jar::fill", "jam_shop::shelf::Jar::fill"];
    for name in names {
        assert_has(&repo.ok(&["callers", name]), &["method Jar.fill(&mut self)", "tests.fills"]);
    }
    repo.fails(1, &["callers", "jam_shop::till::Jar::fill"]);
}

#[test]
fn comments_strings_locals_and_calls_into_std_leave_nothing_open() {
    let repo = repo(SHOP);
    assert_has(&repo.ok(&["callers", "Jar::fill"]), &["1 call", "nothing is open"]);
    assert_has(&repo.ok(&["callers", "Jar::push"]), &["1 call", "nothing is open"]);
    assert_has(&repo.ok(&["usedby", "Jar::size"]), &["4 uses", "3 writes", "nothing is open"]);
    assert_has(&repo.ok(&["callers", "usual"]), &["1 is open", "#[serde(default"]);
}

#[test]
fn tests_entry_points_and_the_public_are_known() {
    let repo = repo(SHOP);
    assert_has(&repo.ok(&["unused"]), &["2 unused definitions", "forgotten", "Jar.idle"]);
    assert_has(&repo.ok(&["unused", "--public"]), &["3 unused definitions", "offered"]);
    assert_has(&repo.ok(&["impact", "Jar::fill"]), &["1 test", "tests.fills"]);
    assert_lacks(&repo.ok(&["callers", "Jar::fill", "--no-tests"]), &["tests.fills"]);
    assert_has(&repo.ok(&["overview"]), &["Entry points: src/main.rs"]);
    assert_eq!(repo.json(&["cycles"])["modules"], 0);
    assert_eq!(repo.json(&["cycles", "--all"])["modules"], 2);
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
fn a_new_block_concerns_only_those_who_ask_for_its_members() {
    let repo = repo("--- src/lib.rs\nmod jar; mod lid; mod opens; mod seals;\n");
    repo.write("src/jar.rs", "pub struct Jar; impl Jar { pub fn seal(&self) {} }");
    repo.write("src/lid.rs", "");
    repo.write("src/opens.rs", "fn run(jar: crate::jar::Jar) { jar.open() }");
    repo.write("src/seals.rs", "fn run(jar: crate::jar::Jar) { jar.seal() }");
    repo.ok(&["build"]);
    let calls = |name: &str| assert_has(&repo.ok(&["callers", name]), &["1 call"]);

    assert_eq!(edit(&repo, "src/lid.rs", "impl crate::jar::Jar { pub fn open(&self) {} }"), 2);
    calls("Jar::open");
    edit(&repo, "src/lid.rs", "pub type Glass = crate::jar::Jar;");
    edit(&repo, "src/more.rs", "impl crate::lid::Glass { pub fn open(&self) {} }");
    calls("Glass::open");
    edit(&repo, "src/more.rs", "pub trait Open { fn open(&self) {} } impl<T> Open for T {}");
    edit(&repo, "src/lib.rs", "mod jar; mod lid; mod more; mod opens; mod seals; use more::Open;");
    edit(&repo, "src/opens.rs", "use super::*; fn run(jar: jar::Jar) { jar.open() }");
    calls("Open::open");
    edit(&repo, "src/lid.rs", "impl crate::Open for crate::jar::Jar { fn open(&self) {} }");
    calls("src/lid.rs::Jar.open");
}

#[test]
fn an_update_follows_a_moved_mod_and_a_changed_manifest() {
    let manifest = |name: &str, more: &str| {
        format!("\u{feff}[package]\r\nname = \"{name}\"\r\nedition = \"2021\"\r\n{more}")
    };
    let repo = repo("--- app/src/till.rs\nfn run() { crate::name(); jars::make() }\n");
    for name in ["old", "new"] {
        repo.write(&format!("{name}/Cargo.toml"), manifest("jars", ""));
        repo.write(&format!("{name}/src/lib.rs"), "pub fn make() {}");
    }
    repo.write("app/src/lib.rs", "mod till; fn name() {}");
    repo.write("app/src/main.rs", "fn name() {}");
    let calls = |name: &str| assert_has(&repo.ok(&["callers", name]), &["1 call"]);
    for name in ["old", "new"] {
        let dependency = format!("[dependencies]\r\njars = {{ path = \"../{name}\" }}");
        edit(&repo, "app/Cargo.toml", &manifest("app", &dependency));
        calls(&format!("{name}/src/lib.rs::make"));
    }
    calls("app/src/lib.rs::name");
    edit(&repo, "app/src/lib.rs", "fn name() {}");
    edit(&repo, "app/src/main.rs", "mod till; fn name() {}");
    calls("app/src/main.rs::name");

    repo.write("app/Cargo.toml", "[package]\nname = ");
    assert_has(&repo.ok(&["info", "--skipped"]), &["app/Cargo.toml"]);
}

#[test]
fn a_review_finds_the_callers_of_what_is_gone() {
    let repo = repo("--- src/lib.rs\nmod jar; mod till;\n");
    repo.write("src/jar.rs", "pub struct Jar;\nimpl Jar {\npub fn new() {}\n}\npub fn fill() {}\n");
    let till = "use crate::jar::{Jar, fill};\nfn make() { Jar::new() }\nfn run() { fill() }\n";
    repo.write("src/till.rs", till);
    repo.git(&["init", "--quiet", "--initial-branch=main"]);
    repo.git(&["add", "--all"]);
    repo.git(&["commit", "--quiet", "--message", "work"]);
    repo.write("src/jar.rs", "pub struct Jar;\n");
    let review = repo.run(&["impact", "--diff"]).stdout;
    assert_has(&review, &["Jar::new()", "fn run() { fill() }"]);
}

#[test]
fn code_that_is_nested_or_repeated_without_end_costs_only_itself() {
    let repo = repo("--- src/lib.rs\nfn check() {}\nfn run() { check() }\n");
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(3000), close.repeat(3000));
    repo.write("src/calls.rs", format!("fn f() {{ {} }}", nested("m!(", ")")));
    repo.write("src/blocks.rs", format!("fn f() {{ {} }}", nested("{", "}")));
    repo.write("src/uses.rs", format!("use {};", nested("a::{b, ", "}").replace('1', "c")));
    repo.write(
        "src/rings.rs",
        "type A = B; type B = A; trait T: T {} use C as D; use D as C;
        struct P; impl std::ops::Deref for P { type Target = P; }
        fn f(a: A, t: impl T, c: C, p: P) { a.go(); t.go(); c.go(); p.go() }",
    );
    assert_has(&repo.ok(&["callers", "check"]), &["1 call"]);
    assert_has(&repo.ok(&["info", "--skipped"]), &["src/blocks.rs", "nested"]);
}
