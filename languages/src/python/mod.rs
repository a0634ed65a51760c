//! Python.

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{Extension, Language, LanguageError, Policy};

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Python {}

impl Language for Python {
    fn name(&self) -> &str {
        "python"
    }

    fn version(&self) -> &str {
        crate::VERSION
    }

    fn extensions(&self) -> Vec<Extension> {
        vec![Extension::new("py", "python")]
    }

    fn policy(&self) -> Policy {
        Policy::default()
    }

    fn extract(&self, _path: &str, _text: &str) -> Result<Facts, LanguageError> {
        Err(LanguageError::new("this language has no extractor yet"))
    }
}
