//! Lays an editor's buffers over a snapshot, and does again only what a keystroke has changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::mentions::texts::read_text;
use crate::{Overlay, Result, Snapshot};

/// Keeps the last overlay, and with it a snapshot. Drop it when the editor has been idle for a while.
#[derive(Default)]
pub struct Unsaved {
    last: Option<Laid>,
}

struct Laid {
    /// That of the snapshot below.
    revision: u64,
    snapshot: Snapshot,
    /// By path, with whether the text had to be laid over the file.
    buffers: BTreeMap<String, (Arc<str>, bool)>,
}

impl Unsaved {
    /// The graph as it would be if these buffers were saved. Their paths start at the root.
    pub fn over(
        &mut self,
        saved: Snapshot,
        buffers: &BTreeMap<String, Arc<str>>,
    ) -> Result<&Snapshot> {
        let revision = saved.view().revision();
        let still_holds = |last: &Laid| {
            let mut laid = last.buffers.iter().filter(|(_, (_, is_laid))| *is_laid);
            last.revision == revision && laid.all(|(path, _)| buffers.contains_key(path))
        };
        let last = self.last.take().filter(still_holds);
        let mut next = last.unwrap_or(Laid { revision, snapshot: saved, buffers: BTreeMap::new() });
        next.buffers.retain(|path, _| buffers.contains_key(path));

        let mut overlay = Overlay::new();
        for (path, text) in buffers {
            let known = next.buffers.get(path);
            if known.is_some_and(|(known, _)| Arc::ptr_eq(known, text)) {
                continue;
            }
            let plain = with_plain_line_ends(text);
            let differs = !is_held(&next.snapshot, path, &plain)?;
            if differs {
                overlay.set_text(path, &plain);
            }
            let is_laid = differs || known.is_some_and(|(_, is_laid)| *is_laid);
            next.buffers.insert(path.clone(), (Arc::clone(text), is_laid));
        }
        if overlay.paths().next().is_some() {
            next.snapshot = next.snapshot.with_overlay(&overlay)?;
        }
        Ok(&self.last.insert(next).snapshot)
    }
}

/// An editor ends a line at a lone `\r` too, wherever it stands.
fn with_plain_line_ends(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Whether the snapshot has this text for the file already. If so, its exact edges stay.
fn is_held(snapshot: &Snapshot, path: &str, text: &str) -> Result<bool> {
    let held = match snapshot.source(path) {
        Ok(None) => {
            let config = &snapshot.settings()?.config;
            read_text(snapshot.root(), snapshot.overlay(), config, path).1.ok().flatten()
        }
        source => source.ok().flatten(),
    };
    Ok(held.is_some_and(|held| held == text))
}
