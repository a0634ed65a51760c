//! A plugin that was installed for a language keeps its files once that language is built in.

use ctxgraph_tests::repo::{assert_has, assert_lacks};

use super::patched;

const RELEASED: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../plugins/host/tests/released/tiny-0.1.0.wasm");

#[test]
fn a_plugin_of_the_released_contract_wins_over_the_built_in_language_of_its_name() {
    let repo = crate::repo("--- Main.java\ndef greet\n  call shout\ndef shout\n");
    // It now calls itself `java`, and claims `.java`.
    repo.write("plugin.wasm", patched(RELEASED, "tiny", "java"));
    assert_lacks(&repo.export(), &["Main.java::shout"]);

    repo.ok(&["plugin", "add", "plugin.wasm"]);
    assert_has(&repo.ok(&["callers", "Main.java::shout"]), &["1 call", "greet"]);

    repo.ok(&["plugin", "remove", "java"]);
    repo.write("Main.java", "class Main { void shout() {} }");
    assert_has(&repo.export(), &["func:Main.java::Main.shout"]);
}
