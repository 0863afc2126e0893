//! What is to be drawn: nodes in their layers, and arrows cut into strands.

use super::legs::{Leg, legs};
use super::rank;
use super::text::{Caption, name_width};
use crate::recording::{Chart, Kind, NodeId};
use std::collections::{BTreeMap, BTreeSet};

/// A transition whose arrow would pass more layers is listed in its source instead. Nobody could
/// follow the line, and a large chart would need room for the square of its size.
const LONGEST_ARROW: usize = 32;

pub struct Graph {
    pub nodes: Vec<Node>,
    pub arrows: Vec<Arrow>,
}

#[derive(Default)]
pub struct Node {
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    /// The room that its name takes. A dot has none.
    pub name_width: Option<f64>,
    /// Its `run`, and its transitions that have no arrow.
    pub listed: Caption,
    /// Its layer in its parent: odd, but even for a dot.
    pub layer: usize,
    /// The last of its own layers.
    pub last_layer: usize,
    pub strands: Vec<Strand>,
    /// How many arrows end at its top, and at its bottom.
    pub ends: [usize; 2],
}

pub struct Arrow {
    pub from: NodeId,
    pub to: NodeId,
    pub role: Role,
    pub caption: Caption,
    pub(super) points_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Initial,
    HistoryDefault,
    Transitions,
}

/// The part of an arrow that runs among one node's children.
pub struct Strand {
    pub arrow: usize,
    pub upper: End,
    pub lower: End,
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

/// An arrow's way through the tree: up from its tail to the scope, and down to its head.
struct Way {
    scope: NodeId,
    /// The nodes that are or hold the tail, from the scope's child inwards.
    tail: Vec<NodeId>,
    head: Vec<NodeId>,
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

impl Graph {
    pub fn new(chart: &Chart) -> Self {
        let mut graph = Self { nodes: Vec::new(), arrows: Vec::new() };
        for node in &chart.nodes {
            let id = graph.add_node(node.parent, Some(name_width(node)));
            if let Some(run) = &node.run {
                graph.nodes[id].listed.add(0..0, &[format!("run {run}")]);
            }
        }
        let legs = legs(chart);
        let mut arrows = graph.add_defaults(chart);
        arrows.extend(transition_arrows(&legs));
        graph.assign_layers(chart, &arrows);

        let mut drawn = BTreeSet::new();
        for arrow in arrows {
            let ends = (arrow.role == Role::Transitions).then_some((arrow.from, arrow.to));
            if graph.add_arrow(arrow) {
                drawn.extend(ends);
            }
        }
        for Leg { transitions, from, targets, mut clauses } in legs {
            if !targets.iter().all(|&to| drawn.contains(&(from, to))) {
                let names: Vec<_> = targets.iter().map(|&it| &*chart.nodes[it].name).collect();
                clauses.push(format!("=> {}", names.join(", ")));
            } else if !targets.is_empty() {
                continue;
            }
            graph.nodes[from].listed.add(transitions, &clauses);
        }
        graph
    }

    fn add_node(&mut self, parent: Option<NodeId>, name_width: Option<f64>) -> NodeId {
        let id = self.nodes.len();
        self.nodes.push(Node { parent, name_width, ..Node::default() });
        if let Some(parent) = parent {
            self.nodes[parent].children.push(id);
        }
        id
    }

    /// Adds the dots, and gives their arrows and those of the histories.
    fn add_defaults(&mut self, chart: &Chart) -> Vec<Arrow> {
        let mut arrows = Vec::new();
        for (id, node) in chart.nodes.iter().enumerate() {
            if node.kind.is_history() {
                arrows.extend(
                    node.initial.iter().map(|&to| Arrow::new(id, to, Role::HistoryDefault)),
                );
                continue;
            }
            let mut targets = node.initial.clone();
            targets.retain(|&target| target != id && self.way(id, target).scope == id);
            if targets.is_empty() && node.kind != Kind::Parallel {
                targets.extend(self.nodes[id].children.first());
            }
            if !targets.is_empty() {
                let dot = self.add_node(Some(id), None);
                arrows.extend(targets.iter().map(|&to| Arrow::new(dot, to, Role::Initial)));
            }
        }
        arrows
    }

    fn assign_layers(&mut self, chart: &Chart, arrows: &[Arrow]) {
        let mut successors = vec![Vec::new(); self.nodes.len()];
        for arrow in arrows {
            let way = self.way(arrow.from, arrow.to);
            if let (Some(&tail), Some(&head)) = (way.tail.first(), way.head.first()) {
                successors[tail].push(head);
            }
        }
        let (states, dots): (Vec<_>, Vec<_>) =
            (1..self.nodes.len()).partition(|&node| self.nodes[node].name_width.is_some());
        let initial = dots.iter().flat_map(|&dot| &successors[dot]);
        let mut ranks = rank::ranks(&successors, initial.chain(&states).copied());
        for (node, _) in
            self.nodes.iter().zip(&chart.nodes).filter(|it| it.1.kind == Kind::Parallel)
        {
            let children = node.children.iter().filter(|&&child| child < chart.nodes.len());
            let (histories, regions): (Vec<_>, Vec<_>) =
                children.partition(|&&child| chart.nodes[child].kind.is_history());
            rank::level(&mut ranks, &successors, &regions, &histories);
        }
        for state in states {
            self.nodes[state].layer = 2 * ranks[state] + 1;
        }
        for dot in dots {
            self.nodes[dot].layer =
                2 * successors[dot].iter().map(|&it| ranks[it]).min().unwrap_or(0);
        }
        for node in 0..self.nodes.len() {
            let lowest =
                self.nodes[node].children.iter().map(|&child| self.nodes[child].layer).max();
            self.nodes[node].last_layer = lowest.map_or(0, |layer| layer + 1);
        }
    }

    /// Cuts an arrow into strands, and says whether it is drawn.
    fn add_arrow(&mut self, mut arrow: Arrow) -> bool {
        let Way { scope, tail, head } = self.way(arrow.from, arrow.to);
        let layer = |chain: &[NodeId]| chain.first().map(|&child| self.nodes[child].layer);
        let label = match (layer(&tail), layer(&head)) {
            (None, None) => return false,
            (None, Some(head)) => head - 1,
            (Some(tail), Some(head)) if head < tail => {
                arrow.points_up = true;
                tail - 1
            }
            (Some(tail), _) => tail + 1,
        };
        let (upper, lower) = if arrow.points_up { (head, tail) } else { (tail, head) };

        let strand = |upper, lower, label| Strand { arrow: self.arrows.len(), upper, lower, label };
        let label = (arrow.role == Role::Transitions).then_some(label);
        let mut strands = vec![(scope, strand(End::towards(&upper), End::towards(&lower), label))];
        for at in 1..upper.len() {
            strands.push((upper[at - 1], strand(End::towards(&upper[at..]), End::Outside, None)));
        }
        for at in 1..lower.len() {
            strands.push((lower[at - 1], strand(End::Outside, End::towards(&lower[at..]), None)));
        }
        let length: usize = strands.iter().map(|(node, it)| self.passed(*node, it).len()).sum();
        if arrow.role == Role::Transitions && length > LONGEST_ARROW {
            return false;
        }

        strands.into_iter().for_each(|(node, strand)| self.nodes[node].strands.push(strand));
        for (side, chain) in [lower, upper].iter().enumerate() {
            chain.last().into_iter().for_each(|&end| self.nodes[end].ends[side] += 1);
        }
        self.arrows.push(arrow);
        true
    }

    /// The layers of `node` that lie between a strand's ends.
    pub fn passed(&self, node: NodeId, strand: &Strand) -> std::ops::Range<usize> {
        let layer = |end: End| end.child().map(|child| self.nodes[child].layer);
        let first = layer(strand.upper).map_or(0, |layer| layer + 1);
        first..layer(strand.lower).unwrap_or(self.nodes[node].last_layer + 1)
    }

    fn way(&self, from: NodeId, to: NodeId) -> Way {
        let lineage = |node| {
            let outwards =
                std::iter::successors(Some(node), |&node: &NodeId| self.nodes[node].parent);
            outwards.collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>()
        };
        let mut tail = lineage(from);
        let mut head = lineage(to);
        let shared = tail.iter().zip(&head).take_while(|(a, b)| a == b).count();
        Way { scope: tail[shared - 1], tail: tail.split_off(shared), head: head.split_off(shared) }
    }
}

impl Arrow {
    fn new(from: NodeId, to: NodeId, role: Role) -> Self {
        Self { from, to, role, caption: Caption::default(), points_up: false }
    }
}

/// Legs with the same ends share an arrow.
fn transition_arrows(legs: &[Leg<'_>]) -> Vec<Arrow> {
    let mut arrows = Vec::new();
    let mut by_ends = BTreeMap::new();
    for leg in legs {
        for &target in leg.targets {
            let at = *by_ends.entry((leg.from, target)).or_insert_with(|| {
                arrows.push(Arrow::new(leg.from, target, Role::Transitions));
                arrows.len() - 1
            });
            arrows[at].caption.add(leg.transitions.clone(), &leg.clauses);
        }
    }
    arrows
}
