//! Python: its extractor, its module rules and its prelude.

mod extract;
mod modules;
mod prelude;
#[cfg(test)]
mod tests;
mod tree;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{
    Conformance, Extension, Language, LanguageError, Located, MemberOrder, ModuleRequest, Policy,
    Prelude, Tree,
};

use modules::Finder;

/// The field, declared by the prelude, that holds what awaiting an instance gives.
const AWAITED: &str = "__awaited__";

/// The specifier of the nearest `conftest.py` above a file, which pytest reads without an import.
const CONFTEST: &str = "<conftest>";

/// Python source files and stubs.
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
        vec![Extension::new("py", "python"), Extension::new("pyi", "python")]
    }

    fn policy(&self) -> Policy {
        let mut policy = Policy::default();
        policy.member_order = MemberOrder::Linearized;
        policy.conformance = Conformance::Names;
        policy.shared_statics = true;
        policy.text_type = "str".into();
        policy.tuple_type = "tuple".into();
        policy.constructors = vec!["__init__".into(), "__new__".into()];
        policy.call_member = "__call__".into();
        policy.index_member = "__getitem__".into();
        policy.fallback_member = "__getattr__".into();
        policy.await_member = AWAITED.into();
        policy.descriptor_member = "__get__".into();
        policy.submodules =
            ["{}/__init__.py", "{}.py", "{}/__init__.pyi", "{}.pyi"].map(String::from).into();
        policy
    }

    fn prelude(&self) -> Vec<Prelude> {
        prelude::all()
    }

    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError> {
        extract::extract(path, text)
    }

    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        let mut finder = Finder::new(tree);
        Ok(requests.iter().map(|request| finder.locate(request.from, request.specifier)).collect())
    }

    fn packages(
        &self,
        paths: &[&str],
        tree: &dyn Tree,
    ) -> Result<Vec<Option<String>>, LanguageError> {
        let mut finder = Finder::new(tree);
        Ok(paths.iter().map(|path| finder.package(path)).collect())
    }
}
