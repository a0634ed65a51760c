//! Finds the types that implement an interface without saying so.
//!
//! ```go
//! type Store interface { Put(sku string) error }
//! func (m *Mem) Put(sku string) error { … }   // Mem implements Store; Mem.Put overrides Store.Put
//! ```
//!
//! An interface is compared only with the types that have its rarest member, so the cost follows
//! the number of likely pairs and not of all pairs.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Conformance;
use crate::engine::outline::shapes::{
    FileShapes, Form, MemberShape, ShapeId, Standing, TypeShape, slot,
};
use crate::graph::{Confidence, Edge, EdgeKind};

/// How many bases of one type are searched for members.
const MAX_BASES: usize = 256;

/// The edges, sorted. `files` are in the order of their paths.
pub(super) fn edges(files: &[FileShapes]) -> Vec<Edge> {
    Shapes::new(files).edges()
}

#[derive(Default)]
struct Shapes<'a> {
    /// In the order of the files, each type once.
    types: Vec<(&'a TypeShape, &'a FileShapes)>,
    by_id: FxHashMap<ShapeId, &'a TypeShape>,
    members: FxHashMap<ShapeId, Vec<&'a MemberShape>>,
}

/// All the members of a type by name, each with its twins from other builds.
#[derive(Default)]
struct MemberSet<'a> {
    members: FxHashMap<u64, Inherited<'a>>,
    /// The bases that an edge already ties it to, directly or not.
    declared: Vec<ShapeId>,
}

/// The nearest member of one name.
struct Inherited<'a> {
    /// How many bases lie between the type and the member's owner.
    depth: u32,
    /// Another base has the name at the same depth, so neither counts.
    ambiguous: bool,
    twins: smallvec::SmallVec<[&'a MemberShape; 1]>,
}

/// A base whose members are yet to be gathered.
struct Visit<'a> {
    shape: &'a TypeShape,
    depth: u32,
    /// Its methods are passed on, and not only its fields.
    methods: bool,
    /// `extends` and `implements` edges lead all the way to it.
    declared: bool,
}

impl<'a> Shapes<'a> {
    fn new(files: &'a [FileShapes]) -> Self {
        let mut shapes = Self::default();
        let structural = |file: &FileShapes| file.types.iter().any(is_implemented);
        if !files.iter().any(structural) {
            return shapes;
        }
        for file in files {
            // Every file that builds on a prelude's type repeats that type.
            let mut repeats = Vec::new();
            for shape in &file.types {
                if shapes.by_id.insert(shape.id, shape).is_some() {
                    repeats.push(shape.id);
                } else {
                    shapes.types.push((shape, file));
                }
            }
            for member in file.members.iter().filter(|m| !repeats.contains(&m.owner)) {
                shapes.members.entry(member.owner).or_default().push(member);
            }
        }
        shapes
    }

    fn edges(&self) -> Vec<Edge> {
        let interfaces: Vec<_> = (self.types.iter().filter(|(shape, _)| is_implemented(shape)))
            .map(|&(shape, file)| (shape, file, self.member_set(shape, false, |_| true)))
            .collect();
        let wanted: FxHashSet<u64> =
            interfaces.iter().flat_map(|(_, _, set)| set.members.keys().copied()).collect();

        let mut candidates = Vec::new();
        let mut holders: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for &(shape, file) in &self.types {
            if matches!(shape.standing, Standing::Concrete | Standing::Doubtful) {
                let set = self.member_set(shape, file.ambiguity, |name| wanted.contains(&name));
                for &name in set.members.keys() {
                    holders.entry(name).or_default().push(candidates.len());
                }
                candidates.push((shape, set));
            }
        }

        let mut edges = Vec::new();
        for (interface, file, needs) in &interfaces {
            let holding = |name| holders.get(name).map_or(&[][..], Vec::as_slice);
            let rarest = needs.members.keys().map(holding).min_by_key(|types| types.len());
            for (shape, has) in rarest.unwrap_or_default().iter().map(|&index| &candidates[index]) {
                // A type for Windows alone implements no interface for Linux alone.
                let apart =
                    shape.builds & interface.builds == 0 && shape.builds != interface.builds;
                if !apart && !has.declared.contains(&interface.id) {
                    self.conform(shape, has, interface, needs, file.conformance, &mut edges);
                }
            }
        }
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    /// Adds the edges from a type and its methods, if it has all that the interface needs.
    fn conform(
        &self,
        shape: &TypeShape,
        has: &MemberSet<'a>,
        interface: &TypeShape,
        needs: &MemberSet<'a>,
        conformance: Conformance,
        edges: &mut Vec<Edge>,
    ) {
        let matching = |need: &'a MemberShape| {
            let found = has.members.get(&need.name).filter(|found| !found.ambiguous);
            let twins = found.into_iter().flat_map(|found| found.twins.iter().copied());
            twins.filter(move |member| fits(member.form, need.form, conformance))
        };
        let needed = || needs.members.values().map(|need| need.twins[0]);
        if !needed().all(|need| matching(need).next().is_some()) {
            return;
        }
        let confidence = if shape.standing == Standing::Doubtful {
            Confidence::Guess
        } else {
            Confidence::Resolved
        };
        let is_outside = interface.standing == Standing::Outside;
        if !is_outside {
            edges.push(Edge::new(shape.id, EdgeKind::Implements, interface.id, confidence));
        }
        for need in needed().filter(|need| need.form != Form::Field) {
            for member in matching(need).filter(|member| member.form != Form::Field) {
                let is_abstract = self.by_id.get(&member.owner).is_some_and(|s| is_structural(s));
                let Some(source) = member.node.filter(|_| !is_abstract) else { continue };
                let target = need.node.unwrap_or_else(|| slot(interface.id, need.name));
                let edge = Edge::new(source, EdgeKind::Overrides, target, Confidence::Resolved);
                edges.push(Edge { ends_at_slot: need.node.is_none(), ..edge });
            }
        }
    }

    /// Gathers the members that a type has or inherits, the shallowest of each name.
    fn member_set(
        &self,
        root: &'a TypeShape,
        ambiguity: bool,
        wanted: impl Fn(u64) -> bool,
    ) -> MemberSet<'a> {
        let mut set = MemberSet::default();
        let mut seen = vec![root.id];
        let mut queue =
            VecDeque::from([Visit { shape: root, depth: 0, methods: true, declared: true }]);
        while let Some(Visit { shape, depth, methods, declared }) = queue.pop_front() {
            let own = self.members.get(&shape.id).into_iter().flatten().copied();
            for member in own.filter(|m| wanted(m.name) && (methods || m.form == Form::Field)) {
                let new = || Inherited { depth, ambiguous: false, twins: Default::default() };
                let found = set.members.entry(member.name).or_insert_with(new);
                match found.twins.first() {
                    Some(first) if first.owner != member.owner => {
                        // `interface { Reader; ReadCloser }` has `Read` twice, and that is no
                        // clash.
                        let overlap = is_structural(shape) && first.form == member.form;
                        found.ambiguous |= ambiguity && found.depth == depth && !overlap;
                    }
                    _ => found.twins.push(member),
                }
            }
            for base in &shape.bases {
                if seen.len() >= MAX_BASES || seen.contains(&base.id) {
                    continue;
                }
                seen.push(base.id);
                let Some(next) = self.by_id.get(&base.id) else { continue };
                let declared = declared && base.declared;
                set.declared.extend(declared.then_some(base.id));
                // The interfaces that an interface extends are as near as it is.
                let step = u32::from(!is_structural(shape));
                let visit =
                    Visit { shape: next, depth: depth + step, methods: base.methods, declared };
                if step == 0 { queue.push_front(visit) } else { queue.push_back(visit) }
            }
        }
        set
    }
}

fn is_structural(shape: &TypeShape) -> bool {
    shape.standing == Standing::Structural
}

/// Whether the types that implement it are sought.
fn is_implemented(shape: &TypeShape) -> bool {
    matches!(shape.standing, Standing::Structural | Standing::Outside)
}

fn fits(has: Form, need: Form, conformance: Conformance) -> bool {
    match (has, need) {
        (Form::Arity { needs, takes }, Form::Arity { needs: least, takes: most }) => {
            needs <= most && takes >= least
        }
        _ => conformance == Conformance::Names || has == need,
    }
}
