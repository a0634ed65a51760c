//! Keeps the facts of each language's prelude. To extract them takes longer than most edits do.

use std::sync::Arc;

use super::Update;
use crate::Result;
use crate::store::Key;

impl<'a> Update<'a> {
    /// Hands the stored preludes to the dialects, before any resolver can ask for one.
    pub(super) fn restore_preludes(&self) -> Result<()> {
        let settings = self.job.settings;
        for language in 0..settings.languages.len() {
            if let Some(encoded) = self.stored_prelude(language)? {
                settings.dialects.restore_prelude(language, encoded);
            }
        }
        Ok(())
    }

    /// Makes a language ready for its resolvers, while the files are extracted.
    pub(super) fn prepare_language(&mut self, language: usize) -> Result<()> {
        let dialects = Arc::clone(&self.job.settings.dialects);
        let task = self.job.workers.in_background(move || dialects.prepare(language))?;
        self.new_prelude = self.stored_prelude(language)?.is_none().then_some(task);
        Ok(())
    }

    /// Stores the preludes that this update had to extract.
    pub(super) fn keep_preludes(&mut self) -> Result<()> {
        // If no file needed it, it may be unfinished, and the next update would extract it again.
        if let Some(task) = self.new_prelude.take() {
            task.wait();
        }
        let settings = self.job.settings;
        for language in 0..settings.languages.len() {
            if self.stored_prelude(language)?.is_none()
                && let Some(encoded) = settings.dialects.encoded_prelude(language)
            {
                let blob = [&settings.digest.to_le_bytes()[..], &encoded].concat();
                self.writer.put(Key::Prelude(language as u32), &blob)?;
            }
        }
        Ok(())
    }

    /// Only if it was stored under the same settings: others may number the languages differently.
    fn stored_prelude(&self, language: usize) -> Result<Option<&'a [u8]>> {
        let blob = self.stored(Key::Prelude(language as u32))?;
        Ok(blob.strip_prefix(&self.job.settings.digest.to_le_bytes()))
    }
}
