//! A compiled plugin with its idle instances, one for each thread that has called it.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ctxgraph_core::{LibraryFile, Policy, Prelude, Tree};
use wasmtime::component::Component;
use wasmtime::{Engine, Store};

use crate::checks;
use crate::contract::{self, Guest, Linked};
use crate::error::{Error, Result};
use crate::fault::{Fault, quoted};
use crate::limits::{Allowance, START_FUEL};
use crate::manifest::Manifest;
use crate::sandbox::Instance;
use crate::state::State;

pub(crate) struct Runner {
    engine: Engine,
    linked: Linked,
    idle: Mutex<Vec<Instance>>,
    pub(crate) manifest: Manifest,
    pub(crate) policy: Policy,
    pub(crate) prelude: Vec<Prelude>,
    pub(crate) libraries: Vec<LibraryFile>,
}

impl Runner {
    /// Starts the component that was compiled from `path`, and has it describe itself.
    pub(crate) fn new(component: &Component, path: &Path) -> Result<Self> {
        let linked = contract::link(component).map_err(|error| {
            let cause = quoted(&format!("{error:#}"));
            Error::unusable(path, format!("it does not fit the plugin interface ({cause})"))
        })?;
        let failed = |fault| Error::unusable(path, format!("as it started, it {fault}"));
        let engine = component.engine().clone();
        let mut instance = Instance::start(&engine, &linked).map_err(failed)?;
        let (described, _) = instance.call(Allowance::START, None, |guest, store| {
            let (manifest, policy) = (guest.manifest(store)?, guest.policy(store)?);
            Ok((manifest, policy, guest.prelude(store)?, guest.libraries(store)?))
        });
        let (manifest, policy, prelude, libraries) = described.map_err(failed)?;
        checks::manifest(&manifest).map_err(|reason| Error::unusable(path, reason))?;
        let idle = Mutex::new(vec![instance]);
        Ok(Self { engine, linked, idle, manifest, policy, prelude, libraries })
    }

    /// Whether this is one of the plugin's own preludes or stubs.
    pub(crate) fn brought(&self, path: &str, text: &str) -> bool {
        self.prelude.iter().any(|one| one.path == path && one.text == text)
            || self.libraries.iter().any(|one| one.path == path && one.text == text)
    }

    /// Makes one call. It also tells the fuel used, with that of any instance that is lost.
    pub(crate) fn call<T>(
        &self,
        allowance: Allowance,
        tree: Option<&dyn Tree>,
        call: impl FnOnce(&dyn Guest, &mut Store<State>) -> wasmtime::Result<T>,
    ) -> (std::result::Result<T, Fault>, u64) {
        let idle = lock(&self.idle).pop();
        let mut instance =
            match idle.map_or_else(|| Instance::start(&self.engine, &self.linked), Ok) {
                Ok(instance) => instance,
                Err(fault) => return (Err(fault), START_FUEL),
            };
        let (result, used) = instance.call(allowance, tree, call);
        if result.is_err() || instance.is_bloated() {
            return (result, used + instance.start_fuel);
        }
        lock(&self.idle).push(instance);
        (result, used)
    }
}

/// No lock is held while anything could panic halfway through a change.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
