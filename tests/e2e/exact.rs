//! End-to-end tests: exact.
