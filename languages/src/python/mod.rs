//! Python: its extractor, its module rules and its prelude.

mod coding;
mod extract;
mod libraries;
mod modules;
mod notebook;
mod prelude;
mod search_path;
#[cfg(test)]
mod tests;
mod tree;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{
    Conformance, Extension, Language, LanguageError, LibraryFile, Located, MemberOrder,
    ModuleRequest, Policy, Prelude, Tree,
};

use modules::Finder;

/// The field, declared by the prelude, that holds what awaiting an instance gives.
const AWAITED: &str = "__awaited__";

/// The specifier of the nearest `conftest.py` above a file, which pytest reads without an import.
const CONFTEST: &str = "<conftest>";

/// Starts the specifier of a module that is missing, and not external, unless it is the repository's.
const OWN: &str = "<own>";

/// Starts the specifier of the models of the Django application with this label, or without one of
/// the application around the file.
const APP: &str = "<app>";

/// Python source files, stubs, scripts and notebooks.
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
        ["py", "pyi", "pyw", "ipynb"].map(|suffix| Extension::new(suffix, "python")).into()
    }

    fn interpreters(&self) -> Vec<Extension> {
        ["python", "pypy", "ipython", "uv"].map(|program| Extension::new(program, "python")).into()
    }

    fn policy(&self) -> Policy {
        let mut policy = Policy::default();
        policy.names_only_its_own = true;
        policy.member_order = MemberOrder::Linearized;
        policy.conformance = Conformance::Names;
        let shapes = policy.shape_rules.insert(Default::default());
        shapes.ignores_class_bases = true;
        shapes.ignores_callbacks = true;
        policy.constructor_functions = false;
        policy.shared_statics = true;
        policy.argument_flow = true;
        policy.fields_inherit_types = true;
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

    fn libraries(&self) -> Vec<LibraryFile> {
        libraries::files()
    }

    fn encoding(&self, head: &[u8]) -> Option<String> {
        coding::declared(head)
    }

    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError> {
        if notebook::is_notebook(path) {
            return notebook::extract(path, text);
        }
        extract::extract(path, text)
    }

    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        let mut finder = Finder::new(tree);
        Ok(requests.iter().map(|request| finder.locate(request)).collect())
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
