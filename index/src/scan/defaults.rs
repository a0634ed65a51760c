//! What is left out of every repository. A source folder that only shares such a name stays in.

/// Not even `include` brings these back.
pub(crate) fn is_private(name: &str) -> bool {
    [".git", crate::home::FOLDER].iter().any(|private| name.eq_ignore_ascii_case(private))
}

/// A folder that a tool fills.
pub(super) fn is_tool_folder(name: &str) -> bool {
    let known = matches!(
        name,
        "__pycache__"
            | "node_modules"
            | "venv"
            | ".venv"
            | ".pytest_cache"
            | ".mypy_cache"
            | ".ruff_cache"
            | ".tox"
            | ".hg"
            | ".svn"
            | ".jj"
    );
    known || name.ends_with(".egg-info")
}

/// Minified code and numbered migrations.
pub(super) fn is_generated(parent: &str, name: &str) -> bool {
    name.ends_with(".min.js")
        || (parent == "migrations" && name.starts_with(|c: char| c.is_ascii_digit()))
}

/// A virtual environment or vendored modules, told by what the folder holds.
pub(super) fn holds_dependencies(name: &str, has: &dyn Fn(&str) -> bool) -> bool {
    has("pyvenv.cfg") || (name == "vendor" && has("modules.txt"))
}
