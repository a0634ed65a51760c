//! The files of the graph during an update, and where the facts and links of each are found.

use std::sync::Arc;

use ctxgraph_core::engine::{Details, FileEntry, Links};
use ctxgraph_core::facts::Facts;
use rustc_hash::FxHashMap;

use super::{NewFacts, StoredLinks};
use crate::store::{EncodedFacts, FileId, Key, View, from_bytes};
use crate::{Error, Result};

/// The links that an update has made or changed.
pub(super) type NewLinks = FxHashMap<FileId, Links>;

/// A file that is in the graph after the update.
pub(super) struct GraphFile<'a> {
    pub id: FileId,
    /// A position in [`Settings::languages`](super::Settings::languages).
    pub language: usize,
    pub entry: FileEntry,
    /// `Some` if this update extracted it.
    pub facts: Option<NewFacts>,
    /// `Some` if it was in the graph before.
    pub old: Option<StoredFile<'a>>,
    /// The same version of the same language read it last time.
    pub has_same_extractor: bool,
}

/// A file as it was before the update.
#[derive(Clone, Copy)]
pub(super) struct StoredFile<'a> {
    pub view: &'a View,
    pub id: FileId,
}

enum Source<'a> {
    Held(&'a Arc<Facts>),
    Encoded(EncodedFacts<'a>),
}

/// Each method gives what this update has found, if it has, and else what is stored.
impl GraphFile<'_> {
    pub fn whole_facts(&self) -> Result<Arc<Facts>> {
        match self.source()? {
            Source::Held(facts) => Ok(Arc::clone(facts)),
            Source::Encoded(facts) => facts.whole().map(Arc::new),
        }
    }

    /// All but [`Self::details`].
    pub fn main_facts(&self) -> Result<Arc<Facts>> {
        match self.source()? {
            Source::Held(facts) => Ok(Arc::clone(facts)),
            Source::Encoded(facts) => facts.without_details().map(Arc::new),
        }
    }

    /// `None` if the main facts have them, as they do where nothing has to be decoded.
    pub fn details(&self) -> Result<Option<Details>> {
        match self.source()? {
            Source::Held(_) => Ok(None),
            Source::Encoded(facts) => facts.details().map(Some),
        }
    }

    pub fn links(&self, new: &NewLinks) -> Result<Links> {
        new.get(&self.id).cloned().map_or_else(|| Ok(self.stored()?.links()?.1), Ok)
    }

    fn source(&self) -> Result<Source<'_>> {
        Ok(match &self.facts {
            Some(NewFacts::Held(facts)) => Source::Held(facts),
            Some(NewFacts::Encoded { facts, .. }) => Source::Encoded(EncodedFacts(facts)),
            None => Source::Encoded(self.stored()?.facts()?),
        })
    }

    fn stored(&self) -> Result<StoredFile<'_>> {
        self.old.ok_or_else(|| Error::Damaged("a file has no facts".to_owned()))
    }
}

impl<'a> StoredFile<'a> {
    pub fn facts(self) -> Result<EncodedFacts<'a>> {
        self.view.require(Key::Facts(self.id)).map(EncodedFacts)
    }

    pub fn links(self) -> Result<StoredLinks<'a>> {
        from_bytes(self.view.require(Key::Links(self.id))?)
    }
}
