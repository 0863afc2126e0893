//! One node's size, and where things are within it.

use super::graph::{End, Graph, Node};
use super::layers::{Content, LOWER, Layers, Slot, UPPER};
use super::place::{PORT_SPACING, place};
use super::text::{NAME_HEIGHT, PADDING};
use super::{Point, Rect, order};
use crate::recording::NodeId;
use std::collections::BTreeMap;

const DOT_SIZE: f64 = 10.;
/// Between a node's border and what it holds.
const MARGIN: f64 = 14.;
/// The straight piece that an arrowhead sits on.
const STUB: f64 = 8.;

#[derive(Default)]
pub struct Frame {
    pub width: f64,
    pub height: f64,
    pub title: Rect,
    pub children: Vec<(NodeId, Rect)>,
    /// By arrow, as are the next two.
    pub labels: Vec<(usize, Rect)>,
    pub points: Vec<(usize, Point)>,
    /// Where an arrow crosses the top or the bottom.
    pub crossings: BTreeMap<usize, f64>,
}

/// The heights that a layer takes up.
#[derive(Clone, Copy)]
struct Band {
    top: f64,
    bottom: f64,
}

impl Frame {
    /// `frames` has those of the node's children.
    pub fn new(graph: &Graph, id: NodeId, frames: &[Self]) -> Self {
        let node = &graph.nodes[id];
        let Some(name_width) = node.name_width else {
            return Self { width: DOT_SIZE, height: DOT_SIZE, ..Self::default() };
        };
        let list_height = if node.listed.entries.is_empty() { 0. } else { PADDING };
        let height = NAME_HEIGHT + node.listed.height() + list_height;
        let title_width = name_width.max(node.listed.width() + 2. * PADDING);
        let title = Rect { x: 0., y: 0., width: title_width, height };
        let ports_width = (node.ends[UPPER].max(node.ends[LOWER]) + 1) as f64 * PORT_SPACING;
        let mut frame =
            Self { width: title_width.max(ports_width), height, title, ..Self::default() };
        if node.children.is_empty() {
            frame.title.width = frame.width;
            return frame;
        }

        let mut layers = Layers::new(graph, id, frames);
        order::untangle(&mut layers);
        place(&mut layers);
        frame.fit_across(node, &mut layers);
        let bands = frame.fit_down(&layers);
        frame.add_slots(&layers, &bands);
        frame.add_strands(node, &layers, &bands);
        frame
    }

    /// Sets the width, moves the slots into it, and puts the title where no arrow comes in.
    fn fit_across(&mut self, node: &Node, layers: &mut Layers) {
        let left = layers.slots.iter().map(|slot| slot.x).fold(f64::MAX, f64::min) - MARGIN;
        let right = layers.slots.iter().map(|slot| slot.x + slot.width).fold(f64::MIN, f64::max);
        let needed = right + MARGIN - left;
        self.width = self.width.max(needed);
        let mut shift = (self.width - needed) / 2. - left;

        let strands = node.strands.iter().zip(&layers.chains);
        let coming_in = strands.filter(|(strand, _)| strand.upper == End::Outside);
        let mut obstacles: Vec<_> =
            coming_in.map(|(_, it)| layers.slots[it[0]].x + shift).collect();
        obstacles.extend([0., self.width]);
        obstacles.sort_by(f64::total_cmp);
        match obstacles.array_windows().find(|[from, to]| to - from >= self.title.width) {
            Some(&[from, _]) => self.title.x = from,
            None => {
                let lacking = self.title.width - obstacles[1];
                self.width = self.width.max(left + shift + needed + lacking);
                shift += lacking;
            }
        }
        layers.slots.iter_mut().for_each(|slot| slot.x += shift);
    }

    /// Sets the height. The further a link goes sideways, the more room it gets to do so.
    fn fit_down(&mut self, layers: &Layers) -> Vec<Band> {
        let mut bands = Vec::new();
        let mut y = self.title.height + MARGIN;
        for row in &layers.rows {
            let height = row.iter().map(|&slot| layers.slots[slot].height).fold(0., f64::max);
            bands.push(Band { top: y, bottom: y + height });
            let links = row.iter().flat_map(|&slot| layers.neighbours(slot, LOWER));
            let sideways =
                links.map(|(near, far)| (layers.port_x(near) - layers.port_x(far)).abs());
            let gap = sideways.reduce(f64::max).map(|it| 2. * STUB + (2. * it.sqrt()).min(80.));
            y += height + gap.unwrap_or(if height > 0. { MARGIN } else { 0. });
        }
        let last_is_bare = layers.rows.last().is_some_and(|row| {
            !row.is_empty() && row.iter().all(|&slot| layers.slots[slot].content == Content::Line)
        });
        self.height = y + if last_is_bare { STUB } else { 0. };
        bands
    }

    fn add_slots(&mut self, layers: &Layers, bands: &[Band]) {
        for slot in &layers.slots {
            match slot.content {
                Content::Child(child) => self.children.push((child, bounds(slot, bands))),
                Content::Label(arrow) => self.labels.push((arrow, bounds(slot, bands))),
                Content::Line => {}
            }
        }
    }

    fn add_strands(&mut self, node: &Node, layers: &Layers, bands: &[Band]) {
        for link in &layers.links {
            for (end, &port) in link.ends.iter().enumerate() {
                let slot = &layers.slots[port.slot];
                let x = layers.port_x(port);
                let band = bands[slot.layer];
                let rect = bounds(slot, bands);
                let stub = if slot.is_state() { STUB } else { 0. };
                let (border, clear) = match end {
                    UPPER => (rect.y + rect.height, band.bottom.max(rect.y + rect.height + stub)),
                    _ => (rect.y, band.top.min(rect.y - stub)),
                };
                self.points.push((link.arrow, Point { x, y: clear }));
                if port.free {
                    self.points.push((link.arrow, Point { x, y: border }));
                }
            }
        }
        for (strand, chain) in node.strands.iter().zip(&layers.chains) {
            let ends = [
                (strand.upper, chain[0], self.title.height),
                (strand.lower, chain[chain.len() - 1], self.height),
            ];
            for (end, slot, y) in ends {
                let x = layers.slots[slot].centre();
                match end {
                    End::Own => self.points.push((strand.arrow, Point { x, y })),
                    End::Outside => self.crossings.extend([(strand.arrow, x)]),
                    End::At(_) | End::Into(_) => {}
                }
            }
        }
    }
}

/// States hang from the top of their layer, labels are in its middle, and dots at its bottom.
fn bounds(slot: &Slot, bands: &[Band]) -> Rect {
    let Band { top, bottom } = bands[slot.layer];
    let y = match slot.content {
        Content::Child(_) if slot.is_state() => top,
        Content::Child(_) => bottom - slot.height,
        Content::Label(_) | Content::Line => (top + bottom - slot.height) / 2.,
    };
    Rect { x: slot.x, y, width: slot.width, height: slot.height }
}
