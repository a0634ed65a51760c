//! Requests stay fresh, although other files decide what they ask for.

use ctxgraph_tests::repo::Repo;

use super::{settle, work};
use crate::repo;
use crate::scan::support::{assert_same_graph, clean_export};

const HARBOUR: &str = r#"
    --- server.js
    const app = require("express")();
    for (const path of ["/v1/boats", "/v2/boats", "/v1/oars", "/v2/oars"]) app.all(path, () => {});
    --- base.ts
    export const BASE = "/v1";
    --- http.ts
    import { BASE } from "./base";
    export function send(path: string): unknown { return fetch(BASE + path); }
    export function other(): unknown { return String(1); }
    --- page.ts
    import { send } from "./http";
    export const page = () => send("/boats");
    --- store.ts
    import { send } from "./http";
    export abstract class Store {
      abstract path: string;
      all() { return send(this.path); }
    }
    --- oars.ts
    import { Store } from "./store";
    class Oars extends Store { path = "/oars"; }
    "#;

/// `source line route` for each request.
fn requests(repo: &Repo) -> Vec<String> {
    let export = repo.export();
    assert_same_graph(&export, &clean_export(repo), "after the edit");
    let rows = export.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let name =
        |id: &serde_json::Value| id.as_str().unwrap().rsplit("::").next().unwrap().to_owned();
    let requests = rows.filter(|row| row["kind"] == "requests");
    let mut all: Vec<_> = requests
        .map(|row| format!("{} {} {}", name(&row["source"]), row["lines"][0], name(&row["target"])))
        .collect();
    all.sort();
    all
}

#[test]
fn an_edit_to_a_constant_a_wrapper_or_a_subclass_moves_the_links() {
    let repo = repo(HARBOUR);
    settle(&repo);
    assert_eq!(requests(&repo), ["Store.all 4 ANY /v1/oars", "page 2 ANY /v1/boats"]);

    repo.replace("http.ts", "String(1)", "String(2, 3)");
    assert_eq!(work(&repo), (1, 1), "a function that no path is followed into");
    repo.replace("base.ts", "/v1", "/v2");
    assert_eq!(requests(&repo), ["Store.all 4 ANY /v2/oars", "page 2 ANY /v2/boats"]);
    repo.replace("oars.ts", "\"/oars\"", "\"/boats\"");
    repo.write("store.ts", format!("\n{}", repo.read("store.ts")));
    assert_eq!(requests(&repo), ["Store.all 5 ANY /v2/boats", "page 2 ANY /v2/boats"]);
    repo.replace("http.ts", "return fetch(BASE + path);", "fetch(\"/v1\" + path);");
    assert_eq!(requests(&repo), ["Store.all 5 ANY /v1/boats", "page 2 ANY /v1/boats"]);
    repo.replace("http.ts", "fetch(", "String(");
    assert!(requests(&repo).is_empty());
}
