//! The `catch` transitions that no error gets to.

use super::alternatives::{Alternatives, Taken};
use super::shadowing::Obstacle;
use fsm_chart::chart::{Chart, Kind, StateId, TransitionId, Trigger};

/// A state's `catch` transitions, one for each choice, with their patterns.
pub(super) fn of(chart: &Chart, state: StateId) -> Vec<(TransitionId, Alternatives)> {
    let catch = |it: TransitionId| match &chart[it].trigger {
        Trigger::Catch(pattern) => Some((it, Alternatives::of(pattern))),
        _ => None,
    };
    chart.heads(state).filter_map(catch).collect()
}

/// What stands in the way of each `catch`, given the states that an error can be `offered` in.
pub(super) fn obstacles(chart: &Chart, offered: &[bool]) -> Vec<(TransitionId, Obstacle)> {
    if chart.error.is_none() {
        return Vec::new();
    }
    let catches: Vec<_> = chart.state_ids().map(|state| of(chart, state)).collect();
    let takes_all: Vec<_> = catches.iter().map(|own| taken(chart, own).is_all).collect();
    let (is_passed_up, is_outrun) =
        (passed_up(chart, offered, &takes_all), outrun(chart, &takes_all));
    let mut obstacles = Vec::new();
    for (state, own) in catches.iter().enumerate() {
        let of_state = match () {
            () if !offered[state] => Some(Obstacle::NothingFails),
            () if is_outrun[state] => Some(Obstacle::FirstRegion),
            () if !is_passed_up[state] => Some(Obstacle::CaughtInside),
            () => None,
        };
        let mut earlier = Taken::default();
        for (catch, pattern) in own {
            let obstacle = earlier.covers(pattern).then_some(Obstacle::Behind).or(of_state);
            obstacles.extend(obstacle.map(|obstacle| (*catch, obstacle)));
            if chart[*catch].guard.is_none() {
                earlier.add(pattern);
            }
        }
    }
    obstacles
}

/// The unguarded `catch` of the same state with which all that this one matches is taken.
pub(super) fn rival(chart: &Chart, later: TransitionId) -> Option<TransitionId> {
    let own = of(chart, chart[later].source);
    let pattern = &own.iter().find(|it| it.0 == later)?.1;
    (0..own.len()).find(|&at| taken(chart, &own[..=at]).covers(pattern)).map(|at| own[at].0)
}

fn taken<'a>(chart: &Chart, catches: &'a [(TransitionId, Alternatives)]) -> Taken<'a> {
    let mut taken = Taken::default();
    catches.iter().filter(|it| chart[it.0].guard.is_none()).for_each(|it| taken.add(&it.1));
    taken
}

/// For each state, whether an error can climb to it. It climbs from the first region only.
fn passed_up(chart: &Chart, offered: &[bool], takes_all: &[bool]) -> Vec<bool> {
    let mut is_reached = offered.to_vec();
    for state in chart.state_ids().rev().filter(|&state| !chart[state].is_leaf()) {
        let count = if chart[state].kind == Kind::Parallel { 1 } else { usize::MAX };
        let mut children = chart[state].children.iter().take(count);
        is_reached[state.0] = children.any(|&child| {
            is_reached[child.0] && !takes_all[child.0] && !chart.is_top_level_final(child)
        });
    }
    is_reached
}

/// For each state, whether every error is taken before the turn of the region that it lies in.
fn outrun(chart: &Chart, takes_all: &[bool]) -> Vec<bool> {
    // Whether a state takes every error, itself or by what is active inside it.
    let mut is_tight = takes_all.to_vec();
    for state in chart.state_ids().rev().filter(|&state| !chart[state].is_leaf()) {
        let mut children = chart[state].children.iter().map(|child| is_tight[child.0]);
        is_tight[state.0] |= match chart[state].kind {
            Kind::Parallel => children.any(|it| it),
            _ => children.all(|it| it),
        };
    }
    let mut is_outrun = vec![false; chart.states.len()];
    for state in chart.state_ids() {
        let mut is_taken = is_outrun[state.0];
        for &child in &chart[state].children {
            is_outrun[child.0] = is_taken;
            is_taken |= chart[state].kind == Kind::Parallel
                && (is_tight[child.0] || chart.lineage(state).any(|outer| takes_all[outer.0]));
        }
    }
    is_outrun
}
