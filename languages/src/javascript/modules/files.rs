//! Completes a path to a file: the extension that was left out, or a folder's index.

use ctxgraph_core::Located;

use super::{Locator, path};

/// The suffixes of the files that React Native takes on one platform or another.
pub(super) const PLATFORMS: [&str; 6] =
    [".native", ".ios", ".android", ".web", ".windows", ".macos"];

/// What decides between the files that an import could mean.
#[derive(Clone, Copy)]
pub(super) struct Importer<'a> {
    /// It sees a declaration file rather than the JavaScript beside it.
    typed: bool,
    /// It takes a package's `require` entry rather than its `import` entry.
    pub(super) requires: bool,
    /// The conditions of `exports` that its configuration turns on.
    pub(super) conditions: &'a [&'a str],
    /// What a file's name may have before its extension, such as `.ios`.
    pub(super) suffixes: &'a [&'a str],
}

impl Importer<'_> {
    pub(super) fn of(file: &str) -> Self {
        let extension = file.rsplit('.').next().unwrap_or_default();
        Self {
            typed: matches!(extension, "ts" | "tsx" | "mts" | "cts" | "vue" | "svelte"),
            requires: matches!(extension, "cjs" | "cts"),
            conditions: &[],
            suffixes: &[],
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
            ("", true) => {
                &[".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".vue"]
            }
            ("", false) => {
                &[".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue"]
            }
            _ => &[],
        }
    }
}

const DECLARATIONS: [&str; 3] = [".d.ts", ".d.mts", ".d.cts"];
const SCRIPTS: [&str; 4] = [".js", ".jsx", ".mjs", ".cjs"];

pub(super) fn is_declaration(file: &str) -> bool {
    DECLARATIONS.iter().any(|ending| file.ends_with(ending))
}

/// Whether it is JavaScript or TypeScript with code in it.
pub(super) fn is_script(file: &str) -> bool {
    let mut endings = SCRIPTS.iter().chain(&[".ts", ".tsx", ".mts", ".cts"]);
    endings.any(|ending| file.ends_with(ending)) && !is_declaration(file)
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
        self.completed(&path::child(folder, "index"), importer)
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
            .or_else(|| self.completed(target, importer))
            .or_else(|| self.existing(target.to_owned()))
    }

    /// With `./Beam`, each of `Beam.tsx` and `Beam.ios.tsx` is the module on some platform.
    pub(super) fn with_platforms(
        &self,
        file: String,
        specifier: &str,
        importer: Importer,
    ) -> Located {
        let Some((stem, extension)) =
            file.rsplit_once('.').filter(|_| !importer.suffixes.is_empty())
        else {
            return Located::File(file);
        };
        let stem = stem.strip_suffix(".d").unwrap_or(stem);
        let suffix = importer.suffixes.iter().find(|suffix| stem.ends_with(**suffix));
        if specifier.ends_with(&format!(".{extension}"))
            || suffix.is_some_and(|it| specifier.ends_with(it))
        {
            return Located::File(file);
        }
        let stem = suffix.and_then(|suffix| stem.strip_suffix(suffix)).unwrap_or(stem);
        let mut files: Vec<String> = self.variants(stem, importer).collect();
        files.sort_unstable();
        files.dedup();
        if files.len() > 1 { Located::Files(files) } else { Located::File(file) }
    }

    fn completed(&self, stem: &str, importer: Importer) -> Option<String> {
        self.variants(stem, importer).next()
    }

    /// The plain file of this stem, then that of each platform.
    fn variants(&self, stem: &str, importer: Importer) -> impl Iterator<Item = String> {
        let suffixes = [""].iter().chain(importer.suffixes);
        suffixes.filter_map(move |it| self.with_ending(&[stem, it].concat(), importer.endings("")))
    }

    fn with_ending(&self, stem: &str, endings: &[&str]) -> Option<String> {
        endings.iter().find_map(|ending| self.existing([stem, ending].concat()))
    }
}
