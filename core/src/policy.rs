//! The rules in which languages differ, as plain data.

use serde::{Deserialize, Serialize};

/// How the resolver treats one language. Start from `Policy::default()` and set what applies.
///
/// Type names are exports of the global prelude. An empty name turns its rule off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Policy {
    pub member_order: MemberOrder,
    pub conformance: Conformance,
    /// Instances see static members, and classes see the members of instances.
    pub shared_statics: bool,
    /// Calling a type without `construct` converts a value: a reference to the type, not a call.
    pub conversions: bool,
    /// What code outside the repository returns is never one of the repository's own types.
    pub external_results: bool,
    /// The type of a [`Term::Text`](crate::facts::Term::Text).
    pub text_type: String,
    /// The type that gives a tuple its members. It takes the union of the elements as its argument.
    pub tuple_type: String,
    /// The members that build an instance, best first. Their parameters infer its type arguments.
    pub constructors: Vec<String>,
    /// The member that runs when an instance is called.
    pub call_member: String,
    /// The member that runs when an instance is called with `construct`.
    pub construct_member: String,
    /// The field that holds, or the method that returns, what indexing an instance gives.
    pub index_member: String,
    /// The hidden field that holds, or the method that returns, any member that is not found.
    pub fallback_member: String,
    /// The field that holds what awaiting an instance gives.
    pub await_member: String,
    /// When the value of a static field has this method, reading the field gives what it returns.
    pub descriptor_member: String,
    /// Members of any function that call it.
    pub invokers: Vec<String>,
    /// Methods of any function that return the same function.
    pub binders: Vec<String>,
    /// The files, below a package's folder, that hold its submodule `{}`, best first. A pattern
    /// with a `/` gives a package. A folder without any such file is a package too.
    pub submodules: Vec<String>,
}

/// The order in which a type's bases are searched for a member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MemberOrder {
    /// Depth first, in the order of declaration.
    #[default]
    Chain,
    /// The C3 linearisation.
    Linearized,
    /// Breadth first. Two members at the same depth hide each other.
    Shallowest,
}

/// What makes a type implement an interface that is marked
/// [`STRUCTURAL`](crate::facts::DefFlags::STRUCTURAL).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Conformance {
    /// Only a declaration does.
    #[default]
    Declared,
    /// Having a member of each name.
    Names,
    /// Having a method of each name, with the same parameter and result types.
    Signatures,
}
