//! Arrows cut into strands, one for each frame that they run inside.

use super::fit::Style;
use super::geometry::Direction;
use super::tree::{Course, Net, Tree, edge};
use crate::picture::figure::NodeId;
use std::collections::BTreeSet;

/// A transition whose arrow would pass more layers is listed in its source instead. Nobody could
/// follow the line, and a large chart would need room for the square of its size.
pub const LONGEST_ARROW: usize = 48;

pub struct Graph<'a> {
    pub tree: Tree<'a>,
    pub styles: Vec<Style>,
    /// By the node among whose children they run.
    pub strands: Vec<Vec<Strand>>,
    /// The ways that are drawn.
    pub lines: Vec<Line>,
    /// How many arrows end at each side of a node.
    pub ends: Vec<[usize; 2]>,
}

pub struct Line {
    pub way: usize,
    pub net: Net,
    /// From tail to head, a node and an index among its strands.
    pub strands: Vec<(NodeId, usize)>,
}

pub struct Strand {
    pub way: usize,
    pub net: Net,
    pub tail: End,
    pub head: End,
    pub course: Course,
    /// The layer of the arrow's label, if this strand has it.
    pub label: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// The arrow ends at this child.
    At(NodeId),
    /// It goes on inside this child.
    Into(NodeId),
    /// It ends at the node itself.
    Own,
    /// It goes on outside the node.
    Outside,
}

struct Cut {
    net: Net,
    /// How it runs in its scope.
    course: Course,
    pieces: Vec<(NodeId, Strand)>,
}

impl End {
    pub fn child(self) -> Option<NodeId> {
        match self {
            Self::At(child) | Self::Into(child) => Some(child),
            Self::Own | Self::Outside => None,
        }
    }

    fn towards(chain: &[NodeId]) -> Self {
        match *chain {
            [] => Self::Own,
            [child] => Self::At(child),
            [child, ..] => Self::Into(child),
        }
    }
}

impl<'a> Graph<'a> {
    pub fn new(tree: Tree<'a>, styles: Vec<Style>) -> Self {
        let strands = styles.iter().map(|_| Vec::new()).collect();
        let ends = vec![[0; 2]; styles.len()];
        let layers: Vec<_> = styles.iter().map(|style| style.ranking.layers()).collect();
        let mut graph = Self { tree, styles, strands, lines: Vec::new(), ends };
        let mut nets = BTreeSet::new();
        for way in 0..graph.tree.ways.len() {
            let Some(Cut { net, course, pieces }) = graph.cut(way, &layers) else {
                graph.tree.list(way);
                continue;
            };
            let it = &graph.tree.ways[way];
            if let Some(&from) = it.tail.last() {
                graph.ends[from][course.tail_side()] += 1;
            }
            if let Some(&to) = it.head.last().filter(|_| nets.insert(net)) {
                graph.ends[to][course.head_side()] += 1;
            }
            let strands = pieces.into_iter().map(|(node, strand)| {
                graph.strands[node].push(strand);
                (node, graph.strands[node].len() - 1)
            });
            graph.lines.push(Line { way, net, strands: strands.collect() });
        }
        graph
    }

    /// The direction of the frame that a node is in.
    pub fn direction_around(&self, node: NodeId) -> Direction {
        self.styles[self.tree.figure.nodes[node].parent.unwrap_or(node)].direction
    }

    /// A way's strands from tail to head, if it is to be drawn.
    fn cut(&self, way: usize, layers: &[usize]) -> Option<Cut> {
        let (tree, it) = (&self.tree, &self.tree.ways[way]);
        let course = tree.course(it, &self.styles[it.scope].ranking, layers[it.scope])?;
        let net = tree.net(way, course);
        let outwards = |chain: &[NodeId], at: usize, side| {
            let (node, child) = (chain[at - 1], chain[at]);
            let layer = self.styles[node].ranking.0[tree.branches[child].place];
            let course = Course { tail: layer as isize, head: edge(side, layers[node]) };
            let tail = End::towards(&chain[at..]);
            (node, Strand { way, net, tail, head: End::Outside, course, label: None })
        };
        let leaving = (1..it.tail.len()).rev().map(|at| outwards(&it.tail, at, course.tail_side()));
        let entering = (1..it.head.len()).map(|at| outwards(&it.head, at, course.head_side()));
        let entering = entering.map(|(node, strand)| (node, strand.reversed()));
        let (tail, head) = (End::towards(&it.tail), End::towards(&it.head));
        let between = Strand { way, net, tail, head, course, label: tree.label_layer(way, course) };

        let pieces: Vec<_> = leaving.chain([(it.scope, between)]).chain(entering).collect();
        let length: usize = pieces.iter().map(|(_, strand)| strand.course.passed().len()).sum();
        let can_be_listed = !it.caption.entries.is_empty();
        (length <= LONGEST_ARROW || !can_be_listed).then_some(Cut { net, course, pieces })
    }
}

impl Strand {
    fn reversed(self) -> Self {
        let course = Course { tail: self.course.head, head: self.course.tail };
        Self { tail: self.head, head: self.tail, course, ..self }
    }
}
