//! Types, which stand for values too: a class, a function and a module each have one of their own.
//!
//! Equal types have equal ids. Depth and width are capped, so there are finitely many.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{DefRef, UnitRef};
use crate::engine::project::Scope;
use crate::engine::reads::Sym;
use crate::engine::unit::Ref;
use crate::facts::{DefKind, Name};

/// How deep type arguments may nest. A deeper type is unknown.
const MAX_DEPTH: u8 = 12;
/// How many alternatives a union keeps. The rest are unknown.
const MAX_WIDTH: usize = 96;

pub(super) type Tys = SmallVec<[TyId; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TyId(pub(super) u32);

impl TyId {
    /// No value; also the first assumption about a type that depends on itself.
    pub(super) const NOTHING: Self = Self(0);
    pub(super) const UNKNOWN: Self = Self(1);
    /// Something from outside the repository, reached by no import path.
    pub(super) const EXTERNAL: Self = Self(2);

    pub(super) fn is_known(self) -> bool {
        self > Self::UNKNOWN
    }
}

/// What some variables stand for: `T` is `User`, `this` is `Admin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Env(u32);

impl Env {
    pub(super) const EMPTY: Self = Self(0);
}

pub(super) type Pairs = SmallVec<[(TyId, TyId); 4]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Ty<'a> {
    Nothing,
    Unknown,
    /// With the hash of the import path that names it, or 0.
    External(u64),
    Text(Sym),
    Int(i32),
    File(UnitRef<'a>),
    Package(Option<UnitRef<'a>>, &'a [&'a str]),
    Scope(Ref<'a, Scope>),
    /// The class itself, as a value: `User`.
    Class(DefRef<'a>, Env),
    /// `User()`, or an object literal.
    Instance(DefRef<'a>, Env),
    Function(DefRef<'a>, Env),
    /// A variable: a type parameter.
    Param(DefRef<'a>),
    /// A variable: whatever a caller passes for a parameter that has no type.
    Argument(DefRef<'a>, u32),
    /// A variable: the receiver in the members of a definition.
    This(DefRef<'a>),
    /// The class of a variable.
    ClassOf(TyId),
    /// An instance of the class that a variable holds.
    InstanceOf(TyId),
    /// `super` in a member of this class, and whether that member is static.
    Super(DefRef<'a>, bool),
    /// The result of a type guard: `x is User`.
    Predicate(TyId),
    Union(&'a [TyId]),
    Intersection(&'a [TyId]),
    Tuple(&'a [TyId]),
    /// The members of a type, each changed as a library's role says.
    Mapped(TyId, Mapping<'a>),
}

/// What becomes of each member of a [`Ty::Mapped`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Mapping<'a> {
    /// It is what this function of a stub returns for it.
    Through(DefRef<'a>),
    /// It is left out unless it is, or holds, a function of the repository. Beside a declared
    /// type, this gives the code behind each member and leaves the types of data as declared.
    Functions,
    /// The type is a pair of a holder and a key, one of which is a variable: `Settings[K]`. It
    /// becomes that member once they are known.
    Element,
    /// The type is an implementer of the interface that has this associated type. It becomes that
    /// associated type once a block says what it is.
    Associated(DefRef<'a>),
    /// The type is a module of another build, so each member is only a guess.
    Possible,
}

/// What is worked out once for each type.
#[derive(Clone, Copy, Default)]
struct Traits {
    depth: u8,
    /// It mentions a variable, so substitution may change it.
    open: bool,
    /// It, or one of its arguments, is not known.
    partial: bool,
}

pub(super) struct Types<'a> {
    /// Holds the lists in types, so that a type is a plain value.
    pub(super) arena: &'a Bump,
    types: Vec<(Ty<'a>, Traits)>,
    ids: FxHashMap<Ty<'a>, TyId>,
    envs: Vec<&'a [(TyId, TyId)]>,
    env_ids: FxHashMap<&'a [(TyId, TyId)], Env>,
}

impl<'a> Types<'a> {
    pub(super) fn new(arena: &'a Bump) -> Self {
        let mut types = Self {
            arena,
            types: Vec::with_capacity(200),
            ids: FxHashMap::with_capacity_and_hasher(200, Default::default()),
            envs: vec![&[]],
            env_ids: FxHashMap::with_capacity_and_hasher(100, Default::default()),
        };
        for ty in [Ty::Nothing, Ty::Unknown, Ty::External(0)] {
            types.intern(ty);
        }
        types
    }

    pub(super) fn get(&self, id: TyId) -> Ty<'a> {
        self.types[id.0 as usize].0
    }

    pub(super) fn is_open(&self, id: TyId) -> bool {
        self.types[id.0 as usize].1.open
    }

    pub(super) fn is_partial(&self, id: TyId) -> bool {
        self.types[id.0 as usize].1.partial
    }

    pub(super) fn intern(&mut self, ty: Ty<'a>) -> TyId {
        if let Some(&id) = self.ids.get(&ty) {
            return id;
        }
        let traits = self.traits(&ty);
        if traits.depth > MAX_DEPTH {
            return TyId::UNKNOWN;
        }
        let id = TyId(self.types.len() as u32);
        self.types.push((ty, traits));
        self.ids.insert(ty, id);
        id
    }

    pub(super) fn tuple(&mut self, elements: &[TyId]) -> TyId {
        self.intern_list(elements, |elements| Ty::Tuple(elements))
    }

    fn intern_list(&mut self, list: &[TyId], make: impl Fn(&[TyId]) -> Ty<'_>) -> TyId {
        match self.ids.get(&make(list)) {
            Some(&id) => id,
            None => self.intern(make(self.arena.alloc_slice_copy(list))),
        }
    }

    /// The members of a union; any other type is its only alternative, and nothing has none.
    pub(super) fn alternatives(&self, id: TyId) -> Tys {
        match &self.types[id.0 as usize].0 {
            Ty::Union(members) => Tys::from_slice(members),
            Ty::Nothing => Tys::new(),
            _ => Tys::from_buf_and_len([id; 4], 1),
        }
    }

    pub(super) fn union(&mut self, members: &[TyId]) -> TyId {
        if let [only] = *members {
            return only;
        }
        let mut flat = SmallVec::<[TyId; 16]>::new();
        for &member in members {
            match self.get(member) {
                Ty::Union(alternatives) => flat.extend_from_slice(alternatives),
                Ty::Nothing => {}
                _ => flat.push(member),
            }
        }
        flat.sort_unstable();
        flat.dedup();
        // Literals go first, and leave `EXTERNAL` in their place. If more must go, `UNKNOWN` says
        // so.
        if flat.len() > MAX_WIDTH {
            let literal = |id: &mut TyId| matches!(self.get(*id), Ty::Text(_) | Ty::Int(_));
            let before = flat.len();
            flat.retain(|id| !literal(id) && *id != TyId::EXTERNAL && *id != TyId::UNKNOWN);
            let lost = flat.len() > MAX_WIDTH - 2 || members.contains(&TyId::UNKNOWN);
            let widened = before > flat.len();
            flat.truncate(MAX_WIDTH - 2);
            flat.insert_many(0, widened.then_some(TyId::EXTERNAL));
            flat.insert_many(0, lost.then_some(TyId::UNKNOWN));
        }
        match *flat {
            [] => TyId::NOTHING,
            [only] => only,
            _ => self.intern_list(&flat, |members| Ty::Union(members)),
        }
    }

    pub(super) fn intersection(&mut self, members: &[TyId]) -> TyId {
        let mut flat = Tys::new();
        for &member in members.iter().filter(|&&member| member != TyId::NOTHING) {
            let parts = match self.get(member) {
                Ty::Intersection(parts) => Tys::from_slice(parts),
                _ => Tys::from_slice(&[member]),
            };
            for part in parts {
                if flat.len() < MAX_WIDTH && !flat.contains(&part) {
                    flat.push(part);
                }
            }
        }
        match *flat {
            [] => TyId::NOTHING,
            [only] => only,
            _ => self.intern_list(&flat, |parts| Ty::Intersection(parts)),
        }
    }

    pub(super) fn pairs(&self, env: Env) -> &'a [(TyId, TyId)] {
        self.envs[env.0 as usize]
    }

    pub(super) fn bound_to(&self, env: Env, variable: TyId) -> Option<TyId> {
        self.pairs(env).iter().find(|pair| pair.0 == variable).map(|pair| pair.1)
    }

    /// Of two pairs for one variable, the first counts.
    pub(super) fn env(&mut self, mut pairs: Pairs) -> Env {
        pairs.sort_by_key(|pair| pair.0);
        pairs.dedup_by_key(|pair| pair.0);
        if pairs.is_empty() {
            return Env::EMPTY;
        }
        if let Some(&env) = self.env_ids.get(&pairs[..]) {
            return env;
        }
        let (env, kept) = (Env(self.envs.len() as u32), &*self.arena.alloc_slice_copy(&pairs));
        self.envs.push(kept);
        self.env_ids.insert(kept, env);
        env
    }

    /// `env` with more pairs, which go before its own.
    pub(super) fn extend(&mut self, env: Env, more: &[(TyId, TyId)]) -> Env {
        if more.is_empty() {
            return env;
        }
        let mut pairs = Pairs::from_slice(more);
        pairs.extend_from_slice(self.pairs(env));
        self.env(pairs)
    }

    fn traits(&self, ty: &Ty<'a>) -> Traits {
        let around = |inner: &mut dyn Iterator<Item = TyId>, step: u8| {
            let all_traits = inner.map(|id| self.types[id.0 as usize].1);
            all_traits.fold(Traits::default(), |all, one| Traits {
                depth: all.depth.max(one.depth + step),
                open: all.open || one.open,
                partial: all.partial || one.partial,
            })
        };
        match ty {
            Ty::Nothing | Ty::Unknown | Ty::External(0) => {
                Traits { partial: true, ..Traits::default() }
            }
            Ty::Argument(..) => Traits { depth: 0, open: true, partial: true },
            Ty::Param(_) | Ty::This(_) => Traits { open: true, ..Traits::default() },
            Ty::Class(def, env) | Ty::Instance(def, env) | Ty::Function(def, env) => {
                let traits = around(&mut self.pairs(*env).iter().map(|pair| pair.1), 1);
                Traits { open: traits.open || captures(*def), ..traits }
            }
            Ty::ClassOf(of) | Ty::InstanceOf(of) | Ty::Predicate(of) | Ty::Mapped(of, _) => {
                around(&mut [*of].into_iter(), 1)
            }
            Ty::Union(members) => around(&mut members.iter().copied(), 0),
            Ty::Intersection(members) | Ty::Tuple(members) => {
                around(&mut members.iter().copied(), 1)
            }
            _ => Traits::default(),
        }
    }
}

/// Whether a definition can mention variables that are not its own, as a method mentions the `T` of
/// its class and a closure the parameters around it.
pub(super) fn captures(def: DefRef<'_>) -> bool {
    let (defs, def) = (&def.unit.0.facts.defs, def.get());
    def.parent.is_some_and(|parent| defs[parent.index()].kind != DefKind::Namespace)
        || def.owner.is_some()
        || def.name == Name::NONE
}
