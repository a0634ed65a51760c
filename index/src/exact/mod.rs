//! Answers from a compiler, laid over the inferred ones.
//!
//! Whatever their source, [`Answers`] say what the name at a position is bound to. They are bound
//! to nodes and laid over each file's graph before that is stored. The [`Ledger`] knows all that they
//! rest on, and the refresh that sees any of it change resolves those files again without them.

mod answers;
mod bind;
mod ledger;
mod merge;
mod scip;
mod watch;

pub use answers::Answers;
pub(crate) use bind::{Sources, bind};
pub(crate) use ledger::{Changes, Ledger};
pub(crate) use merge::FileAnswers;
pub(crate) use scip::read_scip;
pub(crate) use watch::Watch;
