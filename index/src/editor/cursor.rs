//! What the text under a cursor means.

use ctxgraph_core::Located;
use ctxgraph_core::answer::Symbol;
use ctxgraph_core::engine::{Meaning, specifiers};
use ctxgraph_core::facts::{Position, Region, RegionKind};
use ctxgraph_core::graph::{
    Confidence, Direction, EdgeKind, Graph, Node, NodeFlags, NodeKey, NodeKind, StoreError,
};

use super::arguments::is_url_of;
use super::{Definition, Navigator, Result, Span, is_guess, position_of};
use crate::mentions::Layout;
use crate::store::{Key, Part, from_bytes};

/// A name, a URL or the name of a module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cursor {
    pub span: Span,
    /// Never empty. It holds guesses only if nothing surer is known.
    pub meanings: Vec<Meant>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Meant {
    pub definition: Definition,
    pub confidence: Confidence,
}

type Found = Vec<(Symbol, Confidence)>;

/// What the index holds about one file.
struct File<'s> {
    path: &'s str,
    nodes: Vec<Node>,
    part: Part<'s>,
    layout: Layout,
}

impl Navigator<'_> {
    /// `None` on a local, on what lies outside the repository, and where nothing was resolved.
    pub fn at(&self, path: &str, at: Position) -> Result<Option<Cursor>> {
        let Some(file) = self.file(path).map_err(StoreError::from)? else { return Ok(None) };
        let text = self.text(path);
        let (word, region) = (text.word_at(at), file.layout.region_at(at));
        if let Some((start, word)) = word {
            let mut found = self.named(&file, start, word)?;
            if found.is_empty() && region.is_none() {
                found = self.routes_where(&file, at, |call| call == start)?;
            }
            // An import is placed at the first word of its module, which is not all of its name.
            if !found.is_empty() && region.is_none_or(|it| it.kind != RegionKind::Module) {
                let end = Position { column: start.column + word.len() as u32, ..start };
                return Ok(self.cursor(path, start, end, found));
            }
        }
        let Some(region) = region else { return Ok(None) };
        let found = match region.kind {
            RegionKind::Module => self.modules(&file, region)?,
            RegionKind::Text => {
                self.routes_where(&file, at, |call| is_url_of(&text, &file.layout, call, region))?
            }
            _ => Vec::new(),
        };
        Ok(self.cursor(path, region.start, region.end, found))
    }

    /// What [`Self::at`] gives, less what is [left](Self::leaving) to another server.
    pub fn described(&self, path: &str, at: Position) -> Result<Option<Cursor>> {
        let is_left = self.is_left_file(path)?;
        let is_route = |it: &Cursor| it.meanings[0].definition.symbol.kind == NodeKind::Route;
        Ok(self.at(path, at)?.filter(|cursor| !is_left || is_route(cursor)))
    }

    /// Where "go to definition" leads. From a URL, that is the handler of its route.
    pub fn definitions(&self, cursor: &Cursor) -> Result<Vec<Definition>> {
        let mut found = Vec::new();
        for Meant { definition, .. } in &cursor.meanings {
            let mut instead = self.files_of(&definition.symbol)?;
            instead.extend(self.handlers(&definition.symbol)?);
            if instead.is_empty() {
                found.push(definition.clone());
            }
            found.extend(instead.into_iter().map(|symbol| self.definition(symbol)));
        }
        found.dedup_by(|a, b| a.name == b.name);
        Ok(found)
    }

    /// What is named at a position, else the innermost definition around it, else the file.
    pub fn focus(&self, path: &str, at: Position) -> Result<Option<Definition>> {
        let meanings = self.at(path, at)?.into_iter().flat_map(|cursor| cursor.meanings);
        if let Some(meant) = meanings.into_iter().find(|it| !is_guess(it.confidence)) {
            return Ok(Some(meant.definition));
        }
        let nodes = self.snapshot.nodes_in(path)?.into_iter();
        let innermost = nodes.rev().find(|it| it.kind == NodeKind::File || holds(it, at));
        Ok(innermost.map(|node| self.definition(node)))
    }

    fn file<'a>(&'a self, path: &'a str) -> crate::Result<Option<File<'a>>> {
        let (view, record) = (self.snapshot.view(), self.snapshot.catalog().record(path));
        let Some(Ok(file)) = record.map(|record| &record.outcome) else { return Ok(None) };
        let layout = from_bytes(view.require(Key::Layout(file.id))?)?;
        let (nodes, part) = (self.snapshot.nodes_in(path)?, view.part(file.id)?);
        Ok(Some(File { path, nodes, part, layout }))
    }

    fn cursor(
        &self,
        path: &str,
        start: Position,
        end: Position,
        mut found: Found,
    ) -> Option<Cursor> {
        found.sort_by(|(a, x), (b, y)| (&a.id, x).cmp(&(&b.id, y)));
        found.dedup_by(|(a, _), (b, _)| a.id == b.id);
        found.sort_by_key(|(_, confidence)| *confidence);
        let only_guesses = is_guess(found.first()?.1);
        found.retain(|(_, confidence)| only_guesses || !is_guess(*confidence));
        let meant =
            |(symbol, confidence)| Meant { definition: self.definition(symbol), confidence };
        let meanings = found.into_iter().map(meant).collect();
        Some(Cursor { span: Span { path: path.to_owned(), start, end }, meanings })
    }

    /// The nodes that a word defines or uses.
    fn named(&self, file: &File, start: Position, word: &str) -> Result<Found> {
        let text = self.text(file.path);
        // A site may stand on the quote before its word, as in `movie["title"]`, or after a sign.
        let is_here = |at: Position, name: &str| {
            at.line == start.line && {
                let (from, to) = text.name_from(at, name);
                from.column <= start.column + 1
                    && start < to
                    && text.between(from, to).contains(word)
            }
        };
        let is_defined = |node: &&Node| {
            !matches!(node.kind, NodeKind::File | NodeKind::Route)
                && is_here(position_of(node), &node.name)
        };
        let defined = file.nodes.iter().filter(is_defined);
        let found: Found = defined.map(|it| (it.clone().into(), Confidence::Resolved)).collect();
        if !found.is_empty() {
            return Ok(found);
        }

        let mut found = Found::new();
        for edge in file.part.edges() {
            let edge = edge.map_err(StoreError::from)?;
            let is_near = |at: Position| {
                at.line == start.line && (at.column == 0 || at.column.abs_diff(start.column) <= 1)
            };
            if edge.kind != EdgeKind::Defines
                && edge.uses().any(|(at, _)| is_near(at))
                && let Some(target) = self.snapshot.node(edge.target)?
                && edge.uses().any(|(at, _)| is_near(at) && is_here(at, &target.name))
            {
                found.push((target.into(), edge.confidence));
            }
        }
        for mark in file.part.marks().map_err(StoreError::from)? {
            if let Meaning::Definition(key) = mark.meaning
                && mark.position == start
                && mark.is_about(word)
            {
                found.extend(self.snapshot.node(key)?.map(|it| (it.into(), Confidence::Resolved)));
            }
        }
        Ok(written_as(word, found))
    }

    /// The routes that are requested or registered by the last call that passes a test.
    fn routes_where(
        &self,
        file: &File,
        at: Position,
        is_wanted: impl Fn(Position) -> bool,
    ) -> Result<Found> {
        let mut found = Vec::new();
        for node in &file.nodes {
            if node.kind == NodeKind::Route && is_wanted(position_of(node)) {
                found.push((position_of(node), node.clone().into(), Confidence::Resolved));
            } else if node.kind == NodeKind::File || holds(node, at) {
                for link in
                    self.links(&node.clone().into(), Direction::Outgoing, EdgeKind::Requests)?
                {
                    let calls = link.uses().map(|(call, _)| call).filter(|&call| is_wanted(call));
                    found
                        .extend(calls.map(|it| (it, Symbol(link.target.clone()), link.confidence)));
                }
            }
        }
        let last = found.iter().map(|(call, ..)| *call).max();
        found.retain(|(call, ..)| Some(*call) == last);
        Ok(found.into_iter().map(|(_, route, confidence)| (route, confidence)).collect())
    }

    /// The files or the package that the name of a module leads to.
    fn modules(&self, file: &File, name: &Region) -> Result<Found> {
        let mut keys = Vec::new();
        for edge in self.snapshot.edges(NodeKey::of_file(file.path), Direction::Outgoing)? {
            let is_inside = edge.uses().any(|(at, _)| name.start <= at && at < name.end);
            keys.extend((edge.kind == EdgeKind::Imports && is_inside).then_some(edge.target));
        }
        // In `from cart import total` the edge starts at `total`.
        if keys.is_empty()
            && let Some((facts, links)) =
                self.snapshot.facts_and_links(file.path).map_err(StoreError::from)?
        {
            let text = self.text(file.path);
            let written = text.between(name.start, name.end).trim_matches(['"', '\'', '`']);
            let imports = specifiers(&facts).into_iter().zip(&links.modules);
            for (_, located) in imports.filter(|((specifier, _), _)| *specifier == written) {
                let paths = match located {
                    Located::File(path) => std::slice::from_ref(path),
                    Located::Package { file, .. } => file.as_slice(),
                    Located::Files(paths) => paths,
                    _ => &[],
                };
                keys.extend(paths.iter().map(|path| NodeKey::of_file(path)));
            }
        }
        let mut found = Found::new();
        for key in keys {
            found.extend(self.snapshot.node(key)?.map(|it| (it.into(), Confidence::Resolved)));
        }
        Ok(found)
    }
}

/// Of the targets of the sites on one word, those that the word stands for.
///
/// `with self.lock:` also calls `__enter__` there, and `import {total}` also imports a file. A word
/// that is none of their names is an alias.
fn written_as(word: &str, mut found: Found) -> Found {
    let is_named = |(node, _): &(Symbol, _)| node.name == word;
    let is_implied = |(node, _): &(Symbol, _)| {
        node.kind == NodeKind::Method && !node.flags.contains(NodeFlags::CONSTRUCTOR)
    };
    if found.iter().any(is_named) {
        found.retain(is_named);
    } else if found.iter().any(|(node, _)| node.is_definition()) {
        found.retain(|one| one.0.is_definition() && !is_implied(one));
    }
    found
}

fn holds(node: &Node, at: Position) -> bool {
    (node.start_line..=node.end_line).contains(&at.line)
}
