//! Plugins that were built for version 0.1.0 still mean what they meant.
//!
//! The other files of this folder are frozen. Never rebuild or edit them.

mod api;
mod specimen_0_1;

use std::path::Path;
use std::sync::Arc;

use ctxgraph_core::{Language, ModuleRequest};
use ctxgraph_plugin_host::{Plugin, Plugins};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");
const TINY_SHA256: &str = "47508a05e0eb19f6d912335087b8dcf6eb40ba3e6b6d49244c82b8823f432ecd";

fn open(file: &str) -> Plugin {
    Plugins::new(Path::new("")).open(&Path::new(FOLDER).join(file)).unwrap()
}

#[test]
fn the_released_toy_language_passes_its_fixtures() {
    let tiny = open("tiny-0.1.0.wasm");
    assert_eq!(tiny.version(), TINY_SHA256, "this file must never be rebuilt");
    ctxgraph_tests::fixture::run_folder(Path::new(FOLDER), &[Arc::new(tiny)]);
}

#[test]
fn every_field_and_case_of_the_released_world_crosses_unchanged() {
    let faulty = open("faulty-0.1.0.wasm");
    assert_eq!(faulty.extract("a.bad", "specimen\n\n\n").unwrap(), specimen_0_1::facts());
    assert_eq!(faulty.policy(), specimen_0_1::policy());
    for (index, sent) in specimen_0_1::locations().into_iter().enumerate() {
        let specifier = format!("specimen {}", "i".repeat(index));
        let request = ModuleRequest::new("a.bad", &specifier);
        assert_eq!(faulty.locate(&[request], &super::Echo).unwrap(), [sent]);
    }
}
