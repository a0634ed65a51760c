//! The work that needs an input from every file.
//!
//! Each [`Join`] takes an input of its own from each file's [`Outline`]. Whoever keeps the graph
//! stores the inputs, and runs a join again only when one of them differs, or when a name changes
//! that the join itself read. So a new method runs `Structural` again and leaves `Packages` alone.

mod contract;
mod flow;
mod packages;
mod propagate;
mod routes;
mod structural;

use serde::de::DeserializeOwned;

pub use self::contract::{DamagedInput, Derived, JoinContext};
use self::contract::{ForEach, encode};
pub use self::routes::unlinked_requests;
use super::{FileGraph, FlowTable, Outline, Project};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Join {
    /// The package nodes.
    Packages,
    /// `implements` and `overrides` edges to the interfaces that types satisfy by their shape.
    Structural,
    /// The [`FlowTable`]: what callers pass to parameters that have no type.
    Flow,
    /// The route nodes, with the edges to their handlers and from their requests.
    Routes,
}

impl Join {
    pub const ALL: [Self; 4] = [Self::Packages, Self::Structural, Self::Flow, Self::Routes];

    /// What this join needs from a file, as bytes to store and compare. Empty if it needs nothing.
    pub fn input(self, outline: &Outline) -> Vec<u8> {
        match self {
            Self::Packages => outline.package.as_ref().map(encode),
            Self::Structural => outline.shapes.as_ref().map(encode),
            Self::Flow => outline.flow.as_ref().map(encode),
            Self::Routes => (!outline.routes.is_empty()).then(|| encode(&outline.routes)),
        }
        .unwrap_or_default()
    }

    /// `inputs` has one entry for each file of the project, which are in the order of their paths.
    pub fn run(self, inputs: &[&[u8]], context: &JoinContext<'_>) -> Result<Derived, DamagedInput> {
        let mut derived = Derived::default();
        match self {
            Self::Packages => derived.nodes = packages::nodes(&decode_all(inputs)?),
            Self::Structural => derived.edges = structural::edges(&decode_all(inputs)?),
            Self::Flow => derived = flow::run(inputs, context)?,
            Self::Routes => derived = routes::run(inputs, context)?,
        }
        Ok(derived)
    }
}

impl FlowTable {
    /// Reads the table from the notes of [`Join::Flow`], which begin with it.
    pub fn from_notes(notes: &[u8]) -> Result<Self, DamagedInput> {
        Ok(if notes.is_empty() { Self::default() } else { postcard::take_from_bytes(notes)?.0 })
    }
}

impl<'a> Project<'a> {
    /// The whole graph at once, on one thread: the part of each file, and what each join gives.
    pub fn resolve_all(&'a self) -> Result<(Vec<FileGraph>, Vec<Derived>), DamagedInput> {
        let mut graphs: Vec<_> = (0..self.len()).map(|file| self.resolve(file)).collect();
        let for_each: &ForEach<'_> = &|files, work| (0..files.len()).for_each(|at| work(self, at));
        let context = JoinContext { project: self, notes: &[], changed: None, for_each };
        let mut joined = Vec::new();
        for join in Join::ALL {
            let inputs: Vec<_> = graphs.iter().map(|graph| join.input(&graph.outline)).collect();
            joined.push(join.run(&inputs.iter().map(Vec::as_slice).collect::<Vec<_>>(), &context)?);
        }
        let table = FlowTable::from_notes(&joined[Join::Flow as usize].notes)?;
        for (file, graph) in graphs.iter_mut().enumerate() {
            self.add_flow(file, graph, &table);
        }
        Ok((graphs, joined))
    }
}

/// The structural edges among some files.
pub fn derive(outlines: &[&Outline]) -> Derived {
    let shapes: Vec<_> = outlines.iter().filter_map(|outline| outline.shapes.clone()).collect();
    Derived { edges: structural::edges(&shapes), ..Derived::default() }
}

fn decode_all<T: DeserializeOwned>(inputs: &[&[u8]]) -> Result<Vec<T>, DamagedInput> {
    let given = inputs.iter().filter(|bytes| !bytes.is_empty());
    Ok(given.map(|bytes| postcard::from_bytes(bytes)).collect::<Result<_, _>>()?)
}
