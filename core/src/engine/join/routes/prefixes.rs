//! Infers the prefix that a base URL or a proxy adds to the paths of a client, or takes off.
//!
//! `get("/users")` fits `/api/users` only if something unseen puts `/api` before it. One such request
//! may be a mistake or go elsewhere. Many that agree show that the prefix is there.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::matching::{Fit, Shift};
use crate::engine::outline::requests::{Address, Evidence, Head, Request};

/// How many different addresses must agree, where nothing in them stands for a prefix.
const QUORUM: usize = 3;

/// The requests that are likely to share their prefix.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Client {
    pub(super) file: usize,
    pub(super) language: usize,
    pub(super) in_tests: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Circle {
    /// Those of a file whose heads are not known.
    File(usize),
    /// Those of a language that only a [name](Evidence::Name) speaks for.
    Named(usize),
    /// Those of a language, in or outside its tests, whose heads are known or not.
    Language { language: usize, in_tests: bool, is_unknown: bool },
}

/// The addresses that fit some route under each shift.
#[derive(Default)]
pub(super) struct Votes<'r>(FxHashMap<(Circle, Shift), FxHashSet<&'r Address>>);

/// How far the other requests bear a shift out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Support {
    Sure,
    /// Its head is not known, and no other request agrees.
    Alone,
    /// Another shift has as much.
    Tied,
}

impl<'r> Votes<'r> {
    pub(super) fn add(
        &mut self,
        client: Client,
        request: &'r Request,
        fits: &BTreeMap<Shift, Fit>,
    ) {
        let address = &request.address;
        if request.evidence == Evidence::Name && fits.values().any(|fit| fit.has_text) {
            self.0
                .entry((Circle::Named(client.language), Shift::None))
                .or_default()
                .insert(address);
        }
        let is_unknown = address.head == Head::Unknown;
        let is_exact = fits.get(&Shift::None).is_some_and(|fit| fit.has_text);
        for (shift, _) in fits.iter().filter(|(_, fit)| fit.has_text) {
            let file = is_unknown.then_some(Circle::File(client.file));
            let language = (!is_exact || *shift == Shift::None).then(|| language(client, address));
            for circle in file.into_iter().chain(language) {
                self.0.entry((circle, shift.clone())).or_default().insert(address);
            }
        }
    }

    /// Whether a call is surely a request.
    pub(super) fn is_client(&self, client: Client, request: &Request) -> bool {
        match request.evidence {
            Evidence::Role => true,
            Evidence::Name => self.count(Circle::Named(client.language), &Shift::None) >= QUORUM,
            Evidence::Look => false,
        }
    }

    fn count(&self, circle: Circle, shift: &Shift) -> usize {
        self.0.get(&(circle, shift.clone())).map_or(0, FxHashSet::len)
    }

    /// The fits that are meant: one, or those that are tied.
    pub(super) fn choose<'f>(
        &self,
        client: Client,
        address: &Address,
        fits: &'f BTreeMap<Shift, Fit>,
    ) -> Vec<(&'f Fit, Support)> {
        let (circle, is_unknown) = (language(client, address), address.head == Head::Unknown);
        let exact_votes = self.count(circle, &Shift::None);
        let is_possible = |shift: &Shift, fit: &Fit| match shift {
            // `/{slug}` takes anything, so it needs an address of which all is known.
            Shift::None if !fit.has_text => {
                !fit.is_catch_all()
                    && (client.in_tests || !is_unknown)
                    && (client.in_tests
                        || address.segments.iter().all(|it| it.text.literal().is_some()))
            }
            Shift::None => true,
            Shift::Adds(_) if is_unknown => true,
            _ => self.count(circle, shift) >= QUORUM.max(exact_votes / 2),
        };
        let rank = |shift: &Shift, fit: &Fit| {
            let in_file = if is_unknown { self.count(Circle::File(client.file), shift) } else { 0 };
            let length = match shift {
                Shift::None => 0,
                Shift::Adds(segments) | Shift::Strips(segments) => segments.len(),
            };
            (fit.has_text, in_file, length == 0, self.count(circle, shift), Reverse(length))
        };
        let possible = || fits.iter().filter(|(shift, fit)| is_possible(shift, fit));
        let best = possible().map(|(shift, fit)| rank(shift, fit)).max();
        let chosen: Vec<_> =
            possible().filter(|(shift, fit)| Some(rank(shift, fit)) == best).collect();
        let support = |shift: &Shift| match chosen.len() {
            1 if *shift == Shift::None || self.count(circle, shift) > 1 => Support::Sure,
            1 if self.count(Circle::File(client.file), shift) > 1 => Support::Sure,
            1 => Support::Alone,
            _ => Support::Tied,
        };
        chosen.iter().map(|&(shift, fit)| (fit, support(shift))).collect()
    }
}

fn language(Client { language, in_tests, .. }: Client, address: &Address) -> Circle {
    Circle::Language { language, in_tests, is_unknown: address.head == Head::Unknown }
}
