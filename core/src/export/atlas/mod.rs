//! The graph as a tree of what holds what (folders, files, symbols), and the edges across it.
//!
//! Items are numbered in preorder, so a subtree is a range of ids and the root is item 0. The
//! numbering depends only on the graph.

mod draft;

use crate::answer::{AnswerError, Codebase, Finder, Question};
use crate::graph::{
    Direction, Edge, EdgeKind, Graph, Node, NodeFlags, NodeKey, NodeKind, StoreError,
};
use crate::query::{Place, Role, Route, whole};
use rustc_hash::{FxHashMap, FxHashSet};

use draft::Draft;

pub type ItemId = usize;

pub struct Atlas {
    pub items: Vec<Item>,
    /// By source. A `defines` that the tree already shows is left out, and the uses in a nameless
    /// handler are its route's.
    pub links: Vec<Link>,
    /// By item.
    pub entrances: Vec<Entrance>,
    /// For each method of a type from outside the repository that an item overrides: its calls,
    /// each with the item that makes it.
    pub outside_calls: Vec<Vec<(ItemId, Edge)>>,
    by_key: FxHashMap<NodeKey, ItemId>,
}

#[non_exhaustive]
pub struct Item {
    /// The root is its own parent.
    pub parent: ItemId,
    /// One past its last descendant.
    pub end: ItemId,
    /// Empty for the root. Folders that hold only a folder are one item, named `a/b`.
    pub name: String,
    /// The path of a folder or a file, the qualified name of a symbol.
    pub full_name: String,
    /// `None` for a folder that is no package.
    pub node: Option<Node>,
    /// How many unresolved calls have its name, or for a constructor that of its class.
    pub unknown_calls: usize,
}

#[non_exhaustive]
pub struct Link {
    pub source: ItemId,
    pub target: ItemId,
    pub edge: Edge,
}

/// Calls that name something else and may run an item, as `callers` lists them. The calls of what
/// an item overrides do so too, and need no entrance.
#[non_exhaustive]
pub struct Entrance {
    pub item: ItemId,
    pub route: Route,
    /// The item that the calls name. For [`Route::Outside`], an index into [`Atlas::outside_calls`].
    pub by: usize,
}

impl Atlas {
    pub fn read(graph: &dyn Graph) -> Result<Self, StoreError> {
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        graph.each_node(&mut |node| nodes.push(node))?;
        graph.each_edge(&mut |edge| edges.push(edge))?;
        let items = Draft::of(nodes, &edges).into_items();
        let keys =
            items.iter().enumerate().filter_map(|(id, it)| Some((it.node.as_ref()?.key(), id)));
        let (links, entrances, outside_calls) = Default::default();
        let mut atlas = Self { by_key: keys.collect(), items, links, entrances, outside_calls };
        let near_routes = atlas.near_routes();
        let edges = whole::split_inline_handlers(graph, edges, &near_routes)?;
        atlas.links = edges.into_iter().filter_map(|edge| atlas.link(edge)).collect();
        atlas.links.sort_by_key(|it| (it.source, it.target, it.edge.kind, it.edge.confidence));
        atlas.find_entrances(graph, &near_routes)?;
        atlas.count_unknown_calls(graph)?;
        Ok(atlas)
    }

    /// The item of a question's target. A folder is no node, so it is looked for first.
    pub fn find(
        &self,
        codebase: &dyn Codebase,
        question: &Question,
    ) -> Result<ItemId, AnswerError> {
        let finder = Finder::new(codebase, question);
        let item = match finder.place() {
            Ok(Place::Folder(path)) => self.folder(&path),
            _ => self.item_of(finder.node(Role::Any)?.node.key()),
        };
        Ok(item.ok_or_else(|| StoreError::new("the index lacks that symbol's file"))?)
    }

    fn item_of(&self, key: NodeKey) -> Option<ItemId> {
        self.by_key.get(&key).copied()
    }

    /// The item of a folder, or the one that it was merged into.
    fn folder(&self, path: &str) -> Option<ItemId> {
        let is_at = |item: &Item| {
            let rest = item.full_name.strip_prefix(path);
            path.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        self.items.iter().position(|item| item.is_folder() && is_at(item))
    }

    pub fn children(&self, id: ItemId) -> impl Iterator<Item = ItemId> {
        let inside = move |child: ItemId| (child < self.items[id].end).then_some(child);
        std::iter::successors(inside(id + 1), move |&child| inside(self.items[child].end))
    }

    /// The two siblings below which the ends lie. `None` if one end holds the other.
    pub fn siblings_above(&self, link: &Link) -> Option<(ItemId, ItemId)> {
        if self.holds(link.source, link.target) || self.holds(link.target, link.source) {
            return None;
        }
        let climb = |mut from: ItemId, other: ItemId| {
            while !self.holds(self.items[from].parent, other) {
                from = self.items[from].parent;
            }
            from
        };
        Some((climb(link.source, link.target), climb(link.target, link.source)))
    }

    fn holds(&self, outer: ItemId, inner: ItemId) -> bool {
        (outer..self.items[outer].end).contains(&inner)
    }

    fn link(&self, edge: Edge) -> Option<Link> {
        let (source, target) = (self.item_of(edge.source)?, self.item_of(edge.target)?);
        let is_nesting = edge.kind == EdgeKind::Defines && self.holds(source, target);
        (!is_nesting).then_some(Link { source, target, edge })
    }

    /// The nodes of the files that hold routes.
    fn near_routes(&self) -> FxHashSet<NodeKey> {
        let nodes = || self.items.iter().filter_map(|item| item.node.as_ref());
        let routes = nodes().filter(|node| node.kind == NodeKind::Route);
        let paths: FxHashSet<_> = routes.map(|route| &route.path).collect();
        nodes().filter(|node| paths.contains(&node.path)).map(Node::key).collect()
    }

    fn find_entrances(
        &mut self,
        graph: &dyn Graph,
        near_routes: &FxHashSet<NodeKey>,
    ) -> Result<(), StoreError> {
        let nodes: Vec<&Node> = self.items.iter().filter_map(|item| item.node.as_ref()).collect();
        let calls = self.links.iter().filter(|link| {
            link.edge.kind == EdgeKind::Calls || self.items[link.target].has(NodeFlags::ACCESSOR)
        });
        let called = calls.map(|link| link.edge.target).collect();
        let mut slots = FxHashMap::default();
        for found in whole::entrances(graph, &nodes, &called)? {
            let by = match found.route {
                Route::Outside => {
                    let index = *slots.entry(found.by).or_insert(self.outside_calls.len());
                    if index == self.outside_calls.len() {
                        self.outside_calls.push(self.calls_of_slot(
                            graph,
                            found.by,
                            near_routes,
                        )?);
                    }
                    Some(index)
                }
                _ => self.item_of(found.by),
            };
            let (Some(item), Some(by)) = (self.item_of(found.node), by) else { continue };
            self.entrances.push(Entrance { item, route: found.route, by });
        }
        Ok(())
    }

    fn calls_of_slot(
        &self,
        graph: &dyn Graph,
        slot: NodeKey,
        near_routes: &FxHashSet<NodeKey>,
    ) -> Result<Vec<(ItemId, Edge)>, StoreError> {
        let edges = graph.slot_edges(slot, Direction::Incoming)?;
        let edges = whole::split_inline_handlers(graph, edges, near_routes)?.into_iter();
        let calls = edges.filter(|edge| edge.kind == EdgeKind::Calls);
        let mut calls: Vec<_> =
            calls.filter_map(|edge| Some((self.item_of(edge.source)?, edge))).collect();
        calls.sort();
        Ok(calls)
    }

    fn count_unknown_calls(&mut self, graph: &dyn Graph) -> Result<(), StoreError> {
        let mut counts: FxHashMap<String, usize> = FxHashMap::default();
        for id in 0..self.items.len() {
            let item = &self.items[id];
            let kind = item.node.as_ref().map(|node| node.kind);
            if !kind.is_some_and(|kind| kind.is_callable() || kind == NodeKind::Class) {
                continue;
            }
            // A constructor is called by the name of its class.
            let name =
                &self.items[if item.has(NodeFlags::CONSTRUCTOR) { item.parent } else { id }].name;
            if !counts.contains_key(name) {
                counts.insert(name.clone(), graph.unknown_calls(name)?.len());
            }
            self.items[id].unknown_calls = counts[name];
        }
        Ok(())
    }
}

impl Item {
    pub fn is_folder(&self) -> bool {
        self.node.as_ref().is_none_or(|node| node.kind == NodeKind::Package)
    }

    pub fn has(&self, flags: NodeFlags) -> bool {
        self.node.as_ref().is_some_and(|node| node.flags.contains(flags))
    }
}
