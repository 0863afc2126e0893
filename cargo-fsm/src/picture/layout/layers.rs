//! The inside of one node, as if it flowed down: slots in layers, and links between them.

use super::frame::{Frame, with_ports};
use super::geometry::{LOWER, Size, UPPER};
use super::graph::{End, Graph, Strand};
use super::tree::Net;
use crate::picture::figure::{Kind, NodeId};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Layers {
    pub slots: Vec<Slot>,
    pub links: Vec<Link>,
    /// The slots of each layer, from left to right.
    pub rows: Vec<Vec<usize>>,
    /// One for each of the node's strands.
    pub chains: Vec<Chain>,
    /// The strands of a net share slots and links.
    passes: BTreeMap<(Net, usize), usize>,
    shared_links: BTreeMap<(Net, [(usize, bool); 2]), usize>,
}

/// From tail to head.
pub struct Chain {
    pub slots: Vec<usize>,
    pub links: Vec<usize>,
}

pub struct Slot {
    pub content: Content,
    pub layer: usize,
    /// Its left edge.
    pub x: f64,
    pub width: f64,
    pub height: f64,
    pub is_region: bool,
    /// The links at each side.
    pub links: [Vec<usize>; 2],
    /// Where lines inside a child meet each side.
    pub crossings: [Vec<f64>; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Child(NodeId),
    /// The label of this way, and of those that join it.
    Label(usize),
    /// A strand that passes by or turns back.
    Line,
}

pub struct Link {
    pub net: Net,
    /// The upper, then the lower.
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
    pub fn centre(&self) -> f64 {
        self.x + self.width / 2.
    }
}

impl Layers {
    /// `frames` has those of the node's children, which become the first slots.
    pub fn new(graph: &Graph, node: NodeId, frames: &[Frame]) -> Self {
        let (tree, style) = (&graph.tree, &graph.styles[node]);
        let mut layers = Self { rows: vec![Vec::new(); style.ranking.layers()], ..Self::default() };
        for (&child, &layer) in tree.branches[node].children.iter().zip(&style.ranking.0) {
            let size = frames[child].size.turned(style.direction);
            let slot = layers.add(Content::Child(child), layer, size);
            layers.slots[slot].is_region = tree.figure.is_region(child);
            layers.slots[slot].crossings = frames[child].touched.clone();
        }
        for strand in &graph.strands[node] {
            let child_port = |end: End| {
                let child = end.child()?;
                let slot = tree.branches[child].place;
                let is_end = end == End::At(child);
                let middle = frames[child].size.turned(style.direction).width / 2.;
                let offset = if is_end { middle } else { frames[child].crossings[&strand.net] };
                let free = is_end && tree.figure.nodes[child].kind != Kind::Dot;
                Some(Port { slot, offset, free })
            };
            let label = tree.ways[strand.way].caption.label_size().turned(style.direction);
            let passed = strand.course.passed().map(|layer| layers.pass(strand, layer, label));
            let mut ports: Vec<_> = passed.collect();
            if strand.course.head < strand.course.tail {
                ports.reverse();
            }
            ports.splice(0..0, child_port(strand.tail));
            ports.extend(child_port(strand.head));
            let links = ports.array_windows().map(|&ends| layers.link(strand.net, ends)).collect();
            layers.chains.push(Chain { slots: ports.iter().map(|it| it.slot).collect(), links });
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

    fn pass(&mut self, strand: &Strand, layer: usize, label: Size) -> Port {
        let (content, size) = match strand.label {
            Some(at) if at == layer => (Content::Label(strand.way), label),
            _ => (Content::Line, Size::default()),
        };
        // A line that turns back goes into its label at one place and comes out at another.
        let free = strand.course.turns_back() && content != Content::Line;
        let size = if free { with_ports(size, 2) } else { size };
        let slot = *self.passes.entry((strand.net, layer)).or_insert(self.slots.len());
        if slot == self.slots.len() {
            self.add(content, layer, size);
        }
        Port { slot, offset: size.width / 2., free }
    }

    fn add(&mut self, content: Content, layer: usize, Size { width, height }: Size) -> usize {
        self.rows[layer].push(self.slots.len());
        let (links, crossings) = Default::default();
        let is_region = false;
        self.slots.push(Slot { content, layer, x: 0., width, height, is_region, links, crossings });
        self.slots.len() - 1
    }

    fn link(&mut self, net: Net, mut ends: [Port; 2]) -> usize {
        ends.sort_by_key(|port| self.slots[port.slot].layer);
        let mut link = self.links.len();
        if matches!(net, Net::Joined { .. }) {
            let key = (net, ends.map(|port| (port.slot, port.free)));
            link = *self.shared_links.entry(key).or_insert(link);
        }
        if link == self.links.len() {
            self.slots[ends[UPPER].slot].links[LOWER].push(link);
            self.slots[ends[LOWER].slot].links[UPPER].push(link);
            self.links.push(Link { net, ends });
        }
        link
    }
}
