//! Ties a compiler's answers to the files and nodes of the index.
//!
//! The compiler says what a name is bound to. The facts say what kind of use that is, and in which
//! definition it stands. A unit that read other bytes than the index holds is dropped at once.

use std::path::Path;
use std::sync::Arc;

use ctxgraph_core::engine::definition_keys;
use ctxgraph_core::facts::{Def, DefFlags, DefId, DefKind, Facts, Position, Site, SiteKind, Term};
use ctxgraph_core::graph::{EdgeKind, NodeKey};
use ctxgraph_core::{Language, Policy};
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::answers::{self, Answers, Input, checksum};
use super::ledger::{Batch, Implementation, Unit};
use super::merge::{Answer, FileAnswers, Force};
use super::watch::{Watch, content};
use crate::Result;
use crate::store::{Catalog, FileId};

/// The index as the refresh has left it.
pub(crate) struct Sources<'a> {
    pub root: &'a Path,
    pub catalog: &'a Catalog,
    pub load: &'a dyn Fn(&str) -> Result<Option<Loaded<'a>>>,
}

/// The facts and the language of an indexed file.
type Loaded<'a> = (Arc<Facts>, &'a dyn Language);

pub(crate) struct Bound {
    pub batch: Batch,
    pub watches: Vec<Watch>,
    pub files: FxHashMap<FileId, FileAnswers>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Function,
    Accessor,
    Class,
    Type,
    Data,
    Module,
}

#[derive(Clone, Copy)]
struct Target {
    key: NodeKey,
    role: Role,
}

pub(crate) fn bind(answers: &Answers, sources: &Sources) -> Result<Bound> {
    let targets = targets(answers, sources)?;
    let key = |index: usize| Some(targets.get(index).copied()??.key);
    let pair = |&(from, to): &(usize, usize)| key(from).zip(key(to));
    let mut bound =
        Bound { batch: Batch::default(), watches: Vec::new(), files: FxHashMap::default() };
    bound.batch.id = xxh3_64(answers.origin.as_bytes());
    for given in &answers.units {
        let mut unit = Unit { depends: given.depends.clone(), ..Unit::default() };
        for file in &given.files {
            let found = indexed(sources.catalog, &file.path).zip((sources.load)(&file.path)?);
            let Some(((id, _), (facts, language))) = found else { continue };
            let policy = language.policy();
            let binder = Binder::new(&file.path, &facts, &policy, answers.partial);
            bound.files.insert(id, binder.bind(&file.sites, &targets));
            unit.answered.push(id);
        }
        for judged in &given.types {
            let methods = judged.methods.iter().filter_map(|&method| key(method)).collect();
            unit.types.extend(key(judged.definition).map(|key| (key, methods)));
        }
        bound.batch.units.push(Some(unit));
    }
    for one in &answers.implementations {
        let methods = one.methods.iter().filter_map(pair).collect();
        let whole = |pair| Implementation { pair, methods, units: one.units };
        bound.batch.implementations.extend(pair(&(one.r#type, one.interface)).map(whole));
    }
    bound.batch.undecided = answers.undecided.iter().filter_map(pair).collect();
    bound.verify(answers, sources);
    Ok(bound)
}

impl Bound {
    /// Makes a unit of each distinct input, and expires those that are not what the compiler read.
    fn verify(&mut self, answers: &Answers, Sources { root, catalog, .. }: &Sources) {
        let mut units: FxHashMap<&Input, usize> = FxHashMap::default();
        let mut stale = Vec::new();
        for (reader, given) in answers.units.iter().enumerate() {
            for input in &given.inputs {
                let index = *units.entry(input).or_insert_with(|| {
                    let (index, mut unit) = (self.batch.units.len(), Unit::default());
                    let holds = if let Some((id, hash)) = indexed(catalog, &input.path) {
                        unit.reads.push(id);
                        content(&root.join(&input.path)).is_some_and(|bytes| {
                            (Some(checksum(&bytes)), Some(xxh3_64(&bytes)))
                                == (input.checksum, hash)
                        })
                    } else {
                        self.watches
                            .push_mut(Watch::new(input.clone(), self.batch.id, index))
                            .holds(root)
                    };
                    stale.extend((!holds).then_some(index));
                    self.batch.units.push(Some(unit));
                    index
                });
                self.batch.units[reader].iter_mut().for_each(|unit| unit.depends.push(index));
            }
        }
        self.batch.expire(stale);
        let answered: FxHashSet<_> = self.batch.answered().collect();
        self.files.retain(|file, _| answered.contains(file));
    }
}

/// An indexed file's id, and the hash of the bytes that its facts came from.
fn indexed(catalog: &Catalog, path: &str) -> Option<(FileId, Option<u64>)> {
    let record = catalog.record(path)?;
    Some((record.outcome.as_ref().ok()?.id, record.content))
}

/// The node of each of the answers' definitions, if it has one.
fn targets(answers: &Answers, sources: &Sources) -> Result<Vec<Option<Target>>> {
    let mut by_path: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, definition) in answers.definitions.iter().enumerate() {
        by_path.entry(&definition.path).or_default().push(index);
    }
    let mut targets = vec![None; answers.definitions.len()];
    for (path, indices) in by_path {
        let mut nodes = FxHashMap::default();
        let module = |key| (Position::default(), Target { key, role: Role::Module });
        match (sources.load)(path)? {
            Some((facts, _)) => {
                let defs = facts.defs.iter().zip(definition_keys(path, &facts));
                let node = |(def, key): (&Def, _)| {
                    Some((def.span.name, Target { key: key?, role: role(def) }))
                };
                nodes.extend(defs.filter_map(node));
                nodes.extend([module(NodeKey::of_file(path))]);
            }
            None if has_package(sources, path)? => {
                nodes.extend([module(NodeKey::of_package(path))])
            }
            None => {}
        }
        for index in indices {
            let answers::Definition { line, column, .. } = answers.definitions[index];
            targets[index] = nodes.get(&Position { line, column }).copied();
        }
    }
    Ok(targets)
}

/// Whether a file in a folder gives it a package node.
fn has_package(sources: &Sources, folder: &str) -> Result<bool> {
    let prefix = if folder == "." { String::new() } else { format!("{folder}/") };
    let files = &sources.catalog.files;
    let first = files.partition_point(|record| record.path < prefix);
    let below = files[first..].iter().map_while(|r| Some((&r.path, r.path.strip_prefix(&prefix)?)));
    for (path, _) in below.filter(|(_, name)| !name.contains('/')) {
        let loaded = (sources.load)(path)?;
        if loaded.is_some_and(|(f, _)| f.place.package.as_ref().is_some_and(|p| p.path == folder)) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn role(def: &Def) -> Role {
    match def.kind {
        DefKind::Class => Role::Class,
        _ if def.flags.intersects(DefFlags::GETTER | DefFlags::SETTER) => Role::Accessor,
        DefKind::Function | DefKind::Method => Role::Function,
        DefKind::Interface | DefKind::Type | DefKind::Alias => Role::Type,
        _ => Role::Data,
    }
}

/// Binds the answers for one file.
struct Binder<'a> {
    file: NodeKey,
    facts: &'a Facts,
    keys: Vec<Option<NodeKey>>,
    policy: &'a Policy,
    partial: bool,
}

impl<'a> Binder<'a> {
    fn new(path: &str, facts: &'a Facts, policy: &'a Policy, partial: bool) -> Self {
        let (file, keys) = (NodeKey::of_file(path), definition_keys(path, facts));
        Self { file, facts, keys, policy, partial }
    }

    fn bind(&self, given: &[answers::Site], targets: &[Option<Target>]) -> FileAnswers {
        let mut sites: FxHashMap<Position, &Site> = FxHashMap::default();
        for site in &self.facts.sites {
            let kept = sites.entry(site.position).or_insert(site);
            if matches!(site.kind, SiteKind::Call | SiteKind::Construct) {
                *kept = site;
            }
        }
        let mut bound = FileAnswers::default();
        for answer in given {
            let found: Vec<Target> =
                answer.targets.iter().filter_map(|&t| *targets.get(t)?).collect();
            let named =
                found.iter().filter(|t| matches!(t.role, Role::Module | Role::Class | Role::Type));
            bound.lines.extend(named.map(|target| (answer.line, target.key)));
            bound.sites.extend(match sites.get(&answer.position()) {
                Some(site) => Some(self.answer(site, answer, &found)),
                None => answer.called.then(|| self.unseen_call(answer, &found)),
            });
        }
        bound.sites.sort_by_key(|answer| answer.position);
        bound.sites.dedup_by_key(|answer| answer.position);
        bound.lines.sort_unstable();
        bound.lines.dedup();
        bound
    }

    fn answer(&self, site: &Site, given: &answers::Site, found: &[Target]) -> Answer {
        let is_import = site.kind == SiteKind::Import && !self.partial;
        let edges = found.iter().map(|target| self.edge(site, *target)).collect();
        Answer { position: site.position, force: self.force(site, given, found), is_import, edges }
    }

    /// A call in code that the extractor could not parse.
    fn unseen_call(&self, given: &answers::Site, found: &[Target]) -> Answer {
        let around = |(def, key): &(&Def, &Option<NodeKey>)| {
            let lines = def.span.start_line..=def.span.end_line;
            key.is_some() && def.kind.is_callable() && lines.contains(&given.line)
        };
        let callers = self.facts.defs.iter().zip(&self.keys).filter(around);
        let caller = callers.max_by_key(|(def, _)| def.span.name).and_then(|(_, key)| *key);
        let edge = |target: &Target| (caller.unwrap_or(self.file), EdgeKind::Calls, target.key);
        let edges = found.iter().map(edge).collect();
        Answer { position: given.position(), force: Force::Replaces, is_import: false, edges }
    }

    fn force(&self, site: &Site, given: &answers::Site, found: &[Target]) -> Force {
        let all = |test: fn(Role) -> bool| found.iter().all(|target| test(target.role));
        let is_call = matches!(site.kind, SiteKind::Call | SiteKind::Construct);
        if !given.settled {
            Force::Confirms
        } else if !self.partial {
            Force::Replaces
        } else if site.kind == SiteKind::Import
            || (found.is_empty() && (!given.targets.is_empty() || self.invokes(site)))
            || !all(|role| role != Role::Module)
        {
            Force::Confirms
        } else if all(|role| matches!(role, Role::Function | Role::Class))
            || (!is_call && all(|role| role == Role::Type))
        {
            Force::Corrects
        } else {
            Force::Fills
        }
    }

    /// Whether a site is like `f.call(…)`, whose edge rightly goes to `f` and not to `call`.
    fn invokes(&self, site: &Site) -> bool {
        let Term::Member { name, .. } = self.facts.terms[site.term.index()] else { return false };
        let mut members = self.policy.invokers.iter().chain(&self.policy.binders);
        members.any(|member| member == self.facts.names.get(name))
    }

    fn edge(&self, site: &Site, target: Target) -> (NodeKey, EdgeKind, NodeKey) {
        let caller = self.enclosing(site.within, DefKind::is_callable);
        let signs = site.within.is_some_and(|def| self.keys[def.index()] == Some(caller));
        let converts = self.policy.conversions && matches!(target.role, Role::Class | Role::Type);
        let (source, kind) = match site.kind {
            SiteKind::Import if target.role == Role::Module => (self.file, EdgeKind::Imports),
            SiteKind::Construct => (caller, EdgeKind::Calls),
            SiteKind::Call if !converts => (caller, EdgeKind::Calls),
            SiteKind::Param if signs => (caller, EdgeKind::Params),
            SiteKind::Return if signs => (caller, EdgeKind::Returns),
            _ => (self.enclosing(site.within, |_| true), EdgeKind::References),
        };
        (source, kind, target.key)
    }

    fn enclosing(&self, def: Option<DefId>, test: impl Fn(DefKind) -> bool) -> NodeKey {
        let defs = &self.facts.defs;
        let outward = std::iter::successors(def, |id| defs[id.index()].parent);
        let mut keys =
            outward.filter(|id| test(defs[id.index()].kind)).map(|id| self.keys[id.index()]);
        keys.find_map(|key| key).unwrap_or(self.file)
    }
}
