//! `cycles`: the modules that import each other in a circle.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::codebase::{Codebase, unread_if};
use super::error::Result;
use super::excerpt::Excerpts;
use super::find::Finder;
use super::list::List;
use super::modules::{Modules, is_within};
use super::question::Question;
use super::unread::Unread;
use crate::facts::{DefKind, Facts, SiteKind};

/// Up to this length each module's shortest cycle is sought. Past it a module is shown only once,
/// or one long ring would be walked from each of its modules.
const SHORT: usize = 8;

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Cycles {
    /// Smallest first. Each module that lies on any cycle is in one of them.
    pub cycles: List<Cycle>,
    /// How many modules lie on a cycle.
    pub modules: usize,
    /// How many more do if the imports that do not run as a module loads count too.
    pub modules_left_out: usize,
    /// The source files that no language has read, if nothing was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Cycle {
    pub imports: Vec<CycleImport>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CycleImport {
    pub path: String,
    pub line: u32,
    pub text: String,
    /// The path of the file or package that it imports.
    pub target: String,
    pub when: ImportTime,
}

/// When an import runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ImportTime {
    /// As its file loads.
    Load,
    /// When the function around it is called, or when a library reads the string that names it.
    Later,
    /// It is there only for types.
    Never,
}

/// For each module, its earliest import of each other one: when it runs, its file, and its line.
type Imports = Vec<BTreeMap<usize, (ImportTime, usize, u32)>>;

/// The cycles that pass through a file or folder; an empty target is the root. With `all`, the
/// imports count that are only for types or lie inside functions.
pub fn cycles(codebase: &dyn Codebase, question: &Question, all: bool) -> Result<Cycles> {
    let place = Finder::new(codebase, question).path()?;
    let modules = Modules::read(codebase)?;
    let is_asked = |&number: &usize| {
        modules.all[number].files.iter().any(|file| is_within(&file.path, &place))
    };
    let mut imports = on_cycles(imports_of(codebase, &modules)?);
    let count = |imports: &Imports| {
        (0..imports.len()).filter(|&it| !imports[it].is_empty()).filter(is_asked).count()
    };
    let on_any = count(&imports);
    if !all {
        imports.iter_mut().for_each(|of| of.retain(|_, import| import.0 == ImportTime::Load));
        imports = on_cycles(imports);
    }
    let rings = shortest_rings(&imports, (0..imports.len()).filter(is_asked).collect());
    let mut excerpts = Excerpts::new(codebase);
    let cycles = List::<Vec<usize>>::new(rings, question.max).map(|ring| {
        let steps = ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| {
            let (when, file, line) = imports[from][&to];
            let path = modules.all[from].files[file].path.clone();
            let text = excerpts.line(&path, line, 0).unwrap_or_default();
            CycleImport { path, line, text, target: modules.all[to].node.path.clone(), when }
        });
        Cycle { imports: steps.collect() }
    });
    let (modules, unread) = (count(&imports), unread_if(cycles.is_empty(), codebase));
    Ok(Cycles { cycles, modules, modules_left_out: on_any - modules, unread })
}

/// Facts are costly to read, so only those of the files on some cycle are.
fn imports_of(codebase: &dyn Codebase, modules: &Modules) -> Result<Imports> {
    let untimed = modules.all.iter().map(|module| {
        module.imports.iter().map(|import| (import.target, (ImportTime::Load, 0, 0))).collect()
    });
    let mut timed = Imports::new();
    for (module, wanted) in modules.all.iter().zip(on_cycles(untimed.collect())) {
        let mut own = BTreeMap::new();
        let mut times = FxHashMap::default();
        // The tests of a package may import what imports the package.
        let is_package = module.node != module.files[0];
        for import in module.imports.iter().filter(|import| wanted.contains_key(&import.target)) {
            if is_package && module.is_in_tests(import) {
                continue;
            }
            if let Entry::Vacant(unread) = times.entry(import.file) {
                let facts = codebase.facts(&module.files[import.file].path)?;
                unread.insert(facts.as_ref().map(times_by_line).unwrap_or_default());
            }
            // Of an import on several lines, the last tells the most: `} from "./cart"`.
            for &line in
                import.lines.chunk_by(|a, b| a.abs_diff(*b) <= 1).flat_map(|run| run.iter().rev())
            {
                let when = times[&import.file].get(&line).copied().unwrap_or(ImportTime::Later);
                let found = (when, import.file, line);
                let earliest = own.entry(import.target).or_insert(found);
                if when < earliest.0 {
                    *earliest = found;
                }
            }
        }
        timed.push(own);
    }
    Ok(timed)
}

fn times_by_line(facts: &Facts) -> FxHashMap<u32, ImportTime> {
    let mut times = FxHashMap::default();
    for site in facts.sites.iter().filter(|site| site.kind == SiteKind::Import) {
        let around = std::iter::successors(site.within, |def| facts.defs[def.index()].parent);
        let mut kinds = around.map(|def| facts.defs[def.index()].kind);
        let when = if site.types_only {
            ImportTime::Never
        } else if kinds.any(|kind| matches!(kind, DefKind::Function | DefKind::Method)) {
            ImportTime::Later
        } else {
            ImportTime::Load
        };
        times.entry(site.position.line).and_modify(|it| *it = when.min(*it)).or_insert(when);
    }
    times
}

/// Keeps the imports that lie on some cycle.
fn on_cycles(mut imports: Imports) -> Imports {
    let pairs = imports.iter().enumerate().flat_map(|(from, of)| {
        of.keys().map(move |&to| (NodeIndex::new(from), NodeIndex::new(to)))
    });
    let mut tangle_of = vec![usize::MAX; imports.len()];
    for (tangle, members) in kosaraju_scc(&DiGraph::<(), ()>::from_edges(pairs)).iter().enumerate()
    {
        members.iter().for_each(|member| tangle_of[member.index()] = tangle);
    }
    for (from, of) in imports.iter_mut().enumerate() {
        of.retain(|&to, _| tangle_of[to] == tangle_of[from]);
    }
    imports
}

/// Every pair that imports each other, and the shortest cycle through each of the `asked` modules.
fn shortest_rings(imports: &Imports, mut asked: Vec<usize>) -> Vec<Vec<usize>> {
    asked.retain(|&module| !imports[module].is_empty());
    let mut rings = BTreeSet::new();
    let mut add = |mut ring: Vec<usize>| {
        let least = (0..ring.len()).min_by_key(|&at| ring[at]).unwrap_or(0);
        ring.rotate_left(least);
        rings.insert((ring.len(), ring));
    };
    let mut shown = FxHashSet::default();
    for limit in [SHORT, usize::MAX] {
        for &module in &asked {
            if limit == SHORT {
                let mutual =
                    imports[module].keys().filter(|&&it| imports[it].contains_key(&module));
                mutual.for_each(|&other| add(vec![module, other]));
            } else if shown.contains(&module) {
                continue;
            }
            if let Some(ring) = ring_through(imports, module, limit) {
                shown.extend(ring.iter().copied());
                add(ring);
            }
        }
    }
    rings.into_iter().map(|(_, ring)| ring).collect()
}

fn ring_through(imports: &Imports, start: usize, limit: usize) -> Option<Vec<usize>> {
    let mut came_from = FxHashMap::from_iter([(start, None)]);
    let mut level = vec![start];
    for _ in 0..limit {
        if let Some(&last) = level.iter().find(|&&it| imports[it].contains_key(&start)) {
            let mut ring: Vec<_> = std::iter::successors(Some(last), |it| came_from[it]).collect();
            ring.reverse();
            return Some(ring);
        }
        for from in std::mem::take(&mut level) {
            for &to in imports[from].keys() {
                came_from.entry(to).or_insert_with(|| {
                    level.push(to);
                    Some(from)
                });
            }
        }
        level.first()?;
    }
    None
}
