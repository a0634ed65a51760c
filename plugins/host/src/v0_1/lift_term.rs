//! Turns each case of the WIT variant into the term of the same name.

use ctxgraph_core::facts::Term;

use super::lift::Lift;
use super::terms as wire;

macro_rules! cases {
    (
        $term:ident;
        bare: $($bare:ident),*;
        wrapping: $($wrapping:ident),*;
        $($case:ident($record:ident { $($field:ident),* }),)*
    ) => {
        match $term {
            wire::Term::Int(value) => Term::Int(value),
            wire::Term::Call(call) => Term::Call(Box::new(call.lift())),
            $(wire::Term::$bare => Term::$bare,)*
            $(wire::Term::$wrapping(inner) => Term::$wrapping(inner.lift()),)*
            $(wire::Term::$case(wire::$record { $($field),* }) => {
                Term::$case { $($field: $field.lift()),* }
            })*
        }
    };
}

impl Lift<Term> for wire::Term {
    fn lift(self) -> Term {
        cases! {
            self;
            bare: Unknown, Nothing, External;
            wrapping: Text, Def, Binding, Free, Builtin, Guess, Module, Await, Typed, TypeOf,
                ClassOf, Union, Intersection, Tuple, First, Predicate;
            Param(ParamTerm { function, index }),
            Member(MemberTerm { of, name }),
            Select(SelectTerm { of, name, arguments }),
            This(ReceiverTerm { owner, is_static }),
            Super(ReceiverTerm { owner, is_static }),
            Expected(ExpectedTerm { call, index }),
            Index(IndexTerm { of, key }),
            Apply(ApplyTerm { of, args }),
            Marked(MarkedTerm { mark, of }),
            Narrow(NarrowTerm { of, to, holds }),
            Guard(GuardTerm { of, test, holds }),
            Having(HavingTerm { of, member, equals, holds }),
            Assigned(AssignedTerm { declared, value }),
        }
    }
}
