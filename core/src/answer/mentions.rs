//! The account of every line on which a symbol's name stands, so that a reader need not grep.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::account::{Account, Kin, OpenMention, Sought, Unsearched, Why};
use super::codebase::Codebase;
use super::error::Result;
use super::excerpt::Excerpts;
use super::list::{Hidden, List};
use super::question::{Lines, Question, Tests};
use crate::graph::{Direction, EdgeKind, Node, NodeFlags, NodeKey, NodeKind, UnknownReason};
use crate::query;

/// Each line is counted once, so `lines` is `listed + others + prose + open.total`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Mentions {
    pub name: String,
    /// A constructor is called by the name of its class, so those lines are counted too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class_name: Option<String>,
    pub lines: usize,
    /// The definition, and the imports and uses of it that the graph has.
    pub listed: usize,
    /// The name surely means something else: another definition, a local, a package's member.
    pub others: usize,
    /// Comments, documentation and words in sentences.
    pub prose: usize,
    /// The name may mean the symbol, and nothing bound it. The nearest to the symbol come first.
    /// Its `total` also counts what the filters hide.
    pub open: List<OpenMention>,
    /// The files and folders whose text could not be searched.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub unsearched: List<Unsearched>,
}

impl Mentions {
    /// `None` for a file, a package or a route, which code does not name by one word.
    pub(super) fn of(
        codebase: &dyn Codebase,
        node: &Node,
        question: &Question,
    ) -> Result<Option<Self>> {
        Self::within(codebase, node, question, None)
    }

    /// The same, where it may be known which `files` hold the name.
    pub(super) fn within(
        codebase: &dyn Codebase,
        node: &Node,
        question: &Question,
        files: Option<&[String]>,
    ) -> Result<Option<Self>> {
        if matches!(node.kind, NodeKind::File | NodeKind::Package | NodeKind::Route) {
            return Ok(None);
        }
        let sought = sought(codebase, node, files)?;
        let Account { listed, others, prose, mut open, unsearched } = codebase.account(&sought)?;
        add_calls_under_other_names(codebase, &sought, &mut open);
        let open = page(codebase, node, open, question)?;
        Ok(Some(Self {
            name: node.name.clone(),
            class_name: sought.names.get(1).cloned(),
            lines: listed + others + prose + open.total,
            listed,
            others,
            prose,
            open,
            unsearched: List::aside(unsearched, question.max),
        }))
    }

    /// `None` for the several nodes of a folder.
    pub(super) fn of_only(
        codebase: &dyn Codebase,
        nodes: &[Node],
        question: &Question,
    ) -> Result<Option<Self>> {
        let [node] = nodes else { return Ok(None) };
        Self::of(codebase, node, question)
    }

    /// Whether the answer is complete: all text was searched, and nothing is open.
    pub fn is_closed(&self) -> bool {
        self.open.total == 0 && self.unsearched.total == 0
    }
}

fn sought<'a>(
    codebase: &'a dyn Codebase,
    node: &'a Node,
    files: Option<&'a [String]>,
) -> Result<Sought<'a>> {
    let mut names = vec![node.name.clone()];
    if node.flags.contains(NodeFlags::CONSTRUCTOR) {
        let class = node.qualified_name.rsplit('.').nth(1);
        names.extend(class.filter(|&class| class != node.name).map(str::to_owned));
    }
    let mut namesakes = FxHashSet::default();
    for name in &names {
        namesakes.extend(codebase.named(name)?.iter().map(Node::key));
    }

    let uses = query::uses(codebase, node, None)?;
    let mut listed: FxHashMap<String, FxHashSet<u32>> = FxHashMap::default();
    listed.entry(node.path.clone()).or_default().insert(node.line);
    for link in &uses.links {
        listed.entry(link.source.path.clone()).or_default().extend(&link.lines);
    }
    let language = codebase.language_of(&node.path).unwrap_or_default();
    let mut unresolved: FxHashMap<String, FxHashMap<u32, Why>> = FxHashMap::default();
    for call in uses.unknown {
        if codebase.language_of(&call.path) == Some(language) {
            let is_import = call.reason == UnknownReason::Import;
            let why = if is_import { Why::FailedImport } else { Why::UnresolvedCall };
            unresolved.entry(call.path).or_default().insert(call.line, why);
        }
    }
    let owners = owning_types(codebase, node)?;
    let is_method_of_class =
        node.kind == NodeKind::Method && owners.iter().any(|it| it.kind == NodeKind::Class);
    let family = family(codebase, owners.iter().map(Node::key).collect())?;
    Ok(Sought {
        node,
        language,
        names,
        files,
        namesakes,
        family,
        is_method_of_class,
        listed,
        unresolved,
    })
}

fn owning_types(codebase: &dyn Codebase, member: &Node) -> Result<Vec<Node>> {
    let mut owners = Vec::new();
    for edge in codebase.edges(member.key(), Direction::Incoming)? {
        if edge.kind == EdgeKind::Defines {
            owners.extend(codebase.node(edge.source)?.filter(|owner| owner.kind.is_type()));
        }
    }
    Ok(owners)
}

/// See [`Sought::family`].
fn family(codebase: &dyn Codebase, owners: Vec<NodeKey>) -> Result<FxHashMap<NodeKey, Kin>> {
    let mut family: FxHashMap<_, _> = owners.iter().map(|&it| (it, Kin::SelfOrSubtype)).collect();
    // Adds the new types that `extends` edges lead to, and gives them back.
    let mut add = |mut due: Vec<NodeKey>, direction, kin| -> Result<Vec<NodeKey>> {
        let mut added = Vec::new();
        while let Some(class) = due.pop() {
            for edge in codebase.edges(class, direction)? {
                let relative = edge.far_end(direction);
                if edge.kind == EdgeKind::Extends && !family.contains_key(&relative) {
                    family.insert(relative, kin);
                    added.push(relative);
                    due.push(relative);
                }
            }
        }
        Ok(added)
    };
    let subtypes = add(owners.clone(), Direction::Incoming, Kin::SelfOrSubtype)?;
    add(owners, Direction::Outgoing, Kin::Base)?;
    add(subtypes, Direction::Outgoing, Kin::OtherBase)?;
    Ok(family)
}

/// After `from gone import save as keep`, the call `keep()` is open although `save` is not on its line.
fn add_calls_under_other_names(
    codebase: &dyn Codebase,
    sought: &Sought,
    open: &mut Vec<OpenMention>,
) {
    let found: FxHashSet<(&str, u32)> = open.iter().map(|one| (&*one.path, one.line)).collect();
    let mut excerpts = Excerpts::new(codebase);
    let mut more = Vec::new();
    for (path, lines) in &sought.unresolved {
        for (&line, &why) in lines.iter().filter(|(line, _)| !found.contains(&(&**path, **line))) {
            let text = excerpts.line(path, line, 0).unwrap_or_default();
            more.push(OpenMention { path: path.clone(), line, text, why });
        }
    }
    open.extend(more);
}

/// How near a file is to the symbol. The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    is_another_file: bool,
    does_not_import_it: bool,
    holds_tests: bool,
    shared_folders: Reverse<usize>,
}

fn page(
    codebase: &dyn Codebase,
    node: &Node,
    mut open: Vec<OpenMention>,
    question: &Question,
) -> Result<List<OpenMention>> {
    let total = open.len();
    let importers = if total > 1 { importers(codebase, &node.path)? } else { FxHashSet::default() };
    let mut distances: FxHashMap<String, Distance> = FxHashMap::default();
    for OpenMention { path, .. } in &open {
        if !distances.contains_key(path) {
            let file = NodeKey::of_file(path);
            let shared = path.split('/').zip(node.path.split('/')).take_while(|(a, b)| a == b);
            let distance = Distance {
                is_another_file: *path != node.path,
                does_not_import_it: !importers.contains(&file),
                holds_tests: codebase
                    .node(file)?
                    .is_some_and(|it| it.flags.contains(NodeFlags::IN_TESTS)),
                shared_folders: Reverse(shared.count()),
            };
            distances.insert(path.clone(), distance);
        }
    }
    let mut hidden = Hidden::default();
    open.retain(|one| {
        if question.tests == Tests::Hide && distances[&one.path].holds_tests {
            hidden.tests += 1;
        } else if !question.admits_path(&one.path) {
            hidden.path += 1;
        } else {
            return true;
        }
        false
    });
    open.sort_by_cached_key(|one| (distances[&one.path], one.path.clone(), one.line));
    let max = (question.max / 3).max(question.max.min(10));
    open.truncate(max);
    if question.lines == Lines::Never {
        open.iter_mut().for_each(|one| one.text.clear());
    }
    Ok(List { hidden, ..List::first_of(open, total, max) })
}

/// The files that import this file, or the package in its folder.
fn importers(codebase: &dyn Codebase, path: &str) -> Result<FxHashSet<NodeKey>> {
    let folder = path.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let mut importers = FxHashSet::default();
    for module in [NodeKey::of_file(path), NodeKey::of_package(folder)] {
        let edges = codebase.edges(module, Direction::Incoming)?;
        importers
            .extend(edges.iter().filter(|it| it.kind == EdgeKind::Imports).map(|it| it.source));
    }
    Ok(importers)
}
