//! The tracks between two layers, on which links go sideways.

use super::geometry::{LOWER, UPPER};
use super::layers::Layers;
use super::tree::Net;
use std::collections::BTreeMap;

pub const TRACK_SPACING: f64 = 6.;
/// Between two layers. It has room for an arrowhead.
pub const LEAST_GAP: f64 = 11.;

/// Lines that are nearer than this look like one.
const TOO_NEAR: f64 = 4.;
/// How many crossings are better than two lines that run together.
const MERGING_COST: isize = 20;
/// How far out of its way a link goes for each pixel that it gains from its neighbours.
const DETOUR: f64 = 10.;
/// A link that goes no further sideways than this is straight.
const STRAIGHT: f64 = 0.01;

/// The links that share one stretch of a track.
struct Run {
    /// Each with where it leaves the track.
    links: Vec<(usize, f64)>,
    /// Where they meet the upper layer, and the lower.
    stubs: [Vec<f64>; 2],
    left: f64,
    right: f64,
}

/// A stretch on which a link goes sideways.
pub struct Bend {
    pub link: usize,
    /// Counted from the top.
    pub track: usize,
    /// Where the link goes on downwards.
    pub x: f64,
}

/// The bends of the links below a layer. Those of one link are in order from the top.
pub fn assign(layers: &Layers, layer: usize) -> Vec<Bend> {
    let mut ordered: Vec<Run> = Vec::new();
    for run in runs(layers, layer) {
        // Each run goes in where it crosses least.
        let (mut cost, mut best) = (0, (0, 0));
        for (at, other) in ordered.iter().enumerate() {
            cost += other.cost_above(&run) - run.cost_above(other);
            if cost < best.0 {
                best = (cost, at + 1);
            }
        }
        ordered.insert(best.1, run);
    }
    let links = layers.rows[layer].iter().flat_map(|&slot| layers.neighbours(slot, LOWER));
    let stubs = links.flat_map(|(upper, lower)| [upper, lower].map(|port| layers.port_x(port)));
    part_merging(&mut ordered, stubs.collect());
    let mut tracks: Vec<usize> = Vec::new();
    for run in &ordered {
        let above = ordered.iter().zip(&tracks).filter(|(other, _)| other.meets(run));
        tracks.push(above.map(|(_, track)| track + 1).max().unwrap_or(0));
    }
    let runs = ordered.into_iter().zip(tracks);
    let bends = |(run, track): (Run, _)| {
        run.links.into_iter().map(move |(link, x)| Bend { link, track, x })
    };
    runs.flat_map(bends).collect()
}

/// Where two links swap places, no order keeps them apart. So one goes down half way, and does the
/// rest below all the others.
fn part_merging(runs: &mut Vec<Run>, mut stubs: Vec<f64>) {
    for at in 0..runs.len() {
        if !runs[at + 1..].iter().any(|below| runs[at].merges_into(below)) {
            continue;
        }
        // It goes down in the widest gap that is on its way or just beside it.
        stubs.sort_by(f64::total_cmp);
        let Run { left, right, .. } = runs[at];
        let gaps = stubs.array_windows().map(|&[a, b]| (f64::midpoint(a, b), (b - a) / 2.));
        let merit = |&(x, room): &(f64, f64)| {
            room.min(TRACK_SPACING) - (x - x.clamp(left, right)).abs() / DETOUR
        };
        let middle = gaps.max_by(|a, b| merit(a).total_cmp(&merit(b))).map_or(left, |gap| gap.0);
        stubs.push(middle);

        let run = &mut runs[at];
        (run.left, run.right) = (left.min(middle), right.max(middle));
        let lower = std::mem::replace(&mut run.stubs[LOWER], vec![middle]);
        let rest = Run { links: run.links.clone(), stubs: [vec![middle], lower], ..*run };
        run.links.iter_mut().for_each(|(_, x)| *x = middle);
        runs.push(rest);
    }
}

fn runs(layers: &Layers, layer: usize) -> Vec<Run> {
    let mut runs = BTreeMap::new();
    for &id in layers.rows[layer].iter().flat_map(|&slot| &layers.slots[slot].links[LOWER]) {
        let link = &layers.links[id];
        let [upper, lower] = link.ends.map(|port| layers.port_x(port));
        if (upper - lower).abs() <= STRAIGHT {
            continue;
        }
        // The two halves of a line that turns back with no label share a track too.
        let key = (
            link.net,
            link.ends[LOWER].free.then_some(id).filter(|_| matches!(link.net, Net::Lone(_))),
        );
        let new = || Run { links: vec![], stubs: Default::default(), left: upper, right: upper };
        let run = runs.entry(key).or_insert_with(new);
        run.links.push((id, lower));
        run.stubs[UPPER].push(upper);
        run.stubs[LOWER].push(lower);
        run.left = run.left.min(upper).min(lower);
        run.right = run.right.max(upper).max(lower);
    }
    let mut runs: Vec<_> = runs.into_values().collect();
    runs.sort_by(|a, b| a.left.total_cmp(&b.left));
    runs
}

impl Run {
    fn meets(&self, other: &Self) -> bool {
        self.left < other.right + TRACK_SPACING && other.left < self.right + TRACK_SPACING
    }

    fn cost_above(&self, below: &Self) -> isize {
        if !self.meets(below) {
            return 0;
        }
        let (down, up) = (&self.stubs[LOWER], &below.stubs[UPPER]);
        let crossing = |stubs: &[f64], run: &Self| {
            stubs.iter().filter(|&&x| run.left < x && x < run.right).count() as isize
        };
        let merging = if self.merges_into(below) { MERGING_COST } else { 0 };
        crossing(down, below) + crossing(up, self) + merging
    }

    /// Whether a line that leaves it would run along one that leads to a lower run.
    fn merges_into(&self, below: &Self) -> bool {
        let is_near = |a: &f64| below.stubs[UPPER].iter().any(|b| (a - b).abs() < TOO_NEAR);
        self.meets(below) && self.stubs[LOWER].iter().any(is_near)
    }
}
