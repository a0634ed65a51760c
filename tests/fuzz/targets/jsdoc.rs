//! The text of a JSDoc comment, in each place where one has a meaning.

#![no_main]

use ctxgraph_fuzz::{extract, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let doc = format!("/**{}*/", text(bytes).replace("*/", "* /"));
    let code = format!("{doc}\nfunction f(a, b) {{ return {doc} (a).c() }}\n{doc}\nclass A {{}}\n");
    extract("js", &code);
});
