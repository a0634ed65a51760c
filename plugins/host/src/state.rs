//! What the host keeps for one instance: how much it has used, and its view of the repository.

use std::ptr::NonNull;
use std::sync::Arc;

use ctxgraph_core::Tree;
use wasmtime::ResourceLimiter;

use crate::checks::is_inside;
use crate::fault::{Fault, quoted};
use crate::limits::{self, MEMORY, TABLE_ELEMENTS};

#[derive(Default)]
pub(crate) struct State {
    pub(crate) tree: Option<LentTree>,
    /// What is left for the host's own work on the guest's behalf.
    pub(crate) answer_fuel: u64,
    pub(crate) memory: usize,
    table_elements: usize,
}

pub(crate) struct LentTree(pub(crate) NonNull<dyn Tree>);

// SAFETY: it is set and followed within one call, on one thread.
unsafe impl Send for LentTree {}

/// A path that leaves the repository is simply not there, whatever the tree would make of it.
impl State {
    pub(crate) fn has_file(&mut self, path: &str) -> wasmtime::Result<bool> {
        self.ask(path, |tree| is_inside(path) && tree.is_file(path), |_| 0)
    }

    pub(crate) fn has_folder(&mut self, path: &str) -> wasmtime::Result<bool> {
        let inside = path.is_empty() || is_inside(path);
        self.ask(path, |tree| inside && tree.is_folder(path), |_| 0)
    }

    pub(crate) fn find_named(&mut self, name: &str) -> wasmtime::Result<Vec<String>> {
        self.ask(name, |tree| tree.files_named(name), |paths| total_length(paths))
    }

    pub(crate) fn find_below(&mut self, folder: &str) -> wasmtime::Result<Vec<String>> {
        let inside = folder.is_empty() || is_inside(folder);
        let list = |tree: &dyn Tree| if inside { tree.files_below(folder) } else { Vec::new() };
        self.ask(folder, list, |paths| total_length(paths))
    }

    pub(crate) fn read_file(
        &mut self,
        path: &str,
        read: impl FnOnce(&dyn Tree) -> Option<Arc<str>>,
    ) -> wasmtime::Result<Option<String>> {
        let size = |text: &Option<String>| text.as_ref().map_or(0, String::len);
        self.ask(path, |tree| Some(is_inside(path).then(|| read(tree))??.to_string()), size)
    }

    pub(crate) fn follow_links(&mut self, path: &str) -> wasmtime::Result<String> {
        let real =
            |tree: &dyn Tree| if is_inside(path) { tree.real_path(path) } else { path.into() };
        self.ask(path, real, String::len)
    }

    pub(crate) fn report_manifest(
        &mut self,
        path: &str,
        line: u32,
        message: &str,
    ) -> wasmtime::Result<()> {
        let report =
            |tree: &dyn Tree| is_inside(path).then(|| tree.report(path, line, &quoted(message)));
        self.ask(path, report, |_| message.len()).map(drop)
    }

    /// Puts a question to the repository. `size` measures the answer.
    fn ask<T>(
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

fn total_length(paths: &[String]) -> usize {
    paths.iter().map(String::len).sum()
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
