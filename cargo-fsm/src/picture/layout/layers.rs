//! The inside of one node: slots in layers, and links between neighbouring layers.

use super::frame::Frame;
use super::graph::{End, Graph, Strand};
use super::text::PADDING;
use crate::recording::NodeId;
use std::collections::BTreeMap;

/// A link's two ends, or a slot's two sides.
pub const UPPER: usize = 0;
pub const LOWER: usize = 1;

pub struct Layers {
    pub slots: Vec<Slot>,
    pub links: Vec<Link>,
    /// The slots of each layer, from left to right.
    pub rows: Vec<Vec<usize>>,
    /// For each of the node's strands, its slots from top to bottom.
    pub chains: Vec<Vec<usize>>,
}

pub struct Slot {
    pub content: Content,
    pub layer: usize,
    /// Its left edge.
    pub x: f64,
    pub width: f64,
    pub height: f64,
    /// The links at each side.
    pub links: [Vec<usize>; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Child(NodeId),
    /// The label of this arrow.
    Label(usize),
    /// A strand that passes by.
    Line,
}

pub struct Link {
    pub arrow: usize,
    pub ends: [Port; 2],
}

/// Where a link meets a slot.
#[derive(Clone, Copy)]
pub struct Port {
    pub slot: usize,
    /// From the slot's left edge.
    pub offset: f64,
    /// Whether it may slide along the slot's side.
    pub free: bool,
}

impl Slot {
    /// Whether it holds a state, history or choice point, not a dot or a piece of an arrow.
    pub fn is_state(&self) -> bool {
        matches!(self.content, Content::Child(_)) && self.layer % 2 == 1
    }

    pub fn centre(&self) -> f64 {
        self.x + self.width / 2.
    }
}

impl Layers {
    pub fn new(graph: &Graph, node: NodeId, frames: &[Frame]) -> Self {
        let rows = vec![Vec::new(); graph.nodes[node].last_layer + 1];
        let mut layers = Self { slots: vec![], links: vec![], rows, chains: vec![] };
        let mut slot_of = BTreeMap::new();
        for &child in &graph.nodes[node].children {
            let size = (frames[child].width, frames[child].height);
            slot_of
                .insert(child, layers.add(Content::Child(child), graph.nodes[child].layer, size));
        }
        for strand in &graph.nodes[node].strands {
            let child_port = |end: End| {
                let child = end.child()?;
                let frame = &frames[child];
                let free = end == End::At(child);
                let offset = if free { frame.width / 2. } else { frame.crossings[&strand.arrow] };
                Some(Port { slot: slot_of[&child], offset, free })
            };
            let mut ports = Vec::from_iter(child_port(strand.upper));
            ports.extend(graph.passed(node, strand).map(|layer| layers.pass(graph, strand, layer)));
            ports.extend(child_port(strand.lower));
            layers.link(strand.arrow, &ports);
        }
        layers
    }

    pub fn port_x(&self, port: Port) -> f64 {
        self.slots[port.slot].x + port.offset
    }

    /// For each link at one side of a slot, its port there and its port at the other end.
    pub fn neighbours(&self, slot: usize, side: usize) -> impl Iterator<Item = (Port, Port)> {
        let links = self.slots[slot].links[side].iter().map(|&link| &self.links[link]);
        links.map(move |link| (link.ends[1 - side], link.ends[side]))
    }

    fn pass(&mut self, graph: &Graph, strand: &Strand, layer: usize) -> Port {
        let caption = &graph.arrows[strand.arrow].caption;
        let (content, size) = if strand.label == Some(layer) {
            (Content::Label(strand.arrow), (caption.width(), caption.height() + PADDING))
        } else {
            (Content::Line, (0., 0.))
        };
        Port { slot: self.add(content, layer, size), offset: size.0 / 2., free: false }
    }

    fn add(&mut self, content: Content, layer: usize, (width, height): (f64, f64)) -> usize {
        self.rows[layer].push(self.slots.len());
        self.slots.push(Slot { content, layer, x: 0., width, height, links: Default::default() });
        self.slots.len() - 1
    }

    fn link(&mut self, arrow: usize, ports: &[Port]) {
        for &[upper, lower] in ports.array_windows() {
            self.slots[upper.slot].links[LOWER].push(self.links.len());
            self.slots[lower.slot].links[UPPER].push(self.links.len());
            self.links.push(Link { arrow, ends: [upper, lower] });
        }
        self.chains.push(ports.iter().map(|port| port.slot).collect());
    }
}
