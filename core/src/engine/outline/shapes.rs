//! A file's types, each reduced to the names and forms of its members: the input of the join that
//! finds which types implement an interface without saying so.

use serde::{Deserialize, Serialize};

use crate::Conformance;
use crate::engine::reads::mix;
use crate::graph::NodeKey;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileShapes {
    pub(crate) conformance: Conformance,
    /// Two members of one name at the same depth hide each other: `struct { A; B }` has no `Close`
    /// if both `A` and `B` have one.
    pub(crate) ambiguity: bool,
    pub(crate) types: Vec<TypeShape>,
    pub(crate) members: Vec<MemberShape>,
}

/// Identifies a type: the key of its node, or a hash of its place if it has none.
pub(crate) type ShapeId = NodeKey;

/// The key that stands for a method which a type gets from outside the repository. The name is
/// that of a [`MemberShape`].
pub(crate) fn slot(holder: ShapeId, name: u64) -> NodeKey {
    NodeKey::from_bits(mix(holder.bits(), name))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TypeShape {
    pub(crate) id: ShapeId,
    pub(crate) standing: Standing,
    pub(crate) builds: u64,
    pub(crate) bases: Vec<BaseShape>,
}

/// What a type can be in a structural `implements` edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Standing {
    /// The source: it may implement interfaces.
    Concrete,
    /// The source of a guess. See [`ShapeRules::doubts_generic_and_local`](crate::ShapeRules).
    Doubtful,
    /// The target: types implement it by their shape.
    Structural,
    /// Neither. It only passes members on: a prelude's struct, an interface that must be declared.
    Passive,
    /// A prelude's interface. It has no node, so the types that implement it only fill its slots.
    Outside,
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
