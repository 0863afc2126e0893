//! The order of each layer's slots, chosen so that few links cross.

use super::geometry::{LOWER, UPPER};
use super::layers::{Layers, Port};

const SWEEPS: usize = 6;

/// Of equally good orders it keeps the earliest, which is nearest to the written one.
pub fn untangle(layers: &mut Layers) {
    let mut best = (usize::MAX, Vec::new());
    let written = layers.rows.clone();
    for (first_side, mirrored) in [(LOWER, false), (UPPER, false), (LOWER, true), (UPPER, true)] {
        let mut order = Order::new(layers, written.clone(), mirrored);
        for sweep in 0..SWEEPS {
            let crossings = order.crossings();
            if crossings < best.0 {
                best = (crossings, order.rows.clone());
            }
            if best.0 == 0 {
                break;
            }
            order.sweep((first_side + sweep) % 2);
            order.swap_neighbours();
        }
    }
    layers.rows = best.1;
}

struct Order<'a> {
    layers: &'a Layers,
    rows: Vec<Vec<usize>>,
    /// Each slot's index in its row.
    place: Vec<usize>,
}

impl<'a> Order<'a> {
    /// Mirroring every other row is another start, from which sweeps may end elsewhere.
    fn new(layers: &'a Layers, mut rows: Vec<Vec<usize>>, mirrored: bool) -> Self {
        if mirrored {
            rows.iter_mut().step_by(2).for_each(|row| row.reverse());
        }
        let mut order = Self { layers, rows, place: vec![0; layers.slots.len()] };
        (0..order.rows.len()).for_each(|layer| order.number(layer));
        order
    }

    /// Regions take the places that regions have, but in written order.
    fn number(&mut self, layer: usize) {
        let is_region = |slot: &usize| self.layers.slots[*slot].is_region;
        let written = self.layers.rows[layer].iter().copied().filter(is_region);
        let places = self.rows[layer].iter_mut().filter(|slot| is_region(slot));
        places.zip(written).for_each(|(place, region)| *place = region);
        self.rows[layer].iter().enumerate().for_each(|(at, &slot)| self.place[slot] = at);
    }

    fn position(&self, port: Port) -> f64 {
        let width = self.layers.slots[port.slot].width;
        self.place[port.slot] as f64 + if width > 0. { port.offset / width } else { 0.5 }
    }

    /// Sorts each layer by the mean position of its neighbours at one side. A slot with none stays.
    fn sweep(&mut self, side: usize) {
        let count = self.rows.len();
        for layer in (0..count).map(|at| if side == UPPER { at } else { count - 1 - at }) {
            let (mut places, mut pulled) = (Vec::new(), Vec::new());
            for (at, &slot) in self.rows[layer].iter().enumerate() {
                let links = self.layers.slots[slot].links[side].len();
                if links > 0 {
                    let far = self.layers.neighbours(slot, side).map(|(_, far)| self.position(far));
                    places.push(at);
                    pulled.push((far.sum::<f64>() / links as f64, slot));
                }
            }
            pulled.sort_by(|a, b| a.0.total_cmp(&b.0));
            places.into_iter().zip(pulled).for_each(|(at, (_, slot))| self.rows[layer][at] = slot);
            self.number(layer);
        }
    }

    fn swap_neighbours(&mut self) {
        for layer in 0..self.rows.len() {
            for at in 1..self.rows[layer].len() {
                let (left, right) = (self.rows[layer][at - 1], self.rows[layer][at]);
                let are_regions = [left, right].iter().all(|&it| self.layers.slots[it].is_region);
                if !are_regions
                    && self.crossings_between(right, left) < self.crossings_between(left, right)
                {
                    self.rows[layer].swap(at - 1, at);
                    self.place.swap(left, right);
                }
            }
        }
    }

    fn crossings_between(&self, left: usize, right: usize) -> usize {
        let at_side = |side| {
            let far = |slot| self.layers.neighbours(slot, side).map(|(_, far)| self.position(far));
            far(left).map(|a| far(right).filter(|&b| b < a).count()).sum::<usize>()
        };
        at_side(UPPER) + at_side(LOWER)
    }

    fn crossings(&self) -> usize {
        let mut crossings = 0;
        for row in &self.rows {
            let links = row.iter().flat_map(|&slot| self.layers.neighbours(slot, LOWER));
            let mut links: Vec<_> =
                links.map(|(a, b)| (self.position(a), self.position(b))).collect();
            links.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
            let mut lower_ends = Vec::new();
            for (_, end) in links {
                let at = lower_ends.partition_point(|&earlier| earlier <= end);
                crossings += lower_ends.len() - at;
                lower_ends.insert(at, end);
            }
        }
        crossings
    }
}
