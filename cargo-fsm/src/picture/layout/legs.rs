//! A chart's transitions as the stretches that are drawn. A choice has one to its point, and one from
//! there for each outcome.

use crate::recording::{Chart, Choice, NodeId};
use std::ops::Range;

pub struct Leg<'a> {
    /// The transitions that go this way.
    pub transitions: Range<usize>,
    pub from: NodeId,
    pub targets: &'a [NodeId],
    pub clauses: Vec<String>,
}

/// In written order.
pub fn legs(chart: &Chart) -> Vec<Leg<'_>> {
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
