//! Turns the types of the WIT world into the core's. It checks nothing.
//!
//! Every record is taken apart in full, so a field that is added to the world must be added here.

use ctxgraph_core::facts::{
    Argument, Base, BaseKind, Binding, BindingId, Call, Damage, Def, DefFlags, DefId, DefKind,
    Export, Facts, Import, ImportId, Name, Names, Owner, Package, Param, ParamKind, Place,
    Position, Site, SiteKind, Space, Span, TermId, Wildcard,
};
use ctxgraph_core::{Conformance, Extension, Located, MemberOrder, Policy, Prelude};

use super::{facts, language, policy, terms};

pub(super) trait Lift<T> {
    fn lift(self) -> T;
}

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

/// The core's records are open, so each is made by its constructor and then filled in.
macro_rules! records {
    ($($module:ident::$name:ident::$new:ident($($given:ident),*) { $($set:ident),* })*) => {
        conversions! {$(
            $module::$name => $name, |it| {
                let $module::$name { $($given,)* $($set,)* } = it;
                #[allow(unused_mut)]
                let mut made = $name::$new($($given.lift()),*);
                $(made.$set = $set.lift();)*
                made
            };
        )*}
    };
}

macro_rules! enums {
    ($($module:ident::$name:ident { $($case:ident),* })*) => {
        conversions! {$(
            $module::$name => $name, |it| match it { $($module::$name::$case => $name::$case,)* };
        )*}
    };
}

const FLAGS: [(facts::DefFlags, DefFlags); 9] = [
    (facts::DefFlags::HIDDEN, DefFlags::HIDDEN),
    (facts::DefFlags::MEMBER, DefFlags::MEMBER),
    (facts::DefFlags::STATIC, DefFlags::STATIC),
    (facts::DefFlags::GETTER, DefFlags::GETTER),
    (facts::DefFlags::SETTER, DefFlags::SETTER),
    (facts::DefFlags::CONSTRUCTOR, DefFlags::CONSTRUCTOR),
    (facts::DefFlags::STRUCTURAL, DefFlags::STRUCTURAL),
    (facts::DefFlags::PRIVATE, DefFlags::PRIVATE),
    (facts::DefFlags::TEST, DefFlags::TEST),
];

conversions! {
    bool => bool, |it| it;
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
    facts::DefFlags => DefFlags, |it| {
        FLAGS.into_iter().filter(|&(wire, _)| it.contains(wire)).map(|(_, flag)| flag).collect()
    };
    facts::Position => Position, |it| Position { line: it.line, column: it.column };
    facts::Damage => Damage, |it| Damage { line: it.line, end_line: it.end_line };
    facts::Span => Span, |it| {
        Span { name: it.name.lift(), start_line: it.start_line, end_line: it.end_line }
    };
    language::Prelude => Prelude, |it| Prelude::new(it.module, it.path, it.text);
    language::Located => Located, |it| match it {
        language::Located::External => Located::External,
        language::Located::Missing => Located::Missing,
        language::Located::File(path) => Located::File(path),
        language::Located::Package(language::LocatedPackage { file, folders }) => {
            Located::Package { file, folders }
        }
        language::Located::Scope(scope) => Located::Scope(scope),
        language::Located::Prelude(module) => Located::Prelude(module),
    };
}

records! {
    facts::Facts::default() {
        names, terms, defs, bindings, imports, exports, wildcards, module_value, sites, place,
        summary, test, generated, damage
    }
    facts::Def::new(name, kind, parent, span) {
        flags, owner, type_params, params, declared, value, context, bases, overloads, signature,
        summary
    }
    facts::Owner::new(name, term) {}
    facts::Param::new(name, kind) { declared, default }
    facts::Base::new(kind, term, line) {}
    facts::Binding::new(name, value) {}
    facts::Import::new(specifier) { implicit_name }
    facts::Export::new(name, term) { space, wildcard }
    facts::Wildcard::new(from, visible, reexported) {}
    facts::Site::new(kind, term, within, position) {}
    facts::Place::default() { scope, package, builds }
    facts::Package::new(path, name) { summary }
    terms::Call::new(callee, args) { type_args, construct }
    terms::Argument::new(value) { name, spread }
    language::Extension::new(suffix, label) {}
    policy::Policy::default() {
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
    facts::Space { Value, Type }
    policy::MemberOrder { Chain, Linearized, Shallowest }
    policy::Conformance { Declared, Names, Signatures }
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
