//! Reads the `exports` and `imports` maps of a `package.json`.
//!
//! The targets whose conditions hold come first, in the order of the map, as in Node. The others follow,
//! for when those lead to output whose source cannot be found.

use serde_json::Value;

use super::files::Importer;
use super::path;

/// The conditions that hold unless a configuration says more. `source` is no standard one, but it
/// names the very file that is sought.
const USUAL: [&str; 5] = ["default", "node", "node-addons", "source", "types"];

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
    let matched = || path::best_match(map.as_object()?, key).map(|(_, entry, star)| (entry, star));
    if let Some((entry, star)) = map.get(key).map(|entry| (entry, "")).or_else(matched) {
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
            let formats: &[&str] =
                if importer.requires { &["require"] } else { &["import", "module"] };
            let holds = |name: &str| {
                [&USUAL, formats, importer.conditions].iter().any(|on| on.contains(&name))
            };
            let is_format = |name: &str| matches!(name, "import" | "module" | "require");
            let mut branches: Vec<_> = conditions.iter().collect();
            branches.sort_by_key(|(name, _)| (!holds(name), !holds(name) && !is_format(name)));
            branches.into_iter().for_each(|(_, entry)| collect(entry, star, importer, targets));
        }
        _ => {}
    }
}
