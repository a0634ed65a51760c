//! Write a language for ctxgraph, as a WebAssembly component.
//!
//! Implement [`Language`], the trait of the built-in languages, and name a value of it in
//! [`export_language!`]. With the feature `tags`, `Tags` makes a language from a tree-sitter
//! grammar and its `tags.scm`.
//!
//! ```
//! use ctxgraph_plugin_sdk::facts::{Facts, FactsBuilder};
//! use ctxgraph_plugin_sdk::{Extension, Language, LanguageError, Policy, export_language};
//!
//! struct Notes;
//!
//! impl Language for Notes {
//!     fn name(&self) -> &str { "notes" }
//!     fn version(&self) -> &str { "1.0.0" }
//!     fn extensions(&self) -> Vec<Extension> { vec![Extension::new("note", "notes")] }
//!     fn policy(&self) -> Policy { Policy::default() }
//!
//!     fn extract(&self, _path: &str, text: &str) -> Result<Facts, LanguageError> {
//!         let mut facts = FactsBuilder::new();
//!         facts.set_summary(text.lines().next().unwrap_or_default().into());
//!         Ok(facts.finish())
//!     }
//! }
//!
//! export_language!(Notes);
//! ```

#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub mod guest;
#[cfg(all(test, feature = "tags"))]
mod released;
#[cfg(feature = "tags")]
mod tags;

pub use ctxgraph_core::{
    Conformance, Extension, Language, LanguageError, LibraryFile, Located, MemberOrder,
    ModuleRequest, Policy, Prelude, ShapeRules, Tree, facts,
};
#[cfg(feature = "syntax")]
pub use ctxgraph_languages::syntax;
#[cfg(feature = "tags")]
pub use tags::Tags;
#[cfg(feature = "syntax")]
pub use tree_sitter;

/// Makes the crate a plugin for the [`Language`] that the expression gives.
///
/// The expression is evaluated once in each instance. Outside WebAssembly it is only
/// type-checked, so that a plugin's own tests can run natively.
#[macro_export]
macro_rules! export_language {
    ($language:expr $(,)?) => {
        const _: () = {
            // The name must hide none that the expression uses.
            fn __exported_language() -> ::std::boxed::Box<dyn $crate::Language> {
                ::std::boxed::Box::new($language)
            }

            #[cfg(not(target_family = "wasm"))]
            const _: fn() -> ::std::boxed::Box<dyn $crate::Language> = __exported_language;

            #[cfg(target_family = "wasm")]
            const _: () = {
                struct Exported;

                impl $crate::guest::Plugin for Exported {
                    fn create() -> ::std::boxed::Box<dyn $crate::Language> {
                        __exported_language()
                    }
                }

        $crate::guest::wit::export!(Exported with_types_in $crate::guest::wit);
            };
        };
    };
}
