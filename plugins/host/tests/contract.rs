//! The WIT world says all that the core's types say, and a value crosses it unchanged.

#[path = "../../../examples/plugins/faulty/src/specimen.rs"]
mod specimen;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use ctxgraph_core::facts::{self, DefFlags};
use ctxgraph_core::{Language, Located, ModuleRequest, Prelude, Tree};
use ctxgraph_plugin_host::{Plugin, Plugins};
use serde::de::{self, DeserializeOwned, Visitor};

const WIT: [&str; 4] = [
    include_str!("../../wit/0.1.0/facts.wit"),
    include_str!("../../wit/0.1.0/plugin.wit"),
    include_str!("../../wit/0.1.0/policy.wit"),
    include_str!("../../wit/0.1.0/terms.wit"),
];

const TRAITS: &str = include_str!("../../../core/src/language.rs");

static FAULTY: LazyLock<Plugin> = LazyLock::new(|| {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/plugins/faulty/faulty.wasm");
    // There is no such repository, so the user's cache is left alone.
    Plugins::new(Path::new("")).open(file.as_ref()).unwrap()
});

#[test]
fn every_field_and_case_of_the_core_is_in_the_world() {
    macro_rules! compare {
        ($($core:ty),*) => {$({
            let (name, parts) = reflect::<$core>();
            let parts: BTreeSet<_> = parts.iter().map(|part| kebab(part)).collect();
            assert_eq!(parts, declared(&kebab(name)).into_iter().collect(), "in {name}");
        })*};
    }
    use ctxgraph_core::{Conformance, Extension, MemberOrder, Policy};
    use facts::*;
    compare!(Facts, Def, DefKind, Owner, Param, ParamKind, Base, BaseKind, Span, Position, Binding);
    compare!(Import, Export, Wildcard, Space, Site, SiteKind, Place, Package, Damage);
    compare!(Term, Call, Argument, Policy, MemberOrder, Conformance, Extension, Prelude, Located);
}

#[test]
fn every_method_of_the_traits_is_in_the_world() {
    let block = |source: &'static str, head: &str| {
        let (_, rest) = source.split_once(head).expect(head);
        rest.split("\n}").next().unwrap().lines().map(str::trim)
    };
    for name in ["Language", "Tree"] {
        let methods: BTreeSet<_> = block(TRAITS, &format!("pub trait {name}"))
            .filter_map(|line| Some(kebab(line.strip_prefix("fn ")?.split(['(', '<']).next()?)))
            .collect();
        let functions: BTreeSet<_> = block(WIT[1], &format!("interface {} {{", kebab(name)))
            .filter_map(|line| {
                Some(line.split_once(": func(")?.0.trim_start_matches("get-").into())
            })
            .collect();
        assert!(methods.len() > 1);
        assert_eq!(methods, functions, "in {name}");
    }
}

#[test]
fn every_field_of_a_module_request_is_in_the_world() {
    let shown = format!("{:#?}", ModuleRequest::new("", ""));
    let fields = shown.lines().filter_map(|line| Some(kebab(line.trim().split_once(':')?.0)));
    assert_eq!(fields.collect::<Vec<_>>(), declared("module-request"));
}

#[test]
fn flags_have_the_same_bits() {
    let names = DefFlags::all().iter_names().zip(0..).map(|((name, flag), bit)| {
        assert_eq!(flag.bits(), 1 << bit);
        kebab(&name.to_lowercase())
    });
    assert_eq!(names.collect::<Vec<_>>(), declared("def-flags"));
}

#[test]
fn facts_cross_unchanged() {
    let sent = specimen::facts();
    let kinds: HashSet<_> = sent.terms.iter().map(std::mem::discriminant).collect();
    assert_eq!(kinds.len(), declared("term").len(), "the specimen lacks a term");
    assert_eq!(FAULTY.extract("a.bad", "specimen\n\n\n").unwrap(), sent);
}

#[test]
fn the_policy_and_the_prelude_cross_unchanged() {
    assert_eq!(FAULTY.policy(), specimen::policy());
    assert_eq!(FAULTY.prelude(), [Prelude::new("std", "std.bad", "print")]);
}

#[test]
fn locations_and_packages_cross_unchanged() {
    let sent = specimen::locations();
    assert_eq!(sent.len(), declared("located").len(), "the specimen lacks a location");
    let specifiers: Vec<_> =
        (0..sent.len()).map(|n| format!("specimen {}", "i".repeat(n))).collect();
    let requests: Vec<_> = specifiers.iter().map(|it| ModuleRequest::new("a.bad", it)).collect();
    assert_eq!(FAULTY.locate(&requests, &Echo).unwrap(), sent);
    assert_eq!(FAULTY.packages(&["a.bad"], &Echo).unwrap(), [Some("text of package.name".into())]);
}

#[test]
fn no_path_outside_the_repository_reaches_the_tree() {
    let requests = ["read a/b", "read ../b", "read /b"].map(|it| ModuleRequest::new("a.bad", it));
    let read = ["text of a/b", "", ""].map(|text| Located::Scope(text.into()));
    assert_eq!(FAULTY.locate(&requests, &Echo).unwrap(), read);
}

#[test]
fn endless_recursion_spares_a_thread_with_a_small_stack() {
    LazyLock::force(&FAULTY);
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    let error = thread.spawn(|| FAULTY.extract("a.bad", "recurse")).unwrap().join().unwrap();
    assert!(error.unwrap_err().message.contains("overflowed its stack"));
}

/// A repository that has every file, even one outside it.
struct Echo;

impl Tree for Echo {
    fn is_file(&self, _: &str) -> bool {
        true
    }

    fn is_folder(&self, _: &str) -> bool {
        true
    }

    fn files_named(&self, name: &str) -> Vec<String> {
        vec![name.into()]
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        Some(format!("text of {path}").into())
    }
}

/// The fields or cases of a type of the world, in order.
fn declared(name: &str) -> Vec<String> {
    let lines = WIT.iter().flat_map(|file| file.lines());
    let code: String = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.replace('%', "");
    let heads = ["record", "variant", "enum", "flags"].map(|kind| format!(" {kind} {name} {{"));
    let (_, rest) = heads.iter().find_map(|head| code.split_once(head)).expect(name);
    let parts = rest.split('}').next().unwrap().split(',');
    let names = parts.map(|part| part.split([':', '(']).next().unwrap().trim().to_owned());
    names.filter(|name| !name.is_empty()).collect()
}

fn kebab(name: &str) -> String {
    let words = name.chars().map(|c| if c.is_uppercase() { format!("-{c}") } else { c.into() });
    words.collect::<String>().trim_start_matches('-').to_lowercase().replace('_', "-")
}

type Shape = (&'static str, &'static [&'static str]);

/// The name of a struct or an enum, with its fields or variants, as serde derives them.
fn reflect<T: DeserializeOwned>() -> Shape {
    let mut shape = None;
    assert!(T::deserialize(Probe(&mut shape)).is_err());
    shape.expect("a struct or an enum")
}

struct Probe<'a>(&'a mut Option<Shape>);

impl<'de> de::Deserializer<'de> for Probe<'_> {
    type Error = de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("only a probe"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        parts: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        *self.0 = Some((name, parts));
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        parts: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        self.deserialize_struct(name, parts, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}
