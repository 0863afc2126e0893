//! `assert never`: no path leads to a settled place that meets the condition.

use super::condition::{alternatives, conjuncts, names_many_regions, states, value};
use super::{Breach, Finding, Verdict, is_forced, refine};
use crate::explore::{Doubt, Graph, Meter, NodeId, Order, Place, Rules, Search, View, Zones};
use fsm_chart::chart::Condition;

/// Each alternative is a claim of its own, and may need far less of the machine than all together
/// do.
pub(super) fn decide(rules: &Rules, condition: &Condition, meter: &Meter) -> Verdict {
    let chart = rules.facts.chart;
    let mut worst = Verdict::True;
    for alternative in alternatives(chart, condition) {
        let mut view = View::least(chart);
        states(&alternative).into_iter().take(2).for_each(|state| view.show(chart, state));
        let search = |meter: &Meter, is_greedy| {
            refine(rules, view.clone(), meter, &|graph| attempt(graph, &alternative, is_greedy))
        };
        let verdict = match names_many_regions(chart, &alternative) {
            true => match meter.lend(|part| search(part, false)) {
                Verdict::TooLarge(_) => search(meter, true),
                verdict => verdict,
            },
            false => search(meter, false),
        };
        if gravity(&verdict) > gravity(&worst) {
            worst = verdict;
        }
        if meter.is_empty() {
            break;
        }
    }
    worst
}

/// Of two ways to break a claim, the shorter weighs more.
fn gravity(verdict: &Verdict) -> usize {
    match verdict {
        Verdict::True => 0,
        Verdict::Open { .. } => 1,
        Verdict::TooLarge(_) => 2,
        Verdict::False { path, .. } => {
            usize::MAX - path.steps.iter().filter(|step| step.0.cause.is_trigger()).count()
        }
    }
}

/// If it `is_greedy`, it moves one region after another into place, and may miss a shorter way.
fn attempt(graph: &mut Graph, condition: &Condition, is_greedy: bool) -> Finding {
    let model = graph.model;
    let is_met = |graph: &Graph, node: NodeId| match graph.place(node) {
        Some(place) if place.is_settled() => value(condition, &|it| model.is_in(place, it)),
        _ => Some(false),
    };
    let parts = conjuncts(condition);
    let lack = |place: &Place| {
        parts.iter().filter(|part| value(part, &|it| model.is_in(place, it)) == Some(false)).count()
    };
    let order = if is_greedy { Order::Closest(&lack) } else { Order::Shortest };
    let mut search = Search::from_start(graph, order);
    let witness = loop {
        match search.advance(graph) {
            None => return Finding::Final(Verdict::True),
            Some(node) if is_met(graph, node) != Some(false) => break node,
            Some(_) => {}
        }
    };
    let path = search.path(graph);
    let mut doubts = path.doubts.clone();
    if let (None, Some(place)) = (is_met(graph, witness), graph.place(witness)) {
        let unseen = states(condition).into_iter().find(|&it| model.is_in(place, it).is_none());
        doubts.extend(unseen.map(Doubt::Region));
    }
    if doubts.iter().any(|doubt| doubt.is_removable()) {
        return Finding::open(path, doubts);
    }
    if !doubts.is_empty() {
        // Whichever way fate turns, there may be some way to break the claim.
        while search.advance(graph).is_some() {}
        let broken = |node: NodeId| match is_met(graph, node) {
            Some(true) => search.reached[node.0].clone(),
            _ => Zones::default(),
        };
        if graph.meter.is_empty()
            || !is_forced(graph, &search.reached, graph.node_ids().map(broken).collect())
        {
            return Finding::open(path, doubts);
        }
    }
    Finding::Final(Verdict::False { path, breach: Breach::Plain })
}
