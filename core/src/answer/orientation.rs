//! What a newcomer needs first: the languages, the entry points, the routes, the main parts with what
//! each depends on, and the most used types. Tests and generated code are only counted.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::codebase::Codebase;
use super::error::Result;
use super::list::List;
use super::modules::Modules;
use super::parts::divide;
use super::symbol::Symbol;
use crate::graph::{Confidence, Direction, EdgeKind, Node, NodeFlags, NodeKey, NodeKind};

const MAX_PARTS: usize = 12;
/// How many entries the lists have that take one line each.
const FEW: usize = 5;
/// The entry points are ranked by how much they load, which is sought only for this many.
const MAX_RANKED: usize = 100;

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Orientation {
    /// Of the production code, by the number of its lines.
    pub languages: Vec<Share>,
    /// Those that load the most come first.
    pub entry_points: List<Symbol>,
    pub route_count: usize,
    /// How many routes begin with each prefix.
    pub routes: List<Share>,
    /// Largest first.
    pub parts: List<MainPart>,
    /// By the number of other files that use them.
    pub types: Vec<UsedType>,
    pub test_files: usize,
    pub generated_files: usize,
    /// The folders that hold the generated files, by their number.
    pub generated: List<Share>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Share {
    pub name: String,
    pub count: usize,
}

/// A folder, less the folders inside it that are parts themselves.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct MainPart {
    pub path: String,
    pub language: String,
    pub files: usize,
    pub lines: usize,
    /// The other parts that it uses, by the number of edges.
    pub uses: List<Share>,
    /// Those whose routes it requests.
    pub requests: Vec<Share>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct UsedType {
    #[serde(flatten)]
    pub symbol: Symbol,
    pub files: usize,
}

impl Orientation {
    pub(super) fn of(codebase: &dyn Codebase) -> Result<Self> {
        let modules = Modules::read(codebase)?;
        let all = || modules.all.iter().flat_map(|module| &module.files);
        let is_test = |file: &&Node| file.flags.contains(NodeFlags::IN_TESTS);
        let generated =
            || all().filter(|it| it.flags.contains(NodeFlags::GENERATED) && !is_test(it));
        let mut files: Vec<&Node> = all().filter(|file| is_production(file)).collect();
        files.sort_by_key(|file| &file.path);
        let (parts, part_of) = divide(&files);
        let ties = Ties::read(codebase, &files, &part_of)?;

        let part = |number: usize| {
            let own =
                || files.iter().zip(&part_of).filter(move |it| *it.1 == number).map(|it| *it.0);
            let of_kind = |is_request| {
                let counts =
                    ties.between.range((number, is_request, 0)..=(number, is_request, usize::MAX));
                shares(counts.map(|(&(.., to), &count)| (parts[to].as_str(), count)))
            };
            MainPart {
                path: parts[number].clone(),
                language: languages(own()).first().map(|it| it.name.clone()).unwrap_or_default(),
                files: own().count(),
                lines: own().map(lines).sum(),
                uses: List::new(of_kind(false), FEW - 1),
                requests: of_kind(true),
            }
        };
        let mut sizes = vec![0; parts.len()];
        files.iter().zip(&part_of).for_each(|(file, &part)| sizes[part] += lines(file));
        let mut largest: Vec<usize> = (0..parts.len()).collect();
        largest.sort_by_key(|&part| Reverse(sizes[part]));
        Ok(Self {
            languages: languages(files.iter().copied()),
            entry_points: List::new(entry_points(codebase, &modules)?, FEW - 1),
            route_count: ties.routes.len(),
            routes: List::new(prefixes(&ties.routes), FEW + 1),
            parts: List::<usize>::new(largest, MAX_PARTS).map(part),
            types: ties.most_used_types(codebase)?,
            test_files: all().filter(is_test).count(),
            generated_files: generated().count(),
            generated: List::new(shares(generated().map(|it| (folder_of(&it.path), 1))), 2),
        })
    }
}

/// What one pass over the nodes and one over the edges of the production code give.
#[derive(Default)]
struct Ties {
    /// The number of edges, by their part, whether they are requests, and the part that they reach.
    between: BTreeMap<(usize, bool, usize), usize>,
    /// For each type, the other files that use it.
    users: FxHashMap<NodeKey, FxHashSet<usize>>,
    routes: Vec<String>,
}

impl Ties {
    fn read(codebase: &dyn Codebase, files: &[&Node], part_of: &[usize]) -> Result<Self> {
        let numbers: FxHashMap<&str, usize> = files.iter().map(|it| &*it.path).zip(0..).collect();
        let (mut ties, mut places) = (Self::default(), FxHashMap::default());
        codebase.each_node(&mut |node| {
            let Some(&file) = numbers.get(&*node.path) else { return };
            places.insert(node.key(), (file, node.kind));
            ties.routes.extend((node.kind == NodeKind::Route).then_some(node.name));
        })?;
        // A route lies where it is handled, and not in the schema or the table that lists it.
        let routes = places.iter().filter(|(_, place)| place.1 == NodeKind::Route);
        for route in routes.map(|(&key, _)| key).collect::<Vec<_>>() {
            let edges = codebase.edges(route, Direction::Outgoing)?;
            let handlers = edges.iter().filter(|edge| edge.kind == EdgeKind::Handles);
            if let Some(file) =
                handlers.filter_map(|edge| places.get(&edge.target)).map(|it| it.0).min()
            {
                places.insert(route, (file, NodeKind::Route));
            }
        }
        codebase.each_edge(&mut |edge| {
            // A type that only happens to fit an interface does not depend on it.
            let is_written = !edge.lines.is_empty()
                && !matches!(edge.kind, EdgeKind::Overrides | EdgeKind::Handles);
            let ends = places.get(&edge.source).zip(places.get(&edge.target));
            let Some((&(from, _), &(to, kind))) = ends else { return };
            if !is_written || edge.confidence == Confidence::Guess || from == to {
                return;
            }
            if kind.is_type() {
                ties.users.entry(edge.target).or_default().insert(from);
            }
            if part_of[from] != part_of[to] && edge.kind != EdgeKind::Defines {
                let tie = (part_of[from], edge.kind == EdgeKind::Requests, part_of[to]);
                *ties.between.entry(tie).or_default() += 1;
            }
        })?;
        Ok(ties)
    }

    fn most_used_types(&self, codebase: &dyn Codebase) -> Result<Vec<UsedType>> {
        let mut used: Vec<_> =
            self.users.iter().map(|(&key, by)| (Reverse(by.len()), key)).collect();
        used.sort_unstable();
        let mut types = Vec::new();
        for (Reverse(files), key) in used.into_iter().take(FEW + 1) {
            types.extend(codebase.node(key)?.map(|node| UsedType { symbol: node.into(), files }));
        }
        Ok(types)
    }
}

fn entry_points(codebase: &dyn Codebase, modules: &Modules) -> Result<Vec<Node>> {
    let mut starts = modules.entry_points(codebase)?;
    starts.retain(|(_, node)| is_production(node));
    starts.sort_by_key(|&(module, _)| Reverse(modules.all[module].imports.len()));
    let ranked = starts.len().min(MAX_RANKED);
    starts[..ranked].sort_by_cached_key(|&(module, _)| {
        Reverse(modules.loaded_by([module]).into_iter().filter(|&loaded| loaded).count())
    });
    Ok(starts.into_iter().map(|(_, node)| node).collect())
}

/// Groups routes by their first step, or by a further one where most of them share it.
fn prefixes(routes: &[String]) -> Vec<Share> {
    let paths: Vec<&str> =
        routes.iter().map(|it| it.split_once(' ').map_or("", |it| it.1)).collect();
    let starts = |path: &'_ str| -> Vec<usize> {
        path.match_indices('/').map(|it| it.0).filter(|&at| at > 0).chain([path.len()]).collect()
    };
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for path in &paths {
        starts(path).into_iter().for_each(|end| *counts.entry(&path[..end]).or_default() += 1);
    }
    let is_rare = |prefix: &&str| counts[prefix] * 2 <= paths.len() || counts[prefix] <= FEW;
    shares(paths.iter().map(|&path| {
        (starts(path).into_iter().map(|end| &path[..end]).find(is_rare).unwrap_or(path), 1)
    }))
}

fn languages<'n>(files: impl Iterator<Item = &'n Node>) -> Vec<Share> {
    shares(files.map(|file| (&*file.language, lines(file))))
}

/// Adds up the counts of each name, and puts the largest first.
fn shares<'n>(counts: impl Iterator<Item = (&'n str, usize)>) -> Vec<Share> {
    let mut sums: BTreeMap<&str, usize> = BTreeMap::new();
    counts.for_each(|(name, count)| *sums.entry(name).or_default() += count);
    let mut shares: Vec<_> =
        sums.into_iter().map(|(name, count)| Share { name: name.into(), count }).collect();
    shares.sort_by_key(|share| Reverse(share.count));
    shares
}

fn is_production(node: &Node) -> bool {
    !node.flags.intersects(NodeFlags::IN_TESTS | NodeFlags::GENERATED)
}

fn lines(file: &Node) -> usize {
    file.end_line as usize
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(".", |(folder, _)| folder)
}
