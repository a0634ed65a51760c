//! Collects the methods of one name that a type has or inherits.

use smallvec::SmallVec;

use crate::engine::families::{FEW, Family};
use crate::engine::reads::Sym;
use crate::engine::resolve::overloads::arity;
use crate::engine::resolve::ty::{Env, Ty, TyId, Tys};
use crate::engine::resolve::{DefRef, Member, Resolver, UnitRef};
use crate::facts::{DefFlags, DefId};

/// How many overloads a call is compared with. If more could be meant, it is unknown.
const MAX_COMPARED: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Sought<'a> {
    /// [`Sym::NONE`] for the constructors.
    pub(super) name: Sym,
    pub(super) from: UnitRef<'a>,
}

/// The number of arguments, and a way to their values, which only a large family needs.
pub(super) type Given<'g, 'a> = Option<(usize, &'g dyn Fn(&mut Resolver<'a>) -> Tys)>;

#[derive(Default)]
pub(super) struct Gathered<'a> {
    /// None of them overrides another.
    pub(super) members: Vec<Member<'a>>,
    /// A type outside the repository may have more.
    pub(super) is_partial: bool,
    /// A type is not known, or has too many.
    pub(super) is_lost: bool,
}

impl<'a> Member<'a> {
    pub(super) fn plain(def: DefRef<'a>) -> Self {
        Self { def, env: Env::EMPTY, instance: TyId::NOTHING, mapped: None }
    }
}

impl<'a> Resolver<'a> {
    /// Those that `sought.from` can see, and that take the `given` number of arguments.
    pub(super) fn gather(
        &mut self,
        holder: TyId,
        sought: Sought<'a>,
        given: Given<'_, 'a>,
    ) -> Gathered<'a> {
        let mut all = Gathered::default();
        let mut classes = Vec::new();
        self.list_classes(holder, None, sought.name != Sym::NONE, &mut classes);
        let root = self.root_type();
        for Class { ty, receiver, is_inherited } in classes {
            let Ty::Instance(owner, env) = self.types.get(ty) else {
                let is_outside = matches!(self.types.get(ty), Ty::External(_) | Ty::File(_));
                *(if is_outside { &mut all.is_partial } else { &mut all.is_lost }) = true;
                continue;
            };
            all.is_partial |= owner.unit.is_prelude() && ty != root;
            let own = self.own_overloads(owner, sought, given);
            let Some(own) = own.filter(|own| own.len() + all.members.len() <= MAX_COMPARED) else {
                return Gathered { is_lost: true, ..Gathered::default() };
            };
            let nearer = all.members.len();
            for def in own.into_iter().filter(|&def| is_seen(def, sought.from, is_inherited)) {
                let this = self.types.intern(Ty::This(owner));
                let env = self.types.extend(env, &[(this, receiver)]);
                let member = Member { env, instance: receiver, ..Member::plain(def) };
                match self.namesake_among(&all.members[..nearer], member) {
                    None => all.members.push(member),
                    Some(at) if self.has_owner_above(ty, all.members[at]) => {
                        all.members[at] = member
                    }
                    Some(_) => {}
                }
            }
        }
        all
    }

    /// The types in which a member of `ty` may be declared, nearest first.
    fn list_classes(
        &mut self,
        ty: TyId,
        receiver: Option<TyId>,
        inherits: bool,
        all: &mut Vec<Class>,
    ) {
        let (def, env, receiver) = match self.types.get(ty) {
            Ty::Instance(def, env) | Ty::Class(def, env) => {
                let ty = self.types.intern(Ty::Instance(def, env));
                let receiver = receiver.unwrap_or(ty);
                all.push(Class { ty, receiver, is_inherited: false });
                (def, env, receiver)
            }
            Ty::Super(def, _) => (def, Env::EMPTY, self.types.intern(Ty::This(def))),
            Ty::Param(_) | Ty::This(_) | Ty::Text(_) | Ty::Tuple(_) => {
                let (bound, receiver) = (self.bound_or_root(ty), receiver.or(Some(ty)));
                self.type_step(|this| this.list_classes(bound, receiver, inherits, all));
                return;
            }
            Ty::Intersection(parts) | Ty::Union(parts) => {
                for &part in parts.iter() {
                    self.type_step(|this| this.list_classes(part, receiver, inherits, all));
                }
                return;
            }
            _ => return all.push(Class { ty, receiver: ty, is_inherited: false }),
        };
        if inherits {
            for ancestor in self.ancestors(def).iter() {
                all.push(Class { ty: self.subst(ancestor.ty, env), receiver, is_inherited: true });
            }
        }
    }

    /// `None` if there are too many to compare.
    fn own_overloads(
        &mut self,
        owner: DefRef<'a>,
        sought: Sought<'a>,
        given: Given<'_, 'a>,
    ) -> Option<SmallVec<[DefRef<'a>; 4]>> {
        let constructs = sought.name == Sym::NONE;
        let (unit, name) = (owner.unit, if constructs { owner.name() } else { sought.name });
        self.read(unit, name);
        let filed;
        let ids = match unit.0.family(owner.id, name) {
            None => unit.0.members(owner.id, name),
            Some(family) if family.all.len() <= FEW => &family.all,
            Some(family) => {
                filed = self.filed_for(family, given)?;
                &filed
            }
        };
        let fits = |def: &DefRef<'a>| {
            let (needs, takes) = arity(def.get());
            def.get().kind.is_callable()
                && def.is(DefFlags::CONSTRUCTOR) == constructs
                && given.is_none_or(|(count, _)| (needs..=takes).contains(&count))
        };
        Some(ids.iter().map(|&id| DefRef { unit, id }).filter(fits).collect())
    }

    /// Those of a large family that the most telling argument leaves.
    fn filed_for(&mut self, family: &'a Family, given: Given<'_, 'a>) -> Option<Vec<DefId>> {
        let Some((count, values)) = given else {
            return (family.all.len() <= MAX_COMPARED).then(|| family.all.clone());
        };
        let mut best = vec![family.taking(count)];
        let size = |rows: &[&[DefId]]| rows.iter().map(|row| row.len()).sum::<usize>();
        let is_crowded = size(&best) > MAX_COMPARED;
        for (index, value) in values(self).into_iter().enumerate() {
            let Some(names) = self.type_names(value, is_crowded) else { continue };
            let rows: Vec<_> = names.iter().map(|&it| family.with_type(count, index, it)).collect();
            if size(&rows) < size(&best) {
                best = rows;
            }
        }
        best.push(&family.open_ended);
        (size(&best) <= MAX_COMPARED).then(|| best.concat())
    }

    /// The names of all the types that a value is of, or is converted to. The names of bases outside
    /// the repository are not known, so a class with one has an answer only if a `part` will do.
    fn type_names(&mut self, value: TyId, part: bool) -> Option<Vec<Sym>> {
        let (value, root) = (self.erased(value), self.root_type());
        let mut classes = Vec::new();
        self.def_of(value)?;
        for ty in [value, root].into_iter().chain(self.converted(value)) {
            self.list_classes(ty, None, true, &mut classes);
        }
        let names: Vec<_> = classes.iter().map(|it| self.def_of(it.ty).map(DefRef::name)).collect();
        (part || !names.contains(&None)).then(|| {
            let mut names: Vec<Sym> = names.into_iter().flatten().chain([Sym::NONE]).collect();
            names.sort_unstable_by_key(|name| name.0);
            names.dedup();
            names
        })
    }

    /// Which of some members has the same parameters.
    fn namesake_among(&mut self, others: &[Member<'a>], member: Member<'a>) -> Option<usize> {
        if others.is_empty() {
            return None;
        }
        let own = self.erased_parameters(member);
        others
            .iter()
            .position(|&other| other.def == member.def || self.erased_parameters(other) == own)
    }

    /// In a diamond the shared base is met first, yet a later base that overrides it wins.
    fn has_owner_above(&mut self, ty: TyId, member: Member<'a>) -> bool {
        self.owner_of(member.def).is_some_and(|owner| self.as_instance_of(ty, owner).is_some())
    }
}

/// A type whose own members are searched.
struct Class {
    ty: TyId,
    /// What `this` stands for in them.
    receiver: TyId,
    is_inherited: bool,
}

fn is_seen(def: DefRef<'_>, from: UnitRef<'_>, is_inherited: bool) -> bool {
    if def.is(DefFlags::FILE_PRIVATE) {
        return def.unit == from && !is_inherited;
    }
    !def.is(DefFlags::PRIVATE) || def.unit.is_prelude() || def.unit.scope == from.scope
}
