//! Keys that stand for the fields of a type: those of literals, JSX attributes, and strings in types.

use ctxgraph_core::facts::{Site, SiteKind, Term, TermId};

use super::Extractor;
use super::definitions::key_text;
use crate::javascript::tree::{Field, Kind, Node};

/// How many of a literal's keys are tried as the tag of a union.
const MAX_TAGS: usize = 4;

impl<'t> Extractor<'t> {
    /// Notes that `key` gives a value to the member `name` of an `expected` value.
    pub(super) fn key_site(&mut self, expected: TermId, name: &str, key: Node<'t>) {
        if !name.is_empty() && !key.is(Kind::Computed) {
            let member = self.facts.member(expected, name);
            let mut site = Site::new(SiteKind::Key, member, self.within, key.name_position());
            site.writes = true;
            self.facts.add_site(site);
        }
    }

    /// The alternatives of an expected union that a literal can be: `{ kind: "circle", size: 2 }`
    /// is no `Square`, although that has a `size` too.
    pub(super) fn chosen_by_tags(&mut self, expected: TermId, literal: Node<'t>) -> TermId {
        let tags = literal.children().filter(|member| member.is(Kind::Pair)).filter_map(|pair| {
            let value = pair.field(Field::Value)?;
            let value = value.first().filter(|_| value.is(Kind::As)).unwrap_or(value);
            Some((key_text(pair.first()?), value)).filter(|_| value.is(Kind::String))
        });
        tags.take(MAX_TAGS).fold(expected, |of, (name, value)| {
            let (member, equals) = (self.facts.name(name), Some(self.text(value)));
            self.term(Term::Having { of, member, equals, holds: true })
        })
    }

    /// Notes the fields of `of` that the strings in `Pick<Jar, "lid" | "size">` or `Jar["lid"]` name.
    pub(super) fn named_fields(&mut self, of: TermId, keys: Node<'t>) {
        let mut parts = vec![keys];
        while let Some(part) = parts.pop() {
            match part.literal() {
                Some(name) if of != TermId::UNKNOWN => {
                    let value = self.typed(of);
                    let member = self.facts.member(value, name);
                    self.site(SiteKind::Key, member, part);
                }
                None if matches!(part.kind(), Kind::Union | Kind::Wrapped) => {
                    parts.extend(part.children());
                }
                _ => {}
            }
        }
    }
}
