//! The waits that are won because a timer has to fire in the end, however often others come first.

use super::graph::{Edge, Side};
use super::place::{Stage, Timing};
use super::prompts::{Gate, Role};
use super::view::clock_length;
use super::{Graph, NodeId, Zones};
use fsm_chart::chart::TransitionId;

/// The nodes where the player can keep one `update` going with some timer running on, until that
/// fires and leads to a node that `is_won`, or something else does.
pub(super) fn won_by_waiting(graph: &Graph, reached: &[Zones], is_won: &[bool]) -> Vec<usize> {
    let chart = graph.model.chart;
    let mut waits = vec![Vec::new(); chart.transitions.len()];
    graph.meter.spend(graph.nodes.len() + waits.len());
    for (id, node) in graph.nodes.iter().enumerate() {
        let is_open = node.side == Side::Time && !is_won[id] && !reached[id].is_empty();
        let Some(place) = graph.place(NodeId(id)).filter(|_| is_open) else { continue };
        // Timers of no length can follow each other for ever without time passing.
        if place
            .timers
            .iter()
            .all(|it| it.1 == Timing::Aside || clock_length(chart, it.0) != Some(0))
        {
            for &(timer, _) in
                place.timers.iter().filter(|it| matches!(it.1, Timing::Calm | Timing::Near))
            {
                waits[timer.0].push(id);
            }
        }
    }
    let mut won = Vec::new();
    let mut vigil = Vigil { graph, reached, is_won, marks: vec![Mark::Outside; graph.nodes.len()] };
    for (timer, waits) in chart.transition_ids().zip(waits).filter(|it| !it.1.is_empty()) {
        won.append(&mut vigil.keep(timer, waits));
    }
    won
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Outside,
    /// It lies between two waits, and is not yet known to be safe.
    Between,
    /// From there the player can win, or come to a wait that is still thought to be safe.
    Safe,
}

struct Vigil<'a> {
    graph: &'a Graph<'a>,
    reached: &'a [Zones],
    is_won: &'a [bool],
    marks: Vec<Mark>,
}

impl Vigil<'_> {
    /// Drops the waits from which fate can get away, until none can.
    fn keep(&mut self, timer: TransitionId, mut waits: Vec<usize>) -> Vec<usize> {
        let graph = self.graph;
        let fires = |edge: &Edge| {
            edge.role == Role::Deadline && edge.doubts.first() == Some(&graph.model.doubt_of(timer))
        };
        waits.retain(|&it| {
            graph.nodes[it].edges.iter().all(|it| !fires(it) || self.is_won[it.to.0])
        });
        let between = self.between(&waits);
        loop {
            waits.iter().for_each(|&wait| self.marks[wait] = Mark::Safe);
            between.iter().for_each(|&node| self.marks[node] = Mark::Between);
            self.spread_safety(timer, &between);
            let mut safe = waits.clone();
            safe.retain(|&wait| {
                let mut unasked = graph.nodes[wait].edges.iter().filter(|edge| comes_unasked(edge));
                unasked.all(|edge| self.is_safe(timer, edge)) && !graph.meter.is_empty()
            });
            waits.iter().chain(&between).for_each(|&node| self.marks[node] = Mark::Outside);
            if safe.len() == waits.len() {
                return safe;
            }
            waits = safe;
        }
    }

    /// The nodes that follow some waits, as far as the next ones or the end of the timers.
    fn between(&mut self, waits: &[usize]) -> Vec<usize> {
        let graph = self.graph;
        let (mut between, mut unvisited) = (Vec::new(), waits.to_vec());
        while let Some(node) = unvisited.pop() {
            for edge in &graph.nodes[node].edges {
                let is_between = graph.nodes[edge.to.0].side != Side::Time
                    && graph
                        .place(edge.to)
                        .is_none_or(|it| matches!(it.stage, Stage::Timers { .. }));
                if is_between && !self.is_won[edge.to.0] && self.marks[edge.to.0] == Mark::Outside {
                    self.marks[edge.to.0] = Mark::Between;
                    between.push(edge.to.0);
                    unvisited.push(edge.to.0);
                }
            }
        }
        between
    }

    fn spread_safety(&mut self, timer: TransitionId, between: &[usize]) {
        let (graph, mut has_spread) = (self.graph, true);
        while std::mem::take(&mut has_spread) && !graph.meter.is_empty() {
            for &id in between.iter().rev() {
                let node = &graph.nodes[id];
                let is_safe = |edge: &Edge| edge.role != Role::Hope && self.is_safe(timer, edge);
                let has_become_safe = self.marks[id] == Mark::Between
                    && match node.side {
                        Side::Fate => !node.edges.is_empty() && node.edges.iter().all(is_safe),
                        _ => node.edges.iter().any(is_safe),
                    };
                if has_become_safe {
                    (self.marks[id], has_spread) = (Mark::Safe, true);
                }
            }
        }
    }

    fn is_safe(&self, timer: TransitionId, edge: &Edge) -> bool {
        self.graph.meter.spend(2);
        // The search has found that the clocks never allow it.
        let is_barred = edge.to.0 >= NodeId::START.0 && self.reached[edge.to.0].is_empty();
        let runs_on = !edge.restarted.contains(&timer)
            && self.graph.place(edge.to).is_none_or(|place| {
                matches!(place.timing(timer), Some(Timing::Calm | Timing::Near))
            });
        is_barred || self.is_won[edge.to.0] || runs_on && self.marks[edge.to.0] == Mark::Safe
    }
}

/// Whether an edge can be taken while the player only lets time pass.
fn comes_unasked(edge: &Edge) -> bool {
    matches!(edge.role, Role::Interrupt | Role::Deadline) || matches!(edge.gate, Gate::Due(_))
}
