//! One node's size, and where things are within it.

use super::contents::Contents;
use super::geometry::{Direction, LOWER, Point, Rect, Size, UPPER};
use super::graph::Graph;
use super::place::{PORT_MARGIN, PORT_SPACING};
use super::tree::Net;
use crate::picture::figure::{Kind, NodeId};
use std::collections::BTreeMap;

/// Between a node's border and what it holds.
pub const MARGIN: f64 = 9.;

#[derive(Default)]
pub struct Frame {
    pub size: Size,
    pub title: Rect,
    pub contents: Contents,
    /// How far along its side a net crosses the border.
    pub crossings: BTreeMap<Net, f64>,
    /// Where any line from inside meets the two sides at which the parent's lines do.
    pub touched: [Vec<f64>; 2],
}

/// Widens something so that this many arrows can end at one side.
pub fn with_ports(size: Size, ports: usize) -> Size {
    let needed = 2. * PORT_MARGIN + ports.saturating_sub(1) as f64 * PORT_SPACING;
    Size { width: size.width.max(needed), ..size }
}

impl Frame {
    /// `frames` has those of the node's children.
    pub fn new(graph: &Graph, node: NodeId, frames: &[Self]) -> Self {
        let (title, around) = (graph.tree.title(node), graph.direction_around(node));
        let roomy = |size: Size, contents: &Contents| {
            let ports = [UPPER, LOWER]
                .map(|side| graph.ends[node][side] + contents.lines_to(around, side).len());
            match graph.tree.figure.nodes[node].kind {
                Kind::Dot => size,
                _ => with_ports(size.turned(around), ports[UPPER].max(ports[LOWER])).turned(around),
            }
        };
        if graph.tree.branches[node].children.is_empty() {
            let size = roomy(title, &Contents::default());
            let corner = Point { x: 0., y: (size.height - title.height) / 2. };
            return Self {
                size,
                title: Size { width: size.width, ..title }.at(corner),
                ..Self::default()
            };
        }
        let mut contents = Contents::new(graph, node, frames);
        let size = roomy(title.above(contents.size.grown(2. * MARGIN, MARGIN)), &contents);
        contents.shift(Point { x: (size.width - contents.size.width) / 2., y: title.height });
        let mut frame =
            Self { size, title: title.at(Point::default()), contents, ..Self::default() };
        frame.clear_title();
        frame.reach_border(around);
        frame
    }

    /// Puts the title where no line comes down from the top, or else makes room for it at the left.
    fn clear_title(&mut self) {
        let mut obstacles = self.contents.lines_to(Direction::Down, UPPER);
        obstacles.extend([0., self.size.width]);
        obstacles.sort_by(f64::total_cmp);
        match obstacles.array_windows().find(|[from, to]| to - from >= self.title.width) {
            Some(&[from, _]) => self.title.x = from,
            None => {
                let lacking = self.title.width - obstacles[1];
                let spare = (self.size.width - self.contents.size.width) / 2. - MARGIN;
                self.size.width += (lacking - spare).max(0.);
                self.contents.shift(Point { x: lacking, y: 0. });
            }
        }
    }

    fn reach_border(&mut self, around: Direction) {
        let Contents { lines, loose_ends, .. } = &mut self.contents;
        for end in loose_ends {
            let along = end.point(lines).turned(end.direction).x;
            let y = if end.side == LOWER { self.size.turned(end.direction).height } else { 0. };
            end.extend(lines, Point { x: along, y }.turned(end.direction));
            self.crossings.extend(end.crossing.map(|net| (net, along)));
        }
        self.touched = [UPPER, LOWER].map(|side| self.contents.lines_to(around, side));
    }
}
