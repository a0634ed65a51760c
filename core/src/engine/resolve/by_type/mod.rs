//! Tells overloads apart by the types of their parameters, for a language whose policy has
//! [`overloads_by_type`](crate::Policy::overloads_by_type).
//!
//! | File | Job |
//! |---|---|
//! | `gather` | The methods of a name that a type has or inherits |
//! | `fit` | Whether a value is of a type: surely, perhaps, or not |
//! | `choose` | The most specific of those that take the arguments |
//!
//! Where an argument's type is not known, several overloads may be left. Each is then a guess.

mod choose;
mod fit;
mod gather;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use self::gather::{Gathered, Sought};
use super::ty::{Ty, TyId, Tys};
use super::{DefRef, Hit, Lookup, Member, Resolver, UnitRef};
use crate::engine::families::type_name;
use crate::engine::reads::Sym;
use crate::facts::{DefFlags, Space, Term, TermId};
use crate::graph::UnknownReason;

/// If more overloads than this are left, the call is unknown.
const MAX_GUESSES: usize = 24;

type Members<'a> = SmallVec<[Member<'a>; 2]>;

#[derive(Default)]
pub(super) struct TypeState {
    root: Option<TyId>,
    /// What lies outside the repository and was named as a type. Any other outside name may be a
    /// constant, which can be of any type.
    pub(super) outside_types: FxHashSet<TyId>,
}

/// What a [`Term::Overload`] stands for.
#[derive(Clone, Default)]
pub(super) struct Choice<'a> {
    pub(super) found: Lookup<'a>,
    /// One of several guesses that all return the same type, so that it can stand for them.
    pub(super) stand_in: Option<Member<'a>>,
}

impl<'a> Resolver<'a> {
    pub(super) fn by_type(&self) -> bool {
        self.dialect.policy.overloads_by_type
    }

    pub(super) fn overload(
        &mut self,
        unit: UnitRef<'a>,
        of: TermId,
        name: Sym,
        arguments: TermId,
    ) -> Choice<'a> {
        let key = (unit, of, name, arguments);
        if let Some(known) = self.memo.choices.get(&key) {
            return known.clone();
        }
        let choice = self.choose_overload(unit, of, name, arguments);
        if self.memo.is_settled() {
            self.memo.choices.insert(key, choice.clone());
        }
        choice
    }

    fn choose_overload(
        &mut self,
        unit: UnitRef<'a>,
        of: TermId,
        name: Sym,
        arguments: TermId,
    ) -> Choice<'a> {
        let (holder, mut choice) = (self.value_of(unit, of), Choice::default());
        let holders = self.types.alternatives(holder);
        for &one in &holders {
            let (gathered, left) = self.overloads_for(one, Sought { name, from: unit }, arguments);
            let is_own = |member: &Member<'a>| !member.def.unit.is_prelude();
            let hits = &mut choice.found.hits;
            match left[..] {
                [only] => hits.push(Hit::Member(only)),
                // A class that declares no constructor is called itself.
                [] if name == Sym::NONE => hits.push(Hit::Term(unit, of)),
                [] if gathered.is_lost => choice.found.miss = Some(UnknownReason::Receiver),
                // Where one of the repository's was ruled out, a reader should still see the call.
                [] if gathered.is_partial && !gathered.members.iter().any(is_own) => {
                    hits.push(Hit::Value(TyId::EXTERNAL))
                }
                [] => choice.found.miss = Some(UnknownReason::Member),
                // An import names them all.
                _ if arguments == TermId::NOTHING => hits.extend(left.into_iter().map(Hit::Member)),
                _ => {
                    choice.stand_in =
                        self.stand_in(&left, unit, arguments).filter(|_| holders.len() == 1);
                    if !left.iter().any(is_own) {
                        hits.push(Hit::Value(TyId::EXTERNAL));
                    } else if left.len() <= MAX_GUESSES {
                        hits.extend(left.iter().map(|member| Hit::Guess(member.def)));
                    } else if name == Sym::NONE {
                        hits.push(Hit::Term(unit, of));
                    } else {
                        choice.found.miss = Some(UnknownReason::Receiver);
                    }
                }
            }
        }
        choice
    }

    /// The overloads that may be meant, of all that were gathered.
    fn overloads_for(
        &mut self,
        holder: TyId,
        sought: Sought<'a>,
        arguments: TermId,
    ) -> (Gathered<'a>, Members<'a>) {
        let unit = sought.from;
        let Term::Tuple(terms) = unit.0.term(arguments) else {
            return self.referred_to(holder, sought, arguments);
        };
        let values = |this: &mut Self| this.eval_all(unit, terms, Space::Value);
        let gathered = self.gather(holder, sought, Some((terms.len(), &values)));
        let left = match gathered.members[..] {
            // The code compiles, so the only one that takes so many arguments is the one.
            [only] if !gathered.is_partial || only.def.unit.is_prelude() => [only][..].into(),
            [] => Members::new(),
            _ => {
                let values = values(self);
                let best = self.most_specific(&gathered.members, &values);
                let is_outside = gathered.is_partial || !best.is_empty();
                if is_outside { best } else { gathered.members[..].into() }
            }
        };
        (gathered, left)
    }

    /// `Jar::fill`, where a function of the type of `expected` is wanted. Through a class, the first
    /// of that function's parameters may be the receiver.
    fn referred_to(
        &mut self,
        holder: TyId,
        sought: Sought<'a>,
        expected: TermId,
    ) -> (Gathered<'a>, Members<'a>) {
        let all = self.gather(holder, sought, None);
        let mut left = Members::new();
        if all.members.len() > 1 || all.is_lost {
            let expected = self.value_of(sought.from, expected);
            let expected = self.signatures(expected).first().copied();
            if let Some((def, env)) = expected {
                let values = self.parameter_types(def, env);
                let has_receiver =
                    matches!(self.types.get(holder), Ty::Class(..)) && sought.name != Sym::NONE;
                left = self.called_with(holder, sought, &values);
                left.retain(|it| !has_receiver || it.def.is(DefFlags::STATIC));
                if let Some(rest) = values.get(1..).filter(|_| has_receiver) {
                    let of_instances = self.called_with(holder, sought, rest).into_iter();
                    left.extend(of_instances.filter(|it| !it.def.is(DefFlags::STATIC)));
                }
            }
        }
        if left.is_empty() {
            left = all.members[..].into();
        }
        (all, left)
    }

    fn called_with(&mut self, holder: TyId, sought: Sought<'a>, values: &[TyId]) -> Members<'a> {
        let given = |_: &mut Self| Tys::from_slice(values);
        let gathered = self.gather(holder, sought, Some((values.len(), &given)));
        self.most_specific(&gathered.members, values)
    }

    /// A callback would take its parameters from the stand-in, so a call with one has none.
    fn stand_in(
        &mut self,
        tied: &[Member<'a>],
        unit: UnitRef<'a>,
        arguments: TermId,
    ) -> Option<Member<'a>> {
        let Term::Tuple(terms) = unit.0.term(arguments) else { return None };
        let values = self.eval_all(unit, terms, Space::Value);
        let has_callback = values.iter().any(|&it| matches!(self.types.get(it), Ty::Function(..)));
        let result = self.returns(tied.first()?.def);
        (!has_callback && tied.iter().all(|it| self.returns(it.def) == result)).then(|| tied[0])
    }

    /// Of several places where a name may be, the first that has it. Something outside the
    /// repository seems to have every name, so it is only the last resort.
    pub(super) fn first_declared(
        &mut self,
        unit: UnitRef<'a>,
        places: &[TermId],
        space: Space,
    ) -> (Option<TermId>, TyId) {
        let mut outside = None;
        for &place in places {
            let ty = self.eval(unit, place, space);
            if matches!(self.types.get(ty), Ty::External(_)) {
                // A name's own path says more than that it is inherited from outside.
                outside = outside.filter(|it: &(_, TyId)| it.1 != TyId::EXTERNAL);
                outside.get_or_insert((Some(place), ty));
            } else if ty.is_known() {
                return (Some(place), ty);
            }
        }
        outside.unwrap_or((None, TyId::UNKNOWN))
    }

    /// The methods of `base` that `method` overrides.
    pub(super) fn overridden_by_type(&mut self, base: TyId, method: DefRef<'a>) -> Members<'a> {
        if method.is(DefFlags::STATIC | DefFlags::FILE_PRIVATE) {
            return Members::new();
        }
        let own = self.erased_parameters(Member::plain(method));
        let sought = Sought { name: method.name(), from: method.unit };
        let given = |_: &mut Self| own.clone();
        let mut others = self.gather(base, sought, Some((own.len(), &given))).members;
        others.retain(|other| !other.def.is(DefFlags::STATIC | DefFlags::FILE_PRIVATE));
        let (mut same, mut alike) = (Members::new(), Members::new());
        for other in others {
            let theirs = self.erased_parameters(other);
            if theirs == own {
                same.push(other);
            } else if theirs.len() == own.len()
                && (0..own.len())
                    .all(|at| theirs[at] == own[at] || self.may_agree(method, other, at))
            {
                alike.push(other);
            }
        }
        if same.is_empty() && alike.len() == 1 { alike } else { same }
    }

    /// Whether two parameters may have one type although they seem not to: an outside type that two
    /// files import in different ways, or a type argument that is left to be inferred.
    fn may_agree(&mut self, method: DefRef<'a>, other: Member<'a>, at: usize) -> bool {
        let written = |def: DefRef<'a>| {
            let declared = def.get().params[at].declared;
            declared.map(|ty| type_name(&def.unit.facts, &def.unit.names, ty))
        };
        let theirs = self.parameter_types(other.def, other.env)[at];
        match self.types.get(theirs) {
            Ty::External(_) | Ty::Unknown => {
                [written(method), Some(Sym::NONE)].contains(&written(other.def))
            }
            Ty::Param(variable) => {
                variable.unit == other.def.unit && variable.get().parent == other.def.get().parent
            }
            _ => false,
        }
    }
}
