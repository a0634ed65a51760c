//! The nodes that the parser has made, for all readings of a text. None is freed before the end.

use super::tables::{Rule, Symbol};
use super::tokens::Token;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct NodeId(u32);

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) start: u32,
    pub(super) end: u32,
    /// The sum over itself and all its descendants.
    pub(super) precedence: i32,
    first_child: u32,
    children: u32,
    pub(super) symbol: Symbol,
    pub(super) production: u16,
    /// It is a comment or the like, which its parent's rule does not mention.
    pub(super) is_extra: bool,
}

impl Node {
    fn shape(&self) -> (Symbol, u32) {
        (self.symbol, self.children)
    }
}

pub(super) struct Forest {
    nodes: Vec<Node>,
    /// Those of each node stand together, last one first.
    children: Vec<NodeId>,
}

impl std::ops::Index<NodeId> for Forest {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl Forest {
    pub(super) fn with_capacity(nodes: usize) -> Self {
        Self { nodes: Vec::with_capacity(nodes), children: Vec::with_capacity(nodes) }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    #[inline]
    pub(super) fn leaf(&mut self, token: Token, is_extra: bool) -> NodeId {
        let Token { symbol, start, end, .. } = token;
        self.add(Node { start, end, symbol, is_extra, ..Node::default() })
    }

    /// The children come last one first. A node that has none lies at the byte `at`.
    #[inline(always)]
    pub(super) fn branch(
        &mut self,
        rule: Rule,
        at: u32,
        children: impl Iterator<Item = NodeId>,
        is_extra: bool,
    ) -> NodeId {
        let Rule { symbol, production, .. } = rule;
        let (first_child, precedence) = (self.children.len() as u32, rule.precedence.into());
        let mut node =
            Node { precedence, first_child, symbol, production, is_extra, ..Node::default() };
        (node.start, node.end) = (at, at);
        for id in children {
            let child = &self[id];
            (node.start, node.end) = (child.start, node.end.max(child.end));
            node.precedence = node.precedence.saturating_add(child.precedence);
            node.children += 1;
            self.children.push(id);
        }
        self.add(node)
    }

    /// Last one first.
    #[inline]
    pub(super) fn children(&self, id: NodeId) -> &[NodeId] {
        &self.children[self[id].first_child as usize..][..self[id].children as usize]
    }

    /// Whether two nodes differ at most in what is inside their children.
    pub(super) fn are_alike(&self, one: NodeId, other: NodeId) -> bool {
        let outside = |it: &Node| (it.shape(), it.start, it.end, it.is_extra);
        outside(&self[one]) == outside(&self[other])
    }

    /// Whether `rival` is a better reading of the same text than `holder`. The higher precedence
    /// wins, and then the one that has the grammar's earlier symbol where they first differ.
    pub(super) fn beats(&self, rival: NodeId, holder: NodeId) -> bool {
        if self[rival].precedence != self[holder].precedence {
            return self[rival].precedence > self[holder].precedence;
        }
        let mut pairs = vec![(rival, holder)];
        while let Some((rival, holder)) = pairs.pop() {
            let (one, other) = (&self[rival], &self[holder]);
            if one.shape() != other.shape() {
                return one.shape() < other.shape();
            }
            let children = self.children(rival).iter().zip(self.children(holder));
            pairs.extend(children.filter(|(a, b)| a != b).map(|(&a, &b)| (a, b)));
        }
        false
    }
}
