//! Expressions and types, cut down to what binding a name needs.

use serde::{Deserialize, Serialize};

use super::{BindingId, DefId, ImportId, Name, TermId};

/// The longest string that an extractor should keep as a [`Term::Text`]. A path, a URL or a dotted
/// name fits; a longer string is just a value of the language's string type.
pub const MAX_TEXT_BYTES: usize = 256;

/// An expression or a type. Where it stands decides in which [`Space`](super::Space) it is read.
///
/// Syntax that is sugar for a protocol has no term of its own. A loop, a `with` or an operator is
/// written as members and calls, which the prelude declares.
///
/// A term that is only an expression may be read as a type too: a class then gives an instance.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Term {
    /// Could be anything. A call on it is reported as not resolved.
    Unknown,
    /// No value that has members: null, none, never. It drops out of unions.
    Nothing,
    /// Surely nothing that the repository defines: a number, say.
    External,
    /// A string literal, or the type of just that string.
    Text(Name),
    /// An integer literal, as the key of an [`Term::Index`].
    Int(i32),

    /// A definition in this file. Read as a type, a variable stands for its value read as a type.
    Def(DefId),
    /// The binding's term, in the same space.
    Binding(BindingId),
    /// The parameter's value: its declared type, else what the function's context expects, else
    /// its default and whatever a caller passes.
    Param {
        function: DefId,
        index: u32,
    },
    /// A name that the file does not bind. It is sought in the file's scope, its imports' implicit
    /// names, its wildcards and the global prelude, and is otherwise external.
    Free(Name),
    /// An export of the global prelude, whatever shadows it.
    Builtin(Name),
    /// Any definition of this name in the file or its scope. Edges to it are guesses, and its
    /// value is unknown.
    ///
    /// A [`Term::Member`] of a [`Term::First`] of guesses is a guess too, among the members of the
    /// types of those names and of their bases. The first of them that has the member counts. There
    /// the empty name stands for what is no member, and a last [`Term::Unknown`] for any owner.
    Guess(Name),
    Module(ImportId),
    /// An export of a module, or a member of a class, an instance or an object.
    Member {
        of: TermId,
        name: Name,
    },
    /// A member, where a field and the methods of several types may share a name: the nearest
    /// function that takes this many arguments, or with `None` the nearest that is no function.
    Select {
        of: TermId,
        name: Name,
        arguments: Option<u32>,
    },
    /// The receiver in a member of `owner` (read as a type), which may be of a subtype. It is the
    /// class if `is_static`, else an instance; read as a type, it is always an instance.
    This {
        owner: TermId,
        is_static: bool,
    },
    /// The receiver, with its members sought in the bases of `owner`. Calling it calls their
    /// constructor.
    Super {
        owner: TermId,
        is_static: bool,
    },

    /// What a call returns.
    Call(Box<Call>),
    /// What the callee of `call` expects as the argument at `index`: the context of a callback.
    Expected {
        call: TermId,
        index: u32,
    },
    /// An element of a tuple, a member named by a string, or the policy's index member. Indexing
    /// a function or a class gives itself. As a type, `of` and `key` are types.
    Index {
        of: TermId,
        key: TermId,
    },
    /// The policy's await member, again and again; a value without one is itself.
    Await(TermId),

    /// A generic type, or a generic function as a value, with type arguments.
    Apply {
        of: TermId,
        args: Box<[TermId]>,
    },
    /// A value of this type: an annotation, a cast, a container literal.
    Typed(TermId),
    /// The type of this value.
    TypeOf(TermId),
    /// The class of this value; as a type, the class of this type rather than an instance.
    ClassOf(TermId),
    /// The same as `of`, except that signatures tell it apart: a pointer, a channel's direction.
    Marked {
        mark: Name,
        of: TermId,
    },
    /// Any one of these: a union type, or the values that reach a use.
    Union(Box<[TermId]>),
    /// All of these at once. A member comes from the first that has it.
    Intersection(Box<[TermId]>),
    /// A tuple, or several results.
    Tuple(Box<[TermId]>),
    /// The first of these that is known.
    First(Box<[TermId]>),

    /// The value `of`, known to be (or not to be) of the type `to`, or of any in a tuple of types.
    Narrow {
        of: TermId,
        to: TermId,
        holds: bool,
    },
    /// The value `of`, where the call `test` on it was true (or false). It narrows if the call
    /// returns a [`Term::Predicate`].
    Guard {
        of: TermId,
        test: TermId,
        holds: bool,
    },
    /// The result type of a function that tells whether its first argument is of this type.
    Predicate(TermId),
    /// Those alternatives of the value `of` that have (or lack) the member; with `equals`, those
    /// whose member can be (or is not just) that value.
    Having {
        of: TermId,
        member: Name,
        equals: Option<TermId>,
        holds: bool,
    },
    /// A variable of the type `declared` that was just given `value`: the alternatives of a
    /// declared union that the value fits, or the value if the type is unknown.
    Assigned {
        declared: TermId,
        value: TermId,
    },

    /// A string made of these values, in order: `base + "/users"`, or `f"{base}/users"`.
    Concat(Box<[TermId]>),
    /// The field that the named argument `name` of `call` stands for, where the constructor is not
    /// written out: `grams` in `Packet(grams=5)`. Its value is what that field holds.
    Keyword {
        call: TermId,
        name: Name,
    },
    /// Any value that a file of this language has a [`Registration`](super::Registration) of under
    /// this key, or nothing. With `nearest`, only the files count that share the most folders with
    /// this one, which keeps the applications of one repository apart.
    Registered {
        key: Name,
        nearest: bool,
    },
    /// The most specific of the methods `name` that `of` has or inherits, by the types of the
    /// `arguments`; without a name, of the constructors of the class `of`. The arguments are a
    /// [`Term::Tuple`]. For a method that is only referred to, they are a value of the function type
    /// that is expected of it, or nothing if all the overloads are meant.
    /// See [`Policy::overloads_by_type`](crate::Policy::overloads_by_type).
    Overload {
        of: TermId,
        name: Name,
        arguments: TermId,
    },
    /// A name in the module or the type `of`, which is read as a type: `Jar::open`. With a
    /// [`Term::Narrow`] as `of`, it is the member that the type has from that interface.
    Path {
        of: TermId,
        name: Name,
    },
    /// The interface `of`, where its associated type `name` is `value`: `Iterator<Item = Jar>`.
    Associated {
        of: TermId,
        name: Name,
        value: TermId,
    },
    /// A field of the value `of`, which `case` has made: `lid` in the pattern `Some(lid)`. The case
    /// is read as a value, and is a class or an object whose declared type is the whole.
    Unpacked {
        of: TermId,
        case: TermId,
        name: Name,
    },
    /// What a name stands for in another build than the default one. Edges through it are guesses.
    Possibly(TermId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Call {
    pub callee: TermId,
    pub args: Vec<Argument>,
    /// Read as types.
    pub type_args: Vec<TermId>,
    /// `new`. Calling a class constructs it either way; this makes a function act as a class.
    pub construct: bool,
    /// A value of the type that is expected of the result. It helps to tell what is expected of the
    /// arguments: a `Jar` of the callback in `const jars: Jar[] = lids.map(lid => ({ lid }))`. A
    /// stub's function infers its result from it too, so in `users.pipe(map(user => …))` the `map`
    /// knows its input.
    #[serde(default)]
    pub context: Option<TermId>,
}

impl Call {
    pub fn new(callee: TermId, args: Vec<Argument>) -> Self {
        Self { callee, args, type_args: Vec::new(), construct: false, context: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Argument {
    pub value: TermId,
    /// The keyword, or [`Name::NONE`].
    pub name: Name,
    /// It stands for any number of arguments, so later positions are not known.
    pub spread: bool,
}

impl Argument {
    pub fn new(value: TermId) -> Self {
        Self { value, name: Name::NONE, spread: false }
    }

    pub fn named(name: Name, value: TermId) -> Self {
        Self { value, name, spread: false }
    }

    pub fn spread(value: TermId) -> Self {
        Self { value, name: Name::NONE, spread: true }
    }
}

/// One thing that a term is made of.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Term(TermId),
    Name(Name),
    Def(DefId),
    Binding(BindingId),
    Import(ImportId),
    Number(#[cfg_attr(not(feature = "engine"), expect(dead_code))] u32),
}

impl Term {
    /// The holder and the name, if the term names a member in any way.
    #[cfg(feature = "engine")]
    pub(crate) fn as_member(&self) -> Option<(TermId, Name)> {
        match *self {
            Self::Member { of, name }
            | Self::Select { of, name, .. }
            | Self::Overload { of, name, .. } => Some((of, name)),
            _ => None,
        }
    }

    /// Visits all that the term holds, so that equal kinds with equal parts are equal terms.
    pub(crate) fn parts(&self, mut visit: impl FnMut(Part)) {
        use Part::{Name, Number, Term as Of};
        let mut all = |parts: &[Part]| parts.iter().copied().for_each(&mut visit);
        match *self {
            Self::Unknown | Self::Nothing | Self::External => {}
            Self::Text(name) | Self::Free(name) | Self::Builtin(name) | Self::Guess(name) => {
                all(&[Name(name)]);
            }
            Self::Int(value) => all(&[Number(value as u32)]),
            Self::Def(def) => all(&[Part::Def(def)]),
            Self::Binding(binding) => all(&[Part::Binding(binding)]),
            Self::Param { function, index } => all(&[Part::Def(function), Number(index)]),
            Self::Registered { key, nearest } => all(&[Name(key), Number(nearest.into())]),
            Self::Module(import) => all(&[Part::Import(import)]),
            Self::Member { of, name }
            | Self::Path { of, name }
            | Self::Marked { mark: name, of }
            | Self::Keyword { call: of, name } => {
                all(&[Of(of), Name(name)]);
            }
            Self::Associated { of, name, value: other }
            | Self::Unpacked { of, name, case: other } => all(&[Of(of), Name(name), Of(other)]),
            Self::Select { of, name, arguments } => {
                all(&[Of(of), Name(name)]);
                arguments.iter().for_each(|&count| all(&[Number(count)]));
            }
            Self::Overload { of, name, arguments } => all(&[Of(of), Name(name), Of(arguments)]),
            Self::This { owner, is_static } | Self::Super { owner, is_static } => {
                all(&[Of(owner), Number(is_static.into())]);
            }
            Self::Call(ref call) => {
                all(&[Of(call.callee), Number(call.construct.into())]);
                for arg in &call.args {
                    all(&[Of(arg.value), Name(arg.name), Number(arg.spread.into())]);
                }
                call.type_args.iter().for_each(|&arg| all(&[Of(arg)]));
                call.context.iter().for_each(|&context| all(&[Number(0), Of(context)]));
            }
            Self::Expected { call, index } => all(&[Of(call), Number(index)]),
            Self::Index { of, key: other } | Self::Assigned { declared: of, value: other } => {
                all(&[Of(of), Of(other)]);
            }
            Self::Await(of)
            | Self::Typed(of)
            | Self::TypeOf(of)
            | Self::ClassOf(of)
            | Self::Possibly(of)
            | Self::Predicate(of) => all(&[Of(of)]),
            Self::Apply { of, ref args } => {
                all(&[Of(of)]);
                args.iter().for_each(|&arg| all(&[Of(arg)]));
            }
            Self::Union(ref terms)
            | Self::Intersection(ref terms)
            | Self::Tuple(ref terms)
            | Self::Concat(ref terms)
            | Self::First(ref terms) => terms.iter().for_each(|&term| all(&[Of(term)])),
            Self::Narrow { of, to: other, holds } | Self::Guard { of, test: other, holds } => {
                all(&[Of(of), Of(other), Number(holds.into())]);
            }
            Self::Having { of, member, equals, holds } => {
                all(&[Of(of), Name(member), Number(holds.into())]);
                equals.iter().for_each(|&value| all(&[Of(value)]));
            }
        }
    }
}
