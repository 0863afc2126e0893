//! `assert never` and `assert can_reach`.

use super::Facts;
use super::explore::{Cause, Edge, Graph, NodeId, Strategy};
use super::report::{arm_text, trigger_text};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, Claim, ClaimKind, Condition, EventId, unraw};
use fsm_chart::configuration::Configuration;

/// An error for each claim that is broken, or that the search is too large to prove.
pub(super) fn prove(facts: &Facts) -> Vec<Diagnostic> {
    let chart = facts.chart;
    if chart.claims.is_empty() {
        return Vec::new();
    }
    let mut open: Vec<_> = chart.claims.iter().collect();
    let graph = Graph::explore(facts, Strategy::CLAIMS, |settled| {
        open.retain(|it| it.kind == ClaimKind::CanReach || !holds(&it.condition, settled));
        open.is_empty()
    });
    chart.claims.iter().filter_map(|claim| judge(chart, &graph, claim)).collect()
}

fn judge(chart: &Chart, graph: &Graph, claim: &Claim) -> Option<Diagnostic> {
    let is_met = |configuration: &Configuration| holds(&claim.condition, configuration);
    let condition = condition_text(chart, &claim.condition, 0);
    let (word, witness) = match claim.kind {
        ClaimKind::Never => ("never", graph.nearest(is_met)),
        ClaimKind::CanReach if !graph.is_complete => ("can_reach", None),
        ClaimKind::CanReach => {
            ("can_reach", graph.nearest_cut_off(is_met, |it| !it.is_finished(chart)))
        }
    };
    let Some(witness) = witness else {
        return (!graph.is_complete).then(|| too_large(claim, &format!("{word} {condition}")));
    };

    let moment = moment(chart, graph, witness);
    let (outcome, help) = match claim.kind {
        ClaimKind::Never => (
            format!("the machine can be there {moment}"),
            "guard one of these steps with `is_in!`, or leave the state at once with `always`",
        ),
        ClaimKind::CanReach => (
            format!("{moment}, no way leads there"),
            match graph.nearest(is_met).is_none() && graph.visited().any(is_met) {
                true => "the machine only passes through it; name a state that it settles in",
                false => "add a transition that leads back, or end in a top-level `final state`",
            },
        ),
    };
    let message = format!("the claim `{word} {condition}` is false: {outcome}");
    let mut error = Diagnostic::error(claim.span, message).help(help);
    error.notes = trace(chart, graph, witness);
    Some(error)
}

fn too_large(claim: &Claim, text: &str) -> Diagnostic {
    let limit = Strategy::CLAIMS.configurations;
    let message = format!("the claim `{text}` cannot be proved: too many configurations");
    Diagnostic::error(claim.span, message)
        .note(format!("the limit is {limit}, and lower where each has many transitions"))
        .help("move the regions that the claim is not about into a machine of their own")
}

pub(super) fn holds(condition: &Condition, configuration: &Configuration) -> bool {
    match condition {
        Condition::In(state) => configuration.is_active(*state),
        Condition::Not(inner) => !holds(inner, configuration),
        Condition::All(parts) => parts.iter().all(|part| holds(part, configuration)),
        Condition::Any(parts) => parts.iter().any(|part| holds(part, configuration)),
    }
}

/// The condition, in parentheses if it binds less tightly than the operator around it.
fn condition_text(chart: &Chart, condition: &Condition, around: u8) -> String {
    let (parts, joint, binding) = match condition {
        Condition::In(state) => return unraw(&chart[*state].name),
        Condition::Not(inner) => return format!("!{}", condition_text(chart, inner, 2)),
        Condition::All(parts) => (parts, " && ", 1),
        Condition::Any(parts) => (parts, " || ", 0),
    };
    let parts: Vec<_> = parts.iter().map(|part| condition_text(chart, part, binding)).collect();
    if binding < around { format!("({})", parts.join(joint)) } else { parts.join(joint) }
}

/// Such as "following `Pull`, `Reload`".
fn moment(chart: &Chart, graph: &Graph, node: NodeId) -> String {
    let edges =
        graph.path(node).1.into_iter().map(|step| step.0).filter(|it| it.cause.is_trigger());
    let triggers: Vec<_> = edges.map(|it| edge_text(chart, it, "")).collect();
    match triggers.is_empty() {
        true => "right from the start".to_owned(),
        false => format!("following {}", triggers.join(", ")),
    }
}

/// A line for each step of the way, or for the last few of a long one.
fn trace(chart: &Chart, graph: &Graph, node: NodeId) -> Vec<String> {
    const MOST_SHOWN: usize = 12;
    let leaves = |configuration: &Configuration| {
        let names = configuration.leaves(chart).map(|leaf| unraw(&chart[leaf].name));
        names.collect::<Vec<_>>().join(", ")
    };
    let (start, steps) = graph.path(node);
    let error_before = |at: usize| match steps.get(at) {
        Some((Edge { cause: Cause::Caught(_), .. }, _)) => ", with an error",
        _ => "",
    };
    let mut lines = vec![format!("it starts in {}{}", leaves(start), error_before(0))];
    let skipped = steps.len().saturating_sub(MOST_SHOWN);
    lines.extend((skipped > 0).then(|| format!("then, after the first {skipped} steps:")));
    for (at, &(edge, configuration)) in steps.iter().enumerate().skip(skipped) {
        let guard = match edge.cause {
            Cause::Sent(_, transition) => chart[transition].guard_text(),
            _ => None,
        };
        let guard = guard.map(|guard| format!(" if {guard}")).unwrap_or_default();
        let (step, leaves) = (edge_text(chart, edge, &guard), leaves(configuration));
        lines.push(match edge.is_abandoned {
            true => format!("{step} fails in {leaves}"),
            false => format!("{step} leads to {leaves}{}", error_before(at + 1)),
        });
    }
    lines
}

fn edge_text(chart: &Chart, edge: Edge, guard: &str) -> String {
    let arm = edge.arm.map(|arm| arm_text(chart, arm)).unwrap_or_default();
    format!("`{}{guard}`{arm}", cause_text(chart, edge.cause))
}

fn cause_text(chart: &Chart, cause: Cause) -> String {
    let name = |event: EventId| chart.event_names.get(event.0).map_or("_".to_owned(), unraw);
    match cause {
        Cause::Sent(event, transition) => {
            let patterns = chart[transition].trigger.patterns().iter();
            let mut named =
                patterns.filter(|it| it.variant.as_ref().is_some_and(|it| it.0 == event));
            match (named.next(), named.next()) {
                (Some(only), None) => only.text(),
                _ => name(event),
            }
        }
        Cause::Raised(event) => format!("raise!({})", name(event)),
        Cause::Trigger(transition) | Cause::Automatic(transition) | Cause::Caught(transition) => {
            trigger_text(chart, transition)
        }
        Cause::Done | Cause::ChildDone => "done".to_owned(),
        Cause::Child(state) => chart[state].run_text().unwrap_or_default(),
        Cause::Frame(phase) => chart.hook_name(phase),
    }
}
