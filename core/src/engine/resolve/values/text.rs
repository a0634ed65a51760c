//! Strings with holes, as they are while they are being put together.

use smallvec::{SmallVec, smallvec};

use super::{Evaluator, Gap, MAX_ALTERNATIVES, Value, Values, merge};
use crate::engine::words;

/// A text of more parts ends in a hole, so that doubling a string again and again costs little.
const MAX_PARTS: usize = 48;

#[derive(Default, PartialEq, Eq, Hash)]
pub(in crate::engine::resolve) struct Text<'a>(SmallVec<[Part<'a>; 2]>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::engine::resolve) enum Part<'a> {
    /// Never empty. See [`FrameId::CALLER`](super::FrameId::CALLER).
    Written {
        text: &'a str,
        is_callers: bool,
    },
    Hole(Gap<'a>),
}

impl Clone for Text<'_> {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl<'a> Text<'a> {
    pub(in crate::engine::resolve) fn written(text: &'a str, is_callers: bool) -> Self {
        Self::of_parts([Part::Written { text, is_callers }])
    }

    pub(super) fn of_parts(parts: impl IntoIterator<Item = Part<'a>>) -> Self {
        let parts =
            parts.into_iter().filter(|part| !matches!(part, Part::Written { text: "", .. }));
        Self::bounded(parts.take(MAX_PARTS + 1).collect())
    }

    fn bounded(mut parts: SmallVec<[Part<'a>; 2]>) -> Self {
        parts.truncate(MAX_PARTS + 1);
        if let Some(last) = parts.get_mut(MAX_PARTS) {
            *last = Part::Hole(Gap::Unknown);
        }
        Self(parts)
    }

    /// What a value is as part of a string; `None` if it is null.
    pub(in crate::engine::resolve) fn of(value: &Value<'a>) -> Option<Self> {
        Some(match *value {
            Value::Nothing => return None,
            Value::Text(ref text) => text.clone(),
            Value::Other(_, gap) => Self::of_parts([Part::Hole(gap)]),
            _ => Self::of_parts([Part::Hole(Gap::Unknown)]),
        })
    }

    pub(in crate::engine::resolve) fn parts(&self) -> &[Part<'a>] {
        &self.0
    }

    /// Its text, if that is written in one piece.
    pub(in crate::engine::resolve) fn as_written(&self) -> Option<&'a str> {
        match self.0[..] {
            [] => Some(""),
            [Part::Written { text, .. }] => Some(text),
            _ => None,
        }
    }

    /// The texts between its holes.
    pub(in crate::engine::resolve) fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter_map(|part| match *part {
            Part::Written { text, .. } => Some(text),
            Part::Hole(_) => None,
        })
    }

    pub(in crate::engine::resolve) fn then(&self, other: &Self) -> Self {
        let mut parts = SmallVec::with_capacity(self.0.len() + other.0.len());
        parts.extend_from_slice(&self.0);
        parts.extend_from_slice(&other.0);
        Self::bounded(parts)
    }

    /// Whether it starts as `https://…` does.
    pub(in crate::engine::resolve) fn has_scheme(&self) -> bool {
        let first = self.texts().find(|text| text.contains('/'));
        first
            .is_some_and(|text| text.find("://").is_some_and(|at| !text[..at].contains(['/', '?'])))
    }

    /// Whether it starts with a hole that text follows.
    pub(in crate::engine::resolve) fn has_unknown_head(&self) -> bool {
        matches!(self.0[..], [Part::Hole(_), ..]) && self.texts().next().is_some()
    }

    /// Drops what can be no part of a path, and tells whether the same goes for all that may follow.
    /// `/users?page=2` becomes `/users?`, and `"<b>" + name + "</b>"` becomes `<b>` and a hole.
    fn cut_to_path(&mut self) -> bool {
        let mut is_first = true;
        for at in 0..self.0.len() {
            let Part::Written { text, is_callers } = self.0[at] else { continue };
            if let Some(mark) = text.find('?') {
                self.0.truncate(at);
                self.0.push(Part::Written { text: &text[..=mark], is_callers });
                return true;
            }
            if std::mem::take(&mut is_first) && !words::fits_path(text) && at + 1 < self.0.len() {
                self.0.truncate(at + 1);
                self.0.push(Part::Hole(Gap::Unknown));
                return true;
            }
        }
        false
    }
}

impl<'a> Evaluator<'_, 'a> {
    /// Each alternative of each part, with each of the others.
    pub(super) fn concat(&mut self, parts: &[Values<'a>]) -> Values<'a> {
        self.concat_with(parts.len(), |_, at| parts[at].clone())
    }

    /// The same, but a part is asked for only if it can still matter.
    pub(super) fn concat_with(
        &mut self,
        count: usize,
        mut part_at: impl FnMut(&mut Self, usize) -> Values<'a>,
    ) -> Values<'a> {
        let mut all: Values<'a> = smallvec![Value::Text(Text::default())];
        for at in 0..count {
            let part = part_at(self, at);
            let mut texts: Vec<Text<'a>> = part.iter().filter_map(Text::of).collect();
            if texts.is_empty() && !part.is_empty() {
                texts.extend(Text::of(&Value::UNKNOWN));
            }
            let (mut longer, mut are_ended) = (Values::new(), self.drops_queries);
            for start in all.iter().filter_map(Text::of) {
                // The product may be far more than is kept.
                let room = if longer.len() > MAX_ALTERNATIVES { 0 } else { texts.len() };
                for text in &texts[..room] {
                    let mut joined = start.then(text);
                    are_ended &= self.drops_queries && joined.cut_to_path();
                    merge(&mut longer, [Value::Text(joined)]);
                }
            }
            all = longer;
            if are_ended {
                break;
            }
        }
        all
    }
}
