//! The states whose only way out is an `after` that can be spent without leaving them.

use super::report::{Report, mildest, state_name, trigger_text};
use super::{Facts, Rests};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, Delay, Kind, StateId, TransitionId, Trigger};
use fsm_chart::lint::{Level, Lint};

/// A transition that is not `is_faultless` counts as a way out, since it is the mistake.
pub(super) fn report(
    rests: &Rests,
    is_faultless: &dyn Fn(TransitionId) -> bool,
    report: &mut Report,
) {
    let Facts { chart, plan, .. } = *rests.facts;
    let is_doubtful = |it: TransitionId| is_faultless(it) && may_lapse(chart, it);
    let mut is_seen = vec![false; chart.states.len()];
    for timer in chart.transition_ids().filter(|&it| chart.is_head(it) && is_doubtful(it)) {
        for state in chart.subtree(chart[timer].source) {
            let leaves = |it: TransitionId| {
                plan[it].exits(chart, state)
                    && !chart[it].targets.iter().any(|it| chart.holds(state, chart.anchor(it.node)))
            };
            if is_seen[state.0] || !chart.outcomes(timer).any(leaves) {
                continue;
            }
            is_seen[state.0] = true;
            let mut leaves = chart.subtree(state).filter(|&it| chart[it].is_leaf());
            // A child machine may well go on moving for ever.
            if leaves.any(|it| rests.can_rest[it.0] && chart[it].run.is_none())
                && ways_out(rests.facts, state).all(|it| is_doubtful(chart[it].head))
            {
                chart.subtree(state).for_each(|inner| is_seen[inner.0] = true);
                let on_timer = report.level_on_whole(Lint::DeadEnd, timer, Level::Warn);
                let level = mildest([report.level_in(Lint::DeadEnd, state), on_timer].into_iter());
                report.advise(Lint::DeadEnd, level, explain(chart, state, timer));
            }
        }
    }
}

/// Whether an `after` can be spent with nothing exited, and not come again.
fn may_lapse(chart: &Chart, head: TransitionId) -> bool {
    let timer = &chart[head];
    let is_partner = |it: TransitionId| are_partners(chart, head, it);
    matches!(timer.trigger, Trigger::After(_))
        && !timer.is_reset
        && (timer.guard.is_some() && !chart.heads(timer.source).any(is_partner)
            || timer.may_fail_early()
            || chart.outcomes(head).any(|it| chart[it].targets.is_empty()))
}

/// Whether two `after`s are due together, and so may have guards that leave nothing out between
/// them.
pub(super) fn are_partners(chart: &Chart, a: TransitionId, b: TransitionId) -> bool {
    let (Trigger::After(first), Trigger::After(second)) = (&chart[a].trigger, &chart[b].trigger)
    else {
        return false;
    };
    a != b
        && chart[a].source == chart[b].source
        && chart[a].guard.is_some()
        && chart[b].guard.is_some()
        && match (first, second) {
            (Delay::Literal { nanos: a, .. }, Delay::Literal { nanos: b, .. }) => a == b,
            _ => first.text() == second.text(),
        }
}

/// The transitions that can exit a state.
fn ways_out<'a>(facts: &'a Facts, state: StateId) -> impl Iterator<Item = TransitionId> + 'a {
    let Facts { chart, plan, .. } = *facts;
    let whole = chart.lineage(state).filter(|&it| chart[it].kind == Kind::Parallel).last();
    let top = whole.unwrap_or(state);
    let sources = chart.lineage(top).skip(1).chain(chart.subtree(top));
    let sources = sources.filter(move |&it| chart.can_coexist(it, state));
    sources.flat_map(move |it| &chart[it].transitions).copied().filter(move |&it| {
        // A parent is not done while another child than a final one is active.
        let source = chart[it].source;
        let child = chart.child_toward(source, state).filter(|_| chart[source].kind == Kind::Plain);
        let is_early = matches!(chart[it].trigger, Trigger::Done)
            && child.is_some_and(|child| chart[child].kind != Kind::Final);
        plan[it].exits(chart, state) && !is_early
    })
}

fn explain(chart: &Chart, state: StateId, timer: TransitionId) -> Diagnostic {
    let (reason, help) = match &chart[timer] {
        it if it.guard.is_some() && !it.may_fail_early() => (
            "its guard is false",
            "use `every` to ask again, or `when .. for`, or add another way out",
        ),
        it if it.may_fail_early() => (
            match (&it.work.statements, &it.guard) {
                (Some(code), _) if code.flow.may_fail => "its `try` fails with an error",
                (_, Some(code)) if code.flow.may_fail => "its guard fails with an error",
                _ => "its choice fails with an error",
            },
            "use `every` to try again, or add a `catch` with a target",
        ),
        _ => (
            "it takes an arm with no target",
            "use `every` to choose again, or give each arm a target",
        ),
    };
    let (name, trigger) = (state_name(chart, state), trigger_text(chart, timer));
    let message = format!("{name} can become a dead end: its only way out is `{trigger}`");
    Diagnostic::error(chart[state].name.span(), message)
        .note(format!("if {reason}, the timer is spent and does not come again"))
        .help(help)
}
