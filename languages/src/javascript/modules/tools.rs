//! What the tools that build a file say about its imports: bundlers, Babel, frameworks and Deno.
//!
//! A configuration holds for the files below its folder, and the nearest one is asked first.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::alias::{Alias, Aliases};
use super::manifest::Manifest;
use super::nuxt::AutoImports;
use super::script::{Setting, Value, in_repository};
use super::{Locator, path};

/// The configurations that are code, without their endings. The likeliest comes first.
const SCRIPTS: &str = "nuxt.config svelte.config vite.config astro.config electron.vite.config \
    next.config vue.config craco.config config-overrides rsbuild.config rspack.config \
    webpack.config webpack.config.babel webpack.mix webpack.common webpack.base webpack.base.conf \
    webpack.base.config webpack.config.base webpack.config.common webpack.prod webpack.config.prod \
    webpack.prod.config webpack.dev webpack.config.dev webpack.dev.config rollup.config \
    babel.config .babelrc vitest.config";
const ENDINGS: [&str; 6] = ["js", "ts", "mjs", "mts", "cjs", "cts"];
const DOCUMENTS: [&str; 5] =
    [".babelrc", ".babelrc.json", "babel.config.json", "deno.json", "deno.jsonc"];

/// Folders in which a package keeps the configurations of its bundler.
const CONFIG_FOLDERS: [&str; 8] =
    ["build", "config", "configs", ".config", "webpack", ".webpack", "scripts", "tools"];

/// The files that configure each folder.
pub(super) type ConfigFiles = FxHashMap<String, Vec<String>>;

/// What the configurations of one folder say. Paths start at the root.
#[derive(Default)]
pub(super) struct Tools {
    /// The first that fits wins.
    pub(super) aliases: Aliases,
    /// The folders that a bare specifier may start in.
    pub(super) roots: Vec<String>,
    /// The packages and virtual modules that a tool supplies, so that no manifest need declare them.
    pub(super) supplied: FxHashSet<String>,
    /// The conditions of `exports` that are turned on.
    pub(super) conditions: Vec<String>,
    pub(super) auto_imports: AutoImports,
    /// Whether `./a` may mean `a.ios.js`.
    pub(super) has_platforms: bool,
}

impl Tools {
    pub(super) fn supplies(&self, specifier: &str) -> bool {
        path::ancestors(specifier).any(|name| self.supplied.contains(name))
    }
}

impl Locator<'_> {
    /// Those of each folder that holds the file, the nearest first.
    pub(super) fn tools_around(&mut self, file: &str) -> Rc<[Rc<Tools>]> {
        let unknown = path::folders_of(file).take_while(|it| !self.tools.contains_key(*it));
        for folder in unknown.collect::<Vec<_>>().into_iter().rev() {
            let outer = self.tools.get(path::parent(folder)).cloned().unwrap_or_default();
            let all = match self.tools_of(folder) {
                Some(own) => [Rc::new(own)].into_iter().chain(outer.iter().cloned()).collect(),
                None => outer,
            };
            self.tools.insert(folder.to_owned(), all);
        }
        self.tools.get(path::parent(file)).cloned().unwrap_or_default()
    }

    fn tools_of(&mut self, folder: &str) -> Option<Tools> {
        let files = self.config_files().get(folder).cloned().unwrap_or_default();
        let package = self.manifest(folder);
        if files.is_empty() && package.is_none() {
            return None;
        }
        let mut tools = Tools::default();
        let mut library = path::child(folder, "src/lib");
        for file in &files {
            let name = file.rsplit('/').next().unwrap_or(file);
            if name.starts_with("deno.") {
                self.read_deno(file, &mut tools);
                continue;
            }
            if name.ends_with(".json") || name == ".babelrc" {
                // Only JSON's own parser can say where such a file is broken.
                self.document(file);
            }
            let settings = self.settings(file, folder);
            for setting in &settings {
                self.take_setting(name, setting, folder, &mut tools);
            }
            if name.starts_with("nuxt.") {
                self.read_nuxt(folder, &settings, &mut tools);
            } else if name.starts_with("svelte.") {
                library = folder_setting(&settings, "lib", folder).unwrap_or(library);
            } else if name.starts_with("vite.") {
                let root = folder_setting(&settings, "root", folder);
                tools.aliases.push(Alias::of_folder("", root.as_deref().unwrap_or(folder)));
            }
        }
        if let Some(package) = package {
            self.read_package(&package, &library, &mut tools);
        }
        Some(tools)
    }

    fn take_setting(&self, file: &str, setting: &Setting<Value>, cwd: &str, tools: &mut Tools) {
        let Setting { holder, key, value } = setting;
        let folders = || value.texts().filter_map(|text| in_repository(cwd, text));
        let own_folders = || folders().filter(|folder| !path::is_installed(folder));
        let is_babel =
            file.contains("babel.config") || file.starts_with(".babelrc") || file == "package.json";
        match (holder.as_str(), key.as_str()) {
            // These hold for tests and loaders alone.
            ("test" | "resolveLoader", _) => {}
            (_, "alias" | "resolveAlias") | ("alias", "entries") => {
                tools.aliases.extend(Alias::all_in(value, cwd));
            }
            ("resolve", "modules") => tools.roots.extend(own_folders()),
            (_, "root") if is_babel => tools.roots.extend(own_folders()),
            ("resolve", "conditions" | "conditionNames") => {
                tools.conditions.extend(value.texts().map(str::to_owned));
            }
            (plugin, "dirs") if plugin.to_lowercase().ends_with("autoimport") => {
                folders().for_each(|glob| tools.auto_imports.add(self.tree, &glob));
            }
            _ => {}
        }
    }

    /// What follows from a package's dependencies, and the settings in its `package.json`.
    fn read_package(&mut self, package: &Manifest, library: &str, tools: &mut Tools) {
        let (folder, has) = (&package.folder, |name| package.dependency(name).is_some());
        if !package.field("babel").is_null() || !package.field("alias").is_null() {
            for setting in self.settings(&path::child(folder, "package.json"), folder) {
                self.take_setting("package.json", &setting, folder, tools);
            }
        }
        if has("@sveltejs/kit") {
            tools.aliases.push(Alias::of_folder("$lib", library));
            tools.supplied.extend(["$app", "$env", "$service-worker"].map(String::from));
        }
        if has("@vue/cli-service") {
            tools.aliases.push(Alias::of_folder("@", &path::child(folder, "src")));
        }
        tools.has_platforms = has("react-native") || has("expo");
    }

    fn config_files(&mut self) -> &ConfigFiles {
        let tree = self.tree;
        self.config_files.get_or_insert_with(|| {
            let scripts =
                SCRIPTS.split(' ').flat_map(|it| ENDINGS.map(|end| format!("{it}.{end}")));
            let mut files = ConfigFiles::default();
            for name in scripts.chain(DOCUMENTS.map(String::from)) {
                for file in tree.files_named(&name) {
                    let mut folder = path::parent(&file);
                    // `build/webpack.base.conf.js` configures the package that holds `build`.
                    while CONFIG_FOLDERS.contains(&folder.rsplit('/').next().unwrap_or(folder))
                        && !name.starts_with("deno.")
                        && !tree.is_file(&path::child(folder, "package.json"))
                    {
                        folder = path::parent(folder);
                    }
                    files.entry(folder.to_owned()).or_default().push(file.clone());
                }
            }
            files
        })
    }
}

/// The folder that the first setting of this key names.
pub(super) fn folder_setting(settings: &[Setting<Value>], key: &str, cwd: &str) -> Option<String> {
    let mut named = settings.iter().filter(|setting| setting.key == key);
    named.find_map(|setting| in_repository(cwd, setting.value.texts().next()?))
}
