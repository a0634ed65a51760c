//! What a plugin may use. `docs/plugins.md` gives the same figures.
//!
//! Work is counted in fuel, about one unit for each instruction, so that a file passes or fails
//! alike on every machine.

pub(crate) const MIB: usize = 1 << 20;

pub(crate) const FILE_SIZE: usize = 64 * MIB;
pub(crate) const MEMORY: usize = 256 * MIB;
/// An instance that has grown past this is not used again, since its memory cannot shrink.
pub(crate) const KEPT_MEMORY: usize = 64 * MIB;
pub(crate) const TABLE_ELEMENTS: usize = 1 << 20;
pub(crate) const STACK: usize = 2 * MIB;

/// For starting an instance, where a plugin may compile its queries.
pub(crate) const START_FUEL: u64 = 20_000_000_000;
/// What one call may use beyond its [`Allowance`].
pub(crate) const OVERDRAFT: u64 = 2_000_000_000;
/// What all the calls of a run may use beyond their allowances.
pub(crate) const RESERVE: u64 = 100_000_000_000;
pub(crate) const FAULTS_IN_A_ROW: u32 = 5;

/// What a call is entitled to, in proportion to its input.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub(crate) fuel: u64,
    /// The size of its result, in bytes.
    pub(crate) result: usize,
}

impl Allowance {
    pub(crate) const START: Self = Self { fuel: START_FUEL - OVERDRAFT, result: 16 * MIB };

    pub(crate) fn for_text(bytes: usize) -> Self {
        let result = bytes.saturating_mul(256).saturating_add(4 * MIB).min(MEMORY);
        Self { fuel: 10_000_000 + 20_000 * bytes as u64, result }
    }

    pub(crate) fn for_questions(count: usize) -> Self {
        Self { fuel: 10_000_000 + 1_000_000 * count as u64, result: 4 * MIB + 1024 * count }
    }
}

/// The fuel that the host's answer to a question about the repository stands for.
pub(crate) fn cost_of_answer(bytes: usize) -> u64 {
    10_000 + 4 * bytes as u64
}
