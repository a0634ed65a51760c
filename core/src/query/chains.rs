//! The shortest chains of calls from one node to another.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Result;
use super::family::Keys;
use super::link::{self, Link, Route};
use super::reader::Reader;
use crate::graph::{
    Confidence, Direction, Edge, EdgeKind, Graph, Node, NodeFlags, NodeKey, NodeKind,
};

pub(crate) struct Chains {
    pub(crate) chains: Vec<Vec<Link>>,
    /// How many equally short chains there are.
    pub(crate) total: usize,
    /// If there is no chain: all that the start does reach, nearest first.
    pub(crate) reached: Vec<Arc<Node>>,
}

/// The steps that a search may take. A looser kind is tried only if the one before finds no chain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Steps {
    Calls,
    /// Also to a function that is taken as a value, and so may be called.
    Values,
    Guesses,
}

/// At most `max` chains. A type, file or package at either end stands for all that it holds.
pub(crate) fn chains(graph: &dyn Graph, from: &Node, to: &Node, max: usize) -> Result<Chains> {
    let reader = Reader::new(graph);
    let start = reader.with_members(&Arc::new(from.clone()))?;
    let mut goal = reader.with_members(&Arc::new(to.clone()))?;
    goal.extend(reader.twins(to)?);
    let goal: Keys = goal.iter().map(|node| node.key()).collect();
    // A test's stand-in for an interface is on no way that the product takes.
    let through_tests = (from.flags | to.flags).contains(NodeFlags::IN_TESTS);
    let mut reached = Vec::new();
    for steps in [Steps::Calls, Steps::Values, Steps::Guesses] {
        let (arrivals, overridable, order) = Default::default();
        let mut search =
            Search { reader: &reader, steps, through_tests, arrivals, overridable, order };
        let ends = search.run(&start, &goal)?;
        if !ends.is_empty() {
            return Ok(search.chains_to(&ends, max));
        }
        reached = search.order;
    }
    Ok(Chains { chains: Vec::new(), total: 0, reached })
}

struct Search<'r> {
    reader: &'r Reader<'r>,
    steps: Steps,
    through_tests: bool,
    /// For each node that was reached, the last step of each shortest way to it. None for a start.
    arrivals: FxHashMap<NodeKey, Vec<Link>>,
    /// The methods that were called in such a way that an override may run in their place.
    overridable: Keys,
    order: Vec<Arc<Node>>,
}

impl Search<'_> {
    /// Goes breadth first, and gives the last steps of the shortest chains.
    fn run(&mut self, start: &[Arc<Node>], goal: &Keys) -> Result<Vec<Link>> {
        self.arrivals.extend(start.iter().map(|node| (node.key(), Vec::new())));
        self.overridable.extend(start.iter().map(|node| node.key()));
        self.order = start.to_vec();
        let (mut done, mut ends) = (0, Vec::new());
        for distance in 1.. {
            let level = self.order[done..].to_vec();
            done = self.order.len();
            if level.is_empty() || !ends.is_empty() {
                break;
            }
            for node in level {
                for step in self.steps_from(&node)? {
                    let step = Link { distance, ..step };
                    if goal.contains(&step.target.key()) {
                        ends.push(step);
                    } else {
                        self.arrive(step);
                    }
                }
            }
        }
        Ok(ends)
    }

    fn arrive(&mut self, step: Link) {
        let key = step.target.key();
        if !step.is_fixed && step.route != Route::Through {
            self.overridable.insert(key);
        }
        match self.arrivals.get_mut(&key) {
            Some(ways) if ways.first().is_some_and(|it| it.distance == step.distance) => {
                ways.push(step);
            }
            Some(_) => {}
            None => {
                self.order.push(Arc::clone(&step.target));
                self.arrivals.insert(key, vec![step]);
            }
        }
    }

    /// One for each node that can come next.
    fn steps_from(&self, node: &Arc<Node>) -> Result<Vec<Link>> {
        let reader = self.reader;
        let mut steps = reader.links(node, Direction::Outgoing, |_| true)?;
        steps.retain(|link| self.leads_on(link));
        if self.overridable.contains(&node.key()) {
            steps.extend(reader.dispatches(node)?);
        }
        if node.kind == NodeKind::Class {
            let entrances = reader.entrances(node, &Keys::default())?.into_iter();
            for (constructor, route) in entrances.filter(|it| it.1 == Route::Constructor) {
                let sure = Confidence::Resolved;
                let edge = Edge::new(node.key(), EdgeKind::Calls, constructor.key(), sure);
                steps.push(Link { route, ..Link::new(Arc::clone(node), &edge, constructor) });
            }
        }
        steps.retain(|step| self.through_tests || !step.target.flags.contains(NodeFlags::IN_TESTS));
        link::sort(&mut steps);
        steps.sort_by_key(|step| (step.confidence, step.kind != EdgeKind::Calls));
        let mut seen = Keys::default();
        steps.retain(|step| seen.insert(step.target.key()));
        Ok(steps)
    }

    fn leads_on(&self, link: &Link) -> bool {
        let Link { source, target, .. } = link;
        let needs = match link.kind {
            EdgeKind::Calls | EdgeKind::Requests | EdgeKind::Handles => Steps::Calls,
            // A nested function runs on behalf of the one around it, and middleware before a handler.
            EdgeKind::Defines if source.kind.is_callable() && target.kind.is_callable() => {
                Steps::Calls
            }
            EdgeKind::References
                if source.kind == NodeKind::Route || target.flags.contains(NodeFlags::ACCESSOR) =>
            {
                Steps::Calls
            }
            EdgeKind::References if source.kind == NodeKind::File => return false,
            EdgeKind::References if target.kind.is_callable() => Steps::Values,
            _ => return false,
        };
        self.steps >= if link.is_sure() { needs } else { Steps::Guesses }
    }

    fn chains_to(&self, ends: &[Link], max: usize) -> Chains {
        let mut ways: FxHashMap<NodeKey, usize> = FxHashMap::default();
        let count = |steps: &[Link], ways: &FxHashMap<NodeKey, usize>| {
            steps.iter().fold(0_usize, |sum, step| sum.saturating_add(ways[&step.source.key()]))
        };
        for node in &self.order {
            ways.insert(node.key(), count(&self.arrivals[&node.key()], &ways).max(1));
        }
        let total = count(ends, &ways);
        // Chain number `n` is found from its end: each step takes its share of the numbers.
        let chain = |mut number: usize| {
            let (mut chain, mut steps) = (Vec::new(), ends);
            while let Some(step) = steps.iter().find(|step| {
                let own = ways[&step.source.key()];
                number.checked_sub(own).inspect(|&rest| number = rest).is_none()
            }) {
                chain.push(step.clone());
                steps = &self.arrivals[&step.source.key()];
            }
            chain.reverse();
            chain
        };
        Chains { chains: (0..total.min(max)).map(chain).collect(), total, reached: Vec::new() }
    }
}
