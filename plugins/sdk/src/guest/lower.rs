//! Turns the core's types into those of the WIT world, by the table in `wit/types.rs`.

use std::borrow::Cow;

use ctxgraph_core::facts::*;
use ctxgraph_core::*;

use super::wit::ctxgraph::plugin::{facts, policy, terms};
use super::wit::exports::ctxgraph::plugin::language;

pub(super) trait Lower {
    type Wire;

    fn lower(self) -> Self::Wire;
}

macro_rules! conversions {
    ($($core:ty => $wire:ty, |$value:ident| $body:expr;)*) => {$(
        impl Lower for $core {
            type Wire = $wire;

            fn lower(self) -> $wire {
                let $value = self;
                $body
            }
        }
    )*};
}

/// The SDK speaks the newest version, so it takes every entry, whatever its mark.
macro_rules! lower_types {
    (
        records {$(
            $(#[$_record:meta])? $record_in:ident::$record:ident::$_new:ident($($given:ident),*) {
                $($(#[$_field:meta])? $field:ident,)*
            }
        )*}
        structs {$($(#[$_struct:meta])? $struct_in:ident::$struct:ident { $($part:ident),* })*}
        variants {$(
            $(#[$_variant:meta])? $variant_in:ident::$variant:ident {$(
                $(#[$_case:meta])? $case:ident
                $(($inner:ident))? $({ $($held:ident),* } as $holder:ident)?,
            )*}
        )*}
    ) => {
        conversions! {
            $($record => $record_in::$record, |it| $record_in::$record {
                $($given: it.$given.lower(),)*
                $($field: it.$field.lower(),)*
            };)*
            $($struct => $struct_in::$struct, |it| $struct_in::$struct {
                $($part: it.$part.lower()),*
            };)*
            $($variant => $variant_in::$variant, |it| match it {
                $($variant::$case $(($inner))? $({ $($held),* })? => {
                    $variant_in::$variant::$case
                        $(($inner.lower()))?
                        $(($variant_in::$holder { $($held: $held.lower()),* }))?
                })*
                // Most of the core's enums are open, so the compiler cannot tell that the table
                // covers them. A test of the host does.
                #[allow(unreachable_patterns)]
                _ => panic!("this {} is newer than the plugin interface", stringify!($variant)),
            };)*
        }
    };
}

ctxgraph_plugin_wit::wit_types!(lower_types, cfg(true));

conversions! {
    bool => bool, |it| it;
    i32 => i32, |it| it;
    u32 => u32, |it| it;
    u64 => u64, |it| it;
    String => String, |it| it;
    Cow<'static, str> => String, |it| it.into_owned();
    Name => u32, |it| it.index() as u32;
    TermId => u32, |it| it.index() as u32;
    DefId => u32, |it| it.index() as u32;
    BindingId => u32, |it| it.index() as u32;
    ImportId => u32, |it| it.index() as u32;
    Box<[TermId]> => Vec<u32>, |it| it.into_vec().lower();
    Box<Call> => terms::Call, |it| (*it).lower();
    Names => Vec<String>, |it| it.iter().map(String::from).collect();
    DefFlags => facts::DefFlags, |it| facts::DefFlags::from_bits_retain(it.bits());
}

impl<T: Lower> Lower for Option<T> {
    type Wire = Option<T::Wire>;

    fn lower(self) -> Self::Wire {
        self.map(T::lower)
    }
}

impl<T: Lower> Lower for Vec<T> {
    type Wire = Vec<T::Wire>;

    fn lower(self) -> Self::Wire {
        self.into_iter().map(T::lower).collect()
    }
}
