//! The newest WIT world says all that the core's types say, and a value crosses it unchanged.

mod released;
#[path = "../../../examples/plugins/faulty/src/specimen.rs"]
mod specimen;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use ctxgraph_core::facts::DefFlags;
use ctxgraph_core::{Extension, Language, LibraryFile, Located, ModuleRequest, Prelude, Tree};
use ctxgraph_plugin_host::{Plugin, Plugins};
use serde::de::{self, DeserializeOwned, Visitor};

const WIT: [&str; 4] = [
    include_str!("../../wit/0.2.0/facts.wit"),
    include_str!("../../wit/0.2.0/plugin.wit"),
    include_str!("../../wit/0.2.0/policy.wit"),
    include_str!("../../wit/0.2.0/terms.wit"),
];

const TRAITS: &str = include_str!("../../../core/src/language.rs");

static FAULTY: LazyLock<Plugin> = LazyLock::new(|| {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/plugins/faulty/faulty.wasm");
    // There is no such repository, so the user's cache is left alone.
    Plugins::new(Path::new("")).open(file.as_ref()).unwrap()
});

#[test]
fn every_field_and_case_of_the_core_is_in_the_world() {
    macro_rules! compare_table {
        ($($_group:ident {$(
            $(#[$_mark:meta])? $_module:ident::$core:ident $(::$_new:ident($($_given:tt)*))? {$($_parts:tt)*}
        )*})*) => {$($({
            let (name, parts) = reflect::<$core>();
            let parts: BTreeSet<_> = parts.iter().map(|part| kebab(part)).collect();
            assert_eq!(parts, declared(&kebab(name)).into_iter().collect(), "in {name}");
        })*)*};
    }
    use ctxgraph_core::facts::*;
    use ctxgraph_core::*;
    ctxgraph_plugin_wit::wit_types!(compare_table, cfg(true));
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
fn libraries_and_templates_cross_unchanged() {
    assert_eq!(FAULTY.libraries()[1], LibraryFile::new("tools.bad", "hammer"));
    assert_eq!(FAULTY.template_extensions(), [Extension::new("badpage", "bad")]);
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
    let scope = |text: &str| Located::Scope(text.into());
    for (specifier, located) in [
        ("read a/b", scope("text of a/b")),
        ("read ../b", scope("")),
        ("read /b", scope("")),
        ("ignored a/b", scope("ignored text of a/b")),
        ("ignored ../b", scope("")),
        ("real a/b", scope("real/a/b")),
        ("real ../b", scope("../b")),
        ("below a", Located::Files(vec!["a/file".into()])),
        ("below ..", Located::Files(Vec::new())),
        ("files ../b", Located::Missing),
    ] {
        let request = ModuleRequest::new("a.bad", specifier);
        assert_eq!(FAULTY.locate(&[request], &Echo).unwrap(), [located], "{specifier}");
    }
}

#[test]
fn the_context_of_a_request_crosses_unchanged() {
    let mut request = ModuleRequest::new("a.bad", "context");
    request.context = "require";
    assert_eq!(FAULTY.locate(&[request], &Echo).unwrap(), [Located::Scope("require".into())]);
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

    fn files_below(&self, folder: &str) -> Vec<String> {
        vec![format!("{folder}/file")]
    }

    fn read_ignored(&self, path: &str) -> Option<Arc<str>> {
        Some(format!("ignored text of {path}").into())
    }

    fn real_path(&self, path: &str) -> String {
        format!("real/{path}")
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
