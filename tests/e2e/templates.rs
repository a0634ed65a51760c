//! A template is source for as long as a component names it, and follows what others register.

use ctxgraph_tests::repo::Repo;

use crate::repo;
use crate::scan::support::{assert_same_graph, calls_to, clean_export, files};

const ANGULAR: &str = r#"
    --- dial.ts
    import { Component } from "@angular/core";
    @Component({ templateUrl: "./dial.html" })
    export class Dial { rotate() {} stop() {} }
    --- dial.html
    <b (click)="rotate()"></b>
    --- index.html
    <b (click)="stop()"></b>
"#;

/// Updates the index, and gives the number of files that were resolved.
fn resolved(repo: &Repo) -> u64 {
    repo.json(&["build"])["resolved"].as_u64().unwrap()
}

/// Gives the export after checking it against a clean build.
#[track_caller]
fn checked_export(repo: &Repo) -> String {
    let export = repo.export();
    assert_same_graph(&export, &clean_export(repo), "after an edit");
    export
}

#[test]
fn an_html_file_is_source_while_a_component_names_it() {
    let repo = repo(ANGULAR);
    let calls =
        |repo: &Repo| ["Dial.rotate", "Dial.stop"].map(|f| calls_to(&checked_export(repo), f));
    assert_eq!(files(&repo), ["dial.html", "dial.ts"]);
    assert_eq!(calls(&repo), [1, 0]);

    repo.replace("dial.ts", "./dial.html", "index.html");
    assert_eq!(files(&repo), ["dial.ts", "index.html"]);
    assert_eq!(calls(&repo), [0, 1]);

    repo.replace("index.html", "stop", "rotate");
    assert_eq!(resolved(&repo), 1);
    assert_eq!(calls(&repo), [1, 0]);

    repo.replace("dial.ts", "rotate", "turn");
    assert_eq!(calls_to(&checked_export(&repo), "Dial.turn"), 0);
    repo.remove("index.html");
    assert_eq!(files(&repo), ["dial.ts"]);
    repo.write("index.html", "{{ turn() }}");
    assert_eq!(calls_to(&checked_export(&repo), "Dial.turn"), 1);
    repo.remove("dial.ts");
    assert_eq!(files(&repo), [""; 0]);
}

#[test]
fn a_component_follows_what_the_application_registers() {
    let repo = repo(
        r#"
        --- pages/Home.vue
        <template><app-icon /></template>
        --- pages/About.vue
        <template><p /></template>
        --- Flat.vue
        <template><i /></template>
        --- Round.vue
        <template><i /></template>
        "#,
    );
    let calls =
        |repo: &Repo| ["::Flat", "::Round"].map(|icon| calls_to(&checked_export(repo), icon));
    assert_eq!(calls(&repo), [0, 0]);
    repo.write("main.js", "import Icon from './Flat.vue'; app.component('AppIcon', Icon);");
    assert_eq!(calls(&repo), [1, 0]);
    repo.replace("main.js", "Flat", "Round");
    assert_eq!(resolved(&repo), 2, "only the page with the tag is resolved again");
    assert_eq!(calls(&repo), [0, 1]);
    repo.write("pages/main.js", "import Icon from '../Flat.vue'; app.component('app-icon', Icon);");
    assert_eq!(calls(&repo), [1, 0]);
    repo.remove("pages/main.js");
    assert_eq!(calls(&repo), [0, 1]);
}

#[test]
fn only_the_names_in_markup_that_may_be_uses_stay_open() {
    let repo = repo(
        r#"
        --- page.ts
        import { Component, Input } from "@angular/core";
        @Component({ selector: "app-row", template: "" })
        export class Row { @Input() title = ""; }
        @Component({ imports: [], templateUrl: "./page.html" })
        export class Page {}
        --- page.html
        <!-- title --> <p class="title">A title</p>
        <input title="a" [title]="1" />
        <app-row title="a" />
        <ng-template let-row>{{ row.title }}</ng-template>
        <b *ngFor="let title of []">{{ title }}</b>
        --- Page.vue
        <template><p title="a" :page-title="1" @title="1">title</p>
        <p>{{ title }}</p></template>
        <style>.title {}</style>
        "#,
    );
    let answer = repo.json(&["usedby", "Row.title"]);
    let items = answer["mentions"]["open"]["items"].as_array().unwrap().iter();
    let mut open: Vec<_> =
        items.map(|it| format!("{}:{}", it["path"].as_str().unwrap(), it["line"])).collect();
    open.sort();
    assert_eq!(open, ["Page.vue:2", "page.html:3", "page.html:4"]);
}
