//! The language-neutral heart of ctxgraph.
//!
//! A [`Language`] describes each file as [`facts`]. The resolver turns the facts of all files into
//! a `graph`. `query`, `rank` and `context` walk it, and `answer` and `export` give what front ends
//! print; those modules need the feature `engine`.
//!
//! Nothing here touches the disk or knows the name of any language.

pub mod facts;
mod language;
mod policy;

#[cfg(feature = "engine")]
pub mod answer;
#[cfg(feature = "engine")]
pub mod context;
#[cfg(feature = "engine")]
mod controls;
#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod engine;
#[cfg(feature = "engine")]
pub mod export;
#[cfg(feature = "engine")]
pub mod graph;
#[cfg(feature = "engine")]
pub mod query;
#[cfg(feature = "engine")]
pub mod rank;

pub use language::{
    Extension, Language, LanguageError, LibraryFile, Located, ModuleRequest, Prelude, Tree,
};
pub use policy::{Conformance, MemberOrder, Policy, ShapeRules};
