//! Finds the file through which a package of the repository is entered.

use super::files::{Importer, is_declaration};
use super::manifest::Manifest;
use super::{Locator, exports, path};

impl Locator<'_> {
    /// `subpath` is empty for the package itself.
    pub(super) fn entry(
        &mut self,
        package: &Manifest,
        subpath: &str,
        importer: Importer,
    ) -> Option<String> {
        let map = package.field("exports");
        if map.is_null() && !subpath.is_empty() {
            let target = path::join(&package.folder, subpath)?;
            return self.module(&target, importer).or_else(|| {
                // Many packages publish their output folder as their root.
                self.file_or_index(
                    &path::join(&path::child(&package.folder, "src"), subpath)?,
                    importer,
                )
            });
        }
        let targets = exports::exported(map, subpath, importer);
        let file = self.best_target(package, &targets, importer);
        if file.is_some() || !subpath.is_empty() {
            return file;
        }
        // A bundle's name says nothing about its source, so the convention is all that is left.
        self.main_entry(package, importer)
            .or_else(|| self.index(&path::child(&package.folder, "src"), importer))
    }

    /// The entry by the fields that are older than `exports`.
    pub(super) fn main_entry(&mut self, package: &Manifest, importer: Importer) -> Option<String> {
        let targets: Vec<String> = ["source", "types", "typings", "main", "module"]
            .iter()
            .filter_map(|field| Some(package.field(field).as_str()?.to_owned()))
            .collect();
        self.best_target(package, &targets, importer)
            .or_else(|| self.index(&package.folder, importer))
    }

    /// The first target that leads to code, else the first that leads to declarations.
    pub(super) fn best_target(
        &mut self,
        package: &Manifest,
        targets: &[String],
        importer: Importer,
    ) -> Option<String> {
        let mut declarations = None;
        for target in targets.iter().filter_map(|target| path::join(&package.folder, target)) {
            match self.source_or_self(package, &target, importer) {
                Some(file) if is_declaration(&file) => declarations = declarations.or(Some(file)),
                Some(file) => return Some(file),
                None => {}
            }
        }
        declarations
    }
}
