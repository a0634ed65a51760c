//! Finds the module behind a specifier that is no relative path.

use ctxgraph_core::Located;

use super::files::{Importer, is_script};
use super::{Locator, builtins, exports, found, path};

impl Locator<'_> {
    /// Tries the aliases, then the folders that stand for the root, then Node's modules and packages.
    pub(super) fn bare(&mut self, from: &str, specifier: &str, importer: Importer) -> Located {
        let (config, tools) = (self.governing_config(from), self.tools_around(from));
        let aliased = config.as_ref().map(|config| config.aliased(specifier)).unwrap_or_default();
        if let Some(file) = aliased.paths.iter().find_map(|path| self.module(path, importer)) {
            return Located::File(file);
        }
        // An alias that leads nowhere still shows that no package is meant.
        let mut is_alias = aliased.claimed || is_no_package(specifier);
        for replaced in tools.iter().flat_map(|tools| tools.aliases.apply(specifier)) {
            if replaced.path.as_deref().is_some_and(path::is_installed) {
                return Located::External;
            }
            if let Some(file) = replaced.path.and_then(|path| self.module(&path, importer)) {
                return Located::File(file);
            }
            match replaced.package.map(|other| self.package_module(from, &other, importer)) {
                None | Some(Located::Undeclared) => is_alias = true,
                Some(located) => return located,
            }
        }
        if tools.iter().any(|tools| tools.supplies(specifier)) {
            return Located::External;
        }
        if specifier == "#imports"
            && let Located::Files(files) = self.auto_imports(from)
            && !files.is_empty()
        {
            return Located::Files(files);
        }
        if specifier.starts_with('#') {
            return self.private_import(from, specifier, importer);
        }
        let roots = tools.iter().flat_map(|tools| &tools.roots);
        let below_roots = roots.filter_map(|root| path::join(root, specifier));
        let below_base = config.and_then(|config| config.below_base_url(specifier));
        let mut places = below_base.into_iter().chain(below_roots);
        // In `src/events.ts`, `import "events"` means Node's module. Nor does `util.json` hide one.
        let may_hide = |file: &String| file != from && is_script(file);
        match places.find_map(|path| self.module(&path, importer)) {
            Some(file) if builtins::find(specifier).is_none() || may_hide(&file) => {
                Located::File(file)
            }
            _ => match self.package_module(from, specifier, importer) {
                Located::External | Located::Undeclared
                    if is_alias && builtins::find(specifier).is_none() =>
                {
                    Located::Missing
                }
                located => located,
            },
        }
    }

    /// `name` or `name/subpath`.
    fn package_module(&mut self, from: &str, specifier: &str, importer: Importer) -> Located {
        if let Some(builtin) = builtins::find(specifier.trim_start_matches("node:")) {
            return builtin;
        }
        let (name, subpath) = path::split_package(specifier);
        match self.package(from, name) {
            Some(package) => found(self.entry(&package, subpath, importer)),
            // `npm:zod`, `virtual:icons` and `https://…` say themselves that they lie outside.
            None if name.contains(':') || self.is_declared(from, name) => Located::External,
            None => Located::Undeclared,
        }
    }

    /// A `#name`, which the `imports` of the importer's own package define.
    fn private_import(&mut self, from: &str, specifier: &str, importer: Importer) -> Located {
        let Some(package) = self.nearest_manifest(from) else { return Located::Missing };
        let targets = exports::imported(package.field("imports"), specifier, importer);
        match targets.first() {
            Some(other) if !path::is_relative(other) => self.package_module(from, other, importer),
            _ => found(self.best_target(&package, &targets, importer)),
        }
    }
}

/// No package can have such a name, so some configuration must define it.
fn is_no_package(specifier: &str) -> bool {
    specifier.starts_with("@/") || specifier.starts_with(['~', '/'])
}
