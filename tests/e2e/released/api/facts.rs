//! `ctxgraph_core::facts`, as released.

use ctxgraph_core::facts::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::hash::Hash;

open_structs! {
    Argument { value: TermId, name: Name, spread: bool }
    Base { kind: BaseKind, term: TermId, line: u32 }
    Binding { name: Name, value: TermId }
    Call { callee: TermId, args: Vec<Argument>, type_args: Vec<TermId>, construct: bool }
    Def {
        name: Name, kind: DefKind, flags: DefFlags, parent: Option<DefId>, owner: Option<Owner>,
        type_params: Vec<TermId>, params: Vec<Param>, declared: Option<TermId>,
        value: Option<TermId>, context: Option<TermId>, bases: Vec<Base>, overloads: Vec<DefId>,
        span: Span, signature: String, summary: String
    }
    Export { name: Name, term: TermId, space: Option<Space>, wildcard: bool }
    Facts {
        names: Names, terms: Vec<Term>, defs: Vec<Def>, bindings: Vec<Binding>,
        imports: Vec<Import>, exports: Vec<Export>, wildcards: Vec<Wildcard>,
        module_value: Option<TermId>, sites: Vec<Site>, place: Place, summary: String, test: bool,
        generated: bool, damage: Vec<Damage>
    }
    Import { specifier: Name, implicit_name: Option<Name> }
    Owner { name: Name, term: TermId }
    Package { path: String, name: String, summary: String }
    Param { name: Name, kind: ParamKind, declared: Option<TermId>, default: Option<TermId> }
    Place { scope: Option<String>, package: Option<Package>, builds: u64 }
    Site { kind: SiteKind, term: TermId, within: Option<DefId>, position: Position }
    Wildcard { from: TermId, visible: bool, reexported: bool }
}

closed_structs! {
    Damage { line: u32, end_line: u32 }
    Position { line: u32, column: u32 }
    Span { name: Position, start_line: u32, end_line: u32 }
}

open_enums! {
    BaseKind { Extends, Implements, Embeds, Underlying, Includes, Meta }
    DefKind {
        Class, Interface, Type, Alias, Function, Method, Field, Variable, Object, TypeParameter
    }
    ParamKind { Plain, Keyword, Rest, Keywords }
    SiteKind { Call, Construct, Value, Type, Param, Return, Import }
    Term {
        Unknown, Nothing, External, Text(Name), Int(i32), Def(DefId), Binding(BindingId),
        Param { function: DefId, index: u32 }, Free(Name), Builtin(Name), Guess(Name),
        Module(ImportId), Member { of: TermId, name: Name },
        Select { of: TermId, name: Name, arguments: Option<u32> },
        This { owner: TermId, is_static: bool }, Super { owner: TermId, is_static: bool },
        Call(Box<Call>), Expected { call: TermId, index: u32 }, Index { of: TermId, key: TermId },
        Await(TermId), Apply { of: TermId, args: Box<[TermId]> }, Typed(TermId), TypeOf(TermId),
        ClassOf(TermId), Marked { mark: Name, of: TermId }, Union(Box<[TermId]>),
        Intersection(Box<[TermId]>), Tuple(Box<[TermId]>), First(Box<[TermId]>),
        Narrow { of: TermId, to: TermId, holds: bool },
        Guard { of: TermId, test: TermId, holds: bool }, Predicate(TermId),
        Having { of: TermId, member: Name, equals: Option<TermId>, holds: bool },
        Assigned { declared: TermId, value: TermId }
    }
}

closed_enums! {
    Space { Value, Type }
}

implements! {
    Argument: Copy, Debug, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    Base: Copy, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
    BaseKind: Copy, Debug, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    Binding: Copy, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
    BindingId: Copy, Debug, Ord, Hash, Serialize, DeserializeOwned, Send, Sync;
    Call: Clone, Debug, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    Damage: Copy, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
    Def: Clone, Debug, PartialEq, Serialize, DeserializeOwned, Send, Sync;
    DefFlags: Copy, Debug, Default, Eq, Hash, Serialize, DeserializeOwned, Send, Sync,
        std::ops::BitOr;
    DefId: Copy, Debug, Ord, Hash, Serialize, DeserializeOwned, Send, Sync;
    DefKind: Copy, Debug, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    Export: Copy, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
    Facts: Clone, Debug, Default, PartialEq, Serialize, DeserializeOwned, Send, Sync;
    FactsBuilder: Default, Send, Sync;
    Import: Copy, Debug, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    ImportId: Copy, Debug, Ord, Hash, Serialize, DeserializeOwned, Send, Sync;
    InvalidFacts: Clone, std::error::Error, Eq, Send, Sync;
    Name: Copy, Debug, Ord, Hash, Serialize, DeserializeOwned, Send, Sync;
    Names: Clone, Debug, Default, PartialEq, Serialize, DeserializeOwned, Send, Sync;
    Owner: Copy, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
    Package: Clone, Debug, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    Param: Copy, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
    ParamKind: Copy, Debug, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    Place: Clone, Debug, Default, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    Position: Copy, Debug, Default, Ord, Hash, Serialize, DeserializeOwned, Send, Sync;
    Site: Copy, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
    SiteKind: Copy, Debug, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    Space: Copy, Debug, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    Span: Copy, Debug, Default, Eq, Serialize, DeserializeOwned, Send, Sync;
    Term: Clone, Debug, Eq, Hash, Serialize, DeserializeOwned, Send, Sync;
    TermId: Copy, Debug, Ord, Hash, Serialize, DeserializeOwned, Send, Sync;
    Wildcard: Copy, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
}

constants! {
    DefFlags::HIDDEN: DefFlags;
    DefFlags::MEMBER: DefFlags;
    DefFlags::STATIC: DefFlags;
    DefFlags::GETTER: DefFlags;
    DefFlags::SETTER: DefFlags;
    DefFlags::CONSTRUCTOR: DefFlags;
    DefFlags::STRUCTURAL: DefFlags;
    DefFlags::PRIVATE: DefFlags;
    DefFlags::TEST: DefFlags;
    Name::NONE: Name;
    TermId::UNKNOWN: TermId;
    TermId::NOTHING: TermId;
    TermId::EXTERNAL: TermId;
}

functions! {
    fn Argument::new(value: TermId) -> Argument;
    fn Argument::named(name: Name, value: TermId) -> Argument;
    fn Argument::spread(value: TermId) -> Argument;
    fn Base::new(kind: BaseKind, term: TermId, line: u32) -> Base;
    fn Binding::new(name: Name, value: TermId) -> Binding;
    const fn BindingId::new(index: u32) -> BindingId;
    const fn BindingId::index(it: BindingId) -> usize;
    fn Call::new(callee: TermId, args: Vec<Argument>) -> Call;
    fn Def::new(name: Name, kind: DefKind, parent: Option<DefId>, span: Span) -> Def;
    fn Def::with_flags(it: Def, flags: DefFlags) -> Def;
    fn Def::has_node(it: &Def) -> bool;
    const fn DefFlags::empty() -> DefFlags;
    const fn DefFlags::all() -> DefFlags;
    const fn DefFlags::bits(it: &DefFlags) -> u16;
    const fn DefFlags::from_bits(bits: u16) -> Option<DefFlags>;
    const fn DefFlags::contains(it: &DefFlags, other: DefFlags) -> bool;
    const fn DefId::new(index: u32) -> DefId;
    const fn DefId::index(it: DefId) -> usize;
    fn DefKind::is_callable(it: DefKind) -> bool;
    fn Export::new(name: Name, term: TermId) -> Export;
    fn Facts::validate(it: &Facts, lines: u32) -> Result<(), InvalidFacts>;
    fn FactsBuilder::new() -> FactsBuilder;
    fn FactsBuilder::finish(it: FactsBuilder) -> Facts;
    fn FactsBuilder::facts(it: &FactsBuilder) -> &Facts;
    fn FactsBuilder::name(it: &mut FactsBuilder, text: &str) -> Name;
    fn FactsBuilder::text(it: &FactsBuilder, name: Name) -> &str;
    fn FactsBuilder::term(it: &mut FactsBuilder, term: Term) -> TermId;
    fn FactsBuilder::get(it: &FactsBuilder, term: TermId) -> &Term;
    fn FactsBuilder::define(it: &mut FactsBuilder, def: Def) -> DefId;
    fn FactsBuilder::def(it: &FactsBuilder, def: DefId) -> &Def;
    fn FactsBuilder::def_mut(it: &mut FactsBuilder, def: DefId) -> &mut Def;
    fn FactsBuilder::binding(it: &mut FactsBuilder, name: Name) -> BindingId;
    fn FactsBuilder::bind(it: &mut FactsBuilder, binding: BindingId, value: TermId);
    fn FactsBuilder::import(it: &mut FactsBuilder, import: Import) -> ImportId;
    fn FactsBuilder::export(it: &mut FactsBuilder, export: Export);
    fn FactsBuilder::wildcard(it: &mut FactsBuilder, wildcard: Wildcard);
    fn FactsBuilder::site(
        it: &mut FactsBuilder, kind: SiteKind, term: TermId, within: Option<DefId>, at: Position
    );
    fn FactsBuilder::damage(it: &mut FactsBuilder, line: u32, end_line: u32);
    fn FactsBuilder::place_mut(it: &mut FactsBuilder) -> &mut Place;
    fn FactsBuilder::set_module_value(it: &mut FactsBuilder, value: TermId);
    fn FactsBuilder::set_summary(it: &mut FactsBuilder, summary: String);
    fn FactsBuilder::mark_test(it: &mut FactsBuilder);
    fn FactsBuilder::mark_generated(it: &mut FactsBuilder);
    fn FactsBuilder::module(it: &mut FactsBuilder, specifier: &str) -> TermId;
    fn FactsBuilder::free(it: &mut FactsBuilder, name: &str) -> TermId;
    fn FactsBuilder::member(it: &mut FactsBuilder, of: TermId, name: &str) -> TermId;
    fn FactsBuilder::call(it: &mut FactsBuilder, callee: TermId, args: &[TermId]) -> TermId;
    fn FactsBuilder::nth(it: &mut FactsBuilder, of: TermId, index: i32) -> TermId;
    fn FactsBuilder::builtin(it: &mut FactsBuilder, name: &str, args: &[TermId]) -> TermId;
    fn FactsBuilder::union(
        it: &mut FactsBuilder, terms: impl IntoIterator<Item = TermId>
    ) -> TermId;
    fn Import::new(specifier: Name) -> Import;
    const fn ImportId::new(index: u32) -> ImportId;
    const fn ImportId::index(it: ImportId) -> usize;
    const fn Name::new(index: u32) -> Name;
    const fn Name::index(it: Name) -> usize;
    fn Names::get(it: &Names, name: Name) -> &str;
    fn Names::push(it: &mut Names, text: &str) -> Name;
    fn Names::len(it: &Names) -> usize;
    fn Names::is_empty(it: &Names) -> bool;
    fn Names::iter(it: &Names) -> impl Iterator<Item = &str>;
    fn Owner::new(name: Name, term: TermId) -> Owner;
    fn Package::new(path: impl Into<String>, name: impl Into<String>) -> Package;
    fn Param::new(name: Name, kind: ParamKind) -> Param;
    fn Site::new(kind: SiteKind, term: TermId, within: Option<DefId>, position: Position) -> Site;
    const fn TermId::new(index: u32) -> TermId;
    const fn TermId::index(it: TermId) -> usize;
    fn Wildcard::new(from: TermId, visible: bool, reexported: bool) -> Wildcard;
}
