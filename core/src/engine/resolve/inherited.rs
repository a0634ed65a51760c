//! Searches a type and its ancestors for a member, in the order that the policy prescribes.
//!
//! The first member of the name wins, with two exceptions.
//!
//! A field that is only assigned may be declared further up, so the search goes on:
//!
//! ```python
//! class View:         request: Request
//! class Page(View):   def setup(self, r): self.request = r    # `View.request`
//! ```
//!
//! A base that cannot be resolved may have the member itself, so one found beyond it is a guess:
//!
//! ```python
//! class Page(vendor.Mixin, View): ...     # `Page().render` may be `View.render`, or the mixin's
//! ```

use super::ancestors::Ancestor;
use super::own_member::Access;
use super::ty::{Env, Ty, TyId};
use super::{DefRef, Hit, Lookup, Member, Resolver};
use crate::MemberOrder;
use crate::engine::reads::Sym;
use crate::facts::{DefFlags, DefKind};
use crate::graph::UnknownReason;

/// Where a search begins.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// `self.save`
    Itself,
    /// `super().save`
    Bases,
}

/// What a search has met so far.
struct Search<'a> {
    /// A field that is only assigned. It is the answer unless an ancestor has a better one.
    assigned: Option<Member<'a>>,
    /// The depth of the first ancestor whose members are not known.
    opaque_depth: Option<u16>,
    /// If the member is found nowhere, it belongs to code outside the repository.
    else_external: bool,
}

/// What one ancestor has under the name.
enum Offer<'a> {
    Nothing,
    Member(Member<'a>),
    /// The ancestor is a module that exports the name: `{ ...require("./api") }`.
    Export(Lookup<'a>),
}

impl<'a> Resolver<'a> {
    pub(super) fn inherited(
        &mut self,
        def: DefRef<'a>,
        env: Env,
        access: Access<'a>,
        start: Start,
    ) -> Lookup<'a> {
        // A prelude lists only some members of a named type, but all those of a record.
        let else_external = def.unit.is_prelude() && def.get().has_node() && !def.is_open_stub();
        let mut search = Search { assigned: None, opaque_depth: None, else_external };
        if start == Start::Itself
            && let Some(found) = self.own_member(def, access, true)
        {
            let member = self.bind_member(found, def, env, access.receiver, access);
            if !is_only_assigned(found) {
                return Lookup::hit(Hit::Member(member));
            }
            search.assigned = Some(member);
        }
        for ancestor in self.ancestors(def).iter() {
            let member = match self.offer(ancestor, env, access, &mut search) {
                Offer::Nothing => continue,
                Offer::Export(found) => return found,
                Offer::Member(member) => member,
            };
            match search.assigned {
                None if !member.def.unit.is_stub()
                    && self.may_be_hidden(def, ancestor, &search) =>
                {
                    return Lookup::hit(Hit::Guess(member.def));
                }
                Some(field) if !self.says_more(member, field) => {}
                _ if is_only_assigned(member.def) => search.assigned = Some(member),
                _ => return Lookup::hit(Hit::Member(member)),
            }
        }
        match search.assigned {
            Some(field) => Lookup::hit(Hit::Member(field)),
            None if search.else_external => self.external_member(),
            None => Lookup::miss(UnknownReason::Member),
        }
    }

    /// Looks in one ancestor, and notes in `search` if not all of its members are known.
    fn offer(
        &mut self,
        ancestor: &Ancestor,
        env: Env,
        access: Access<'a>,
        search: &mut Search<'a>,
    ) -> Offer<'a> {
        let external_results = self.dialect.policy.external_results;
        let base = self.subst(ancestor.ty, env);
        let receiver = if ancestor.embedded { base } else { access.receiver };
        let member = match self.types.get(base) {
            // `class Page(View)`. Its own ancestors come later in the list.
            Ty::Instance(holder, env) if self.def_of(ancestor.ty).is_some() => {
                let partly_listed = holder.unit.is_prelude() && ancestor.methods;
                search.else_external |= partly_listed && external_results;
                // A stub leaves members out, and any of those would go before a later base's.
                if may_omit(holder, access.wanted.sym) {
                    search.opaque_depth.get_or_insert(ancestor.depth);
                }
                let found = self.own_member(holder, access, ancestor.methods);
                found.map(|found| self.bind_member(found, holder, env, receiver, access))
            }
            // `type Handler func()`
            Ty::Function(..) => self.members(base, access.wanted).member(),
            // `class extends Base` where `Base` is a parameter, a module, external or unknown.
            _ => {
                let holder = if access.is_static { self.class_of(base) } else { base };
                let found = self.members_for(holder, access.wanted, Some(receiver));
                if search.assigned.is_none() && matches!(found.hits.first(), Some(Hit::Term(..))) {
                    return Offer::Export(found);
                }
                if found.member().is_none() && found.miss != Some(UnknownReason::Member) {
                    search.opaque_depth.get_or_insert(ancestor.depth);
                    search.else_external |= found.found() && (external_results || self.by_type());
                }
                found.member()
            }
        };
        member.map_or(Offer::Nothing, Offer::Member)
    }

    /// Whether an unknown base could go before `ancestor`. It cannot in an interface, whose bases
    /// must agree, nor where two such members would be an error: at the same depth, or by type.
    fn may_be_hidden(&self, def: DefRef<'a>, ancestor: &Ancestor, search: &Search<'a>) -> bool {
        let by_depth = self.dialect.policy.member_order == MemberOrder::Shallowest;
        def.get().kind != DefKind::Interface
            && !self.by_type()
            && search.opaque_depth.is_some_and(|depth| !by_depth || depth < ancestor.depth)
    }

    /// Whether an ancestor's member replaces a field that a descendant only assigns: it declares
    /// the field, or it assigns it too and the descendant's value says nothing.
    fn says_more(&mut self, member: Member<'a>, field: Member<'a>) -> bool {
        self.declares(member.def, field.def)
            || is_only_assigned(member.def) && self.has_unknown_value(field)
    }

    /// Whether a base's member, `request: Request` or a property, is what an instance's field assigns.
    fn declares(&mut self, member: DefRef<'a>, field: DefRef<'a>) -> bool {
        let typed_field = member.get().kind == DefKind::Field && member.get().declared.is_some();
        !field.is(DefFlags::STATIC)
            && !member.unit.is_prelude()
            && (typed_field || member.is(DefFlags::SETTER) || self.is_getter(member))
    }

    /// What a class's field holds, given its `value`: first the type that a base declares for it.
    ///
    /// ```python
    /// class Suite:           storage: type[Table]
    /// class Ordered(Suite):  storage = OrderedTable      # a `Table`, and an `OrderedTable`
    /// ```
    pub(super) fn with_inherited_type(&mut self, field: Member<'a>, value: TyId) -> TyId {
        if !self.dialect.policy.fields_inherit_types
            || !is_only_assigned(field.def)
            || !self.is_own_type(value)
        {
            return value;
        }
        let Some(owner) = self.owner_of(field.def) else { return value };
        let above = self.types.intern(Ty::Super(owner, false));
        let Some(base) = self.special(above, field.def.name()) else { return value };
        let Some(declared) = base.def.get().declared else { return value };
        let declared = self.type_of(base.def.unit, declared);
        let declared = self.subst(declared, base.env);
        let counts = base.def.get().kind == DefKind::Field && self.is_own_type(declared);
        if counts { self.types.intersection(&[declared, value]) } else { value }
    }

    /// Whether a type is one of the repository's classes, or an instance of one.
    fn is_own_type(&self, ty: TyId) -> bool {
        matches!(self.types.get(ty), Ty::Class(def, _) | Ty::Instance(def, _) if def.node().is_some())
    }

    /// `self.request = r`, where nothing is known of `r`.
    fn has_unknown_value(&mut self, field: Member<'a>) -> bool {
        let held = self.returns(field.def);
        let vague = |ty: &TyId| matches!(self.types.get(*ty), Ty::Unknown | Ty::Argument(..));
        held != TyId::NOTHING && self.types.alternatives(held).iter().all(vague)
    }
}

/// A field without a declared type: `self.request = r`.
fn is_only_assigned(def: DefRef<'_>) -> bool {
    def.get().kind == DefKind::Field && def.get().declared.is_none() && def.node().is_some()
}

/// Whether a stub's type may have a member that the stub leaves out.
fn may_omit(class: DefRef<'_>, name: Sym) -> bool {
    let omitted = || class.roles().and_then(|roles| roles.omits.as_ref());
    class.unit.is_stub()
        && class.get().has_node()
        && omitted().is_none_or(|names| names.iter().any(|omitted| Sym::of(omitted) == name))
}
