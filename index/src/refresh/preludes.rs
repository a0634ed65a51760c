//! Keeps the facts of each language's prelude. To extract them takes longer than most edits do.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{GraphFile, Update};
use crate::Result;
use crate::store::{Key, from_bytes, to_bytes};

impl<'a> Update<'a> {
    /// Starts to make what resolving a language needs first.
    pub(super) fn prepare_dialect(&self, language: usize) -> Result<()> {
        let dialects = Arc::clone(&self.job.settings.dialects);
        let stored = self.stored_prelude(language)?.map(<[u8]>::to_vec);
        self.job.workers.in_background(move || {
            dialects.prepare(language, stored.and_then(|facts| from_bytes(&facts).ok()));
        })
    }

    /// Stores the preludes that this update had to extract.
    pub(super) fn keep_preludes(&mut self, members: &[GraphFile]) -> Result<()> {
        let settings = self.job.settings;
        for language in members.iter().map(|member| member.language).collect::<BTreeSet<_>>() {
            if let Some(facts) = settings.dialects.prelude_facts(language)
                && self.stored_prelude(language)?.is_none()
            {
                let blob = [&settings.digest.to_le_bytes()[..], &to_bytes(facts)].concat();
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
