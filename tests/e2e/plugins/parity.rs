//! A plugin has a say in all that a built-in language has one in.

use ctxgraph_tests::repo::{assert_has, assert_lacks};

use super::{FAULTY, with_plugin};

#[test]
fn it_claims_scripts_declares_encodings_and_knows_built_files() {
    let repo = with_plugin(FAULTY, "--- tool\n#!/usr/bin/env badsh\n--- out/app.bad\nbundle");
    repo.write("old.bad", b"latin caf\xe9\n");
    let export = repo.export();
    assert_has(&export, &["\"file:tool\"", "func:old.bad::latin café"]);
    assert_lacks(&export, &["out/app.bad"]);
    assert_has(&repo.ok(&["info", "--skipped"]), &["out/app.bad"]);
}

#[test]
fn it_reports_a_manifest_that_does_not_parse() {
    let repo = with_plugin(FAULTY, "--- a.bad\nf\nreport bad.conf\n--- bad.conf\n[\n[");
    let info = repo.ok(&["info", "--skipped"]);
    assert_has(&info, &["bad.conf", "it does not parse"]);
    assert_lacks(&info, &["\x1b"]);
}
