//! One running instance of a plugin, and the bounds on each call into it.
//!
//! A fault leaves an instance in an unknown state, so it must not be called again.

use std::ptr::NonNull;

use ctxgraph_core::Tree;
use wasmtime::{ResourceLimiter, Store};

use crate::fault::Fault;
use crate::limits::{self, Allowance, KEPT_MEMORY, MEMORY, MIB, OVERDRAFT, STACK, TABLE_ELEMENTS};
use crate::v0_1::{Guest, Linked};

pub(crate) struct Instance {
    store: Store<State>,
    guest: Guest,
    /// What it would cost to replace it.
    pub(crate) start_fuel: u64,
}

impl Instance {
    pub(crate) fn start(linked: &Linked) -> Result<Self, Fault> {
        let mut store = Store::new(linked.engine(), State::default());
        store.limiter(|state| state);
        let (guest, start_fuel) =
            bounded(&mut store, Allowance::START, |store| linked.start(store));
        Ok(Self { store, guest: guest?, start_fuel })
    }

    /// Makes one call, during which the plugin can see `tree`. It also tells the fuel used.
    pub(crate) fn call<T>(
        &mut self,
        allowance: Allowance,
        tree: Option<&dyn Tree>,
        call: impl FnOnce(&Guest, &mut Store<State>) -> wasmtime::Result<T>,
    ) -> (Result<T, Fault>, u64) {
        // SAFETY: only the lifetime changes. The pointer is followed only while the guest runs,
        // the guest runs only below this function, and every call sets it afresh.
        let erase = |tree| unsafe {
            std::mem::transmute::<NonNull<dyn Tree + '_>, NonNull<dyn Tree>>(NonNull::from(tree))
        };
        self.store.data_mut().tree = tree.map(|tree| LentTree(erase(tree)));
        let outcome = bounded(&mut self.store, allowance, |store| call(&self.guest, store));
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

/// What the host keeps for one instance.
#[derive(Default)]
pub(crate) struct State {
    tree: Option<LentTree>,
    /// What is left for the host's own work on the guest's behalf.
    answer_fuel: u64,
    memory: usize,
    table_elements: usize,
}

struct LentTree(NonNull<dyn Tree>);

// SAFETY: it is set and followed within one call, on one thread.
unsafe impl Send for LentTree {}

impl State {
    /// Puts a question to the repository. `size` measures the answer.
    pub(crate) fn ask<T>(
        &mut self,
        subject: &str,
        question: impl FnOnce(&dyn Tree) -> T,
        size: impl FnOnce(&T) -> usize,
    ) -> wasmtime::Result<T> {
        let tree = self.tree.as_ref().ok_or(Fault::Untimely)?;
        // SAFETY: `Instance::call` holds the borrow behind the pointer until the guest returns.
        let answer = question(unsafe { tree.0.as_ref() });
        let cost = limits::cost_of_answer(subject.len() + size(&answer));
        self.answer_fuel = self.answer_fuel.checked_sub(cost).ok_or(Fault::Fuel)?;
        Ok(answer)
    }
}

/// A component may have many memories and tables, so the limits are on their sums.
impl ResourceLimiter for State {
    fn memory_growing(
        &mut self,
        from: usize,
        to: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        grow(&mut self.memory, to.saturating_sub(from), MEMORY)
    }

    fn table_growing(
        &mut self,
        from: usize,
        to: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        grow(&mut self.table_elements, to.saturating_sub(from), TABLE_ELEMENTS)
    }

    fn instances(&self) -> usize {
        64
    }

    /// Each reserves gigabytes of address space.
    fn memories(&self) -> usize {
        4
    }
}

fn grow(total: &mut usize, by: usize, limit: usize) -> wasmtime::Result<bool> {
    *total = total.saturating_add(by);
    if *total > limit { Err(Fault::Memory.into()) } else { Ok(true) }
}
