//! The files of a new plugin project.
//!
//! The project holds its own copy of the SDK, from the sources of this very program. So it builds
//! anywhere, and speaks a version of the interface that this program knows.

use crate::checks::word;

const SDK: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sdk_sources.rs"));
const CARGO_CONFIG: &str = "include = [\"../ctxgraph/plugins/sdk/wasm/config.toml\"]\n";
const TINY: &str = include_str!("../templates/toy.rs");

const SAMPLE: &str = "# Greets whoever is there.\ndef greet\n  call shout\n\ndef shout\n";

/// What `plugin new` was asked for.
pub struct Project<'a> {
    pub name: &'a str,
    /// At least one.
    pub extensions: &'a [String],
    /// A grammar crate, as `NAME` or `NAME@VERSION`.
    pub grammar: Option<&'a str>,
}

impl Project<'_> {
    /// Each file's path and text, or what is wrong with the request.
    pub fn files(&self) -> Result<Vec<(String, String)>, String> {
        word("name", self.name, "-_")?;
        self.extensions.iter().try_for_each(|suffix| word("extension", suffix, "-_+"))?;
        let grammar = self.grammar.map(split_grammar).transpose()?;
        let mut files = vec![
            ("Cargo.toml".into(), self.manifest(grammar)),
            (".cargo/config.toml".into(), CARGO_CONFIG.into()),
            (".gitignore".into(), "/target\n".into()),
            ("src/lib.rs".into(), self.source(grammar.map(|(name, _)| name))),
        ];
        if grammar.is_none() {
            files.push((self.sample(), SAMPLE.into()));
        }
        files.extend(SDK.iter().map(|&(path, text)| (format!("ctxgraph/{path}"), text.into())));
        Ok(files)
    }

    /// Where `cargo build --release` leaves the plugin.
    pub fn artifact(&self) -> String {
        format!("target/wasm32-unknown-unknown/release/{}.wasm", self.package().replace('-', "_"))
    }

    pub fn sample(&self) -> String {
        format!("sample.{}", self.extensions.first().map_or(self.name, String::as_str))
    }

    /// With a prefix, because a language's name may be a keyword or that of a dependency.
    fn package(&self) -> String {
        format!("plugin-{}", self.name)
    }

    fn manifest(&self, grammar: Option<(&str, &str)>) -> String {
        let package = self.package();
        let features = if grammar.is_some() { r#", features = ["tags"]"# } else { "" };
        let grammar = grammar.map(|(name, version)| format!("{name} = \"{version}\"\n"));
        let grammar = grammar.unwrap_or_default();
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

    fn source(&self, grammar: Option<&str>) -> String {
        let Self { name, extensions, .. } = self;
        let Some(grammar) = grammar.map(|name| name.replace('-', "_")) else {
            let claimed = TINY.replace(r#"&["tiny"]"#, &format!("&{extensions:?}"));
            return claimed.replace(r#"= "tiny";"#, &format!("= {name:?};"));
        };
        format!(
            r#"//! Definitions and guessed calls, from the tags query that comes with the grammar.

use ctxgraph_plugin_sdk::{{Tags, export_language}};
use {grammar}::{{LANGUAGE, TAGS_QUERY}};

// The last argument is the grammar's `LOCALS_QUERY`, if its tags query says `(#is-not? local)`.
export_language!(
    Tags::new({name:?}, LANGUAGE, TAGS_QUERY, "")
        .with_extensions(&{extensions:?})
        .with_version(env!("CARGO_PKG_VERSION"))
);
"#
        )
    }
}

fn split_grammar(grammar: &str) -> Result<(&str, &str), String> {
    let (name, version) = grammar.split_once('@').unwrap_or((grammar, "*"));
    let made_of = |text: &str, marks: &str| {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    };
    if made_of(name, "-_") && made_of(version, ".*=^~+-") {
        return Ok((name, version));
    }
    Err(format!("`{grammar}` is no crate; write it as tree-sitter-lua or tree-sitter-lua@0.4"))
}
