//! Manifests, and the files whose imports are linked by them.

#![no_main]

use ctxgraph_fuzz::{LANGUAGES, files, text};
use ctxgraph_tests::memory::Extracted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Extracted::new(&LANGUAGES, &files(&text(bytes)));
});
