//! Reads where a project's manifests say that its importable code lies.

use ctxgraph_core::Tree;
use toml::{Table, Value};

use super::{join, parent};

/// Settings under `[tool]` that hold folders for `sys.path`. `*` stands for each item or value.
const ROOT_SETTINGS: [&str; 13] = [
    "setuptools/packages/find/where",
    "setuptools/package-dir/",
    "poetry/packages/*/from",
    "hatch/build/sources",
    "hatch/build/targets/wheel/sources",
    "pdm/build/package-dir",
    "maturin/python-source",
    "uv/build-backend/module-root",
    "pytest/ini_options/pythonpath",
    "pytest/pythonpath",
    "pyright/extraPaths",
    "mypy/mypy_path",
    "ty/environment/root",
];

/// Settings that hold the folders of packages, whose parents are roots.
const PACKAGE_SETTINGS: [&str; 3] =
    ["hatch/build/packages", "hatch/build/targets/wheel/packages", "scikit-build/wheel/packages"];

/// The folders, inside the repository, that the manifests in `project` name. A manifest that
/// cannot be parsed names none.
pub(super) fn source_folders(tree: &dyn Tree, project: &str) -> Vec<String> {
    let mut folders = Vec::new();
    let read =
        |name| Some(join(project, name)).filter(|p| tree.is_file(p)).and_then(|p| tree.read(&p));
    let table = read("pyproject.toml").and_then(|text| text.parse::<Table>().ok());
    if let Some(tool) = table.as_ref().and_then(|table| table.get("tool")) {
        let all = |settings: &'static [&str]| settings.iter().flat_map(|s| strings(tool, s));
        folders.extend(all(&ROOT_SETTINGS).filter_map(|folder| resolve(project, folder)));
        let packages = all(&PACKAGE_SETTINGS).filter_map(|package| resolve(project, package));
        folders.extend(packages.filter_map(|package| parent(&package).map(str::to_owned)));
    }
    if let Some(text) = read("setup.cfg") {
        folders.extend(package_dir(&text).and_then(|folder| resolve(project, folder)));
    }
    folders
}

fn strings<'v>(tool: &'v Value, setting: &str) -> Vec<&'v str> {
    let items = |value: &'v Value| value.as_array().map_or(std::slice::from_ref(value), |a| a);
    let mut values = vec![tool];
    for key in setting.split('/') {
        values = match key {
            "*" => values.into_iter().flat_map(items).collect(),
            _ => values.into_iter().filter_map(|value| value.get(key)).collect(),
        };
    }
    values.into_iter().flat_map(items).filter_map(Value::as_str).collect()
}

/// The folder in `package_dir = =src`, which may stand on the next line.
fn package_dir(setup_cfg: &str) -> Option<&str> {
    let (_, rest) = setup_cfg.split_once("\npackage_dir")?;
    let value = rest.trim_start().strip_prefix('=')?.trim_start().strip_prefix('=')?;
    value.lines().next().map(str::trim)
}

/// `relative` as seen from `project`, unless that leaves the repository.
fn resolve(project: &str, relative: &str) -> Option<String> {
    let mut path = Some(project.to_owned()).filter(|_| !relative.starts_with('/'))?;
    for part in relative.split(['/', '\\']) {
        path = match part {
            "" | "." => path,
            ".." => parent(&path)?.to_owned(),
            _ => join(&path, part),
        };
    }
    Some(path)
}
