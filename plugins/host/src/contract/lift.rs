//! Turns the types of a WIT world into the core's, by the table in `wit/types.rs`. It checks nothing.

use ctxgraph_core::facts::{BindingId, DefId, ImportId, Name, Names, TermId};

pub(super) trait Lift<T> {
    fn lift(self) -> T;
}

/// Every record is taken apart in full, so a field that the table lacks is a compile error.
macro_rules! lift_types {
    (
        records {$(
            $(#[$has_record:meta])? $record_in:ident::$record:ident::$new:ident($($given:ident),*) {
                $($(#[$has_field:meta])? $field:ident,)*
            }
        )*}
        structs {$($(#[$has_struct:meta])? $struct_in:ident::$struct:ident { $($part:ident),* })*}
        variants {$(
            $(#[$has_variant:meta])? $variant_in:ident::$variant:ident {$(
                $(#[$has_case:meta])? $case:ident
                $(($inner:ident))? $({ $($held:ident),* } as $holder:ident)?,
            )*}
        )*}
    ) => {
        $($(#[$has_record])? impl Lift<$record> for $record_in::$record {
            fn lift(self) -> $record {
                let Self { $($given,)* $($(#[$has_field])? $field,)* } = self;
                #[allow(unused_mut)]
                let mut made = $record::$new($($given.lift()),*);
                $($(#[$has_field])? { made.$field = $field.lift(); })*
                made
            }
        })*

        $($(#[$has_struct])? impl Lift<$struct> for $struct_in::$struct {
            fn lift(self) -> $struct {
                let Self { $($part),* } = self;
                $struct { $($part: $part.lift()),* }
            }
        })*

        $($(#[$has_variant])? impl Lift<$variant> for $variant_in::$variant {
            fn lift(self) -> $variant {
                match self {$(
                    $(#[$has_case])?
                    Self::$case $(($inner))? $(($variant_in::$holder { $($held),* }))? => {
                        $variant::$case $(($inner.lift()))? $({ $($held: $held.lift()),* })?
                    }
                )*}
            }
        })*

        impl Lift<Box<Call>> for terms::Call {
            fn lift(self) -> Box<Call> {
                Box::new(self.lift())
            }
        }

        /// The flags stand in the order of their bits.
        impl Lift<DefFlags> for facts::DefFlags {
            fn lift(self) -> DefFlags {
                DefFlags::from_bits_truncate(self.as_array()[0] as _)
            }
        }
    };
}

pub(super) use lift_types;

macro_rules! conversions {
    ($($wire:ty => $core:ty, |$value:ident| $body:expr;)*) => {$(
        impl Lift<$core> for $wire {
            fn lift(self) -> $core {
                let $value = self;
                $body
            }
        }
    )*};
}

conversions! {
    bool => bool, |it| it;
    i32 => i32, |it| it;
    u32 => u32, |it| it;
    u64 => u64, |it| it;
    String => String, |it| it;
    u32 => Name, |it| Name::new(it);
    u32 => TermId, |it| TermId::new(it);
    u32 => DefId, |it| DefId::new(it);
    u32 => BindingId, |it| BindingId::new(it);
    u32 => ImportId, |it| ImportId::new(it);
    Vec<u32> => Box<[TermId]>, |it| it.into_iter().map(TermId::new).collect();
    Vec<String> => Names, |it| it.iter().fold(Names::default(), |mut names, name| {
        names.push(name);
        names
    });
}

impl<W: Lift<T>, T> Lift<Option<T>> for Option<W> {
    fn lift(self) -> Option<T> {
        self.map(W::lift)
    }
}

impl<W: Lift<T>, T> Lift<Vec<T>> for Vec<W> {
    fn lift(self) -> Vec<T> {
        self.into_iter().map(W::lift).collect()
    }
}
