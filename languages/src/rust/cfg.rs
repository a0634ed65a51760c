//! Tells which items the default build has: that of 64-bit Linux, with every feature. It is
//! built both with and without its tests.

use super::macros::tokens::{Token, unquoted};

const FLAGS: [&str; 3] = ["debug_assertions", "true", "unix"];
const SETTINGS: [(&str, &str); 8] = [
    ("panic", "unwind"),
    ("target_arch", "x86_64"),
    ("target_endian", "little"),
    ("target_env", "gnu"),
    ("target_family", "unix"),
    ("target_os", "linux"),
    ("target_pointer_width", "64"),
    ("target_vendor", "unknown"),
];

/// Whether the condition of an attribute holds, if that is a `cfg(…)`.
pub(super) fn holds(file: &str, attribute: &[Token]) -> Option<bool> {
    condition(file, attribute).map(|condition| is_true(file, condition))
}

/// Whether an attribute keeps its item for tests: `cfg(test)`, `cfg(any(test, windows))`.
pub(super) fn needs_tests(file: &str, attribute: &[Token]) -> bool {
    condition(file, attribute).is_some_and(|it| is_true(file, it) && !is_true_for(file, it, false))
}

/// With tests, or without them.
pub(super) fn is_true(file: &str, condition: &[Token]) -> bool {
    is_true_for(file, condition, false) || is_true_for(file, condition, true)
}

fn is_true_for(file: &str, condition: &[Token], tests: bool) -> bool {
    match condition {
        [flag] => FLAGS.contains(&flag.text(file)) || tests && flag.text(file) == "test",
        [operator, list] => {
            let mut each = operands(file, list).map(|operand| is_true_for(file, operand, tests));
            match operator.text(file) {
                "all" => each.all(|holds| holds),
                "any" => each.any(|holds| holds),
                _ => !each.any(|holds| holds),
            }
        }
        [key, _, value] => match (key.text(file), unquoted(value.text(file))) {
            ("feature" | "target_has_atomic", _) => true,
            (key, value) => value.is_some_and(|value| SETTINGS.contains(&(key, value))),
        },
        _ => true,
    }
}

/// What the commas in a group keep apart.
pub(super) fn operands<'t>(file: &str, group: &'t Token) -> impl Iterator<Item = &'t [Token]> {
    group.inner().split(move |token| token.text(file) == ",").filter(|tokens| !tokens.is_empty())
}

fn condition<'t>(file: &str, attribute: &'t [Token]) -> Option<&'t [Token]> {
    let [name, group] = attribute else { return None };
    operands(file, group).next().filter(|_| name.text(file) == "cfg")
}
