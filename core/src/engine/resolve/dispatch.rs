//! Records what an edge to a method does not say: which overriding methods the call may run.
//!
//! A call may run any override of its target, unless it is **fixed**:
//!
//! ```python
//! class Sum(Term):
//!     def value(self):
//!         super().value()         # fixed, and so is `Term.value(self)`
//!         self.left.value()       # may run `Sum.value` again
//! ```
//!
//! A method of a type from outside the repository has no node for an edge to end at. A **slot**
//! takes its place: a key made of the type and the name. Calls and overrides meet there.
//!
//! ```python
//! class Sweeper(Thread):
//!     def run(self): ...          # overrides the slot of `Thread` and `run`
//! def now(job: Thread): job.run() # calls it
//! ```

use smallvec::SmallVec;

use super::ty::{Ty, TyId};
use super::type_hash::shape_id;
use super::{DefRef, Hit, Resolver, UnitRef};
use crate::Conformance;
use crate::engine::outline::shapes::slot;
use crate::engine::reads::{Sym, mix};
use crate::engine::unit::numbered;
use crate::engine::{FileGraph, Use};
use crate::facts::{DefFlags, DefKind, Position, SiteKind, Space, Term, TermId};
use crate::graph::{Confidence, EdgeKind, NodeKey};

/// How many bindings and narrowings are followed to where a receiver comes from.
const MAX_STEPS: usize = 16;

impl<'a> Resolver<'a> {
    /// Marks the fixed calls and adds the uses of slots. Gives the prelude's interfaces that are
    /// called through, whose implementations the structural join is to find.
    pub(super) fn dispatch(&mut self, graph: &mut FileGraph) -> Vec<DefRef<'a>> {
        if self.has_blocks() {
            self.block_edges(graph);
            return Vec::new();
        }
        let (mut fixed, mut interfaces) = (Vec::<Position>::new(), Vec::new());
        for site in self.sites().iter().filter(|site| site.kind == SiteKind::Call) {
            self.memo.start_site();
            let Some((receiver, name)) = self.method_call(site.term) else { continue };
            let value = self.value_of(self.home, receiver);
            if matches!(self.types.get(value), Ty::Super(..)) || self.names_class(receiver) {
                fixed.push(site.position);
                continue;
            }
            for ty in self.base_types(value) {
                let is_interface = self.is_satisfied_by_shape(ty);
                // A subclass may stand in for any class of the repository.
                let is_own = self.def_of(ty).is_some_and(|def| def.node().is_some())
                    && self.dialect.policy.conformance != Conformance::Signatures;
                if !is_interface && !is_own && !self.has_declared_type(receiver) {
                    continue;
                }
                let stated = (ty == TyId::EXTERNAL).then(|| self.declared_type(receiver)).flatten();
                let class = stated.and_then(|(unit, stated)| self.outside_class(unit, stated));
                let Some(slot) = self.slot_of(class.unwrap_or(ty), name) else { continue };
                let caller = self.enclosing(site.within, DefKind::is_callable);
                let call =
                    Use::new(caller, EdgeKind::Calls, slot, Confidence::Resolved, site.position);
                graph.slot_uses.push(call);
                interfaces
                    .extend(self.def_of(ty).filter(|def| is_interface && def.unit.is_prelude()));
            }
        }
        fixed.sort_unstable();
        for call in graph.uses.iter_mut().filter(|one| one.kind == EdgeKind::Calls) {
            call.is_fixed = fixed.binary_search(&call.position).is_ok();
        }
        if self.dialect.policy.conformance != Conformance::Signatures {
            self.overridden_slots(&mut graph.slot_uses);
        }
        interfaces
    }

    /// The receiver and the method's name: `cart` and `add` in `cart.add` and in `cart.add.call`.
    fn method_call(&self, callee: TermId) -> Option<(TermId, Sym)> {
        let member =
            |term| self.home.0.term(term).as_member().map(|(of, name)| (of, self.home.sym(name)));
        let (of, name) = member(callee)?;
        let invoked = member(of).filter(|_| self.dialect.invokers.contains(&name));
        Some(invoked.unwrap_or((of, name)))
    }

    /// Whether a receiver is a class by its own name, `Term`, or a marked value of such a class,
    /// `Term.prototype`. A variable that holds a class may hold a subclass.
    fn names_class(&mut self, receiver: TermId) -> bool {
        let is_class = |this: &mut Self, term| {
            let value = this.value_of(this.home, term);
            matches!(this.types.get(value), Ty::Class(def, _) | Ty::Function(def, _)
                if def.get().kind != DefKind::Interface
                    && this.denoted(this.home, term, Space::Value).defs.as_slice() == [def])
        };
        is_class(self, receiver)
            || matches!(*self.home.0.term(receiver), Term::Marked { of, .. }
                if matches!(*self.home.0.term(of), Term::Typed(class) if is_class(self, class)))
    }

    fn is_satisfied_by_shape(&self, ty: TyId) -> bool {
        self.dialect.policy.conformance == Conformance::Signatures
            && self.def_of(ty).is_some_and(|def| def.is(DefFlags::STRUCTURAL))
    }

    /// Whether a receiver's type is written down, so that its value may be of a subtype. `job:
    /// Thread` may be; `Thread()` and `{}` are just what they say.
    fn has_declared_type(&mut self, receiver: TermId) -> bool {
        self.by_type() || self.declared_type(receiver).is_some()
    }

    fn declared_type(&mut self, mut receiver: TermId) -> Option<(UnitRef<'a>, TermId)> {
        // Where types implement by their shape, only an interface stands for other types.
        if self.dialect.policy.conformance == Conformance::Signatures {
            return None;
        }
        let home = self.home;
        for _ in 0..MAX_STEPS {
            receiver = match *home.0.term(receiver) {
                Term::Binding(binding) => self.binding(home, binding),
                Term::Narrow { of, .. } | Term::Guard { of, .. } | Term::Having { of, .. } => of,
                Term::Param { function, index } => {
                    let param = home.facts.defs[function.index()].params.get(index as usize)?;
                    return Some((home, param.declared?));
                }
                Term::This { owner: ty, .. } | Term::Assigned { declared: ty, .. } => {
                    return Some((home, ty));
                }
                Term::Typed(ty) => return (!self.is_literal_type(ty)).then_some((home, ty)),
                Term::Def(_) | Term::Member { .. } | Term::Free(_) => {
                    let named = self.denoted(home, receiver, Space::Value);
                    return named.defs.iter().find_map(|def| Some((def.unit, def.get().declared?)));
                }
                _ => return None,
            };
        }
        None
    }

    /// The package's class that a type names. Its instances do not keep the path that names it.
    fn outside_class(&mut self, unit: UnitRef<'a>, ty: TermId) -> Option<TyId> {
        let generic = if let Term::Apply { of, .. } = *unit.0.term(ty) { of } else { ty };
        let class = self.value_of(unit, generic);
        matches!(self.types.get(class), Ty::External(1..)).then_some(class)
    }

    /// The packages' classes among the bases of a type, at any depth.
    fn outside_bases(&mut self, owner: DefRef<'a>) -> Vec<TyId> {
        let ancestors = self.ancestors(owner);
        let above = ancestors.iter().filter_map(|ancestor| self.def_of(ancestor.ty));
        let own: Vec<_> = above.chain([owner]).filter(|def| !def.unit.is_prelude()).collect();
        let written =
            own.iter().flat_map(|def| def.get().bases.iter().map(|it| (def.unit, it.term)));
        written.filter_map(|(unit, base)| self.outside_class(unit, base)).collect()
    }

    /// Whether an extractor made this type for a literal, as `list[int]` for `[1]`.
    fn is_literal_type(&self, ty: TermId) -> bool {
        let generic = if let Term::Apply { of, .. } = *self.home.0.term(ty) { of } else { ty };
        matches!(self.home.0.term(generic), Term::Builtin(_))
    }

    /// The slot of a name in a type, if the type gets that member from outside the repository.
    fn slot_of(&mut self, ty: TyId, name: Sym) -> Option<NodeKey> {
        let language = self.project.scope_origin(self.home.language, "").0;
        let holder = match self.types.get(ty) {
            Ty::External(path @ 1..) => NodeKey::from_bits(path),
            Ty::This(def) | Ty::Instance(def, _) => {
                let is_outside = match self.members(ty, self.well_known(name)).hits.first() {
                    Some(Hit::Member(member)) => member.def.unit.is_prelude(),
                    Some(Hit::Term(..) | Hit::Guess(_)) => false,
                    Some(Hit::Value(_)) | None => self.has_external_base(def),
                };
                is_outside.then(|| shape_id(def))?
            }
            _ => return None,
        };
        Some(slot(holder, mix(language, name.0)))
    }

    fn has_external_base(&mut self, def: DefRef<'a>) -> bool {
        self.ancestors(def).iter().any(|base| matches!(self.types.get(base.ty), Ty::External(_)))
    }

    /// Ties each method of the home file to the slots that it fills in its owner's ancestors.
    fn overridden_slots(&mut self, uses: &mut Vec<Use>) {
        let never = DefFlags::CONSTRUCTOR | DefFlags::STATIC;
        for (id, _) in numbered(&self.home.0.facts).filter(|(_, def)| def.kind == DefKind::Method) {
            self.memo.start_site();
            let method = self.def(self.home, id);
            let Some(node) = method.node().filter(|_| !method.is(never)) else { continue };
            let Some(owner) = self.owner_of(method) else { continue };
            let bases: SmallVec<[TyId; 4]> = self.ancestors(owner).iter().map(|it| it.ty).collect();
            let is_outside = |&ty: &TyId| self.def_of(ty).is_none_or(|def| def.unit.is_prelude());
            if !bases.iter().any(is_outside) {
                continue;
            }
            let at = method.get().span.name;
            let bases = bases.into_iter().chain(self.outside_bases(owner));
            for slot in bases.filter_map(|base| self.slot_of(base, method.name())) {
                uses.push(Use::new(node, EdgeKind::Overrides, slot, Confidence::Resolved, at));
            }
        }
    }
}
