//! Which projects of the repository a Gradle build file depends on.
//!
//! A build file is a program, and is never run. These forms are read from its text:
//!
//! ```text
//! implementation project(':shop:core')              build.gradle
//! api(projects.shop.webClient)
//! project(':core').projectDir = file('libs/core')   settings.gradle
//! ```

use ctxgraph_core::Tree;

use crate::syntax::path;

/// Their folders.
pub(super) fn dependencies(tree: &dyn Tree, module: &str) -> Vec<String> {
    let script = |folder: &str, name: &str| {
        let file = path::child(folder, name);
        tree.read(&file).or_else(|| tree.read(&format!("{file}.kts")))
    };
    let Some(build) = script(module, "build.gradle") else { return Vec::new() };
    let settings =
        path::ancestors(module).find_map(|it| Some((it, script(it, "settings.gradle")?)));
    let (root, settings) = settings.unwrap_or_else(|| (path::parent(module), "".into()));
    let moved: Vec<_> = code_lines(&settings).filter_map(moved_project).collect();

    let mut folders = Vec::new();
    for line in code_lines(&build) {
        let quoted = line.split("project(").skip(1).filter_map(first_string).map(str::to_owned);
        let typed = line.split("projects.").skip(1).flat_map(accessor_paths);
        for name in quoted.chain(typed) {
            let name = name.trim_start_matches(':');
            let place = moved.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
            let folder = path::join(root, &place.unwrap_or_else(|| name.replace(':', "/")));
            folders.extend(folder.filter(|folder| tree.is_folder(folder)));
        }
    }
    folders
}

fn code_lines(script: &str) -> impl Iterator<Item = &str> {
    script.lines().map(str::trim).filter(|line| !line.starts_with(['/', '*']))
}

fn first_string(text: &str) -> Option<&str> {
    text.split(['"', '\'']).nth(1)
}

/// A project's name and its folder, relative to the root.
fn moved_project(line: &str) -> Option<(&str, &str)> {
    let (project, folder) = line.split_once(".projectDir")?;
    let folder = first_string(folder)?;
    let folder =
        folder.strip_prefix('$').and_then(|it| it.split_once('/')).map_or(folder, |it| it.1);
    Some((first_string(project)?.trim_start_matches(':'), folder))
}

/// `shop.webClient` is `shop:webClient`, `shop:web-client` or `shop:web_client`.
fn accessor_paths(text: &str) -> Vec<String> {
    let name = text.split(|it: char| !it.is_alphanumeric() && it != '.').next().unwrap_or_default();
    let name = name.replace('.', ":");
    let parted = |mark: char| {
        let letters = name
            .chars()
            .flat_map(|it| [it.is_uppercase().then_some(mark), Some(it.to_ascii_lowercase())]);
        letters.flatten().collect()
    };
    vec![parted('-'), parted('_'), name]
}
