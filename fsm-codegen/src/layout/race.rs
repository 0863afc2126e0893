//! Which futures a machine races when it waits.

use super::{is_await, of_kind, turn_of_child};
use fsm_chart::chart::{StateId, TransitionId, unraw};
use fsm_chart::{Chart, sorted};

/// The states whose child is async, and so may have an `await`.
pub fn async_runners(chart: &Chart) -> Vec<StateId> {
    chart
        .runners()
        .filter(|&it| chart[it].run.as_ref().is_some_and(|run| run.wait.is_some()))
        .collect()
}

/// Each `await`, and the [`turn_of_child`] of each async child, in written order. There are none in a
/// machine that nothing could ask to wait.
pub fn entrants(chart: &Chart) -> Vec<TransitionId> {
    let mut own = of_kind(chart, is_await);
    own.retain(|&id| chart.is_head(id));
    if own.is_empty() && (!can_be_asked(chart) || has_clashing_children(chart)) {
        return own;
    }
    let of_child = |state: StateId| {
        (
            chart[state].run.as_ref().map_or(0, |run| 2 * run.transitions_before),
            turn_of_child(chart, state),
        )
    };
    let mut all = Vec::from_iter(async_runners(chart).into_iter().map(of_child));
    all.extend(own.into_iter().map(|id| (2 * id.0 + 1, id)));
    sorted(all, |it| it.0).into_iter().map(|it| it.1).collect()
}

/// Whether a driver or a parent could ask it to wait.
pub fn can_be_asked(chart: &Chart) -> bool {
    chart.options.drive.or(chart.options.child).is_some()
}

/// Whether children that run at once are plainly lent the same thing, so that they cannot wait at once.
/// That is no mistake unless one of them has an `await`.
fn has_clashing_children(chart: &Chart) -> bool {
    let runners = async_runners(chart);
    runners.iter().any(|&first| {
        let context = chart.context.iter().filter(|it| it.is_mut_reference()).map(|it| &it.name);
        let fields =
            chart.lineage(first).skip(1).flat_map(|it| &chart[it].fields).map(|it| &it.name);
        let mut lent = Vec::from_iter(context.chain(fields).map(unraw));
        lent.retain(|name| chart[first].run.iter().any(|run| run.arguments.may_move(name)));
        let others = runners.iter().filter(|&&it| it != first && chart.can_coexist(it, first));
        others
            .flat_map(|&it| &chart[it].run)
            .any(|run| lent.iter().any(|it| run.arguments.mentions(it)))
    })
}
