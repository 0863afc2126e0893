//! `restarted_await`.

use super::report::{Report, mildest, state_name, trigger_text};
use fsm_chart::chart::{Chart, TransitionId, Trigger};
use fsm_chart::lint::{Level, Lint};
use fsm_chart::{Diagnostic, Plan};

/// Reports, for each `await`, one transition after which its state is still waiting. An `every` comes
/// first, since a future that takes longer than its period never finishes.
pub(super) fn report(chart: &Chart, plan: &Plan, report: &mut Report) {
    let mut reported = Vec::new();
    for waiter in chart
        .transition_ids()
        .filter(|&it| chart.is_head(it) && chart[it].trigger.awaited().is_some())
    {
        let state = chart[waiter].source;
        let level = |it| {
            mildest([waiter, it].map(|it| report.level_on(Lint::RestartedAwait, it)).into_iter())
        };
        let culprits = chart.transition_ids().filter(|&it| {
            wakes_to_act(chart, it)
                && chart.can_coexist(chart[it].source, state)
                && !plan[it].exits(chart, state)
                && !finishes(chart, it)
                && level(it) != Level::Allow
        });
        let Some(culprit) =
            culprits.min_by_key(|&it| !matches!(chart[it].trigger, Trigger::Every(_)))
        else {
            continue;
        };
        if reported.contains(&chart[culprit].head) {
            continue;
        }
        reported.push(chart[culprit].head);
        let message = format!(
            "`{}` restarts `{}` in {}",
            trigger_text(chart, culprit),
            trigger_text(chart, waiter),
            state_name(chart, state)
        );
        let finding = Diagnostic::error(chart[culprit].span, message)
            .note("each step drops the futures, and a state that stays makes its own anew")
            .help("keep the future in a field; if it loses nothing by starting over, put `#[fsm(allow(restarted_await))]` on the `await`");
        let level = level(culprit);
        report.add(Lint::RestartedAwait, level, finding);
    }
}

/// Futures that are written side by side are plainly meant to race, so those do not count. Nor does what
/// only follows another step, or passes an event over.
fn wakes_to_act(chart: &Chart, id: TransitionId) -> bool {
    let transition = &chart[id];
    match transition.trigger {
        Trigger::After(_) | Trigger::Every(_) => true,
        Trigger::On(_) => {
            transition.block.is_some()
                || !transition.targets.is_empty()
                || !chart.work(id).is_empty()
        }
        _ => false,
    }
}

/// The body is never exited, but waits no more once the machine has finished.
fn finishes(chart: &Chart, id: TransitionId) -> bool {
    chart[id].targets.iter().any(|it| chart.is_top_level_final(chart.anchor(it.node)))
}
