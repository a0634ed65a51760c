//! `plugin check`: runs a plugin on one file, as a build would, and shows the facts.
//!
//! It installs nothing, trusts nothing and leaves the index alone.

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use ctxgraph_core::facts::{Damage, DefId, Facts, Import};
use ctxgraph_core::{Language, Located, ModuleRequest, Tree};
use ctxgraph_index::Index;
use ctxgraph_plugin_host::{Manifest, Plugin, Plugins};
use serde::Serialize;

use super::term::{qualified, show};
use crate::commands::Max;
use crate::output::{self, Answer, Text, count};
use crate::session::Session;

const MAX: usize = 200;

/// Run a plugin on a sample file, and show and validate its facts
#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Args {
    /// The .wasm file
    file: PathBuf,
    /// A source file. Its imports are sought in the current repository
    sample: PathBuf,
    #[command(flatten)]
    max: Max,
}

#[derive(Serialize)]
struct Checked {
    plugin: Manifest,
    path: String,
    scope: Option<String>,
    definitions: Vec<Row>,
    exports: Vec<Row>,
    imports: Vec<Row>,
    sites: Vec<Row>,
    damage: Vec<Damage>,
    /// The tables as the plugin gave them.
    facts: Facts,
    #[serde(skip)]
    max: usize,
}

#[derive(Serialize)]
struct Row {
    line: Option<u32>,
    kind: String,
    name: String,
    detail: String,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let root = session.root().or_else(|_| std::env::current_dir())?;
    let faults = Arc::new(Mutex::new(Vec::new()));
    let seen = faults.clone();
    let plugins = Plugins::new(&root).warnings(move |fault| {
        seen.lock().unwrap_or_else(PoisonError::into_inner).push(fault.to_owned());
    });
    let plugin = plugins.open(&args.file)?;
    let (path, text) = read_sample(&args.sample, &root)?;
    let facts = extract(&plugin, &path, &text)?;
    let located = locate(&plugin, &path, &facts, &root)?;
    let faults = faults.lock().unwrap_or_else(PoisonError::into_inner).join("\n");
    ensure!(faults.is_empty(), faults);
    let claims = |suffix: &str| path.to_lowercase().ends_with(&format!(".{suffix}"));
    let is_script = text.starts_with("#!") && !plugin.interpreters().is_empty();
    if plugin.is_built(&path, &text) {
        output::warn(format_args!(
            "the plugin takes {path} for a build's output, which is skipped"
        ));
    } else if !is_script && !plugin.extensions().iter().any(|it| claims(&it.suffix)) {
        output::warn(format_args!("the plugin does not claim the extension of {path}"));
    }
    if !facts.defs.iter().any(|def| def.has_node()) {
        let why = if text.trim().is_empty() { ", which is empty" } else { "" };
        output::warn(format_args!("the plugin finds no definition in {path}{why}"));
    }
    let max = args.max.or(MAX, session);
    session.print(&Checked::new(plugin.manifest().clone(), path, facts, &located, max))
}

/// The sample's path as a build would give it, and its text.
fn read_sample(sample: &Path, root: &Path) -> Result<(String, String)> {
    let unreadable = || format!("cannot read {}", sample.display());
    let full = ctxgraph_index::real_path(sample).with_context(unreadable)?;
    ensure!(full.is_file(), "{} is not a regular file", sample.display());
    let text = ctxgraph_index::decode(fs::read(&full).with_context(unreadable)?);
    let text = text.with_context(|| format!("{} is not text", sample.display()))?;
    let inside = full.strip_prefix(root).ok().or(full.file_name().map(Path::new));
    let parts: Vec<_> = inside.into_iter().flatten().map(|part| part.to_string_lossy()).collect();
    Ok((parts.join("/"), text))
}

fn extract(plugin: &Plugin, path: &str, text: &str) -> Result<Facts> {
    let facts = plugin.extract(path, text).with_context(|| path.to_owned())?;
    for prelude in plugin.prelude() {
        let about = || format!("the prelude {}", prelude.path);
        let facts = plugin.extract(&prelude.path, &prelude.text).with_context(about)?;
        if let Some(damage) = facts.damage.first() {
            bail!("{} has a syntax error on line {}", about(), damage.line);
        }
    }
    ensure!(
        plugin.extract(path, text).is_ok_and(|again| again == facts),
        "{path}: plugin `{}` gave other facts the second time; it must keep no state between files",
        plugin.manifest().name
    );
    Ok(facts)
}

fn locate(plugin: &Plugin, path: &str, facts: &Facts, root: &Path) -> Result<Vec<Located>> {
    if facts.imports.is_empty() {
        return Ok(Vec::new());
    }
    let mut files = Index::builder(root).open()?.list_files()?;
    files.sort();
    let request = |import: &Import| {
        let request = ModuleRequest::new(path, facts.names.get(import.specifier));
        request.in_context(import.context.map_or("", |context| facts.names.get(context)))
    };
    let requests: Vec<_> = facts.imports.iter().map(request).collect();
    let tree = Listed { root, files };
    plugin.packages(&[path], &tree)?;
    Ok(plugin.locate(&requests, &tree)?)
}

/// The files of a repository that are not ignored, sorted.
struct Listed<'a> {
    root: &'a Path,
    files: Vec<String>,
}

impl Tree for Listed<'_> {
    fn is_file(&self, path: &str) -> bool {
        self.files.binary_search_by(|file| file.as_str().cmp(path)).is_ok()
    }

    fn is_folder(&self, path: &str) -> bool {
        let prefix = if path.is_empty() { String::new() } else { format!("{path}/") };
        let first = self.files.get(self.files.partition_point(|file| *file < prefix));
        first.is_some_and(|file| file.starts_with(&prefix))
    }

    fn files_named(&self, name: &str) -> Vec<String> {
        self.files.iter().filter(|file| file.rsplit('/').next() == Some(name)).cloned().collect()
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        let bytes = self.is_file(path).then(|| fs::read(self.root.join(path)))?.ok()?;
        ctxgraph_index::decode(bytes).map(Arc::from)
    }

    fn files_below(&self, folder: &str) -> Vec<String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files.iter().filter(|file| file.starts_with(&prefix)).cloned().collect()
    }

    fn report(&self, path: &str, line: u32, message: &str) {
        output::warn(format_args!("{path}:{line}: {message}"));
    }
}

impl Checked {
    fn new(plugin: Manifest, path: String, facts: Facts, located: &[Located], max: usize) -> Self {
        let row = |line, kind: &dyn Debug, name: String, detail: String| Row {
            line,
            kind: format!("{kind:?}").to_lowercase(),
            name,
            detail,
        };
        let shown = facts.defs.iter().zip(0..).filter(|(def, _)| def.has_node());
        let definitions = shown.map(|(def, index)| {
            let detail = format!("{}  {}", def.signature, def.summary).trim().into();
            row(Some(def.span.name.line), &def.kind, qualified(&facts, DefId::new(index)), detail)
        });
        let exports = facts.exports.iter().map(|export| {
            let name = facts.names.get(export.name).into();
            row(None, &format_args!("export"), name, show(&facts, export.term))
        });
        let imports = facts.imports.iter().zip(located).map(|(import, located)| {
            let name = facts.names.get(import.specifier).into();
            row(None, &format_args!("module"), name, format!("{located:?}"))
        });
        let sites = facts.sites.iter().map(|site| {
            let within = site.within.map(|def| format!("in {}", qualified(&facts, def)));
            let term = show(&facts, site.term);
            row(Some(site.position.line), &site.kind, term, within.unwrap_or_default())
        });
        let by_line = |mut rows: Vec<Row>| {
            rows.sort_by_key(|row| row.line);
            rows
        };
        Self {
            plugin,
            path,
            scope: facts.place.scope.clone(),
            definitions: by_line(definitions.collect()),
            exports: exports.collect(),
            imports: imports.collect(),
            sites: by_line(sites.collect()),
            damage: facts.damage.clone(),
            facts,
            max,
        }
    }

    fn write_rows(&self, text: &mut Text, noun: &str, rows: &[Row]) {
        if rows.is_empty() {
            return;
        }
        text.name(count(rows.len(), noun)).end();
        for row in rows.iter().take(self.max) {
            text.plain("  ");
            if let Some(line) = row.line {
                text.number(line).plain("  ").dim(&row.kind).plain(' ');
            }
            text.plain(&row.name);
            if !row.detail.is_empty() {
                text.plain("  ").dim(&row.detail);
            }
            text.end();
        }
        text.cut(self.max, rows.len(), &format!("{noun}s"));
    }
}

impl Answer for Checked {
    fn write(&self, text: &mut Text) {
        let Manifest { name, version, extensions, .. } = &self.plugin;
        let suffixes: Vec<_> = extensions.iter().map(|it| format!(".{}", it.suffix)).collect();
        text.name(name).line(format_args!(" {version}  {}", suffixes.join(" ")));
        if let Some(scope) = &self.scope {
            text.line(format_args!("scope {scope:?}"));
        }
        self.write_rows(text, "definition", &self.definitions);
        self.write_rows(text, "export", &self.exports);
        self.write_rows(text, "import", &self.imports);
        self.write_rows(text, "site", &self.sites);
        for Damage { line, end_line } in self.damage.iter().take(self.max) {
            text.caution(format_args!("lines {line} to {end_line} could not be parsed")).end();
        }
        text.cut(self.max, self.damage.len(), "damaged regions");
        text.plain("the facts of ").path(&self.path).line(" are valid");
    }
}
