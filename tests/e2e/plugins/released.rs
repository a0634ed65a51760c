//! A plugin that was installed and trusted with release 0.1.0 works with no step by the user.

use std::fs;

use ctxgraph_tests::repo::assert_has;

use super::PROJECT;

const TINY: &[u8] = include_bytes!("../../../plugins/host/tests/released/tiny-0.1.0.wasm");
const SHA256: &str = "47508a05e0eb19f6d912335087b8dcf6eb40ba3e6b6d49244c82b8823f432ecd";
const TRUST: &str =
    r#"{"name": "tiny", "version": "0.1.0", "extensions": [{"suffix": "tiny", "label": "tiny"}]}"#;

#[test]
fn the_released_plugin_and_its_trust_still_serve() {
    let repo = crate::repo(PROJECT);
    repo.write(".ctxgraph/plugins/tiny.wasm", TINY);
    let trusted = repo.home().join(".local/share/ctxgraph/trusted-plugins");
    fs::create_dir_all(&trusted).unwrap();
    fs::write(trusted.join(format!("{SHA256}.json")), TRUST).unwrap();
    assert_has(&repo.ok(&["callers", "lib/text.tiny::shout"]), &["1 call", "greet"]);
}
