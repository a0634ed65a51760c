//! The built-in languages. Each is an ordinary [`Language`], with no privilege over a plugin.

use std::sync::Arc;

use ctxgraph_core::Language;

#[cfg(feature = "go")]
mod go;
#[cfg(feature = "java")]
mod java;
#[cfg(feature = "javascript")]
mod javascript;
#[cfg(feature = "extractors")]
mod protobuf;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "rust")]
mod rust;
pub mod syntax;
#[cfg(all(test, feature = "go", feature = "javascript", feature = "python"))]
mod tests;

#[cfg(feature = "go")]
pub use go::Go;
#[cfg(feature = "java")]
pub use java::Java;
#[cfg(feature = "javascript")]
pub use javascript::JavaScript;
#[cfg(feature = "python")]
pub use python::Python;
#[cfg(feature = "rust")]
pub use rust::Rust;

/// Every built-in language that this build has the feature for.
pub fn all() -> Vec<Arc<dyn Language>> {
    vec![
        #[cfg(feature = "go")]
        Arc::new(Go::default()),
        #[cfg(feature = "java")]
        Arc::new(Java::default()),
        #[cfg(feature = "javascript")]
        Arc::new(JavaScript::default()),
        #[cfg(feature = "python")]
        Arc::new(Python::default()),
        #[cfg(feature = "rust")]
        Arc::new(Rust::default()),
        #[cfg(feature = "extractors")]
        Arc::new(protobuf::Protobuf),
    ]
}

/// The files of a `libraries/` folder, by their names.
#[cfg(feature = "extractors")]
macro_rules! library_files {
    ($($name:literal),* $(,)?) => {
        vec![$(ctxgraph_core::LibraryFile::new($name, include_str!($name))),*]
    };
}
#[cfg(feature = "extractors")]
use library_files;

/// A hash of this crate's sources, so that an index never outlives the code that made it.
#[cfg(feature = "extractors")]
const VERSION: &str = env!("CTXGRAPH_SOURCE_HASH");
