//! Joins the outlines of all files into package nodes and structural edges.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{Form, MemberShape, Outline, PackageClaim, Role, ShapeId, TypeShape};
use crate::Conformance;
use crate::graph::{Confidence, Edge, EdgeKind, Node, NodeKind};

/// How many bases of one type are searched for members.
const MAX_BASES: usize = 256;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Derived {
    /// The packages, by id.
    pub nodes: Vec<Node>,
    /// Structural `implements` and `overrides`, sorted.
    pub edges: Vec<Edge>,
}

/// `outlines` are those of all files, in the order of their paths.
pub fn derive(outlines: &[&Outline]) -> Derived {
    Derived { nodes: packages(outlines), edges: Shapes::new(outlines).edges() }
}

fn packages(outlines: &[&Outline]) -> Vec<Node> {
    let mut claims: BTreeMap<&str, Vec<&PackageClaim>> = BTreeMap::new();
    for claim in outlines.iter().filter_map(|outline| outline.package.as_ref()) {
        claims.entry(&claim.path).or_default().push(claim);
    }
    let package = |(path, mut claims): (&str, Vec<&PackageClaim>)| {
        claims.sort_by_key(|claim| (!claim.leading, claim.summary.is_empty()));
        let best = claims[0];
        let mut node =
            Node::new(format!("package:{path}"), NodeKind::Package, path.into(), path.into());
        node.name.clone_from(&best.name);
        node.summary.clone_from(&best.summary);
        node.language.clone_from(&best.language);
        node.package.clone_from(&best.import_path);
        node
    };
    claims.into_iter().map(package).collect()
}

#[derive(Default)]
struct Shapes<'a> {
    /// In the order of the files, each type once.
    types: Vec<(&'a TypeShape, &'a Outline)>,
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

struct Inherited<'a> {
    depth: u32,
    ambiguous: bool,
    twins: smallvec::SmallVec<[&'a MemberShape; 1]>,
}

impl<'a> Shapes<'a> {
    fn new(outlines: &[&'a Outline]) -> Self {
        let mut shapes = Self::default();
        let structural = |outline: &&Outline| outline.types.iter().any(is_structural);
        if !outlines.iter().any(structural) {
            return shapes;
        }
        for &outline in outlines {
            // Every file that builds on a prelude's type repeats that type.
            let mut repeats = Vec::new();
            for shape in &outline.types {
                if shapes.by_id.insert(shape.id, shape).is_some() {
                    repeats.push(shape.id);
                } else {
                    shapes.types.push((shape, outline));
                }
            }
            for member in outline.members.iter().filter(|m| !repeats.contains(&m.owner)) {
                shapes.members.entry(member.owner).or_default().push(member);
            }
        }
        shapes
    }

    fn edges(&self) -> Vec<Edge> {
        let interfaces: Vec<_> = (self.types.iter().filter(|(shape, _)| is_structural(shape)))
            .map(|&(shape, outline)| (shape, outline, self.member_set(shape, false, |_| true)))
            .collect();
        let wanted: FxHashSet<u64> =
            interfaces.iter().flat_map(|(_, _, set)| set.members.keys().copied()).collect();

        let mut candidates = Vec::new();
        let mut holders: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for &(shape, outline) in &self.types {
            if matches!(shape.role, Role::Concrete | Role::Doubtful) {
                let set = self.member_set(shape, outline.ambiguity, |name| wanted.contains(&name));
                for &name in set.members.keys() {
                    holders.entry(name).or_default().push(candidates.len());
                }
                candidates.push((shape, set));
            }
        }

        let mut edges = Vec::new();
        for (interface, outline, needs) in &interfaces {
            let holding = |name| holders.get(name).map_or(&[][..], Vec::as_slice);
            let rarest = needs.members.keys().map(holding).min_by_key(|types| types.len());
            for (shape, has) in rarest.unwrap_or_default().iter().map(|&index| &candidates[index]) {
                let apart =
                    shape.builds & interface.builds == 0 && shape.builds != interface.builds;
                if !apart && !has.declared.contains(&interface.id) {
                    self.conform(shape, has, interface.id, needs, outline.conformance, &mut edges);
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
        interface: ShapeId,
        needs: &MemberSet<'a>,
        conformance: Conformance,
        edges: &mut Vec<Edge>,
    ) {
        let standing_in = |need: &'a MemberShape| {
            let found = has.members.get(&need.name).filter(|found| !found.ambiguous);
            let twins = found.into_iter().flat_map(|found| found.twins.iter().copied());
            twins.filter(move |member| fits(member.form, need.form, conformance))
        };
        let needed = || needs.members.values().map(|need| need.twins[0]);
        if !needed().all(|need| standing_in(need).next().is_some()) {
            return;
        }
        let confidence =
            if shape.role == Role::Doubtful { Confidence::Guess } else { Confidence::Resolved };
        edges.push(Edge::new(shape.id, EdgeKind::Implements, interface, confidence));
        for need in needed().filter(|need| need.form != Form::Field) {
            for member in standing_in(need).filter(|member| member.form != Form::Field) {
                let is_abstract = self.by_id.get(&member.owner).is_some_and(|s| is_structural(s));
                if let (Some(source), Some(target), false) = (member.node, need.node, is_abstract) {
                    edges.push(Edge::new(
                        source,
                        EdgeKind::Overrides,
                        target,
                        Confidence::Resolved,
                    ));
                }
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
        let mut queue = VecDeque::from([(root, 0, true, true)]);
        while let Some((shape, depth, methods, declared)) = queue.pop_front() {
            let own = self.members.get(&shape.id).into_iter().flatten().copied();
            for member in own.filter(|m| wanted(m.name) && (methods || m.form == Form::Field)) {
                let new = || Inherited { depth, ambiguous: false, twins: Default::default() };
                let found = set.members.entry(member.name).or_insert_with(new);
                match found.twins.first() {
                    Some(first) if first.owner != member.owner => {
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
                let entry = (*next, depth + step, base.methods, declared);
                if step == 0 { queue.push_front(entry) } else { queue.push_back(entry) }
            }
        }
        set
    }
}

fn is_structural(shape: &TypeShape) -> bool {
    shape.role == Role::Structural
}

fn fits(has: Form, need: Form, conformance: Conformance) -> bool {
    match (has, need) {
        (Form::Arity { needs, takes }, Form::Arity { needs: least, takes: most }) => {
            needs <= most && takes >= least
        }
        _ => conformance == Conformance::Names || has == need,
    }
}
