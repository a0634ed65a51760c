//! `unused`: what is listed, and what something out of sight may use.

use ctxgraph_tests::repo::{Repo, assert_has};

use crate::repo;

fn unused(repo: &Repo, flags: &[&str]) -> Vec<String> {
    let answer = repo.json(&[&["unused"], flags].concat());
    let items = answer["unused"]["items"].as_array().unwrap().iter();
    items.map(|it| it["qualified_name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn what_a_library_a_base_or_a_string_may_call_is_set_aside() {
    let repo = repo(
        r#"
        --- run.py
        from work import Cart, Job, Walker
        import settings; Cart().size; Cart().add(); Cart().drop(); Cart().walk(Job(), Walker().visit(1))
        --- work.py
        import signals, threading
        __version__ = "1"
        LIMIT = 3
        def dead(n): return dead(n - 1)
        def tested(): ...
        def configured(): ...
        @signals.receiver
        def on_save(): ...
        class Lonely:
            def one(self): return Lonely()
        class Cart:
            class Meta: ...
            def __eq__(self, other): ...
            def add(self): ...
            def drop(self): ...
            def walk(self, a, b): ...
            @property
            def size(self): ...
            @size.setter
            def size(self, to): ...
            def forgotten(self): ...
        class Job(threading.Thread):
            def _bootstrap(self): ...
        class Walker:
            def visit(self, node): return getattr(self, "_visit_" + node)
            def _visit_name(self): ...
        --- settings.py
        from importlib import import_module
        import work
        import_module("plugged")
        --- plugged.py
        HOOKS = []
        --- test_work.py
        from work import tested
        def test_it(): tested()
        --- jobs.yaml
        nightly: work.configured
        "#,
    );
    assert_eq!(unused(&repo, &[]), ["LIMIT", "dead", "Lonely", "Cart.forgotten"]);
    assert_has(&repo.ok(&["unused"]), &["4  function dead", "set aside: 1 with an open mention"]);
}

#[test]
fn what_a_package_offers_is_public() {
    let repo = repo(
        r#"
        --- package.json
        {"name": "tools", "main": "src/index.ts"}
        --- src/index.ts
        export * from './saws'
        export { Drill } from './drill'
        export function version() {}
        function leftover() {}
        --- src/saws.ts
        export function saw() {}
        --- src/drill.ts
        export class Drill { spin() { this.turn() } turn() {} private rust() {} }
        export function spare() {}
        --- demo.ts
        import { Drill } from './src'
        new Drill()
        --- pages/about.tsx
        function About() {}
        export default About
        "#,
    );
    assert_eq!(unused(&repo, &[]), ["Drill.rust", "spare", "leftover"]);
    assert_eq!(repo.json(&["unused"])["unimported"]["items"][0], "pages/about.tsx");
    assert_eq!(unused(&repo, &["--public", "src/saws.ts"]), ["saw"]);
    assert_eq!(unused(&repo, &["--public", "pages"]), ["About"]);
}

#[test]
fn go_keeps_its_entry_points_and_what_may_fit_an_interface_from_outside() {
    let repo = repo(
        r#"
        --- go.mod
        module x.io/m
        --- main.go
        package main
        import ("x.io/m/hooks"; "far.io/web")
        func init() {}
        func main() { web.Use(hooks.Audit{}) }
        func Stale() {}
        --- hooks/hooks.go
        package hooks
        type Audit struct{}
        func (Audit) Before() {}
        func (Audit) note() {}
        func Unasked() {}
        --- client/client.go
        package client
        func Dial() {}
        func retry() {}
        "#,
    );
    assert_eq!(unused(&repo, &[]), ["retry", "Audit.note", "Unasked", "Stale"]);
}
