//! What is drawn, whatever the format.
//!
//! Neither Mermaid nor Graphviz can join a frame to something inside it. Such an arrow starts at the
//! frame's [`Kind::Any`] or ends at its [`Kind::Again`], which also says better what it means.

use super::labels;
use fsm_chart::chart::{self, Chart, Node, StateId, Target, TransitionId, unraw};
use fsm_chart::plan::Fill;
use fsm_chart::{Machine, Plan};
use std::ops::Index;

pub struct Diagram {
    /// The states, at their places in the chart, then the histories, then the rest.
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ShapeId(pub usize);

pub struct Shape {
    pub kind: Kind,
    /// The user's name for it or, if it has none, one made from its parent's.
    pub name: String,
    pub title: String,
    pub doc: Option<String>,
    /// Fields, and transitions that have no target.
    pub details: Vec<String>,
    pub parent: Option<ShapeId>,
    pub children: Vec<ShapeId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Leaf,
    Final,
    /// A state with one active child, or the machine's body.
    Compound,
    Parallel,
    History,
    /// Points at its parent's initial states.
    Start,
    /// Whichever state is active in its parent.
    Any,
    /// Its parent, exited and entered afresh.
    Again,
    /// Where a transition with several targets divides.
    Fork,
    /// Where a `match` or `if` picks an outcome.
    Choice,
    /// Where the outcomes of a choice that have no target end.
    Stay,
}

#[derive(Clone)]
pub struct Arrow {
    pub from: ShapeId,
    pub to: ShapeId,
    /// One for each transition that it stands for.
    pub labels: Vec<String>,
}

impl Kind {
    pub fn is_frame(self) -> bool {
        matches!(self, Self::Compound | Self::Parallel)
    }

    pub fn is_state(self) -> bool {
        self.is_frame() || matches!(self, Self::Leaf | Self::Final)
    }

    /// Whether it is a few words in a dashed box.
    pub fn is_marker(self) -> bool {
        matches!(self, Self::Any | Self::Again | Self::Stay)
    }
}

impl Index<ShapeId> for Diagram {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        &self.shapes[id.0]
    }
}

impl Diagram {
    pub const ROOT: ShapeId = ShapeId(0);

    pub fn new(Machine { chart, plan, .. }: &Machine, with_docs: bool) -> Self {
        let mut diagram = Self { shapes: Vec::new(), arrows: Vec::new() };
        for state in &chart.states {
            diagram.add_state(state, with_docs);
        }
        for history in &chart.histories {
            let name = unraw(&history.name);
            let title = format!("{} {name}", if history.deep { "H*" } else { "H" });
            diagram.add(Kind::History, name, title, Some(ShapeId(history.parent.0)));
        }
        for state in chart.state_ids() {
            diagram.add_start(chart, plan, state);
        }
        for head in chart.transition_ids().filter(|&id| chart.is_head(id)) {
            diagram.add_transition(chart, head, with_docs);
        }
        for history in chart.history_ids() {
            for target in &chart[history].default {
                let from = shape_of(chart, Node::History(history));
                diagram.join(from, shape_of(chart, target.node), Some("at first".to_owned()));
            }
        }
        diagram
    }

    /// Whether `outer` is or holds `inner`.
    pub fn holds(&self, outer: ShapeId, inner: ShapeId) -> bool {
        self.lineage(inner).any(|it| it == outer)
    }

    /// A shape, then the frames round it from the inside out.
    pub fn lineage(&self, shape: ShapeId) -> impl Iterator<Item = ShapeId> {
        std::iter::successors(Some(shape), |&it| self[it].parent)
    }

    pub fn child_of_kind(&self, frame: ShapeId, kind: Kind) -> Option<ShapeId> {
        self[frame].children.iter().copied().rfind(|&it| self[it].kind == kind)
    }

    fn add(&mut self, kind: Kind, name: String, title: String, parent: Option<ShapeId>) -> ShapeId {
        let id = ShapeId(self.shapes.len());
        let (details, children) = (Vec::new(), Vec::new());
        self.shapes.push(Shape { kind, name, title, doc: None, details, parent, children });
        if let Some(parent) = parent {
            self.shapes[parent.0].children.push(id);
        }
        id
    }

    fn add_state(&mut self, state: &chart::State, with_docs: bool) {
        let kind = match state.kind {
            chart::Kind::Final => Kind::Final,
            chart::Kind::Parallel => Kind::Parallel,
            chart::Kind::Plain if state.is_leaf() => Kind::Leaf,
            chart::Kind::Plain => Kind::Compound,
        };
        let name = unraw(&state.name);
        let id = self.add(kind, name.clone(), name, state.parent.map(|it| ShapeId(it.0)));
        let shape = &mut self.shapes[id.0];
        shape.doc = labels::doc(&state.attrs).filter(|_| with_docs);
        shape.details = state.fields.iter().map(labels::field).collect();
    }

    fn add_start(&mut self, chart: &Chart, plan: &Plan, state: StateId) {
        let mut targets = shapes_of(chart, &chart[state].initial);
        if let ([], Fill::Children(first), chart::Kind::Plain) =
            (targets.as_slice(), plan.initial(state), chart[state].kind)
        {
            targets.extend(first.iter().map(|(child, _)| ShapeId(child.0)));
        }
        for target in targets {
            let start = self.marker(ShapeId(state.0), Kind::Start);
            self.join(start, target, None);
        }
    }

    fn add_transition(&mut self, chart: &Chart, head: TransitionId, with_docs: bool) {
        let mut from = ShapeId(chart[head].source.0);
        let stays_inside = chart.outcomes(head).any(|outcome| {
            let targets = shapes_of(chart, &chart[outcome].targets);
            targets.is_empty() || targets.iter().any(|&to| self.holds(from, to))
        });
        if self[from].kind.is_frame() && stays_inside {
            from = self.marker(from, Kind::Any);
        }
        if let Some(case) = &chart[head].case {
            let point = self.add_beside(from, Kind::Choice, "choice", "");
            self.join(from, point, Some(labels::question(chart, head, case, with_docs)));
            return self.add_outcomes(chart, head, point);
        }
        let label = labels::transition(chart, head, with_docs);
        match &shapes_of(chart, &chart[head].targets)[..] {
            [] => self.shapes[from.0].details.push(label),
            targets => self.lead(from, targets, label),
        }
    }

    /// An arrow back to the source would mean entering it again, so staying has a shape of its own.
    fn add_outcomes(&mut self, chart: &Chart, head: TransitionId, point: ShapeId) {
        let mut stay = None;
        for outcome in chart.outcomes(head).map(|id| &chart[id]) {
            let Some(case) = &outcome.case else { continue };
            let mut targets = shapes_of(chart, &outcome.targets);
            if targets.is_empty() {
                let add = || self.add_beside(point, Kind::Stay, "stay", "stay");
                targets.push(*stay.get_or_insert_with(add));
            }
            self.lead(point, &targets, labels::answer(chart, outcome, case));
        }
    }

    fn lead(&mut self, from: ShapeId, targets: &[ShapeId], label: String) {
        if let [to] = *targets {
            return self.join(from, to, Some(label));
        }
        let fork = self.add_beside(from, Kind::Fork, "fork", "");
        self.join(from, fork, Some(label));
        targets.iter().for_each(|&to| self.join(fork, to, None));
    }

    fn add_beside(&mut self, sibling: ShapeId, kind: Kind, suffix: &str, title: &str) -> ShapeId {
        let name = format!("{}_{suffix}", self[sibling].name);
        self.add(kind, name, title.to_owned(), self[sibling].parent)
    }

    /// The frame's one shape of this kind.
    fn marker(&mut self, frame: ShapeId, kind: Kind) -> ShapeId {
        self.child_of_kind(frame, kind).unwrap_or_else(|| {
            let name = &self[frame].name;
            let (suffix, title) = match kind {
                Kind::Any if frame == Self::ROOT => ("any", "any state".to_owned()),
                Kind::Any => ("any", format!("anywhere in {name}")),
                Kind::Again => ("again", format!("re-enter {name}")),
                _ => ("initial", String::new()),
            };
            self.add(kind, format!("{name}_{suffix}"), title, Some(frame))
        })
    }

    fn join(&mut self, from: ShapeId, mut to: ShapeId, label: Option<String>) {
        if self[to].kind.is_frame() && self.holds(to, from) {
            to = self.marker(to, Kind::Again);
        }
        // Loops on one shape would be drawn over each other.
        let is_same_loop = |arrow: &&mut Arrow| arrow.from == from && arrow.to == from;
        match (from == to).then(|| self.arrows.iter_mut().find(is_same_loop)).flatten() {
            Some(arrow) => arrow.labels.extend(label),
            None => self.arrows.push(Arrow { from, to, labels: label.into_iter().collect() }),
        }
    }
}

fn shape_of(chart: &Chart, node: Node) -> ShapeId {
    match node {
        Node::State(state) => ShapeId(state.0),
        Node::History(history) => ShapeId(chart.states.len() + history.0),
    }
}

fn shapes_of(chart: &Chart, targets: &[Target]) -> Vec<ShapeId> {
    targets.iter().map(|target| shape_of(chart, target.node)).collect()
}
