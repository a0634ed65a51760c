//! What the tests share: Markdown fixtures, a build in memory, and a repository for the binary.

pub mod fixture;
pub mod memory;
pub mod repo;
