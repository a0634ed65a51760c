//! Finds the files that may hold each of many names, in one pass over the repository.

use rustc_hash::FxHashMap;

use super::filter::{Probe, word_hashes};
use super::texts::read_text;
use crate::store::Key;
use crate::{Result, Snapshot};

/// For more names, it is quicker to read a file than to ask its filter for each.
const MOST_PROBES: usize = 200;

/// For each name, the paths in their order. They include every file that has the name as a word.
pub(crate) fn holders(snapshot: &Snapshot, names: &[&str]) -> Result<Vec<Vec<String>>> {
    // A name is sought by its last run of letters, and one without any may be anywhere.
    let last_word = |name: &str| word_hashes(name).last();
    let mut found: FxHashMap<Option<u64>, Vec<&str>> =
        names.iter().map(|name| (last_word(name), Vec::new())).collect();
    let probes: Option<Vec<Probe>> =
        (names.len() <= MOST_PROBES).then(|| names.iter().map(|name| Probe::new(name)).collect());
    let (view, config) = (snapshot.view(), &snapshot.settings()?.config);
    for path in snapshot.listing()? {
        view.check_cancelled()?;
        let indexed = snapshot.catalog().record(path).and_then(|it| it.outcome.as_ref().ok());
        if let Some((file, probes)) = indexed.zip(probes.as_ref()) {
            let filter = view.require(Key::Words(file.id))?;
            if !probes.iter().any(|probe| probe.passes(filter)) {
                continue;
            }
        }
        let text = snapshot.source(path).ok().flatten().or_else(|| {
            read_text(snapshot.root(), snapshot.overlay(), config, path).1.ok().flatten()
        });
        for word in word_hashes(&text.unwrap_or_default()).map(Some).chain([None]) {
            if let Some(paths) = found.get_mut(&word).filter(|paths| paths.last() != Some(&path)) {
                paths.push(path);
            }
        }
    }
    let paths_of = |name: &&str| found[&last_word(name)].iter().map(|&it| it.to_owned()).collect();
    Ok(names.iter().map(paths_of).collect())
}
