//! Nuxt's aliases and auto-imports, as its conventions give them without the generated `.nuxt`.

use ctxgraph_core::Tree;
use rustc_hash::FxHashMap;

use super::alias::Alias;
use super::files::{is_declaration, is_script};
use super::script::{Setting, Value, in_repository};
use super::tools::{Tools, folder_setting};
use super::{Locator, path};

/// Nuxt's virtual modules, and the packages that it installs for an application to import.
const SUPPLIED: [&str; 9] =
    ["#app", "#build", "#vue-router", "vue", "vue-router", "h3", "nitropack", "ofetch", "ufo"];

/// From Nuxt 4 on, `app/` holds the sources if it has one of these.
const IN_SOURCES: [&str; 9] = [
    "app.vue",
    "assets",
    "components",
    "composables",
    "layouts",
    "middleware",
    "pages",
    "plugins",
    "utils",
];

/// What the files of an application may use without an import.
#[derive(Default)]
pub(super) struct AutoImports {
    /// The files whose exports the application sees.
    app: Vec<String>,
    /// The folder of the server, and the files whose exports it sees instead.
    server: Option<(String, Vec<String>)>,
    /// The file of each component, by the name that templates call it.
    components: FxHashMap<String, String>,
}

impl AutoImports {
    pub(super) fn files_for(&self, file: &str) -> &[String] {
        let server = self.server.as_ref().filter(|(folder, _)| path::below(folder, file).is_some());
        server.map_or(&self.app, |(_, files)| files)
    }

    /// `<LazyCart>` is `<Cart>`, loaded when it is needed.
    pub(super) fn component(&self, name: &str) -> Option<&String> {
        self.components.get(name).or_else(|| self.components.get(name.strip_prefix("Lazy")?))
    }

    pub(super) fn add(&mut self, tree: &dyn Tree, glob: &str) {
        self.app.extend(scripts_in(tree, glob));
    }
}

impl Locator<'_> {
    pub(super) fn read_nuxt(&mut self, root: &str, settings: &[Setting<Value>], tools: &mut Tools) {
        let sources = self.nuxt_sources(root, settings);
        let server = folder_setting(settings, "serverDir", root);
        let server = server.unwrap_or_else(|| {
            let in_sources = path::child(&sources, "server");
            if self.tree.is_folder(&in_sources) { in_sources } else { path::child(root, "server") }
        });
        let (shared, assets) = (path::child(root, "shared"), path::child(&sources, "assets"));
        let aliases =
            [("~~", root), ("@@", root), ("~", &sources), ("@", &sources), ("assets", &assets)];
        let aliases = aliases.into_iter().chain([("#shared", &*shared), ("#server", &*server)]);
        tools.aliases.extend(aliases.map(|(name, folder)| Alias::of_folder(name, folder)));
        tools.supplied.extend(SUPPLIED.map(String::from));

        let (tree, auto) = (self.tree, &mut tools.auto_imports);
        let mut in_server = scripts_in(tree, &path::child(&server, "utils/**"));
        let is_prefixed = !texts(settings, "pathPrefix").any(|text| text == "false");
        let mut layers = vec![(root.to_owned(), sources.clone())];
        let others = self.nuxt_layers(root, settings).into_iter();
        layers.extend(others.map(|layer| (layer.clone(), self.nuxt_sources(&layer, &[]))));
        let has_pinia =
            self.manifest(root).is_some_and(|it| it.dependency("@pinia/nuxt").is_some());
        for (layer, sources) in &layers {
            for folder in ["composables", "utils"].into_iter().chain(has_pinia.then_some("stores"))
            {
                auto.add(tree, &path::child(sources, folder));
            }
            for folder in ["shared/utils", "shared/types"].map(|it| path::child(layer, it)) {
                auto.add(tree, &folder);
                in_server.extend(scripts_in(tree, &folder));
            }
            let folder = tree.real_path(&path::child(sources, "components"));
            for file in tree.files_below(&folder) {
                if let Some(name) = component_name(&file[folder.len() + 1..], is_prefixed) {
                    auto.components.entry(name).or_insert(file);
                }
            }
        }
        let listed = settings.iter().filter(|it| it.key == "dirs" && it.holder == "imports");
        for written in listed.flat_map(|setting| setting.value.texts()) {
            let (base, glob) = match written.split_once('/') {
                Some(("~" | "@", glob)) => (&*sources, glob),
                Some(("~~" | "@@", glob)) => (root, glob),
                _ => (&*sources, written),
            };
            in_repository(base, glob).into_iter().for_each(|glob| auto.add(tree, &glob));
        }
        auto.app.sort_unstable();
        auto.app.dedup();
        auto.server = Some((server, in_server));
    }

    fn nuxt_sources(&mut self, root: &str, settings: &[Setting<Value>]) -> String {
        if let Some(folder) = folder_setting(settings, "srcDir", root) {
            return folder;
        }
        let is_older = self.manifest(root).is_some_and(|package| {
            let range = package.dependency("nuxt").unwrap_or_default();
            range.trim_start_matches(['^', '~', '=']).starts_with(['2', '3'])
        });
        let app = path::child(root, "app");
        let is_there = |it: String| self.tree.is_folder(&it) || self.tree.is_file(&it);
        let may_be_app = !is_older || texts(settings, "compatibilityVersion").next().is_some();
        let is_app = may_be_app && IN_SOURCES.iter().any(|name| is_there(path::child(&app, name)));
        if is_app { app } else { root.to_owned() }
    }

    /// The folders that `extends` names, and those in `layers/`.
    fn nuxt_layers(&self, root: &str, settings: &[Setting<Value>]) -> Vec<String> {
        let extended = texts(settings, "extends").filter(|it| path::is_relative(it));
        let configs = ["nuxt.config.ts", "nuxt.config.js"].map(|name| self.tree.files_named(name));
        let below = configs.iter().flatten().map(|file| path::parent(file));
        let below = below.filter(|it| path::parent(it) == path::child(root, "layers"));
        extended.filter_map(|it| path::join(root, it)).chain(below.map(str::to_owned)).collect()
    }
}

fn texts<'s>(settings: &'s [Setting<Value>], key: &'s str) -> impl Iterator<Item = &'s str> {
    settings.iter().filter(move |it| it.key == key).flat_map(|setting| setting.value.texts())
}

/// The scripts in a folder and the `index` of each subfolder; with `/**`, those at any depth.
fn scripts_in(tree: &dyn Tree, glob: &str) -> Vec<String> {
    let folder = glob.split('*').next().unwrap_or(glob).trim_end_matches('/');
    let folder = tree.real_path(folder);
    let mut files = tree.files_below(&folder);
    files.retain(|file| {
        let inner = path::below(&folder, file).unwrap_or(file);
        let is_near = inner.split_once('/').is_none_or(|(_, name)| name.starts_with("index."));
        let is_test = inner.contains(".test.") || inner.contains(".spec.");
        (is_script(file) || is_declaration(file)) && !is_test && (is_near || glob.contains("**"))
    });
    files
}

/// `base/foo/Button.vue` and `base/foo/BaseFooButton.client.vue` both give `BaseFooButton`.
fn component_name(file: &str, is_prefixed: bool) -> Option<String> {
    if !file.ends_with(".vue") && !is_script(file) {
        return None;
    }
    let mut folders: Vec<String> = path::parent(file).split('/').map(pascal_case).collect();
    folders.retain(|folder| !matches!(folder.as_str(), "Global" | "Islands" | ""));
    let own = match pascal_case(file.rsplit('/').next()?.split('.').next()?) {
        own if own == "Index" => folders.pop()?,
        own => own,
    };
    let repeated = (0..folders.len()).find(|&at| {
        let rest = own.strip_prefix(&folders[at..].concat());
        rest.is_some_and(|rest| !rest.starts_with(char::is_lowercase))
    });
    folders.truncate(if is_prefixed { repeated.unwrap_or(folders.len()) } else { 0 });
    Some(folders.concat() + &own)
}

fn pascal_case(name: &str) -> String {
    let words = name.split(['-', '_']).map(str::chars);
    words
        .flat_map(|mut rest| rest.next().map(|it| it.to_ascii_uppercase()).into_iter().chain(rest))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_component_is_named_after_its_folders_and_its_file() {
        for (file, expected) in [
            ("cart-item.vue", "CartItem"),
            ("base/foo/Button.vue", "BaseFooButton"),
            ("base/foo/FooButton.client.vue", "BaseFooButton"),
            ("user/Username.vue", "UserUsername"),
            ("user/card/index.vue", "UserCard"),
        ] {
            assert_eq!(component_name(file, true).as_deref(), Some(expected), "{file}");
        }
        assert_eq!(component_name("base/Button.vue", false).as_deref(), Some("Button"));
        assert_eq!(component_name("README.md", true), None);
    }
}
