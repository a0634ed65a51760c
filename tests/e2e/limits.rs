//! Code that is huge, deep or circular. Each case is large enough that time beyond its size, or one
//! stack frame for each step, would stop the test.

mod mangled;
mod proportion;
mod work;

use ctxgraph_tests::repo::{Repo, assert_has};

use crate::repo;
use crate::scan::support::{assert_whole, calls_to};

const MANY: usize = 10_000;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// Each file must be in the graph or be refused by name, and its neighbour must not suffer.
#[track_caller]
fn assert_survives(files: &[(&str, String)]) {
    let repo = repo("--- plain.py\ndef f(): ...\nf()\n");
    files.iter().for_each(|(path, text)| repo.write(path, text));
    let export = whole_export(&repo);
    assert_eq!(calls_to(&export, "plain.py::f"), 1);
    let skipped = repo.ok(&["info", "--skipped"]);
    for (path, _) in files.iter().filter(|(path, _)| !export.contains(&format!("\"file:{path}\"")))
    {
        assert_has(&skipped, &[path]);
    }
    assert!(!skipped.contains("crashed") && !skipped.contains("invalid facts"), "{skipped}");
}

#[track_caller]
fn whole_export(repo: &Repo) -> String {
    let export = repo.export();
    assert_whole(&export);
    export
}

#[test]
fn deep_nesting_is_read_or_refused() {
    for depth in [150, 50_000] {
        let nest =
            |open: &str, core: &str, close: &str| open.repeat(depth) + core + &close.repeat(depth);
        let blocks = lines(depth.min(1500), |n| format!("{}def f{n}():", " ".repeat(n)));
        assert_survives(&[
            ("brackets.py", format!("x = {}\n", nest("[(", "f()", ")]"))),
            ("blocks.py", format!("{blocks}{}pass\n", " ".repeat(1501))),
            ("lambdas.py", format!("x = {}\n", nest("lambda: ", "1", ""))),
            ("calls.js", nest("f(", "1", ")")),
            ("functions.js", nest("function f() {", "f()", "}")),
            ("objects.js", format!("x = {}", nest("{a: ", "1", "}"))),
            ("types.ts", format!("type T = {}", nest("Array<", "T", ">"))),
            ("markup.tsx", format!("x = {}", nest("<A>", "", "</A>"))),
            ("blocks.go", format!("package a\nfunc f() {}\n", nest("{", "f()", "}"))),
            ("types.go", format!("package a\ntype T {}\n", nest("[]*", "T", ""))),
        ]);
    }
}

#[test]
fn a_line_of_four_megabytes_is_indexed() {
    let repo = repo("");
    let long = "word ".repeat(800_000);
    repo.write("a.py", format!("def f(x='{long}'): ...\nf()\n"));
    repo.write("a.go", format!("package a\n// {long}\nfunc f() {{ f() }}\n"));
    let filler = "x".repeat(400);
    let functions: String =
        (0..MANY).map(|n| format!("function g{n}(){{f('{filler}')}}")).collect();
    // As JavaScript it would be minified code, which is no source.
    repo.write("a.ts", format!("function f(){{}}{functions}"));
    let export = whole_export(&repo);
    assert_eq!(["a.py::f", "a.go::f", "a.ts::f"].map(|id| calls_to(&export, id)), [1, 1, MANY]);
    assert!(export.lines().all(|line| line.len() < 4000));
}

#[test]
fn a_chain_of_functions_keeps_its_type_to_the_end() {
    let repo = repo("");
    let chain = lines(MANY, |n| format!("def f{n}(): return f{}()", n + 1));
    repo.write(
        "a.py",
        format!("class A:\n  def end(self): ...\n{chain}def f{MANY}(): return A()\nf0().end()\n"),
    );
    let chain = lines(MANY, |n| format!("const f{} = f{n};", n + 1));
    repo.write("a.js", format!("function f0() {{}}\n{chain}f{MANY}();"));
    let export = whole_export(&repo);
    assert_eq!((calls_to(&export, "A.end"), calls_to(&export, "a.js::f0")), (1, 1));
    assert_has(&repo.ok(&["impact", &format!("a.py::f{MANY}")]), &["f9999"]);
}

#[test]
fn a_chain_of_calls_in_one_expression_is_read_or_refused() {
    let chain = ".next()".repeat(MANY);
    assert_survives(&[
        ("a.py", format!("class A:\n  def next(self): return self\nA(){chain}\n")),
        ("a.ts", format!("class A {{ next(): A {{ return this }} }}\nnew A(){chain}\n")),
        ("a.go", format!("package a\ntype A int\nfunc (a A) next() A {{ return a{chain} }}\n")),
        ("sum.js", format!("x = f(){}", " + f()".repeat(MANY))),
    ]);
}

#[test]
fn namesakes_stay_apart() {
    let repo = repo("");
    repo.write("a.py", lines(MANY, |n| format!("class C{n}:\n  def run(self): ...\nC{n}().run()")));
    repo.write("again.py", lines(MANY, |_| "def run(x): x.run()".into()));
    let types = lines(MANY, |n| format!("type T{n} int\nfunc (t T{n}) Run() {{ t.Run() }}"));
    repo.write("a.go", format!("package a\ntype Runner interface {{ Run() }}\n{types}"));
    let export = whole_export(&repo);
    assert_eq!((calls_to(&export, "C77.run"), calls_to(&export, "T77.Run")), (1, 1));
    assert_eq!(export.matches("\"kind\":\"implements\"").count(), MANY);
    assert!(repo.fails(1, &["callers", "run"]).lines().count() < 200);
}

#[test]
fn cycles_end() {
    const RING: usize = 300;
    let repo = repo("");
    let next = |n: usize| (n + 1) % RING;
    for n in 0..RING {
        let to = next(n);
        repo.write(
            &format!("m{n}.py"),
            format!("from m{to} import *\nfrom m{to} import lost\ndef f{n}(): lost()\n"),
        );
        repo.write(
            &format!("m{n}.ts"),
            format!("export * from './m{to}';\nexport function f{n}() {{}}\n"),
        );
        repo.write(
            &format!("config{n}.json"),
            format!(r#"{{"extends": ["./config{to}.json", "./config{to}.json"]}}"#),
        );
    }
    repo.write("tsconfig.json", r#"{"extends": "./config0.json"}"#);
    repo.write("use.py", "from m1 import f0\nf0()\n");
    repo.write("use.ts", "import { f0, lost } from './m1'; import 'alias';\nf0(); lost();\n");
    repo.write(
        "bases.py",
        lines(RING, |n| format!("class C{n}(C{}):\n  def f(self): self.g()", next(n))),
    );
    let ring = |n| {
        format!(
            "class C{n} extends C{0} {{ f(a: A{n}) {{ this.g(); a.g() }} }} type A{n} = A{0}",
            next(n)
        )
    };
    repo.write("bases.ts", lines(RING, ring));
    let ring = |n| {
        format!(
            "type S{n} struct{{ *S{0} }}\ntype A{n} = A{0}\ntype I{n} interface{{ I{0} }}",
            next(n)
        )
    };
    repo.write(
        "a.go",
        format!(
            "package a\n{}func f(s S0, a A0, i I0) {{ s.g(); a.g(); i.g() }}\n",
            lines(RING, ring)
        ),
    );
    let export = whole_export(&repo);
    assert_eq!((calls_to(&export, "m0.py::f0"), calls_to(&export, "m0.ts::f0")), (1, 1));
}

#[test]
fn the_impact_on_a_long_line_of_overrides_is_found_in_one_pass() {
    let repo = repo("");
    let count = MANY / 2;
    let line = lines(count, |n| format!("class C{}(C{n}):\n  def run(self): super().run()", n + 1));
    repo.write("a.py", format!("class C0:\n  def run(self): ...\n{line}"));
    assert_eq!(repo.json(&["impact", "C0.run"])["implementations"]["total"], count);
}

#[test]
fn each_of_very_many_overloads_is_found_by_its_string() {
    let count = 2_000;
    let overloads = lines(count, |n| format!("declare function on(name: 'k{n}'): R{n};"));
    let uses = lines(count, |n| format!("class R{n} {{ go() {{}} }} on('k{n}').go();"));
    let repo = repo("--- other.ts\n");
    repo.write("a.ts", format!("export {{}}\n{overloads}{uses}"));
    let export = whole_export(&repo);
    for n in [0, count / 2, count - 1] {
        assert_eq!(calls_to(&export, &format!("a.ts::R{n}.go")), 1, "R{n}");
    }
}

#[test]
fn a_large_module_of_angular_and_many_spreads_lose_no_member() {
    let (repo, count) = (repo(""), 300);
    let head = "import { Component, Directive, NgModule } from '@angular/core';";
    let directives =
        lines(count, |n| format!("@Directive({{ selector: 'c-{n}' }}) class C{n} {{}}"));
    let page = "@Component({ template: `<c-0></c-0><c-299></c-299>` }) class Page {}";
    let listed = lines(count, |n| format!("C{n},"));
    let module = format!("@NgModule({{ declarations: [Page, {listed}] }}) export class All {{}}");
    repo.write("a.ts", format!("{head}\n{directives}{page}\n{module}\n"));
    let parts = lines(count, |n| format!("const p{n} = {{ f{n}() {{}} }};"));
    let spreads = lines(count, |n| format!("...p{n},"));
    repo.write("b.js", format!("{parts}const all = {{ {spreads} }};\nall.f0(); all.f299();\n"));
    let export = whole_export(&repo);
    for id in ["a.ts::C0", "a.ts::C299", "p0.f0", "p299.f299"] {
        assert_eq!(calls_to(&export, id), 1, "{id}");
    }
}

#[test]
fn flow_stops_at_its_budget_and_leaves_the_rest_unknown() {
    let classes = lines(60, |n| format!("class C{n}: ...\nuse(C{n}())"));
    let calls = lines(4 * MANY, |n| format!("  x.m{n}()"));
    let ends = "class Ends:\n  def first(self): ...\n  def last(self): ...\nuse(Ends())";
    let repo = repo("--- other.py\n");
    repo.write("a.py", format!("def use(x):\n  x.first()\n{calls}  x.last()\n{classes}{ends}\n"));
    assert_eq!(repo.json(&["callers", "Ends.first"])["calls"]["total"], 1);
    let last = repo.json(&["callers", "Ends.last"]);
    assert_eq!(last["calls"]["total"], 0);
    assert_eq!(last["unresolved"][0]["total"], 1);
}
