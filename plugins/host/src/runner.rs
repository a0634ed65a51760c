//! A compiled plugin with its idle instances, one for each thread that has called it.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ctxgraph_core::{Policy, Prelude, Tree};
use wasmtime::Store;
use wasmtime::component::Component;

use crate::checks;
use crate::error::{Error, Result};
use crate::fault::{Fault, quoted};
use crate::limits::{Allowance, START_FUEL};
use crate::plugin::Manifest;
use crate::sandbox::{Instance, State};
use crate::v0_1::{Guest, Linked};

pub(crate) struct Runner {
    linked: Linked,
    idle: Mutex<Vec<Instance>>,
    pub(crate) manifest: Manifest,
    pub(crate) policy: Policy,
    pub(crate) prelude: Vec<Prelude>,
}

impl Runner {
    /// Starts the component that was compiled from `path`, and has it describe itself.
    pub(crate) fn new(component: &Component, path: &Path) -> Result<Self> {
        let linked = Linked::new(component).map_err(|error| {
            let cause = quoted(&format!("{error:#}"));
            Error::unusable(path, format!("it does not fit the plugin interface ({cause})"))
        })?;
        let failed = |fault| Error::unusable(path, format!("as it started, it {fault}"));
        let mut instance = Instance::start(&linked).map_err(failed)?;
        let (described, _) = instance.call(Allowance::START, None, |guest, store| {
            Ok((guest.manifest(store)?, guest.policy(store)?, guest.prelude(store)?))
        });
        let (manifest, policy, prelude) = described.map_err(failed)?;
        checks::manifest(&manifest).map_err(|reason| Error::unusable(path, reason))?;
        Ok(Self { linked, idle: Mutex::new(vec![instance]), manifest, policy, prelude })
    }

    /// Makes one call. It also tells the fuel used, with that of any instance that is lost.
    pub(crate) fn call<T>(
        &self,
        allowance: Allowance,
        tree: Option<&dyn Tree>,
        call: impl FnOnce(&Guest, &mut Store<State>) -> wasmtime::Result<T>,
    ) -> (std::result::Result<T, Fault>, u64) {
        let idle = lock(&self.idle).pop();
        let mut instance = match idle.map_or_else(|| Instance::start(&self.linked), Ok) {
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
