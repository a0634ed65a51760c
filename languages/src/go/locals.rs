//! The names that are in scope inside one top-level declaration.

use ctxgraph_core::facts::{DefId, Position, TermId};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LocalId(usize);

/// Which function a local name stands for, as far as its assignments tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    /// It was declared without a value.
    Unset,
    /// Its one value is this name or function literal.
    Only(TermId),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Variable(Target),
    /// A type that has a node.
    Type,
    TypeParameter,
}

struct Local<'a> {
    name: &'a str,
    term: TermId,
    role: Role,
    depth: usize,
    shadows: Option<LocalId>,
}

/// A use of a local variable. Whether it is a use of a function is known only after the last
/// assignment has been seen.
#[derive(Clone, Copy)]
pub(super) struct LocalUse {
    pub(super) local: LocalId,
    pub(super) called: bool,
    /// The term of that call, once its arguments have been read.
    pub(super) call: Option<TermId>,
    pub(super) within: Option<DefId>,
    pub(super) position: Position,
}

#[derive(Default)]
pub(super) struct Locals<'a> {
    all: Vec<Local<'a>>,
    by_name: FxHashMap<&'a str, LocalId>,
    visible: Vec<LocalId>,
    /// The length of `visible` where each open block began.
    blocks: Vec<usize>,
    uses: Vec<LocalUse>,
    /// How many locals the file's earlier declarations had.
    earlier: usize,
    met: Vec<(&'a str, Option<usize>)>,
}

impl<'a> Locals<'a> {
    pub(super) fn open(&mut self) {
        self.blocks.push(self.visible.len());
    }

    pub(super) fn close(&mut self) {
        let start = self.blocks.pop().unwrap_or(0);
        for id in self.visible.drain(start..).rev() {
            let local = &self.all[id.0];
            match local.shadows {
                Some(outer) => self.by_name.insert(local.name, outer),
                None => self.by_name.remove(local.name),
            };
        }
    }

    pub(super) fn declare(&mut self, name: &'a str, term: TermId, role: Role) {
        if name != "_" {
            let id = LocalId(self.all.len());
            let shadows = self.by_name.insert(name, id);
            self.all.push(Local { name, term, role, depth: self.blocks.len(), shadows });
            self.visible.push(id);
            self.meet(name, Some(id));
        }
    }

    /// Notes that `name`, a slice of the source, means this local; or else a package or a type
    /// parameter.
    pub(super) fn meet(&mut self, name: &'a str, local: Option<LocalId>) {
        self.met.push((name, local.map(|id| self.earlier + id.0)));
    }

    /// All such names in the file, each with a number for its local.
    pub(super) fn met(&self) -> &[(&'a str, Option<usize>)] {
        &self.met
    }

    pub(super) fn find(&self, name: &str) -> Option<LocalId> {
        self.by_name.get(name).copied()
    }

    pub(super) fn find_in_block(&self, name: &str) -> Option<LocalId> {
        self.find(name).filter(|id| self.all[id.0].depth == self.blocks.len())
    }

    pub(super) fn term(&self, id: LocalId) -> TermId {
        self.all[id.0].term
    }

    /// Gives a variable another term. In an inner block, which may not run, `either` makes one of
    /// the old and the new.
    pub(super) fn rewrite(
        &mut self,
        id: LocalId,
        term: TermId,
        either: impl FnOnce([TermId; 2]) -> TermId,
    ) {
        let local = &mut self.all[id.0];
        let replaces =
            local.depth == self.blocks.len() || local.role == Role::Variable(Target::Unset);
        local.term = if replaces { term } else { either([local.term, term]) };
    }

    pub(super) fn role(&self, id: LocalId) -> Role {
        self.all[id.0].role
    }

    pub(super) fn assign(&mut self, id: LocalId, value: Target) {
        if let Role::Variable(target) = &mut self.all[id.0].role {
            *target = if *target == Target::Unset { value } else { Target::Unknown };
        }
    }

    pub(super) fn note(&mut self, used: LocalUse) {
        if self.role(used.local) != Role::Variable(Target::Unknown) {
            self.uses.push(used);
        }
    }

    /// Gives the use at `callee` its call.
    pub(super) fn note_call(&mut self, callee: Position, call: TermId) {
        let mut later = self.uses.iter_mut().rev().take_while(|used| used.position >= callee);
        if let Some(used) = later.find(|used| used.position == callee) {
            used.call = Some(call);
        }
    }

    /// Ends a top-level declaration, and visits the uses of the variables that had one target.
    pub(super) fn finish(&mut self, mut visit: impl FnMut(LocalUse, TermId)) {
        for used in self.uses.drain(..) {
            if let Role::Variable(Target::Only(term)) = self.all[used.local.0].role {
                visit(used, term);
            }
        }
        self.earlier += self.all.len();
        self.all.clear();
    }
}
