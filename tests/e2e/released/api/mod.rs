//! Every public item of release 0.1.0. This compiles only while programs written against it do.
//!
//! These files are frozen: mend the library, not them. The plugin host and SDK have theirs in
//! `plugins/host/tests/released`.

#![allow(dead_code, clippy::type_complexity)]

#[macro_use]
mod macros;

mod context;
mod example;
mod facts;
mod graph;
mod index;
mod language;
mod languages;
mod query;
mod rank;
mod syntax;
