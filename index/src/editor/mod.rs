//! What an editor asks: questions that start at a position, with answers that are spans of text.
//!
//! [`Unsaved`] lays an editor's buffers over a snapshot, and a [`Navigator`] answers from it. Lines
//! count from 1, and columns from 0, in bytes.

mod arguments;
mod cursor;
mod hierarchy;
mod outline;
mod references;
mod routes;
mod text;
mod unsaved;

use std::cell::RefCell;
use std::rc::Rc;

use ctxgraph_core::answer::{AnswerError, Finder, Question, Symbol};
use ctxgraph_core::facts::Position;
use ctxgraph_core::graph::{Confidence, Direction, EdgeKind, Graph, Node, NodeKey, NodeKind};
use ctxgraph_core::query::{Link, Role};
use rustc_hash::FxHashMap;

use self::text::Text;
use crate::Snapshot;
pub use cursor::{Cursor, Meant};
pub use hierarchy::Relative;
pub use outline::OutlineEntry;
pub use references::References;
pub use routes::ServedRoute;
pub use unsaved::Unsaved;

type Result<T> = std::result::Result<T, AnswerError>;

/// A stretch of one file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Span {
    pub path: String,
    pub start: Position,
    /// Just past its last byte.
    pub end: Position,
}

/// A node, and where it stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition {
    pub symbol: Symbol,
    pub name: Span,
    /// All its lines. They hold the name.
    pub whole: Span,
}

/// Answers an editor from one snapshot, and reads each file once.
pub struct Navigator<'s> {
    snapshot: &'s Snapshot,
    left_to_others: &'s [String],
    texts: RefCell<FxHashMap<String, Rc<Text>>>,
}

impl<'s> Navigator<'s> {
    pub fn new(snapshot: &'s Snapshot) -> Self {
        Self { snapshot, left_to_others: &[], texts: RefCell::default() }
    }

    /// Names the languages that have a server of their own, or `*` for all. In their files, the
    /// lists that an editor would show twice keep only routes and requests.
    #[must_use]
    pub fn leaving(self, languages: &'s [String]) -> Self {
        Self { left_to_others: languages, ..self }
    }

    /// The node that a text names, such as an id.
    pub fn find(&self, symbol: &str) -> Result<Definition> {
        let found = Finder::new(self.snapshot, &Question::new(symbol)).node(Role::Any)?;
        let files = self.files_of(&found.node)?;
        Ok(self.definition(files.into_iter().next().map_or(found.node.into(), Symbol::from)))
    }

    /// Reads one line, without its end. A line that is not there is empty.
    pub fn with_line<T>(&self, path: &str, line: u32, read: impl FnOnce(&str) -> T) -> T {
        read(self.text(path).line(line))
    }

    fn is_left(&self, language: &str) -> bool {
        self.left_to_others.iter().any(|left| left == "*" || left == language)
    }

    fn is_left_file(&self, path: &str) -> Result<bool> {
        let file = self.snapshot.node(NodeKey::of_file(path))?;
        Ok(file.is_some_and(|file| self.is_left(&file.language)))
    }

    /// Empty for a file that has just changed, so that its spans are points and none is lost.
    fn text(&self, path: &str) -> Rc<Text> {
        if let Some(text) = self.texts.borrow().get(path) {
            return Rc::clone(text);
        }
        let text =
            Rc::new(Text::new(self.snapshot.source(path).ok().flatten().unwrap_or_default()));
        self.texts.borrow_mut().insert(path.to_owned(), Rc::clone(&text));
        text
    }

    fn definition(&self, symbol: impl Into<Symbol>) -> Definition {
        let symbol: Symbol = symbol.into();
        let mut name = self.span(&symbol.path, position_of(&symbol), &symbol.name);
        if !symbol.is_definition() {
            name.end = name.start;
        }
        let line = symbol.end_line.max(name.end.line);
        let column = self.text(&symbol.path).line(line).len() as u32;
        let start = Position { line: symbol.start_line, column: 0 }.min(name.start);
        let end = Position { line, column }.max(name.end);
        Definition { whole: Span { path: symbol.path.clone(), start, end }, name, symbol }
    }

    /// Of the name that is used or defined at a position.
    fn span(&self, path: &str, at: Position, name: &str) -> Span {
        let (start, end) = self.text(path).name_from(at, name);
        Span { path: path.to_owned(), start, end }
    }

    /// One for each use of a link.
    fn spans(&self, link: &Link) -> Vec<Span> {
        link.uses().map(|(at, _)| self.span(&link.source.path, at, &link.target.name)).collect()
    }

    /// The edges of one kind, with their ends.
    fn links(&self, node: &Symbol, direction: Direction, kind: EdgeKind) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        for edge in self.snapshot.edges(node.key(), direction)?.iter().filter(|it| it.kind == kind)
        {
            let Some(far) = self.snapshot.node(edge.far_end(direction))? else { continue };
            links.push(match direction {
                Direction::Outgoing => Link::new(node.0.clone(), edge, far.into()),
                Direction::Incoming => Link::new(far.into(), edge, node.0.clone()),
            });
        }
        Ok(links)
    }

    /// An editor cannot open a package, so its files stand for it.
    fn files_of(&self, package: &Node) -> Result<Vec<Symbol>> {
        if package.kind != NodeKind::Package {
            return Ok(Vec::new());
        }
        let held = self.links(&package.clone().into(), Direction::Outgoing, EdgeKind::Defines)?;
        let mut files: Vec<Symbol> = held.into_iter().map(|link| link.target.into()).collect();
        files.retain(|file| file.kind == NodeKind::File);
        files.sort_by_cached_key(|file| (is_in_tests(file), file.path.clone()));
        Ok(files)
    }
}

fn position_of(node: &Node) -> Position {
    Position { line: node.line, column: node.column }
}

fn is_in_tests(node: &Node) -> bool {
    node.flags.contains(ctxgraph_core::graph::NodeFlags::IN_TESTS)
}

fn is_guess(confidence: Confidence) -> bool {
    confidence == Confidence::Guess
}
