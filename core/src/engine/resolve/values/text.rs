//! Strings with holes, as they are while they are being put together.

use smallvec::{SmallVec, smallvec};

use super::{Evaluator, Gap, Value, Values, merge};

/// A text of more parts ends in a hole, so that doubling a string again and again costs little.
const MAX_PARTS: usize = 48;

#[derive(Clone, Default, PartialEq)]
pub(in crate::engine::resolve) struct Text<'a>(SmallVec<[Part<'a>; 2]>);

#[derive(Clone, Copy, PartialEq)]
pub(in crate::engine::resolve) enum Part<'a> {
    /// Never empty. See [`FrameId::CALLER`](super::FrameId::CALLER).
    Written {
        text: &'a str,
        is_callers: bool,
    },
    Hole(Gap<'a>),
}

impl<'a> Text<'a> {
    pub(in crate::engine::resolve) fn written(text: &'a str, is_callers: bool) -> Self {
        Self::of_parts([Part::Written { text, is_callers }])
    }

    pub(super) fn of_parts(parts: impl IntoIterator<Item = Part<'a>>) -> Self {
        let parts =
            parts.into_iter().filter(|part| !matches!(part, Part::Written { text: "", .. }));
        let mut parts: SmallVec<[Part<'a>; 2]> = parts.take(MAX_PARTS + 1).collect();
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
        Self::of_parts(self.0.iter().chain(&other.0).copied())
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

    /// Up to the first `?`, and with it.
    fn without_query(self) -> Self {
        let mut parts = SmallVec::new();
        for part in self.0 {
            if let Part::Written { text, is_callers } = part
                && let Some(mark) = text.find('?')
            {
                parts.push(Part::Written { text: &text[..=mark], is_callers });
                break;
            }
            parts.push(part);
        }
        Self(parts)
    }
}

impl<'a> Evaluator<'_, 'a> {
    /// Each alternative of each part, with each of the others.
    pub(super) fn concat(&mut self, parts: &[Values<'a>]) -> Values<'a> {
        let mut all: Values<'a> = smallvec![Value::Text(Text::default())];
        for part in parts {
            let mut texts: Vec<Text<'a>> = part.iter().filter_map(Text::of).collect();
            if texts.is_empty() && !part.is_empty() {
                texts.extend(Text::of(&Value::UNKNOWN));
            }
            let mut longer = Values::new();
            for start in all.iter().filter_map(Text::of) {
                let joined = texts.iter().map(|text| start.then(text));
                let cut =
                    |text: Text<'a>| if self.drops_queries { text.without_query() } else { text };
                merge(&mut longer, joined.map(cut).map(Value::Text));
            }
            all = longer;
        }
        all
    }
}
