//! Finds the routes that an address fits, and how well.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::places::Places;
use super::served::{Accepts, Piece, Served};
use super::trie::Trie;
use crate::engine::outline::requests::{Address, Segment};
use crate::engine::template;
use crate::engine::work::count_step;

/// Stands for a hole in the text of a segment.
const HOLE: char = '\0';
/// A longer segment fits only a route's plain text or a whole parameter.
const MAX_SEGMENT_BYTES: usize = 200;
/// How many leading segments a proxy may take off a path.
const MAX_STRIPPED: usize = 2;

/// How well one segment fits, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Quality {
    Rest,
    Parameter,
    /// A parameter that takes only some values, and takes this one.
    Checked,
    /// `{name}.json`
    Mixed,
    Literal,
}

/// What must happen to an address on its way for it to fit a route.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Shift {
    None,
    /// A base URL that is set elsewhere puts these segments before it.
    Adds(Vec<String>),
    /// A proxy takes these off.
    Strips(Vec<String>),
}

/// Greater is better.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    segments: Vec<Quality>,
    is_its_method: bool,
    agrees_on_slash: bool,
}

/// The routes that fit best under one [`Shift`].
pub(super) struct Fit {
    rank: Rank,
    pub(super) routes: Vec<usize>,
    /// Of its routes, once a request has to choose among them.
    pub(super) places: OnceCell<Places>,
    /// Some text of the address is in the route too.
    pub(super) has_text: bool,
    /// Such text is [written at the site](Segment::is_own).
    pub(super) has_own_text: bool,
}

/// A route's path. One with optional parameters has several.
struct Pattern {
    route: usize,
    segments: Vec<Vec<Piece>>,
    /// The segment that takes any number of the address's.
    rest: Option<usize>,
    ends_in_slash: bool,
}

pub(super) struct Table<'s> {
    routes: &'s [Served],
    patterns: Vec<Pattern>,
    /// Those without a rest, read from their ends, since a prefix may be added or taken off.
    by_end: Trie,
    /// The others, read up to their rest.
    by_start: Trie,
}

impl<'s> Table<'s> {
    pub(super) fn new(routes: &'s [Served]) -> Self {
        let patterns: Vec<_> =
            routes.iter().enumerate().flat_map(|(at, it)| patterns(at, it)).collect();
        let (mut by_end, mut by_start) = (Trie::new(), Trie::new());
        for (index, pattern) in patterns.iter().enumerate() {
            let texts = pattern.segments.iter().map(|segment| plain(segment));
            match pattern.rest {
                Some(rest) => by_start.add(texts.take(rest), index),
                None => by_end.add(texts.rev(), index),
            }
        }
        Self { routes, patterns, by_end, by_start }
    }

    /// `method` is `None` if it is not known.
    pub(super) fn fits(
        &self,
        method: Option<&str>,
        address: &Address,
        admits: impl Fn(&Served) -> bool,
    ) -> BTreeMap<Shift, Fit> {
        let texts: Vec<String> = address.segments.iter().map(spelled).collect();
        let mut candidates = self.by_end.find(texts.iter().rev(), true);
        candidates.extend(self.by_start.find(texts.iter(), false));
        let mut best: BTreeMap<Shift, Fit> = BTreeMap::new();
        for pattern in candidates.into_iter().map(|index| &self.patterns[index]) {
            count_step();
            let route = &self.routes[pattern.route];
            let is_its_method = method.is_none_or(|method| method == route.method);
            if !takes_method(route, method) || !admits(route) {
                continue;
            }
            let Some((shift, segments)) = pattern.fit(&texts) else { continue };
            let matched = || segments.iter().rev().zip(address.segments.iter().rev());
            let mut with_text = matched().filter(|(quality, _)| **quality >= Quality::Mixed);
            let has_text = with_text.clone().next().is_some();
            let has_own_text = with_text.any(|(_, segment)| segment.is_own);
            let agrees_on_slash = pattern.ends_in_slash == address.ends_in_slash;
            let rank = Rank { segments, is_its_method, agrees_on_slash };
            match best.get_mut(&shift) {
                Some(fit) if fit.rank > rank => {}
                Some(fit) if fit.rank == rank => fit.routes.push(pattern.route),
                _ => {
                    let (routes, places) = (vec![pattern.route], OnceCell::new());
                    best.insert(shift, Fit { rank, routes, places, has_text, has_own_text });
                }
            }
        }
        best.retain(|shift, fit| fit.has_text || *shift == Shift::None);
        for fit in best.values_mut() {
            fit.routes.sort_unstable();
            fit.routes.dedup();
        }
        best
    }
}

impl Fit {
    /// Routes that are asked for by their name.
    pub(super) fn of_named(routes: Vec<usize>) -> Self {
        let rank = Rank { segments: Vec::new(), is_its_method: true, agrees_on_slash: true };
        Self { rank, routes, places: OnceCell::new(), has_text: true, has_own_text: true }
    }

    /// It is a route such as `/{path...}`, which says nothing about what is meant.
    pub(super) fn is_catch_all(&self) -> bool {
        !self.has_text && self.rank.segments.contains(&Quality::Rest)
    }
}

impl Pattern {
    /// The quality of each of the address's segments that is not stripped.
    fn fit(&self, texts: &[String]) -> Option<(Shift, Vec<Quality>)> {
        let all = |segments: &[Vec<Piece>], texts: &[String]| -> Option<Vec<Quality>> {
            segments.iter().zip(texts).map(|(segment, text)| quality(segment, text)).collect()
        };
        if let Some(rest) = self.rest {
            let taken = texts.len().checked_sub(self.segments.len() - 1)?;
            let before = all(&self.segments[..rest], texts)?;
            let after = all(&self.segments[rest + 1..], &texts[rest + taken..])?;
            return Some((Shift::None, [before, vec![Quality::Rest; taken], after].concat()));
        }
        let shared = self.segments.len().min(texts.len());
        let (added, segments) = self.segments.split_at(self.segments.len() - shared);
        let (stripped, texts) = texts.split_at(texts.len() - shared);
        let qualities = all(segments, texts)?;
        let shift = match (added, stripped) {
            ([], []) => Shift::None,
            (_, []) => Shift::Adds(
                added.iter().map(|it| plain(it).map(str::to_owned)).collect::<Option<_>>()?,
            ),
            _ if stripped.len() > MAX_STRIPPED || stripped.iter().any(|it| it.contains(HOLE)) => {
                return None;
            }
            _ => Shift::Strips(stripped.to_vec()),
        };
        Some((shift, qualities))
    }
}

pub(super) fn takes_method(route: &Served, method: Option<&str>) -> bool {
    let own = route.method.as_str();
    method.is_none_or(|method| own == method || own == "ANY" || (method, own) == ("HEAD", "GET"))
}

fn patterns(route: usize, served: &Served) -> Vec<Pattern> {
    let mut segments: Vec<Vec<Piece>> = vec![Vec::new()];
    for piece in &served.path {
        let Piece::Text(text) = piece else {
            segments.last_mut().into_iter().for_each(|last| last.push(piece.clone()));
            continue;
        };
        for (at, part) in text.split('/').enumerate() {
            segments.extend((at > 0).then(Vec::new));
            let last = segments.last_mut().filter(|_| !part.is_empty());
            last.into_iter().for_each(|last| last.push(Piece::Text(part.to_owned())));
        }
    }
    let ends_in_slash = segments.last().is_some_and(Vec::is_empty);
    segments.retain(|segment| !segment.is_empty());
    let pattern = |segments: &[Vec<Piece>]| {
        let rest = segments.iter().position(|it| matches!(it[..], [Piece::Rest { .. }]));
        Pattern { route, segments: segments.to_vec(), rest, ends_in_slash }
    };
    let mut all = vec![pattern(&segments)];
    let is_optional =
        |it: &Vec<Piece>| matches!(it[..], [Piece::Parameter { is_optional: true, .. }]);
    while let Some(optional) = segments.iter().rposition(is_optional) {
        segments.remove(optional);
        all.push(pattern(&segments));
    }
    all
}

fn plain(segment: &[Piece]) -> Option<&str> {
    if let [Piece::Text(text)] = segment { Some(text) } else { None }
}

fn spelled(segment: &Segment) -> String {
    let mut text = String::new();
    for piece in segment.text.pieces() {
        match piece {
            template::Piece::Text(part) => text.push_str(part),
            template::Piece::Hole => text.push(HOLE),
        }
    }
    text
}

/// A hole fits a parameter, and never a route's own text.
fn quality(segment: &[Piece], text: &str) -> Option<Quality> {
    match segment {
        [Piece::Text(own)] => (own == text).then_some(Quality::Literal),
        [Piece::Parameter { accepts, .. }] => match accepts {
            _ if text.contains(HOLE) => Some(Quality::Parameter),
            Accepts::Anything | Accepts::Some => Some(Quality::Parameter),
            Accepts::OneOf(_) => takes(accepts, text).then_some(Quality::Mixed),
            _ => takes(accepts, text).then_some(Quality::Checked),
        },
        _ if text.len() > MAX_SEGMENT_BYTES => None,
        _ => {
            // The lengths of the starts of the text that the pieces so far can take.
            let mut ends = vec![0];
            for piece in segment {
                let fits = |part: &str| match piece {
                    Piece::Text(own) => own == part,
                    Piece::Parameter { is_optional, .. } if part.is_empty() => *is_optional,
                    Piece::Parameter { accepts, .. } => part.contains(HOLE) || takes(accepts, part),
                    Piece::Rest { .. } => true,
                };
                let reaches =
                    |&end: &usize| ends.iter().any(|&start| text.get(start..end).is_some_and(fits));
                ends = (0..=text.len()).filter(reaches).collect();
            }
            ends.contains(&text.len()).then_some(Quality::Mixed)
        }
    }
}

fn takes(accepts: &Accepts, text: &str) -> bool {
    match accepts {
        Accepts::Anything | Accepts::Some => true,
        Accepts::Digits => text.bytes().all(|byte| byte.is_ascii_digit()),
        Accepts::Uuid => {
            text.len() == 36 && text.bytes().all(|it| it.is_ascii_hexdigit() || it == b'-')
        }
        Accepts::OneOf(choices) => choices.iter().any(|choice| choice == text),
    }
}
