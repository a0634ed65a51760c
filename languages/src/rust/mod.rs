//! Rust: its files as facts, its crates, and the part of its standard library that types depend on.
//!
//! A file is a module, and an `impl` is a block. A reference has the type of what it refers to,
//! and an `async` function that of what it returns. `for`, `?`, `.await` and indexing call hidden
//! methods of the prelude.

mod attributes;
mod calls;
mod cfg;
mod crates;
mod data;
mod docs;
mod expressions;
mod file;
mod functions;
mod generics;
mod invocations;
mod items;
mod libraries;
mod locals;
mod macros;
mod manifest;
mod modules;
mod paths;
mod patterns;
mod prelude;
mod scopes;
mod traits;
mod tree;
mod types;
mod uses;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{
    Extension, Language, LanguageError, LibraryFile, Located, MemberOrder, ModuleRequest, Policy,
    Prelude, Tree,
};

use self::crates::Crates;

/// The hidden member of a struct or a variant that takes its fields as arguments.
const MAKER: &str = "()";

/// The Rust language.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Rust {}

impl Language for Rust {
    fn name(&self) -> &str {
        "rust"
    }

    fn version(&self) -> &str {
        crate::VERSION
    }

    fn extensions(&self) -> Vec<Extension> {
        vec![Extension::new("rs", "rust")]
    }

    fn policy(&self) -> Policy {
        let mut policy = Policy::default();
        policy.member_order = MemberOrder::Blocks;
        policy.names_only_its_own = true;
        policy.constructor_functions = false;
        policy.constructors = vec![MAKER.to_owned()];
        policy.call_member = MAKER.to_owned();
        policy.text_type = "str".to_owned();
        policy.tuple_type = prelude::TUPLE.to_owned();
        policy.pointer_interface = "Deref".to_owned();
        policy
    }

    fn prelude(&self) -> Vec<Prelude> {
        vec![prelude::file()]
    }

    fn libraries(&self) -> Vec<LibraryFile> {
        libraries::files()
    }

    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError> {
        file::extract(path, text)
    }

    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        let mut crates = Crates::new(tree);
        Ok(requests.iter().map(|request| crates.locate(request)).collect())
    }

    fn packages(
        &self,
        paths: &[&str],
        tree: &dyn Tree,
    ) -> Result<Vec<Option<String>>, LanguageError> {
        let mut crates = Crates::new(tree);
        Ok(paths.iter().map(|path| crates.package_name(path)).collect())
    }
}
