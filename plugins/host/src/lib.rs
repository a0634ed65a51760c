//! Makes a WebAssembly component a [`Language`](ctxgraph_core::Language).
//!
//! A plugin sees the text that it is given and, while it locates modules, the repository's files.
//! Nothing else reaches it, each call is bounded, and all that it returns is checked. One that
//! lies in a repository is not compiled until this user has trusted its hash.
//!
//! ```no_run
//! # fn main() -> Result<(), ctxgraph_plugin_host::Error> {
//! let plugins = ctxgraph_plugin_host::Plugins::new("/some/repository".as_ref());
//! let languages = plugins.warnings(|warning| eprintln!("{warning}")).load()?;
//! # Ok(()) }
//! ```

mod binary;
mod checks;
mod compile;
mod contract;
mod error;
mod fault;
mod health;
mod home;
mod installed;
mod limits;
mod manifest;
mod plugin;
mod private;
mod runner;
mod sandbox;
#[doc(hidden)]
pub mod scaffold;
mod state;

pub use error::Error;
pub use installed::{Installed, Plugins};
pub use manifest::Manifest;
pub use plugin::Plugin;
