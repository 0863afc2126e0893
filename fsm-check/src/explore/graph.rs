//! The places found so far, and the choices between them.

use super::guesses::{Chooser, Guesses};
use super::place::Stage;
use super::prompts::{Gate, Opening, Role, Scene};
use super::run::{Arrival, follow};
use super::view::clock_length;
use super::{Doubt, Meter, Model, Place, Step};
use fsm_chart::chart::TransitionId;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::rc::Rc;

/// The work of following a run and finding its place, however small.
const RUN_WORK: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct NodeId(pub usize);

impl NodeId {
    /// Where a call ends in a fault or an error.
    const LOST: Self = Self(0);
    /// Where fate has changed nothing. It cannot do so for ever, so the player need not mind.
    pub(super) const IDLE: Self = Self(1);
    pub const START: Self = Self(2);
}

/// Who picks the edge.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Player,
    Fate,
    /// The player, after any time that the clocks allow, unless fate interrupts.
    Time,
}

/// A place, or a question in the middle of a run from one.
pub(super) struct Node {
    place: Option<Rc<Place>>,
    pub side: Side,
    /// Those of its clocks.
    pub lengths: Vec<i64>,
    pub edges: Vec<Edge>,
    is_expanded: bool,
}

pub(super) struct Edge {
    pub to: NodeId,
    pub role: Role,
    pub gate: Gate,
    /// For each clock afterwards, the one before that it reads as, if that is any change.
    pub sources: Option<Vec<usize>>,
    /// The timers that it may start again.
    pub restarted: Vec<TransitionId>,
    /// What has to happen for it that need not.
    pub doubts: Vec<Doubt>,
    pub step: Option<Step>,
}

pub(crate) struct Graph<'a> {
    pub model: &'a Model<'a>,
    pub meter: &'a Meter,
    pub(super) nodes: Vec<Node>,
    ids: HashMap<Rc<Place>, NodeId, BuildHasherDefault<Mixer>>,
}

impl<'a> Graph<'a> {
    pub fn new(model: &'a Model<'a>, meter: &'a Meter) -> Self {
        let mut graph = Self { model, meter, nodes: Vec::new(), ids: HashMap::default() };
        for _ in [NodeId::LOST, NodeId::IDLE] {
            graph.add(None, Side::Player, Vec::new());
        }
        graph.find(Place::unstarted(model.chart));
        graph
    }

    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    pub fn place(&self, node: NodeId) -> Option<&Place> {
        self.nodes[node.0].place.as_deref()
    }

    /// Every doubt that the search has met.
    pub fn doubts(&self) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for &doubt in self.nodes.iter().flat_map(|it| &it.edges).flat_map(|it| &it.doubts) {
            if doubts.last() != Some(&doubt) {
                doubts.push(doubt);
            }
        }
        doubts
    }

    /// Adds why the player cannot be sure of an edge, or without one, of waiting at a node.
    pub(super) fn blame(&self, node: NodeId, edge: Option<&Edge>, doubts: &mut Vec<Doubt>) {
        let Node { side, lengths, edges, .. } = &self.nodes[node.0];
        let is_rival = |other: &&Edge| match side {
            _ if other.to == NodeId::IDLE => false,
            _ if edge.is_some_and(|it| std::ptr::eq(it, *other)) => false,
            Side::Player => false,
            Side::Fate => edge.is_some_and(|it| it.to != other.to || it.sources != other.sources),
            Side::Time if edge.is_some_and(|it| it.role == Role::Prompt) && lengths.is_empty() => {
                false
            }
            Side::Time => matches!(other.role, Role::Interrupt | Role::Deadline),
        };
        let mut rivals = edges.iter().filter(is_rival).peekable();
        let has_rival = rivals.peek().is_some();
        if *side == Side::Time || edge.is_some_and(|it| it.doubts.is_empty()) {
            doubts.extend(rivals.flat_map(|rival| &rival.doubts));
        }
        let Some(edge) = edge else { return };
        let is_sure = match edge.role {
            Role::Hope | Role::Interrupt => false,
            Role::Deadline => !has_rival && lengths.is_empty(),
            Role::Plain | Role::Prompt => !has_rival,
        };
        if !is_sure {
            doubts.extend_from_slice(&edge.doubts);
        }
    }

    /// Finds the edges from a place, unless that is done.
    pub(super) fn expand(&mut self, node: NodeId) {
        let Node { place: Some(place), is_expanded: is_expanded @ false, .. } =
            &mut self.nodes[node.0]
        else {
            return;
        };
        *is_expanded = true;
        let place = place.clone();
        let scene = Scene::new(self.model, &place);
        self.meter.spend(RUN_WORK + scene.size());
        for opening in scene.openings() {
            self.follow_all(node, &scene, opening);
        }
    }

    /// Adds an edge for each way that an opening can turn out, and a node where the side changes.
    fn follow_all(&mut self, root: NodeId, scene: &Scene, opening: Opening) {
        let mut guesses = Guesses::default();
        // The nodes that the last way went through, each with the number of answers before it.
        let mut forks: Vec<(usize, NodeId)> = Vec::new();
        let weight = RUN_WORK + scene.active.len() + self.model.chart.histories.len();
        while !self.meter.is_empty() {
            let arrival = follow(scene, opening.prompt, &mut guesses);
            self.meter.spend(weight + 2 * guesses.script.len());
            let mut from = root;
            let mut edge = Edge { role: opening.role, gate: opening.gate, ..Edge::plain() };
            edge.doubts.extend(opening.doubt);
            for (depth, guess) in guesses.script.iter().enumerate() {
                let (side, doubt) = match guess.chooser {
                    Chooser::Player => (Side::Player, None),
                    Chooser::Hope(doubt) => (Side::Player, Some(doubt)),
                    Chooser::Fate(doubt) => (Side::Fate, Some(doubt)),
                };
                if side != self.nodes[from.0].side {
                    let done = std::mem::replace(&mut edge, Edge::plain());
                    from =
                        forks.iter().find(|it| it.0 == depth).map(|it| it.1).unwrap_or_else(|| {
                            let to = self.add(None, side, self.nodes[root.0].lengths.clone());
                            self.nodes[from.0].edges.push(Edge { to, ..done });
                            to
                        });
                    if forks.last().is_none_or(|last| last.0 < depth) {
                        forks.push((depth, from));
                    }
                }
                if let Some(doubt) = doubt.filter(|_| guess.answer > 0) {
                    edge.doubts.push(doubt);
                    edge.role = if side == Side::Player { Role::Hope } else { edge.role };
                }
            }
            if let Some(arrival) = arrival {
                self.arrive(root, scene, arrival, &mut edge);
            }
            let is_loop =
                edge.to == root && edge.sources.is_none() && self.nodes[root.0].side != Side::Time;
            let is_futile = (edge.to == NodeId::LOST || is_loop)
                && self.nodes[from.0].side == Side::Player
                && edge.doubts.is_empty();
            if !is_futile {
                self.nodes[from.0].edges.push(edge);
            }
            let Some(shared) = guesses.advance() else { return };
            forks.retain(|fork| fork.0 <= shared);
        }
    }

    fn arrive(&mut self, root: NodeId, scene: &Scene, arrival: Arrival, edge: &mut Edge) {
        let Arrival { place, step, restarted, is_intrusion } = arrival;
        let clocks = place.clocks();
        if clocks != scene.clocks || restarted.iter().any(|it| clocks.contains(it)) {
            let source = |clock| match scene.clocks.iter().position(|it| it == clock) {
                Some(at) if !restarted.contains(clock) => at + 1,
                _ => 0,
            };
            edge.sources = Some([0].into_iter().chain(clocks.iter().map(source)).collect());
        }
        (edge.to, edge.step, edge.restarted) = (self.find(place), step, restarted);
        if is_intrusion && edge.to == root && edge.restarted.is_empty() {
            (edge.to, edge.step) = (NodeId::IDLE, None);
            edge.sources = Some(vec![0]);
        }
    }

    fn find(&mut self, place: Place) -> NodeId {
        let (place, next) = (Rc::new(place), NodeId(self.nodes.len()));
        let id = *self.ids.entry(place.clone()).or_insert(next);
        if id == next {
            let is_waiting = place.is_settled() && matches!(place.stage, Stage::Timers { .. });
            let length = |clock| clock_length(self.model.chart, clock).unwrap_or(0);
            let lengths = place.clocks().into_iter().map(length).collect();
            self.add(Some(place), if is_waiting { Side::Time } else { Side::Player }, lengths);
        }
        id
    }

    fn add(&mut self, place: Option<Rc<Place>>, side: Side, lengths: Vec<i64>) -> NodeId {
        self.nodes.push(Node { place, side, lengths, edges: Vec::new(), is_expanded: false });
        NodeId(self.nodes.len() - 1)
    }
}

impl Edge {
    fn plain() -> Self {
        let (sources, restarted, doubts, step) = Default::default();
        Self {
            to: NodeId::LOST,
            role: Role::Plain,
            gate: Gate::Open,
            sources,
            restarted,
            doubts,
            step,
        }
    }
}

/// A hash that is quick even in an unoptimized build, which the standard one is not.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        let mut at = 0;
        while at < bytes.len() {
            self.0 = (self.0 ^ bytes[at] as u64).wrapping_mul(0x0100_0000_01b3);
            at += 1;
        }
    }

    fn write_usize(&mut self, word: usize) {
        self.0 = (self.0 ^ word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}
