//! Packs circles tightly around the first, without regard to edges.
//!
//! The outermost circles form a ring, the front. Each new circle is laid against two neighbours on
//! it. If it then overlaps a third, those in between are buried, and it is laid against that one.

use std::collections::VecDeque;

type Point = [f64; 2];

/// Centres for circles of these radii, which come largest first.
pub(super) fn pack(radii: &[f64]) -> Vec<Point> {
    let mut centres: Vec<Point> = match radii {
        [] => return Vec::new(),
        [_] => return vec![[0.0, 0.0]],
        [first, second, ..] => vec![[0.0, 0.0], [first + second, 0.0]],
    };
    // The next circle goes between the last of the front and its first.
    let mut front = VecDeque::from([0, 1]);
    for (new, &radius) in radii.iter().enumerate().skip(2) {
        let centre = loop {
            let count = front.len();
            let (before, after) = (front[count - 1], front[0]);
            let reach = |at: usize| radii[at] + radius;
            let centre = touching(centres[before], reach(before), centres[after], reach(after));
            let overlaps = |&place: &usize| {
                squared_distance(centre, centres[front[place]])
                    < (reach(front[place]) - 1e-6).powi(2)
            };
            // The nearest along the front, looking ahead and back in turn.
            let mut places = (1..count / 2 + 1).flat_map(|step| [step, count - 1 - step]);
            match places.find(|place| (1..count - 1).contains(place) && overlaps(place)) {
                Some(place) if 2 * place < count => drop(front.drain(..place)),
                Some(place) => front.truncate(place + 1),
                None => break centre,
            }
        };
        centres.push(centre);
        front.push_back(new);
        // Going on at the lowest gap keeps the heap round.
        let gap = |place: usize| {
            let (a, b) = (front[(place + front.len() - 1) % front.len()], front[place]);
            let share = radii[a] / (radii[a] + radii[b]);
            let contact =
                [0, 1].map(|it| centres[a][it] + (centres[b][it] - centres[a][it]) * share);
            squared_distance(contact, [0.0, 0.0])
        };
        let gaps = (0..front.len()).map(|place| (gap(place), place));
        let lowest = gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, place)| place);
        front.rotate_left(lowest);
    }
    centres
}

/// The point at these distances from `a` and `b`, to the right of the line from `a` to `b`.
fn touching(a: Point, from_a: f64, b: Point, from_b: f64) -> Point {
    let (dx, dy, span) = (b[0] - a[0], b[1] - a[1], squared_distance(a, b));
    let along = (span + from_a * from_a - from_b * from_b) / (2.0 * span);
    let across = (from_a * from_a / span - along * along).max(0.0).sqrt();
    [a[0] + along * dx + across * dy, a[1] + along * dy - across * dx]
}

fn squared_distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
}

#[cfg(test)]
mod tests {
    use super::{pack, squared_distance};

    #[test]
    fn circles_of_any_mix_of_sizes_lie_apart_and_close_together() {
        let mixes: [fn(f64) -> f64; 4] = [
            |_| 1.0,
            |at| 100.0 / (at + 1.0),
            |at| 301.0 - at,
            |at| if at < 3.0 { 200.0 } else { 1.0 },
        ];
        for (mix, count) in mixes.into_iter().flat_map(|mix| [3, 4, 7, 300].map(|it| (mix, it))) {
            let radii: Vec<f64> = (0..count).map(|at| mix(f64::from(at))).collect();
            let centres = pack(&radii);
            let area: f64 = radii.iter().map(|radius| radius * radius).sum();
            for (at, &centre) in centres.iter().enumerate() {
                assert!(squared_distance(centre, [0.0, 0.0]) < 3.0 * area);
                for other in 0..at {
                    let distance = squared_distance(centre, centres[other]).sqrt();
                    assert!(
                        distance > radii[at] + radii[other] - 1e-3,
                        "{other} and {at} of {count}"
                    );
                }
            }
        }
    }
}
