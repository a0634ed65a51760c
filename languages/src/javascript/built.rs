//! Tells a bundler's or a minifier's output from source, by its text alone.

use crate::syntax::lines;

/// A line that is longer was not written by hand, unless it is data.
const LONG_LINE_BYTES: usize = 500;

/// How far into a file a bundler's own code is looked for.
const HEAD_BYTES: usize = 8 << 10;

/// How the lines start that bundlers add to their output.
const RUNTIMES: [&str; 16] = [
    // webpack, Rspack and Turbopack
    "/******/ (",
    "/******/ \t",
    "(self[\"webpackChunk",
    "(self.webpackChunk",
    "(window[\"webpackJsonp",
    "(window.webpackJsonp",
    "var __webpack_modules__ = ",
    "(globalThis.TURBOPACK",
    // esbuild, Bun and Rolldown
    "var __commonJS = ",
    "var __defProp = Object.defineProperty",
    "var __toESM = ",
    "var __esm = ",
    // Rollup's UMD wrapper, Parcel and Browserify
    "(global = typeof globalThis !== 'undefined' ? globalThis : global || self, ",
    "// modules are defined as an array",
    "(function(){function r(e,n,t){",
    "(function e(t,n,r){function s(o,u){",
];

pub(super) fn is_built(path: &str, text: &str) -> bool {
    let is_javascript = [".js", ".mjs", ".cjs"].iter().any(|ending| path.ends_with(ending));
    is_javascript
        && (has_source_map(text) || has_runtime(text) || is_minified(text) || is_mangled(text))
}

fn has_source_map(text: &str) -> bool {
    let mut last_lines = text.trim_end().rsplit('\n').take(2);
    last_lines.any(|line| line.starts_with("//# sourceMappingURL=") && !line.contains('`'))
        && !text.trim_end().ends_with([';', '`', ')'])
}

fn has_runtime(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    // After a backtick, such a line may be a quotation, as in the tests of a bundler.
    let lines = lines(head).map(str::trim_start);
    let lines = lines.map(|line| line.strip_prefix("\"use strict\";").unwrap_or(line));
    let mut lines =
        lines.take_while(|line| line.starts_with(['*', '/', '(']) || !line.contains('`'));
    lines.any(|line| RUNTIMES.iter().any(|start| line.starts_with(start)))
}

/// Most of it is in long lines, and those are full of functions. A long table or picture is not.
fn is_minified(text: &str) -> bool {
    const MIN_FUNCTIONS: usize = 10;
    const BYTES_PER_FUNCTION: usize = 1000;
    let long_lines = || lines(text).filter(|line| line.len() > LONG_LINE_BYTES);
    let size: usize = long_lines().map(str::len).sum();
    let count = |sign: &str| long_lines().map(|line| line.matches(sign).count()).sum::<usize>();
    // No one writes `){` and `=>` without spaces.
    let functions = || count("){") + count("=>") - count(" =>");
    size * 2 > text.len() && functions() >= MIN_FUNCTIONS.max(size / BYTES_PER_FUNCTION)
}

/// Its line breaks were kept, but nearly all of its many top-level names are a few letters long.
fn is_mangled(text: &str) -> bool {
    const MIN_NAMES: usize = 200;
    const SHORT: usize = 3;
    let is_in_name = |letter: &char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    let (mut names, mut short) = (0, 0);
    for line in lines(text).filter(|line| !line.starts_with([' ', '\t'])) {
        let keywords = ["function ", "const ", "var ", "let ", "class "];
        if let Some(rest) = keywords.iter().find_map(|keyword| line.strip_prefix(keyword)) {
            names += 1;
            short +=
                usize::from((1..=SHORT).contains(&rest.chars().take_while(is_in_name).count()));
        }
    }
    names >= MIN_NAMES && short * 10 >= names * 9
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_known_by_its_text() {
        for text in [
            format!("/*! licence */\n{}", "function a(e){return b(e)}".repeat(40)),
            "function Xq(e) {\n  return e;\n}\n".repeat(300),
            format!("export const {}z=1;", "a=e=>b(e),".repeat(80)),
            "/******/ (() => { // webpackBootstrap\nfunction a() {}\n".to_owned(),
            "\"use strict\";\n(() => {\n  var __defProp = Object.defineProperty;\n".to_owned(),
            "export function a() {}\n//# sourceMappingURL=a.js.map\n".to_owned(),
        ] {
            assert!(is_built("public/app.js", &text), "{text}");
            assert!(!is_built("app.ts", &text), "{text}");
        }
    }

    #[test]
    fn long_data_and_quoted_output_are_source() {
        for text in [
            format!("export const logo = \"{}\";\nexport function f() {{}}", "QUJD".repeat(9000)),
            format!("export default [{}];", "{\"id\":1,\"name\":\"a\"},".repeat(900)),
            format!("export const steps = [{}];", "(a) => { go(a); }, ".repeat(90)),
            "const expected = `\n/******/ (() => {\n//# sourceMappingURL=a.js.map\n`;\n".to_owned(),
        ] {
            assert!(!is_built("a.js", &text), "{}", &text[..60]);
        }
    }
}
