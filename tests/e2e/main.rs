//! End-to-end tests: each runs the real binary in a temporary repository.

mod ask;
mod commands;
mod config;
mod context;
mod exact;
mod export;
mod fresh;
#[cfg(feature = "java")]
mod java;
mod layout;
mod libraries;
mod library;
mod limits;
mod lsp;
mod mcp;
mod mentions;
#[cfg(feature = "plugins")]
mod plugins;
mod released;
#[cfg(feature = "rust")]
mod rust;
mod safety;
mod scan;
mod search;
mod setup;
mod templates;
mod view;

use ctxgraph_tests::repo::Repo;

/// A temporary repository with these files. See [`Repo::add`] for their form.
fn repo(files: &str) -> Repo {
    Repo::new(env!("CARGO_BIN_EXE_ctxgraph"), files)
}

/// A temporary copy of `examples/shop`.
fn shop() -> Repo {
    let shop = repo("");
    shop.copy_from(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/shop"));
    shop
}
