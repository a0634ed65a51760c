//! `cycles`: which imports count, and in what order cycles come.

use ctxgraph_tests::repo::{Repo, assert_has};
use serde_json::Value;

use crate::repo;

/// Each cycle as the places of its imports.
fn cycles(repo: &Repo, flags: &[&str]) -> Vec<String> {
    let answer = repo.json(&[&["cycles"], flags].concat());
    let place = |it: &Value| format!("{}:{}", it["path"].as_str().unwrap(), it["line"]);
    let cycle = |it: &Value| {
        it["imports"].as_array().unwrap().iter().map(place).collect::<Vec<_>>().join(" ")
    };
    answer["cycles"]["items"].as_array().unwrap().iter().map(cycle).collect()
}

#[test]
fn imports_of_types_and_inside_functions_count_only_on_request() {
    let repo = repo(
        "
        --- a.py
        import b, c, d
        --- b.py
        from typing import TYPE_CHECKING
        if TYPE_CHECKING:
            import a
        --- c.py
        def later():
            import a
        --- d.py
        class Eager:
            import a
        --- web/hub.ts
        import './said'; import './unsaid'; import './lazy'; import './both'; import './passed'
        export class Hub {}
        --- web/said.ts
        import type { Hub } from './hub'
        --- web/unsaid.ts
        import { Hub } from './hub'
        export let hub: Hub
        --- web/lazy.ts
        export const load = [() => import('./hub')]
        --- web/both.ts
        import {
          Hub,
        } from './hub'
        export let hub: Hub = new Hub()
        --- web/passed.ts
        export type { Hub } from './hub'
        ",
    );
    assert_eq!(cycles(&repo, &[]), ["a.py:1 d.py:2", "web/both.ts:3 web/hub.ts:1"]);
    assert_eq!(cycles(&repo, &["--all"]).len(), 8);
    assert_has(
        &repo.ok(&["cycles"]),
        &["2 import cycles through 4 modules", "adds 6 more modules"],
    );
    assert_has(
        &repo.ok(&["cycles", "--all"]),
        &["b.py:3   import a   (types only)", "(runs later)"],
    );
}

#[test]
fn the_smallest_come_first_and_a_long_ring_comes_once() {
    let repo = repo("--- z/a.py\nfrom . import b\n--- z/b.py\nfrom . import a\n");
    (0..30).for_each(|n| repo.write(&format!("m{n}.py"), format!("import m{}\n", (n + 1) % 30)));
    let found = cycles(&repo, &[]);
    assert_eq!(found.iter().map(|it| it.split(' ').count()).collect::<Vec<_>>(), [2, 30]);
    assert_eq!(cycles(&repo, &["z"]), ["z/a.py:1 z/b.py:1"]);
    assert_has(&repo.fails(1, &["cycles", "nowhere"]), &["nowhere"]);
}

#[test]
fn the_tests_of_a_package_make_no_cycle() {
    let repo = repo(
        r#"
        --- go.mod
        module x.io/m
        --- a/a.go
        package a
        --- a/a_test.go
        package a
        import _ "x.io/m/b"
        --- b/b.go
        package b
        import _ "x.io/m/a"
        "#,
    );
    assert_eq!(cycles(&repo, &["--all"]), [""; 0]);
}
