//! What code outside the repository may import.
//!
//! A module is a **front** if no program of the repository loads it, if no other module imports it, or
//! if it is the topmost `index` or `__init__` of a published package. What a front exports is public,
//! whether it defines it or passes it on, and so are the visible members of a public type.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{is_hidden, owner};
use crate::answer::codebase::Codebase;
use crate::answer::error::Result;
use crate::answer::modules::Modules;
use crate::answer::overview::speaks_for_its_folder;
use crate::facts::{DefId, Facts, SiteKind, Term, TermId};
use crate::graph::{Direction, EdgeKind, Node, NodeFlags, NodeKey, NodeKind};

pub(super) struct Fronts<'m> {
    modules: &'m Modules,
    is_front: Vec<bool>,
    /// For each module, whether a program starts there.
    is_start: Vec<bool>,
    /// The fronts through which outside code comes in, and which may pass on what others define.
    doors: FxHashSet<NodeKey>,
}

impl<'m> Fronts<'m> {
    pub(super) fn find(codebase: &dyn Codebase, modules: &'m Modules) -> Result<Self> {
        let mut is_start = vec![false; modules.all.len()];
        let mut has_main = is_start.clone();
        for (module, start) in modules.entry_points(codebase)? {
            is_start[module] = true;
            has_main[module] |= start.kind != NodeKind::File;
        }
        codebase.each_node(&mut |node| {
            if node.kind == NodeKind::Route && !node.flags.contains(NodeFlags::IN_TESTS) {
                modules.number_of(&node.path).into_iter().for_each(|it| is_start[it] = true);
            }
        })?;
        let loaded = modules.loaded_by((0..is_start.len()).filter(|&it| is_start[it]));

        let mut tops: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
        let mut due = Vec::new();
        for (number, module) in modules.all.iter().enumerate() {
            let (node, is_test) = (&module.node, module.node.flags.contains(NodeFlags::IN_TESTS));
            due.extend((!module.is_imported && !has_main[number] && !is_test).then_some(number));
            if let Some(package) = node.package.as_deref()
                && speaks_for_its_folder(&node.name)
            {
                let own = (node.path.matches('/').count(), number);
                tops.entry(package).and_modify(|top| *top = own.min(*top)).or_insert(own);
            }
        }
        due.extend(tops.values().map(|top| top.1));

        let mut is_front: Vec<bool> = loaded.iter().map(|loaded| !loaded).collect();
        let mut doors = FxHashSet::default();
        while let Some(number) = due.pop() {
            let module = &modules.all[number];
            is_front[number] = true;
            if !doors.insert(module.node.key()) || module.imports.is_empty() {
                continue;
            }
            // `export * from "./cart"` makes that module a front too.
            let Some(facts) = codebase.facts(&module.node.path)? else { continue };
            let passed_on = facts.wildcards.iter().filter(|it| it.reexported).map(|it| it.from);
            let named = facts.exports.iter().filter(|_| speaks_for_its_folder(&module.node.name));
            let passed_on: FxHashSet<_> = passed_on.chain(named.map(|it| it.term)).collect();
            let sites = facts.sites.iter().filter(|site| {
                site.kind == SiteKind::Import
                    && (site.exports || passed_on.contains(&site.term))
                    && matches!(facts.terms[site.term.index()], Term::Module(_))
            });
            let lines: FxHashSet<u32> = sites.map(|site| site.position.line).collect();
            let whole =
                module.imports.iter().filter(|it| it.lines.iter().any(|l| lines.contains(l)));
            due.extend(whole.map(|import| import.target));
        }
        Ok(Self { modules, is_front, is_start, doors })
    }

    /// Whether nothing imports a file, not even a test, and no program starts there.
    pub(super) fn is_left_alone(&self, file: &Node) -> bool {
        self.modules.number_of(&file.path).is_some_and(|number| {
            let module = &self.modules.all[number];
            module.node.kind == NodeKind::File
                && !module.is_imported
                && !self.is_start[number]
                && !speaks_for_its_folder(&file.name)
        })
    }

    /// Whether a definition is public.
    pub(super) fn offer(
        &self,
        codebase: &dyn Codebase,
        node: &Node,
        facts: &Facts,
        def: DefId,
    ) -> Result<bool> {
        let Some(owner) = owner(codebase, node)? else {
            return Ok(is_exported(facts, def)
                && !node.flags.contains(NodeFlags::SEALED)
                && (self.is_in_front(node) || is_loaded_by_name(codebase, &node.path)?));
        };
        if is_hidden(node) {
            return Ok(false);
        }
        let uses = codebase.edges(owner.key(), Direction::Incoming)?;
        let mut passed_on = false;
        for edge in uses.iter().filter(|it| it.kind == EdgeKind::References) {
            let door = Some(edge.source).filter(|file| self.doors.contains(file));
            let Some(door) = door.map(|door| codebase.node(door)).transpose()?.flatten() else {
                continue;
            };
            // In some languages any import is an export too, so only a file that is there to
            // pass names on counts.
            let Some(facts) = codebase.facts(&door.path)? else { continue };
            let is_barrel = facts.defs.is_empty() && self.is_left_alone(&door);
            passed_on |= (is_barrel || speaks_for_its_folder(&door.name))
                && facts.exports.iter().any(|it| facts.names.get(it.name) == owner.name);
        }
        Ok(passed_on || self.is_in_front(&owner))
    }

    fn is_in_front(&self, node: &Node) -> bool {
        self.modules.number_of(&node.path).is_some_and(|number| self.is_front[number])
    }
}

/// Whether production code names a file in a string, as in `include("shop.urls")`. Whatever loads it
/// may then read any of its exports.
fn is_loaded_by_name(codebase: &dyn Codebase, path: &str) -> Result<bool> {
    for edge in codebase.edges(NodeKey::of_file(path), Direction::Incoming)? {
        let file = if edge.kind == EdgeKind::Imports { codebase.node(edge.source)? } else { None };
        let Some(file) = file.filter(|it| !it.flags.contains(NodeFlags::IN_TESTS)) else {
            continue;
        };
        let quotes = codebase.facts(&file.path)?.map(|facts| facts.quotes).unwrap_or_default();
        if quotes.iter().any(|quote| edge.lines.contains(&quote.position.line)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether other modules are meant to see it. A name that a wildcard leaves out is private, unless
/// it is not the definition's own, as `default` is not.
fn is_exported(facts: &Facts, def: DefId) -> bool {
    let name = facts.defs[def.index()].name;
    let is_it = |term: TermId| match facts.terms[term.index()] {
        Term::Def(named) => named == def,
        Term::Binding(binding) => facts.bindings[binding.index()].name == name,
        _ => false,
    };
    facts.module_value.is_some_and(is_it)
        || facts.names.get(name) == "default"
        || facts
            .exports
            .iter()
            .any(|export| if export.name == name { export.wildcard } else { is_it(export.term) })
}

/// The definitions that have a node, by the line and column of their names.
pub(super) fn by_position(facts: &Facts) -> FxHashMap<(u32, u32), DefId> {
    let defs = (0..).map(DefId::new).zip(&facts.defs).filter(|(_, def)| def.has_node());
    defs.map(|(id, def)| ((def.span.name.line, def.span.name.column), id)).collect()
}
