//! The states that a machine cannot settle in.

use super::Facts;
use fsm_chart::chart::{Chart, Kind, StateId, TransitionId, Trigger};

/// The outcomes of a state's `always` transitions, as far as the first of those without a guard. No
/// later one is tried.
pub(super) fn rules(chart: &Chart, state: StateId) -> Vec<TransitionId> {
    let mut rules = Vec::new();
    for rule in chart.heads(state) {
        if matches!(chart[rule].trigger, Trigger::Always) {
            rules.extend(chart.outcomes(rule));
            if chart[rule].guard.is_none() {
                break;
            }
        }
    }
    rules
}

/// For each leaf, the innermost unguarded `always` that its search for one cannot get past: that or
/// an earlier one is selected whenever the leaf is active, unless an error comes first.
pub(super) fn catchers(facts: &Facts) -> Vec<Option<TransitionId>> {
    let Facts { chart, plan, .. } = *facts;
    let mut catchers = vec![None; chart.states.len()];
    for state in chart.state_ids() {
        let rules = rules(chart, state);
        let Some(&last) = rules.last().filter(|&&last| chart[last].guard.is_none()) else {
            continue;
        };
        // A rule that is already there silences its state, for every leaf active beside its target.
        let mut may_rest = vec![false; chart[state].last.0 + 1 - state.0];
        let mut mark =
            |top: StateId| may_rest[top.0 - state.0..=chart[top].last.0 - state.0].fill(true);
        for &target in rules.iter().filter_map(|&rule| plan[rule].rests_in.as_ref()?.first()) {
            mark(target);
            for inner in chart.lineage(target).take_while(|&inner| inner != state) {
                let parent = chart[inner].parent.filter(|&it| chart[it].kind == Kind::Parallel);
                let regions = parent.iter().flat_map(|&parent| &chart[parent].children);
                regions.filter(|&&region| region != inner).for_each(|&region| mark(region));
            }
        }
        for leaf in chart.subtree(state) {
            let is_asked = chart[leaf].is_leaf() && !chart.is_top_level_final(leaf);
            if is_asked && !may_rest[leaf.0 - state.0] {
                catchers[leaf.0] = Some(chart[last].head);
            }
        }
    }
    catchers
}

/// For each state, an unguarded `always` that keeps the machine from settling while it is active.
pub(super) fn movers(
    chart: &Chart,
    catchers: &[Option<TransitionId>],
) -> Vec<Option<TransitionId>> {
    let mut movers = catchers.to_vec();
    if catchers.iter().all(Option::is_none) {
        return movers;
    }
    for state in chart.state_ids().rev().filter(|&state| !chart[state].is_leaf()) {
        let children = chart[state].children.iter().filter(|&&it| !chart.is_top_level_final(it));
        let mut of_children = children.map(|child| movers[child.0]);
        if chart[state].kind == Kind::Parallel || of_children.clone().all(|it| it.is_some()) {
            movers[state.0] = of_children.find_map(|mover| mover);
        }
    }
    for state in chart.state_ids() {
        movers[state.0] = movers[state.0].or(chart[state].parent.and_then(|it| movers[it.0]));
    }
    movers
}

/// The unguarded `done` of its parent, if that or an earlier one is sure to exit this final state.
pub(super) fn sure_done(facts: &Facts, leaf: StateId) -> Option<TransitionId> {
    let Facts { chart, plan, .. } = *facts;
    let is_nested_final = chart[leaf].kind == Kind::Final && !chart.is_top_level_final(leaf);
    let parent = chart[leaf].parent.filter(|_| is_nested_final)?;
    chart
        .heads(parent)
        .filter(|&it| matches!(chart[it].trigger, Trigger::Done))
        .take_while(|&it| chart.outcomes(it).all(|it| plan[it].exits(chart, leaf)))
        .find(|&it| chart[it].guard.is_none())
}

/// For each state, whether it may be active once an unfinished machine has settled.
pub(super) fn can_rest(facts: &Facts, catchers: &[Option<TransitionId>]) -> Vec<bool> {
    let chart = facts.chart;
    let movers = movers(chart, catchers);
    let can_rest = |state: StateId| {
        movers[state.0].is_none()
            && !chart.is_top_level_final(state)
            && sure_done(facts, state).is_none()
    };
    chart.state_ids().map(can_rest).collect()
}
