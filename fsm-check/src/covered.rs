//! The payload patterns that earlier ones of the same state leave nothing for.

use super::report::{Report, list, state_name, trigger_text};
use super::values::{Reader, Values};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, EventId, Pattern, StateId, TransitionId};
use fsm_chart::lint::{Level, Lint};

/// What a pattern without a guard takes.
struct Haul {
    event: EventId,
    values: Values,
    head: TransitionId,
}

/// A transition with patterns that are covered.
struct Loss<'a> {
    head: TransitionId,
    covered: Vec<&'a Pattern>,
    /// The transitions that cover them.
    rivals: Vec<TransitionId>,
}

/// Reports those that are `is_faultless` otherwise. Tells of each transition whether all of it is
/// covered.
pub(super) fn report(
    chart: &Chart,
    is_faultless: &dyn Fn(TransitionId) -> bool,
    report: &mut Report,
) -> Vec<bool> {
    let mut is_covered = vec![false; chart.transitions.len()];
    for state in chart.state_ids() {
        let mut patterns = chart.heads(state).flat_map(|it| chart[it].trigger.patterns());
        if patterns.all(|pattern| pattern.scan.is_irrefutable) {
            continue;
        }
        for Loss { head, covered, rivals } in losses(chart, state) {
            is_covered[head.0] = covered.len() == chart[head].trigger.patterns().len();
            if is_faultless(head) {
                let lint = Lint::UnreachableTransition;
                let level = report.level_on_whole(lint, head, Level::Warn);
                report.advise(lint, level, explain(chart, head, &covered, &rivals));
            }
        }
    }
    is_covered
}

fn losses(chart: &Chart, state: StateId) -> Vec<Loss<'_>> {
    let (mut reader, mut hauls, mut losses) = (Reader::default(), Vec::<Haul>::new(), Vec::new());
    for head in chart.heads(state) {
        let (mut covered, mut rivals) = (Vec::new(), Vec::new());
        for pattern in chart[head].trigger.patterns() {
            let Some((event, _)) = pattern.variant else { continue };
            let values = pattern.payload.as_ref().map_or_else(Values::all, |it| reader.payload(it));
            let (mut left, mut takers) = (values.clone(), Vec::new());
            for haul in hauls.iter().filter(|it| it.event == event) {
                if left.and(&haul.values).is_some_and(|common| !common.is_empty()) {
                    left = left.without(&haul.values).unwrap_or(left);
                    takers.push(haul.head);
                }
            }
            if left.is_empty() {
                covered.push(pattern);
                rivals.append(&mut takers);
            } else if !chart[head].is_guarded() {
                hauls.push(Haul { event, values, head });
            }
        }
        if !covered.is_empty() {
            rivals.dedup();
            losses.push(Loss { head, covered, rivals });
        }
    }
    losses
}

fn explain(
    chart: &Chart,
    head: TransitionId,
    covered: &[&Pattern],
    rivals: &[TransitionId],
) -> Diagnostic {
    let (trigger, state) = (trigger_text(chart, head), state_name(chart, chart[head].source));
    let finding = match &covered[0].variant {
        Some((_, name)) if covered.len() < chart[head].trigger.patterns().len() => {
            let message = format!("the pattern `{}` in {state} is unreachable", covered[0].text());
            Diagnostic::error(name.span(), message)
        }
        _ => {
            let message =
                format!("`{trigger}` in {state} is never taken: its pattern is unreachable");
            Diagnostic::error(chart[head].span, message)
        }
    };
    let rivals = list(rivals.iter().map(|&it| format!("`{}`", trigger_text(chart, it))));
    finding
        .note(format!("all that it matches is taken earlier, with no guard, by {rivals}"))
        .help("move this one up, narrow the earlier pattern, or remove this one")
}
