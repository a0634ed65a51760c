//! Types that get their members from blocks, which may stand in any file.
//!
//! ```rust,ignore
//! struct Jar;                                  // jar.rs
//! impl Jar { fn open(&self) {} }               // lid.rs: a block of the type's own members
//! impl Weigh for Jar { fn grams(&self) {} }    // scale.rs: a block that implements an interface
//! impl<T: Weigh> Ship for T {}                 // post.rs: a blanket block, for any type that fits
//! ```
//!
//! These rules hold where the policy's order is [`MemberOrder::Blocks`]. There are no subtypes
//! there, so a type either is what a declaration asks for or implements it.

mod edges;
mod fit;
mod infer;
mod interfaces;
mod members;
mod paths;
mod table;
mod twins;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::ty::{Mapping, Ty, TyId};
use super::{DefRef, Resolver, UnitRef};
use crate::MemberOrder;
use crate::engine::reads::{Sym, mix};
use crate::facts::DefKind;

/// What one resolver remembers about blocks.
#[derive(Default)]
pub(super) struct BlockState<'a> {
    /// The repository's blocks, by the name of their type.
    written: FxHashMap<Sym, Rc<[DefRef<'a>]>>,
    /// For the name of a type, all the names that its blocks may be filed under.
    names: FxHashMap<Sym, Rc<[Sym]>>,
    /// By the hash of its import path.
    outside: FxHashMap<u64, OutsideType>,
    /// Whether a file has an interface in scope.
    in_scope: FxHashMap<(DefRef<'a>, UnitRef<'a>), bool>,
    /// How many blanket blocks are being checked, one for the bounds of the other.
    blankets: u32,
    /// The modules of other builds that are being asked for a name.
    guessing: Vec<(TyId, Sym)>,
    /// The namespaces whose wildcards are being searched.
    searching: Vec<DefRef<'a>>,
}

/// What is known of a type from outside the repository.
#[derive(Clone, Copy)]
struct OutsideType {
    /// The last name of its path. Blocks are matched by it, since several paths may lead to one type.
    name: Sym,
    /// It has type arguments, so it may stand in for one of the repository's types.
    is_generic: bool,
}

impl<'a> Resolver<'a> {
    pub(super) fn has_blocks(&self) -> bool {
        self.dialect.policy.member_order == MemberOrder::Blocks
    }

    /// Notes the name that an import path ends in.
    pub(super) fn name_outside(&mut self, path: u64, name: Sym) {
        if self.has_blocks() {
            self.blocks.outside.insert(path, OutsideType { name, is_generic: false });
        }
    }

    /// A type from outside, once it is given type arguments.
    pub(super) fn generic_outside(&mut self, ty: TyId) -> TyId {
        let (Ty::External(path), Some(named)) = (self.types.get(ty), self.outside_type(ty)) else {
            return ty;
        };
        let path = mix(path, Sym::WHOLE.0);
        self.blocks.outside.insert(path, OutsideType { is_generic: true, ..named });
        self.types.intern(Ty::External(path))
    }

    fn outside_type(&self, ty: TyId) -> Option<OutsideType> {
        let Ty::External(path) = self.types.get(ty) else { return None };
        self.blocks.outside.get(&path).copied()
    }

    /// The type of a value, in the form in which it is compared: a literal has its prelude's type,
    /// a case of an enumeration that of the whole, and a class without data is its own instance.
    fn plain(&mut self, ty: TyId) -> TyId {
        match self.types.get(ty) {
            Ty::Text(_) => self.widen(ty),
            Ty::Int(_) | Ty::Argument(..) | Ty::External(0) => TyId::UNKNOWN,
            Ty::Class(def, env) => self.types.intern(Ty::Instance(def, env)),
            Ty::ClassOf(of) => of,
            Ty::Instance(def, env) if def.get().kind == DefKind::Object => {
                let whole = self.returns(def);
                self.subst(whole, env)
            }
            Ty::Union(all) => {
                let is_sure = |one: &&TyId| {
                    one.is_known()
                        && !matches!(self.types.get(**one), Ty::Mapped(_, Mapping::Possible))
                };
                all.iter().find(is_sure).map_or(TyId::UNKNOWN, |&one| self.plain(one))
            }
            _ => ty,
        }
    }

    fn is_variable(&self, ty: TyId) -> bool {
        matches!(self.types.get(ty), Ty::Param(_) | Ty::This(_) | Ty::Mapped(..))
    }

    /// Whether the repository defines this type.
    fn is_own(&self, ty: TyId) -> bool {
        self.def_of(ty).is_some_and(|def| !def.unit.is_prelude())
    }
}
