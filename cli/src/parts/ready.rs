//! The ready plugins, which come with each release. Their sources are in `plugins/ready/`.

use ctxgraph_core::answer::Unread;
use serde::Serialize;

#[derive(Serialize)]
pub struct Ready {
    pub name: &'static str,
    pub language: &'static str,
    pub extensions: &'static [&'static str],
}

pub const READY: [Ready; 6] = [
    Ready { name: "c", language: "C", extensions: &[".c", ".h"] },
    Ready {
        name: "cpp",
        language: "C++ and C",
        extensions: &[
            ".cpp", ".cc", ".cxx", ".c++", ".h", ".hpp", ".hh", ".hxx", ".h++", ".inl", ".ipp",
            ".tpp", ".c",
        ],
    },
    Ready { name: "csharp", language: "C#", extensions: &[".cs", ".csx"] },
    Ready { name: "kotlin", language: "Kotlin", extensions: &[".kt", ".kts"] },
    Ready { name: "php", language: "PHP", extensions: &[".php", ".phtml"] },
    Ready { name: "ruby", language: "Ruby", extensions: &[".rb", ".rake", ".gemspec", ".ru"] },
];

/// A sentence that names the ready plugins for these files, if there are any.
pub fn hint(unread: &[Unread]) -> Option<String> {
    let mut names: Vec<&str> = Vec::new();
    for group in unread.iter().filter(|group| !group.has_language) {
        let ready = READY.iter().find(|ready| ready.extensions.contains(&&*group.extension));
        names.extend(ready.map(|ready| ready.name).filter(|name| !names.contains(name)));
    }
    if names.contains(&"cpp") {
        names.retain(|&name| name != "c");
    }
    let commands: Vec<_> =
        names.iter().map(|name| format!("`ctxgraph plugin add {name}.wasm`")).collect();
    let plugins = if names.len() == 1 { "a ready plugin" } else { "ready plugins" };
    (!names.is_empty())
        .then(|| format!("Each release comes with {plugins} for that: {}", commands.join(", ")))
}
