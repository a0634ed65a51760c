//! Full-text search.

#[derive(Default)]
pub(crate) struct Cache {}
