//! One running instance of a plugin, and the bounds on each call into it.
//!
//! A fault leaves an instance in an unknown state, so it must not be called again.

use std::ptr::NonNull;

use ctxgraph_core::Tree;
use wasmtime::{Engine, Store};

use crate::contract::{Guest, Linked};
use crate::fault::Fault;
use crate::limits::{Allowance, KEPT_MEMORY, MIB, OVERDRAFT, STACK};
use crate::state::{LentTree, State};

pub(crate) struct Instance {
    store: Store<State>,
    guest: Box<dyn Guest>,
    /// What it would cost to replace it.
    pub(crate) start_fuel: u64,
}

impl Instance {
    pub(crate) fn start(engine: &Engine, linked: &Linked) -> Result<Self, Fault> {
        let mut store = Store::new(engine, State::default());
        store.limiter(|state| state);
        let (guest, start_fuel) = bounded(&mut store, Allowance::START, linked);
        Ok(Self { store, guest: guest?, start_fuel })
    }

    /// Makes one call, during which the plugin can see `tree`. It also tells the fuel used.
    pub(crate) fn call<T>(
        &mut self,
        allowance: Allowance,
        tree: Option<&dyn Tree>,
        call: impl FnOnce(&dyn Guest, &mut Store<State>) -> wasmtime::Result<T>,
    ) -> (Result<T, Fault>, u64) {
        // SAFETY: only the lifetime changes. The pointer is followed only while the guest runs,
        // the guest runs only below this function, and every call sets it afresh.
        let erase = |tree| unsafe {
            std::mem::transmute::<NonNull<dyn Tree + '_>, NonNull<dyn Tree>>(NonNull::from(tree))
        };
        self.store.data_mut().tree = tree.map(|tree| LentTree(erase(tree)));
        let outcome = bounded(&mut self.store, allowance, |store| call(&*self.guest, store));
        self.store.data_mut().tree = None;
        outcome
    }

    pub(crate) fn is_bloated(&self) -> bool {
        self.store.data().memory > KEPT_MEMORY
    }
}

fn bounded<T>(
    store: &mut Store<State>,
    allowance: Allowance,
    call: impl FnOnce(&mut Store<State>) -> wasmtime::Result<T>,
) -> (Result<T, Fault>, u64) {
    let fuel = allowance.fuel + OVERDRAFT;
    store.set_hostcall_fuel(allowance.result);
    store.data_mut().answer_fuel = fuel;
    // The guest runs on this thread's stack, which must outlast the guest's limit.
    let result = stacker::maybe_grow(STACK + MIB, STACK + 2 * MIB, || {
        store.set_fuel(fuel)?;
        call(store)
    });
    let used = 2 * fuel - store.get_fuel().unwrap_or(0) - store.data().answer_fuel;
    (result.map_err(Fault::from), used)
}
