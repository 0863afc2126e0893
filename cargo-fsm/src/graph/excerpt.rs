//! A part of a diagram: one state, or the first few levels.

use super::diagram::{Arrow, Diagram, Kind, Shape, ShapeId};
use crate::error::Result;
use crate::suggest;

/// What is to be drawn of each machine.
#[derive(clap::Args)]
pub struct Excerpt {
    /// Draw only this state, and the arrows that enter and leave it
    #[arg(long, value_name = "NAME")]
    state: Option<String>,
    /// Draw only this many levels of states, counted inside --state if that is given
    #[arg(long, value_name = "N", value_parser = levels)]
    depth: Option<usize>,
}

fn levels(text: &str) -> std::result::Result<usize, &'static str> {
    text.parse().ok().filter(|&levels| levels > 0).ok_or("expected a number of levels, from 1 up")
}

impl Excerpt {
    /// Leaves out the machines that lack the state.
    pub fn of(&self, mut diagrams: Vec<Diagram>) -> Result<Vec<Diagram>> {
        if let Some(name) = self.state.as_deref().filter(|_| !diagrams.is_empty()) {
            let name = name.strip_prefix("r#").unwrap_or(name);
            // A machine's own states come before those of its children.
            let find = |diagram| states(diagram).find(|&it| diagram[it].name == name);
            let found: Vec<_> =
                diagrams.iter().filter_map(|it| Some(focus(it, find(it)?))).collect();
            if found.is_empty() {
                let names = diagrams.iter().flat_map(|it| states(it).map(|id| it[id].name.clone()));
                return Err(suggest::unknown("state", name, &names.collect::<Vec<_>>()));
            }
            diagrams = found;
        }
        let Some(depth) = self.depth else { return Ok(diagrams) };
        let depth = depth.saturating_add(usize::from(self.state.is_some()));
        Ok(diagrams.iter().map(|diagram| prune(diagram, depth)).collect())
    }
}

fn ids(diagram: &Diagram) -> impl Iterator<Item = ShapeId> + use<> {
    (0..diagram.shapes.len()).map(ShapeId)
}

/// Whether it was written as a state, which the body of a machine was not.
fn is_written(diagram: &Diagram, id: ShapeId) -> bool {
    let kind = diagram[id].kind;
    id != Diagram::ROOT && kind.is_state() && !matches!(kind, Kind::Child | Kind::ClosedChild)
}

fn states(diagram: &Diagram) -> impl Iterator<Item = ShapeId> {
    ids(diagram).filter(|&id| is_written(diagram, id))
}

/// Whether it is a part of a transition, which makes no sense without the other parts.
fn is_waypoint(shape: &Shape) -> bool {
    matches!(shape.kind, Kind::Choice | Kind::Fork | Kind::Stay)
}

/// Marks the waypoints that arrows join to marked shapes, however indirectly.
fn spread(diagram: &Diagram, marked: &mut [bool], may_follow: impl Fn(ShapeId) -> bool) {
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (near, far) in diagram.arrows.iter().flat_map(|it| [(it.from, it.to), (it.to, it.from)])
        {
            if marked[near.0] && may_follow(near) && !marked[far.0] && is_waypoint(&diagram[far]) {
                (marked[far.0], has_grown) = (true, true);
            }
        }
    }
}

/// One state, among markers for the states at the other ends of its arrows.
fn focus(diagram: &Diagram, state: ShapeId) -> Diagram {
    let mut is_shown: Vec<_> = ids(diagram).map(|id| diagram.holds(state, id)).collect();
    spread(diagram, &mut is_shown, |_| true);
    let mut extract = Extract::new(diagram);
    for id in ids(diagram).filter(|id| is_shown[id.0]) {
        let is_inside = id != state && diagram.holds(state, id);
        extract.add(id, diagram[id].parent.filter(|_| is_inside).unwrap_or(Diagram::ROOT));
    }
    for arrow in diagram.arrows.iter().filter(|it| is_shown[it.from.0] || is_shown[it.to.0]) {
        if diagram[arrow.from].kind == Kind::Start && !is_shown[arrow.from.0] {
            continue;
        }
        for end in [arrow.from, arrow.to] {
            if extract.ids[end.0].is_none() {
                let marker = extract.add(end, Diagram::ROOT);
                (marker.kind, marker.doc, marker.details) = (Kind::Elsewhere, None, Vec::new());
            }
        }
        extract.join(arrow.from, arrow.to, arrow);
    }
    extract.new.shapes[Diagram::ROOT.0].details.clear();
    extract.new
}

/// Closes the states of the last level. The arrows of what they hold become their own.
fn prune(diagram: &Diagram, depth: usize) -> Diagram {
    let closed_round = |id| {
        let outer = diagram.lineage(id).skip(1).filter(|&it| is_written(diagram, it));
        outer.collect::<Vec<_>>().into_iter().rev().nth(depth - 1)
    };
    let closed: Vec<_> = ids(diagram).map(closed_round).collect();
    let outermost = |id: ShapeId| closed[id.0].unwrap_or(id);
    // A choice or fork that leads out of a closed state is moved beside it.
    let mut is_shown: Vec<_> = closed.iter().map(Option::is_none).collect();
    for &Arrow { from, to, .. } in &diagram.arrows {
        is_shown[from.0] |= is_waypoint(&diagram[from]) && outermost(from) != outermost(to);
    }
    spread(diagram, &mut is_shown, |near| is_waypoint(&diagram[near]));

    let mut extract = Extract::new(diagram);
    for id in ids(diagram).filter(|id| is_shown[id.0]) {
        let Some(parent) = diagram[outermost(id)].parent else { continue };
        let shape = extract.add(id, parent);
        if diagram[id].children.iter().any(|child| closed[child.0] == Some(id)) {
            shape.kind = Kind::Leaf;
            let own = diagram.child_of_kind(id, Kind::Any).map(|any| diagram[any].details.clone());
            shape.details.extend(own.into_iter().flatten());
            match states(diagram).filter(|it| closed[it.0] == Some(id)).count() {
                0 => {}
                1 => shape.details.push("(1 state inside)".to_owned()),
                count => shape.details.push(format!("({count} states inside)")),
            }
        }
    }
    for arrow in &diagram.arrows {
        let [from, to] =
            [arrow.from, arrow.to].map(|it| if is_shown[it.0] { it } else { outermost(it) });
        let is_own = |end: ShapeId| {
            end == from || diagram[end].kind.is_marker() && diagram[end].parent == Some(from)
        };
        if from != to || is_own(arrow.from) && is_own(arrow.to) {
            extract.join(from, to, arrow);
        }
    }
    extract.new
}

/// A diagram that is being made from some of another's shapes, which are named by their old ids.
struct Extract<'a> {
    old: &'a Diagram,
    new: Diagram,
    ids: Vec<Option<ShapeId>>,
}

impl<'a> Extract<'a> {
    fn new(old: &'a Diagram) -> Self {
        let root = Shape { children: Vec::new(), ..old[Diagram::ROOT].clone() };
        let ids = ids(old).map(|id| (id == Diagram::ROOT).then_some(id)).collect();
        Self { old, new: Diagram { shapes: vec![root], arrows: Vec::new() }, ids }
    }

    fn add(&mut self, id: ShapeId, parent: ShapeId) -> &mut Shape {
        let (new, parent) = (ShapeId(self.new.shapes.len()), self.ids[parent.0]);
        self.ids[id.0] = Some(new);
        self.new.shapes.push(Shape { parent, children: Vec::new(), ..self.old[id].clone() });
        if let Some(parent) = parent {
            self.new.shapes[parent.0].children.push(new);
        }
        &mut self.new.shapes[new.0]
    }

    /// Arrows that have come to say the same are drawn once.
    fn join(&mut self, from: ShapeId, to: ShapeId, old: &Arrow) {
        let (Some(from), Some(to)) = (self.ids[from.0], self.ids[to.0]) else { return };
        let arrow = Arrow { from, to, labels: old.labels.clone() };
        if !self.new.arrows.contains(&arrow) {
            self.new.arrows.push(arrow);
        }
    }
}
