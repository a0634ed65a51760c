//! Finds the blocks that may concern a type, and records what that depends on.
//!
//! A reader of the member `open` of `Jar` depends on one key for those two names. So a new block,
//! in whichever file, concerns only those who asked for one of its members, and those who asked
//! what `Jar` implements.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::engine::blocks::{self, BLANKET};
use crate::engine::reads::Sym;
use crate::engine::resolve::ty::{Ty, TyId};
use crate::engine::resolve::{DefRef, Resolver, UnitRef};
use crate::facts::Term;

/// Under how many names the blocks of one type are sought.
const MAX_NAMES: usize = 64;

pub(super) type Blocks<'a> = SmallVec<[DefRef<'a>; 4]>;

impl<'a> Resolver<'a> {
    /// The name under which the blocks for a type are filed.
    pub(super) fn block_name(&self, ty: TyId) -> Option<Sym> {
        match self.types.get(ty) {
            Ty::Instance(def, _) => Some(def.name()),
            Ty::Tuple(_) => Some(self.dialect.tuple_type),
            _ => self.outside_type(ty).map(|outside| outside.name),
        }
    }

    /// A type's name, and the other names that aliases give to types of that name.
    fn names_of(&mut self, of: Sym) -> Rc<[Sym]> {
        if let Some(known) = self.blocks.names.get(&of) {
            return Rc::clone(known);
        }
        let (mut names, mut next) = (vec![of], 0);
        while let Some(&name) = names.get(next).filter(|_| of != BLANKET) {
            next += 1;
            for (unit, term) in self.registered(self.home, blocks::alias_key(name), false) {
                // Most aliases have no block, and many types have many aliases.
                if let Term::Text(alias) = *unit.term(term)
                    && !names.contains(&unit.sym(alias))
                    && names.len() < MAX_NAMES
                    && self.has_any_block(unit.sym(alias))
                {
                    names.push(unit.sym(alias));
                }
            }
        }
        Rc::clone(self.blocks.names.entry(of).or_insert(names.into()))
    }

    fn has_any_block(&mut self, of: Sym) -> bool {
        self.read_registry(blocks::presence_key(of));
        !self.project.registrants(self.home.language, blocks::type_key(of)).is_empty()
    }

    /// The repository's blocks for types of this name that have the member, each with it.
    pub(super) fn blocks_having(&mut self, of: Sym, member: Sym) -> Blocks<'a> {
        let mut found = Blocks::new();
        for &name in self.names_of(of).iter() {
            self.read_registry(blocks::member_key(name, member));
            let all = self.written_blocks(name);
            let having =
                all.iter().filter(|block| !block.unit.members(block.id, member).is_empty());
            found.extend(having.map(|block| self.def(block.unit, block.id)));
        }
        found
    }

    /// The repository's blocks for types of this name that implement some interface.
    pub(super) fn implementing_blocks(&mut self, of: Sym) -> Blocks<'a> {
        let mut found = Blocks::new();
        for &name in self.names_of(of).iter() {
            self.read_registry(blocks::type_key(name));
            let all = self.written_blocks(name);
            let implementing = all.iter().filter(|block| !block.get().bases.is_empty());
            found.extend(implementing.map(|block| self.def(block.unit, block.id)));
        }
        found
    }

    /// Whether some interface of the repository gives a member of this name to its implementers.
    pub(super) fn is_provided(&mut self, member: Sym) -> bool {
        let key = blocks::provided_key(member);
        self.read_registry(key);
        !self.project.registrants(self.home.language, key).is_empty()
    }

    /// Whether a file has one of those interfaces in scope.
    pub(super) fn is_provided_to(&mut self, member: Sym, from: UnitRef<'a>) -> bool {
        self.registered(from, blocks::provided_key(member), false).into_iter().any(
            |(unit, term)| {
                let interface = self.value_of(unit, term);
                self.def_of(interface).is_some_and(|interface| self.is_in_scope(interface, from))
            },
        )
    }

    /// The blocks for a type in its own prelude or stub, and in those that are visible everywhere.
    pub(super) fn prelude_blocks(&mut self, ty: TyId, of: Sym) -> Blocks<'a> {
        let (project, language) = (self.project, self.home.language);
        let global = project.prelude(language, "");
        let own = self.def_of(ty).map(|def| def.unit);
        let own = own.filter(|&unit| unit.is_prelude() && of != BLANKET && Some(unit) != global);
        let stubs = self.dialect.libraries.globals().iter();
        let stubs = stubs.filter_map(|&stub| project.stub(language, stub));
        let units = own.into_iter().chain(global).chain(stubs.filter(|&stub| Some(stub) != own));
        units
            .flat_map(|unit| unit.0.blocks(of).iter().map(move |&id| DefRef { unit, id }))
            .collect()
    }

    fn read_registry(&mut self, key: Sym) {
        self.reads.insert(self.project.registry_origin(self.home.language).key(key));
    }

    /// In the order of their files' paths. The caller records the read.
    fn written_blocks(&mut self, of: Sym) -> Rc<[DefRef<'a>]> {
        let (project, language) = (self.project, self.home.language);
        let all = self.blocks.written.entry(of).or_insert_with(|| {
            let files = project.registrants(language, blocks::type_key(of)).iter();
            let units = files.filter_map(|&file| project.unit(file));
            units
                .flat_map(|unit| unit.0.blocks(of).iter().map(move |&id| DefRef { unit, id }))
                .collect()
        });
        Rc::clone(all)
    }
}
