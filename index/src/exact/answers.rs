//! What a compiler says about a repository, in terms that no language owns.
//!
//! Paths are relative to the root. Lines count from 1, and columns are bytes counted from 0.
//! Numbers elsewhere are positions in `definitions` or `units`.

use ctxgraph_core::facts::Position;
use serde::Deserialize;

/// A compiler's answers, for [`Index::apply`](crate::Index::apply).
///
/// Their serialised form is a seam between the crates of ctxgraph, not a stable format.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Answers {
    /// Who gave them. They replace all earlier answers of the same origin.
    pub(super) origin: String,
    /// A site may list only some of its targets, and may name a variable in place of its value.
    pub(super) partial: bool,
    pub(super) definitions: Vec<Definition>,
    pub(super) units: Vec<Unit>,
    pub(super) implementations: Vec<Implementation>,
    /// Types and interfaces of which it is not known whether the one implements the other.
    pub(super) undecided: Vec<(usize, usize)>,
}

/// The position of a definition's name. Line 0 stands for the file or package itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub(super) struct Definition {
    pub path: String,
    pub line: u32,
    pub column: u32,
}

/// Answers that stand or fall together.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Unit {
    pub inputs: Vec<Input>,
    pub depends: Vec<usize>,
    pub files: Vec<File>,
    /// Two judged types are in `implementations` or `undecided`, or else unrelated.
    pub types: Vec<Judged>,
}

/// What the compiler read. Its path is absolute if it lies outside the repository.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, serde::Serialize)]
pub(super) struct Input {
    pub path: String,
    /// Set if it read the names in a folder, not a file.
    pub listing: Option<Listing>,
    /// None if there was no such file.
    pub checksum: Option<u64>,
}

/// The names that end in `suffix` and not in `except`, sorted, each followed by a slash.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, serde::Serialize)]
pub(super) struct Listing {
    pub suffix: String,
    pub except: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct File {
    pub path: String,
    pub sites: Vec<Site>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Site {
    pub line: u32,
    pub column: u32,
    /// None if the name is bound to something outside the repository.
    pub targets: Vec<usize>,
    /// If not, the answer can only confirm an inferred edge.
    pub settled: bool,
    /// The name is that of a function, and it is called here.
    pub called: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Judged {
    pub definition: usize,
    pub methods: Vec<usize>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Implementation {
    pub r#type: usize,
    pub interface: usize,
    /// Each method of the type, with the one that it stands in for.
    #[serde(default)]
    pub methods: Vec<(usize, usize)>,
    pub units: [usize; 2],
}

impl Site {
    pub fn position(&self) -> Position {
        Position { line: self.line, column: self.column }
    }
}

/// 64-bit FNV-1a, which the standard library of a compiler's language is likely to have too.
pub(super) fn checksum(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
