//! How far to the right each slot and port goes, so that links are short and straight.

use super::layers::{Content, LOWER, Layers, Slot, UPPER};

/// Between the ends of two arrows at one side of a state, and from them to its corners.
pub const PORT_SPACING: f64 = 14.;

const ROUNDING: f64 = 1e-6;
const SWEEPS: usize = 48;
/// The pull to the middle, which keeps unlinked slots near the others.
const GRAVITY: f64 = 0.02;

/// Something in a row that would like to be at `x`.
struct Wish {
    x: f64,
    weight: f64,
    /// The least distance from the one before.
    spacing: f64,
}

pub fn place(layers: &mut Layers) {
    let count = layers.rows.len();
    for sweep in 0..SWEEPS {
        // Sharing the bends out evenly finds the shape. Then a link pulls the harder the straighter
        // it is, which leaves most with no bend at all.
        let tolerance = (sweep >= SWEEPS / 2).then(|| (SWEEPS - sweep) as f64 / 8.);
        for at in 0..count {
            place_row(layers, if sweep % 2 == 0 { at } else { count - 1 - at }, tolerance);
        }
    }
    straighten(layers);
    for slot in 0..layers.slots.len() {
        slide_ports(layers, slot, UPPER);
        slide_ports(layers, slot, LOWER);
    }
}

fn place_row(layers: &mut Layers, layer: usize, tolerance: Option<f64>) {
    let mut wishes = Vec::new();
    let mut previous = None;
    for &id in &layers.rows[layer] {
        let slot = &layers.slots[id];
        let pull = |strength: f64, x: f64| {
            (tolerance.map_or(strength, |it| strength / (x - slot.x).abs().max(it)), x)
        };
        let links = [UPPER, LOWER].into_iter().flat_map(|side| layers.neighbours(id, side));
        let pulls = links.map(|(near, far)| {
            // A free port can slide to meet its link, so a bend elsewhere is worse.
            pull(if near.free || far.free { 1. } else { 4. }, layers.port_x(far) - near.offset)
        });
        let (weight, sum) = pulls
            .chain([pull(GRAVITY, -slot.width / 2.)])
            .fold((0., 0.), |(total, sum), (weight, x)| (total + weight, sum + weight * x));
        let spacing =
            previous.replace(slot).map_or(0., |it| it.width + gap(it.content, slot.content));
        wishes.push(Wish { x: sum / weight, weight, spacing });
    }
    for (&slot, x) in layers.rows[layer].iter().zip(grant(&wishes)) {
        layers.slots[slot].x = x;
    }
}

/// Lines up as long a run of each strand's slots as has room, and then the next run.
fn straighten(layers: &mut Layers) {
    let mut beside = vec![[None; 2]; layers.slots.len()];
    for &[left, right] in layers.rows.iter().flat_map(|row| row.array_windows()) {
        (beside[left][1], beside[right][0]) = (Some(right), Some(left));
    }
    // A strand that has moved may have made room for one that was tried before it.
    for chain in layers.chains.iter().chain(layers.chains.iter().rev()) {
        let slots = &mut layers.slots;
        let mut movable = chain.clone();
        movable.retain(|&slot| !matches!(slots[slot].content, Content::Child(_)));
        let mut rest = &movable[..];
        while !rest.is_empty() {
            let mut low = f64::MIN;
            let mut high = f64::MAX;
            let mut len = 0;
            for &id in rest {
                let slot = &slots[id];
                let [left, right] = beside[id].map(|it| it.map(|it| &slots[it]));
                let reach = |other: &Slot| {
                    (other.width + slot.width) / 2. + gap(other.content, slot.content)
                };
                let next_low = left.map_or(low, |it| low.max(it.centre() + reach(it)));
                let next_high = right.map_or(high, |it| high.min(it.centre() - reach(it)));
                if len > 0 && next_low > next_high + ROUNDING {
                    break;
                }
                (low, high, len) = (next_low, next_high, len + 1);
            }
            let run = rest.split_off(..len).unwrap_or_default();
            let mut centres: Vec<_> = run.iter().map(|&id| slots[id].centre()).collect();
            centres.sort_by(f64::total_cmp);
            let centre = centres[len / 2].max(low).min(high);
            run.iter().for_each(|&id| slots[id].x = centre - slots[id].width / 2.);
        }
    }
}

fn gap(left: Content, right: Content) -> f64 {
    match (left, right) {
        (Content::Child(_), _) | (_, Content::Child(_)) => 20.,
        _ => PORT_SPACING,
    }
}

/// Moves the free ports at one side of a slot towards the other ends of their links.
fn slide_ports(layers: &mut Layers, slot: usize, side: usize) {
    let (left, width) = (layers.slots[slot].x, layers.slots[slot].width);
    let near = 1 - side;
    let (mut free, mut taken) = (Vec::new(), Vec::new());
    for &link in &layers.slots[slot].links[side] {
        match layers.links[link].ends {
            ends if ends[near].free => free.push((layers.port_x(ends[side]) - left, link)),
            ends => taken.push(ends[near].offset),
        }
    }
    let spread = free.len().saturating_sub(1) as f64 * PORT_SPACING;
    let (first, last) = (PORT_SPACING, width - PORT_SPACING - spread);
    if last < first {
        return;
    }
    free.sort_by(|a, b| a.0.total_cmp(&b.0));
    let wish = |&(x, _): &(f64, _)| Wish {
        x: x.clamp(first, last + spread),
        weight: 1.,
        spacing: PORT_SPACING,
    };
    let granted = grant(&free.iter().map(wish).collect::<Vec<_>>());
    for (at, (&(_, link), offset)) in free.iter().zip(granted).enumerate() {
        let before = at as f64 * PORT_SPACING;
        let mut offset = offset.clamp(first + before, last + before);
        if let Some(crossing) = taken.iter().find(|&it| (it - offset).abs() < PORT_SPACING / 2.) {
            offset = crossing + (PORT_SPACING / 2.).copysign(offset - crossing);
        }
        layers.links[link].ends[near].offset = offset;
    }
}

/// The positions nearest to the wishes, by least squares, that keep their order and spacing.
///
/// Neighbours that would be too close are pooled into a block, which moves as one.
fn grant(wishes: &[Wish]) -> Vec<f64> {
    struct Block {
        len: usize,
        weight: f64,
        shift: f64,
    }
    let mut packed = Vec::new();
    let mut blocks: Vec<Block> = Vec::new();
    for wish in wishes {
        let x = packed.last().map_or(0., |x| x + wish.spacing);
        packed.push(x);
        let mut block = Block { len: 1, weight: wish.weight, shift: wish.x - x };
        while let Some(left) = blocks.pop_if(|left| left.shift > block.shift) {
            let weight = left.weight + block.weight;
            let shift = (left.shift * left.weight + block.shift * block.weight) / weight;
            block = Block { len: left.len + block.len, weight, shift };
        }
        blocks.push(block);
    }
    let shifts = blocks.iter().flat_map(|block| std::iter::repeat_n(block.shift, block.len));
    packed.iter().zip(shifts).map(|(x, shift)| x + shift).collect()
}
