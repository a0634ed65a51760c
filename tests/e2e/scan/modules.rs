//! The files and imports that need more than the fixtures' tree in memory: scripts, bundles, links,
//! ignored configurations, and the places of a notebook.

use ctxgraph_tests::repo::{Repo, assert_has};
use serde_json::json;

use super::support::{assert_same_graph, calls_to, clean_export, files};
use crate::fresh::settle;
use crate::repo;

/// Lets the index take in the tree as it is, so that the next edit is an update.
fn settled(repo: &Repo) {
    settle(repo);
    repo.export();
}

#[test]
fn a_file_without_an_extension_is_source_if_its_first_line_says_so() {
    let repo = repo(
        "
        --- lib.py
        def wind(): ...
        --- lib.ts
        export function tick(times: number) {}
        --- bin/cli
        #!/usr/bin/env python3.12
        from lib import wind
        wind()
        --- bin/clock
        #!/usr/bin/env -S npx tsx
        import { tick } from '../lib';
        const times: number = 2;
        tick(times);
        --- bin/deploy
        #!/bin/sh
        --- NOTES
        ",
    );
    assert_eq!(files(&repo), ["bin/cli", "bin/clock", "lib.py", "lib.ts"]);
    assert_eq!([calls_to(&repo.export(), "::wind"), calls_to(&repo.export(), "::tick")], [1, 1]);
    assert_has(&repo.ok(&["info"]), &["damaged     0 files"]);

    settled(&repo);
    repo.write("NOTES", "#!/usr/bin/node\n");
    repo.write("bin/cli", "#!/bin/sh\n");
    assert_eq!(files(&repo), ["NOTES", "bin/clock", "lib.py", "lib.ts"]);
    assert_same_graph(&repo.export(), &clean_export(&repo), "after first lines changed");
    repo.ok(&["build", "--extensions", "ts"]);
    assert_eq!(files(&repo), ["bin/clock", "lib.ts"]);
}

#[test]
fn a_bundle_is_skipped_unless_it_is_included() {
    let repo =
        repo("--- src/a.js\n--- static/app.js\n/******/ (() => { // webpackBootstrap\n})()\n");
    repo.write("public/vendor.js", "function a(e){return e}".repeat(99));
    assert_eq!(files(&repo), ["src/a.js"]);
    assert_has(&repo.ok(&["info", "--skipped"]), &["static/app.js  a bundle", "public/vendor.js"]);

    repo.write(".ctxgraph/config.toml", "[graph]\ninclude = ['static/']\n");
    assert_eq!(files(&repo), ["src/a.js", "static/app.js"]);
    repo.remove(".ctxgraph/config.toml");
    assert_eq!(files(&repo), ["src/a.js"]);
}

#[cfg(unix)]
#[test]
fn an_import_through_a_link_leads_to_the_real_file() {
    use std::os::unix::fs::symlink;

    let repo = repo(
        "
        --- common/__init__.py
        --- common/money.py
        def pay(): ...
        --- common/time.ts
        export function now() {}
        --- other/time.ts
        export function now() {}
        --- common/ids.go
        package common
        func New() {}
        --- svc/go.mod
        module a.io/svc
        --- svc/main.go
        package main
        import \"a.io/svc/shared\"
        func main() { common.New() }
        --- svc/main.py
        from shared import money
        money.pay()
        --- svc/main.ts
        import { now } from './clock';
        now();
        ",
    );
    symlink("../common", repo.path("svc/shared")).unwrap();
    symlink("shared/time.ts", repo.path("svc/clock.ts")).unwrap();
    let export = repo.export();
    let targets = ["common/money.py::pay", "common/time.ts::now", "common/ids.go::New"];
    assert_eq!(targets.map(|target| calls_to(&export, target)), [1, 1, 1]);
    assert_has(&repo.ok(&["info"]), &["skipped     0 files"]);

    settled(&repo);
    repo.remove("svc/clock.ts");
    symlink("../other/time.ts", repo.path("svc/clock.ts")).unwrap();
    assert_eq!(calls_to(&repo.export(), "other/time.ts::now"), 1);
}

#[test]
fn a_tsconfig_may_extend_an_ignored_file() {
    let repo = repo(
        "
        --- .gitignore
        .generated
        --- tsconfig.json
        {\"extends\": \"./.generated/paths\"}
        --- a.ts
        import { f } from '@lib'; f();
        --- one.ts
        export function f() {}
        --- two.ts
        export function f() {}
        ",
    );
    let paths = |to: &str| json!({"compilerOptions": {"paths": {"@lib": [to]}}}).to_string();
    let calls = || ["one.ts::f", "two.ts::f"].map(|target| calls_to(&repo.export(), target));
    for (to, expected) in [("../one", [1, 0]), ("../two", [0, 1])] {
        settled(&repo);
        repo.write(".generated/paths.json", paths(to));
        assert_eq!(calls(), expected);
    }
    repo.remove(".generated/paths.json");
    assert_eq!(calls(), [0, 0]);

    #[cfg(unix)]
    {
        repo.write("../theirs.json", paths("../one"));
        std::os::unix::fs::symlink("../../theirs.json", repo.path(".generated/paths.json"))
            .unwrap();
        assert_eq!(calls(), [0, 0], "a link out of the repository was followed");
    }
}

#[test]
fn aliases_and_auto_imports_stay_fresh() {
    let repo = repo(
        "
        --- nuxt.config.ts
        export default { alias: { lib: './one' } };
        --- plugins/a.ts
        import { f } from 'lib'; f(); useCart();
        --- one.ts
        export function f() {}
        --- two.ts
        export function f() {}
        ",
    );
    settled(&repo);
    repo.write("composables/cart.ts", "export function useCart() {}");
    assert_eq!(calls_to(&repo.export(), "::useCart"), 1);
    settled(&repo);
    repo.replace("nuxt.config.ts", "one", "two");
    repo.replace("composables/cart.ts", "useCart", "useBasket");
    assert_eq!(calls_to(&repo.export(), "two.ts::f"), 1);
    assert_same_graph(&repo.export(), &clean_export(&repo), "after the config changed");
}

#[test]
fn a_notebook_has_the_lines_and_columns_of_the_file_as_saved() {
    let repo = repo("--- soil.py\ndef acidity(text): ...\n");
    let notebook = json!({"cells": [
        {"cell_type": "markdown", "source": ["The acidity of the soil"]},
        {"cell_type": "code", "outputs": [{"text": ["acidity"]}], "source": [
            "from soil import acidity\n", "\n", "def north():\n", "    \"\\t\"; acidity(\"é\")"
        ]},
    ]});
    let saved = serde_json::to_string_pretty(&notebook).unwrap();
    repo.write("survey.ipynb", &saved);
    let (line, text) = (1..).zip(saved.lines()).find(|(_, it)| it.contains("acidity(")).unwrap();
    let answer = repo.json(&["callers", "acidity"]);
    let site = &answer["calls"]["items"][0];
    assert_eq!(site["lines"], json!([line]));
    assert_eq!(site["columns"], json!([text.find("acidity").unwrap() + 1]));
    assert_eq!(answer["mentions"]["open"]["total"], 0);
    assert_eq!(answer["mentions"]["prose"], 2);

    repo.write("r.ipynb", r#"{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}"#);
    repo.write("survey.ipynb", "{\n<<<<<<< HEAD\n");
    let skipped = repo.ok(&["info", "--skipped"]);
    assert_has(&skipped, &["its cells are in R", "survey.ipynb  python: line 2 is not valid JSON"]);
}
