//! The loading of a repository's plugins, for every command.

use std::path::Path;
use std::sync::Arc;

use ctxgraph_core::{Language, LanguageError};
use ctxgraph_plugin_host::Plugins;

use crate::output;

/// The trusted plugins of the repository at `root`. No WebAssembly is loaded until one is needed.
pub fn trusted(root: &Path) -> Result<Vec<Arc<dyn Language>>, LanguageError> {
    plugins(root).load().map_err(|error| LanguageError::new(error.to_string()))
}

pub(super) fn plugins(root: &Path) -> Plugins {
    Plugins::new(root).warnings(|warning| output::warn(warning))
}
