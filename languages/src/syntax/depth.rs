//! Keeps an extractor that recurses from overflowing its stack.

use ctxgraph_core::LanguageError;

use super::{MAX_DEPTH, too_deep};

/// How deep in the syntax an extractor is.
#[derive(Default)]
pub(crate) struct Depth {
    levels: u32,
    was_too_deep: bool,
}

impl Depth {
    /// Runs one level deeper, unless that is too deep or was before: such a file is refused anyway.
    /// `of` finds the extractor's depth.
    pub(crate) fn nested<Extractor, T>(
        extractor: &mut Extractor,
        of: impl Fn(&mut Extractor) -> &mut Self,
        run: impl FnOnce(&mut Extractor) -> T,
    ) -> Option<T> {
        let depth = of(extractor);
        depth.was_too_deep |= depth.levels >= MAX_DEPTH;
        if depth.was_too_deep {
            return None;
        }
        depth.levels += 1;
        let result = run(extractor);
        of(extractor).levels -= 1;
        Some(result)
    }

    /// Refuses the file if some of it was left out.
    pub(crate) fn check(&self) -> Result<(), LanguageError> {
        if self.was_too_deep { Err(too_deep()) } else { Ok(()) }
    }
}
