//! Nests the nodes of a graph in their files and folders, and numbers them in preorder.

use rustc_hash::FxHashMap;

use super::Item;
use crate::graph::{Edge, EdgeKind, Node, NodeKey, NodeKind};

/// The tree before it is put in order. Entry 0 is the root.
pub(super) struct Draft {
    entries: Vec<DraftItem>,
    folders: FxHashMap<String, usize>,
}

#[derive(Default)]
struct DraftItem {
    /// Of a folder.
    path: String,
    node: Option<Node>,
    children: Vec<usize>,
}

impl Draft {
    pub(super) fn of(mut nodes: Vec<Node>, edges: &[Edge]) -> Self {
        // A holder's qualified name is shorter than its member's, so it is placed first.
        nodes.sort_by_cached_key(|it| {
            (it.kind != NodeKind::File, it.qualified_name.len(), it.id.clone())
        });
        let mut holders: FxHashMap<NodeKey, Vec<NodeKey>> = FxHashMap::default();
        for edge in edges.iter().filter(|edge| edge.kind == EdgeKind::Defines) {
            holders.entry(edge.target).or_default().push(edge.source);
        }
        let folders = FxHashMap::from_iter([(String::new(), 0)]);
        let mut draft = Self { entries: vec![DraftItem::default()], folders };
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
        self.entries.push(DraftItem { path: path.to_owned(), ..DraftItem::default() });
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
            DraftItem { node: Some(node), path, .. } if path.is_empty() => {
                (true, &node.path, node.line)
            }
            DraftItem { path, .. } => (false, path, 0),
        }
    }

    pub(super) fn into_items(mut self) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::with_capacity(self.entries.len());
        let mut pending = vec![(0, 0)];
        while let Some((entry, parent)) = pending.pop() {
            let entry = self.innermost(entry);
            let DraftItem { path, node, mut children } = std::mem::take(&mut self.entries[entry]);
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
