//! Values that use every case and field of the interface, with no two neighbours alike. The
//! host's tests compile this file too, and compare what arrives with what was sent.

use ctxgraph_plugin_sdk::facts::{
    Argument, Base, BaseKind, Call, Def, DefFlags, DefId, DefKind, Export, Facts, FactsBuilder,
    Import, Owner, Package, Param, ParamKind, Position, Quote, RegionKind, Site, SiteKind, Space,
    Span, Term, TermId, Wildcard,
};
use ctxgraph_plugin_sdk::{Conformance, Located, MemberOrder, Policy, ShapeRules};

const A: TermId = TermId::NOTHING;
const B: TermId = TermId::EXTERNAL;

/// The facts of a file of at least three lines.
pub fn facts() -> Facts {
    let mut facts = FactsBuilder::new();
    let def = definitions(&mut facts);
    let call = terms(&mut facts, def);
    for space in [None, Some(Space::Value), Some(Space::Type)] {
        let mut export = Export::new(facts.name("exported"), A);
        (export.space, export.wildcard) = (space, space.is_none());
        facts.export(export);
    }
    let mut wildcard = Wildcard::new(B, true, false);
    wildcard.private = true;
    facts.wildcard(wildcard);
    use SiteKind::*;
    for kind in [Call, Construct, Value, Type, Param, Return, Import, Key] {
        facts.site(kind, B, Some(def), Position { line: 1, column: 7 });
    }
    let mut site = Site::new(Call, A, None, Position { line: 3, column: 2 });
    (site.call, site.writes) = (Some(call), true);
    facts.add_site(site);
    let mut site = Site::new(Value, A, None, Position { line: 2, column: 3 });
    site.exports = true;
    facts.add_site(site);
    (site.exports, site.types_only) = (false, true);
    facts.add_site(site);
    facts.register("registered", B);
    let form = facts.name("form");
    facts.quote(Quote::new(call, 1, form, A, Some(def), Position { line: 3, column: 4 }));
    for kind in [RegionKind::Prose, RegionKind::Text, RegionKind::Module] {
        facts.region(kind, Position { line: 1, column: 5 }, Position { line: 2, column: 6 });
    }
    facts.local(Position { line: 3, column: 9 });
    let mut package = Package::new("some/folder", "declared");
    package.summary = "Of the package.".into();
    let place = facts.place_mut();
    (place.scope, place.package, place.builds) = (Some("scope".into()), Some(package), 5 << 40);
    facts.set_module_value(A);
    facts.set_summary("Of the file, in 日本語 too.".into());
    facts.mark_test();
    facts.damage(2, 3);
    facts.finish()
}

pub fn locations() -> Vec<Located> {
    vec![
        Located::External,
        Located::Missing,
        Located::File("a/b".into()),
        Located::Package { file: Some("c/d".into()), folders: vec![String::new(), "c".into()] },
        Located::Scope("e".into()),
        Located::Prelude("std".into()),
        Located::Files(vec!["f/g".into(), "h".into()]),
        Located::Undeclared,
    ]
}

pub fn policy() -> Policy {
    let mut policy = Policy::default();
    policy.member_order = MemberOrder::Shallowest;
    policy.conformance = Conformance::Names;
    policy.shared_statics = true;
    policy.external_results = true;
    policy.text_type = "text".into();
    policy.tuple_type = "tuple".into();
    policy.constructors = vec!["new".into(), "init".into()];
    policy.call_member = "call".into();
    policy.construct_member = "construct".into();
    policy.index_member = "index".into();
    policy.fallback_member = "any".into();
    policy.await_member = "await".into();
    policy.descriptor_member = "get".into();
    policy.invokers = vec!["apply".into()];
    policy.binders = vec!["bind".into()];
    policy.submodules = vec!["{}.bad".into()];
    policy.shape_rules = Some(ShapeRules::usual_for(Conformance::Signatures));
    policy.constructor_functions = false;
    policy.argument_flow = true;
    policy.names_only_its_own = false;
    policy.fields_inherit_types = true;
    policy.overloads_by_type = true;
    policy.root_type = "root".into();
    policy.conversion_member = "convert".into();
    policy.pointer_interface = "pointer".into();
    policy
}

fn definitions(facts: &mut FactsBuilder) -> DefId {
    let name = facts.name("defined");
    let span = Span { name: Position { line: 2, column: 4 }, start_line: 1, end_line: 3 };
    let first = facts.define(Def::new(name, DefKind::Class, None, span));
    use DefKind::*;
    for kind in [Interface, Type, Alias, Function, Method, Field, Variable, Object, TypeParameter] {
        facts.define(Def::new(name, kind, Some(first), span));
    }
    for kind in [Block, Namespace] {
        facts.define(Def::new(name, kind, None, span));
    }
    for flag in DefFlags::all() {
        facts.define(Def::new(name, Method, Some(first), span).with_flags(flag));
    }
    let mut def = Def::new(name, Function, None, span);
    def.overload = Some(facts.name("(overload)"));
    (def.decorators, def.holder, def.inactive) = (vec![B, A], Some(first), true);
    def.owner = Some(Owner::new(name, B));
    (def.type_params, def.overloads) = (vec![A, B], vec![first]);
    (def.declared, def.value, def.context) = (Some(A), Some(B), Some(TermId::UNKNOWN));
    (def.signature, def.summary) = ("signature".into(), "summary".into());
    for kind in [ParamKind::Plain, ParamKind::Keyword, ParamKind::Rest, ParamKind::Keywords] {
        let mut param = Param::new(name, kind);
        (param.declared, param.default) = (Some(A), Some(B));
        param.wrapped = kind == ParamKind::Plain;
        def.params.push(param);
    }
    use BaseKind::*;
    let kinds = [Extends, Implements, Embeds, Underlying, Includes, Meta];
    def.bases = kinds.map(|kind| Base::at(kind, B, Position { line: 3, column: 8 })).into();
    facts.define(def)
}

/// Gives the term that is a call.
fn terms(facts: &mut FactsBuilder, def: DefId) -> TermId {
    let name = facts.name("used");
    let binding = facts.binding(name);
    facts.bind(binding, B);
    let mut import = Import::new(name);
    import.implicit_name = Some(facts.name("implicit"));
    import.context = Some(facts.name("context"));
    let import = facts.import(import);
    facts.set_search_path(import);
    let mut call = Call::new(A, vec![Argument::named(name, B), Argument::spread(A)]);
    (call.type_args, call.construct, call.context) = (vec![B], true, Some(B));
    let both = || Box::from([A, B]);
    let terms = [
        Term::Text(name),
        Term::Int(-7),
        Term::Def(def),
        Term::Binding(binding),
        Term::Param { function: def, index: 3 },
        Term::Free(name),
        Term::Builtin(name),
        Term::Guess(name),
        Term::Module(import),
        Term::Member { of: A, name },
        Term::Select { of: B, name, arguments: Some(5) },
        Term::This { owner: A, is_static: true },
        Term::Super { owner: B, is_static: false },
        Term::Expected { call: A, index: 4 },
        Term::Index { of: A, key: B },
        Term::Await(A),
        Term::Apply { of: B, args: both() },
        Term::Typed(A),
        Term::TypeOf(A),
        Term::ClassOf(A),
        Term::Marked { mark: name, of: A },
        Term::Union(both()),
        Term::Intersection(both()),
        Term::Tuple(both()),
        Term::First(both()),
        Term::Narrow { of: A, to: B, holds: true },
        Term::Guard { of: A, test: B, holds: false },
        Term::Predicate(A),
        Term::Having { of: A, member: name, equals: Some(B), holds: true },
        Term::Assigned { declared: A, value: B },
        Term::Concat(both()),
        Term::Registered { key: name, nearest: true },
        Term::Overload { of: A, name, arguments: B },
        Term::Path { of: B, name },
        Term::Associated { of: A, name, value: B },
        Term::Unpacked { of: B, case: A, name },
        Term::Possibly(B),
    ];
    for term in terms {
        facts.term(term);
    }
    let call = facts.term(Term::Call(Box::new(call)));
    facts.term(Term::Keyword { call, name });
    call
}
