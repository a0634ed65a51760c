//! Definitions: whatever has a node, members, parameters or type parameters.

use serde::{Deserialize, Serialize};

use super::{DefId, Name, Position, TermId};

/// A definition. Lambdas, object literals, function types and record types are definitions too,
/// without a name.
///
/// It gets a node unless it has no name or is [`DefFlags::HIDDEN`]. Its qualified name is the names
/// of its parents that have one, then its owner's name, then its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Def {
    pub name: Name,
    pub kind: DefKind,
    pub flags: DefFlags,
    /// The definition that it is written in; with [`DefFlags::MEMBER`], that it is a member of.
    pub parent: Option<DefId>,
    /// What it is a member of, when it is written outside that.
    pub owner: Option<Owner>,
    /// Read as types. Those that turn out not to be type parameters, and repeats, are dropped.
    pub type_params: Vec<TermId>,
    /// Without the receiver.
    pub params: Vec<Param>,
    /// Read as a type: what a function returns, what a field, variable or object holds, what an
    /// alias stands for, or the bound of a type parameter.
    pub declared: Option<TermId>,
    /// Read as a value, where nothing is declared: what a function returns, what a field or
    /// variable is given, or the default of a type parameter. Beside a declared type it only
    /// serves to follow strings.
    pub value: Option<TermId>,
    /// For a function expression, a value of the type that is expected where it stands.
    pub context: Option<TermId>,
    pub bases: Vec<Base>,
    /// Hidden functions whose signatures a call chooses from, in place of this one's.
    pub overloads: Vec<DefId>,
    pub span: Span,
    /// The declaration on one line, without its body.
    pub signature: String,
    /// The first sentence of its documentation.
    pub summary: String,
    /// Read as values, in the order in which they are written. `@app.get("/")` is a
    /// [`Term::Call`](super::Term::Call). A hidden function without a parent stands for its own, as
    /// an annotation does for those on it.
    #[serde(default)]
    pub decorators: Vec<TermId>,
    /// For a function without a name: the variable or field that it is bound to through a wrapper,
    /// as in `const save = retrying(() => …)`. The edges of its body start there.
    #[serde(default)]
    pub holder: Option<DefId>,
    /// For one of several functions of a name that each have a node: what tells it from the others,
    /// in round brackets and without a dot, as in `(int,String)`. Its qualified name ends in this.
    #[serde(default)]
    pub overload: Option<Name>,
    /// The default build leaves it out. Beside another member of its name, it is only a guess.
    #[serde(default)]
    pub inactive: bool,
}

impl Def {
    pub fn new(name: Name, kind: DefKind, parent: Option<DefId>, span: Span) -> Self {
        Self {
            name,
            kind,
            flags: DefFlags::empty(),
            parent,
            owner: None,
            type_params: Vec::new(),
            params: Vec::new(),
            declared: None,
            value: None,
            context: None,
            bases: Vec::new(),
            overloads: Vec::new(),
            span,
            signature: String::new(),
            summary: String::new(),
            decorators: Vec::new(),
            holder: None,
            overload: None,
            inactive: false,
        }
    }

    pub fn with_flags(mut self, flags: DefFlags) -> Self {
        self.flags |= flags;
        self
    }

    /// The name of the hidden static field that holds what a class assigns to its inherited member `name`,
    /// where that makes no member of its own. It only serves to follow strings.
    pub fn assigned_name(name: &str) -> String {
        format!("={name}")
    }

    /// Whether it gets a node in the graph.
    pub fn has_node(&self) -> bool {
        self.name != Name::NONE && !self.flags.contains(DefFlags::HIDDEN)
    }

    /// Every term that it refers to.
    pub(crate) fn terms(&self) -> impl Iterator<Item = TermId> {
        let own = [self.owner.map(|owner| owner.term), self.declared, self.value, self.context];
        let params = self.params.iter().flat_map(|param| [param.declared, param.default]);
        let listed = self.type_params.iter().copied().chain(self.bases.iter().map(|b| b.term));
        own.into_iter().chain(params).flatten().chain(listed).chain(self.decorators.iter().copied())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum DefKind {
    /// A class or a struct.
    Class,
    /// An interface, or a record type.
    Interface,
    /// Another named type that has members of its own: an enum, a defined type.
    Type,
    /// Another name for the type in `declared`. Its node is a `type`.
    Alias,
    /// A function, a lambda or a function type. It may have members, as a class does.
    Function,
    Method,
    Field,
    Variable,
    /// An object literal or a namespace: the only instance of itself. Members that it lacks come
    /// from `declared`, then its bases. Its node is a `variable`, or a `field` if it is a member.
    Object,
    /// Its node, if it has one, is a `variable`. As a member of an interface it is an associated
    /// type, which each implementer states with an alias, and its node is a `type`. A member of a
    /// type parameter gives more bounds to the associated type of its name.
    TypeParameter,
    /// Gives its members to the type in `declared`, wherever that is defined, and makes that type
    /// implement its bases. It is hidden, and has the name that the type was defined with. See
    /// [`MemberOrder::Blocks`](crate::MemberOrder::Blocks).
    Block,
    /// A module inside a file. It is hidden, and so are its members, which stand for its names: an
    /// alias for one that is only a module, and else a variable with a value. Its bases are wildcards.
    Namespace,
}

impl DefKind {
    pub fn is_callable(self) -> bool {
        matches!(self, Self::Function | Self::Method)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct DefFlags: u16 {
        /// It gets no node.
        const HIDDEN = 1;
        /// It is a member of its parent. Of several with one name the last counts, and a function
        /// goes before a field.
        const MEMBER = 1 << 1;
        /// It is a member of the class, not of its instances.
        const STATIC = 1 << 2;
        /// Reading it calls it. On a class: as a decorator, it or a subclass makes a method a getter.
        const GETTER = 1 << 3;
        /// Writing it calls it. Reading finds it only if nothing else has its name.
        const SETTER = 1 << 4;
        /// It runs when its class is constructed.
        const CONSTRUCTOR = 1 << 5;
        /// Types implement it by their shape. See [`Conformance`](crate::Conformance).
        const STRUCTURAL = 1 << 6;
        /// It overrides and satisfies only members from its own scope, or without one its own file.
        /// A guess from another file finds it only under its owner's name.
        const PRIVATE = 1 << 7;
        /// A test runner calls it.
        const TEST = 1 << 8;
        /// On a member: a subtype must define it. On a class: it may leave that to its subtypes.
        const ABSTRACT = 1 << 9;
        /// A test runner calls it before or after the tests of its class. Outside a class, those of
        /// its file's package, or without a package those of its file.
        const SETUP = 1 << 10;
        /// A test runner calls it before or after every test in and below its file's folder.
        const FOLDER_SETUP = 1 << 11;
        /// The language calls it where no code names it, as `a == b` calls `__eq__`. Beside
        /// [`Self::FOLDER_SETUP`]: the runner calls it once for all those tests, and within none.
        const IMPLICIT = 1 << 12;
        /// Only code can name it. No string can, as none can name an unexported method of Go.
        const SEALED = 1 << 13;
        /// No other file sees it, so a search for a member passes it over there.
        const FILE_PRIVATE = 1 << 14;
        /// It belongs to the tests, although the rest of its file does not.
        const IN_TESTS = 1 << 15;
    }
}

/// The type or object that a definition is attached to. The resolver finds such a member if it lies
/// in the owner's file, in the owner's scope, or in the file that uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Owner {
    /// The name that the owner was defined with.
    pub name: Name,
    /// Read as a type.
    pub term: TermId,
}

impl Owner {
    pub fn new(name: Name, term: TermId) -> Self {
        Self { name, term }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Param {
    pub name: Name,
    pub kind: ParamKind,
    /// Read as a type. For [`ParamKind::Rest`] and [`ParamKind::Keywords`], of one argument. An
    /// [`Index`](super::Term::Index) by an unknown key makes the keywords the fields of that type.
    pub declared: Option<TermId>,
    /// Read as a value. A parameter that has one is optional.
    pub default: Option<TermId>,
    /// The function returns another that calls this parameter, so calling its result calls the
    /// argument: `const guarded = (page) => (props) => page(props)`.
    #[serde(default)]
    pub wrapped: bool,
}

impl Param {
    pub fn new(name: Name, kind: ParamKind) -> Self {
        Self { name, kind, declared: None, default: None, wrapped: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ParamKind {
    /// Given by position or by name.
    Plain,
    /// Given by name only.
    Keyword,
    /// Takes the remaining positional arguments.
    Rest,
    /// Takes the remaining named arguments.
    Keywords,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Base {
    pub kind: BaseKind,
    /// Read as a type.
    pub term: TermId,
    pub line: u32,
    /// Of the last name in the term.
    #[serde(default)]
    pub column: u32,
}

impl Base {
    pub fn new(kind: BaseKind, term: TermId, line: u32) -> Self {
        Self { kind, term, line, column: 0 }
    }

    /// A base whose last name stands at `name`.
    pub fn at(kind: BaseKind, term: TermId, name: Position) -> Self {
        Self { kind, term, line: name.line, column: name.column }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BaseKind {
    /// Gives its members and an `extends` edge.
    Extends,
    /// Gives an `implements` edge, and the members that nothing else gives.
    Implements,
    /// Gives its members, and a `references` edge. Their receiver stays the embedded value.
    Embeds,
    /// Gives its fields and what it embeds, but its own methods only if it is an interface. No edge.
    Underlying,
    /// Gives its members, and no edge: an object that is spread into this one, an implicit root.
    Includes,
    /// Gives its members to the class itself, and no edge.
    Meta,
}

/// Where a definition is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// Of its name.
    pub name: Position,
    /// With its decorators and modifiers.
    pub start_line: u32,
    pub end_line: u32,
}
