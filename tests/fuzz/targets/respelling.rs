//! Source with syntax that its grammar lacks, or with errors. The first line is its extension.

#![no_main]

use ctxgraph_fuzz::{extract, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((suffix, text)) = text(bytes).split_once('\n') {
        extract(suffix, text);
    }
});
