//! Finds the program that runs a file without an extension, from its `#!` line.

use std::io::Read;
use std::path::Path;

use super::name_of;
use crate::home::plain_file;

/// Linux reads no more of a `#!` line.
const HEAD_BYTES: usize = 256;

pub(crate) fn may_be_script(path: &str) -> bool {
    !name_of(path).contains('.')
}

pub(super) fn program_of_file(path: &Path, follow: bool) -> Option<String> {
    let mut head = Vec::with_capacity(HEAD_BYTES);
    let file = plain_file(follow).read(true).open(path).ok()?;
    file.take(HEAD_BYTES as u64).read_to_end(&mut head).ok()?;
    program(&head)
}

/// The program's name without its version: `python` for `#!/usr/bin/env -S python3.12 -u`.
///
/// A launcher is passed over with its flags. `uv run --script` names no program after it, and so
/// gives `uv`.
pub(crate) fn program(bytes: &[u8]) -> Option<String> {
    const LAUNCHERS: [&str; 8] = ["env", "npx", "pnpm", "yarn", "bunx", "poetry", "pipenv", "pdm"];
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
    let line = head.trim_start_matches('\u{feff}').strip_prefix("#!")?.lines().next()?;
    let words = line.split_whitespace().filter(|it| !it.starts_with('-') && !it.contains('='));
    let is_program = |name: &&str| !LAUNCHERS.contains(name) && !matches!(*name, "run" | "exec");
    let name = words.map(name_of).find(is_program)?;
    Some(name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn launchers_flags_and_versions_are_passed_over() {
        for (line, expected) in [
            ("#!/usr/bin/python3.12 -u\r\n", Some("python")),
            ("#! /usr/bin/env -S NODE_ENV=test node --watch", Some("node")),
            ("#!/usr/bin/env -S pnpm exec tsx\n", Some("tsx")),
            ("#!/usr/bin/env -S uv run --script\n", Some("uv")),
            ("#!/usr/bin/env\npython\n", None),
            ("# python\n", None),
        ] {
            assert_eq!(program(line.as_bytes()).as_deref(), expected, "{line}");
        }
    }
}
