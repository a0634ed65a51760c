//! Go.

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{Extension, Language, LanguageError, Policy};

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Go {}

impl Language for Go {
    fn name(&self) -> &str {
        "go"
    }

    fn version(&self) -> &str {
        crate::VERSION
    }

    fn extensions(&self) -> Vec<Extension> {
        vec![Extension::new("go", "go")]
    }

    fn policy(&self) -> Policy {
        Policy::default()
    }

    fn extract(&self, _path: &str, _text: &str) -> Result<Facts, LanguageError> {
        Err(LanguageError::new("this language has no extractor yet"))
    }
}
