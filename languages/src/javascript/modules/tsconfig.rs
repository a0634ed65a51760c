//! Reads `tsconfig.json` and `jsconfig.json`, and finds the one that governs a file.
//!
//! Chains of `extends` and `references` are walked with a visited set, so cycles end.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::files::Importer;
use super::manifest::strings;
use super::path::{self, Pattern, Patterns};
use super::{Locator, exports};

const PATHS: &str = "/compilerOptions/paths";

/// A configuration with all that it inherits. Its paths are relative to the repository's root.
pub(super) struct Config {
    pub(super) out_dirs: Vec<String>,
    pub(super) root_dir: Option<String>,
    /// `customConditions`.
    pub(super) conditions: Vec<String>,
    /// `moduleSuffixes`, less the empty one.
    pub(super) suffixes: Vec<String>,
    folder: String,
    base_url: Option<String>,
    /// Many configurations may inherit one long table, so it is shared.
    aliases: Option<Rc<Paths>>,
    /// The folder that the targets of `aliases` start from.
    alias_base: String,
    root_dirs: Vec<String>,
    included: Patterns,
    excluded: Patterns,
    references: Vec<String>,
}

/// The `paths` of one file. A specifier is looked up in it, and not compared with every key.
pub(super) struct Paths {
    json: Rc<Value>,
    /// The keys that go on after their star, as `@app/*.svg` does.
    with_suffix: Vec<String>,
}

impl Paths {
    fn new(json: Rc<Value>) -> Self {
        let keys =
            json.pointer(PATHS).and_then(Value::as_object).into_iter().flat_map(|it| it.keys());
        let has_suffix = |key: &&String| key.split_once('*').is_some_and(|it| !it.1.is_empty());
        Self { with_suffix: keys.filter(has_suffix).cloned().collect(), json }
    }

    /// The best key, its targets, and what its star stands for.
    fn find<'t>(&self, specifier: &'t str) -> Option<(&str, &Value, &'t str)> {
        let table = self.json.pointer(PATHS)?.as_object()?;
        if let Some((key, targets)) = table.get_key_value(specifier) {
            return Some((key, targets, ""));
        }
        let ends = specifier.char_indices().map(|(end, _)| end).chain([specifier.len()]);
        let by_prefix =
            ends.filter_map(|end| table.get_key_value(&format!("{}*", &specifier[..end])));
        let others = self.with_suffix.iter().filter_map(|key| table.get_key_value(key));
        path::best_match(by_prefix.chain(others), specifier)
    }
}

/// What `paths` makes of a specifier.
#[derive(Default)]
pub(super) struct Aliased {
    pub(super) paths: Vec<String>,
    /// The alias is meant for the repository's own files.
    pub(super) claimed: bool,
}

impl Config {
    pub(super) fn aliased(&self, specifier: &str) -> Aliased {
        let Some((key, targets, star)) = self.aliases.as_ref().and_then(|it| it.find(specifier))
        else {
            return Aliased::default();
        };
        let paths: Vec<String> = strings(targets)
            .filter_map(|target| {
                let (base, target) = anchor(&self.folder, &self.alias_base, target);
                path::join(base, &target.replacen('*', star, 1))
            })
            .filter(|target| !path::is_installed(target))
            .collect();
        Aliased { claimed: !matches!(key, "*" | "@*") && !paths.is_empty(), paths }
    }

    pub(super) fn below_base_url(&self, specifier: &str) -> Option<String> {
        path::join(self.base_url.as_ref()?, specifier)
    }

    /// The same place below each of the `rootDirs`.
    pub(super) fn merged_with(&self, target: &str) -> Vec<String> {
        let rests = self.root_dirs.iter().filter_map(|root| path::below(root, target));
        let Some(rest) = rests.min_by_key(|rest| rest.len()) else { return Vec::new() };
        self.root_dirs.iter().map(|root| path::child(root, rest)).collect()
    }

    fn covers(&self, file: &str) -> bool {
        self.included.covers(file) && !self.excluded.covers(file)
    }
}

/// A configuration, then the projects that it refers to at any depth.
pub(super) struct Solution {
    configs: Vec<Rc<Config>>,
    /// By a path, those that include something at or below it.
    including: FxHashMap<String, Vec<usize>>,
    /// By a folder, those that write their output to it.
    writing: FxHashMap<String, Vec<usize>>,
}

impl Solution {
    fn new(configs: Vec<Rc<Config>>) -> Self {
        let (mut including, mut writing) =
            <(FxHashMap<_, Vec<_>>, FxHashMap<_, Vec<_>>)>::default();
        for (at, config) in configs.iter().enumerate() {
            for stem in config.included.stems() {
                including.entry(stem.clone()).or_default().push(at);
            }
            for folder in &config.out_dirs {
                writing.entry(folder.clone()).or_default().push(at);
            }
        }
        Self { configs, including, writing }
    }

    /// Those whose output holds a path.
    pub(super) fn writers(&self, path: &str) -> Vec<Rc<Config>> {
        self.listed_above(path, &self.writing)
    }

    fn covering(&self, file: &str) -> Option<Rc<Config>> {
        self.listed_above(file, &self.including).into_iter().find(|config| config.covers(file))
    }

    fn listed_above(&self, path: &str, table: &FxHashMap<String, Vec<usize>>) -> Vec<Rc<Config>> {
        let rows = path::ancestors(path).filter_map(|above| table.get(above));
        let listed: BTreeSet<usize> = rows.flatten().copied().collect();
        listed.into_iter().map(|at| Rc::clone(&self.configs[at])).collect()
    }
}

/// A configuration file and those that it extends, the one that wins first.
struct Chain {
    folder: String,
    layers: Vec<(String, Rc<Value>)>,
}

impl Chain {
    /// The setting at a JSON pointer, and the folder of the file that sets it.
    fn setting(&self, pointer: &str) -> Option<(&str, &Value)> {
        self.layers
            .iter()
            .find_map(|(file, json)| Some((path::parent(file), json.pointer(pointer)?)))
    }

    fn each<T>(&self, pointer: &str, make: impl Fn(&str, &str) -> Option<T>) -> Vec<T> {
        let Some((base, value)) = self.setting(pointer) else { return Vec::new() };
        let anchored = strings(value).map(|text| anchor(&self.folder, base, text));
        anchored.filter_map(|(base, text)| make(base, text)).collect()
    }

    fn folders(&self, option: &str) -> Vec<String> {
        self.each(&format!("/compilerOptions/{option}"), path::join)
    }

    fn included(&self) -> Patterns {
        let lists = ["/files", "/include"];
        if lists.iter().all(|list| self.setting(list).is_none()) {
            return Patterns::from_iter([Pattern::Literal(self.folder.clone())]);
        }
        lists.iter().flat_map(|list| self.each(list, Pattern::new)).collect()
    }

    /// These alone are not inherited.
    fn references(&self) -> Vec<String> {
        let listed = self.layers.first().and_then(|(_, json)| json["references"].as_array());
        let places = listed.into_iter().flatten().filter_map(|it| it["path"].as_str());
        let places = places.filter_map(|place| path::join(&self.folder, place));
        places
            .map(|it| if it.ends_with(".json") { it } else { path::child(&it, "tsconfig.json") })
            .collect()
    }

    fn flatten(&self, tables: &mut FxHashMap<String, Rc<Paths>>) -> Config {
        let base_url = self.folders("baseUrl").pop();
        let aliases = self.layers.iter().find(|(_, json)| json.pointer(PATHS).is_some());
        let declared_in = aliases.map(|(file, _)| path::parent(file));
        let words = |option| self.each(option, |_, it| (!it.is_empty()).then(|| it.to_owned()));
        Config {
            out_dirs: [self.folders("declarationDir"), self.folders("outDir")].concat(),
            root_dir: self.folders("rootDir").pop(),
            folder: self.folder.clone(),
            conditions: words("/compilerOptions/customConditions"),
            suffixes: words("/compilerOptions/moduleSuffixes"),
            aliases: aliases.map(|(file, json)| {
                tables
                    .entry(file.clone())
                    .or_insert_with(|| Rc::new(Paths::new(json.clone())))
                    .clone()
            }),
            alias_base: base_url.as_deref().or(declared_in).unwrap_or_default().to_owned(),
            base_url,
            root_dirs: self.folders("rootDirs"),
            included: self.included(),
            excluded: Patterns::from_iter(self.each("/exclude", Pattern::new)),
            references: self.references(),
        }
    }
}

/// The folder that a path starts from, and the rest of it. `${configDir}` is the folder of the
/// configuration that inherits the setting.
fn anchor<'a>(config_dir: &'a str, base: &'a str, text: &'a str) -> (&'a str, &'a str) {
    match text.strip_prefix("${configDir}") {
        Some(rest) => (config_dir, rest.trim_start_matches('/')),
        None => (base, text),
    }
}

impl Locator<'_> {
    /// The nearest configuration that covers the file, as in an editor; else just the nearest,
    /// since the tests and scripts that a build leaves out still use its aliases.
    pub(super) fn governing_config(&mut self, file: &str) -> Option<Rc<Config>> {
        if let Some(known) = self.governing.get(file) {
            return known.clone();
        }
        let mut nearest = None;
        let covering = path::folders_of(file).find_map(|folder| {
            ["tsconfig.json", "jsconfig.json"].iter().find_map(|name| {
                let config_file = path::child(folder, name);
                let config = self.config(&config_file)?;
                if config.covers(file) {
                    return Some(config);
                }
                nearest.get_or_insert(config);
                self.solution(&config_file).covering(file)
            })
        });
        let config = covering.or(nearest);
        self.governing.insert(file.to_owned(), config.clone());
        config
    }

    pub(super) fn solution(&mut self, file: &str) -> Rc<Solution> {
        if let Some(known) = self.solutions.get(file) {
            return known.clone();
        }
        let solution = Rc::new(Solution::new(self.with_references(file)));
        self.solutions.insert(file.to_owned(), solution.clone());
        solution
    }

    fn with_references(&mut self, file: &str) -> Vec<Rc<Config>> {
        let mut configs = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![file.to_owned()];
        while let Some(file) = pending.pop() {
            if let Some(config) = self.config(&file).filter(|_| seen.insert(file)) {
                pending.extend(config.references.iter().rev().cloned());
                configs.push(config);
            }
        }
        configs
    }

    fn config(&mut self, file: &str) -> Option<Rc<Config>> {
        if let Some(known) = self.configs.get(file) {
            return known.clone();
        }
        let chain = self.chain(file);
        let config =
            (!chain.layers.is_empty()).then(|| Rc::new(chain.flatten(&mut self.path_tables)));
        self.configs.insert(file.to_owned(), config.clone());
        config
    }

    fn chain(&mut self, file: &str) -> Chain {
        let mut chain = Chain { folder: path::parent(file).to_owned(), layers: Vec::new() };
        let mut seen = FxHashSet::default();
        let mut pending = vec![file.to_owned()];
        while let Some(file) = pending.pop() {
            let json = if seen.is_empty() {
                self.document(&file)
            } else {
                self.document_even_if_ignored(&file)
            };
            if let Some(json) = json.filter(|_| seen.insert(file.clone())) {
                // The last of a list wins, and a stack gives it back first.
                pending.extend(strings(&json["extends"]).filter_map(|it| self.extended(&file, it)));
                chain.layers.push((file, json));
            }
        }
        chain
    }

    fn extended(&mut self, from: &str, specifier: &str) -> Option<String> {
        let target = if path::is_relative(specifier) {
            path::join(path::parent(from), specifier)?
        } else {
            let (name, subpath) = path::split_package(specifier);
            let package = self.package(from, name)?;
            let exported = exports::exported(package.field("exports"), subpath, Importer::of(from));
            let named = package.field("tsconfig").as_str().filter(|_| subpath.is_empty());
            let inner = exported.iter().map(String::as_str).find(|it| it.ends_with(".json"));
            path::join(&package.folder, inner.or(named).unwrap_or(subpath))?
        };
        let candidates = [format!("{target}.json"), path::child(&target, "tsconfig.json")];
        let ignored = if target.ends_with(".json") { &target } else { &candidates[0] }.clone();
        let mut listed = [target].into_iter().chain(candidates);
        listed.find_map(|it| self.existing(it)).or(Some(ignored))
    }
}
