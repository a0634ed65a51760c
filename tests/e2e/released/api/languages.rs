//! `ctxgraph_languages`, as released.

use ctxgraph_core::Language;
use ctxgraph_languages::*;
use std::fmt::Debug;
use std::sync::Arc;

implements! {
    Go: Copy, Debug, Default, Send, Sync, Language;
    JavaScript: Copy, Debug, Default, Send, Sync, Language;
    Python: Copy, Debug, Default, Send, Sync, Language;
}

functions! {
    fn all() -> Vec<Arc<dyn Language>>;
}
