//! A search of every place that a machine can get to.
//!
//! It errs on one side only: whatever a real machine can do short of a fault or an error that ends
//! a call, the search does too.
//!
//! The caller may send any event, let any time pass and `goto` whenever the machine has settled,
//! which also covers kept events. A guard that the active states do not decide goes both ways, and
//! code that holds `raise!` raises any number of times or not at all. Code that may fail does or
//! does not, and an error that nothing catches leads nowhere. A child machine may finish, or under
//! `error:` fail, between any two steps.

mod children;
mod guard;
mod moves;
mod place;
mod select;
mod work;

pub(super) use moves::{Cause, Edge};

use super::Facts;
use fsm_chart::configuration::Configuration;
use moves::Mover;
use place::Place;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// How a search goes, and where it gives up.
#[derive(Clone, Copy)]
pub(super) struct Strategy {
    /// Whether to hurry toward far places, rather than find shortest ways.
    is_depth_first: bool,
    pub configurations: usize,
    /// A measure of time that is the same on every computer: about one for each state looked at.
    pub work: usize,
}

impl Strategy {
    pub const LINTS: Self = Self { is_depth_first: true, configurations: 2_000, work: 60_000 };
    pub const CLAIMS: Self =
        Self { is_depth_first: false, configurations: 50_000, work: 9_000_000 };
}

/// The places found, and the steps between them.
pub(super) struct Graph {
    nodes: Vec<Node>,
    /// The nodes where the machine can be settled, in the order visited.
    settled: Vec<NodeId>,
    /// Whether it holds all that the machine can do.
    pub is_complete: bool,
}

#[derive(Clone, Copy)]
pub(super) struct NodeId(usize);

struct Node {
    place: Rc<Place>,
    /// The fewest triggers that lead here from the start.
    distance: usize,
    /// The last step of such a way.
    origin: Option<(NodeId, Edge)>,
    predecessors: Vec<NodeId>,
    is_expanded: bool,
}

impl Graph {
    /// Searches until all is found, the limit is passed, or a settled configuration `is_enough`.
    pub fn explore(
        facts: &Facts,
        strategy: Strategy,
        mut is_enough: impl FnMut(&Configuration) -> bool,
    ) -> Self {
        let mut mover = Mover::new(facts, strategy.work);
        let mut graph = Self { nodes: Vec::new(), settled: Vec::new(), is_complete: false };
        let (mut ids, mut frontier) = (HashMap::new(), VecDeque::new());
        for start in mover.starts().map(Rc::new) {
            let id = graph.add(start.clone());
            graph.nodes[id.0].distance = 0;
            ids.insert(start, id);
            frontier.push_back(id);
        }
        while let Some(from) = frontier.pop_front() {
            if std::mem::replace(&mut graph.nodes[from.0].is_expanded, true) {
                continue;
            }
            let place = graph.nodes[from.0].place.clone();
            let moves = mover.moves(&place);
            if moves.is_settled {
                graph.settled.push(from);
                if is_enough(&place.configuration) {
                    return graph;
                }
            }
            for (edge, next) in moves.steps {
                let is_trigger = edge.cause.is_trigger();
                let to = *ids.entry(Rc::new(next)).or_insert_with_key(|it| graph.add(it.clone()));
                let distance = graph.nodes[from.0].distance + usize::from(is_trigger);
                let node = &mut graph.nodes[to.0];
                node.predecessors.push(from);
                if distance < node.distance {
                    (node.distance, node.origin) = (distance, Some((from, edge)));
                    if is_trigger && !strategy.is_depth_first {
                        frontier.push_back(to)
                    } else {
                        frontier.push_front(to)
                    }
                }
            }
            if mover.is_exhausted() || graph.nodes.len() > strategy.configurations {
                return graph;
            }
        }
        graph.is_complete = true;
        graph
    }

    fn add(&mut self, place: Rc<Place>) -> NodeId {
        let predecessors = Vec::new();
        let distance = usize::MAX;
        self.nodes.push(Node { place, distance, origin: None, predecessors, is_expanded: false });
        NodeId(self.nodes.len() - 1)
    }

    pub fn configuration(&self, node: NodeId) -> &Configuration {
        &self.nodes[node.0].place.configuration
    }

    /// Every configuration found, settled or not.
    pub fn visited(&self) -> impl Iterator<Item = &Configuration> {
        self.nodes.iter().map(|node| &node.place.configuration)
    }

    /// The settled configurations.
    pub fn settled(&self) -> impl Iterator<Item = &Configuration> {
        self.settled.iter().map(|&node| self.configuration(node))
    }

    /// The nearest settled node whose configuration passes a test.
    pub fn nearest(&self, test: impl Fn(&Configuration) -> bool) -> Option<NodeId> {
        self.settled.iter().copied().find(|&node| test(self.configuration(node)))
    }

    /// The nearest settled node that `counts`, from which no settled one that `is_goal` is reached.
    pub fn nearest_cut_off(
        &self,
        is_goal: impl Fn(&Configuration) -> bool,
        counts: impl Fn(&Configuration) -> bool,
    ) -> Option<NodeId> {
        let mut leads_there = vec![false; self.nodes.len()];
        let mut unvisited = self.settled.clone();
        unvisited.retain(|&node| is_goal(self.configuration(node)));
        while let Some(node) = unvisited.pop() {
            if !std::mem::replace(&mut leads_there[node.0], true) {
                unvisited.extend_from_slice(&self.nodes[node.0].predecessors);
            }
        }
        let is_cut_off = |&node: &NodeId| !leads_there[node.0] && counts(self.configuration(node));
        self.settled.iter().copied().find(is_cut_off)
    }

    /// The first configuration, then the steps of a shortest way to a node, with where each leads.
    pub fn path(&self, mut node: NodeId) -> (&Configuration, Vec<(Edge, &Configuration)>) {
        let mut steps = Vec::new();
        while let Some((previous, edge)) = self.nodes[node.0].origin {
            steps.push((edge, self.configuration(node)));
            node = previous;
        }
        steps.reverse();
        (self.configuration(node), steps)
    }
}
