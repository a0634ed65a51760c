//! `unused`: the definitions that nothing uses, and that nothing out of sight is likely to.

mod callers_unseen;
mod public;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use self::callers_unseen::Signs;
use self::public::Fronts;
use super::codebase::Codebase;
use super::error::Result;
use super::find::Finder;
use super::list::List;
use super::mentions::Mentions;
use super::modules::{Modules, is_within};
use super::question::Question;
use super::symbol::{Declaration, Symbol};
use super::unread::Unread;
use crate::facts::Position;
use crate::graph::{Direction, EdgeKind, Node, NodeFlags, NodeKind};
use crate::query;

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Unused {
    pub unused: List<Symbol>,
    /// The files that nothing imports or names, and that run no code. A tool may load them by their
    /// paths, so their exports count as public.
    pub unimported: List<String>,
    pub set_aside: SetAside,
    /// The files and folders whose text could not be searched for mentions.
    pub unsearched: usize,
    /// The source files that no language has read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

/// How many definitions have no use and are not listed, by the first reason that fits.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct SetAside {
    /// The language, a library or a base may call them.
    pub called_unseen: usize,
    /// Code outside the repository may import them.
    pub public: usize,
    /// Their name has an open mention.
    pub mentioned: usize,
}

/// Those in a file or folder; an empty target is the root. With `public`, it takes the repository
/// for all the code there is, and lists exports too.
pub fn unused(codebase: &dyn Codebase, question: &Question, public: bool) -> Result<Unused> {
    let place = Finder::new(codebase, question).path()?;
    let modules = Modules::read(codebase)?;
    let fronts = Fronts::find(codebase, &modules)?;
    let (mut unused, mut unimported) = (Vec::new(), Vec::new());
    let (mut set_aside, mut unsearched) = (SetAside::default(), None::<usize>);
    let is_judged = |file: &&Node| {
        is_within(&file.path, &place)
            && !file.flags.intersects(NodeFlags::IN_TESTS | NodeFlags::GENERATED)
    };
    let mut files: Vec<_> = modules.all.iter().flat_map(|it| &it.files).filter(is_judged).collect();
    files.sort_by_key(|file| &file.path);
    let all: Vec<Vec<Node>> =
        files.iter().map(|file| without_uses(codebase, &file.path)).collect::<Result<_>>()?;
    let holders = holders(codebase, all.iter().flatten())?;
    let mut signs = Signs::new(codebase);
    for (file, candidates) in files.into_iter().zip(all) {
        let facts = if candidates.is_empty() { None } else { codebase.facts(&file.path)? };
        let Some(facts) = facts else { continue };
        let defs = public::by_position(&facts);
        let mut is_unimported = false;
        let mut listed_type: Option<Symbol> = None;
        for node in candidates {
            let Some(&def) = defs.get(&(node.line, node.column)) else { continue };
            if listed_type.as_ref().is_some_and(|outer| holds(outer, &node)) {
                continue;
            }
            if signs.may_call(&node, &facts, def)? {
                set_aside.called_unseen += 1;
                continue;
            }
            let is_public = !public && fronts.offer(codebase, &node, &facts, def)?;
            if is_public && !fronts.is_left_alone(file) {
                set_aside.public += 1;
                continue;
            }
            // The first search goes through all files, and so counts those that cannot be searched.
            let within = unsearched.and(holders.get(&node.name)).map(Vec::as_slice);
            let mentions = Mentions::within(codebase, &node, &Question::new("").max(0), within)?;
            unsearched = unsearched.or(mentions.as_ref().map(|it| it.unsearched.total));
            if mentions.is_some_and(|mentions| mentions.open.total > 0) {
                set_aside.mentioned += 1;
            } else if is_public {
                set_aside.public += 1;
                is_unimported = true;
            } else {
                let symbol = Symbol(Arc::new(node));
                listed_type = Some(symbol.clone());
                unused.push(symbol);
            }
        }
        unimported.extend(is_unimported.then(|| file.path.clone()));
    }
    Ok(Unused {
        unused: List::select(unused, question, |symbol| symbol),
        unimported: List::aside(unimported, question.max),
        set_aside,
        unsearched: unsearched.unwrap_or(0),
        unread: codebase.unread().to_vec(),
    })
}

/// By name, the files that may hold it.
fn holders<'n>(
    codebase: &dyn Codebase,
    nodes: impl Iterator<Item = &'n Node>,
) -> Result<FxHashMap<String, Vec<String>>> {
    let names = Vec::from_iter(nodes.map(|node| &*node.name).collect::<FxHashSet<_>>());
    let found = if names.len() > 1 { codebase.holders(&names)? } else { None };
    Ok(names.into_iter().map(str::to_owned).zip(found.unwrap_or_default()).collect())
}

/// A field is left out: serialisers and templates read those without naming them.
fn without_uses(codebase: &dyn Codebase, path: &str) -> Result<Vec<Node>> {
    let (mut found, mut export_sites) = (Vec::new(), None::<FxHashSet<Position>>);
    for node in codebase.nodes_in(path)? {
        let is_judged =
            node.kind.is_callable() || node.kind.is_type() || node.kind == NodeKind::Variable;
        if !is_judged || node.flags.intersects(NodeFlags::CONSTRUCTOR | NodeFlags::IN_TESTS) {
            continue;
        }
        let edges = codebase.edges(node.key(), Direction::Incoming)?;
        // Most are used by another file, which one edge shows.
        if let Some(edge) = edges.iter().rfind(|edge| edge.kind != EdgeKind::Defines)
            && codebase.node(edge.source)?.is_some_and(|source| source.path != path)
        {
            continue;
        }
        let mut is_used = false;
        for link in query::uses(codebase, &node, None)?.links {
            if link.source.kind == NodeKind::File && link.source.path == path {
                let exports = match &export_sites {
                    Some(known) => known,
                    None => export_sites.insert(FxHashSet::from_iter(codebase.export_sites(path)?)),
                };
                is_used |= link.uses().any(|(at, _)| !exports.contains(&at));
            } else {
                is_used |= !holds(&node, &link.source);
            }
        }
        found.extend((!is_used).then_some(node));
    }
    Ok(found)
}

/// Whether `inner` is `outer`, or is written inside it.
fn holds(outer: &Node, inner: &Node) -> bool {
    let rest = inner.qualified_name.strip_prefix(&outer.qualified_name);
    outer.id == inner.id || outer.path == inner.path && rest.is_some_and(|it| it.starts_with('.'))
}

/// Whether a member is not meant for code outside its type or package.
fn is_hidden(member: &Node) -> bool {
    member.flags.contains(NodeFlags::SEALED)
        || member.name.starts_with(['_', '#'])
        || Declaration::of(member).modifiers.contains(&"private")
}

/// The definition that holds a node.
fn owner(codebase: &dyn Codebase, node: &Node) -> Result<Option<Node>> {
    for edge in codebase.edges(node.key(), Direction::Incoming)? {
        if edge.kind == EdgeKind::Defines
            && let Some(owner) = codebase.node(edge.source)?.filter(|it| it.kind != NodeKind::File)
        {
            return Ok(Some(owner));
        }
    }
    Ok(None)
}
