//! Turns a term into the WIT variant of the same name.

use ctxgraph_core::facts::Term;

use super::lower::{Lower, not_in_wit};
use super::wit::ctxgraph::plugin::terms as wire;

macro_rules! cases {
    (
        $term:ident;
        bare: $($bare:ident),*;
        wrapping: $($wrapping:ident),*;
        $($case:ident => $record:ident { $($field:ident),* },)*
    ) => {
        match $term {
            Term::Int(value) => wire::Term::Int(value),
            Term::Call(call) => wire::Term::Call(call.lower()),
            $(Term::$bare => wire::Term::$bare,)*
            $(Term::$wrapping(inner) => wire::Term::$wrapping(inner.lower()),)*
            $(Term::$case { $($field),* } => {
                wire::Term::$case(wire::$record { $($field: $field.lower()),* })
            })*
            _ => not_in_wit("term"),
        }
    };
}

impl Lower for Term {
    type Wire = wire::Term;

    fn lower(self) -> wire::Term {
        cases! {
            self;
            bare: Unknown, Nothing, External;
            wrapping: Text, Def, Binding, Free, Builtin, Guess, Module, Await, Typed, TypeOf,
                ClassOf, Union, Intersection, Tuple, First, Predicate;
            Param => ParamTerm { function, index },
            Member => MemberTerm { of, name },
            Select => SelectTerm { of, name, arguments },
            This => ReceiverTerm { owner, is_static },
            Super => ReceiverTerm { owner, is_static },
            Expected => ExpectedTerm { call, index },
            Index => IndexTerm { of, key },
            Apply => ApplyTerm { of, args },
            Marked => MarkedTerm { mark, of },
            Narrow => NarrowTerm { of, to, holds },
            Guard => GuardTerm { of, test, holds },
            Having => HavingTerm { of, member, equals, holds },
            Assigned => AssignedTerm { declared, value },
        }
    }
}
