//! What one file says, in terms that no language owns.
//!
//! Facts are flat tables with file-local indices, made with a [`FactsBuilder`]. An extractor
//! settles all that is local to the file: scopes, shadowing, hoisting, which assignments reach a
//! use. It leaves to the resolver whatever needs a type or another file.

mod builder;
mod def;
mod ids;
mod quote;
mod region;
mod registration;
mod term;
mod validate;

use serde::{Deserialize, Serialize};

pub use builder::FactsBuilder;
pub use def::{Base, BaseKind, Def, DefFlags, DefKind, Owner, Param, ParamKind, Span};
pub use ids::{BindingId, DefId, ImportId, Name, TermId};
pub use quote::Quote;
pub use region::{Region, RegionKind};
pub use registration::Registration;
#[cfg(feature = "engine")]
pub(crate) use registration::{ALIAS_PREFIX, BLOCKS_PREFIX, PROVIDED_PREFIX};
#[cfg(feature = "engine")]
pub(crate) use term::Part;
pub use term::{Argument, Call, MAX_TEXT_BYTES, Term};
pub use validate::InvalidFacts;

/// The description of one file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Facts {
    pub names: Names,
    /// A term refers only to earlier terms. Cycles pass through bindings and definitions.
    pub terms: Vec<Term>,
    /// A definition comes after its parent.
    pub defs: Vec<Def>,
    pub bindings: Vec<Binding>,
    pub imports: Vec<Import>,
    pub exports: Vec<Export>,
    pub wildcards: Vec<Wildcard>,
    /// What the module as a whole stands for when it is called, constructed, extended or named as
    /// a type. Its members count as exports too.
    pub module_value: Option<TermId>,
    pub sites: Vec<Site>,
    pub place: Place,
    /// The first sentence of the file's own documentation.
    pub summary: String,
    /// The file holds tests.
    pub test: bool,
    /// A program wrote the file.
    pub generated: bool,
    /// The regions that could not be parsed.
    pub damage: Vec<Damage>,
    /// The comments and strings, in any order. They do not overlap.
    #[serde(default)]
    pub regions: Vec<Region>,
    /// Where a name surely means a local variable, a parameter, a type parameter or a label, in any
    /// order. In `const {save} = store; save()` only the second `save` does: the first one also
    /// selects a member. A name that is left out is shown to the reader as an open mention.
    #[serde(default)]
    pub locals: Vec<Position>,
    #[serde(default)]
    pub registrations: Vec<Registration>,
    #[serde(default)]
    pub quotes: Vec<Quote>,
    /// An import that leads to a [`Located::Package`](crate::Located::Package). Where several files
    /// of a scope export a name, this file means the one below the earliest of those folders, and
    /// else the nearest in the tree. Without it, it means them all.
    #[serde(default)]
    pub search_path: Option<ImportId>,
}

/// The strings of a file, in one allocation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Names {
    text: String,
    ends: Vec<u32>,
}

impl Names {
    /// The text of a name; empty for an index that is out of range.
    pub fn get(&self, name: Name) -> &str {
        let start = name.index().checked_sub(1).map_or(Some(&0), |last| self.ends.get(last));
        let range = start.zip(self.ends.get(name.index()));
        range.and_then(|(&start, &end)| self.text.get(start as usize..end as usize)).unwrap_or("")
    }

    /// Appends a string, without looking for an equal one.
    pub fn push(&mut self, text: &str) -> Name {
        self.text.push_str(text);
        self.ends.push(self.text.len() as u32);
        Name::new(self.ends.len() as u32 - 1)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len() as u32).map(|index| self.get(Name::new(index)))
    }
}

/// A term that is known only later: a hoisted or reassigned variable, or the context of a callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Binding {
    /// The variable's name. It only tells which readers an edit concerns.
    pub name: Name,
    pub value: TermId,
}

impl Binding {
    pub fn new(name: Name, value: TermId) -> Self {
        Self { name, value }
    }
}

/// A module that the file names. The `imports` edge comes from a [`SiteKind::Import`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Import {
    /// What [`Language::locate`](crate::Language::locate) is asked.
    pub specifier: Name,
    /// Makes the module a [`Term::Free`] name: the [`Package::name`] that its files declare, or
    /// this name if it lies outside the repository.
    pub implicit_name: Option<Name>,
    /// Whatever else in the file decides where the specifier leads, in the language's own words:
    /// that it is required and not imported, say. It becomes [`ModuleRequest::context`].
    ///
    /// [`ModuleRequest::context`]: crate::ModuleRequest::context
    #[serde(default)]
    pub context: Option<Name>,
}

impl Import {
    pub fn new(specifier: Name) -> Self {
        Self { specifier, implicit_name: None, context: None }
    }
}

/// A name that other files can import, and that the files of the same scope see by themselves.
/// Several exports of one name and space are merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Export {
    pub name: Name,
    pub term: TermId,
    /// The only space in which it counts, if there is just one.
    pub space: Option<Space>,
    /// Whether a [`Wildcard`] carries it.
    pub wildcard: bool,
}

impl Export {
    pub fn new(name: Name, term: TermId) -> Self {
        Self { name, term, space: None, wildcard: true }
    }
}

/// Takes in all the exports of a module. The first wildcard that has a name wins.
///
/// One that is neither visible nor reexported only brings an interface, or those of a module, into
/// scope for [blocks](DefKind::Block).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wildcard {
    /// A module, or any value whose members are meant.
    pub from: TermId,
    /// They become [`Term::Free`] names of this file.
    pub visible: bool,
    /// They become exports of this file.
    pub reexported: bool,
    /// It also takes the exports that no other wildcard carries, as a module may take its parent's.
    #[serde(default)]
    pub private: bool,
}

impl Wildcard {
    pub fn new(from: TermId, visible: bool, reexported: bool) -> Self {
        Self { from, visible, reexported, private: false }
    }
}

/// How a term is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Space {
    /// As an expression: the name of a class gives the class.
    Value,
    /// As an annotation: the name of a class gives an instance.
    Type,
}

/// A use of a name, from which an edge may follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    pub kind: SiteKind,
    /// What is used. For a call this is the callee, not the [`Term::Call`].
    pub term: TermId,
    /// The innermost definition around it. The edge starts at the nearest one that has a node; a
    /// call's starts at the nearest function that has one. Without any, it starts at the file.
    pub within: Option<DefId>,
    /// Of the last name in the term.
    pub position: Position,
    /// For a call, its [`Term::Call`], which holds the arguments.
    #[serde(default)]
    pub call: Option<TermId>,
    /// The value is assigned, changed in place or deleted, as `total` is in `cart.total += 1`.
    #[serde(default)]
    pub writes: bool,
    /// It only offers the name to other files, as `export default Cart` does.
    #[serde(default)]
    pub exports: bool,
    /// Of an import: only a type checker follows it, as with `import type`.
    #[serde(default)]
    pub types_only: bool,
}

impl Site {
    pub fn new(kind: SiteKind, term: TermId, within: Option<DefId>, position: Position) -> Self {
        let (call, writes, exports, types_only) = Default::default();
        Self { kind, term, within, position, call, writes, exports, types_only }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SiteKind {
    Call,
    /// A call with [`Call::construct`].
    Construct,
    /// A value is read or written.
    Value,
    /// A type is named.
    Type,
    /// A type is named in the parameters of `within`.
    Param,
    /// A type is named in the result of `within`.
    Return,
    /// A [`Term::Module`], or a [`Term::Member`] of one. It imports the member if that is a module
    /// itself. Otherwise it imports the module (of a scope, the member's file) and refers to the
    /// member.
    Import,
    /// A key stands for a field that some type declares. The term is a [`Term::Member`] of the value
    /// that is expected, as for `lid` in `shelve({ lid })`; a [`Term::Index`] with a string, as for
    /// `movie["title"]`; or a [`Term::Keyword`].
    Key,
}

/// A 1-based line and a 0-based column, in bytes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Where a file stands among the others.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// Files of one language with the same scope see each other's exports and attached members.
    pub scope: Option<String>,
    /// The package node that defines the file.
    pub package: Option<Package>,
    /// One bit for each build that includes the file; bit 0 is the default build. A file binds
    /// within the lowest of its builds. A file in no build sees itself, then the default build.
    pub builds: u64,
}

impl Default for Place {
    fn default() -> Self {
        Self { scope: None, package: None, builds: u64::MAX }
    }
}

/// A file's claim to be part of a package.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Package {
    /// The folder, or `.` for the root. The node's id is `package:` and this.
    pub path: String,
    /// The name that the file declares.
    pub name: String,
    pub summary: String,
}

impl Package {
    pub fn new(path: impl Into<String>, name: impl Into<String>) -> Self {
        Self { path: path.into(), name: name.into(), summary: String::new() }
    }
}

/// The first and last line of a region that could not be parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Damage {
    pub line: u32,
    pub end_line: u32,
}
