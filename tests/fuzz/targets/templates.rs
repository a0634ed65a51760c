//! A Vue or Svelte component, or an Angular template. The first line is its extension.

#![no_main]

use ctxgraph_fuzz::{extract, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match text(bytes).split_once('\n') {
        Some((suffix @ ("vue" | "svelte" | "html"), text)) => extract(suffix, text),
        Some(("ts", text)) => {
            let head = "import { Component } from '@angular/core';\n";
            extract("ts", &format!("{head}@Component({{ template: `{text}` }})\nclass A {{}}\n"));
        }
        _ => {}
    }
});
