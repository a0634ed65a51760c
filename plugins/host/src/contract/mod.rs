//! The versions of the WIT world, behind one trait. Only their adapters know the generated types.
//!
//! A released version never changes: a later one gets an adapter beside it, and a row in
//! [`VERSIONS`].

mod common;
mod lift;
mod v0_1;
mod v0_2;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{Extension, LibraryFile, Located, ModuleRequest, Policy, Prelude};
use wasmtime::component::Component;
use wasmtime::{Result, Store};

use crate::manifest::Manifest;
use crate::state::State;

/// What a plugin exports, followed by its version.
pub(crate) const EXPORT: &str = "ctxgraph:plugin/language@";

/// The versions that this host knows, oldest first.
pub(crate) const VERSIONS: [Version; 2] =
    [Version { number: "0.1.0", link: v0_1::link }, Version { number: "0.2.0", link: v0_2::link }];

pub(crate) struct Version {
    pub(crate) number: &'static str,
    link: fn(&Component) -> Result<Linked>,
}

/// A component whose imports are satisfied. Each call starts an instance of it.
pub(crate) type Linked = Box<dyn Fn(&mut Store<State>) -> Result<Box<dyn Guest>> + Send + Sync>;

/// A plugin's answer, or its own reason for having none.
pub(crate) type Answer<T> = std::result::Result<T, String>;

/// A running plugin of any version, in the core's types. Nothing that it returns is checked yet.
///
/// A method with a default came after version 0.1: the default is what an older plugin means.
pub(crate) trait Guest: Send {
    fn manifest(&self, store: &mut Store<State>) -> Result<Manifest>;

    fn policy(&self, store: &mut Store<State>) -> Result<Policy>;

    fn prelude(&self, store: &mut Store<State>) -> Result<Vec<Prelude>>;

    fn extract(&self, store: &mut Store<State>, path: &str, text: &str) -> Result<Answer<Facts>>;

    fn locate(
        &self,
        store: &mut Store<State>,
        requests: &[ModuleRequest<'_>],
    ) -> Result<Answer<Vec<Located>>>;

    fn packages(
        &self,
        store: &mut Store<State>,
        paths: &[&str],
    ) -> Result<Answer<Vec<Option<String>>>>;

    fn interpreters(&self, _: &mut Store<State>) -> Result<Vec<Extension>> {
        Ok(Vec::new())
    }

    fn template_extensions(&self, _: &mut Store<State>) -> Result<Vec<Extension>> {
        Ok(Vec::new())
    }

    fn libraries(&self, _: &mut Store<State>) -> Result<Vec<LibraryFile>> {
        Ok(Vec::new())
    }

    fn encoding(&self, _: &mut Store<State>, _head: &[u8]) -> Result<Option<String>> {
        Ok(None)
    }

    fn is_built(&self, _: &mut Store<State>, _path: &str, _text: &str) -> Result<bool> {
        Ok(false)
    }
}

/// Links a component with the adapter for the version that it exports.
pub(crate) fn link(component: &Component) -> Result<Linked> {
    let exported = |version: &&Version| {
        component.get_export_index(None, format!("{EXPORT}{}", version.number)).is_some()
    };
    match VERSIONS.iter().find(exported) {
        Some(version) => (version.link)(component),
        None => wasmtime::bail!("it exports no known version of a language"),
    }
}
