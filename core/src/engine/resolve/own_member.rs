//! Chooses among the members of one name that a single definition has, without its bases.

use smallvec::SmallVec;

use super::names::{MemberFilter, Wanted};
use super::ty::{Env, Pairs, Ty, TyId};
use super::{DefRef, Member, Resolver};
use crate::engine::reads::Sym;
use crate::facts::{DefFlags, DefKind, Space};

/// How a member is reached.
#[derive(Clone, Copy)]
pub(super) struct Access<'a> {
    pub(super) wanted: Wanted<'a>,
    /// The instance that `this` stands for in the member.
    pub(super) receiver: TyId,
    /// Through the class, `User.find`, and not through an instance.
    pub(super) is_static: bool,
}

/// How well a member suits an access. An earlier field outweighs all later ones, and of two
/// members that suit equally the last in the source wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Suitability {
    /// With `interface Options` and `const Options` in one namespace, an annotation means the first
    /// and an expression the second.
    in_wanted_space: bool,
    /// `get size()` goes before `set size(n)`.
    is_readable: bool,
    /// `self.limit` means the instance's field before the class's.
    on_wanted_side: bool,
    /// `this.save = this.save.bind(this)` does not hide the method `save`.
    is_callable: bool,
}

impl<'a> Resolver<'a> {
    /// The best of the members that are written in a definition or attached to it. Without
    /// `methods` only data counts: `type Celsius Reading` has the fields of `Reading` alone.
    pub(super) fn own_member(
        &mut self,
        owner: DefRef<'a>,
        access: Access<'a>,
        methods: bool,
    ) -> Option<DefRef<'a>> {
        let mut candidates = self.members_named(owner, access.wanted.sym);
        if candidates.is_empty() {
            return None;
        }
        candidates.retain(|&mut def| {
            let is_callable = def.get().kind.is_callable();
            let is_wanted = match access.wanted.filter {
                MemberFilter::Any => true,
                MemberFilter::Data => !is_callable,
                MemberFilter::Taking(count) => is_callable && self.takes_count(def, count),
            };
            let is_visible = !def.is(DefFlags::FILE_PRIVATE) || def.unit == access.wanted.from;
            is_wanted && is_visible && (methods || !is_callable)
        });
        let shares_sides =
            self.dialect.policy.shared_statics || owner.get().kind == DefKind::Object;
        let rank = |def: &DefRef<'a>| suitability(*def, access, shares_sides);
        let ranked = candidates.iter().filter_map(|def| Some((rank(def)?, *def)));
        ranked.max_by(|a, b| a.0.cmp(&b.0)).map(|(_, def)| def)
    }

    /// Those written in the owner, then those that its file, its scope or the home file attach.
    fn members_named(&mut self, owner: DefRef<'a>, name: Sym) -> SmallVec<[DefRef<'a>; 4]> {
        self.read(owner.unit, name);
        self.read(self.home, name);
        let mut found = SmallVec::new();
        for &id in owner.unit.0.members(owner.id, name) {
            found.push(DefRef { unit: owner.unit, id });
        }
        let mut units = match self.scope_of(owner.unit) {
            Some(scope) => self.attachers(scope, owner, name),
            None if !owner.unit.attaches() && !self.home.attaches() => return found,
            None => SmallVec::new(),
        };
        for unit in [owner.unit, self.home] {
            if !units.contains(&unit) {
                units.insert(0, unit);
            }
        }
        for unit in units {
            for &id in unit.0.attached(owner.name(), name) {
                let member = self.def(unit, id);
                if self.owner_of(member) == Some(owner) {
                    found.push(member);
                }
            }
        }
        found
    }

    /// The definition that a member is written in or attached to.
    pub(super) fn owner_of(&mut self, member: DefRef<'a>) -> Option<DefRef<'a>> {
        let Some(owner) = member.get().owner else {
            let parent = member.get().parent.filter(|_| member.is(DefFlags::MEMBER));
            let parent = self.def(member.unit, parent?);
            let is_block = parent.get().kind == DefKind::Block;
            return if is_block { self.type_of_block(parent) } else { Some(parent) };
        };
        let ty = self.type_of(member.unit, owner.term);
        match self.types.get(ty) {
            Ty::Instance(def, _) | Ty::Function(def, _) | Ty::Class(def, _) | Ty::This(def) => {
                Some(def)
            }
            _ => None,
        }
    }

    /// Pairs a member with what `this` and its owner's type parameters stand for.
    pub(super) fn bind_member(
        &mut self,
        def: DefRef<'a>,
        owner: DefRef<'a>,
        env: Env,
        receiver: TyId,
        access: Access<'a>,
    ) -> Member<'a> {
        let mut pairs = Pairs::new();
        pairs.push((self.types.intern(Ty::This(owner)), receiver));
        if def.get().owner.is_some() && !owner.get().kind.is_callable() {
            // In `func (l *List[E]) Push(e E)`, `E` is a new name for the `T` of `List[T]`.
            for (own, owners) in self.type_params(def).into_iter().zip(self.type_params(owner)) {
                pairs.extend(self.types.bound_to(env, owners).map(|bound| (own, bound)));
            }
        }
        let instance = if access.is_static { TyId::NOTHING } else { receiver };
        Member { def, env: self.types.extend(env, &pairs), instance, mapped: None }
    }
}

/// `None` if the access cannot reach the member. With `shares_sides`, instances see the members of
/// their class, and the class those of its instances. A nested type is seen from both in any case.
fn suitability(def: DefRef<'_>, access: Access<'_>, shares_sides: bool) -> Option<Suitability> {
    let kind = def.get().kind;
    let is_type =
        matches!(kind, DefKind::Class | DefKind::Interface | DefKind::Type | DefKind::Alias);
    let same_side = def.is(DefFlags::STATIC) == access.is_static;
    (same_side || shares_sides || is_type).then(|| Suitability {
        in_wanted_space: match access.wanted.space {
            Space::Type => is_type,
            Space::Value => !matches!(kind, DefKind::Interface | DefKind::Alias),
        },
        is_readable: !def.is(DefFlags::SETTER),
        on_wanted_side: same_side || shares_sides && kind.is_callable(),
        is_callable: kind.is_callable(),
    })
}
