//! End-to-end tests: fresh.
