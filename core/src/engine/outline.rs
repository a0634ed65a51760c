//! What a file contributes to the parts of the graph that no single file owns.
//!
//! An outline holds no positions, so most edits leave it as it was.

use serde::{Deserialize, Serialize};

use crate::Conformance;
use crate::graph::NodeKey;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    pub(crate) package: Option<PackageClaim>,
    pub(crate) conformance: Conformance,
    /// Two members of one name at the same depth hide each other.
    pub(crate) ambiguity: bool,
    pub(crate) types: Vec<TypeShape>,
    pub(crate) members: Vec<MemberShape>,
}

impl Outline {
    pub fn is_empty(&self) -> bool {
        self.package.is_none() && self.types.is_empty() && self.members.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PackageClaim {
    pub(crate) path: String,
    pub(crate) name: String,
    pub(crate) summary: String,
    pub(crate) language: String,
    pub(crate) import_path: Option<String>,
    /// The file is no test and is in the default build, so its name for the package counts first.
    pub(crate) leading: bool,
}

/// Identifies a type: the key of its node, or a hash of its place if it has none.
pub(crate) type ShapeId = NodeKey;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TypeShape {
    pub(crate) id: ShapeId,
    pub(crate) role: Role,
    pub(crate) builds: u64,
    pub(crate) bases: Vec<BaseShape>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// It may implement interfaces.
    Concrete,
    /// It may, but only some of its instantiations can be checked, or it is local to a function.
    Doubtful,
    /// Types implement it by their shape.
    Structural,
    /// It only passes members on: a prelude's type, an interface that must be declared.
    Passive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BaseShape {
    pub(crate) id: ShapeId,
    /// Whether the base's own methods are passed on, and not only what it embeds.
    pub(crate) methods: bool,
    /// An `extends` or `implements` edge already ties the two.
    pub(crate) declared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MemberShape {
    pub(crate) owner: ShapeId,
    /// Salted with the language, and for a private member with its scope.
    pub(crate) name: u64,
    pub(crate) form: Form,
    pub(crate) node: Option<NodeKey>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Form {
    Field,
    /// A method, with the hash of its parameter and result types.
    Typed(u64),
    /// A method, with how many arguments it needs and how many it takes.
    Arity {
        needs: u8,
        takes: u8,
    },
}
