//! One step of a tree of calls or of types. A tree of calls goes on through routes.

use ctxgraph_core::answer::Symbol;
use ctxgraph_core::graph::{Confidence, Direction, EdgeKind, Graph, Node, NodeKind};
use ctxgraph_core::query::{self, Link, Route};
use rustc_hash::FxHashMap;

use super::{Cursor, Definition, Navigator, Result, Span, position_of};

/// A caller, a callee, a base or a subtype.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Relative {
    pub definition: Definition,
    /// The calls, which lie in the caller's file.
    pub sites: Vec<Span>,
    /// Of the surest site.
    pub confidence: Confidence,
    /// The method of an interface or base that the calls name, if none names the subject itself.
    pub through: Option<Symbol>,
}

impl Navigator<'_> {
    /// Its callers if the direction is incoming, else its callees.
    pub fn calls(&self, of: &Definition, direction: Direction) -> Result<Vec<Relative>> {
        let (graph, node) = (self.snapshot, &of.symbol);
        let links = match (direction, node.kind) {
            // A file is in the tree for its top-level code, which nothing calls.
            (Direction::Incoming, NodeKind::File | NodeKind::Package) => Vec::new(),
            (Direction::Incoming, _) => {
                let mut links = query::callers(graph, node, 1)?.calls;
                // A request is listed under its route.
                links.retain(|link| link.route != Route::Request);
                links.extend(self.links(node, direction, EdgeKind::Handles)?);
                links
            }
            (Direction::Outgoing, NodeKind::Route) if self.handlers(node)?.is_empty() => {
                self.calls_of_inline_handler(node)?
            }
            (Direction::Outgoing, _) => self.own_calls(node)?,
        };
        Ok(self.relatives(links, direction))
    }

    /// Its direct subtypes if the direction is incoming, else its direct bases and interfaces.
    pub fn types(&self, of: &Definition, direction: Direction) -> Result<Vec<Relative>> {
        let mut links = self.links(&of.symbol, direction, EdgeKind::Extends)?;
        links.extend(self.links(&of.symbol, direction, EdgeKind::Implements)?);
        let mut relatives = self.relatives(links, direction);
        relatives.sort_by(|a, b| a.definition.name.cmp(&b.definition.name));
        Ok(relatives)
    }

    /// What implements, extends or overrides it at any depth. A route's are its handlers.
    pub fn implementations(&self, cursor: &Cursor) -> Result<Vec<Definition>> {
        let is_left = self.is_left_file(&cursor.span.path)?;
        let mut found = Vec::new();
        for symbol in cursor.meanings.iter().map(|meant| &meant.definition.symbol) {
            found.extend(self.handlers(symbol)?.into_iter().map(|it| self.definition(it)));
            if !is_left {
                let below = query::implementations(self.snapshot, symbol)?.below;
                found.extend(below.into_iter().map(|link| self.definition(link.source)));
            }
        }
        found.sort_by(|a, b| a.name.cmp(&b.name));
        found.dedup_by(|a, b| a.name == b.name);
        Ok(found)
    }

    /// A type's are those of its members too, as far as they lie in its file.
    fn own_calls(&self, node: &Node) -> Result<Vec<Link>> {
        let mut links = query::callees(self.snapshot, node, 1)?;
        links.retain(|link| {
            link.source.id == node.id || node.kind.is_type() && link.source.path == node.path
        });
        Ok(links)
    }

    /// A handler without a name has no node, so the function or file around it has its calls.
    fn calls_of_inline_handler(&self, route: &Node) -> Result<Vec<Link>> {
        let start = position_of(route);
        let is_around = |node: &Node| {
            node.kind == NodeKind::File
                || node.kind.is_callable()
                    && position_of(node) < start
                    && route.end_line <= node.end_line
        };
        let Some(around) = self.snapshot.nodes_in(&route.path)?.into_iter().rfind(is_around) else {
            return Ok(Vec::new());
        };
        let inside = self.own_calls(&around)?.into_iter().map(|link| {
            link.with_uses(link.uses().filter(|(at, _)| start < *at && at.line <= route.end_line))
        });
        Ok(inside.filter(|link| !link.lines.is_empty()).collect())
    }

    /// One for each far end, in the order of the links.
    fn relatives(&self, links: Vec<Link>, direction: Direction) -> Vec<Relative> {
        let mut relatives: Vec<Relative> = Vec::new();
        let mut places = FxHashMap::default();
        for link in links {
            let far = link.far_end(direction);
            let through = (link.route == Route::Through).then(|| Symbol(link.target.clone()));
            let place = *places.entry(far.key()).or_insert_with(|| {
                let (definition, through) = (self.definition(far.clone()), through.clone());
                let (sites, confidence) = (Vec::new(), link.confidence);
                relatives.push(Relative { definition, sites, confidence, through });
                relatives.len() - 1
            });
            let relative = &mut relatives[place];
            relative.sites.extend(self.spans(&link));
            relative.confidence = relative.confidence.min(link.confidence);
            relative.through = through.and(relative.through.take());
        }
        for relative in &mut relatives {
            relative.sites.sort_unstable();
            relative.sites.dedup();
        }
        relatives
    }
}
