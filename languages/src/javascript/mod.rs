//! JavaScript and TypeScript, with JSX and JSDoc types, as one language: their files import each
//! other.

mod built;
mod extract;
mod jsdoc;
mod libraries;
mod marks;
mod markup;
mod modules;
mod prelude;
mod scopes;
mod tree;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{
    Extension, Language, LanguageError, LibraryFile, Located, ModuleRequest, Policy, Prelude, Tree,
};

/// JavaScript and TypeScript.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct JavaScript {}

/// The programs that run a TypeScript file as it is.
const TYPESCRIPT_PROGRAMS: [&str; 4] = ["bun", "deno", "ts-node", "tsx"];

/// Members that stand for protocols. The prelude declares them under the same names.
mod protocol {
    pub(super) const CONSTRUCTOR: &str = "constructor";
    pub(super) const CALL: &str = "__call";
    pub(super) const CONSTRUCT: &str = "__new";
    pub(super) const INDEX: &str = "__index";
    /// A static member of a function type: the `this` that it is called with.
    pub(super) const RECEIVER: &str = "__this";
    /// A static member of a function: what it passes to its second parameter.
    pub(super) const PASSES: &str = "__passes";
    pub(super) const AWAITED: &str = "__awaited";
    pub(super) const ELEMENT: &str = "__element";
    pub(super) const ITERATOR: &str = "[Symbol.iterator]";
    pub(super) const ASYNC_ITERATOR: &str = "[Symbol.asyncIterator]";
}

impl Language for JavaScript {
    fn name(&self) -> &str {
        "javascript"
    }

    fn version(&self) -> &str {
        crate::VERSION
    }

    fn extensions(&self) -> Vec<Extension> {
        let plain = ["js", "jsx", "mjs", "cjs"].map(|suffix| Extension::new(suffix, "javascript"));
        let typed = ["ts", "tsx", "mts", "cts"].map(|suffix| Extension::new(suffix, "typescript"));
        let components = ["vue", "svelte"].map(|suffix| Extension::new(suffix, suffix));
        [&plain[..], &typed, &components].concat()
    }

    fn template_extensions(&self) -> Vec<Extension> {
        markup::TEMPLATE_SUFFIXES.map(|suffix| Extension::new(suffix, "angular")).into()
    }

    fn interpreters(&self) -> Vec<Extension> {
        let plain = ["node", "nodejs", "zx"].map(|program| Extension::new(program, "javascript"));
        let typed = TYPESCRIPT_PROGRAMS.map(|it| Extension::new(it, "typescript"));
        plain.into_iter().chain(typed).collect()
    }

    fn is_built(&self, path: &str, text: &str) -> bool {
        built::is_built(path, text)
    }

    fn policy(&self) -> Policy {
        let mut policy = Policy::default();
        policy.names_only_its_own = true;
        policy.text_type = "String".into();
        policy.tuple_type = "Array".into();
        policy.constructors = vec![protocol::CONSTRUCTOR.into()];
        policy.call_member = protocol::CALL.into();
        policy.construct_member = protocol::CONSTRUCT.into();
        policy.index_member = protocol::INDEX.into();
        policy.fallback_member = protocol::INDEX.into();
        policy.await_member = protocol::AWAITED.into();
        policy.invokers = vec!["call".into(), "apply".into()];
        policy.binders = vec!["bind".into()];
        policy.argument_flow = true;
        policy
    }

    fn prelude(&self) -> Vec<Prelude> {
        prelude::files()
    }

    fn libraries(&self) -> Vec<LibraryFile> {
        libraries::files()
    }

    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError> {
        extract::extract(path, text)
    }

    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        Ok(modules::locate(requests, tree))
    }

    fn packages(
        &self,
        paths: &[&str],
        tree: &dyn Tree,
    ) -> Result<Vec<Option<String>>, LanguageError> {
        Ok(modules::packages(paths, tree))
    }
}
