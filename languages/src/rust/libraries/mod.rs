//! The crates that Rust programs are built on, as data. See `docs/libraries.md`.
//!
//! The other files of this folder are never compiled.

use ctxgraph_core::LibraryFile;

pub(super) fn files() -> Vec<LibraryFile> {
    crate::library_files![
        "actix_web.rs",
        "anyhow.rs",
        "axum.rs",
        "containers.rs",
        "crates.toml",
        "extensions.rs",
        "http.rs",
        "locks.rs",
        "once_cell.rs",
        "reqwest.rs",
        "tempfile.rs",
        "text_methods.rs",
        "tokio.rs",
        "web.toml",
    ]
}
