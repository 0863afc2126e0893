//! What the user is told of a claim that is not proved.

use super::{Breach, Bulk, Verdict, condition};
use crate::explore::{Cause, Doubt, Path, Rules, Step};
use crate::lapses::are_partners;
use crate::report::{arm_text, list, state_name, trigger_text};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, Claim, ClaimKind, EventId, TransitionId, unraw};
use fsm_chart::code::text;
use fsm_chart::diagnostic::Severity;

const OPEN: &str = "can be neither proved nor refuted";

/// If it `is_lenient`, a search that is too large is never an error.
pub(super) fn explain(
    rules: &Rules,
    claim: &Claim,
    verdict: Verdict,
    is_lenient: bool,
) -> Option<Diagnostic> {
    let chart = rules.facts.chart;
    let word = if claim.kind == ClaimKind::Never { "never" } else { "can_reach" };
    let name = format!("the claim `{word} {}`", condition::text(chart, &claim.condition, 0));
    let (message, help, notes, severity) = match verdict {
        Verdict::True => return None,
        Verdict::False { path, .. } if rests_on_data(chart, &path) => {
            let reason = "it depends on whether the guards of two equal timers can both be false";
            let help = "make one timer of them, as in `after 1s => if ready { A } else { B }`";
            (format!("{OPEN}: {reason}"), help, trace(chart, &path), Severity::Warning)
        }
        Verdict::False { path, breach } => {
            let (outcome, help) = failure(chart, claim.kind, &path, breach);
            (format!("is false: {outcome}"), help, trace(chart, &path), Severity::Error)
        }
        Verdict::Open { path, doubt } => {
            let (reason, help) = obstacle(rules, doubt);
            let moment = moment(chart, &path);
            let risk = match claim.kind {
                ClaimKind::Never => format!("the machine may be there {moment}"),
                ClaimKind::CanReach => format!("{moment}, there may be no way there"),
            };
            let notes = [vec![risk], trace(chart, &path)].concat();
            (format!("{OPEN}: {reason}"), help, notes, Severity::Warning)
        }
        Verdict::TooLarge(bulk) => {
            let (parts, help) = excess(chart, &bulk);
            // Timers and queues can be large in a machine of a few states, which has to go on
            // compiling.
            let is_of_states = bulk.timers.is_empty() && !bulk.has_deferred && !bulk.has_raised;
            let severity =
                if is_of_states && !is_lenient { Severity::Error } else { Severity::Warning };
            let note = "the search has left out all that it found the claim not to depend on";
            let message = format!("cannot be proved: too many combinations of {parts}");
            (message, help, vec![note.to_owned()], severity)
        }
    };
    let finding = Diagnostic::error(claim.span, format!("{name} {message}")).help(help);
    Some(Diagnostic { severity, notes, ..finding })
}

/// Whether a way needs two guards to fail at one instant that ask about the same variable, as
/// `ready` and `!ready` do. A proof cannot rest on that, but a machine that does is not to be
/// refused.
fn rests_on_data(chart: &Chart, path: &Path) -> bool {
    let share_a_variable = |a: TransitionId, b: TransitionId| {
        let fields = chart.lineage(chart[a].source).flat_map(|state| &chart[state].fields);
        let mut names = chart.context.iter().map(|it| &it.name).chain(fields.map(|it| &it.name));
        names.any(|name| {
            [a, b].iter().flat_map(|&it| &chart[it].guard).all(|guard| guard.mentions(&unraw(name)))
        })
    };
    path.steps.windows(2).any(|pair| match (pair[0].0.cause, pair[1].0.cause) {
        (Cause::Lapsed(a), Cause::Lapsed(b)) => are_partners(chart, a, b) && share_a_variable(a, b),
        _ => false,
    })
}

/// How a claim is broken, and the remedy.
fn failure(chart: &Chart, kind: ClaimKind, path: &Path, breach: Breach) -> (String, &'static str) {
    let moment = moment(chart, path);
    if kind == ClaimKind::Never {
        let help =
            "guard one of these steps with `is_in!`, or leave the state at once with `always`";
        return (format!("the machine can be there {moment}"), help);
    }
    let help = match path.steps.last().map(|step| step.0.cause) {
        _ if breach == Breach::OnlyPasses => {
            "the machine only passes through it; name a state that it settles in"
        }
        Some(Cause::Lapsed(_)) => {
            "an `after` does not come again; use `every`, or add another way out"
        }
        _ if path.doubts.is_empty() && path.steps.iter().any(|step| step.1.has_clocks()) => {
            "the timers may leave no room for a way; change their lengths, or add a transition"
        }
        _ => "add a transition that leads back, or end in a top-level `final state`",
    };
    let timing = if breach == Breach::Untimely { " if too much time has passed" } else { "" };
    (format!("{moment}, no way leads there{timing}"), help)
}

/// What keeps a claim from being decided, and the remedy.
fn obstacle(rules: &Rules, doubt: Option<Doubt>) -> (String, &'static str) {
    let chart = rules.facts.chart;
    let (subject, help) = match doubt {
        Some(Doubt::Duration(timer)) => (
            format!("the computed duration of {}", placed(chart, timer)),
            "write the duration as a literal, or make the claim hold whichever timer is first",
        ),
        Some(Doubt::Resumed(timer)) => (
            format!("the time that {} has left when its history resumes it", placed(chart, timer)),
            "make the claim hold whichever timer is first, or take `keep` off the history",
        ),
        Some(Doubt::Call(site)) => {
            let (call, state) = rules.sites[site];
            let name = if call.label().is_some() { "reset" } else { "raise" };
            let call = format!("`{name}!({})`", text(&call.arguments));
            (
                format!("the conditional {call} in {}", state_name(chart, state)),
                "make it a plain statement of a block that cannot end early, and move any \
                 condition into a guard",
            )
        }
        Some(Doubt::Payload(event)) => (
            format!("the payload of a raised or deferred `{}`", event_name(chart, event)),
            "raise it with a literal payload, or give each case an event of its own",
        ),
        Some(Doubt::Expiry(defer)) => (
            format!("whether an event kept by {} has expired", placed(chart, defer)),
            "make the claim hold either way, or take the `for` off",
        ),
        _ => {
            let reason = "the machine gets there only in the middle of an `update`, and moves on";
            return (reason.to_owned(), "name a state that it is in when a call returns");
        }
    };
    (format!("it depends on {subject}"), help)
}

/// What was too large, and the remedy.
fn excess(chart: &Chart, bulk: &Bulk) -> (String, &'static str) {
    let (mut parts, mut help) = (Vec::new(), "split the machine, or claim less at a time");
    let mut add = |is_large: bool, part: String, remedy: &'static str| {
        if is_large {
            parts.push(part);
            help = remedy;
        }
    };
    let regions = list(bulk.regions.iter().map(|&it| state_name(chart, it)));
    let remedy = "name fewer regions in the claim, or have fewer of them depend on each other";
    add(bulk.regions.len() > 1, format!("the regions {regions}"), remedy);
    let histories = list(bulk.histories.iter().map(|&it| format!("`{}`", unraw(&chart[it].name))));
    let remedy = "make the claim hold whatever these histories remember, or use fewer";
    add(!bulk.histories.is_empty(), format!("the histories {histories}"), remedy);
    let remedy = "raise fewer events at a time, or fewer of them under a condition";
    add(bulk.has_raised, "the raised events".to_owned(), remedy);
    let remedy = "defer fewer kinds of event, or make `queue` smaller";
    add(bulk.has_deferred, "the deferred events".to_owned(), remedy);
    let timers = list(bulk.timers.iter().map(|&it| placed(chart, it)));
    let remedy =
        "make the claim hold whichever of these timers is first, or bring their lengths closer";
    add(!bulk.timers.is_empty(), format!("the timers {timers}"), remedy);
    if parts.is_empty() {
        parts.push("the states and their guards".to_owned());
    }
    (parts.join("; and of "), help)
}

/// Such as "`after 3s` in `Open`".
fn placed(chart: &Chart, transition: TransitionId) -> String {
    let state = state_name(chart, chart[transition].source);
    format!("`{}` in {state}", trigger_text(chart, transition))
}

/// Such as "following `Pull`, `Reload`".
fn moment(chart: &Chart, path: &Path) -> String {
    let steps = path.steps.iter().map(|step| step.0).filter(|it| it.cause.is_trigger());
    let triggers: Vec<_> = steps.map(|it| step_text(chart, it, "")).collect();
    match triggers.is_empty() {
        true => "right from the start".to_owned(),
        false => format!("following {}", triggers.join(", ")),
    }
}

/// A line for each step of the way, or for the last few of a long one.
fn trace(chart: &Chart, path: &Path) -> Vec<String> {
    const MOST_SHOWN: usize = 12;
    let skipped = path.steps.len().saturating_sub(MOST_SHOWN + 1);
    let mut lines = Vec::new();
    for (at, (step, place)) in path.steps.iter().enumerate() {
        if at > 0 && at <= skipped {
            lines
                .extend((at == skipped).then(|| format!("then, after the first {skipped} steps:")));
            continue;
        }
        // A region that the claim does not depend on has no active leaf, and goes by its own name.
        let active: Vec<_> = place.configuration.active().collect();
        let is_tip =
            |at: &usize| active.get(at + 1).is_none_or(|&it| !chart.holds(active[*at], it));
        let tips = (0..active.len()).filter(is_tip).map(|at| unraw(&chart[active[at]].name));
        let tips = tips.collect::<Vec<_>>().join(", ");
        let guard = match step.cause {
            Cause::Sent(_, transition) => chart[transition].guard_text(),
            _ => None,
        };
        let name =
            step_text(chart, *step, &guard.map(|it| format!(" if {it}")).unwrap_or_default());
        let error = if place.has_error() { ", with an error" } else { "" };
        lines.push(match step.cause {
            Cause::Start => format!("it starts in {tips}{error}"),
            Cause::Lapsed(_) => format!("{name} is spent in {tips}"),
            _ if step.is_abandoned => format!("{name} fails in {tips}"),
            _ => format!("{name} leads to {tips}{error}"),
        });
    }
    lines
}

fn step_text(chart: &Chart, step: Step, guard: &str) -> String {
    let detail = match (step.cause, step.arm) {
        (Cause::Lapsed(_), _) => " (guard false)".to_owned(),
        (Cause::Kept(_), None) => " (deferred)".to_owned(),
        (_, arm) => arm.map(|arm| arm_text(chart, arm)).unwrap_or_default(),
    };
    format!("`{}{guard}`{detail}", cause_text(chart, step.cause))
}

fn event_name(chart: &Chart, event: EventId) -> String {
    chart.event_names.get(event.0).map_or("_".to_owned(), unraw)
}

fn cause_text(chart: &Chart, cause: Cause) -> String {
    match cause {
        Cause::Start => "start".to_owned(),
        Cause::Sent(event, transition) => {
            let patterns = chart[transition].trigger.patterns().iter();
            let mut named =
                patterns.filter(|it| it.variant.as_ref().is_some_and(|it| it.0 == event));
            match (named.next(), named.next()) {
                (Some(only), None) => only.text(),
                _ => event_name(chart, event),
            }
        }
        Cause::Raised(event) => format!("raise!({})", event_name(chart, event)),
        Cause::Kept(event) => event_name(chart, event),
        Cause::Trigger(it) | Cause::Lapsed(it) | Cause::Automatic(it) | Cause::Caught(it) => {
            trigger_text(chart, it)
        }
        Cause::Done | Cause::ChildDone => "done".to_owned(),
        Cause::Child(state) => chart[state].run_text().unwrap_or_default(),
        Cause::Frame(phase) => chart.hook_name(phase),
    }
}
