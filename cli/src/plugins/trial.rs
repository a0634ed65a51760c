//! Tries a plugin that was just added on the repository, so that one which finds nothing says so.

use std::fs;
use std::path::Path;

use ctxgraph_core::Language;
use ctxgraph_index::Index;
use ctxgraph_plugin_host::{Installed, Plugins};

use crate::output;

/// How many files may turn out to define nothing, before the plugin is doubted.
const MAX_TRIED: usize = 20;
/// Larger files, in bytes, are not tried.
const MAX_SIZE: u64 = 100_000;

pub(super) fn warn_if_idle(root: &Path, added: &Installed) {
    if let Some(doubt) = doubt(root, added) {
        output::warn(doubt);
    }
}

fn doubt(root: &Path, added: &Installed) -> Option<String> {
    let (name, manifest) = (added.name(), added.manifest.as_ref()?);
    let suffixes: Vec<_> = manifest.extensions.iter().map(|it| format!(".{}", it.suffix)).collect();
    let mut files = Index::builder(root).open().ok()?.list_files().ok()?;
    files.retain(|path| suffixes.iter().any(|suffix| path.to_lowercase().ends_with(suffix)));
    if files.is_empty() {
        let suffixes = suffixes.join(", ");
        return Some(format!("{name} reads {suffixes} files, and {} has none", root.display()));
    }
    files.sort();
    let plugin = Plugins::new(root).open(&root.join(Plugins::FOLDER).join(&added.file)).ok()?;
    let is_small = |path: &&String| root.join(path).metadata().is_ok_and(|it| it.len() <= MAX_SIZE);
    let mut doubt = None;
    for path in files.iter().filter(is_small).step_by(files.len().div_ceil(MAX_TRIED)) {
        let text = fs::read(root.join(path)).ok().and_then(ctxgraph_index::decode);
        let what = match text.map(|text| plugin.extract(path, &text)) {
            None => continue,
            Some(Ok(facts)) if facts.defs.iter().any(|def| def.has_node()) => return None,
            Some(Ok(_)) => {
                format!("finds no definition in the files that were tried, such as {path}")
            }
            Some(Err(error)) => format!("fails on {path}: {error}"),
        };
        doubt.get_or_insert(format!(
            "{name} {what}; `ctxgraph plugin check` shows what it makes of a file"
        ));
    }
    doubt
}
