//! The files that are not in the graph, or not whole, as text.

use ctxgraph_core::answer::{List, Unread};
use ctxgraph_core::facts::Damage;
use ctxgraph_index::{DamagedFile, Gaps, SkippedFile};

use crate::output::{Answer, Text, count};

impl Answer for Gaps {
    /// The first few of each list, for the end of a build's report.
    fn write(&self, text: &mut Text) {
        let Self { skipped, damaged, unread, .. } = self;
        if !skipped.is_empty() {
            text.caution(format_args!("Skipped {}", count(skipped.total, "file"))).end();
            skipped.items.iter().for_each(|file| write_skipped(file, text));
        }
        if !damaged.is_empty() {
            text.caution(format_args!("Indexed {} in part", count(damaged.total, "file"))).end();
            damaged.items.iter().for_each(|file| write_damaged(file, text, damaged.max));
        }
        if skipped.items.len() < skipped.total || damaged.items.len() < damaged.total {
            text.dim("... `ctxgraph info --skipped` lists the rest").end();
        }
        text.unread(unread);
    }
}

impl Text {
    pub fn unread(&mut self, unread: &[Unread]) {
        for sentence in Unread::sentences(unread).into_iter().chain(super::ready::hint(unread)) {
            self.caution(sentence).end();
        }
    }
}

pub fn write_skipped(file: &SkippedFile, text: &mut Text) {
    text.plain("  ").path(&file.path).plain("  ").line(&file.reason);
}

pub fn write_damaged(file: &DamagedFile, text: &mut Text, max: usize) {
    text.plain("  ").path(&file.path).plain(if file.regions.is_empty() {
        "  "
    } else {
        "  syntax error at "
    });
    text.inline(&List::<&Damage>::aside(&file.regions, max), |text, region| {
        text.number(region.line);
        if region.end_line > region.line {
            text.plain('-').number(region.end_line);
        }
    });
    if let Some(cause) = &file.cause {
        text.plain(if file.regions.is_empty() { "" } else { ": " }).plain(cause);
    }
    text.end();
}
