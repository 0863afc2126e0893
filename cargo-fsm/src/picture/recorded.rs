//! The figure of a recording's chart. Its nodes and transitions keep their numbers.

use super::figure::{Arrow, Figure, Kind, NodeId, Phrase, Voice};
use crate::recording::{self, Chart, Choice};
use crate::wording::printable;
use std::ops::Range;

pub fn figure(chart: &Chart) -> Figure {
    let mut figure = Figure::default();
    for node in &chart.nodes {
        let (kind, sign) = match node.kind {
            recording::Kind::Plain => (Kind::Plain, ""),
            recording::Kind::Parallel => (Kind::Parallel, ""),
            recording::Kind::Final => (Kind::Final, ""),
            recording::Kind::History => (Kind::History, "H "),
            recording::Kind::DeepHistory => (Kind::History, "H* "),
            recording::Kind::Choice => (Kind::Choice, ""),
        };
        let name = format!("{sign}{}{}", node.name, if node.keeps { " (keep)" } else { "" });
        let id = figure.add(kind, printable(&name), node.parent);
        let run = node.run.iter().map(|run| printable(&format!("run {run}")));
        figure.nodes[id].listed.extend(run.map(|run| Phrase::new(Voice::Run, run)));
    }
    for choice in &chart.choices {
        figure.nodes[choice.point].outcomes.extend(choice.outcomes.clone());
    }
    add_defaults(&mut figure, chart);
    for Leg { transitions, from, targets, clauses } in legs(chart) {
        let clauses = clauses.iter().map(|clause| printable(clause)).collect();
        let phrase = Phrase { clauses, transitions: transitions.collect(), ..Phrase::default() };
        let arrow = |&to| Arrow { from, to, phrases: vec![phrase.clone()] };
        figure.arrows.extend(targets.iter().map(arrow));
        if targets.is_empty() {
            figure.nodes[from].listed.push(phrase);
        }
    }
    figure
}

/// Adds the dots with their arrows, and the arrows of histories.
fn add_defaults(figure: &mut Figure, chart: &Chart) {
    let mut first_children = vec![None; chart.nodes.len()];
    for (id, node) in chart.nodes.iter().enumerate() {
        if let Some(parent) = node.parent.filter(|_| figure.nodes[id].kind != Kind::Choice) {
            first_children[parent].get_or_insert(id);
        }
    }
    for (id, node) in chart.nodes.iter().enumerate() {
        let (mut from, mut targets) = (id, node.initial.clone());
        if !node.kind.is_history() {
            targets.retain(|&target| figure.lineage(target).skip(1).any(|it| it == id));
            if targets.is_empty() && node.kind != recording::Kind::Parallel {
                targets.extend(first_children[id]);
            }
            if !targets.is_empty() {
                from = figure.add(Kind::Dot, String::new(), Some(id));
            }
        }
        figure.arrows.extend(targets.into_iter().map(|to| Arrow { from, to, phrases: vec![] }));
    }
}

/// A stretch that is drawn. A choice has one to its point, and one from there for each outcome.
struct Leg<'a> {
    /// The transitions that go this way.
    transitions: Range<usize>,
    from: NodeId,
    targets: &'a [NodeId],
    clauses: Vec<String>,
}

/// In written order.
fn legs(chart: &Chart) -> Vec<Leg<'_>> {
    let mut legs = Vec::new();
    for (index, it) in chart.transitions.iter().enumerate().filter(|(_, it)| it.arm.is_none()) {
        let (from, targets, clauses) = (it.source, &it.targets, it.clauses.clone());
        legs.push(Leg { transitions: index..index + 1, from, targets, clauses });
    }
    for Choice { point, outcomes } in &chart.choices {
        let head = &chart.transitions[outcomes.start];
        let (targets, clauses) = (std::slice::from_ref(point), head.clauses.clone());
        legs.push(Leg { transitions: outcomes.clone(), from: head.source, targets, clauses });
        for index in outcomes.clone() {
            let outcome = &chart.transitions[index];
            let mut clauses = Vec::from_iter(outcome.arm.as_ref().map(|arm| arm.answer.clone()));
            clauses.extend(outcome.targets.is_empty().then(|| "(stays)".to_owned()));
            let targets = &outcome.targets;
            legs.push(Leg { transitions: index..index + 1, from: *point, targets, clauses });
        }
    }
    legs.sort_by_key(|leg| leg.transitions.start);
    legs
}
