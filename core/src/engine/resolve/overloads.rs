//! Pairs arguments with parameters, and chooses the overload that a call means.

use smallvec::SmallVec;

use super::ty::{Env, Ty, TyId};
use super::{DefRef, Resolver, UnitRef};
use crate::engine::naming::{MANY_OVERLOADS, row};
use crate::engine::reads::Sym;
use crate::facts::{Call, Def, DefKind, Param, ParamKind, Term, TermId};

/// An argument is evaluated only if the result depends on it.
#[derive(Clone, Copy)]
pub(super) enum Passed<'a> {
    Term(UnitRef<'a>, TermId),
    Value(TyId),
}

/// How an argument finds its parameter.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    Position(usize),
    Named(Sym),
    /// A spread, or an argument after one: both in `f(*args, x)`.
    Unplaced,
}

#[derive(Clone, Default)]
pub(super) struct Arguments<'a> {
    pub(super) list: SmallVec<[(Slot, Passed<'a>); 4]>,
    pub(super) type_args: Option<(UnitRef<'a>, &'a [TermId])>,
    pub(super) construct: bool,
    /// The call, if it is written somewhere.
    pub(super) source: Option<(UnitRef<'a>, &'a Call)>,
}

impl<'a> Arguments<'a> {
    pub(super) fn written(unit: UnitRef<'a>, call: &'a Call) -> Self {
        let mut next = Some(0);
        let list = call.args.iter().map(|arg| {
            let slot = match unit.sym(arg.name) {
                Sym::NONE => {
                    let position = next.filter(|_| !arg.spread);
                    next = position.map(|position| position + 1);
                    position.map_or(Slot::Unplaced, Slot::Position)
                }
                name => Slot::Named(name),
            };
            (slot, Passed::Term(unit, arg.value))
        });
        let type_args = (!call.type_args.is_empty()).then_some((unit, &call.type_args[..]));
        Self {
            list: list.collect(),
            type_args,
            construct: call.construct,
            source: Some((unit, call)),
        }
    }

    pub(super) fn values(values: &[TyId]) -> Self {
        let list = values.iter().enumerate().map(|(at, &v)| (Slot::Position(at), Passed::Value(v)));
        Self { list: list.collect(), ..Self::default() }
    }

    /// The same, less the first `count` positional arguments.
    pub(super) fn without_first(mut self, count: usize) -> Self {
        self.list.retain(|(slot, _)| match slot {
            Slot::Position(at) => at.checked_sub(count).map(|earlier| *at = earlier).is_some(),
            _ => true,
        });
        self
    }

    /// The index of the parameter that takes an argument.
    pub(super) fn param_for(&self, function: DefRef<'a>, index: usize) -> Option<usize> {
        let params = &function.get().params;
        let of_kind = |kind| params.iter().position(|param| param.kind == kind);
        match self.list.get(index)?.0 {
            Slot::Position(at) => {
                let plain = params.get(..=at).is_some_and(|p| p[at].kind == ParamKind::Plain);
                let rest = of_kind(ParamKind::Rest);
                if plain && rest.is_none_or(|rest| rest > at) { Some(at) } else { rest }
            }
            Slot::Named(name) => (params.iter())
                .position(|param| function.unit.sym(param.name) == name)
                .or_else(|| of_kind(ParamKind::Keywords)),
            Slot::Unplaced => None,
        }
    }

    /// Whether an argument is a call that learns from what is expected of it.
    pub(super) fn needs_context(&self, index: usize) -> bool {
        matches!(self.list[index].1, Passed::Term(unit, term)
            if matches!(unit.term(term), Term::Call(call) if call.context.is_some()))
    }

    pub(super) fn has_spread(&self) -> bool {
        self.list.iter().any(|(slot, _)| *slot == Slot::Unplaced)
    }

    fn match_arity(&self, function: DefRef<'a>) -> bool {
        let params = &function.get().params;
        let mut filled: SmallVec<[bool; 16]> = smallvec::smallvec![false; params.len()];
        for index in (0..self.list.len()).filter(|&index| self.list[index].0 != Slot::Unplaced) {
            let Some(at) = self.param_for(function, index) else { return false };
            filled[at] = true;
        }
        let optional = |at: usize| {
            params[at].default.is_some()
                || matches!(params[at].kind, ParamKind::Rest | ParamKind::Keywords)
        };
        self.has_spread() || (0..params.len()).all(|at| filled[at] || optional(at))
    }
}

impl<'a> Resolver<'a> {
    /// The first overload that takes the arguments; else the first that takes as many.
    pub(super) fn choose(
        &mut self,
        function: DefRef<'a>,
        env: Env,
        args: &Arguments<'a>,
    ) -> DefRef<'a> {
        let overloads = &function.get().overloads;
        if overloads.len() > MANY_OVERLOADS {
            return self.choose_of_many(function, env, args).unwrap_or(function);
        }
        let all: SmallVec<[_; 8]> =
            overloads.iter().map(|&id| self.def(function.unit, id)).collect();
        let fitting: SmallVec<[_; 8]> =
            all.iter().copied().filter(|&o| args.match_arity(o)).collect();
        if let [only] = *fitting {
            return only;
        }
        let taking = fitting.iter().copied().find(|&overload| self.takes(overload, env, args));
        taking.or(fitting.first().copied()).or(all.last().copied()).unwrap_or(function)
    }

    /// Tries only the overloads for the string that is given first, and the first of those that ask
    /// for no particular string.
    fn choose_of_many(
        &mut self,
        function: DefRef<'a>,
        env: Env,
        args: &Arguments<'a>,
    ) -> Option<DefRef<'a>> {
        let first = args.list.first().map_or(TyId::NOTHING, |&(_, given)| self.passed(given));
        let texts = self.types.alternatives(first).into_iter().filter_map(|one| {
            if let Ty::Text(text) = self.types.get(one) { Some(text) } else { None }
        });
        let keyed = |key| row(&function.unit.0.names.keyed_overloads, &(function.id, key));
        let mut positions: Vec<usize> = (texts.chain([Sym::NONE]))
            .flat_map(|key| keyed(key).iter().copied().take(MANY_OVERLOADS))
            .collect();
        positions.sort_unstable();
        positions.into_iter().take(MANY_OVERLOADS).find_map(|position| {
            let overload = self.def(function.unit, function.get().overloads[position]);
            (args.match_arity(overload) && self.takes(overload, env, args)).then_some(overload)
        })
    }

    /// Whether a function, or one of its overloads, takes this many positional arguments.
    pub(super) fn takes_count(&mut self, function: DefRef<'a>, count: u32) -> bool {
        let fits = |def: DefRef<'a>| {
            let (needs, takes) = arity(def.get());
            (needs..=takes).contains(&(count as usize))
        };
        match &function.get().overloads[..] {
            [] => fits(function),
            overloads => overloads.iter().any(|&id| fits(self.def(function.unit, id))),
        }
    }

    /// Whether every argument may be of its parameter's type.
    fn takes(&mut self, function: DefRef<'a>, env: Env, args: &Arguments<'a>) -> bool {
        (0..args.list.len()).all(|index| {
            let param = args.param_for(function, index).map(|at| function.get().params[at]);
            let Some(declared) = param.and_then(|param| param.declared) else { return true };
            let declared = self.type_of(function.unit, declared);
            let declared = self.subst(declared, env);
            let value = self.passed(args.list[index].1);
            self.may_accept(declared, value)
        })
    }

    /// False only where a value surely is not of a type.
    pub(super) fn may_accept(&mut self, declared: TyId, value: TyId) -> bool {
        if declared == value || value == TyId::NOTHING {
            return true;
        }
        let (types, values) = (self.types.alternatives(declared), self.types.alternatives(value));
        let accepts = |this: &mut Self| {
            values.iter().any(|&value| types.iter().any(|&ty| this.may_accept_one(ty, value)))
        };
        if types.is_empty() {
            value == TyId::UNKNOWN
        } else {
            self.type_step(accepts).unwrap_or(true)
        }
    }

    fn may_accept_one(&mut self, declared: TyId, value: TyId) -> bool {
        match (self.types.get(declared), self.types.get(value)) {
            // `filter(Boolean)` does not choose the overload for a type guard.
            (Ty::Function(expected, _), Ty::Unknown | Ty::External(_) | Ty::Argument(..))
                if self.is_predicate(expected) =>
            {
                false
            }
            (Ty::Unknown | Ty::Intersection(_), _) | (_, Ty::Unknown | Ty::Argument(..)) => true,
            (_, Ty::Intersection(parts)) => {
                parts.iter().any(|&part| self.may_accept(declared, part))
            }
            (_, Ty::Param(_) | Ty::This(_) | Ty::InstanceOf(_) | Ty::ClassOf(_)) => {
                let bound = self.upper_bound(value);
                self.may_accept(declared, bound)
            }
            (Ty::Param(_) | Ty::This(_) | Ty::ClassOf(_), _) => {
                let bound = self.upper_bound(declared);
                self.may_accept(bound, value)
            }
            (Ty::Text(_) | Ty::Int(_), _) => declared == value,
            (Ty::Function(..), Ty::Int(_) | Ty::Text(_) | Ty::Tuple(_)) => false,
            (Ty::Function(expected, _), Ty::Function(given, _)) => {
                !self.is_predicate(expected) || self.is_predicate(given)
            }
            (Ty::Function(..), Ty::Instance(..)) => !self.signatures(value).is_empty(),
            (Ty::Function(..), _) => value != TyId::EXTERNAL,
            (Ty::Class(..), given) => {
                matches!(given, Ty::Class(..) | Ty::External(_) | Ty::File(_))
            }
            (Ty::Instance(..), Ty::Function(..)) => !self.signatures(declared).is_empty(),
            (Ty::Instance(def, _), Ty::Int(_) | Ty::External(0)) => {
                def.unit.is_prelude() && self.def_of(declared).is_some_and(is_bare)
            }
            (Ty::Instance(def, _), Ty::Instance(..) | Ty::Text(_) | Ty::Tuple(_)) => {
                let wide = self.widen(value);
                is_bare(def)
                    || self.as_instance_of(wide, def).is_some()
                    || self.resembles(wide, def)
            }
            (Ty::External(_), Ty::Function(..)) => false,
            _ => true,
        }
    }

    fn is_predicate(&mut self, function: DefRef<'a>) -> bool {
        let declared =
            function.get().declared.map(|declared| self.type_of(function.unit, declared));
        declared.is_some_and(|declared| matches!(self.types.get(declared), Ty::Predicate(_)))
    }

    /// Whether a value has some member of an interface. It need not have all, since any may be
    /// optional.
    fn resembles(&mut self, value: TyId, interface: DefRef<'a>) -> bool {
        if interface.get().kind != DefKind::Interface {
            return false;
        }
        let members = self.listed_members(interface);
        members.is_empty() || members.iter().any(|m| self.special(value, m.name()).is_some())
    }
}

/// How many arguments a function needs, and how many it takes.
pub(super) fn arity(function: &Def) -> (usize, usize) {
    let single = |param: &&Param| matches!(param.kind, ParamKind::Plain | ParamKind::Keyword);
    let params = || function.params.iter();
    let needs = params().filter(single).filter(|param| param.default.is_none()).count();
    (needs, if params().all(|param| single(&param)) { params().len() } else { usize::MAX })
}

/// A prelude's type without bases or type parameters, such as `object` or `int`. It may accept any
/// value, as far as the resolver can tell.
fn is_bare(def: DefRef<'_>) -> bool {
    def.unit.is_prelude() && def.get().bases.is_empty() && def.get().type_params.is_empty()
}
