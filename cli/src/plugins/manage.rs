//! `plugin add`, `trust`, `list` and `remove`. Each answers with the plugins that it concerned.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use ctxgraph_plugin_host::{Installed, Plugins};
use serde::Serialize;

use super::load::plugins;
use super::trial;
use crate::output::{self, Answer, Text};
use crate::parts::ready::{READY, Ready};

/// How much of a hash the text shows.
const SHORT_HASH: usize = 12;

#[derive(Serialize)]
pub struct Listing {
    #[serde(skip)]
    done: &'static str,
    plugins: Vec<Entry>,
    /// The ready plugins that the repository lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ready: Vec<&'static Ready>,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    path: String,
    sha256: Option<String>,
    trusted: bool,
    version: Option<String>,
    extensions: Vec<String>,
    /// The extensions that it takes from the built-in languages.
    takes_over: Vec<String>,
    /// The plugin that is used in its place, because it claims all the same files and more.
    #[serde(skip_serializing_if = "Option::is_none")]
    covered_by: Option<String>,
    error: Option<String>,
}

pub fn add(root: &Path, file: &Path) -> Result<Listing> {
    let plugins = plugins(root);
    let stem = file.file_stem().unwrap_or_default();
    if let Some(Ready { name, .. }) =
        READY.iter().find(|ready| stem == ready.name && !file.exists())
    {
        bail!(
            "cannot read {}; download {name}.wasm from a release of ctxgraph, or build it in a \
             checkout with `plugins/ready/build.sh . {name}`",
            file.display()
        );
    }
    let added = plugins.add(file)?;
    ctxgraph_index::own_folder(root)?;
    warn_if_left_out(root, &added);
    trial::warn_if_idle(root, &added);
    Ok(Listing::among("added ", &[added], &plugins.list()?))
}

pub fn trust(root: &Path, names: &[String], revoke: bool) -> Result<Listing> {
    let plugins = plugins(root);
    let all = plugins.list()?;
    let named = names.iter().map(|name| find(&all, name)).collect::<Result<Vec<_>>>()?;
    let chosen = if names.is_empty() { all.iter().collect() } else { named };
    if revoke {
        chosen.iter().try_for_each(|installed| plugins.revoke(installed))?;
        let mut now = plugins.list()?;
        now.retain(|one| chosen.iter().any(|installed| installed.file == one.file));
        return Ok(Listing::of("", &now));
    }
    // One damaged file must not keep the others from being trusted.
    let (mut trusted, mut errors) = (Vec::new(), Vec::new());
    for installed in chosen {
        match plugins.trust(installed) {
            Ok(installed) => trusted.push(installed),
            Err(error) => errors.push(error.to_string()),
        }
    }
    trusted.iter().for_each(|installed| warn_if_left_out(root, installed));
    if errors.is_empty() {
        return Ok(Listing::of("trusted ", &trusted));
    }
    trusted.iter().for_each(|one| output::note(format_args!("trusted {}", one.name())));
    Err(anyhow!(errors.join("\n")))
}

pub fn list(root: &Path) -> Result<Listing> {
    let all = plugins(root).list()?;
    let ready = READY.iter().filter(|ready| all.iter().all(|one| one.name() != ready.name));
    Ok(Listing { ready: ready.collect(), ..Listing::of("", &all) })
}

pub fn remove(root: &Path, name: &str) -> Result<Listing> {
    let plugins = plugins(root);
    let all = plugins.list()?;
    let installed = find(&all, name)?;
    plugins.remove(installed)?;
    Ok(Listing::of("removed ", std::slice::from_ref(installed)))
}

/// A file's name goes first, because it alone is sure to be unique.
fn find<'a>(all: &'a [Installed], name: &str) -> Result<&'a Installed> {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let by_file =
        |one: &&Installed| one.file == file || one.file.strip_suffix(".wasm") == Some(file);
    let found = all.iter().find(by_file).or_else(|| all.iter().find(|one| one.name() == name));
    found.ok_or_else(|| {
        let names: Vec<_> = all.iter().map(Installed::name).collect();
        let names = if names.is_empty() { "none".into() } else { names.join(", ") };
        anyhow!("there is no plugin `{name}`; {} holds {names}", Plugins::FOLDER)
    })
}

/// A list of extensions in the config holds for plugins too, which would be puzzling if unsaid.
fn warn_if_left_out(root: &Path, installed: &Installed) {
    let Some(listed) = ctxgraph_index::Config::load(root).ok().and_then(|it| it.extensions) else {
        return;
    };
    let mut missing = extensions(installed);
    missing.retain(|own| !listed.iter().any(|it| it.trim_start_matches('.') == &own[1..]));
    if !missing.is_empty() {
        let (config, missing) = (ctxgraph_index::Config::PATH, missing.join(", "));
        output::warn(format_args!("add {missing} to `extensions` in {config} to index such files"));
    }
}

fn extensions(installed: &Installed) -> Vec<String> {
    let claimed = installed.manifest.iter().flat_map(|manifest| &manifest.extensions);
    claimed.map(|extension| format!(".{}", extension.suffix)).collect()
}

impl Listing {
    fn of(done: &'static str, all: &[Installed]) -> Self {
        Self::among(done, all, all)
    }

    /// `present` are all the plugins of the repository.
    fn among(done: &'static str, all: &[Installed], present: &[Installed]) -> Self {
        let built_in = ctxgraph_languages::all().into_iter().flat_map(|it| it.extensions());
        let built_in: Vec<_> = built_in.map(|it| format!(".{}", it.suffix)).collect();
        let entry = |installed: &Installed| {
            let extensions = extensions(installed);
            Entry {
                name: installed.name().into(),
                path: format!("{}/{}", Plugins::FOLDER, installed.file),
                sha256: installed.hash.as_ref().ok().cloned(),
                trusted: installed.manifest.is_some(),
                version: installed.manifest.as_ref().map(|manifest| manifest.version.clone()),
                takes_over: extensions.iter().filter(|it| built_in.contains(it)).cloned().collect(),
                extensions,
                covered_by: installed.covered_by(present).map(|other| other.name().into()),
                error: installed.hash.as_ref().err().map(ToString::to_string),
            }
        };
        Self { done, plugins: all.iter().map(entry).collect(), ready: Vec::new() }
    }
}

impl Answer for Listing {
    fn write(&self, text: &mut Text) {
        if self.plugins.is_empty() {
            text.line("no plugins; `ctxgraph plugin add FILE` adds one");
        }
        for entry in &self.plugins {
            text.plain(self.done).name(&entry.name);
            if let Some(version) = &entry.version {
                text.plain(format_args!(" {version}  {}", entry.extensions.join(" ")));
            }
            if !entry.takes_over.is_empty() {
                text.dim(format_args!(" (takes over {})", entry.takes_over.join(" ")));
            }
            text.plain("  ").path(&entry.path);
            if let Some(hash) = &entry.sha256 {
                text.dim(format_args!("  sha256:{hash:.SHORT_HASH$}"));
            }
            if !entry.trusted {
                text.plain("  ").caution(entry.error.as_deref().unwrap_or("not trusted"));
            }
            if let Some(other) = &entry.covered_by {
                text.plain("  ")
                    .caution(format_args!("not used, since {other} reads all its files"));
            }
            text.end();
        }
        if !self.ready.is_empty() {
            text.line(
                "Ready plugins come with each release; `ctxgraph plugin add NAME.wasm` adds one:",
            );
        }
        for Ready { name, language, extensions } in &self.ready {
            text.plain("  ").name(format_args!("{name:<8}")).plain(format_args!("{language:<11}"));
            text.dim(extensions.join(" ")).end();
        }
    }
}
