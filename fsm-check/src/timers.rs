//! Which timers always fall due before which.

use fsm_chart::Plan;
use fsm_chart::chart::{Chart, Delay, Node, StateId, Transition, TransitionId, Trigger};
use fsm_chart::plan::Cut;
use std::iter::successors;

/// Timers armed together fire in this order: by length, then as written.
pub(super) type Rank = (u64, TransitionId);

/// The rank of an `after` or `every` whose length is a literal. The outcomes of a choice share it.
pub(super) fn rank(chart: &Chart, timer: TransitionId) -> Option<Rank> {
    match chart[timer].trigger {
        Trigger::After(Delay::Literal { nanos, .. })
        | Trigger::Every(Delay::Literal { nanos, .. }) => Some((nanos, chart[timer].head)),
        _ => None,
    }
}

/// A state, then the enclosing states that are sure to be no younger. A timer of theirs is due no
/// later than one of the same length in the state.
pub(super) fn elders(chart: &Chart, state: StateId) -> impl Iterator<Item = StateId> {
    // What a history has kept is older than the parent that it comes back to.
    let parent = |&it: &StateId| chart[it].parent.filter(|&it| chart.keeping_history(it).is_none());
    successors(Some(state), parent)
}

/// Whether some outcome of a transition leaves a state's timers with a history, to carry on later.
pub(super) fn may_put_aside(
    chart: &Chart,
    plan: &Plan,
    head: TransitionId,
    state: StateId,
) -> bool {
    chart.keeper(state).is_some_and(|keeper| {
        let mut outcomes = chart.outcomes(head);
        outcomes
            .any(|it| plan[it].exits(chart, chart[keeper].parent) && !finishes(chart, &chart[it]))
    })
}

/// For each timer or `when .. for`, an unguarded timer that always exits its state first.
///
/// An error in the first stage of a timer's step is allowed for in the states where `errors_count`.
pub(super) fn beaten(
    chart: &Chart,
    plan: &Plan,
    errors_count: impl Fn(StateId) -> bool,
) -> Vec<Option<TransitionId>> {
    let mut beaten = vec![None; chart.transitions.len()];
    let is_sure = |&it: &TransitionId| {
        let timer = &chart[it];
        chart.is_head(it)
            && timer.guard.is_none()
            && !timer.is_reset
            && !(timer.may_fail_early() && errors_count(timer.source))
    };
    let mut limits = direct_limits(chart, plan, chart.transition_ids().filter(is_sure));
    lift_limits(chart, plan, &mut limits);
    for state in chart.state_ids() {
        let inherited = elders(chart, state).nth(1).and_then(|parent| limits[parent.0]);
        limits[state.0] = earlier(limits[state.0], inherited);
        let Some(limit) = limits[state.0] else { continue };
        for &slow in &chart[state].transitions {
            let is_late = match chart[slow].trigger {
                // Timers fire before `when` is polled.
                Trigger::When(Some(Delay::Literal { nanos, .. })) => limit.0 <= nanos,
                _ => rank(chart, slow).is_some_and(|rank| limit < rank),
            };
            beaten[slow.0] = is_late.then_some(limit.1);
        }
    }
    beaten
}

/// For each state, the first timer that ends every stay in it, among its own and each `every` that
/// replaces it. An `after` that leaves its own state active is spent, and beats nothing in a child
/// entered afterwards. Nor does a stay end if it is only put aside.
fn direct_limits(
    chart: &Chart,
    plan: &Plan,
    sure: impl Iterator<Item = TransitionId>,
) -> Vec<Option<Rank>> {
    let mut limits = vec![None; chart.states.len()];
    for timer in sure {
        let Some(rank) = rank(chart, timer) else { continue };
        let source = chart[timer].source;
        let ends = |state: StateId| {
            chart
                .outcomes(timer)
                .all(|it| plan[it].exits(chart, state) || finishes(chart, &chart[it]))
        };
        let drops = |state: StateId| {
            ages_with(chart, state, source) && !may_put_aside(chart, plan, timer, state)
        };
        if ends(source) {
            limits[source.0] = earlier(limits[source.0], drops(source).then_some(rank));
        } else if matches!(chart[timer].trigger, Trigger::Every(_)) {
            let cuts = chart.outcomes(timer).flat_map(|it| &plan[it].cuts);
            for top in cuts.flat_map(|cut| outermost_exits(chart, cut)) {
                if limits[top.0].is_none_or(|limit| rank < limit) && ends(*top) && drops(*top) {
                    limits[top.0] = Some(rank);
                }
            }
        }
    }
    limits
}

/// Gives a parent the limit of a region or only child that no transition exits without it. Such a
/// child is entered and exited just when the parent is, so nothing can restart its timers alone.
fn lift_limits(chart: &Chart, plan: &Plan, limits: &mut [Option<Rank>]) {
    let mut is_exited_alone = vec![false; chart.states.len()];
    let mut loses_its_child = vec![false; chart.states.len()];
    for cut in chart.transition_ids().flat_map(|it| &plan[it].cuts) {
        let marks = if cut.inclusive { &mut is_exited_alone } else { &mut loses_its_child };
        marks[cut.state.0] = true;
    }
    for child in chart.state_ids().rev().filter(|child| !is_exited_alone[child.0]) {
        let Some(parent) = chart[child].parent else { continue };
        if !loses_its_child[parent.0]
            && chart[parent].has_no_choice_of_child()
            && ages_with(chart, parent, child)
        {
            limits[parent.0] = earlier(limits[parent.0], limits[child.0]);
        }
    }
}

/// Whether no history can resume a state's timers while those of another start afresh.
fn ages_with(chart: &Chart, state: StateId, other: StateId) -> bool {
    chart.keeper(state).is_none_or(|keeper| chart.remembers(keeper, other))
}

/// The states that a cut exits, if active, while their parent stays.
fn outermost_exits<'a>(chart: &'a Chart, cut: &'a Cut) -> &'a [StateId] {
    if cut.inclusive { std::slice::from_ref(&cut.state) } else { &chart[cut.state].children }
}

fn earlier(a: Option<Rank>, b: Option<Rank>) -> Option<Rank> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.min(b)),
        _ => a.or(b),
    }
}

fn finishes(chart: &Chart, transition: &Transition) -> bool {
    transition
        .targets
        .iter()
        .any(|it| matches!(it.node, Node::State(state) if chart.is_top_level_final(state)))
}
