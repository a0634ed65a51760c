//! Tells a folder that a build has filled from a source folder of the same name.
//!
//! Only a `dist` or `build` at the root or beside a package's manifest can be output. A `dist` there
//! always is. A `build` often holds the scripts of the build instead, so its files decide.

use rustc_hash::FxHashSet;

use super::rules::join;

const MANIFESTS: [&str; 3] = ["package.json", "pyproject.toml", "setup.py"];

/// What web bundlers, CMake, Ninja and Sphinx leave at the top of their output.
const SIGNS: [&str; 6] = [
    "asset-manifest.json",
    "index.html",
    "CMakeCache.txt",
    "build.ninja",
    ".buildinfo",
    "html/.buildinfo",
];

/// The endings of the source files that a build may write.
const WRITTEN: [&str; 7] = [".d.ts", ".d.mts", ".d.cts", ".js", ".mjs", ".cjs", ".py"];

/// The endings of the source files that no build writes, unless they are among the above.
const HAND_WRITTEN: [&str; 7] = [".ts", ".tsx", ".mts", ".cts", ".go", "/go.mod", "/go.work"];

/// The folders on the way to `path` that have the name of an output folder.
pub(super) fn candidates(path: &str) -> impl Iterator<Item = &str> {
    let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    folders.filter(|folder| matches!(super::name_of(folder), "dist" | "build"))
}

/// Whether a file is source even in an output folder.
pub(super) fn is_hand_written(path: &str) -> bool {
    let ends = |ending: &&str| path.ends_with(ending);
    // A published `dist` may hold a copy of the TypeScript that it was built from.
    let is_copy = |folder: &str| folder.ends_with("dist") && path.contains(".ts");
    HAND_WRITTEN.iter().any(ends) && !WRITTEN.iter().any(ends) && !candidates(path).any(is_copy)
}

/// Whether one of the [`candidates`] is output. `files` are all that are not ignored, sorted.
pub(super) fn is_output(folder: &str, files: &[String]) -> bool {
    let (package, name) = folder.rsplit_once('/').unwrap_or(("", folder));
    let has = |folder: &str, name: &str| files.binary_search(&join(folder, name)).is_ok();
    if !package.is_empty() && !MANIFESTS.iter().any(|manifest| has(package, manifest)) {
        return false;
    }
    if name == "dist" || SIGNS.iter().any(|sign| has(folder, sign)) {
        return true;
    }
    // `build/esm/cart/item.js` is made from `src/cart/item.ts`, and `build/lib/shop/a.py` from `shop/a.py`.
    let others = below(package, files).filter(|file| !file.starts_with("build/"));
    let sources: FxHashSet<&str> = others.flat_map(|file| tails(stem(file)).take(2)).collect();
    let is_made = |file: &&str| {
        tails(stem(file)).take(3).any(|tail| sources.contains(tail))
            || has(folder, &format!("{file}.map"))
    };
    let written = below(folder, files).filter(|file| WRITTEN.iter().any(|it| file.ends_with(it)));
    let (made, original): (Vec<_>, Vec<_>) = written.partition(is_made);
    !made.is_empty() && made.len() >= original.len()
}

/// The files below a folder, with paths that start there.
pub(super) fn below<'a>(folder: &str, files: &'a [String]) -> impl Iterator<Item = &'a str> {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let from = &files[files.partition_point(|file| *file < prefix)..];
    from.iter().map_while(move |file| file.strip_prefix(&prefix))
}

/// `a/b/c`, `b/c`, `c`.
fn tails(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.split_once('/')?.1))
}

/// A source file's path without its ending. Any other path stays whole.
fn stem(path: &str) -> &str {
    let mut endings = WRITTEN.iter().chain(&HAND_WRITTEN).chain(&[".jsx", ".vue", ".svelte"]);
    endings.find_map(|ending| path.strip_suffix(ending)).unwrap_or(path)
}
