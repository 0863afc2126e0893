//! How far to the right each slot and port goes, so that links are short and straight.

use super::geometry::{LOWER, UPPER};
use super::layers::{Content, Layers, Slot};

/// Between the ends of two arrows at one side of a state.
pub const PORT_SPACING: f64 = 10.;
/// From those ends to its corners.
pub const PORT_MARGIN: f64 = 8.;
/// Between neighbours in a layer, if one is a state, and if neither is.
pub const CHILD_SPACING: f64 = 12.;
pub const LINE_SPACING: f64 = 8.;

/// From a line to the corners of its label.
const LABEL_MARGIN: f64 = 4.;
const ROUNDING: f64 = 1e-6;
const SWEEPS: usize = 32;
/// The pull to the middle, which keeps unlinked slots near the others.
const GRAVITY: f64 = 0.02;

/// Something in a row that would like to be at `x`.
struct Wish {
    x: f64,
    weight: f64,
    /// The least distance from the one before.
    spacing: f64,
}

/// Gives the width, which is that of the fullest layer. The others find their places within it.
pub fn place(layers: &mut Layers) -> f64 {
    let count = layers.rows.len();
    let packed = |row: &Vec<usize>| {
        let slots = &layers.slots;
        let gaps = row.array_windows().map(|&[a, b]| gap(slots[a].content, slots[b].content));
        gaps.chain(row.iter().map(|&slot| slots[slot].width)).sum()
    };
    let width = layers.rows.iter().map(packed).fold(0., f64::max);
    layers.slots.iter_mut().for_each(|slot| slot.x = (width - slot.width) / 2.);
    for sweep in 0..SWEEPS {
        // Sharing the bends out evenly finds the shape. Then a link pulls the harder the straighter
        // it is, which leaves most with no bend at all.
        let tolerance = (sweep >= SWEEPS / 2).then(|| (SWEEPS - sweep) as f64 / 8.);
        for at in 0..count {
            place_row(layers, if sweep % 2 == 0 { at } else { count - 1 - at }, width, tolerance);
        }
    }
    straighten(layers, width);
    (0..layers.slots.len()).for_each(|slot| thread_label(layers, slot));
    for slot in 0..layers.slots.len() {
        slide_ports(layers, slot, UPPER);
        slide_ports(layers, slot, LOWER);
    }
    width
}

fn place_row(layers: &mut Layers, layer: usize, width: f64, tolerance: Option<f64>) {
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
            .chain([pull(GRAVITY, (width - slot.width) / 2.)])
            .fold((0., 0.), |(total, sum), (weight, x)| (total + weight, sum + weight * x));
        let spacing =
            previous.replace(slot).map_or(0., |it| it.width + gap(it.content, slot.content));
        wishes.push(Wish { x: sum / weight, weight, spacing });
    }
    let last = width - previous.map_or(0., |slot| slot.width);
    for (&slot, x) in layers.rows[layer].iter().zip(grant(&wishes, 0., last)) {
        layers.slots[slot].x = x;
    }
}

/// Lines up as long a run of each strand's slots as has room, and then the next run.
fn straighten(layers: &mut Layers, width: f64) {
    let mut beside = vec![[None; 2]; layers.slots.len()];
    for &[left, right] in layers.rows.iter().flat_map(|row| row.array_windows()) {
        (beside[left][1], beside[right][0]) = (Some(right), Some(left));
    }
    // A strand that has moved may have made room for one that was tried before it.
    for chain in layers.chains.iter().chain(layers.chains.iter().rev()) {
        let slots = &mut layers.slots;
        let mut movable = chain.slots.clone();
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
                let next_low = low.max(left.map_or(slot.width / 2., |it| it.centre() + reach(it)));
                let next_high =
                    high.min(right.map_or(width - slot.width / 2., |it| it.centre() - reach(it)));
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

/// Lets a line pass through its label off the middle, where that saves it a bend.
fn thread_label(layers: &mut Layers, id: usize) {
    let slot = &layers.slots[id];
    let ([above], [below], Content::Label(_)) =
        (&slot.links[UPPER][..], &slot.links[LOWER][..], slot.content)
    else {
        return;
    };
    let (above, below) = (*above, *below);
    let mut range = (slot.x + LABEL_MARGIN, slot.x + slot.width - LABEL_MARGIN);
    let mut ports = [layers.links[above].ends[UPPER], layers.links[below].ends[LOWER]];
    ports.sort_by_key(|port| port.free);
    for port in ports {
        let (other, x) = (&layers.slots[port.slot], layers.port_x(port));
        let reach = if port.free { other.width / 2. - PORT_MARGIN } else { 0. };
        let shared = (range.0.max(x - reach), range.1.min(x + reach));
        if shared.0 <= shared.1 {
            range = shared;
        }
    }
    let offset = slot.centre().min(range.1).max(range.0) - slot.x;
    layers.links[above].ends[LOWER].offset = offset;
    layers.links[below].ends[UPPER].offset = offset;
}

fn gap(left: Content, right: Content) -> f64 {
    match (left, right) {
        (Content::Child(_), _) | (_, Content::Child(_)) => CHILD_SPACING,
        _ => LINE_SPACING,
    }
}

/// Moves the free ports at one side of a slot towards the other ends of their links.
fn slide_ports(layers: &mut Layers, slot: usize, side: usize) {
    let (left, width) = (layers.slots[slot].x, layers.slots[slot].width);
    let near = 1 - side;
    let ends = layers.slots[slot].links[side].iter().map(|&it| (layers.links[it].ends, it));
    let free = ends.filter(|(ends, _)| ends[near].free);
    let mut free: Vec<_> = free.map(|(ends, it)| (layers.port_x(ends[side]) - left, it)).collect();
    free.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (first, last) = (PORT_MARGIN, width - PORT_MARGIN);
    let wish =
        |&(x, _): &(f64, _)| Wish { x: x.min(last).max(first), weight: 1., spacing: PORT_SPACING };
    let granted = grant(&free.iter().map(wish).collect::<Vec<_>>(), first, last);
    let mut taken = layers.slots[slot].crossings[side].clone();
    for (&(_, link), wanted) in free.iter().zip(granted) {
        // It steps aside for a line that goes on inside the state.
        let clearance = |x: f64| taken.iter().map(|it| (it - x).abs()).fold(LINE_SPACING, f64::min);
        let steps = (1..=4 * taken.len()).map(|step| step as f64 * PORT_SPACING / 4.);
        let nearby = steps.flat_map(|step| [wanted + step, wanted - step]);
        let mut offset = wanted;
        for x in nearby.filter(|x| (first..=last).contains(x)) {
            if clearance(offset) >= LINE_SPACING - ROUNDING {
                break;
            }
            offset = if clearance(x) > clearance(offset) { x } else { offset };
        }
        taken.push(offset);
        layers.links[link].ends[near].offset = offset;
    }
}

/// The positions nearest to the wishes, by least squares, that keep their order and spacing
/// and lie from `first` to `last`.
///
/// Neighbours that would be too close are pooled into a block, which moves as one.
fn grant(wishes: &[Wish], first: f64, last: f64) -> Vec<f64> {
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
    let most = last - packed.last().unwrap_or(&0.);
    packed.iter().zip(shifts).map(|(x, shift)| x + shift.min(most).max(first)).collect()
}
