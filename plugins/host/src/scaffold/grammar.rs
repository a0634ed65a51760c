//! Reads from a grammar's crate what a project needs: its parser, query, extensions and a sample.
//!
//! Crates differ in all four, so nothing is assumed that can be looked up.

use serde_json::Value;

use super::registry::{self, Failure, Package};
use super::{draft, extensions};

pub struct Grammar {
    pub(super) package: String,
    /// As a requirement.
    pub(super) version: String,
    pub(super) parser: Parser,
    /// `None` if the crate could not be read. Its `TAGS_QUERY` is then relied on.
    pub(super) query: Option<String>,
    pub(super) extensions: Vec<String>,
    pub(super) sample: String,
    /// What the author should know before building.
    pub cautions: Vec<String>,
}

pub(super) enum Parser {
    /// The crate exports it.
    Constant { library: String, name: String },
    /// The crate was made for an older tree-sitter, so the project compiles a copy of its C files.
    Copied { folder: String, symbol: String, files: Vec<(String, String)> },
}

impl Grammar {
    /// `request` is `CRATE` or `CRATE@VERSION`. Of several grammars in it, `language` picks one.
    pub(super) fn find(request: &str, language: &str) -> Result<Self, String> {
        let (name, version) = split(request)?;
        match registry::download(name, version.unwrap_or("*")) {
            Ok(package) => Self::read(&package, version, language),
            Err(Failure::Unknown(why)) => Err(format!("cannot use {request}: {why}")),
            Err(Failure::Unreachable(why)) => Ok(Self {
                package: name.into(),
                version: version.unwrap_or("*").into(),
                parser: Parser::Constant {
                    library: name.replace('-', "_"),
                    name: "LANGUAGE".into(),
                },
                query: None,
                extensions: extensions::of(&[name, language], Vec::new()),
                sample: String::new(),
                cautions: vec![format!(
                    "{name} could not be downloaded ({why}); the project builds only if it exports \
                     `LANGUAGE` and `TAGS_QUERY`"
                )],
            }),
        }
    }

    fn read(package: &Package, version: Option<&str>, language: &str) -> Result<Self, String> {
        let (name, paths) = (&package.name, package.paths());
        let (folder, symbol) = choose_parser(package, &paths, language)
            .ok_or_else(|| format!("{name} is no tree-sitter grammar: it has no parser.c"))?;
        if paths.contains(&format!("{folder}/scanner.cc")) {
            return Err(format!(
                "the scanner of {name} {} is C++, which a plugin cannot link; look for a newer \
                 version of the grammar",
                package.version
            ));
        }
        let library =
            package.targets.iter().find(|it| it.kind.iter().any(|it| it.ends_with("lib")));
        let source = library.map(|it| package.read(&it.src_path)).unwrap_or_default();
        let constant = constant_for(&source, &symbol).filter(|_| !package.needs_a_runtime());
        let mut cautions = Vec::new();
        let query = query(package, &paths, &folder, &mut cautions);
        let declared = declared_extensions(package, &symbol);
        let extensions = extensions::of(&[&symbol, name, language], declared);
        let parser = match library.zip(constant) {
            Some((library, name)) => {
                Parser::Constant { library: library.name.replace('-', "_"), name }
            }
            None => {
                let is_needed = |path: &&String| {
                    path.ends_with(".c") || path.ends_with(".h") || path.starts_with("LICENSE")
                };
                let files = paths.iter().filter(is_needed).map(|it| (it.clone(), package.read(it)));
                Parser::Copied { folder, symbol, files: files.collect() }
            }
        };
        Ok(Self {
            package: name.clone(),
            version: version.unwrap_or(&package.version).into(),
            parser,
            query: Some(query),
            extensions,
            sample: example(&source),
            cautions,
        })
    }
}

fn split(request: &str) -> Result<(&str, Option<&str>), String> {
    let (name, version) = request.split_once('@').map_or((request, None), |it| (it.0, Some(it.1)));
    let made_of = |text: &str, marks: &str| {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    };
    if made_of(name, "-_") && version.is_none_or(|version| made_of(version, ".*=^~+-")) {
        return Ok((name, version));
    }
    Err(format!("`{request}` is no crate; write it as tree-sitter-lua or tree-sitter-lua@0.4"))
}

/// The folder of a `parser.c`, and the function in it that returns the grammar. `tree_sitter_tsx`
/// is chosen for the language `tsx`, and otherwise the one that is named after the crate.
fn choose_parser(package: &Package, paths: &[String], language: &str) -> Option<(String, String)> {
    let parsers = paths.iter().filter_map(|path| {
        let folder = path.strip_suffix("/parser.c")?;
        let text = package.read(path);
        let name = first_word(text.rsplit_once("TSLanguage *tree_sitter_")?.1);
        Some((folder.to_owned(), format!("tree_sitter_{name}")))
    });
    parsers.min_by_key(|(_, symbol)| {
        let differs = |name: &str| extensions::key(symbol) != extensions::key(name);
        (differs(language), differs(&package.name), symbol.len())
    })
}

/// `LANGUAGE_PHP`, in `pub const LANGUAGE_PHP: LanguageFn = unsafe { … from_raw(tree_sitter_php) };`.
fn constant_for(source: &str, symbol: &str) -> Option<String> {
    source.split("\npub const ").skip(1).find_map(|item| {
        let wrapped = item.split(';').next()?.split_once("from_raw(")?.1;
        (first_word(wrapped.trim_start()) == symbol).then(|| first_word(item).into())
    })
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default()
}

/// The crate's own tags query, if it has one, and patterns for what that leaves out.
fn query(package: &Package, paths: &[String], folder: &str, cautions: &mut Vec<String>) -> String {
    let beside = format!("{}queries/", folder.trim_end_matches("src"));
    let read = |file: &str| {
        let all = paths.iter().filter(|path| path.rsplit('/').next() == Some(file));
        all.min_by_key(|path| (!path.starts_with(&beside), path.len())).map(|it| package.read(it))
    };
    let mut query = read("tags.scm").unwrap_or_default();
    if query.contains("#is-not? local") {
        query = format!("{query}\n{}", read("locals.scm").unwrap_or_default());
    }
    let Package { name, version, license, .. } = package;
    let drafted = draft::patterns(&package.read(format!("{folder}/node-types.json")), &query);
    if !query.contains("@definition") {
        cautions.push(if drafted.contains("@definition") {
            format!(
                "{name} has no tags query, so src/tags.scm was drafted from the names of its nodes"
            )
        } else {
            format!(
                "{name} has no tags query; write the patterns for its definitions in src/tags.scm"
            )
        });
    }
    if !query.is_empty() {
        let license = license.as_deref().unwrap_or("see its licence").escape_debug();
        query = format!("; From {name} {version} ({license}).\n\n{}\n\n", query.trim());
    }
    format!("{query}; Drafted from the names of the grammar's nodes.\n\n{drafted}")
}

/// The `file-types` that the crate gives for one of its grammars, less whole names such as `Gemfile`.
fn declared_extensions(package: &Package, symbol: &str) -> Vec<String> {
    let listed = [("tree-sitter.json", "grammars"), ("package.json", "tree-sitter")];
    let grammars = listed.into_iter().find_map(|(file, key)| {
        serde_json::from_str::<Value>(&package.read(file)).ok()?[key].as_array().cloned()
    });
    let is_other =
        |it: &Value| it["name"].as_str().map(extensions::key) != Some(extensions::key(symbol));
    let grammar = grammars.into_iter().flatten().min_by_key(is_other).unwrap_or_default();
    let types = grammar["file-types"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let types = types.map(|it| it.trim_start_matches('.'));
    types
        .filter(|it| crate::checks::word("extension", it, "-_+").is_ok())
        .map(String::from)
        .collect()
}

/// The code that the crate's documentation parses, which nearly all give as `let code = r#"…"#`.
fn example(source: &str) -> String {
    let lines = source.lines().filter_map(|line| line.strip_prefix("//!"));
    let mut lines = lines.skip_while(|line| !line.trim_end().ends_with("= r#\"")).skip(1);
    let lines = lines.by_ref().take_while(|line| !line.contains("\"#"));
    lines.map(|line| format!("{}\n", line.strip_prefix(' ').unwrap_or(line))).collect()
}
