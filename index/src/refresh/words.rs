//! Stores the word filters of the text files that are not in the graph.

use super::{Job, Update};
use crate::Result;
use crate::mentions::texts::{TextWords, current, read_text, stored_words};
use crate::mentions::{is_left_out, word_filter};
use crate::scan::Stamp;
use crate::store::{Key, to_bytes};

impl Update<'_> {
    /// It runs only after a scan. A file that is edited in between is searched without a filter.
    pub(super) fn filter_other_texts(&mut self, paths: &[&str]) -> Result<()> {
        let Job { root, settings, overlay, workers, .. } = *self.job;
        if !self.possible.listing || overlay.paths().next().is_some() {
            return Ok(());
        }
        let stored = self.view.map_or(Ok(Vec::new()), stored_words)?;
        let is_indexed =
            |path: &str| self.catalog.record(path).is_some_and(|it| it.outcome.is_ok());
        let (mut all, mut due) = (Vec::new(), Vec::new());
        for &path in paths.iter().filter(|path| !is_indexed(path) && !is_left_out(path)) {
            match current(&stored, root, path) {
                Some(words) => all.push(words),
                None => due.push(path),
            }
        }

        let mut fresh = Vec::new();
        let work = |path: &&str| match read_text(root, overlay, &settings.config, path) {
            (Stamp::DOUBTFUL, _) | (_, Err(_)) => None,
            (stamp, Ok(text)) => {
                Some((stamp, text.as_deref().map(word_filter).unwrap_or_default()))
            }
        };
        workers.each(&due, work, |&path, read| {
            fresh.extend(read.map(|(stamp, filter)| (path, stamp, filter)));
            Ok(())
        })?;
        if fresh.is_empty() && all.len() == stored.len() {
            return Ok(());
        }
        all.extend(fresh.iter().map(|(path, stamp, filter)| TextWords {
            path,
            stamp: *stamp,
            filter,
        }));
        all.sort_unstable_by_key(|words| words.path);
        self.wrote |= self.writer.put(Key::Texts, &to_bytes(&all))?;
        Ok(())
    }
}
