//! What is drawn, whatever the format.
//!
//! Neither Mermaid nor Graphviz can join a frame to something inside it. Such an arrow starts at the
//! frame's [`Kind::Any`] or ends at its [`Kind::Again`], which also says better what it means.

use super::labels;
use crate::children;
use crate::source::Found;
use fsm_chart::chart::{self, Chart, Node, StateId, Target, TransitionId, unraw};
use fsm_chart::code::type_text;
use fsm_chart::plan::Fill;
use fsm_chart::{Machine, Plan};
use std::collections::VecDeque;
use std::ops::Index;

/// Past this size children are drawn closed, since each level of them can double the picture.
const MOST_SHAPES: usize = 2_000;

pub struct Diagram {
    /// For the machine and then each child: its states as in the chart, its histories, then the rest.
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ShapeId(pub usize);

#[derive(Clone)]
pub struct Shape {
    pub kind: Kind,
    /// The user's name for it or, if it has none, one made from its parent's.
    pub name: String,
    pub title: String,
    pub doc: Option<String>,
    /// Fields, `run`, and transitions that have no target.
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
    /// A state that runs a machine.
    Runner,
    /// The body of that machine.
    Child,
    /// That machine as a plain box, where its source is not known.
    ClosedChild,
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
    /// Stands for something outside the state that is drawn.
    Elsewhere,
}

#[derive(Clone, PartialEq)]
pub struct Arrow {
    pub from: ShapeId,
    pub to: ShapeId,
    /// One for each transition that it stands for.
    pub labels: Vec<String>,
}

/// One machine among the shapes.
#[derive(Clone, Copy)]
struct Part<'a> {
    chart: &'a Chart,
    plan: &'a Plan,
    body: ShapeId,
}

/// A state whose child is yet to be drawn.
struct Runner<'a> {
    parent: &'a Found,
    state: StateId,
    shape: ShapeId,
}

impl Kind {
    pub fn is_frame(self) -> bool {
        matches!(self, Self::Compound | Self::Parallel | Self::Runner | Self::Child)
    }

    pub fn is_state(self) -> bool {
        self.is_frame() || matches!(self, Self::Leaf | Self::Final | Self::ClosedChild)
    }

    /// Whether it is a few words in a dashed box.
    pub fn is_marker(self) -> bool {
        matches!(self, Self::Any | Self::Again | Self::Stay | Self::Elsewhere)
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

    /// Draws a machine, with those of `all` that it runs inside it.
    pub fn new(outermost: &Found, all: &[Found], with_docs: bool) -> Self {
        let mut diagram = Self { shapes: Vec::new(), arrows: Vec::new() };
        let mut runners = VecDeque::from(diagram.add_machine(outermost, None, with_docs));
        while let Some(Runner { parent, state, shape }) = runners.pop_front() {
            match children::find(all, parent, state).filter(|_| diagram.shapes.len() < MOST_SHAPES)
            {
                Some(child) => runners.extend(diagram.add_machine(child, Some(shape), with_docs)),
                None => diagram.add_closed_child(&parent.machine.chart[state], shape),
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

    /// Adds a machine but for its children, and gives the states that they belong in.
    fn add_machine<'a>(
        &mut self,
        found: &'a Found,
        runner: Option<ShapeId>,
        with_docs: bool,
    ) -> Vec<Runner<'a>> {
        let Machine { chart, plan, .. } = &found.machine;
        let part = Part { chart, plan, body: ShapeId(self.shapes.len()) };
        for state in &chart.states {
            self.add_state(state, state.parent.map(|it| part.state(it)).or(runner), with_docs);
        }
        for history in &chart.histories {
            let (name, title) = (unraw(&history.name), labels::history(history));
            self.add(Kind::History, name, title, Some(part.state(history.parent)));
        }
        for state in chart.state_ids() {
            self.add_start(part, state);
        }
        for head in chart.transition_ids().filter(|&id| chart.is_head(id)) {
            self.add_transition(part, head, with_docs);
        }
        for history in chart.history_ids() {
            for to in part.targets(&chart[history].default) {
                self.join(part.node(Node::History(history)), to, Some("at first".to_owned()));
            }
        }
        let runners = chart.runners();
        runners.map(|state| Runner { parent: found, state, shape: part.state(state) }).collect()
    }

    fn add_state(&mut self, state: &chart::State, parent: Option<ShapeId>, with_docs: bool) {
        let kind = match state.kind {
            _ if state.parent.is_none() && parent.is_some() => Kind::Child,
            _ if state.run.is_some() => Kind::Runner,
            chart::Kind::Final => Kind::Final,
            chart::Kind::Parallel => Kind::Parallel,
            chart::Kind::Plain if state.is_leaf() => Kind::Leaf,
            chart::Kind::Plain => Kind::Compound,
        };
        let name = unraw(&state.name);
        let title = if kind == Kind::Child { labels::machine(&name) } else { name.clone() };
        let id = self.add(kind, name, title, parent);
        let shape = &mut self.shapes[id.0];
        shape.doc = labels::doc(&state.attrs).filter(|_| with_docs);
        shape.details = labels::contents(state);
    }

    fn add_closed_child(&mut self, state: &chart::State, runner: ShapeId) {
        if let Some(child) = state.child() {
            let name = format!("{}_{}", self[runner].name, unraw(&child.name));
            self.add(Kind::ClosedChild, name, labels::machine(&type_text(&child.ty)), Some(runner));
        }
    }

    fn add_start(&mut self, part: Part, state: StateId) {
        let Part { chart, plan, .. } = part;
        let mut targets = part.targets(&chart[state].initial);
        if let ([], Fill::Children(first), chart::Kind::Plain) =
            (targets.as_slice(), plan.initial(state), chart[state].kind)
        {
            targets.extend(first.iter().map(|(child, _)| part.state(*child)));
        }
        for target in targets {
            let start = self.marker(part.state(state), Kind::Start);
            self.join(start, target, None);
        }
    }

    fn add_transition(&mut self, part: Part, head: TransitionId, with_docs: bool) {
        let chart = part.chart;
        let mut from = part.state(chart[head].source);
        let stays_inside = chart.outcomes(head).any(|outcome| {
            let targets = part.targets(&chart[outcome].targets);
            targets.is_empty() || targets.iter().any(|&to| self.holds(from, to))
        });
        // To its own machine a runner is a leaf, so it lists what stays as a leaf does.
        let is_listed = self[from].kind == Kind::Runner
            && chart[head].case.is_none()
            && chart[head].targets.is_empty();
        if self[from].kind.is_frame() && stays_inside && !is_listed {
            from = self.marker(from, Kind::Any);
        }
        if let Some(case) = &chart[head].case {
            let point = self.add_beside(from, Kind::Choice, "choice", "");
            self.join(from, point, Some(labels::question(chart, head, case, with_docs)));
            return self.add_outcomes(part, head, point);
        }
        let label = labels::transition(chart, head, with_docs);
        match &part.targets(&chart[head].targets)[..] {
            [] => self.shapes[from.0].details.push(label),
            targets => self.lead(from, targets, label),
        }
    }

    /// An arrow back to the source would mean entering it again, so staying has a shape of its own.
    fn add_outcomes(&mut self, part: Part, head: TransitionId, point: ShapeId) {
        let chart = part.chart;
        let mut stay = None;
        for outcome in chart.outcomes(head).map(|id| &chart[id]) {
            let Some(case) = &outcome.case else { continue };
            let mut targets = part.targets(&outcome.targets);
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

impl Part<'_> {
    fn state(self, state: StateId) -> ShapeId {
        ShapeId(self.body.0 + state.0)
    }

    fn node(self, node: Node) -> ShapeId {
        match node {
            Node::State(state) => self.state(state),
            Node::History(history) => ShapeId(self.body.0 + self.chart.states.len() + history.0),
        }
    }

    fn targets(self, targets: &[Target]) -> Vec<ShapeId> {
        targets.iter().map(|target| self.node(target.node)).collect()
    }
}
