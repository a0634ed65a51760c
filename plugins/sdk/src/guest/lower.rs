//! Turns the core's types into those of the WIT world, field by field.

use std::borrow::Cow;

use ctxgraph_core::facts::{
    Argument, Base, BaseKind, Binding, BindingId, Call, Damage, Def, DefFlags, DefId, DefKind,
    Export, Facts, Import, ImportId, Name, Names, Owner, Package, Param, ParamKind, Place,
    Position, Site, SiteKind, Space, Span, TermId, Wildcard,
};
use ctxgraph_core::{Conformance, Extension, Located, MemberOrder, Policy, Prelude};

use super::wit::ctxgraph::plugin::{facts, policy, terms};
use super::wit::exports::ctxgraph::plugin::language;

pub(super) trait Lower {
    type Wire;

    fn lower(self) -> Self::Wire;
}

/// The core's enums are open, so the compiler cannot tell that a match covers them. A test does.
pub(super) fn not_in_wit(what: &str) -> ! {
    panic!("this {what} is newer than the plugin interface")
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

macro_rules! records {
    ($($module:ident::$name:ident { $($field:ident),* })*) => {
        conversions! {$(
            $name => $module::$name, |it| $module::$name { $($field: it.$field.lower()),* };
        )*}
    };
}

macro_rules! enums {
    ($($module:ident::$name:ident { $($case:ident),* })*) => {
        conversions! {$(
            $name => $module::$name, |it| match it {
                $($name::$case => $module::$name::$case,)*
                _ => not_in_wit(stringify!($name)),
            };
        )*}
    };
}

conversions! {
    bool => bool, |it| it;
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
    Names => Vec<String>, |it| it.iter().map(String::from).collect();
    DefFlags => facts::DefFlags, |it| facts::DefFlags::from_bits_retain(it.bits());
    Space => facts::Space, |it| match it {
        Space::Value => facts::Space::Value,
        Space::Type => facts::Space::Type,
    };
    Located => language::Located, |it| match it {
        Located::External => language::Located::External,
        Located::Missing => language::Located::Missing,
        Located::File(path) => language::Located::File(path),
        Located::Package { file, folders } => {
            language::Located::Package(language::LocatedPackage { file, folders })
        }
        Located::Scope(scope) => language::Located::Scope(scope),
        Located::Prelude(module) => language::Located::Prelude(module),
        _ => not_in_wit("location"),
    };
}

records! {
    facts::Facts {
        names, terms, defs, bindings, imports, exports, wildcards, module_value, sites, place,
        summary, test, generated, damage
    }
    facts::Def {
        name, kind, flags, parent, owner, type_params, params, declared, value, context, bases,
        overloads, span, signature, summary
    }
    facts::Owner { name, term }
    facts::Param { name, kind, declared, default }
    facts::Base { kind, term, line }
    facts::Span { name, start_line, end_line }
    facts::Position { line, column }
    facts::Binding { name, value }
    facts::Import { specifier, implicit_name }
    facts::Export { name, term, space, wildcard }
    facts::Wildcard { from, visible, reexported }
    facts::Site { kind, term, within, position }
    facts::Place { scope, package, builds }
    facts::Package { path, name, summary }
    facts::Damage { line, end_line }
    terms::Call { callee, args, type_args, construct }
    terms::Argument { value, name, spread }
    language::Extension { suffix, label }
    language::Prelude { module, path, text }
    policy::Policy {
        member_order, conformance, shared_statics, conversions, external_results, text_type,
        tuple_type, constructors, call_member, construct_member, index_member, fallback_member,
        await_member, descriptor_member, invokers, binders, submodules
    }
}

enums! {
    facts::DefKind {
        Class, Interface, Type, Alias, Function, Method, Field, Variable, Object, TypeParameter
    }
    facts::ParamKind { Plain, Keyword, Rest, Keywords }
    facts::BaseKind { Extends, Implements, Embeds, Underlying, Includes, Meta }
    facts::SiteKind { Call, Construct, Value, Type, Param, Return, Import }
    policy::MemberOrder { Chain, Linearized, Shallowest }
    policy::Conformance { Declared, Names, Signatures }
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
