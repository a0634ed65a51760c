//! Chooses the most specific of the overloads that take some arguments.
//!
//! One overload rules another out if it takes the arguments whenever the other does, and then wins.
//! So an argument of an unknown type does no harm where the overloads agree about it:
//!
//! ```java
//! void put(Key key, int size)     // `put(unknown(), 1)` is this one
//! void put(Key key, long size)
//! ```

use smallvec::SmallVec;

use super::Members;
use super::fit::Fit;
use crate::engine::resolve::ty::{Ty, TyId, Tys};
use crate::engine::resolve::{Member, Resolver};
use crate::facts::ParamKind;

/// Comparing costs the square of this. More that may take the arguments are all left.
const MAX_RIVALS: usize = 48;

/// How an overload takes the arguments, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Manner {
    AsTheyAre,
    Converted,
    /// A rest parameter collects some, or none.
    Collected,
}

struct Applied<'a> {
    member: Member<'a>,
    manner: Manner,
    /// The type for each argument, and that of a rest parameter which gets none.
    params: Tys,
    fits: SmallVec<[Fit; 4]>,
}

impl<'a> Resolver<'a> {
    /// One if the choice is sure, and none if no overload takes the values.
    pub(super) fn most_specific(&mut self, members: &[Member<'a>], values: &[TyId]) -> Members<'a> {
        let values: Tys = values.iter().map(|&value| self.erased(value)).collect();
        let rivals: Vec<_> = members.iter().filter_map(|&it| self.applied(it, &values)).collect();
        let is_left = |one: &&Applied<'a>| {
            rivals.len() > MAX_RIVALS
                || !rivals.iter().any(|other| {
                    other.member != one.member
                        && self.beats(other, one, &values)
                        && !self.beats(one, other, &values)
                })
        };
        rivals.iter().filter(is_left).map(|it| it.member).collect()
    }

    fn applied(&mut self, member: Member<'a>, values: &[TyId]) -> Option<Applied<'a>> {
        let mut params = self.erased_parameters(member);
        if params.len() == values.len()
            && let Some(fits) = self.fits(values, &params)
        {
            let converts = fits.contains(&Fit::Converted);
            let manner = if converts { Manner::Converted } else { Manner::AsTheyAre };
            return Some(Applied { member, manner, params, fits });
        }
        member.def.get().params.last().filter(|param| param.kind == ParamKind::Rest)?;
        let element = self.array_element(params.pop()?)?;
        params.resize(values.len().max(params.len() + 1), element);
        let fits = self.fits(values, &params)?;
        Some(Applied { member, manner: Manner::Collected, params, fits })
    }

    fn fits(&mut self, values: &[TyId], params: &[TyId]) -> Option<SmallVec<[Fit; 4]>> {
        let fits = values.iter().zip(params).map(|(&value, &param)| self.fit(value, param));
        fits.map(|fit| (fit != Fit::No).then_some(fit)).collect()
    }

    fn beats(&mut self, one: &Applied<'a>, other: &Applied<'a>, values: &[TyId]) -> bool {
        let is_sure = |at: usize| one.fits[at] != Fit::Maybe || one.params[at] == other.params[at];
        if !(0..values.len()).all(is_sure) || one.manner != other.manner {
            return (0..values.len()).all(is_sure) && one.manner < other.manner;
        }
        // The one that is meant is as specific as every other that takes the arguments.
        let is_ruled_out = |at: usize| {
            (one.fits[at] > Fit::Maybe && other.fits[at] == Fit::Maybe)
                && !matches!(self.types.get(values[at]), Ty::Function(..))
                && self.subtype(other.params[at], one.params[at]) == Fit::No
        };
        if (0..values.len()).any(is_ruled_out) {
            return true;
        }
        (0..one.params.len().max(other.params.len())).all(|at| {
            let [own, theirs] = [one, other].map(|it| it.params[at.min(it.params.len() - 1)]);
            self.is_as_specific(own, theirs, values.get(at).copied().unwrap_or(TyId::NOTHING))
        })
    }

    fn is_as_specific(&mut self, own: TyId, theirs: TyId, value: TyId) -> bool {
        // No type that takes a value is more specific than the value's own.
        if own == theirs || own == value || self.subtype(own, theirs) == Fit::Yes {
            return true;
        }
        // `submit(() -> load())` means the overload whose callback has a result.
        matches!(self.types.get(value), Ty::Function(..))
            && (self.has_result(own), self.has_result(theirs)) == (Some(true), Some(false))
    }
}
