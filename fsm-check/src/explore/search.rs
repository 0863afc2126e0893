//! Follows every path forward, with the values that the clocks can have on it.

use super::graph::{Edge, Side};
use super::prompts::Role;
use super::zone::Zone;
use super::{Doubt, Graph, NodeId, Place, Step, Zones};

/// Of two paths with as many triggers, the one with fewer doubts comes first, counted up to this.
const MOST_DOUBTS: usize = 3;

/// Visits each node with each new set of values.
pub(crate) struct Search<'a> {
    /// By node: the values that the clocks have had there.
    pub reached: Vec<Zones>,
    visits: Vec<Visit>,
    /// By cost: the visits to make, and how many of them have been made.
    agenda: Vec<(Vec<usize>, usize)>,
    cost: usize,
    /// By node without clocks: the least cost of a visit on the agenda.
    least_cost: Vec<usize>,
    /// The visit made last, whose edges are yet to be followed.
    current: Option<usize>,
    order: Order<'a>,
}

/// Which visit comes next.
#[derive(Clone, Copy)]
pub(crate) enum Order<'a> {
    /// The one with the fewest triggers before it.
    Shortest,
    /// The one found last, so as to hurry toward far places.
    Deepest,
    /// The one whose place lacks the least.
    Closest(&'a dyn Fn(&Place) -> usize),
}

struct Visit {
    node: NodeId,
    zone: Zone,
    /// The visit before, and the number of the edge from its node.
    origin: Option<(usize, usize)>,
}

/// A way to a node.
pub(crate) struct Path {
    /// Each step that a trace shows, with where it leads.
    pub steps: Vec<(Step, Place)>,
    /// Why the player may not be able to go this way.
    pub doubts: Vec<Doubt>,
}

impl<'a> Search<'a> {
    pub fn from_start(graph: &Graph, order: Order<'a>) -> Self {
        Self { order, ..Self::from(graph, NodeId::START, Zone::whole(&[])) }
    }

    pub fn from(graph: &Graph, node: NodeId, zone: Zone) -> Self {
        let count = graph.nodes.len();
        Self {
            reached: vec![Zones::default(); count],
            visits: vec![Visit { node, zone, origin: None }],
            agenda: vec![(vec![0], 0)],
            cost: 0,
            least_cost: vec![usize::MAX; count],
            current: None,
            order: Order::Shortest,
        }
    }

    /// Makes the next visit that finds something new. There is none once the meter is empty.
    pub fn advance(&mut self, graph: &mut Graph) -> Option<NodeId> {
        if let Some(visit) = self.current.take() {
            self.plan_successors(graph, visit);
        }
        while !graph.meter.is_empty() {
            let (visits, made) = self.agenda.get_mut(self.cost)?;
            let next = match self.order {
                Order::Deepest => visits.pop(),
                _ => visits.get(*made).copied(),
            };
            let Some(next) = next else {
                self.cost += 1;
                continue;
            };
            *made += 1;
            let Visit { node, ref zone, .. } = self.visits[next];
            if self.reached[node.0].add(zone.clone(), graph.meter) {
                self.current = Some(next);
                return Some(node);
            }
        }
        None
    }

    /// Goes on until the clocks can have one of some values at a node, and gives that node.
    pub fn find(&mut self, graph: &mut Graph, wanted: &[Zones]) -> Option<NodeId> {
        loop {
            let node = self.advance(graph)?;
            if !wanted[node.0].is_empty()
                && !self.zone().and(&wanted[node.0], graph.meter).is_empty()
            {
                return Some(node);
            }
        }
    }

    /// The values of the clocks in the last visit.
    pub fn zone(&self) -> Zones {
        Zones(self.current.iter().map(|&visit| self.visits[visit].zone.clone()).collect())
    }

    /// The way of the last visit.
    pub fn path(&self, graph: &Graph) -> Path {
        let mut edges = Vec::new();
        let mut origin = self.current.and_then(|visit| self.visits[visit].origin);
        while let Some((visit, number)) = origin {
            let node = self.visits[visit].node;
            edges.push((node, &graph.nodes[node.0].edges[number]));
            origin = self.visits[visit].origin;
        }
        let mut path = Path { steps: Vec::new(), doubts: Vec::new() };
        for &(node, edge) in edges.iter().rev() {
            graph.blame(node, Some(edge), &mut path.doubts);
            if let (Some(step), Some(place)) = (edge.step, graph.place(edge.to)) {
                path.steps.push((step, place.clone()));
            }
        }
        path
    }

    /// Why the player may not be able to let time pass at the node of the last visit.
    pub fn doubts_of_waiting(&self, graph: &Graph) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        self.current.inspect(|&visit| graph.blame(self.visits[visit].node, None, &mut doubts));
        doubts
    }

    fn plan_successors(&mut self, graph: &mut Graph, visit: usize) {
        let from = self.visits[visit].node;
        graph.expand(from);
        self.reached.resize(graph.nodes.len(), Zones::default());
        self.least_cost.resize(graph.nodes.len(), usize::MAX);
        let (node, own_cost) = (&graph.nodes[from.0], self.cost);
        for (number, edge) in node.edges.iter().enumerate() {
            let next = &graph.nodes[edge.to.0];
            let cost = match self.order {
                Order::Shortest => cost_after(own_cost, edge),
                Order::Deepest => 0,
                Order::Closest(lack) => graph.place(edge.to).map_or(0, lack),
            };
            let zone = &self.visits[visit].zone;
            graph.meter.spend(3 * zone.weight());
            if edge.to.0 < NodeId::START.0 || self.least_cost[edge.to.0] <= cost {
                continue;
            }
            let Some(mut zone) = zone.clone().through(edge.gate, &node.lengths) else { continue };
            if let Some(sources) = &edge.sources {
                zone = zone.after(sources);
            }
            if next.lengths.is_empty() {
                self.least_cost[edge.to.0] = cost;
            } else if next.side == Side::Time {
                zone = zone.with_future(&next.lengths);
            }
            if !self.reached[edge.to.0].has(&zone, graph.meter) {
                self.agenda.resize(self.agenda.len().max(cost + 1), Default::default());
                self.cost = self.cost.min(cost);
                self.agenda[cost].0.push(self.visits.len());
                self.visits.push(Visit { node: edge.to, zone, origin: Some((visit, number)) });
            }
        }
    }
}

fn cost_after(cost: usize, edge: &Edge) -> usize {
    let is_doubtful = edge.role != Role::Deadline && !edge.doubts.is_empty();
    let is_trigger = edge.step.is_some_and(|step| step.cause.is_trigger());
    cost + usize::from(is_doubtful && cost % (MOST_DOUBTS + 1) < MOST_DOUBTS)
        + usize::from(is_trigger) * (MOST_DOUBTS + 1)
}
