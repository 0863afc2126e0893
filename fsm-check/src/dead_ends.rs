//! `dead_end`.

use super::event_set::EventSet;
use super::report::{Report, list, mildest, state_name};
use super::{Facts, Rests};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, Kind, StateId, TransitionId, Trigger, unraw};
use fsm_chart::configuration::Configuration;
use fsm_chart::lint::{Level, Lint};

/// Reports the places that cannot be left. A transition that `is_blocked` counts as a way out,
/// since it is the mistake. A `catch` counts in the leaves that `can_catch`.
pub(super) fn report(
    rests: &Rests,
    is_blocked: impl Fn(TransitionId) -> bool,
    can_catch: &[bool],
    report: &mut Report,
) {
    let chart = rests.facts.chart;
    let leaves = chart.state_ids().filter(|&state| chart[state].is_leaf());
    if !report.is_on(Lint::DeadEnd) || leaves.count() < 2 {
        return;
    }
    // Whether a state may be active with no way out from any leaf inside it.
    let mut may_stick = stuck_leaves(rests, is_blocked, can_catch);
    for state in chart.state_ids().rev().filter(|&state| !chart[state].is_leaf()) {
        let mut children = chart[state].children.iter().map(|child| may_stick[child.0]);
        may_stick[state.0] = match chart[state].kind {
            Kind::Parallel => children.all(|it| it),
            _ => children.any(|it| it),
        };
    }

    let mut has_regions_to_search = false;
    let mut unvisited = vec![StateId::ROOT];
    while let Some(state) = unvisited.pop() {
        if !may_stick[state.0] {
            continue;
        } else if chart[state].is_leaf() {
            add(chart, state, &[state], report);
        } else if chart[state].kind == Kind::Parallel {
            has_regions_to_search = true;
        } else {
            unvisited.extend(chart[state].children.iter().rev());
        }
    }
    if has_regions_to_search {
        search_regions(rests, &may_stick, report);
    }
}

/// For each leaf, whether it may have no way out. That is certain unless it lies in a region.
fn stuck_leaves(
    rests: &Rests,
    is_blocked: impl Fn(TransitionId) -> bool,
    can_catch: &[bool],
) -> Vec<bool> {
    let Facts { chart, plan, handlers, .. } = rests.facts;
    // For each state, the events that lead somewhere from there, and whether anything else does.
    let mut moving_events: Vec<EventSet> = Vec::new();
    let mut is_left: Vec<bool> = Vec::new();
    // For each state, its ways out that apply to some of its leaves only.
    let mut partial = vec![Vec::new(); chart.states.len()];
    for state in &chart.states {
        let (mut moving, mut caught) = (handlers.none.clone(), handlers.none.clone());
        let mut leaves = state.parent.is_some_and(|parent| is_left[parent.0]);
        for &it in &state.transitions {
            let transition = &chart[it];
            if transition.targets.is_empty() {
                handlers.add_caught(transition, &mut caught);
                continue;
            }
            match transition.trigger {
                Trigger::Catch(_) => partial[transition.source.0].push(it),
                _ if is_blocked(it) => leaves = true,
                Trigger::On(_) => handlers.add_matched(transition, &mut moving),
                Trigger::Done => partial[transition.source.0].push(it),
                _ if plan[it].rests_in.is_some() => partial[transition.source.0].push(it),
                _ => leaves = true,
            }
        }
        if let Some(parent) = state.parent {
            moving.add(&moving_events[parent.0].clone().without(&caught));
        }
        moving_events.push(moving);
        is_left.push(leaves);
    }

    let is_stuck = |leaf: StateId| {
        let may_be_active = |&target: &StateId| chart.can_coexist(target, leaf);
        let applies = |&it: &TransitionId| match &plan[it].rests_in {
            Some(targets) => !targets.iter().all(may_be_active),
            None if matches!(chart[it].trigger, Trigger::Catch(_)) => can_catch[leaf.0],
            None => chart[leaf].kind == Kind::Final && chart[leaf].parent == Some(chart[it].source),
        };
        // A child machine may well go on moving for ever.
        chart[leaf].is_leaf()
            && chart[leaf].run.is_none()
            && rests.can_rest[leaf.0]
            && !is_left[leaf.0]
            && moving_events[leaf.0].is_empty()
            && !chart.lineage(leaf).flat_map(|state| &partial[state.0]).any(applies)
    };
    chart.state_ids().map(is_stuck).collect()
}

/// Each region can stop, but only a search tells whether they can all be stopped at once.
fn search_regions(rests: &Rests, may_stick: &[bool], report: &mut Report) {
    let chart = rests.facts.chart;
    let mut is_reported = vec![false; chart.states.len()];
    for configuration in rests.combinations() {
        let leaves: Vec<_> = configuration.leaves(chart).collect();
        let is_stuck = leaves.iter().all(|leaf| may_stick[leaf.0])
            && configuration.active().any(|state| chart[state].kind == Kind::Parallel)
            && !has_joint_way_out(rests.facts, configuration);
        // A leaf that is a region, or final, was never meant to be left.
        let is_suspect = |&&leaf: &&StateId| {
            chart[leaf].kind != Kind::Final
                && chart[leaf].parent.is_some_and(|it| chart[it].kind != Kind::Parallel)
        };
        let blamed = *leaves.iter().find(is_suspect).unwrap_or(&leaves[0]);
        if is_stuck && !is_reported[blamed.0] {
            is_reported[blamed.0] = add(chart, blamed, &leaves, report);
        }
    }
}

/// Whether a transition applies that depends on several regions.
fn has_joint_way_out(facts: &Facts, configuration: &Configuration) -> bool {
    let Facts { chart, plan, .. } = *facts;
    let mut transitions = configuration.active().flat_map(|state| &chart[state].transitions);
    transitions.any(|&it| match chart[it].trigger {
        _ if chart[it].targets.is_empty() => false,
        Trigger::Done => configuration.is_done(chart, chart[it].source),
        _ => plan[it].rests_in.is_some() && !configuration.is_already_there(plan, it),
    })
}

/// Reports a dead end at one of its leaves, and tells whether it was shown.
fn add(chart: &Chart, blamed: StateId, leaves: &[StateId], report: &mut Report) -> bool {
    let name = unraw(&chart[blamed].name);
    let state = &chart[blamed];
    let others = leaves.iter().filter(|&&leaf| leaf != blamed);
    let message = match list(others.map(|&leaf| state_name(chart, leaf))) {
        others if others.is_empty() => format!("`{name}` is a dead end"),
        others => format!("`{name}` is a dead end, together with {others}"),
    };
    let help = match state.parent {
        Some(parent) if state.kind == Kind::Final => {
            let is_parallel = |&state: &StateId| chart[state].kind == Kind::Parallel;
            let outer = chart.lineage(parent).skip(1).take_while(is_parallel).last();
            format!("add `done => ..;` to {}", state_name(chart, outer.unwrap_or(parent)))
        }
        Some(StateId::ROOT) => format!("add a way out, or write `final state {name}`"),
        _ => "add a way out, or lead to a top-level `final state` instead".to_owned(),
    };
    let finding = Diagnostic::error(state.name.span(), message)
        .note("the machine is not finished there, yet no transition with a target applies")
        .help(help);
    let level = mildest(leaves.iter().map(|&leaf| report.level_in(Lint::DeadEnd, leaf)));
    report.add(Lint::DeadEnd, level, finding);
    level != Level::Allow
}
