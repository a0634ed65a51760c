//! Binds the sites of one file, by the small part of a type checker that this needs.
//!
//! A resolver serves one file and shares no memo with any other. So its answer depends only on
//! what it read, never on threads or on the order of files, and a cycle or a limit falls the same
//! way in an update as in a clean build. Other files are reached only through [`view`].

mod ancestors;
mod calls;
mod defs;
mod denote;
mod explain;
mod infer;
mod members;
mod memo;
mod names;
mod narrow;
mod overloads;
mod relations;
mod shapes;
mod sites;
mod subst;
mod terms;
mod ty;
mod view;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use self::ancestors::Ancestor;
use self::memo::Memo;
use self::ty::{Env, TyId, Types};
use super::ReadKey;
use super::project::{Dialect, Project};
use super::reads::Sym;
use super::unit::{Ref, Unit};
use crate::facts::{Def, DefFlags, DefId, TermId};
use crate::graph::{NodeKey, UnknownReason};

type UnitRef<'a> = Ref<'a, Unit>;

pub(crate) struct Resolver<'a> {
    project: &'a Project<'a>,
    /// The file whose sites are being bound.
    home: UnitRef<'a>,
    dialect: &'a Dialect,
    types: Types<'a>,
    memo: Memo<'a>,
    lineages: Vec<Rc<[Ancestor]>>,
    substituted: FxHashMap<(TyId, Env), TyId>,
    type_hashes: FxHashMap<(UnitRef<'a>, TermId), u64>,
    /// For each file, the modules that its imports bind without naming them.
    implicit: FxHashMap<UnitRef<'a>, FxHashMap<Sym, TyId>>,
    reads: FxHashSet<ReadKey>,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(project: &'a Project<'a>, home: UnitRef<'a>) -> Self {
        let size = home.facts.terms.len() + home.facts.defs.len();
        Self {
            project,
            home,
            dialect: project.dialect(home.language),
            types: Types::new(),
            memo: Memo::new(size),
            lineages: vec![Rc::default()],
            substituted: FxHashMap::default(),
            type_hashes: FxHashMap::default(),
            implicit: FxHashMap::default(),
            reads: FxHashSet::default(),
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
#[derive(Clone, Default)]
struct Lookup<'a> {
    hits: SmallVec<[Hit<'a>; 1]>,
    miss: Option<UnknownReason>,
}

#[derive(Clone, Copy, PartialEq)]
enum Hit<'a> {
    /// An export: a term that is yet to be read.
    Term(UnitRef<'a>, TermId),
    Member(Member<'a>),
    Value(TyId),
    /// Only the name speaks for it, so it has no value.
    Guess(DefRef<'a>),
}

#[derive(Clone, Copy, PartialEq)]
struct Member<'a> {
    def: DefRef<'a>,
    /// What the type parameters of its owner, and its receiver, stand for.
    env: Env,
    /// The instance through which it is read, or nothing if it is read through the class.
    instance: TyId,
}

impl<'a> Lookup<'a> {
    fn hit(hit: Hit<'a>) -> Self {
        Self { hits: smallvec![hit], miss: None }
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
