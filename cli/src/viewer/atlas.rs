//! The graph as a tree of what holds what (folders, files, symbols), and the edges across it.
//!
//! Items are numbered in preorder, so a subtree is a range of ids and the root is item 0. The
//! numbering depends only on the graph.

use ctxgraph_core::graph::{Edge, EdgeKind, Graph, Node, NodeKey, NodeKind, StoreError};
use rustc_hash::FxHashMap;

pub(super) type ItemId = usize;

pub(super) struct Atlas {
    pub(super) items: Vec<Item>,
    /// By source. A `defines` that the tree already shows is left out.
    pub(super) links: Vec<Link>,
    by_key: FxHashMap<NodeKey, ItemId>,
}

pub(super) struct Item {
    /// The root is its own parent.
    pub(super) parent: ItemId,
    /// One past its last descendant.
    pub(super) end: ItemId,
    /// Empty for the root. Folders that hold only a folder are one item, named `a/b`.
    pub(super) name: String,
    /// The path of a folder or a file, the qualified name of a symbol.
    pub(super) full_name: String,
    /// `None` for a folder that is no package.
    pub(super) node: Option<Node>,
    /// How many unresolved calls have its name.
    pub(super) unknown_calls: usize,
}

pub(super) struct Link {
    pub(super) source: ItemId,
    pub(super) target: ItemId,
    pub(super) edge: Edge,
}

impl Atlas {
    pub(super) fn read(graph: &impl Graph) -> Result<Self, StoreError> {
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        graph.each_node(&mut |node| nodes.push(node))?;
        graph.each_edge(&mut |edge| edges.push(edge))?;
        let items = Draft::of(nodes, &edges).into_items();
        let keys =
            items.iter().enumerate().filter_map(|(id, it)| Some((it.node.as_ref()?.key(), id)));
        let mut atlas = Self { by_key: keys.collect(), items, links: Vec::new() };
        atlas.links = edges.into_iter().filter_map(|edge| atlas.link(edge)).collect();
        atlas.links.sort_by_key(|it| (it.source, it.target, it.edge.kind, it.edge.confidence));
        atlas.count_unknown_calls(graph)?;
        Ok(atlas)
    }

    pub(super) fn item_of(&self, key: NodeKey) -> Option<ItemId> {
        self.by_key.get(&key).copied()
    }

    /// The item of a folder, or the one that it was merged into.
    pub(super) fn folder(&self, path: &str) -> Option<ItemId> {
        let is_at = |item: &Item| {
            let rest = item.full_name.strip_prefix(path);
            path.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        self.items.iter().position(|item| item.is_folder() && is_at(item))
    }

    pub(super) fn children(&self, id: ItemId) -> impl Iterator<Item = ItemId> {
        let inside = move |child: ItemId| (child < self.items[id].end).then_some(child);
        std::iter::successors(inside(id + 1), move |&child| inside(self.items[child].end))
    }

    /// The two siblings below which the ends lie. `None` if one end holds the other.
    pub(super) fn siblings_above(&self, link: &Link) -> Option<(ItemId, ItemId)> {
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

    fn count_unknown_calls(&mut self, graph: &impl Graph) -> Result<(), StoreError> {
        let mut counts = FxHashMap::default();
        for item in &mut self.items {
            let Some(node) = &item.node else { continue };
            if node.kind.is_callable() || node.kind == NodeKind::Class {
                if !counts.contains_key(node.name.as_str()) {
                    counts.insert(node.name.as_str(), graph.unknown_calls(&node.name)?.len());
                }
                item.unknown_calls = counts[node.name.as_str()];
            }
        }
        Ok(())
    }
}

impl Item {
    pub(super) fn is_folder(&self) -> bool {
        self.node.as_ref().is_none_or(|node| node.kind == NodeKind::Package)
    }
}

/// The tree before it is put in order. Entry 0 is the root.
struct Draft {
    entries: Vec<Entry>,
    folders: FxHashMap<String, usize>,
}

#[derive(Default)]
struct Entry {
    /// Of a folder.
    path: String,
    node: Option<Node>,
    children: Vec<usize>,
}

impl Draft {
    fn of(mut nodes: Vec<Node>, edges: &[Edge]) -> Self {
        // A holder's qualified name is shorter than its member's, so it is placed first.
        nodes.sort_by_cached_key(|it| {
            (it.kind != NodeKind::File, it.qualified_name.len(), it.id.clone())
        });
        let mut holders: FxHashMap<NodeKey, Vec<NodeKey>> = FxHashMap::default();
        for edge in edges.iter().filter(|edge| edge.kind == EdgeKind::Defines) {
            holders.entry(edge.target).or_default().push(edge.source);
        }
        let folders = FxHashMap::from_iter([(String::new(), 0)]);
        let mut draft = Self { entries: vec![Entry::default()], folders };
        let mut placed: FxHashMap<NodeKey, usize> = FxHashMap::default();
        for node in nodes {
            let key = node.key();
            let entry = match node.kind {
                NodeKind::Package => draft.folder(if node.path == "." { "" } else { &node.path }),
                NodeKind::File => {
                    let folder = draft.folder(node.path.rsplit_once('/').map_or("", |it| it.0));
                    draft.add(folder, "")
                }
                _ => {
                    let file = NodeKey::of_file(&node.path);
                    let keys = holders.get(&key).into_iter().flatten().chain([&file]);
                    let near = keys.filter_map(|key| placed.get(key)).filter(|&&holder| {
                        draft.entries[holder].node.as_ref().is_some_and(|it| it.path == node.path)
                    });
                    draft.add(near.max().copied().unwrap_or(0), "")
                }
            };
            placed.insert(key, entry);
            draft.entries[entry].node = Some(node);
        }
        draft
    }

    fn add(&mut self, parent: usize, path: &str) -> usize {
        let entry = self.entries.len();
        self.entries.push(Entry { path: path.to_owned(), ..Entry::default() });
        self.entries[parent].children.push(entry);
        entry
    }

    fn folder(&mut self, path: &str) -> usize {
        let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        ends.fold(0, |parent, end| {
            let prefix = &path[..end];
            self.folders.get(prefix).copied().unwrap_or_else(|| {
                let entry = self.add(parent, prefix);
                self.folders.insert(prefix.to_owned(), entry);
                entry
            })
        })
    }

    /// Passes through the folders that hold nothing but a folder.
    fn innermost(&self, mut entry: usize) -> usize {
        while let [only] = self.entries[entry].children[..]
            && self.entries[entry].node.is_none()
            && !self.entries[only].path.is_empty()
        {
            entry = only;
        }
        entry
    }

    /// Folders by name, then files by name, then symbols by line.
    fn rank(&self, entry: usize) -> (bool, &str, u32) {
        match &self.entries[entry] {
            Entry { node: Some(node), path, .. } if path.is_empty() => {
                (true, &node.path, node.line)
            }
            Entry { path, .. } => (false, path, 0),
        }
    }

    fn into_items(mut self) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::with_capacity(self.entries.len());
        let mut pending = vec![(0, 0)];
        while let Some((entry, parent)) = pending.pop() {
            let entry = self.innermost(entry);
            let Entry { path, node, mut children } = std::mem::take(&mut self.entries[entry]);
            children.sort_by_key(|&child| self.rank(child));
            let id = items.len();
            pending.extend(children.into_iter().rev().map(|child| (child, id)));
            let (name, full_name) = match (&node, items.get(parent)) {
                (_, None) => (String::new(), path),
                (Some(node), _) if node.kind != NodeKind::Package => {
                    (node.name.clone(), node.qualified_name.clone())
                }
                (_, Some(above)) => {
                    (path[above.full_name.len()..].trim_start_matches('/').to_owned(), path)
                }
            };
            items.push(Item { parent, end: id + 1, name, full_name, node, unknown_calls: 0 });
        }
        for id in (1..items.len()).rev() {
            let (parent, end) = (items[id].parent, items[id].end);
            items[parent].end = items[parent].end.max(end);
        }
        items
    }
}
