//! Encodes a file's facts in two pieces, so that most readers can leave out its [`Details`].

use ctxgraph_core::engine::Details;
use ctxgraph_core::facts::Facts;

use super::{append, from_bytes};
use crate::{Error, Result};

/// The length of the first piece, the facts without their details, and the details.
#[derive(Clone, Copy)]
pub(crate) struct EncodedFacts<'a>(pub &'a [u8]);

/// The facts end up as they were.
pub(crate) fn encode_facts(facts: &mut Facts) -> Vec<u8> {
    let details = Details::take_from(facts);
    let mut bytes = append(vec![0; size_of::<u64>()], facts);
    let length = (bytes.len() - size_of::<u64>()) as u64;
    bytes[..size_of::<u64>()].copy_from_slice(&length.to_le_bytes());
    let bytes = append(bytes, &details);
    details.put_into(facts);
    bytes
}

impl<'a> EncodedFacts<'a> {
    pub fn whole(self) -> Result<Facts> {
        let mut facts = self.without_details()?;
        self.details()?.put_into(&mut facts);
        Ok(facts)
    }

    pub fn without_details(self) -> Result<Facts> {
        from_bytes(self.pieces()?.0)
    }

    pub fn details(self) -> Result<Details> {
        from_bytes(self.pieces()?.1)
    }

    fn pieces(self) -> Result<(&'a [u8], &'a [u8])> {
        let pieces = self.0.split_first_chunk().and_then(|(&length, rest)| {
            rest.split_at_checked(usize::try_from(u64::from_le_bytes(length)).ok()?)
        });
        pieces.ok_or_else(|| Error::Damaged("a file's facts are cut short".to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use ctxgraph_core::facts::{Def, DefKind, Name, Position, Site, SiteKind, Span, TermId};

    use super::*;

    #[test]
    fn facts_come_back_whole_or_without_their_details() {
        let (mut facts, mut def) =
            (Facts::default(), Def::new(Name::NONE, DefKind::Function, None, Span::default()));
        facts.defs.push(def.clone());
        let brief = facts.clone();
        (def.signature, def.summary) = ("def f()".to_owned(), "Does it.".to_owned());
        facts.defs[0] = def;
        facts.sites.push(Site::new(SiteKind::Call, TermId::NOTHING, None, Position::default()));

        let mut encoded = facts.clone();
        let bytes = encode_facts(&mut encoded);
        assert_eq!(encoded, facts);
        assert_eq!(EncodedFacts(&bytes).whole().unwrap(), facts);
        assert_eq!(EncodedFacts(&bytes).without_details().unwrap(), brief);
        assert!((0..bytes.len()).all(|end| EncodedFacts(&bytes[..end]).whole().is_err()));
    }
}
