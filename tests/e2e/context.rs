//! End-to-end tests: context.
