//! Go: its files as facts, its modules, and the part of its standard library that types depend on.
//!
//! A package is a scope. Slices, maps and channels are generic types of the prelude, and `range`,
//! indexing and receiving read their hidden fields.

mod calls;
mod comments;
mod constraints;
mod declarations;
mod expressions;
mod file;
mod layout;
mod libraries;
mod literals;
mod locals;
mod manifest;
mod modules;
mod prelude;
mod routers;
mod signatures;
mod statements;
mod strings;
mod tree;
mod types;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{
    Conformance, Extension, Language, LanguageError, LibraryFile, Located, MemberOrder,
    ModuleRequest, Policy, Prelude, Tree,
};

use modules::Modules;

/// The Go language.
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
        let mut policy = Policy::default();
        policy.names_only_its_own = true;
        policy.member_order = MemberOrder::Shallowest;
        policy.conformance = Conformance::Signatures;
        let shapes = policy.shape_rules.insert(Default::default());
        shapes.requires_external_bases = true;
        shapes.doubts_generic_and_local = true;
        policy.constructor_functions = false;
        // A method expression, `T.Method`, reads a method from its type.
        policy.shared_statics = true;
        policy.conversions = true;
        policy.external_results = true;
        policy.index_member = prelude::ELEMENT.to_owned();
        policy
    }

    fn prelude(&self) -> Vec<Prelude> {
        prelude::files()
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
        let mut modules = Modules::new(tree);
        Ok(requests.iter().map(|request| modules.locate(request.from, request.specifier)).collect())
    }

    fn packages(
        &self,
        paths: &[&str],
        tree: &dyn Tree,
    ) -> Result<Vec<Option<String>>, LanguageError> {
        let mut modules = Modules::new(tree);
        Ok(paths.iter().map(|path| modules.import_path(path)).collect())
    }
}
