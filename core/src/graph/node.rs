//! Nodes: files, packages, definitions and routes.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node {
    /// `func:src/models.py::User.save`. It holds no line, so it outlasts most edits.
    pub id: String,
    pub kind: NodeKind,
    /// For a file, the last component of its path.
    pub name: String,
    /// For a file or a package, its path.
    pub qualified_name: String,
    pub path: String,
    /// The line of its name.
    pub line: u32,
    /// Its first line, decorators included.
    pub start_line: u32,
    pub end_line: u32,
    pub language: String,
    pub signature: String,
    pub summary: String,
    pub flags: NodeFlags,
    /// For a file, its size in bytes.
    pub size: Option<u64>,
    /// For a file or a package, the name under which it is published or imported.
    pub package: Option<String>,
    /// The 0-based column of its name, in bytes.
    #[serde(default)]
    pub column: u32,
}

impl Node {
    /// A node on line 1 with no other details, named by its qualified name.
    pub fn new(id: String, kind: NodeKind, path: String, qualified_name: String) -> Self {
        Self {
            id,
            kind,
            name: qualified_name.clone(),
            qualified_name,
            path,
            line: 1,
            start_line: 1,
            end_line: 1,
            language: String::new(),
            signature: String::new(),
            summary: String::new(),
            flags: NodeFlags::empty(),
            size: None,
            package: None,
            column: 0,
        }
    }

    /// What tells an overload from its namesakes: the `(int,String)` of `Jar.fill(int,String)`.
    pub(crate) fn overload(&self) -> Option<&str> {
        let last = self.qualified_name.rsplit('.').next()?;
        last.strip_prefix(&self.name).filter(|types| types.starts_with('(') && types.ends_with(')'))
    }

    /// Its qualified name, less what tells an overload from its namesakes: `Jar.fill` for
    /// `Jar.fill(int,String)`.
    pub fn shared_name(&self) -> &str {
        &self.qualified_name[..self.qualified_name.len() - self.overload().map_or(0, str::len)]
    }

    pub fn key(&self) -> NodeKey {
        NodeKey::of(&self.id)
    }
}

/// The 64-bit hash of a node's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeKey(u64);

impl NodeKey {
    pub fn of(id: &str) -> Self {
        Self(xxh3_64(id.as_bytes()))
    }

    pub fn of_file(path: &str) -> Self {
        Self::of(&format!("file:{path}"))
    }

    /// `folder` is `.` for the root.
    pub fn of_package(folder: &str) -> Self {
        Self::of(&format!("package:{folder}"))
    }

    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub const fn bits(self) -> u64 {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum NodeKind {
    File,
    Package,
    Class,
    Interface,
    Type,
    Function,
    Method,
    Field,
    Variable,
    /// What a server answers, named as in `GET /api/users/{id}`.
    Route,
}

impl NodeKind {
    /// In the order of their discriminants.
    pub const ALL: &[Self] = &[
        Self::File,
        Self::Package,
        Self::Class,
        Self::Interface,
        Self::Type,
        Self::Function,
        Self::Method,
        Self::Field,
        Self::Variable,
        Self::Route,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Package => "package",
            Self::Class => "class",
            Self::Interface => "interface",
            Self::Type => "type",
            Self::Function => "function",
            Self::Method => "method",
            Self::Field => "field",
            Self::Variable => "variable",
            Self::Route => "route",
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.as_str() == text)
    }

    /// What the ids of such nodes start with, before the colon.
    pub fn id_prefix(self) -> &'static str {
        match self {
            Self::Function | Self::Method => "func",
            Self::Variable => "var",
            other => other.as_str(),
        }
    }

    pub fn is_callable(self) -> bool {
        matches!(self, Self::Function | Self::Method)
    }

    pub fn is_type(self) -> bool {
        matches!(self, Self::Class | Self::Interface | Self::Type)
    }
}

impl fmt::Display for NodeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct NodeFlags: u16 {
        /// It lies in a file of tests.
        const IN_TESTS = 1;
        /// A test runner calls it.
        const TEST = 1 << 1;
        /// It lies in a file that a program wrote.
        const GENERATED = 1 << 2;
        /// It runs when its class is constructed.
        const CONSTRUCTOR = 1 << 3;
        /// Reading or writing it calls it.
        const ACCESSOR = 1 << 4;
        /// Its file is left out of some builds, so another file may hold its twin.
        const CONSTRAINED = 1 << 5;
        /// See [`DefFlags::ABSTRACT`](crate::facts::DefFlags::ABSTRACT).
        const ABSTRACT = 1 << 6;
        /// See [`DefFlags::SETUP`](crate::facts::DefFlags::SETUP).
        const SETUP = 1 << 7;
        /// See [`DefFlags::FOLDER_SETUP`](crate::facts::DefFlags::FOLDER_SETUP).
        const FOLDER_SETUP = 1 << 8;
        /// See [`DefFlags::IMPLICIT`](crate::facts::DefFlags::IMPLICIT).
        const IMPLICIT = 1 << 9;
        /// It is [`DefFlags::SEALED`](crate::facts::DefFlags::SEALED), or a type that is local to a
        /// function.
        const SEALED = 1 << 10;
    }
}
