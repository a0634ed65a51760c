//! Reads `deno.json`: its import map, and the packages of its workspace.

use std::cmp::Reverse;

use serde_json::Value;

use super::Locator;
use super::alias::Alias;
use super::manifest::strings;
use super::path::{self, Pattern, Patterns};
use super::tools::Tools;

impl Locator<'_> {
    pub(super) fn read_deno(&mut self, file: &str, tools: &mut Tools) {
        let Some(config) = self.document(file) else { return };
        let folder = path::parent(file);
        read_import_map(&config, folder, tools);
        if let Some(map_file) = config["importMap"].as_str().and_then(|it| path::join(folder, it))
            && let Some(map) = self.document(&map_file)
        {
            read_import_map(&map, path::parent(&map_file), tools);
        }
        read_exports(&config, folder, tools);

        let listed = strings(&config["workspace"]).chain(strings(&config["workspace"]["members"]));
        let members: Patterns = listed.filter_map(|glob| Pattern::new(folder, glob)).collect();
        for name in
            ["deno.json", "deno.jsonc"].into_iter().filter(|_| members.stems().next().is_some())
        {
            for file in self.tree.files_named(name) {
                if members.matches(path::parent(&file))
                    && let Some(member) = self.document(&file)
                {
                    read_exports(&member, path::parent(&file), tools);
                }
            }
        }
    }
}

/// The longest key wins. One that leads to `npm:`, `jsr:` or a URL declares a package.
fn read_import_map(map: &Value, folder: &str, tools: &mut Tools) {
    let mut entries: Vec<_> = map["imports"].as_object().into_iter().flatten().collect();
    entries.sort_by_key(|(key, _)| Reverse(key.len()));
    for (key, target) in entries {
        let name = key.trim_end_matches('/');
        match target.as_str().filter(|it| path::is_relative(it)).map(|it| path::join(folder, it)) {
            Some(Some(target)) => tools.aliases.push(Alias::of_folder(name, &target)),
            _ if name.is_empty() => {}
            _ => _ = tools.supplied.insert(name.to_owned()),
        }
    }
}

/// A package is known by its `name`, to itself and to its workspace.
fn read_exports(config: &Value, folder: &str, tools: &mut Tools) {
    let Some(name) = config["name"].as_str() else { return };
    let exports = &config["exports"];
    let listed = exports.as_object().into_iter().flatten();
    let mut entries: Vec<_> =
        listed.map(|(key, to)| (key.as_str(), to)).chain([(".", exports)]).collect();
    entries.sort_by_key(|(key, _)| Reverse(key.len()));
    for (subpath, target) in entries {
        let target = target.as_str().and_then(|target| path::join(folder, target));
        let alias = path::join(name, subpath).zip(target);
        tools.aliases.extend(alias.map(|(name, target)| Alias::of_folder(&name, &target)));
    }
}
