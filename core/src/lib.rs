//! The language-neutral heart of ctxgraph.
//!
//! A [`Language`] describes each file as [`facts`]. The resolver turns the facts of all files into
//! a `graph`, and `query`, `rank` and `context` answer questions from it; those modules need the
//! feature `engine`. Nothing here touches the disk or knows the name of any language.

pub mod facts;
mod language;
mod policy;

#[cfg(feature = "engine")]
pub mod context;
#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod engine;
#[cfg(feature = "engine")]
pub mod graph;
#[cfg(feature = "engine")]
pub mod query;
#[cfg(feature = "engine")]
pub mod rank;

pub use language::{Extension, Language, LanguageError, Located, ModuleRequest, Prelude, Tree};
pub use policy::{Conformance, MemberOrder, Policy};
