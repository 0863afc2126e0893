//! `duplicate_transition`.

use super::report::{Report, state_name, trigger_text};
use super::{Facts, timers};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, Delay, Pattern, Transition, TransitionId, Trigger};
use fsm_chart::lint::Lint;
use fsm_chart::sorted;
use std::collections::HashMap;

/// For each transition, the earlier one of its state that it repeats. A choice counts once, at its
/// head.
pub(super) fn twins(facts: &Facts) -> Vec<Option<TransitionId>> {
    let chart = facts.chart;
    let mut twins = vec![None; chart.transitions.len()];
    for state in chart.state_ids().filter(|&state| chart[state].transitions.len() > 1) {
        // Tokens are dear to print, so only transitions that look alike are compared in full.
        let looks = |&it: &TransitionId| outline(&chart[it]);
        let transitions = sorted(chart.heads(state).collect(), looks);
        for alike in transitions.chunk_by(|a, b| looks(a) == looks(b)).filter(|it| it.len() > 1) {
            let mut seen: HashMap<_, Vec<TransitionId>> = HashMap::new();
            for &later in alike {
                let earlier = seen.entry(wording(&chart[later])).or_default();
                twins[later.0] = earlier.iter().copied().find(|&it| repeats(facts, it, later));
                if twins[later.0].is_none() {
                    // Of those that may not move, only the last is compared with what follows.
                    earlier.retain(|&it| {
                        chart.outcomes(it).all(|it| moves(chart, it)) && !may_lapse(facts, it)
                    });
                    let is_apart = |&it: &TransitionId| !always_conflict(facts, it, later);
                    if earlier.iter().all(is_apart) {
                        earlier.push(later);
                    }
                }
            }
        }
    }
    twins
}

/// A number that transitions with the same trigger and guard share, and few others.
fn outline(transition: &Transition) -> usize {
    let literal = |delay: &Delay| match delay {
        Delay::Literal { nanos, .. } => *nanos,
        Delay::Computed(_) => u64::MAX,
    };
    let greatest = |patterns: &[Pattern]| {
        let mut greatest = 0;
        for pattern in patterns {
            if let Some((event, _)) = pattern.variant {
                greatest = greatest.max(event.0 as u64 + 1);
            }
        }
        greatest
    };
    let (kind, subject) = match &transition.trigger {
        Trigger::On(patterns) if transition.is_forward => (9, greatest(patterns)),
        Trigger::On(patterns) => (0, greatest(patterns)),
        Trigger::Defer(patterns, _) => (1, greatest(patterns)),
        Trigger::After(delay) => (2, literal(delay)),
        Trigger::Every(delay) => (3, literal(delay)),
        Trigger::When(_) => (4, 0),
        Trigger::Always => (5, 0),
        Trigger::Done => (6, 0),
        Trigger::Goto => (7, 0),
        Trigger::Catch(_) => (8, 0),
        Trigger::Await(_) => (10, 0),
    };
    (subject << 5 | kind << 1 | u64::from(transition.guard.is_some())) as usize
}

/// The trigger and guard, whatever the order of alternatives or the unit of a literal duration.
fn wording(transition: &Transition) -> (Vec<String>, Option<String>, Option<String>) {
    let mut subjects: Vec<_> = match transition.trigger {
        Trigger::Goto => transition.targets.iter().map(|it| format!("{:?}", it.node)).collect(),
        Trigger::Catch(_) | Trigger::Await(_) => vec![transition.patterns_text()],
        _ => transition.trigger.patterns().iter().map(Pattern::text).collect(),
    };
    subjects.sort();
    let delay = transition.trigger.delay().map(|delay| match delay {
        Delay::Literal { nanos, .. } => format!("{nanos}ns"),
        Delay::Computed(_) => delay.text(),
    });
    (subjects, delay, transition.guard_text())
}

/// Timers and `when`s without a target all run, so two of those are no mistake. Nor are two timers
/// that lead into different regions.
fn repeats(facts: &Facts, earlier: TransitionId, later: TransitionId) -> bool {
    let Facts { chart, plan, .. } = *facts;
    let may_move = |head| chart.outcomes(head).any(|it| moves(chart, it));
    let must_move = |head| chart.outcomes(head).all(|it| moves(chart, it));
    match chart[earlier].trigger {
        Trigger::On(_) | Trigger::Defer(..) | Trigger::Done | Trigger::Goto | Trigger::Catch(_) => {
            true
        }
        Trigger::Always => may_move(earlier) || may_move(later),
        // Two futures that are written alike may yet finish at different times.
        Trigger::Await(_) => false,
        _ if may_lapse(facts, earlier) => false,
        Trigger::When(_) => must_move(earlier),
        Trigger::After(_) | Trigger::Every(_) => {
            always_conflict(facts, earlier, later) && !chart[later].is_reset
                || chart.outcomes(earlier).all(|it| plan[it].exits(chart, chart[it].source))
        }
    }
}

/// Whether the second is sure to exit what the first has entered.
fn always_conflict(&Facts { chart, plan, .. }: &Facts, a: TransitionId, b: TransitionId) -> bool {
    chart.outcomes(a).all(|a| chart.outcomes(b).all(|b| plan.conflict(chart, a, b)))
}

fn moves(chart: &Chart, outcome: TransitionId) -> bool {
    !chart[outcome].targets.is_empty()
}

/// Whether its time can go by with its state's timers still there, so that a second timer of that
/// length has a use.
fn may_lapse(&Facts { chart, plan, .. }: &Facts, head: TransitionId) -> bool {
    let timer = &chart[head];
    timer.trigger.delay().is_some()
        && (timer.is_reset
            || timer.may_fail_early()
            || timers::may_put_aside(chart, plan, head, timer.source))
}

pub(super) fn report(chart: &Chart, twins: &[Option<TransitionId>], report: &mut Report) {
    for (later, twin) in chart.transition_ids().zip(twins) {
        let Some(earlier) = *twin else { continue };
        let trigger = trigger_text(chart, later);
        let state = state_name(chart, chart[later].source);
        let help = match chart[later].trigger {
            Trigger::Goto => "remove one of the two",
            _ => "remove one of the two, or tell them apart with a guard",
        };
        let message = format!("duplicate transition: {state} already has `{trigger}`");
        let finding = Diagnostic::error(chart[later].span, message)
            .label(chart[earlier].span, format!("the first `{trigger}` of {state} is here"))
            .help(help);
        let lint = Lint::DuplicateTransition;
        report.add(lint, report.level_on_whole(lint, later, lint.default_level()), finding);
    }
}
