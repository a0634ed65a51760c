//! What a file passes to parameters that have no type, and the table that the flow join makes of it.
//!
//! Nothing here holds a position or an index into a file's facts, so it outlives edits elsewhere.

use serde::{Deserialize, Serialize};

use crate::engine::reads::{Origin, ReadKey, Sym, mix};

/// One file's input to the flow join.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileFlow {
    pub(crate) passes: Passes,
    /// The calls that may pass more once parameters have values, by the hashes of their terms:
    /// `graph.add(node)` has no callee yet, and `draw(graph.copy())` no argument.
    pub(crate) open_calls: Vec<u32>,
    /// The parameters whose values the file asked for. Empty if it has no open calls.
    pub(crate) asked: Vec<ParamKey>,
}

/// What calls give to parameters, sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Passes {
    /// `sign(Quill())`: the parameter holds the value.
    pub(crate) values: Vec<(ParamKey, Value)>,
    /// `def copy(pen): sign(pen)`: the first parameter holds all that the second does.
    pub(crate) forwards: Vec<(ParamKey, ParamKey)>,
}

/// A definition in any file or prelude.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct DefKey {
    pub(crate) unit: Origin,
    /// See [`Naming::identities`](crate::engine::naming::Naming::identities).
    #[serde(with = "postcard::fixint::le")]
    pub(crate) identity: u64,
}

/// The hash of a function and the index of one of its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ParamKey(#[serde(with = "postcard::fixint::le")] u64);

impl ParamKey {
    pub(crate) fn new(function: DefKey, index: u32) -> Self {
        Self(mix(mix(function.unit.0, function.identity), index.into()))
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    /// What a file reads when it asks for the parameter's values.
    pub(crate) fn read_key(self) -> ReadKey {
        Origin(self.0).key(Sym::WHOLE)
    }
}

/// A type that means the same in every file. It always mentions something of the repository's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Value {
    /// With the alternatives of each of its type arguments, as in `list[Quill | Brush]`.
    Instance(DefKey, Vec<Vec<Value>>),
    Class(DefKey),
    Function(DefKey),
    Module(Origin),
    /// The alternatives of each element.
    Tuple(Vec<Vec<Value>>),
}

/// What each parameter without a type holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FlowTable {
    pub(crate) values: Vec<Value>,
    /// Sorted by parameter. Each has indices into `values`, in the order of the values themselves.
    pub(crate) params: Vec<(ParamKey, Vec<u32>)>,
}

impl FlowTable {
    pub(crate) fn held_by(&self, param: ParamKey) -> impl Iterator<Item = &Value> {
        let row = self.params.binary_search_by_key(&param, |row| row.0);
        let indices = row.map_or(&[][..], |row| &self.params[row].1);
        indices.iter().filter_map(|&index| self.values.get(index as usize))
    }

    pub(crate) fn knows_any(&self, params: &[ParamKey]) -> bool {
        params.iter().any(|&param| self.held_by(param).next().is_some())
    }
}

/// What a file's edges are waiting for, until the flow join has run.
#[derive(Clone, Debug, Default)]
pub(crate) struct OpenSites {
    /// Indices into the file's sites.
    pub(crate) sites: Vec<u32>,
    pub(crate) asked: Vec<ParamKey>,
}
