//! Reads the `exports` and `imports` maps of a `package.json`.
//!
//! The conditions of a build are not known, so every target is listed, the likeliest first.

use serde_json::Value;

use super::files::Importer;
use super::path;

/// Conditions that hold only on some platforms.
const PLATFORMS: [&str; 9] = [
    "browser",
    "bun",
    "deno",
    "edge-light",
    "electron",
    "react-native",
    "react-server",
    "worker",
    "workerd",
];

/// The targets of a subpath, which is empty for the package itself.
pub(super) fn exported(exports: &Value, subpath: &str, importer: Importer) -> Vec<String> {
    let has_subpaths =
        exports.as_object().is_some_and(|map| map.keys().any(|key| key.starts_with('.')));
    let mut targets = Vec::new();
    if has_subpaths {
        targets = imported(exports, &path::child(".", subpath), importer);
    } else if subpath.is_empty() {
        collect(exports, "", importer, &mut targets);
    }
    targets
}

/// The targets of the entry that matches `key` best.
pub(super) fn imported(map: &Value, key: &str, importer: Importer) -> Vec<String> {
    let mut targets = Vec::new();
    if let Some((_, entry, star)) = map.as_object().and_then(|map| path::best_match(map, key)) {
        collect(entry, star, importer, &mut targets);
    }
    targets
}

/// The parser bounds the depth of `entry`.
fn collect(entry: &Value, star: &str, importer: Importer, targets: &mut Vec<String>) {
    match entry {
        Value::String(target) => targets.push(target.replace('*', star)),
        Value::Array(fallbacks) => {
            fallbacks.iter().for_each(|entry| collect(entry, star, importer, targets));
        }
        Value::Object(conditions) => {
            let other_format = if importer.requires { "import" } else { "require" };
            let mut branches: Vec<_> = conditions.iter().collect();
            branches.sort_by_key(|(name, _)| {
                (PLATFORMS.contains(&name.as_str()), name.as_str() == other_format)
            });
            branches.into_iter().for_each(|(_, entry)| collect(entry, star, importer, targets));
        }
        _ => {}
    }
}
