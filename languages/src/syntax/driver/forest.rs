//! The nodes that the parser has made, for all readings of a text. None is freed before the end.

use std::cmp::Ordering;

use super::tables::{Place, Rule, Symbol, Tables};
use super::tokens::Token;
use crate::syntax::listing::Listing;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct NodeId(u32);

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) start: u32,
    pub(super) end: u32,
    /// The sum over itself and all its descendants.
    pub(super) precedence: i32,
    first_child: u32,
    children: u32,
    symbol: Symbol,
    production: u16,
    /// It is a comment or the like, which its parent's rule does not mention.
    pub(super) is_extra: bool,
}

#[derive(Default)]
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

    #[inline]
    fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    #[inline]
    pub(super) fn leaf(&mut self, token: Token, is_extra: bool) -> NodeId {
        let Token { symbol, start, end, .. } = token;
        let (precedence, first_child, children, production) = (0, 0, 0, 0);
        self.add(Node {
            start,
            end,
            precedence,
            first_child,
            children,
            symbol,
            production,
            is_extra,
        })
    }

    /// The children come last one first. A node that has none lies at the byte `at`.
    #[inline]
    pub(super) fn branch(
        &mut self,
        rule: Rule,
        at: u32,
        children: impl Iterator<Item = NodeId>,
        is_extra: bool,
    ) -> NodeId {
        let Rule { symbol, production, .. } = rule;
        let (first_child, precedence) = (self.children.len() as u32, rule.precedence.into());
        let (start, end) = (at, at);
        let mut node =
            Node { start, end, precedence, first_child, children: 0, symbol, production, is_extra };
        for id in children {
            let child = &self[id];
            (node.start, node.end) = (child.start, node.end.max(child.end));
            node.precedence = node.precedence.saturating_add(child.precedence);
            node.children += 1;
            self.children.push(id);
        }
        self.add(node)
    }

    #[inline]
    fn children(&self, node: &Node) -> &[NodeId] {
        &self.children[node.first_child as usize..][..node.children as usize]
    }

    /// Whether two nodes differ at most in what is inside their children.
    pub(super) fn are_alike(&self, one: NodeId, other: NodeId) -> bool {
        let outside = |it: &Node| (it.symbol, it.start, it.end, it.children, it.is_extra);
        outside(&self[one]) == outside(&self[other])
    }

    /// Whether `rival` is a better reading of the same text than `holder`. The higher precedence
    /// wins, and then the one that has the grammar's earlier symbol where they first differ.
    pub(super) fn beats(&self, rival: NodeId, holder: NodeId) -> bool {
        let by_precedence = self[holder].precedence.cmp(&self[rival].precedence);
        by_precedence.then_with(|| self.order(rival, holder)).is_lt()
    }

    fn order(&self, one: NodeId, other: NodeId) -> Ordering {
        let mut pairs = vec![(one, other)];
        while let Some((one, other)) = pairs.pop() {
            let (one, other) = (&self[one], &self[other]);
            let order = (one.symbol, one.children).cmp(&(other.symbol, other.children));
            if order.is_ne() {
                return order;
            }
            let children = self.children(one).iter().zip(self.children(other));
            pairs.extend(children.filter(|(a, b)| a != b).map(|(&a, &b)| (a, b)));
        }
        Ordering::Equal
    }

    /// Lists a whole text, given its root and the extras before and after that.
    pub(super) fn list(&self, tables: &Tables, whole: impl Iterator<Item = NodeId>) -> Listing {
        let mut listing = Listing::with_capacity(self.nodes.len() / 2);
        for id in whole {
            let node = &self[id];
            let (children, production) =
                if node.is_extra { (&[id][..], 0) } else { (self.children(node), node.production) };
            let places = tables.places(production);
            self.list_below(tables, Visit { children, places, field: 0, open: None }, &mut listing);
        }
        listing
    }

    fn list_below<'f>(&'f self, tables: &'f Tables, mut visit: Visit<'f>, listing: &mut Listing) {
        let mut above = Vec::new();
        loop {
            let Some(&id) = visit.children.split_off_last() else {
                visit.open.inspect(|&place| listing.close(place));
                let Some(outer) = above.pop() else { return };
                visit = outer;
                continue;
            };
            let node = &self[id];
            let Place { alias, field } =
                if node.is_extra { Place::default() } else { visit.next_place() };
            let symbol = if alias == 0 { node.symbol } else { alias };
            let is_shown = alias != 0 || tables.is_shown(symbol);
            let open =
                is_shown.then(|| listing.open(tables.public(symbol), field, node.start..node.end));
            if node.children > 0 {
                let (children, places) = (self.children(node), tables.places(node.production));
                let inner =
                    Visit { children, places, field: if is_shown { 0 } else { field }, open };
                above.push(std::mem::replace(&mut visit, inner));
            }
        }
    }
}

/// A node whose children are being listed.
struct Visit<'f> {
    children: &'f [NodeId],
    places: &'f [Place],
    /// A node that is not shown hands its field down to the children that have none.
    field: u16,
    /// Its place in the listing.
    open: Option<usize>,
}

impl Visit<'_> {
    #[inline]
    fn next_place(&mut self) -> Place {
        let place = self.places.split_off_first().copied().unwrap_or_default();
        Place { field: if place.field == 0 { self.field } else { place.field }, ..place }
    }
}
