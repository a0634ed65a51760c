//! What is left out of every repository. A source folder that only shares such a name stays in.

/// Not even `include` brings these back.
pub(super) fn is_private(name: &str) -> bool {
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

/// Whether the text of a `.git` file makes its folder another checkout, and not a submodule.
pub(super) fn is_worktree(git_file: &str) -> bool {
    git_file.trim_end().trim_end_matches('/').rsplit(['/', '\\']).nth(1) == Some("worktrees")
}

/// Whether a build tool would put its output in this folder.
pub(super) fn holds_package(has: &dyn Fn(&str) -> bool) -> bool {
    ["package.json", "pyproject.toml", "setup.py"].into_iter().any(has)
}

pub(super) fn is_output_folder(name: &str) -> bool {
    matches!(name, "dist" | "build")
}

/// No build writes these, so in an output folder they are someone's source.
pub(super) fn is_never_output(name: &str) -> bool {
    name.ends_with(".go") || matches!(name, "go.mod" | "go.work")
}
