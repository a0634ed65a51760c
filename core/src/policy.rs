//! The rules in which languages differ, as plain data.

use serde::{Deserialize, Serialize};

/// How the resolver treats one language. Start from `Policy::default()` and set what applies.
///
/// Type names are exports of the global prelude. An empty name turns its rule off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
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
    /// The details of `conformance`. `None` stands for [`ShapeRules::usual_for`] it.
    pub shape_rules: Option<ShapeRules>,
    /// A function that has instance members is a class too, as `Shape` is after
    /// `Shape.prototype.area = …`. This is on by default.
    pub constructor_functions: bool,
    /// A parameter without a type holds what its callers pass. What follows from that gets edges
    /// of the confidence `flow`.
    pub argument_flow: bool,
    /// Its code cannot name a definition of another language, as Kotlin's can name Java's. So a
    /// namesake in its files is no open mention of such a definition.
    pub names_only_its_own: bool,
    /// A class's field that declares no type has the one that a base declares for it, and gets
    /// only further members from its value.
    pub fields_inherit_types: bool,
    /// A method is known by the types of its parameters too. It overrides only one that has the same,
    /// and a call names it with a [`Term::Overload`](crate::facts::Term::Overload).
    ///
    /// Every value then has a declared type, so a member of a type from outside the repository is
    /// never one of its own. An array is a `tuple_type`. A type from outside may extend only those
    /// of the prelude that are interfaces or abstract.
    pub overloads_by_type: bool,
    /// With `overloads_by_type`: the base of all types but the primitive ones.
    pub root_type: String,
    /// With `overloads_by_type`: the field whose type an instance is converted to, if no overload
    /// takes it as it is. That is how a number is boxed and unboxed.
    pub conversion_member: String,
    /// With [`MemberOrder::Blocks`]: a value whose type implements this interface also has the members
    /// of its associated type.
    pub pointer_interface: String,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            member_order: MemberOrder::default(),
            conformance: Conformance::default(),
            shared_statics: false,
            conversions: false,
            external_results: false,
            text_type: String::new(),
            tuple_type: String::new(),
            constructors: Vec::new(),
            call_member: String::new(),
            construct_member: String::new(),
            index_member: String::new(),
            fallback_member: String::new(),
            await_member: String::new(),
            descriptor_member: String::new(),
            invokers: Vec::new(),
            binders: Vec::new(),
            submodules: Vec::new(),
            shape_rules: None,
            constructor_functions: true,
            argument_flow: false,
            names_only_its_own: false,
            fields_inherit_types: false,
            overloads_by_type: false,
            root_type: String::new(),
            conversion_member: String::new(),
            pointer_interface: String::new(),
        }
    }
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
    /// There are no subtypes. A type has the members of the [blocks](crate::facts::DefKind::Block) for
    /// it, then those of the interfaces that they implement, then those of what it points to.
    ///
    /// A [`Member`](crate::facts::Term::Member) is then a method, and a
    /// [`Select`](crate::facts::Term::Select) without arguments a field. The terms of a
    /// [`First`](crate::facts::Term::First) have one type, and each may fill in what the earlier
    /// ones leave unknown. A class takes its arguments through its call member.
    Blocks,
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

/// Which types are compared with structural interfaces, and what an interface asks of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShapeRules {
    /// An interface does not ask for the members of a base that is a class:
    /// `class Reader(Protocol, Generic[T])` asks for nothing of `Generic` or `object`.
    pub ignores_class_bases: bool,
    /// An interface that has only the policy's call member describes a function, and no type
    /// implements it: every class with a `__call__` would.
    pub ignores_callbacks: bool,
    /// A base from outside the repository counts as one member, which only the same base provides:
    /// `interface { pb.Client; Close() }` is not implemented by a type that only has `Close`.
    pub requires_external_bases: bool,
    /// A generic type, or one that is local to a function, implements an interface only as a
    /// guess, and such an interface is never implemented: `Box[T]` may fit for some `T` alone.
    pub doubts_generic_and_local: bool,
}

impl ShapeRules {
    /// The rules of a language that states none.
    pub fn usual_for(conformance: Conformance) -> Self {
        let by_signatures = conformance == Conformance::Signatures;
        Self {
            ignores_class_bases: !by_signatures,
            ignores_callbacks: !by_signatures,
            requires_external_bases: by_signatures,
            doubts_generic_and_local: by_signatures,
        }
    }
}
