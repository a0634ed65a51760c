//! Completes a path to a file: the extension that was left out, or a folder's index.

use super::{Locator, path};

/// What the importing file's own extension says about the files that it prefers.
#[derive(Clone, Copy)]
pub(super) struct Importer {
    /// It sees a declaration file rather than the JavaScript beside it.
    typed: bool,
    /// It takes a package's `require` entry rather than its `import` entry.
    pub(super) requires: bool,
}

impl Importer {
    pub(super) fn of(file: &str) -> Self {
        let extension = file.rsplit('.').next().unwrap_or_default();
        Self {
            typed: matches!(extension, "ts" | "tsx" | "mts" | "cts"),
            requires: matches!(extension, "cjs" | "cts"),
        }
    }

    /// The endings that a specifier with this one can name, best first.
    fn endings(self, written: &str) -> &'static [&'static str] {
        match (written, self.typed) {
            (".js", true) => &[".ts", ".tsx", ".d.ts", ".js", ".jsx"],
            (".js", false) => &[".ts", ".tsx", ".js", ".jsx", ".d.ts"],
            (".jsx", _) => &[".tsx", ".ts", ".jsx", ".js", ".d.ts"],
            (".mjs", true) => &[".mts", ".d.mts", ".mjs"],
            (".mjs", false) => &[".mts", ".mjs", ".d.mts"],
            (".cjs", true) => &[".cts", ".d.cts", ".cjs"],
            (".cjs", false) => &[".cts", ".cjs", ".d.cts"],
            ("", true) => &[".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs"],
            ("", false) => &[".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts"],
            _ => &[],
        }
    }
}

const DECLARATIONS: [&str; 3] = [".d.ts", ".d.mts", ".d.cts"];
const SCRIPTS: [&str; 4] = [".js", ".jsx", ".mjs", ".cjs"];

pub(super) fn is_declaration(file: &str) -> bool {
    DECLARATIONS.iter().any(|ending| file.ends_with(ending))
}

/// The path without the ending that a compiler gives its output.
pub(super) fn output_stem(file: &str) -> &str {
    DECLARATIONS.iter().chain(&SCRIPTS).find_map(|ending| file.strip_suffix(ending)).unwrap_or(file)
}

impl Locator<'_> {
    /// The file that a path stands for: itself, a folder's entry, or the source of either.
    pub(super) fn module(&mut self, target: &str, importer: Importer) -> Option<String> {
        self.file(target, importer)
            .or_else(|| self.folder_module(target, importer))
            .or_else(|| {
                let package = self.nearest_manifest(target)?;
                self.source_of(&package, target, importer)
            })
            .or_else(|| self.existing(format!("{target}.json")))
    }

    pub(super) fn folder_module(&mut self, folder: &str, importer: Importer) -> Option<String> {
        if !folder.is_empty() && !self.tree.is_folder(folder) {
            return None;
        }
        match self.manifest(folder) {
            Some(package) => {
                self.main_entry(&package, importer).or_else(|| self.entry(&package, "", importer))
            }
            None => self.index(folder, importer),
        }
    }

    pub(super) fn file_or_index(&self, target: &str, importer: Importer) -> Option<String> {
        self.file(target, importer).or_else(|| self.index(target, importer))
    }

    pub(super) fn index(&self, folder: &str, importer: Importer) -> Option<String> {
        self.with_ending(&path::child(folder, "index"), importer.endings(""))
    }

    pub(super) fn existing(&self, file: String) -> Option<String> {
        self.tree.is_file(&file).then_some(file)
    }

    fn file(&self, target: &str, importer: Importer) -> Option<String> {
        if target.is_empty() {
            return None;
        }
        let (stem, written) = target.split_at(target.rfind('.').unwrap_or(0));
        self.with_ending(stem, importer.endings(written))
            .or_else(|| self.with_ending(target, importer.endings("")))
            .or_else(|| self.existing(target.to_owned()))
    }

    fn with_ending(&self, stem: &str, endings: &[&str]) -> Option<String> {
        endings.iter().find_map(|ending| self.existing([stem, ending].concat()))
    }
}
