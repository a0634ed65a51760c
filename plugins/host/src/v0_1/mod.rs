//! The adapter for version 0.1.0 of the WIT world. Only it knows the generated types.
//!
//! A released world never changes: a later one gets an adapter beside this.

mod lift;
mod lift_term;

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{Located, ModuleRequest, Policy, Prelude};
use lift::Lift;
use wasmtime::component::{Component, HasSelf, Linker};
use wasmtime::{Engine, Result, Store};
use wit::ctxgraph::plugin::{facts, policy, process, terms, tree};
use wit::exports::ctxgraph::plugin::language;

use crate::checks::is_inside;
use crate::fault::{Fault, quoted};
use crate::plugin::Manifest;
use crate::sandbox::State;

pub(crate) const VERSION: &str = "0.1.0";

mod wit {
    wasmtime::component::bindgen!({
        path: "../wit/0.1.0",
        world: "plugin",
        imports: { default: trappable },
    });
}

/// A plugin's answer, or its own reason for having none.
pub(crate) type Answer<T> = std::result::Result<T, String>;

/// A component whose imports are satisfied.
pub(crate) struct Linked(wit::PluginPre<State>);

impl Linked {
    pub(crate) fn new(component: &Component) -> Result<Self> {
        let mut linker = Linker::new(component.engine());
        wit::Plugin::add_to_linker::<State, HasSelf<State>>(&mut linker, |state| state)?;
        Ok(Self(wit::PluginPre::new(linker.instantiate_pre(component)?)?))
    }

    pub(crate) fn engine(&self) -> &Engine {
        self.0.engine()
    }

    pub(crate) fn start(&self, store: &mut Store<State>) -> Result<Guest> {
        let guest = Guest(self.0.instantiate(&mut *store)?);
        // A guest sets itself up in its first call, and no file should pay for that.
        guest.exports().call_name(store)?;
        Ok(guest)
    }
}

pub(crate) struct Guest(wit::Plugin);

impl Guest {
    pub(crate) fn manifest(&self, store: &mut Store<State>) -> Result<Manifest> {
        Ok(Manifest {
            name: self.exports().call_name(&mut *store)?,
            version: quoted(&self.exports().call_version(&mut *store)?),
            extensions: self.exports().call_extensions(store)?.lift(),
        })
    }

    pub(crate) fn policy(&self, store: &mut Store<State>) -> Result<Policy> {
        Ok(self.exports().call_get_policy(store)?.lift())
    }

    pub(crate) fn prelude(&self, store: &mut Store<State>) -> Result<Vec<Prelude>> {
        Ok(self.exports().call_get_prelude(store)?.lift())
    }

    pub(crate) fn extract(
        &self,
        store: &mut Store<State>,
        path: &str,
        text: &str,
    ) -> Result<Answer<Facts>> {
        Ok(self.exports().call_extract(store, path, text)?.map(Lift::lift))
    }

    pub(crate) fn locate(
        &self,
        store: &mut Store<State>,
        requests: &[ModuleRequest<'_>],
    ) -> Result<Answer<Vec<Located>>> {
        let lower = |request: &ModuleRequest<'_>| language::ModuleRequest {
            from: request.from.into(),
            specifier: request.specifier.into(),
        };
        let requests: Vec<_> = requests.iter().map(lower).collect();
        Ok(self.exports().call_locate(store, &requests)?.map(Lift::lift))
    }

    pub(crate) fn packages(
        &self,
        store: &mut Store<State>,
        paths: &[&str],
    ) -> Result<Answer<Vec<Option<String>>>> {
        let paths: Vec<String> = paths.iter().map(|&path| path.into()).collect();
        self.exports().call_packages(store, &paths)
    }

    fn exports(&self) -> &language::Guest {
        self.0.ctxgraph_plugin_language()
    }
}

/// A path that leaves the repository is simply not there, whatever the tree would make of it.
impl tree::Host for State {
    fn is_file(&mut self, path: String) -> Result<bool> {
        self.ask(&path, |tree| is_inside(&path) && tree.is_file(&path), |_| 0)
    }

    fn is_folder(&mut self, path: String) -> Result<bool> {
        let inside = path.is_empty() || is_inside(&path);
        self.ask(&path, |tree| inside && tree.is_folder(&path), |_| 0)
    }

    fn files_named(&mut self, name: String) -> Result<Vec<String>> {
        let size = |paths: &Vec<String>| paths.iter().map(String::len).sum();
        self.ask(&name, |tree| tree.files_named(&name), size)
    }

    fn read(&mut self, path: String) -> Result<Option<String>> {
        let size = |text: &Option<String>| text.as_ref().map_or(0, String::len);
        self.ask(&path, |tree| Some(is_inside(&path).then(|| tree.read(&path))??.to_string()), size)
    }
}

impl process::Host for State {
    fn abort(&mut self, message: String) -> Result<()> {
        Err(Fault::Crash(quoted(&message)).into())
    }
}

impl facts::Host for State {}
impl policy::Host for State {}
impl terms::Host for State {}
