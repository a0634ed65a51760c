//! The part of a file's facts that other files seldom read.
//!
//! An update loads ten files for each that it resolves. Whoever stores facts may keep this part
//! apart, so that it is decoded only for the few that need it.

use std::mem::take;

use serde::{Deserialize, Serialize};

use crate::facts::{Facts, Site};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Details {
    pub(crate) sites: Vec<Site>,
    /// The signature and the summary of each definition.
    pub(crate) texts: Vec<(String, String)>,
}

impl Details {
    pub fn take_from(facts: &mut Facts) -> Self {
        let texts =
            facts.defs.iter_mut().map(|def| (take(&mut def.signature), take(&mut def.summary)));
        Self { texts: texts.collect(), sites: take(&mut facts.sites) }
    }

    /// Undoes [`Self::take_from`].
    pub fn put_into(self, facts: &mut Facts) {
        facts.sites = self.sites;
        for (def, texts) in facts.defs.iter_mut().zip(self.texts) {
            (def.signature, def.summary) = texts;
        }
    }
}
