//! Works out what expressions hold, as far as that leads to strings.
//!
//! Where the resolver asks which type `base + "/users/" + id` has, this asks what it says:
//! `/api/users/{}`. It follows constants, fields and the members of literals, and runs the
//! repository's functions on their arguments. It takes every branch, so an expression has several
//! alternatives, and whatever it cannot tell is a hole. Nothing is evaluated before it is needed.

mod bindings;
mod branches;
mod calls;
mod formats;
mod frames;
mod members;
mod operands;
mod terms;
mod text;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use self::calls::Callee;
use self::frames::Frame;
pub(super) use self::frames::FrameId;
pub(super) use self::text::{Part, Text};
use super::ty::TyId;
use super::{DefRef, Resolver, UnitRef};
use crate::engine::bodies::body_name;
use crate::facts::{Site, TermId};

/// How many alternatives an expression keeps. The rest are unknown.
const MAX_ALTERNATIVES: usize = 16;
/// How many terms one evaluator looks at. After that, everything is unknown.
const FUEL: u32 = 20_000;
/// Most look at fewer.
const USUAL_TERMS: usize = 28;

/// A term, and the calls that are under way where it stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Expr<'a> {
    pub(super) unit: UnitRef<'a>,
    pub(super) term: TermId,
    pub(super) frame: FrameId,
}

impl<'a> Expr<'a> {
    pub(super) fn new(unit: UnitRef<'a>, term: TermId, frame: FrameId) -> Self {
        Self { unit, term, frame }
    }

    /// Another term in the same place.
    pub(super) fn with(self, term: TermId) -> Self {
        Self { term, ..self }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Value<'a> {
    /// Null, or an argument or a member that is left out.
    Nothing,
    Text(Text<'a>),
    List(Rc<[Expr<'a>]>),
    /// A container or a promise whose contents are any of this expression's alternatives.
    Holder(TyId, Expr<'a>),
    /// An object literal.
    Object(DefRef<'a>, FrameId),
    /// With the frame that it closes over, which has its receiver.
    Function(DefRef<'a>, FrameId),
    /// What a constructor, or a library's function, gave for this call.
    Made(TyId, Expr<'a>),
    /// Only its type is known, if that.
    Other(TyId, Gap<'a>),
}

impl Value<'_> {
    pub(super) const UNKNOWN: Self = Self::Other(TyId::UNKNOWN, Gap::Unknown);
}

/// Why a value is not known.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Gap<'a> {
    Unknown,
    /// It is, or is part of, a parameter of a function that no frame calls. With its last name.
    Parameter(DefRef<'a>, u32, &'a str),
    /// It is, or is part of, the receiver of a method that no frame calls. With its last name.
    Receiver(&'a str),
}

/// The alternatives of an expression.
pub(super) type Values<'a> = SmallVec<[Value<'a>; 1]>;

/// Serves one question. It has its own memo and its own limit, so no answer depends on another.
pub(super) struct Evaluator<'r, 'a> {
    pub(super) resolver: &'r mut Resolver<'a>,
    frames: Vec<Frame<'a>>,
    /// The frame of each receiver, by whether its text is the caller's.
    receivers: FxHashMap<(Value<'a>, bool), FrameId>,
    memo: FxHashMap<Expr<'a>, Values<'a>>,
    fuel: u32,
    /// Texts end at their first `?`, and those that start as prose after that start. A query or a
    /// page that is built step by step would have too many alternatives.
    drops_queries: bool,
}

impl<'r, 'a> Evaluator<'r, 'a> {
    pub(super) fn new(resolver: &'r mut Resolver<'a>) -> Self {
        resolver.memo.start_site();
        let receivers = FxHashMap::default();
        let memo = FxHashMap::with_capacity_and_hasher(USUAL_TERMS, Default::default());
        Self { resolver, frames: Frame::roots(), receivers, memo, fuel: FUEL, drops_queries: false }
    }

    pub(super) fn for_urls(resolver: &'r mut Resolver<'a>) -> Self {
        Self { drops_queries: true, ..Self::new(resolver) }
    }
}

impl<'a> Resolver<'a> {
    /// The sites of the calls in a definition, at any depth. Their positions are not read.
    pub(super) fn calls_in(&mut self, def: DefRef<'a>) -> Vec<&'a Site> {
        self.read_body(def);
        def.unit.calls_in(self.project.sites(def.unit.0), def.id)
    }

    /// The definitions that are written directly in another: the members of a literal, say.
    pub(super) fn definitions_in(&mut self, def: DefRef<'a>) -> Vec<DefRef<'a>> {
        self.read_body(def);
        let children = def.unit.0.children(def.id);
        children.iter().map(|&id| self.def(def.unit, id)).collect()
    }

    pub(super) fn read_body(&mut self, def: DefRef<'a>) {
        self.read(def.unit, body_name(def.unit.names.read_names[def.id.index()]));
    }
}

/// Adds those of `more` that are new, up to the limit.
fn merge<'a>(all: &mut Values<'a>, more: impl IntoIterator<Item = Value<'a>>) {
    for value in more {
        let value = if all.len() < MAX_ALTERNATIVES { value } else { Value::UNKNOWN };
        if !all.contains(&value) {
            all.push(value);
        }
    }
}
