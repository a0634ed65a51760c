//! Reads a configuration that is code, such as `vite.config.ts`, and never runs it.
//!
//! What such a file exports is usually wrapped in functions and merges that only running it could
//! undo. So a setting is found by its key wherever it stands, and only its own value is worked out.

mod evaluate;
mod lower;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use evaluate::{Value, in_repository, marked};

use super::files::Importer;
use super::{Locator, path};

/// A larger file is no hand-written configuration.
const MAX_BYTES: usize = 256 << 10;

/// How many files one configuration may take settings from.
const MAX_PARTS: usize = 16;

/// The keys that say something about modules.
const KEYS: [&str; 14] = [
    "alias",
    "compatibilityVersion",
    "conditionNames",
    "conditions",
    "dirs",
    "entries",
    "extends",
    "lib",
    "modules",
    "pathPrefix",
    "resolveAlias",
    "root",
    "serverDir",
    "srcDir",
];

#[derive(Default)]
pub(super) struct Script {
    path: String,
    /// What each name is declared as, in any scope. `default` is the module's own value.
    names: FxHashMap<String, Expr>,
    settings: Vec<Setting<Expr>>,
    /// The relative specifiers that it imports.
    imports: Vec<String>,
}

/// `resolve: { alias: VALUE }` and `config.resolve.alias = VALUE` have the key `alias` and the
/// holder `resolve`. In `plugin({ dirs: VALUE })` the holder is `plugin`.
pub(super) struct Setting<T> {
    pub(super) holder: String,
    pub(super) key: String,
    pub(super) value: T,
}

/// As much of an expression as a path can be made of.
#[derive(Clone)]
enum Expr {
    Text(String),
    Regex(String),
    Name(String),
    Member(Box<Expr>, String),
    Call(Box<Expr>, Vec<Expr>),
    Concat(Vec<Expr>),
    List(Vec<Expr>),
    /// Keys and values. The key of a spread is [`Self::Other`].
    Table(Vec<(Expr, Expr)>),
    Spread(Box<Expr>),
    Function(Rc<Function>),
    Other,
}

struct Function {
    /// A rest parameter keeps its dots.
    parameters: Vec<String>,
    result: Expr,
}

impl Locator<'_> {
    /// The settings of a configuration, then those of the files that it imports. `cwd` is the folder
    /// that its tool is started in.
    pub(super) fn settings(&mut self, file: &str, cwd: &str) -> Vec<Setting<Value>> {
        let (mut settings, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = vec![file.to_owned()];
        while let Some(file) = pending.pop().filter(|_| seen.len() < MAX_PARTS) {
            let Some(script) = self.script(&file).filter(|_| seen.insert(file)) else { continue };
            settings.extend(self.evaluate_settings(&script, cwd));
            let imports = script.imports.iter().rev();
            pending.extend(imports.filter_map(|specifier| self.imported_file(&script, specifier)));
        }
        settings
    }

    fn imported_file(&self, script: &Script, specifier: &str) -> Option<String> {
        let target = path::join(path::parent(&script.path), specifier)?;
        self.file_or_index(&target, Importer::of(&script.path))
    }

    fn script(&mut self, file: &str) -> Option<Rc<Script>> {
        if let Some(known) = self.scripts.get(file) {
            return known.clone();
        }
        let text = self.tree.read(file).filter(|text| text.len() <= MAX_BYTES);
        let script = text.and_then(|text| {
            let is_json = text.trim_start().starts_with('{') || file.ends_with(".babelrc");
            let code = if is_json { format!("export default {text}") } else { text.to_string() };
            lower::script(file, &code).map(Rc::new)
        });
        self.scripts.insert(file.to_owned(), script.clone());
        script
    }
}
