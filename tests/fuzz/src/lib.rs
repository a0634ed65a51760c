//! What the targets share. A language may refuse a text, but it must not panic, and the facts that
//! it gives must be valid.

use std::sync::{Arc, LazyLock};

use ctxgraph_core::{Extension, Language};
use ctxgraph_tests::memory::Files;

pub static LANGUAGES: LazyLock<Vec<Arc<dyn Language>>> = LazyLock::new(ctxgraph_languages::all);

/// Gives a text to the language that reads this extension, if there is one.
pub fn extract(suffix: &str, text: &str) {
    let has = |extensions: Vec<Extension>| extensions.iter().any(|it| it.suffix == suffix);
    let reader = LANGUAGES.iter().find(|it| has(it.extensions()) || has(it.template_extensions()));
    if let Some(Ok(facts)) = reader.map(|it| it.extract(&format!("a.{suffix}"), text)) {
        facts.validate(text.lines().count() as u32).expect("valid facts");
    }
}

/// The index hands a language no `\r\n`, and no byte order mark.
pub fn text(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let lines = text.trim_start_matches('\u{feff}').split('\n');
    lines.map(|line| line.trim_end_matches('\r')).collect::<Vec<_>>().join("\n")
}

/// Each file starts with a line such as `--- src/a.py`.
pub fn files(text: &str) -> Files {
    let is_plain = |path: &str| path.split('/').all(|part| !matches!(part, "" | "." | ".."));
    let files = text.split("--- ").filter_map(|file| file.split_once('\n'));
    let files = files.filter(|(path, _)| is_plain(path));
    Files(files.map(|(path, text)| (path.to_owned(), text.into())).collect())
}
