//! Traces a path in a package's build output back to the source that it is built from.

use super::files::{Importer, output_stem};
use super::manifest::Manifest;
use super::{Locator, path};

/// Folders that hold nothing but output.
const BUILT: [&str; 3] = ["dist", "build", "out"];
/// Folders that hold output in some packages and source in others.
const OFTEN_BUILT: [&str; 9] =
    ["lib", "es", "esm", "cjs", "mjs", "umd", "commonjs", "types", "typings"];
const SOURCES: [&str; 3] = ["src", "source", "lib"];
const CONFIGS: [&str; 3] = ["tsconfig.build.json", "tsconfig.lib.json", "tsconfig.json"];

impl Locator<'_> {
    /// Prefers the source even to output that exists, which may be stale and is seldom indexed.
    pub(super) fn source_or_self(
        &mut self,
        package: &Manifest,
        target: &str,
        importer: Importer,
    ) -> Option<String> {
        let Some(file) = self.file_or_index(target, importer) else {
            return self.source_of(package, target, importer);
        };
        let top = path::below(&package.folder, &file).and_then(|rest| rest.split('/').next());
        let source = if top.is_some_and(is_built) {
            self.source_of(package, &file, importer)
        } else {
            self.configured_source(package, &file, importer)
        };
        source.or(Some(file))
    }

    pub(super) fn source_of(
        &mut self,
        package: &Manifest,
        output: &str,
        importer: Importer,
    ) -> Option<String> {
        self.configured_source(package, output, importer)
            .or_else(|| self.conventional_source(package, output, importer))
    }

    /// By the `outDir` and `rootDir` of the package's own configurations.
    fn configured_source(
        &mut self,
        package: &Manifest,
        output: &str,
        importer: Importer,
    ) -> Option<String> {
        let usual_roots = [path::child(&package.folder, "src"), package.folder.clone()];
        let files = CONFIGS.map(|name| path::child(&package.folder, name));
        let writers = |file: &String| self.solution(file).writers(output_stem(output));
        let configs: Vec<_> = files.iter().flat_map(writers).collect();
        configs.iter().find_map(|config| {
            let rest =
                config.out_dirs.iter().find_map(|out| path::below(out, output_stem(output)))?;
            let roots = config.root_dir.as_ref().map_or(&usual_roots[..], std::slice::from_ref);
            roots.iter().find_map(|root| self.file_or_index(&path::child(root, rest), importer))
        })
    }

    /// `dist/esm/a.js` comes from `src/esm/a` or `src/a`.
    fn conventional_source(
        &self,
        package: &Manifest,
        output: &str,
        importer: Importer,
    ) -> Option<String> {
        let mut rest = path::below(&package.folder, output_stem(output))?;
        loop {
            let (top, inner) = rest.split_once('/').unwrap_or((rest, ""));
            if !is_built(top) && !OFTEN_BUILT.contains(&top) {
                return None;
            }
            rest = inner;
            let source = SOURCES.iter().find_map(|root| {
                let rest = path::below(root, rest).unwrap_or(rest);
                let root = path::child(&package.folder, root);
                self.file_or_index(&path::child(&root, rest), importer)
            });
            if source.is_some() {
                return source;
            }
        }
    }
}

/// `dist-esm` counts too.
fn is_built(folder: &str) -> bool {
    folder.split('-').next().is_some_and(|word| BUILT.contains(&word))
}
