//! Declarations of the predeclared names and of parts of the standard library.
//!
//! A standard type is declared only if it can carry a repository's own types, or if repositories
//! commonly embed it, and then with all its exported members. Whatever is left out is still known
//! by its package and name, which is enough to compare signatures.

use ctxgraph_core::Prelude;

pub(super) const ANY: &str = "__any";
pub(super) const EMPTY_STRUCT: &str = "__empty";
pub(super) const SLICE: &str = "__slice";
pub(super) const MAP: &str = "__map";
pub(super) const CHANNEL: &str = "__channel";
/// The hidden field that holds what `range` gives first.
pub(super) const KEY: &str = "__key";
/// The hidden field that holds what indexing, receiving or the second value of `range` gives.
pub(super) const ELEMENT: &str = "__element";

/// No path in a repository starts with a slash.
const FOLDER: &str = "/prelude/";

macro_rules! packages {
    ($($module:literal => $file:literal,)*) => {
        &[$(($module, $file, include_str!($file)),)*]
    };
}

/// Import path, file name and text, sorted by import path.
const PACKAGES: &[(&str, &str, &str)] = packages! {
    "" => "builtin.go",
    "bufio" => "bufio.go",
    "bytes" => "bytes.go",
    "cmp" => "cmp.go",
    "container/heap" => "container_heap.go",
    "container/list" => "container_list.go",
    "context" => "context.go",
    "database/sql" => "database_sql.go",
    "database/sql/driver" => "database_sql_driver.go",
    "encoding" => "encoding.go",
    "encoding/json" => "encoding_json.go",
    "errors" => "errors.go",
    "flag" => "flag.go",
    "fmt" => "fmt.go",
    "hash" => "hash.go",
    "io" => "io.go",
    "io/fs" => "io_fs.go",
    "iter" => "iter.go",
    "log" => "log.go",
    "log/slog" => "log_slog.go",
    "maps" => "maps.go",
    "net" => "net.go",
    "net/http" => "net_http.go",
    "os" => "os.go",
    "slices" => "slices.go",
    "sort" => "sort.go",
    "strings" => "strings.go",
    "sync" => "sync.go",
    "sync/atomic" => "sync_atomic.go",
    "testing" => "testing.go",
    "unique" => "unique.go",
    "weak" => "weak.go",
};

pub(super) fn files() -> Vec<Prelude> {
    let prelude = |&(module, file, text)| Prelude::new(module, format!("{FOLDER}{file}"), text);
    PACKAGES.iter().map(prelude).collect()
}

pub(super) fn has(import_path: &str) -> bool {
    PACKAGES[1..].binary_search_by_key(&import_path, |package| package.0).is_ok()
}

pub(super) fn is_path(path: &str) -> bool {
    path.starts_with(FOLDER)
}

/// Whether a name is that of a predeclared type.
pub(super) fn is_type(name: &str) -> bool {
    matches!(name, "any" | "bool" | "byte" | "comparable" | "error" | "rune" | "string")
        || matches!(name, "int" | "int8" | "int16" | "int32" | "int64" | "uintptr")
        || matches!(name, "uint" | "uint8" | "uint16" | "uint32" | "uint64")
        || matches!(name, "float32" | "float64" | "complex64" | "complex128")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_package_is_found_and_parses_cleanly() {
        for Prelude { module, path, text, .. } in files() {
            assert!(module.is_empty() || has(&module), "{module} is out of order");
            let facts = crate::go::file::extract(&path, &text).unwrap();
            assert!(facts.damage.is_empty() && !facts.exports.is_empty(), "{path}");
            facts.validate(text.lines().count() as u32).unwrap();
        }
    }
}
