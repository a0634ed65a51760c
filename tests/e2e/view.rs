//! End-to-end tests: view.
