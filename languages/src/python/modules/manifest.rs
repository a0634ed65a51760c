//! Reads where a project's manifests say that its importable code lies.

use ctxgraph_core::Tree;
use toml::{Table, Value};

use crate::syntax::path::{ancestors, child, join};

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
    let table = table(tree, &child(project, "pyproject.toml"));
    if let Some(tool) = table.as_ref().and_then(|table| table.get("tool")) {
        let all = |settings: &'static [&str]| settings.iter().flat_map(|s| strings(tool, s));
        folders.extend(all(&ROOT_SETTINGS).filter_map(|folder| join(project, folder)));
        let packages = all(&PACKAGE_SETTINGS).filter_map(|package| join(project, package));
        folders
            .extend(packages.filter_map(|package| ancestors(&package).nth(1).map(str::to_owned)));
    }
    if let Some(text) = tree.read(&child(project, "setup.cfg")) {
        folders.extend(package_dir(&text).and_then(|folder| join(project, folder)));
    }
    folders
}

/// A manifest in TOML. One that does not parse is reported.
pub(super) fn table(tree: &dyn Tree, file: &str) -> Option<Table> {
    let text = tree.read(file)?;
    let report = |error: toml::de::Error| {
        let at = error.span().map_or(0, |span| span.start).min(text.trim_end().len());
        let line = text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        tree.report(file, line as u32, error.message());
    };
    text.parse().map_err(report).ok()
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
