//! The signs that something runs a definition without naming it.
//!
//! | Sign | Example |
//! |---|---|
//! | The language calls it | `main`, `__eq__` |
//! | A decorator may register it | `@receiver(post_save)` |
//! | It lies in a literal or a function, or is a type inside a class | `{ mounted() {} }`, `class Meta` |
//! | It is a class with a base, which may keep a list of its subclasses | `class Order(Model)` |
//! | It overrides a member, or may override one of a base from outside | `def save(self)` in that class |
//! | It is a visible method of a type most of whose visible methods have no use | A type written for an interface from outside |
//! | Several types or modules have an unused one of its name | A framework's hook or setting |
//! | Its name is put together | `visit_Name`, beside `getattr(self, "visit_" + kind)` |

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::public::by_position;
use super::{is_hidden, owner};
use crate::answer::codebase::Codebase;
use crate::answer::error::Result;
use crate::facts::{BaseKind, DefFlags, DefId, DefKind, Facts};
use crate::graph::{Direction, Edge, EdgeKind, Node, NodeFlags, NodeKey, NodeKind};
use crate::query;

pub(super) struct Signs<'a> {
    codebase: &'a dyn Codebase,
    /// Many definitions share a type or a name, so each sign is looked for once.
    known: FxHashMap<Sign, bool>,
    /// Each type, then its bases.
    lineages: FxHashMap<Option<NodeKey>, Rc<[Node]>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Sign {
    Convention(String, NodeKind),
    ServesOutsiders(NodeKey),
    BaseFromOutside(NodeKey),
    /// A file, and the start of a name.
    Continued(String, String),
}

impl<'a> Signs<'a> {
    pub(super) fn new(codebase: &'a dyn Codebase) -> Self {
        Self { codebase, known: FxHashMap::default(), lineages: FxHashMap::default() }
    }

    pub(super) fn may_call(&mut self, node: &Node, facts: &Facts, def: DefId) -> Result<bool> {
        let codebase = self.codebase;
        let (def, owner) = (&facts.defs[def.index()], owner(codebase, node)?);
        let holder = def.parent.filter(|_| def.flags.contains(DefFlags::MEMBER));
        let holder = holder.map(|holder| facts.defs[holder.index()].kind);
        let has_base = def.bases.iter().any(|base| base.kind == BaseKind::Extends);
        let is_marked = node.flags.intersects(NodeFlags::IMPLICIT | NodeFlags::ABSTRACT)
        || !def.decorators.is_empty()
        || holder == Some(DefKind::Object)
        // It stands for an outside module, which it adds to.
        || node.name.contains(['.', '/'])
        || owner.as_ref().is_some_and(|owner| !owner.kind.is_type())
        || holder.is_some() && node.kind.is_type()
        || has_base && node.kind == NodeKind::Class;
        if is_marked {
            return Ok(true);
        }
        let mut edges = codebase.edges(node.key(), Direction::Outgoing)?;
        edges.extend(codebase.slot_edges(node.key(), Direction::Outgoing)?);
        if edges.iter().any(|edge| edge.kind == EdgeKind::Overrides) {
            return Ok(true);
        }
        // A property's setter is used under the name of its getter.
        if node.id.contains('~') && node.flags.contains(NodeFlags::ACCESSOR) {
            return Ok(true);
        }
        if node.kind == NodeKind::Variable && self.is_a_convention(node)? {
            return Ok(true);
        }
        let types = match self.lineages.entry(owner.as_ref().map(Node::key)) {
            Entry::Occupied(known) => Rc::clone(known.get()),
            Entry::Vacant(new) => Rc::clone(new.insert(with_bases(codebase, owner)?.into())),
        };
        if let Some(owner) = types.first().filter(|_| !is_hidden(node))
            && (self.is_a_convention(node)?
                || self.has(Sign::ServesOutsiders(owner.key()), || {
                    serves_outsiders(codebase, owner)
                })?)
        {
            return Ok(true);
        }
        for one in types.iter().filter(|_| !node.flags.contains(NodeFlags::SEALED)) {
            if self
                .has(Sign::BaseFromOutside(one.key()), || has_base_from_outside(codebase, one))?
            {
                return Ok(true);
            }
        }
        self.is_put_together(node, &types)
    }

    /// Whether a string ends with the start of its name, in its own file or in that of one of its `types`.
    fn is_put_together(&mut self, node: &Node, types: &[Node]) -> Result<bool> {
        let (codebase, name) = (self.codebase, &node.name);
        let is_break = |&(at, letter): &(usize, char)| {
            at > 1 && (letter.is_uppercase() || name[..at].ends_with('_'))
        };
        let starts: Vec<&str> =
            name.char_indices().filter(is_break).map(|(at, _)| &name[..at]).collect();
        if starts.is_empty() || !node.kind.is_callable() {
            return Ok(false);
        }
        for path in FxHashSet::from_iter(types.iter().chain([node]).map(|it| &it.path)) {
            for &start in &starts {
                let look = || Ok(is_continued_in(&codebase.text(path)?.unwrap_or_default(), start));
                if self.has(Sign::Continued(path.clone(), start.to_owned()), look)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn is_a_convention(&mut self, node: &Node) -> Result<bool> {
        let codebase = self.codebase;
        self.has(Sign::Convention(node.name.clone(), node.kind), || {
            has_unused_namesakes(codebase, node)
        })
    }

    fn has(&mut self, sign: Sign, look: impl FnOnce() -> Result<bool>) -> Result<bool> {
        match self.known.get(&sign) {
            Some(&known) => Ok(known),
            None => Ok(*self.known.entry(sign).or_insert(look()?)),
        }
    }
}

fn leads_to_base(edge: &Edge) -> bool {
    edge.embeds
        || matches!(edge.kind, EdgeKind::Extends | EdgeKind::Implements) && !edge.lines.is_empty()
}

/// A type, then all its bases in the repository.
fn with_bases(codebase: &dyn Codebase, own: Option<Node>) -> Result<Vec<Node>> {
    let (mut types, mut seen, mut done) = (Vec::from_iter(own), FxHashSet::default(), 0);
    while let Some(key) = types.get(done).map(Node::key) {
        for edge in codebase.edges(key, Direction::Outgoing)? {
            if leads_to_base(&edge) && seen.insert(edge.target) {
                types.extend(codebase.node(edge.target)?);
            }
        }
        done += 1;
    }
    Ok(types)
}

/// Whether more bases are written than the graph has edges for.
fn has_base_from_outside(codebase: &dyn Codebase, node: &Node) -> Result<bool> {
    let Some(facts) = codebase.facts(&node.path)? else { return Ok(false) };
    let def = by_position(&facts).remove(&(node.line, node.column));
    let bases = def.iter().flat_map(|def| &facts.defs[def.index()].bases);
    let written = bases.filter(|it| matches!(it.kind, BaseKind::Extends | BaseKind::Implements));
    let edges = codebase.edges(node.key(), Direction::Outgoing)?;
    Ok(written.count() > edges.iter().filter(|edge| leads_to_base(edge) && !edge.embeds).count())
}

fn has_unused_namesakes(codebase: &dyn Codebase, node: &Node) -> Result<bool> {
    const SEVERAL: usize = 4;
    let mut unused = 0;
    for other in codebase.named(&node.name)?.iter().filter(|it| it.kind == node.kind) {
        let edges = codebase.edges(other.key(), Direction::Incoming)?;
        unused += usize::from(edges.iter().all(|edge| edge.kind == EdgeKind::Defines));
        if unused == SEVERAL {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A type may fit an interface from outside without saying so. Then few of its methods are called
/// by name.
fn serves_outsiders(codebase: &dyn Codebase, owner: &Node) -> Result<bool> {
    let (mut used, mut unused) = (0, 0);
    for method in query::members(codebase, owner)? {
        let is_plain = !method.flags.intersects(NodeFlags::CONSTRUCTOR | NodeFlags::IMPLICIT);
        if method.kind == NodeKind::Method && is_plain && !is_hidden(&method) {
            let is_used = !query::uses(codebase, &method, None)?.links.is_empty();
            *(if is_used { &mut used } else { &mut unused }) += 1;
        }
    }
    Ok(unused > used)
}

/// As in `"visit_" + kind`, `"visit_%s"`, `f"visit_{kind}"` and `` `on${event}` ``.
fn is_continued_in(text: &str, start: &str) -> bool {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    text.match_indices(start).any(|(at, _)| {
        let after = &text[at + start.len()..];
        let is_added_to = |rest: &str| rest.trim_start().starts_with('+');
        text[..at].ends_with(QUOTES)
            && (after.starts_with(['%', '{', '$'])
                || after
                    .strip_prefix(QUOTES)
                    .is_some_and(|it| start.ends_with('_') || is_added_to(it)))
    })
}
