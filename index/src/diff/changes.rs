//! Gathers, file by file, the definitions that were added, edited or deleted.

use std::collections::BTreeSet;
use std::sync::Arc;

use ctxgraph_core::facts::{Facts, SiteKind};
use ctxgraph_core::graph::{Graph, Node, NodeKind};
use rustc_hash::FxHashSet;

use super::broken::Losses;
use super::compare::Version;
use super::review::{Change, ChangeStatus};
use crate::{Result, Snapshot};

#[derive(Default)]
pub(super) struct Changes {
    /// What the reader is told. An added or deleted type stands for its members.
    pub listed: Vec<Change>,
    /// The added and edited nodes whose users are concerned.
    pub concerned: Vec<Node>,
    pub losses: Losses,
    /// The files that lost a definition or an export, or are gone.
    pub losers: BTreeSet<String>,
}

impl Changes {
    pub fn add_file(&mut self, now: &Snapshot, past: &Snapshot, path: &str) -> Result<()> {
        let (new_nodes, old_nodes) = (now.nodes_in(path)?, past.nodes_in(path)?);
        let (new_text, old_text) = (now.source(path)?, past.source(path)?);
        let new = Version::new(new_text.as_deref().unwrap_or_default(), &new_nodes);
        let old = Version::new(old_text.as_deref().unwrap_or_default(), &old_nodes);
        let mut changes = new.changes_from(&old);
        match (past.facts_and_links(path)?, new_nodes.first()) {
            (None, file) => self.listed.extend(file.map(|it| Change::new(it, ChangeStatus::Added))),
            (Some((facts, _)), Some(file)) => {
                self.compare_top_level(file, &facts, &old, &new);
                let kept = now.facts_and_links(path)?.unwrap_or_default().0;
                self.compare_exports(path, &facts, &kept);
            }
            (Some((facts, _)), None) => {
                changes.splice(
                    ..0,
                    old_nodes.first().map(|it| Change::new(it, ChangeStatus::Deleted)),
                );
                self.compare_exports(path, &facts, &Facts::default());
            }
        }
        for Change { status, symbol, .. } in &changes {
            if *status == ChangeStatus::Deleted {
                self.losers.insert(path.to_owned());
                self.losses.nodes.insert(symbol.key(), Arc::new(Node::clone(symbol)));
            } else {
                self.concerned.push(Node::clone(symbol));
            }
        }
        let whole = changes
            .iter()
            .filter(|it| matches!(it.status, ChangeStatus::Added | ChangeStatus::Deleted));
        let whole: FxHashSet<_> = whole.map(|it| it.symbol.qualified_name.clone()).collect();
        changes.retain(|Change { symbol, .. }| {
            let owner = symbol.qualified_name.rsplit_once('.').map(|(owner, _)| owner);
            symbol.kind == NodeKind::File || owner.is_none_or(|owner| !whole.contains(owner))
        });
        self.listed.extend(changes);
        Ok(())
    }

    /// Top-level code runs on import. New lines and different imports leave the importers alone.
    fn compare_top_level(&mut self, file: &Node, old_facts: &Facts, old: &Version, new: &Version) {
        if old.top_level().map(|(_, line)| line).eq(new.top_level().map(|(_, line)| line)) {
            return;
        }
        self.listed.push(Change::new(file, ChangeStatus::Changed));
        let imports = old_facts.sites.iter().filter(|site| site.kind == SiteKind::Import);
        let imports: FxHashSet<_> = imports.map(|site| site.position.line).collect();
        let kept: FxHashSet<_> = new.top_level().map(|(_, line)| line).collect();
        if old.top_level().any(|(number, line)| !imports.contains(&number) && !kept.contains(line))
        {
            self.concerned.push(file.clone());
        }
    }

    fn compare_exports(&mut self, path: &str, old: &Facts, new: &Facts) {
        let kept: FxHashSet<_> = exports(new).collect();
        let lost: Vec<_> = exports(old).filter(|name| !kept.contains(name)).collect();
        let wildcards = |facts: &Facts| facts.wildcards.iter().filter(|it| it.reexported).count();
        let lost_wildcard = wildcards(new) < wildcards(old);
        if lost_wildcard || !lost.is_empty() {
            self.losers.insert(path.to_owned());
        }
        self.losses.wildcard |= lost_wildcard;
        self.losses.exports.extend(lost.into_iter().map(str::to_owned));
    }
}

fn exports(facts: &Facts) -> impl Iterator<Item = &str> {
    facts.exports.iter().map(|export| facts.names.get(export.name))
}
