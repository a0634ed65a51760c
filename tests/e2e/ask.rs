//! End-to-end tests: ask.
