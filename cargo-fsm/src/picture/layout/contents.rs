//! Where the children, labels and lines of one node lie, before it gets its title and its border.

use super::frame::Frame;
use super::geometry::{Direction, LOWER, Point, Rect, Size, UPPER};
use super::graph::{End, Graph};
use super::layers::{Chain, Content, Layers, Port, Slot};
use super::order;
use super::place::{LINE_SPACING, place};
use super::tracks::{self, Bend, LEAST_GAP, TRACK_SPACING};
use super::tree::Net;
use crate::picture::figure::NodeId;
use std::collections::BTreeMap;

/// Between a track and a layer of labels, where no arrowhead has to fit.
const LABEL_GAP: f64 = 6.;
/// Between a track and a layer of states.
const STATE_GAP: f64 = 11.;

#[derive(Default)]
pub struct Contents {
    pub size: Size,
    pub children: Vec<(NodeId, Rect)>,
    /// By way.
    pub labels: Vec<(usize, Rect)>,
    /// The corners of each strand, from tail to head.
    pub lines: Vec<Vec<Point>>,
    pub loose_ends: Vec<LooseEnd>,
}

/// The end of a line that has yet to be led to the node's border.
pub struct LooseEnd {
    pub strand: usize,
    pub is_head: bool,
    /// These two say to which side.
    pub direction: Direction,
    pub side: usize,
    /// Its net, if it goes on outside.
    pub crossing: Option<Net>,
}

/// How far down the layers and the tracks are.
struct Heights {
    /// The top and the bottom of each layer.
    bands: Vec<[f64; 2]>,
    /// By link, where it leaves each of its tracks.
    bends: BTreeMap<usize, Vec<Point>>,
}

impl Contents {
    pub fn new(graph: &Graph, node: NodeId, frames: &[Frame]) -> Self {
        let direction = graph.styles[node].direction;
        let mut layers = Layers::new(graph, node, frames);
        order::untangle(&mut layers);
        let width = place(&mut layers);
        let heights = Heights::new(&layers);
        let height = heights.bands.last().map_or(0., |band| band[LOWER]);

        let mut contents = Self { size: Size { width, height }, ..Self::default() };
        for slot in &layers.slots {
            let bounds = heights.bounds(slot);
            match slot.content {
                Content::Child(child) => contents.children.push((child, bounds)),
                Content::Label(way) => {
                    let label = graph.tree.ways[way].caption.label_size().turned(direction);
                    let spare = (slot.width - label.width) / 2.;
                    contents.labels.push((way, bounds.inset(spare, 0.)));
                }
                Content::Line => {}
            }
        }
        for (at, (strand, chain)) in graph.strands[node].iter().zip(&layers.chains).enumerate() {
            contents.lines.push(heights.line(&layers, chain));
            let (course, slots) = (strand.course, &chain.slots);
            let ends = [
                (false, strand.tail, course.tail, slots.first()),
                (true, strand.head, course.head, slots.last()),
            ];
            for (is_head, end, layer, slot) in ends {
                let (None, Some(&slot)) = (end.child(), slot) else { continue };
                let (side, y) = if layer < 0 { (UPPER, 0.) } else { (LOWER, height) };
                let crossing = (end == End::Outside).then_some(strand.net);
                let direction = crossing.map_or(direction, |_| graph.direction_around(node));
                let end = LooseEnd { strand: at, is_head, direction, side, crossing };
                end.extend(&mut contents.lines, Point { x: layers.slots[slot].centre(), y });
                contents.loose_ends.push(end);
            }
        }
        contents.turn_corners(direction, UPPER);
        contents.turn_corners(direction, LOWER);
        contents.size = contents.size.turned(direction);
        contents.rects().for_each(|rect| *rect = rect.turned(direction));
        contents.lines.iter_mut().flatten().for_each(|point| *point = point.turned(direction));
        contents
    }

    pub fn shift(&mut self, by: Point) {
        self.rects().for_each(|rect| *rect = rect.moved(by));
        self.lines.iter_mut().flatten().for_each(|point| *point = *point + by);
    }

    /// How far along one side the lines that lead to it are.
    pub fn lines_to(&self, direction: Direction, side: usize) -> Vec<f64> {
        let ends = self.loose_ends.iter().filter(|it| (it.direction, it.side) == (direction, side));
        let mut places: Vec<_> =
            ends.map(|end| end.point(&self.lines).turned(direction).x).collect();
        places.sort_by(f64::total_cmp);
        places.dedup();
        places
    }

    fn rects(&mut self) -> impl Iterator<Item = &mut Rect> {
        self.children.iter_mut().chain(&mut self.labels).map(|(_, rect)| rect)
    }

    /// Lines that leave for a frame of the other direction get tracks on which to go sideways: to
    /// the left above the layers, and to the right below them.
    fn turn_corners(&mut self, direction: Direction, side: usize) {
        let turning =
            self.loose_ends.iter().filter(|it| it.side == side && it.direction != direction);
        let mut turning: Vec<_> = turning.map(|end| (end.point(&self.lines), end)).collect();
        let outwards = if side == UPPER { -1. } else { 1. };
        turning.sort_by(|a, b| (outwards * b.0.x).total_cmp(&(outwards * a.0.x)));
        let mut depth = 0.;
        for net in turning.chunk_by(|a, b| a.1.crossing == b.1.crossing) {
            depth += LINE_SPACING;
            for &(point, end) in net {
                end.extend(&mut self.lines, point + Point { x: 0., y: outwards * depth });
            }
        }
        self.size.height += depth;
        if side == UPPER {
            self.shift(Point { x: 0., y: depth });
        }
    }
}

impl LooseEnd {
    pub fn point(&self, lines: &[Vec<Point>]) -> Point {
        let line = &lines[self.strand];
        line[if self.is_head { line.len() - 1 } else { 0 }]
    }

    pub fn extend(&self, lines: &mut [Vec<Point>], to: Point) {
        let line = &mut lines[self.strand];
        line.insert(if self.is_head { line.len() } else { 0 }, to);
    }
}

impl Heights {
    fn new(layers: &Layers) -> Self {
        let mut heights = Self { bands: Vec::new(), bends: BTreeMap::new() };
        let mut y = 0.;
        for (layer, row) in layers.rows.iter().enumerate() {
            let height = row.iter().map(|&slot| layers.slots[slot].height).fold(0., f64::max);
            heights.bands.push([y, y + height]);
            y += height;
            let [above, below] =
                if layer % 2 == 0 { [LABEL_GAP, STATE_GAP] } else { [STATE_GAP, LABEL_GAP] };
            let bends = tracks::assign(layers, layer);
            let offset = |track: usize| above + track as f64 * TRACK_SPACING;
            for &Bend { link, track, x } in &bends {
                heights.bends.entry(link).or_default().push(Point { x, y: y + offset(track) });
            }
            let next = layers.rows.get(layer + 1).map_or(&[][..], Vec::as_slice);
            y += match bends.iter().map(|bend| bend.track).max() {
                Some(last) => offset(last) + below,
                None if row.is_empty() && layer == 0 => 0.,
                None if next.is_empty() && layer + 2 >= layers.rows.len() => 0.,
                None => LEAST_GAP,
            };
        }
        heights
    }

    /// States hang from the top of their layer, labels are in its middle, and dots at its bottom.
    fn bounds(&self, slot: &Slot) -> Rect {
        let [top, bottom] = self.bands[slot.layer];
        let y = match slot.content {
            Content::Child(_) if slot.layer % 2 == 1 => top,
            Content::Child(_) => bottom - slot.height,
            Content::Label(_) | Content::Line => (top + bottom - slot.height) / 2.,
        };
        Rect { x: slot.x, y, width: slot.width, height: slot.height }
    }

    fn line(&self, layers: &Layers, chain: &Chain) -> Vec<Point> {
        // A line stops at the side of a child, but runs on behind its label.
        let point = |port: Port, end: usize| {
            let slot = &layers.slots[port.slot];
            let Rect { y, height, .. } = self.bounds(slot);
            let y = match slot.content {
                Content::Child(_) if end == UPPER => y + height,
                Content::Child(_) => y,
                Content::Label(_) | Content::Line => y + height / 2.,
            };
            Point { x: layers.port_x(port), y }
        };
        let mut line = Vec::new();
        for (link, &from) in chain.links.iter().zip(&chain.slots) {
            let ends = layers.links[*link].ends;
            let mut piece = vec![point(ends[UPPER], UPPER)];
            for &bend in self.bends.get(link).into_iter().flatten() {
                piece.extend([Point { x: piece[piece.len() - 1].x, ..bend }, bend]);
            }
            piece.push(point(ends[LOWER], LOWER));
            if ends[LOWER].slot == from {
                piece.reverse();
            }
            line.append(&mut piece);
        }
        line
    }
}
