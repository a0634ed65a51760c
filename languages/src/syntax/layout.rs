//! Says what the words of a file are that have no site: prose, strings and local names. It also
//! marks the sites that write.
//!
//! An answer passes over a line on the strength of this, so whatever is in doubt is left out.

use std::hash::Hash;
use std::ops::Range;

use ctxgraph_core::facts::{FactsBuilder, Position, RegionKind, SiteKind};
use rustc_hash::FxHashSet;

use super::flat::{Tree, Vocabulary};

/// What a language finds in a file, by byte. `Variable` tells its local variables apart.
pub(crate) struct Layout<Variable> {
    regions: Vec<(RegionKind, Range<usize>)>,
    locals: Vec<(usize, Option<Variable>)>,
    writes: Vec<usize>,
}

impl<Variable> Default for Layout<Variable> {
    fn default() -> Self {
        Self { regions: Vec::new(), locals: Vec::new(), writes: Vec::new() }
    }
}

impl<Variable: Copy + Eq + Hash> Layout<Variable> {
    pub(crate) fn region(&mut self, kind: RegionKind, bytes: Range<usize>) {
        self.regions.push((kind, bytes));
    }

    /// The text of a string that has code in it: all of `whole` but the `holes`, which are in order.
    pub(crate) fn text_around(
        &mut self,
        whole: Range<usize>,
        holes: impl Iterator<Item = Range<usize>>,
    ) {
        let mut start = whole.start;
        for hole in holes.chain(std::iter::once(whole.end..whole.end)) {
            self.region(RegionKind::Text, start..hole.start);
            start = hole.end;
        }
    }

    /// One place where a local variable is named.
    pub(crate) fn variable(&mut self, at: usize, variable: Variable) {
        self.locals.push((at, Some(variable)));
    }

    /// A word that can mean no definition wherever else it stands: a label, say.
    pub(crate) fn local(&mut self, at: usize) {
        self.locals.push((at, None));
    }

    /// A name that is assigned, changed in place or deleted.
    pub(crate) fn write(&mut self, at: usize) {
        self.writes.push(at);
    }

    /// Adds all this, and the tree's own prose and keywords, to facts that are otherwise complete.
    pub(crate) fn finish<V: Vocabulary>(mut self, tree: &Tree<'_, V>, facts: &mut FactsBuilder) {
        let prose = tree.prose.iter().map(|bytes| (RegionKind::Prose, bytes.clone()));
        for (kind, bytes) in prose.chain(std::mem::take(&mut self.regions)) {
            let text = tree.text().get(bytes.clone()).unwrap_or_default();
            if text.contains(|c: char| c.is_alphanumeric() || c == '_') {
                facts.region(kind, tree.position(bytes.start), tree.position(bytes.end));
            }
        }
        self.locals.extend(tree.keywords.iter().map(|&at| (at, None)));
        self.add_locals(tree, facts);

        let writes: FxHashSet<Position> = self.writes.iter().map(|&at| tree.position(at)).collect();
        for index in 0..facts.facts().sites.len() {
            let site = facts.site_mut(index);
            site.writes |= matches!(site.kind, SiteKind::Value | SiteKind::Key)
                && writes.contains(&site.position);
        }
    }

    /// After `const retry = () => {}` in a function, `retry` is a local variable and also a
    /// definition that has a node. No use of such a variable counts as a local.
    fn add_locals<V: Vocabulary>(&mut self, tree: &Tree<'_, V>, facts: &mut FactsBuilder) {
        let nodes = facts.facts().defs.iter().filter(|def| def.has_node());
        let defined: FxHashSet<usize> = nodes.filter_map(|def| tree.byte(def.span.name)).collect();
        let defining = self.locals.iter().filter(|(at, _)| defined.contains(at));
        let definitions: FxHashSet<Variable> = defining.filter_map(|&(_, of)| of).collect();
        self.locals.retain(|(at, of)| match of {
            Some(variable) => !definitions.contains(variable),
            None => !defined.contains(at),
        });
        self.locals.sort_unstable_by_key(|&(at, _)| at);
        self.locals.dedup_by_key(|&mut (at, _)| at);
        self.locals.iter().for_each(|&(at, _)| facts.local(tree.position(at)));
    }
}

/// Where `part` starts in `text`, if it is a slice of it.
pub(crate) fn offset_in(text: &str, part: &str) -> Option<usize> {
    part.as_ptr().addr().checked_sub(text.as_ptr().addr()).filter(|&at| at <= text.len())
}
