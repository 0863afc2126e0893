//! Works backward from a goal, to all from which a machine can get there.

use super::graph::{Edge, Node, Side};
use super::patience::won_by_waiting;
use super::prompts::Role;
use super::zone::Zone;
use super::{Graph, Meter, NodeId, Zones};
use std::collections::VecDeque;

/// What counts as getting there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outlook {
    /// Some path leads there.
    Possibly,
    /// The player can force it, whatever fate does.
    Surely,
}

/// For each node, the values of the clocks from which the `goal` is got to. Both are given by node,
/// and say nothing of values that a complete search has not `reached`.
pub(crate) fn solve(
    graph: &Graph,
    reached: &[Zones],
    goal: Vec<Zones>,
    outlook: Outlook,
) -> Vec<Zones> {
    let mut predecessors = vec![Vec::new(); graph.nodes.len()];
    for (from, node) in graph.nodes.iter().enumerate() {
        graph.meter.spend(2 + 2 * node.edges.len());
        for (number, edge) in node.edges.iter().enumerate() {
            predecessors[edge.to.0].push((from, number));
        }
    }
    let hulls = reached.iter().map(Zones::hull).collect();
    let is_whole = vec![false; graph.nodes.len()];
    let mut game =
        Game { meter: graph.meter, hulls, won: vec![Zones::default(); goal.len()], is_whole };
    let mut news = VecDeque::new();
    if outlook == Outlook::Surely {
        game.won[NodeId::IDLE.0].0.push(Zone::whole(&[]));
        game.is_whole[NodeId::IDLE.0] = true;
        news.push_back((NodeId::IDLE.0, game.won[NodeId::IDLE.0].clone()));
    }
    for (node, zones) in goal.into_iter().enumerate() {
        news.extend(game.gain(node, zones).map(|gain| (node, gain)));
    }
    loop {
        while let Some((to, gain)) = news.pop_front().filter(|_| !graph.meter.is_empty()) {
            for &(from, number) in &predecessors[to] {
                let zones = game.won_through(&graph.nodes[from], from, number, &gain, outlook);
                news.extend(game.gain(from, zones).map(|gain| (from, gain)));
            }
        }
        if outlook == Outlook::Surely && !graph.meter.is_empty() {
            for node in won_by_waiting(graph, reached, &game.is_whole) {
                let whole = Zones(Vec::from_iter(game.hulls[node].clone()));
                news.extend(game.gain(node, whole).map(|gain| (node, gain)));
            }
        }
        if news.is_empty() || graph.meter.is_empty() {
            return game.won;
        }
    }
}

struct Game<'a> {
    meter: &'a Meter,
    /// By node: a zone that holds all that is reached.
    hulls: Vec<Option<Zone>>,
    won: Vec<Zones>,
    /// By node: whether all of its hull is won.
    is_whole: Vec<bool>,
}

fn is_interrupt(edge: &Edge) -> bool {
    matches!(edge.role, Role::Interrupt | Role::Deadline)
}

impl Game<'_> {
    /// Adds to what is won at a node, and gives what is new.
    fn gain(&mut self, node: usize, zones: Zones) -> Option<Zones> {
        let hull = self.hulls[node].as_ref().filter(|_| !zones.is_empty())?;
        let (won, mut new) = (&mut self.won[node], Zones::default());
        let is_whole = zones.has(hull, self.meter) || {
            for zone in zones.0.into_iter().filter_map(|zone| zone.before(hull, None)) {
                if !Zones(vec![zone.clone()]).without(won, self.meter).is_empty() {
                    won.add(zone.clone(), self.meter);
                    new.0.push(zone);
                }
            }
            !new.is_empty() && Zones(vec![hull.clone()]).without(won, self.meter).is_empty()
        };
        if is_whole {
            self.is_whole[node] = true;
            *won = Zones(vec![hull.clone()]);
            new = won.clone();
        }
        (!new.is_empty()).then_some(new)
    }

    /// What is won at a node now that more is won where one of its edges leads.
    fn won_through(
        &self,
        node: &Node,
        id: usize,
        edge: usize,
        gain: &Zones,
        outlook: Outlook,
    ) -> Zones {
        let edge = &node.edges[edge];
        let Some(hull) = self.hulls[id].as_ref().filter(|_| !self.is_whole[id]) else {
            return Zones::default();
        };
        match (outlook, node.side) {
            (Outlook::Surely, _) if edge.role == Role::Hope => Zones::default(),
            (Outlook::Surely, Side::Fate) => self.won_by_all(node, hull, |_| true),
            (Outlook::Surely, Side::Time) if node.edges.iter().any(is_interrupt) => {
                self.despite_interrupts(node, hull)
            }
            (_, Side::Time) => self.before(node, hull, edge, gain).with_past(),
            _ => self.before(node, hull, edge, gain),
        }
    }

    /// The values from which an edge leads to some others.
    fn before(&self, node: &Node, hull: &Zone, edge: &Edge, after: &Zones) -> Zones {
        let mut before = Zones::default();
        self.meter.spend(1 + 4 * hull.weight() * after.0.len());
        for zone in &after.0 {
            let open = hull.clone().through(edge.gate, &node.lengths);
            before.0.extend(open.and_then(|open| open.before(zone, edge.sources.as_deref())));
        }
        before
    }

    fn won_by(&self, node: &Node, hull: &Zone, edge: &Edge) -> Zones {
        self.before(node, hull, edge, &self.won[edge.to.0])
    }

    /// The values from which all of some edges win.
    fn won_by_all(&self, node: &Node, hull: &Zone, counts: fn(&Edge) -> bool) -> Zones {
        self.meter.spend(node.edges.len() / 8);
        if node.edges.iter().any(|edge| self.won[edge.to.0].is_empty() && counts(edge)) {
            return Zones::default();
        }
        let mut common = Zones(vec![hull.clone()]);
        for edge in node.edges.iter().filter(|edge| counts(edge)) {
            common = common.and(&self.won_by(node, hull, edge), self.meter);
        }
        common
    }

    /// The values from which the player can wait for an edge that wins, with every interrupt on the
    /// way winning too.
    fn despite_interrupts(&self, node: &Node, hull: &Zone) -> Zones {
        let meter = self.meter;
        let safe = self.won_by_all(node, hull, is_interrupt);
        let has_deadline = node.edges.iter().any(|edge| edge.role == Role::Deadline);
        if node.lengths.is_empty() && has_deadline && !safe.is_empty() {
            return safe;
        }
        let dangers = Zones(vec![hull.clone()]).without(&safe, meter);
        let mut won = Zones::default();
        for edge in node.edges.iter().filter(|it| matches!(it.role, Role::Plain | Role::Prompt)) {
            for end in self.won_by(node, hull, edge).0 {
                let end = Zones(vec![end]);
                let mut clear = end.clone().with_past();
                for danger in dangers.0.iter().map(|zone| Zones(vec![zone.clone()])) {
                    // Either the danger does not lie ahead, or the end comes before it.
                    let ahead = danger.clone().with_past();
                    let mut spared = end.clone().with_past().without(&ahead, meter);
                    spared.0.extend(end.and(&ahead, meter).without(&danger, meter).with_past().0);
                    clear = clear.and(&spared, meter);
                }
                won.0.extend(clear.0);
                won.0.extend(end.0.into_iter().filter(|_| edge.role == Role::Prompt));
            }
        }
        won
    }
}
