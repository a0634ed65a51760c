//! What a name means where no edge says it, so that a reader need not look at that line.

use serde::{Deserialize, Serialize};

use super::reads::Sym;
use crate::facts::Position;
use crate::graph::NodeKey;

/// The meaning of the name that starts at one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mark {
    pub position: Position,
    /// A few bits of the name's hash. A site that is not written out stands on some other word, as
    /// the call of `__enter__` stands on `lock` in `with lock:`, and says nothing about that word.
    name: Option<u16>,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Meaning {
    /// This definition: one of its overloads, say, or its own name inside it.
    Definition(NodeKey),
    /// Surely nothing that has a node: a module, a package's export, a member of a built-in type.
    Elsewhere,
    /// A bare name that nothing declares. It is no member, but it may be a function that another
    /// script defines, or that a build tool imports.
    Global,
    /// A member of `self` that the repository does not give this class. A subclass may, or another
    /// base of a subclass.
    OfSelf(NodeKey),
    /// The same for `super`, which only another base of a subclass can give.
    OfSuper(NodeKey),
    /// A key, an attribute or a keyword, where no type is expected. It may set a field of some type.
    Key,
    /// Such a key, where it defines a member of a literal: `{ save() {} }`, `{ save: other }`.
    MemberOfLiteral,
    /// It may mean more than its edges say: one of the receiver's possible types is not known.
    Unsure,
    /// It comes from a module that was not found, or that does not export it.
    FailedImport,
}

impl Mark {
    /// Without a name, the mark is about whatever word stands there.
    pub(super) fn new(position: Position, name: Option<Sym>, meaning: Meaning) -> Self {
        Self { position, name: name.map(|name| name.0 as u16), meaning }
    }

    pub fn is_about(&self, word: &str) -> bool {
        self.name.is_none_or(|name| name == Sym::of(word).0 as u16)
    }
}
