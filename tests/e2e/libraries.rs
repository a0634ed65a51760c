//! A team's own libraries in `.ctxgraph/libraries/`, and the freshness of what roles find.

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};

use crate::repo;

const TABLE: &str = ".ctxgraph/libraries/queue.toml";
const STUB: &str = ".ctxgraph/libraries/queue.d.ts";
const ENTRY: &str = "[[stub]]\nfile = \"queue.d.ts\"\nmodules = [\"queue\"]\n";

fn queueing() -> Repo {
    let repo = repo("");
    repo.write(
        "a.ts",
        "import { add } from 'queue';\nfunction send() {}\nfunction warn() {}\n\
         export function order() { add(send, warn); }\n",
    );
    repo.write(STUB, "export declare function add(job: unknown, failed: unknown): void;\n");
    repo.write(TABLE, format!("{ENTRY}roles.add = {{ calls = \"job\" }}\n"));
    repo
}

/// The qualified names of what a symbol calls.
fn callees(repo: &Repo, symbol: &str) -> Vec<String> {
    let rows = repo.export();
    let rows = rows.lines().map(|row| serde_json::from_str::<serde_json::Value>(row).unwrap());
    let name = |id: &serde_json::Value| Some(id.as_str()?.rsplit_once("::")?.1.to_owned());
    let calls = rows.filter(|row| row["kind"] == "calls");
    let own = calls.filter(|row| name(&row["source"]).as_deref() == Some(symbol));
    own.filter_map(|row| name(&row["target"])).collect()
}

#[track_caller]
fn assert_as_clean_build(repo: &Repo) {
    let updated = repo.export();
    repo.ok(&["build", "--full"]);
    assert_eq!(updated, repo.export());
}

#[test]
fn a_change_to_a_library_is_seen_by_the_next_command() {
    let repo = queueing();
    assert_eq!(callees(&repo, "order"), ["send"]);
    repo.replace(TABLE, "\"job\"", "\"failed\"");
    assert_eq!(callees(&repo, "order"), ["warn"]);
    repo.replace(STUB, "job: unknown, failed: unknown", "failed: unknown");
    assert_eq!(callees(&repo, "order"), ["send"]);
    assert_as_clean_build(&repo);
    repo.remove(TABLE);
    repo.remove(STUB);
    assert!(callees(&repo, "order").is_empty());
}

#[test]
fn a_library_may_be_saved_with_a_byte_order_mark_and_windows_line_ends() {
    let repo = queueing();
    for path in [TABLE, STUB] {
        repo.write(path, format!("\u{feff}{}", repo.read(path).replace('\n', "\r\n")));
    }
    repo.write(".ctxgraph/libraries/README.md", "Our stubs.");
    assert_eq!(callees(&repo, "order"), ["send"]);
}

#[test]
fn a_fault_is_named_with_its_line_until_it_is_mended() {
    let roles = |line: &str| format!("{ENTRY}[stub.roles]\n{line}\n");
    for (path, text, message) in [
        (TABLE, roles("add = { calls = job }"), "queue.toml:5: "),
        (TABLE, roles("add = { runs = 'job' }"), "queue.toml:5: unknown field `runs`"),
        (
            TABLE,
            roles("add = { calls = 'jobs' }"),
            "queue.toml:5: \"add\" has no parameter \"jobs\"",
        ),
        (
            TABLE,
            roles("put = { calls = 'job' }"),
            "queue.toml:5: \"queue.d.ts\" declares no \"put\"",
        ),
        (TABLE, ENTRY.replace("queue.d", "../other.d"), "queue.toml:2: there is no file"),
        (TABLE, ENTRY.replace("d.ts", "zig"), "queue.toml:2: no language reads"),
        (STUB, "export {};\nexport function add(job: ): ;\n".into(), "queue.d.ts:2: this does not"),
        (".ctxgraph/libraries/extra.d.ts", "export {};\n".into(), "extra.d.ts:1: no table lists"),
    ] {
        let repo = queueing();
        repo.ok(&["build"]);
        repo.write(path, text);
        for _ in 0..2 {
            let run = repo.run(&["callers", "send"]);
            assert_has(&run.stderr, &[&format!(".ctxgraph/libraries/{message}")]);
            assert_lacks(&run.stdout, &["order"]);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_among_the_libraries_is_not_followed() {
    let repo = queueing();
    let outside = repo.home().join("outside.toml");
    std::fs::write(&outside, "private words").unwrap();
    std::os::unix::fs::symlink(outside, repo.path(".ctxgraph/libraries/linked.toml")).unwrap();
    let error = repo.run(&["build"]).stderr;
    assert_has(&error, &["linked.toml:1: this is a link"]);
    assert_lacks(&error, &["private"]);
}

#[test]
fn git_sees_the_libraries_even_below_an_older_ignore_file() {
    let repo = queueing();
    let older = "# The index is derived data. The config and the plugins are yours to commit.\n\
                 /*\n!/config.toml\n!/plugins/\n";
    repo.write(".ctxgraph/.gitignore", older);
    repo.ok(&["build"]);
    repo.git(&["init", "-q"]);
    let untracked = repo.git(&["ls-files", "--others", "--exclude-standard"]);
    assert_has(&untracked, &[TABLE, STUB]);
    assert_lacks(&untracked, &[".ctxgraph/index"]);
}

#[test]
fn a_consumer_follows_the_providers_that_come_and_go() {
    let provider = |name: &str| {
        format!(
            "import {{ Auth }} from './auth';\nexport function {name}() {{\n  \
             function leave() {{}}\n  return <Auth.Provider value={{{{ leave }}}} />;\n}}\n"
        )
    };
    let repo = repo("");
    repo.write(
        "auth.js",
        "import React from 'react';\nexport const Auth = React.createContext();\n",
    );
    repo.write(
        "menu.js",
        "import { useContext } from 'react';\nimport { Auth } from './auth';\n\
         export function Menu() { useContext(Auth).leave(); }\n",
    );
    assert!(callees(&repo, "Menu").is_empty());
    repo.write("real.jsx", provider("Real"));
    assert_eq!(callees(&repo, "Menu"), ["Real.leave"]);
    repo.replace("real.jsx", "{ leave }", "{ leave: Real }");
    assert_eq!(callees(&repo, "Menu"), ["Real"]);
    repo.write("fake.jsx", provider("Fake"));
    repo.remove("real.jsx");
    assert_eq!(callees(&repo, "Menu"), ["Fake.leave"]);
    assert_as_clean_build(&repo);
}

#[test]
fn names_in_strings_follow_the_files_that_come_and_go() {
    let repo = repo("");
    repo.write("real.js", "export const real = jest.requireActual('./pages/home');\n");
    repo.write("use.js", "import { real } from './real';\nfunction use() { real.open(); }\n");
    repo.write("all.js", "import.meta.glob('./pages/*.js');\n");
    assert!(callees(&repo, "use").is_empty());
    // More files than a union can hold.
    (0..100).for_each(|page| repo.write(&format!("pages/p{page}.js"), "export {};\n"));
    repo.write("pages/home.js", "export function open() {}\n");
    assert_eq!(callees(&repo, "use"), ["open"]);
    let is_matched = |row: &&str| row.contains("\"imports\"") && row.contains("file:all.js");
    assert_eq!(repo.export().lines().filter(is_matched).count(), 101);
    assert_as_clean_build(&repo);
}
