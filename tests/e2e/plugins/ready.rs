//! How a user learns of the ready plugins. Their fixtures need the wasm target: see `.ci/plugins`.

use ctxgraph_tests::repo::{assert_has, assert_lacks};

#[test]
fn the_list_names_them() {
    let repo = crate::repo("");
    assert_has(&repo.ok(&["plugin", "list"]), &["no plugins", "csharp", "C#", ".kt .kts"]);
    let listed = repo.json(&["plugin", "list"]);
    let names = listed["ready"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    assert_eq!(names.collect::<Vec<_>>(), ["c", "cpp", "csharp", "kotlin", "php", "ruby"]);
}

#[test]
fn unread_files_point_to_the_plugin_that_reads_them() {
    let repo = crate::repo("--- main.c\nint a;\n--- main.h\nint b;\n--- App.swift\nlet c = 1");
    let built = repo.ok(&["build"]);
    assert_has(&built, &["`ctxgraph plugin add c.wasm`"]);
    assert_lacks(&built, &["cpp.wasm", "swift.wasm"]);
    repo.add("--- cart.cc\nint d;\n--- tool.rb\nE = 1");
    let built = repo.ok(&["build"]);
    assert_has(&built, &["add cpp.wasm", "add ruby.wasm"]);
    assert_lacks(&built, &["add c.wasm"]);
}

#[test]
fn adding_one_that_is_not_there_says_where_to_get_it() {
    let said = crate::repo("").fails(2, &["plugin", "add", "php.wasm"]);
    assert_has(&said, &["download php.wasm", "plugins/ready/build.sh . php"]);
}
