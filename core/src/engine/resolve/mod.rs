//! Binds the sites of one file, by the small part of a type checker that this needs.
//!
//! A resolver serves one file and shares no memo with any other. So its answer depends only on
//! what it read, never on threads or on the order of files, and a cycle or a limit falls the same
//! way in an update as in a clean build. Other files are reached only through [`view`].

mod accessors;
mod ancestors;
mod blocks;
mod by_type;
mod callees;
mod calls;
mod defs;
mod denote;
mod dispatch;
mod explain;
mod flow;
mod guesses;
mod imports;
mod indexing;
mod infer;
mod inherited;
mod keys;
mod mapped;
mod marks;
mod members;
mod memo;
mod names;
mod narrow;
mod outcome;
mod overloads;
mod own_member;
mod providers;
mod quotes;
mod registered;
mod relations;
mod requests;
mod roles;
mod routes;
mod search_path;
mod shapes;
mod sites;
mod stubs;
mod subst;
mod terms;
mod ty;
mod type_hash;
mod values;
mod view;

use std::sync::Arc;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::ancestors::Ancestor;
use self::by_type::TypeState;
use self::flow::FlowState;
use self::members::FoundMembers;
use self::memo::{Basis, Memo};
use self::ty::{Env, TyId, Types};
use super::dialect::Dialect;
use super::project::Project;
use super::reads::Sym;
use super::unit::{Ref, Unit};
use super::{FileGraph, ReadKey};
use crate::engine::listing::Listing;
use crate::facts::{Def, DefFlags, DefId, ImportId, TermId};
use crate::graph::{NodeKey, UnknownReason};

type UnitRef<'a> = Ref<'a, Unit>;

impl Project<'_> {
    /// The part of the graph that a file owns; empty if its facts cannot be loaded.
    pub fn resolve(&self, file: usize) -> FileGraph {
        let arena = Bump::new();
        let resolve = |unit| Resolver::new(self, unit, &arena).file_graph(self.entry(file));
        self.unit(file).map(resolve).unwrap_or_default()
    }

    /// For whoever writes an extractor: the terms of the sites on a line, with their values.
    pub fn explain(&self, file: usize, line: u32) -> String {
        let arena = Bump::new();
        self.unit(file)
            .map(|unit| Resolver::new(self, unit, &arena).explain(line))
            .unwrap_or_default()
    }
}

pub(crate) struct Resolver<'a> {
    project: &'a Project<'a>,
    /// The file whose sites are being bound.
    home: UnitRef<'a>,
    dialect: &'a Dialect,
    types: Types<'a>,
    memo: Memo<'a>,
    /// The lists of ancestors, which the memo knows by index. The first is empty.
    lineages: Vec<&'a [Ancestor]>,
    substituted: FxHashMap<(TyId, Env), (TyId, Basis)>,
    found_members: FoundMembers<'a>,
    type_hashes: FxHashMap<(UnitRef<'a>, TermId), u64>,
    /// For each file, the modules that its imports bind without naming them.
    implicit: FxHashMap<UnitRef<'a>, FxHashMap<Sym, TyId>>,
    /// The table behind each import that is located to a list of files.
    listings: FxHashMap<(UnitRef<'a>, ImportId), Arc<Listing>>,
    reads: FxHashSet<ReadKey>,
    /// Reads of the home file are recorded too, for an answer that is kept across its edits.
    reads_home: bool,
    flow: FlowState<'a>,
    type_state: TypeState,
    blocks: blocks::BlockState<'a>,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(project: &'a Project<'a>, home: UnitRef<'a>, arena: &'a Bump) -> Self {
        let room = home.facts.terms.len() / 4;
        Self {
            project,
            home,
            dialect: project.dialect(home.language),
            types: Types::new(arena),
            memo: Memo::new(home),
            lineages: vec![&[]],
            substituted: FxHashMap::with_capacity_and_hasher(room, Default::default()),
            found_members: FoundMembers::with_capacity_and_hasher(room, Default::default()),
            type_hashes: FxHashMap::default(),
            implicit: FxHashMap::default(),
            listings: FxHashMap::default(),
            reads: FxHashSet::with_capacity_and_hasher(room, Default::default()),
            reads_home: false,
            flow: FlowState::default(),
            type_state: TypeState::default(),
            blocks: Default::default(),
        }
    }
}

/// A definition in any file. Only [`Resolver::def`] makes one, and records the read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DefRef<'a> {
    unit: UnitRef<'a>,
    id: DefId,
}

impl<'a> DefRef<'a> {
    fn get(self) -> &'a Def {
        &self.unit.0.facts.defs[self.id.index()]
    }

    fn name(self) -> Sym {
        self.unit.sym(self.get().name)
    }

    fn is(self, flags: DefFlags) -> bool {
        self.get().flags.intersects(flags)
    }

    fn node(self) -> Option<NodeKey> {
        self.unit.names.keys[self.id.index()]
    }
}

/// What looking a name up gives. With a miss and hits too, it is only partly known.
#[derive(Default)]
struct Lookup<'a> {
    hits: SmallVec<[Hit<'a>; 1]>,
    miss: Option<UnknownReason>,
}

/// One thing that a name may stand for.
#[derive(Clone, Copy, PartialEq)]
enum Hit<'a> {
    /// An export: a term that is yet to be read.
    Term(UnitRef<'a>, TermId),
    Member(Member<'a>),
    /// A value that no definition of the repository names, such as a submodule or a package's
    /// member.
    Value(TyId),
    /// Only the name speaks for it, so it has no value.
    Guess(DefRef<'a>),
}

/// A member, as it is seen through one receiver.
#[derive(Clone, Copy, PartialEq)]
struct Member<'a> {
    def: DefRef<'a>,
    /// What the type parameters of its owner, and its receiver, stand for.
    env: Env,
    /// The instance through which it is read, or nothing if it is read through the class.
    instance: TyId,
    /// What reading it gives, where a [`Ty::Mapped`](ty::Ty::Mapped) changes that.
    mapped: Option<TyId>,
}

impl Clone for Lookup<'_> {
    fn clone(&self) -> Self {
        Self { hits: SmallVec::from_slice(&self.hits), miss: self.miss }
    }
}

impl<'a> Lookup<'a> {
    fn hit(hit: Hit<'a>) -> Self {
        Self { hits: SmallVec::from_buf([hit]), miss: None }
    }

    fn value(ty: TyId) -> Self {
        Self::hit(Hit::Value(ty))
    }

    fn miss(reason: UnknownReason) -> Self {
        Self { hits: SmallVec::new(), miss: Some(reason) }
    }

    fn found(&self) -> bool {
        !self.hits.is_empty()
    }

    /// The first hit, if it is a member that is not a guess.
    fn member(&self) -> Option<Member<'a>> {
        match self.hits.first() {
            Some(&Hit::Member(member)) => Some(member),
            _ => None,
        }
    }
}
