//! Answers from a compiler, laid over the inferred ones.
