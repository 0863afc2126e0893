//! `assert can_reach`: from every rest that a path leads to, the player can force one that meets
//! the condition.

use super::condition::{alternatives, conjuncts, names_many_regions, states, value};
use super::{Breach, Finding, Verdict, is_forced, refine};
use crate::explore::{
    Graph, Meter, NodeId, Order, Outlook, Pin, Place, Rules, Search, View, Zones, solve,
};
use fsm_chart::chart::Condition;

/// One part of the way to a condition.
#[derive(Clone, Copy)]
struct Leg<'a> {
    goal: &'a Condition,
    /// It starts only where these hold, and has to keep them so.
    given: &'a [&'a Condition],
    /// Whether it may finish the machine, since nothing is to follow.
    is_last: bool,
}

impl<'a> Leg<'a> {
    fn only(goal: &'a Condition) -> Self {
        Self { goal, given: &[], is_last: true }
    }
}

pub(super) fn decide(rules: &Rules, condition: &Condition, meter: &Meter) -> Verdict {
    let chart = rules.facts.chart;
    if alternatives(chart, &Condition::Not(Box::new(condition.clone()))).is_empty() {
        return Verdict::True;
    }
    if names_many_regions(chart, condition) {
        if let Some(verdict) = meter.lend(|part| decide_in_parts(rules, condition, part)) {
            return verdict;
        }
    }
    decide_leg(rules, Leg::only(condition), meter)
}

/// Tries one alternative alone, and one part after another by ways that leave the earlier parts as
/// they are. That tries a single order of the regions' moves, so it costs their sum and not their
/// product.
fn decide_in_parts(rules: &Rules, condition: &Condition, meter: &Meter) -> Option<Verdict> {
    let is_true = |verdict: Verdict| matches!(verdict, Verdict::True);
    for alternative in alternatives(rules.facts.chart, condition) {
        let parts = conjuncts(&alternative);
        for parts in [parts.clone(), parts.into_iter().rev().collect()] {
            let leg = |at: usize| Leg {
                goal: parts[at],
                given: &parts[..at],
                is_last: at + 1 == parts.len(),
            };
            if (0..parts.len()).all(|at| is_true(decide_leg(rules, leg(at), meter))) {
                return Some(Verdict::True);
            }
        }
    }
    // Where a part is out of reach, so is the whole.
    let parts = conjuncts(condition);
    let verdicts = parts.iter().map(|part| decide_leg(rules, Leg::only(part), meter));
    verdicts.take_while(|_| parts.len() > 1).find(|it| matches!(it, Verdict::False { .. }))
}

fn decide_leg(rules: &Rules, leg: Leg, meter: &Meter) -> Verdict {
    let chart = rules.facts.chart;
    let mut view = View { counts_deferred: true, ..View::least(chart) };
    states(leg.goal).into_iter().for_each(|state| view.show(chart, state));
    for condition in leg.given {
        let is_active = matches!(condition, Condition::In(_));
        view.pins.extend(states(condition).into_iter().map(|state| Pin { state, is_active }));
    }
    refine(rules, view, meter, &|graph| attempt(graph, leg))
}

fn attempt(graph: &mut Graph, Leg { goal, given, is_last }: Leg) -> Finding {
    let (model, meter) = (graph.model, graph.meter);
    let test =
        |condition: &Condition, place: &Place| value(condition, &|it| model.is_in(place, it));
    let is_met = |place: &Place| {
        test(goal, place) == Some(true)
            && (is_last || !place.configuration.is_finished(model.chart))
    };
    let mut search = Search::from_start(graph, Order::Shortest);
    while search.advance(graph).is_some() {}
    if meter.is_empty() {
        return Finding::Final(Verdict::TooLarge(Default::default()));
    }
    let reached = search.reached;
    let select = |graph: &Graph, counts: &dyn Fn(&Place) -> bool| -> Vec<Zones> {
        let zones = |node: NodeId| match graph.place(node) {
            Some(place) if counts(place) => reached[node.0].clone(),
            _ => Zones::default(),
        };
        graph.node_ids().map(zones).collect()
    };
    let rests = select(graph, &|place| {
        place.is_at_rest()
            && !place.configuration.is_finished(model.chart)
            && given.iter().all(|condition| test(condition, place) != Some(false))
    });
    let without = |all: Vec<Zones>, holes: &[Zones]| -> Vec<Zones> {
        all.into_iter().zip(holes).map(|(zones, holes)| zones.without(holes, meter)).collect()
    };

    let seen = select(graph, &|place| place.is_at_rest() && is_met(place));
    let sure = solve(graph, &reached, seen, Outlook::Surely);
    let unsure = without(rests, &sure);
    if unsure.iter().all(Zones::is_empty) {
        return Finding::Final(Verdict::True);
    }

    let met = select(graph, &|place| place.is_settled() && is_met(place));
    let only_passes =
        met.iter().all(Zones::is_empty) && !select(graph, &is_met).iter().all(Zones::is_empty);
    let cut_off = without(unsure.clone(), &solve(graph, &reached, met, Outlook::Possibly));
    let mut search = Search::from_start(graph, Order::Shortest);
    if !cut_off.iter().all(Zones::is_empty) {
        let witness = search.find(graph, &cut_off);
        let has_way_in_time =
            |node: NodeId| !reached[node.0].clone().without(&cut_off[node.0], meter).is_empty();
        let breach = match witness {
            _ if only_passes => Breach::OnlyPasses,
            Some(node) if has_way_in_time(node) => Breach::Untimely,
            _ => Breach::Plain,
        };
        let path = search.path(graph);
        let doubts = path.doubts.clone();
        let is_real = doubts.is_empty()
            || !doubts.iter().any(|it| it.is_removable()) && is_forced(graph, &reached, cut_off);
        return match is_real {
            true => Finding::Final(Verdict::False { path, breach }),
            false => Finding::open(path, doubts),
        };
    }

    // Some path leads on from every rest, so what is to blame lies on such a path, or on the one
    // there.
    let witness = search.find(graph, &unsure);
    let (path, mut doubts) = (search.path(graph), Vec::new());
    let zone =
        witness.and_then(|node| Some((node, search.zone().and(&unsure[node.0], meter).0.pop()?)));
    if let Some((node, zone)) = zone {
        let mut onward = Search::from(graph, node, zone);
        if onward.find(graph, &sure).is_some() {
            doubts = [onward.path(graph).doubts, onward.doubts_of_waiting(graph)].concat();
            if doubts.is_empty() {
                doubts = graph.doubts();
            }
        }
    }
    let doubt = doubts.last().copied();
    if !doubts.iter().any(|it| it.is_removable()) {
        doubts.clone_from(&path.doubts);
    }
    Finding::Doubtful(Verdict::Open { path, doubt }, doubts)
}
