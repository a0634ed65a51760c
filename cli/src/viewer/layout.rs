//! Gives every item a circle inside its parent's.
//!
//! The children of each folder settle in a force simulation of their own: edges pull them together
//! and their circles keep them apart. That keeps each simulation small, lets them run in parallel,
//! and gives the same picture every time. Simulating a circle costs more than indexing a symbol, so
//! symbols are only packed, unless the whole graph is small.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use fjadra::{Collide, Link, PositionX, PositionY, SimulationBuilder};
use rayon::prelude::*;

use super::pack::pack;
use ctxgraph_core::export::atlas::{Atlas, Item, ItemId};
use ctxgraph_core::graph::NodeFlags;

/// The centre is relative to the parent's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Circle {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) radius: f64,
}

/// How strongly two children are tied, by their ids.
type Ties = BTreeMap<(ItemId, ItemId), f64>;

/// The places of two children in a simulation, and how strongly they are tied.
type Tie = (usize, usize, f64);

const LEAF_RADIUS: f64 = 4.0;
/// The least room around a child, which its label needs.
const LEAF_ROOM: f64 = 5.0;
const GENERATED_SCALE: f64 = 0.5;
/// A simulation is scaled so that its typical circle has this radius.
const UNIT: f64 = 10.0;
/// More siblings than this are only packed: nobody could follow their edges.
const MOST_SIMULATED: usize = 120;
/// In a graph of so few items, symbols are simulated too.
const FEW_ITEMS: usize = 300;

/// One circle for each item.
pub(super) fn arrange(atlas: &Atlas) -> Vec<Circle> {
    let mut circles = leaf_circles(atlas);
    let ties = ties(atlas);
    for level in holders_by_depth(atlas).iter().rev() {
        let arranged: Vec<_> = level
            .par_iter()
            .map(|&id| (id, arrange_children(atlas, id, &circles, ties.get(&id))))
            .collect();
        for (id, (radius, children)) in arranged {
            circles[id].radius = radius;
            children.into_iter().for_each(|(child, circle)| circles[child] = circle);
        }
    }
    circles
}

/// A symbol grows with the number of its users. What a program wrote stays small.
fn leaf_circles(atlas: &Atlas) -> Vec<Circle> {
    let mut users = vec![0.0_f64; atlas.items.len()];
    atlas.links.iter().for_each(|link| users[link.target] += 1.0);
    let circle = |(item, users): (&Item, f64)| {
        let radius = match item.has(NodeFlags::GENERATED) {
            true => LEAF_RADIUS * GENERATED_SCALE,
            false => LEAF_RADIUS + 1.3 * users.ln_1p(),
        };
        Circle { radius, ..Circle::default() }
    };
    atlas.items.iter().zip(users).map(circle).collect()
}

/// By parent, for those whose children may be simulated.
fn ties(atlas: &Atlas) -> BTreeMap<ItemId, Ties> {
    let mut ties: BTreeMap<ItemId, Ties> = BTreeMap::new();
    for link in &atlas.links {
        if let Some((a, b)) = atlas.siblings_above(link)
            && (atlas.items.len() <= FEW_ITEMS || atlas.items[atlas.items[a].parent].is_folder())
        {
            let among_siblings = ties.entry(atlas.items[a].parent).or_default();
            *among_siblings.entry((a.min(b), a.max(b))).or_default() +=
                f64::from(link.edge.kind.weight());
        }
    }
    ties
}

fn holders_by_depth(atlas: &Atlas) -> Vec<Vec<ItemId>> {
    let holders = |ids: Vec<ItemId>| {
        let holders: Vec<_> = ids.into_iter().filter(|&id| atlas.items[id].end > id + 1).collect();
        (!holders.is_empty()).then_some(holders)
    };
    let below =
        |level: &Vec<ItemId>| holders(level.iter().flat_map(|&id| atlas.children(id)).collect());
    std::iter::successors(holders(vec![0]), below).collect()
}

/// The radius of `id`, and the circles of its children.
fn arrange_children(
    atlas: &Atlas,
    id: ItemId,
    circles: &[Circle],
    ties: Option<&Ties>,
) -> (f64, Vec<(ItemId, Circle)>) {
    let mut children: Vec<ItemId> = atlas.children(id).collect();
    children.sort_by(|&a, &b| circles[b].radius.total_cmp(&circles[a].radius));
    let radii: Vec<f64> = children.iter().map(|&child| circles[child].radius).collect();
    let typical = radii.iter().sum::<f64>() / radii.len() as f64;
    let is_generated = atlas.items[id].has(NodeFlags::GENERATED);
    let room = (LEAF_ROOM * if is_generated { GENERATED_SCALE } else { 1.0 }).max(0.16 * typical);
    let scale = UNIT / (typical + room);

    let spaced: Vec<f64> = radii.iter().map(|radius| (radius + room) * scale).collect();
    // The root is not drawn, so its children can take the shape of a screen.
    let aspect = if id == 0 { 1.35 } else { 1.0 };
    let centres = match ties {
        Some(ties) if (3..=MOST_SIMULATED).contains(&children.len()) => {
            let index: BTreeMap<_, _> = children.iter().zip(0..).collect();
            let ties = ties.iter().map(|((a, b), &weight)| (index[a], index[b], weight));
            let ties: Vec<_> = ties.collect();
            separated(simulate(&spaced, &ties, aspect), &spaced, &ties)
        }
        _ => pack(&spaced),
    };

    let circle =
        |([x, y], &radius): ([f64; 2], &f64)| Circle { x: x / scale, y: y / scale, radius };
    let mut placed: Vec<Circle> = centres.into_iter().zip(&radii).map(circle).collect();
    if id == 0 {
        placed = turned_to_landscape(&placed);
    }
    let hull = enclosing(&placed);
    for circle in &mut placed {
        (circle.x, circle.y) = (circle.x - hull.x, circle.y - hull.y);
    }
    (hull.radius + room, children.into_iter().zip(placed).collect())
}

/// Centres for circles of these radii, which come largest first.
fn simulate(radii: &[f64], ties: &[Tie], aspect: f64) -> Vec<[f64; 2]> {
    let ticks = 50;
    let sizes = radii.to_vec();
    let builder =
        SimulationBuilder::new().with_alpha_decay(1.0 - 0.02_f64.powf(1.0 / ticks as f64));
    let mut simulation = builder
        .build(spiral(radii, aspect))
        .add_force("edges", springs(radii, ties))
        .add_force("x", PositionX::new().strength(0.05 / aspect.powi(3)))
        .add_force("y", PositionY::new().strength(0.05 * aspect.powi(3)))
        .add_force("~circles", Collide::new().radius(move |at| sizes[at]));
    simulation.tick(ticks);
    simulation.positions().collect()
}

/// A simulation leaves overlaps, and can trap a small circle inside or behind a large one. So each
/// circle in turn takes a place that is clear of the larger ones: the nearest, or one beside what it
/// is most tied to if that is much nearer to its ties.
fn separated(mut centres: Vec<[f64; 2]>, radii: &[f64], ties: &[Tie]) -> Vec<[f64; 2]> {
    let mut tied = vec![Vec::new(); radii.len()];
    for &(a, b, weight) in ties {
        tied[a].push((b, weight));
        tied[b].push((a, weight));
    }
    for at in 1..centres.len() {
        let stretch = |[x, y]: [f64; 2]| -> f64 {
            let length = |other: usize| (x - centres[other][0]).hypot(y - centres[other][1]);
            tied[at].iter().map(|&(other, weight)| weight * length(other)).sum()
        };
        let nearest = clear_place(centres[at], &centres[..at], radii);
        let larger = tied[at].iter().filter(|(other, _)| *other < at);
        let anchor = larger.max_by(|a, b| a.1.total_cmp(&b.1));
        let beside = anchor.map(|&(other, _)| clear_place(centres[other], &centres[..at], radii));
        centres[at] = beside.filter(|&it| stretch(it) < 0.7 * stretch(nearest)).unwrap_or(nearest);
    }
    centres
}

/// The first place on a spiral from `start` where the circle after those `placed` overlaps none.
fn clear_place([x, y]: [f64; 2], placed: &[[f64; 2]], radii: &[f64]) -> [f64; 2] {
    let radius = radii[placed.len()];
    let is_clear = |[x, y]: &[f64; 2]| {
        placed.iter().zip(radii).all(|([other_x, other_y], other)| {
            // A radius includes the room around its circle, and some of that can be spared.
            let least = other + radius - 0.1 * radius.min(UNIT);
            (x - other_x).powi(2) + (y - other_y).powi(2) >= least * least
        })
    };
    let mut places = (0..10_000).map(|step| {
        let (sin, cos) = (f64::from(step) * golden_angle()).sin_cos();
        let distance = 0.03 * radius * f64::from(step);
        [x + distance * cos, y + distance * sin]
    });
    places.find(is_clear).unwrap_or([x, y])
}

/// The rotation that fills a wide screen best.
fn turned_to_landscape(circles: &[Circle]) -> Vec<Circle> {
    let turned = |step: u32| -> Vec<Circle> {
        let (sin, cos) = (f64::from(step) * PI / 24.0).sin_cos();
        let turn = |&Circle { x, y, radius }| Circle {
            x: x * cos - y * sin,
            y: x * sin + y * cos,
            radius,
        };
        circles.iter().map(turn).collect()
    };
    let screen_height = |circles: &[Circle]| {
        let reach = |along: fn(&Circle) -> f64| {
            circles.iter().map(|circle| along(circle) + circle.radius).fold(f64::MIN, f64::max)
        };
        let width = reach(|it| it.x) + reach(|it| -it.x);
        (reach(|it| it.y) + reach(|it| -it.y)).max(width / 1.5)
    };
    let best = (0..24).map(turned).min_by(|a, b| screen_height(a).total_cmp(&screen_height(b)));
    best.unwrap_or_default()
}

fn golden_angle() -> f64 {
    PI * (3.0 - 5.0_f64.sqrt())
}

/// A sunflower's spiral, on which each circle gets room in proportion to its area.
fn spiral(radii: &[f64], aspect: f64) -> Vec<[f64; 2]> {
    let mut area = 0.0;
    let place = |(turn, radius): (usize, &f64)| {
        let distance = 1.25 * (area + radius * radius / 2.0).sqrt();
        area += radius * radius;
        let (sin, cos) = (turn as f64 * golden_angle()).sin_cos();
        [distance * cos * aspect, distance * sin / aspect]
    };
    radii.iter().enumerate().map(place).collect()
}

/// Each spring takes its share of the busier end's ties, so a hub does not pull everything in.
fn springs(radii: &[f64], ties: &[Tie]) -> Link {
    let mut totals = vec![0.0; radii.len()];
    for &(a, b, weight) in ties {
        totals[a] += weight;
        totals[b] += weight;
    }
    let share = |&(a, b, weight): &Tie| 0.6 * weight / (totals[a] * totals[b]).sqrt();
    let strengths: Vec<f64> = ties.iter().map(share).collect();
    let lengths: Vec<f64> = ties.iter().map(|&(a, b, _)| radii[a] + radii[b]).collect();
    Link::new(ties.iter().map(|&(a, b, _)| (a, b)))
        .strength(move |_: &_, at: usize| strengths[at])
        .distance(move |_: &_, at: usize| lengths[at])
}

/// Nearly the smallest circle around these: its centre takes ever shorter steps towards whichever
/// point lies farthest away.
fn enclosing(circles: &[Circle]) -> Circle {
    const STEPS: u32 = 30;
    let mut hull = circles[0];
    for step in 2..=STEPS {
        let (x, y) = (hull.x, hull.y);
        let distance = |circle: &Circle| (circle.x - x).hypot(circle.y - y);
        let reaches = circles.iter().map(|circle| (distance(circle) + circle.radius, circle));
        let Some((reach, farthest)) = reaches.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        hull.radius = reach;
        if step == STEPS || distance(farthest) == 0.0 {
            break;
        }
        let stride = reach / distance(farthest) / f64::from(step);
        (hull.x, hull.y) = (x + (farthest.x - x) * stride, y + (farthest.y - y) * stride);
    }
    hull
}
