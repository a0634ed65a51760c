//! The files of a new plugin project.
//!
//! The project holds its own copy of the SDK, from the sources of this very program. So it builds
//! anywhere, and speaks a version of the interface that this program knows.

mod draft;
mod extensions;
mod grammar;
mod registry;

pub use self::grammar::Grammar;
use self::grammar::Parser;
use crate::checks::word;

const SDK: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sdk_sources.rs"));
const CARGO_CONFIG: &str = "include = [\"../ctxgraph/plugins/sdk/wasm/config.toml\"]\n";
const TOY: &str = include_str!("../../templates/toy.rs");
const TOY_SAMPLE: &str = "# Greets whoever is there.\ndef greet\n  call shout\n\ndef shout\n";

/// A request of `plugin new` that can be met.
pub struct Project {
    name: String,
    /// At least one.
    pub extensions: Vec<String>,
    pub grammar: Option<Grammar>,
}

impl Project {
    /// `grammar` is a crate, as `NAME` or `NAME@VERSION`, which Cargo is asked to download. Without
    /// `extensions` they are the grammar's, or for the toy language its name.
    pub fn new(name: &str, extensions: &[String], grammar: Option<&str>) -> Result<Self, String> {
        word("name", name, "-_")?;
        extensions.iter().try_for_each(|suffix| word("extension", suffix, "-_+"))?;
        let grammar = grammar.map(|request| Grammar::find(request, name)).transpose()?;
        let extensions = match &grammar {
            _ if !extensions.is_empty() => extensions.to_vec(),
            None => vec![name.into()],
            Some(grammar) if grammar.extensions.is_empty() => {
                let why = match grammar.query {
                    Some(_) => "does not say",
                    None => "could not be downloaded, so it is not known",
                };
                return Err(format!(
                    "{} {why} which files it is for; name them, as in `--extensions {name}`",
                    grammar.package
                ));
            }
            Some(grammar) => grammar.extensions.clone(),
        };
        Ok(Self { name: name.into(), extensions, grammar })
    }

    /// Each file's path and text.
    pub fn files(&self) -> Vec<(String, String)> {
        let mut files = vec![
            ("Cargo.toml".into(), self.manifest()),
            (".cargo/config.toml".into(), CARGO_CONFIG.into()),
            (".gitignore".into(), "/target\n".into()),
            ("src/lib.rs".into(), self.source()),
            (self.sample(), self.sample_text().into()),
        ];
        if let Some(grammar) = &self.grammar {
            files.extend(grammar.query.clone().map(|query| ("src/tags.scm".into(), query)));
            if let Parser::Copied { folder, files: sources, .. } = &grammar.parser {
                files.push(("build.rs".into(), build_script(folder, sources)));
                files.extend(
                    sources.iter().map(|(path, text)| (format!("grammar/{path}"), text.clone())),
                );
            }
        }
        files.extend(SDK.iter().map(|&(path, text)| (format!("ctxgraph/{path}"), text.into())));
        files
    }

    /// Where `cargo build --release` leaves the plugin, within Cargo's target folder.
    pub fn artifact(&self) -> String {
        format!("wasm32-unknown-unknown/release/{}.wasm", self.package().replace('-', "_"))
    }

    pub fn sample(&self) -> String {
        format!("sample.{}", self.extensions[0])
    }

    /// It is empty if the grammar's documentation has no example.
    pub fn sample_text(&self) -> &str {
        self.grammar.as_ref().map_or(TOY_SAMPLE, |grammar| &grammar.sample)
    }

    /// With a prefix, because a language's name may be a keyword or that of a dependency.
    fn package(&self) -> String {
        format!("plugin-{}", self.name)
    }

    fn manifest(&self) -> String {
        let package = self.package();
        let features = if self.grammar.is_some() { r#", features = ["tags"]"# } else { "" };
        let grammar = self.grammar.as_ref().map_or(String::new(), |grammar| match grammar.parser {
            Parser::Constant { .. } => format!("{} = \"{}\"\n", grammar.package, grammar.version),
            Parser::Copied { .. } => {
                "tree-sitter-language = \"0.1\"\n\n[build-dependencies]\ncc = \"1\"\n".into()
            }
        });
        format!(
            r#"[package]
name = "{package}"
version = "0.1.0"
edition = "2024"

[lib]
crate-type = ["cdylib"]

[dependencies]
ctxgraph-plugin-sdk = {{ path = "ctxgraph/plugins/sdk"{features} }}
{grammar}
[profile.release]
lto = true
strip = true

[workspace]
exclude = ["ctxgraph"]
"#
        )
    }

    fn source(&self) -> String {
        let Self { name, extensions, .. } = self;
        let Some(grammar) = &self.grammar else {
            let claimed = TOY.replace(r#"&["tiny"]"#, &format!("&{extensions:?}"));
            return claimed.replace(r#"= "tiny";"#, &format!("= {name:?};"));
        };
        let (imports, language) = match &grammar.parser {
            Parser::Constant { library, name } => (format!("use {library}::{name};"), &name[..]),
            Parser::Copied { symbol, .. } => (copied_language(symbol), "LANGUAGE"),
        };
        let query = match grammar.query {
            Some(_) => r#"include_str!("tags.scm")"#.into(),
            None => format!("{}::TAGS_QUERY", grammar.package.replace('-', "_")),
        };
        format!(
            r#"//! Definitions and guessed calls, from a grammar and a tags query.

use ctxgraph_plugin_sdk::{{Tags, export_language}};
{imports}

export_language!(
    Tags::new({name:?}, {language}, {query}, "")
        .with_extensions(&{extensions:?})
        .with_version(env!("CARGO_PKG_VERSION"))
);
"#
        )
    }
}

fn copied_language(symbol: &str) -> String {
    format!(
        r#"use tree_sitter_language::LanguageFn;

unsafe extern "C" {{
    fn {symbol}() -> *const ();
}}

// SAFETY: tree-sitter generated this function, to return its grammar.
const LANGUAGE: LanguageFn = unsafe {{ LanguageFn::from_raw({symbol}) }};"#
    )
}

fn build_script(folder: &str, sources: &[(String, String)]) -> String {
    let compiled = ["parser.c", "scanner.c"].map(|file| format!("{folder}/{file}"));
    let compiled = compiled.iter().filter(|path| sources.iter().any(|(it, _)| it == *path));
    let compiled: Vec<_> = compiled.map(|path| format!("grammar/{path}")).collect();
    let folder = format!("grammar/{folder}");
    format!(
        r#"//! Compiles the grammar, whose crate cannot be linked with the SDK's tree-sitter.

fn main() {{
    println!("cargo::rerun-if-changed=grammar");
    cc::Build::new()
        .include({folder:?})
        .files({compiled:?})
        .warnings(false)
        .compile("grammar");
}}
"#
    )
}
