//! Pairs each type of the WIT world with the core's type of the same name. The host and the SDK
//! both make their conversions from this one table.
//!
//! To add a field, a case or a type: add it to the newest `.wit` files and here, marked with its
//! version, and give it a value in `examples/plugins/faulty/src/specimen.rs`.

/// Calls the macro `$convert` with the table. `$v0_2` is `cfg(true)` if the world has what came
/// with version 0.2, else `cfg(false)`; what an older world lacks keeps the core's default.
///
/// - `records` are open in the core, so each names its constructor, then its other fields.
/// - `structs` are closed, and are made whole.
/// - `variants` have cases that are bare, wrap a value, or hold the fields of a WIT record.
#[macro_export]
macro_rules! wit_types {
    ($convert:ident, $v0_2:meta) => {
        $convert! {
            records {
                facts::Facts::default() {
                    names, terms, defs, bindings, imports, exports, wildcards, module_value, sites,
                    place, summary, test, generated, damage,
                    #[$v0_2] regions,
                    #[$v0_2] locals,
                    #[$v0_2] registrations,
                    #[$v0_2] quotes,
                    #[$v0_2] search_path,
                }
                facts::Def::new(name, kind, parent, span) {
                    flags, owner, type_params, params, declared, value, context, bases, overloads,
                    signature, summary,
                    #[$v0_2] decorators,
                    #[$v0_2] holder,
                    #[$v0_2] overload,
                    #[$v0_2] inactive,
                }
                facts::Owner::new(name, term) {}
                facts::Param::new(name, kind) { declared, default, #[$v0_2] wrapped, }
                facts::Base::new(kind, term, line) { #[$v0_2] column, }
                facts::Binding::new(name, value) {}
                facts::Import::new(specifier) { implicit_name, #[$v0_2] context, }
                facts::Export::new(name, term) { space, wildcard, }
                facts::Wildcard::new(from, visible, reexported) { #[$v0_2] private, }
                facts::Site::new(kind, term, within, position) {
                    #[$v0_2] call,
                    #[$v0_2] writes,
                    #[$v0_2] exports,
                    #[$v0_2] types_only,
                }
                facts::Place::default() { scope, package, builds, }
                facts::Package::new(path, name) { summary, }
                #[$v0_2] facts::Region::new(kind, start, end) {}
                #[$v0_2] facts::Registration::new(key, value) {}
                #[$v0_2] facts::Quote::new(call, argument, form, term, within, position) {}
                terms::Call::new(callee, args) { type_args, construct, #[$v0_2] context, }
                terms::Argument::new(value) { name, spread, }
                language::Extension::new(suffix, label) {}
                language::Prelude::new(module, path, text) {}
                #[$v0_2] language::LibraryFile::new(path, text) {}
                policy::Policy::default() {
                    member_order, conformance, shared_statics, conversions, external_results,
                    text_type, tuple_type, constructors, call_member, construct_member,
                    index_member, fallback_member, await_member, descriptor_member, invokers,
                    binders, submodules,
                    #[$v0_2] shape_rules,
                    #[$v0_2] constructor_functions,
                    #[$v0_2] argument_flow,
                    #[$v0_2] names_only_its_own,
                    #[$v0_2] fields_inherit_types,
                    #[$v0_2] overloads_by_type,
                    #[$v0_2] root_type,
                    #[$v0_2] conversion_member,
                    #[$v0_2] pointer_interface,
                }
                #[$v0_2] policy::ShapeRules::default() {
                    ignores_class_bases, ignores_callbacks, requires_external_bases,
                    doubts_generic_and_local,
                }
            }
            structs {
                facts::Span { name, start_line, end_line }
                facts::Position { line, column }
                facts::Damage { line, end_line }
            }
            variants {
                facts::DefKind {
                    Class, Interface, Type, Alias, Function, Method, Field, Variable, Object,
                    TypeParameter, #[$v0_2] Block, #[$v0_2] Namespace,
                }
                facts::ParamKind { Plain, Keyword, Rest, Keywords, }
                facts::BaseKind { Extends, Implements, Embeds, Underlying, Includes, Meta, }
                facts::SiteKind { Call, Construct, Value, Type, Param, Return, Import, #[$v0_2] Key, }
                facts::Space { Value, Type, }
                #[$v0_2] facts::RegionKind { Prose, Text, Module, }
                policy::MemberOrder { Chain, Linearized, Shallowest, #[$v0_2] Blocks, }
                policy::Conformance { Declared, Names, Signatures, }
                language::Located {
                    External, Missing, File(path), Scope(scope), Prelude(module),
                    Package { file, folders } as LocatedPackage,
                    #[$v0_2] Files(paths),
                    #[$v0_2] Undeclared,
                }
                terms::Term {
                    Unknown, Nothing, External, Text(name), Int(value), Def(def), Binding(binding),
                    Free(name), Builtin(name), Guess(name), Module(import), Call(call), Await(of),
                    Typed(of), TypeOf(of), ClassOf(of), Union(terms), Intersection(terms),
                    Tuple(terms), First(terms), Predicate(of),
                    Param { function, index } as ParamTerm,
                    Member { of, name } as MemberTerm,
                    Select { of, name, arguments } as SelectTerm,
                    This { owner, is_static } as ReceiverTerm,
                    Super { owner, is_static } as ReceiverTerm,
                    Expected { call, index } as ExpectedTerm,
                    Index { of, key } as IndexTerm,
                    Apply { of, args } as ApplyTerm,
                    Marked { mark, of } as MarkedTerm,
                    Narrow { of, to, holds } as NarrowTerm,
                    Guard { of, test, holds } as GuardTerm,
                    Having { of, member, equals, holds } as HavingTerm,
                    Assigned { declared, value } as AssignedTerm,
                    #[$v0_2] Concat(parts),
                    #[$v0_2] Keyword { call, name } as KeywordTerm,
                    #[$v0_2] Registered { key, nearest } as RegisteredTerm,
                    #[$v0_2] Overload { of, name, arguments } as OverloadTerm,
                    #[$v0_2] Path { of, name } as MemberTerm,
                    #[$v0_2] Associated { of, name, value } as AssociatedTerm,
                    #[$v0_2] Unpacked { of, case, name } as UnpackedTerm,
                    #[$v0_2] Possibly(of),
                }
            }
        }
    };
}
