//! End-to-end tests: limits.
