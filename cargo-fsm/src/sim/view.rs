//! Where the machine is and what can happen next, as text.

use super::event::Event;
use super::payload;
use super::unknowns::{Kind as UnknownKind, Unknowns, Values};
use crate::wording::{self, printable};
use fsm_chart::chart::{EventId, Kind, StateId, TransitionId, Trigger, unraw};
use fsm_chart::interpret::Interpreter;
use fsm_chart::{Chart, Machine};
use std::collections::HashSet;
use std::time::Duration;
use textwrap::core::display_width;

type Running<'a> = Interpreter<'a, Event>;

/// A timer with more left than these 500 years has a duration that nobody gave.
const ENDLESS: Duration = Duration::from_secs(500 * 365 * 24 * 60 * 60);

pub fn situation(Machine { chart, .. }: &Machine, running: &Running<'_>) -> String {
    let mut text = format!("active: {}\n", active_within(chart, running, StateId::ROOT));
    let time = running.elapsed(StateId::ROOT);
    if !time.is_zero() {
        text += &format!("time: {time:?}\n");
    }
    let kept =
        running.kept().iter().map(|kept| match kept.limit.filter(|&limit| limit < ENDLESS) {
            Some(limit) => format!("{} for {:?} more", kept.event, limit.saturating_sub(kept.age)),
            None => kept.event.to_string(),
        });
    if !running.kept().is_empty() {
        text += &format!("kept: {}\n", kept.collect::<Vec<_>>().join(", "));
    }
    for state in running.waiting_dones() {
        text += &format!("waiting: the `done` of {}\n", unraw(&chart[state].name));
    }
    if running.is_finished() {
        return text + "next: nothing, the machine is finished\n";
    }
    let mut rows: Vec<_> =
        possible(chart, running).into_iter().filter_map(|it| row(chart, running, it)).collect();
    rows.extend(raising_hooks(chart, running));
    text + if rows.is_empty() { "next: nothing\n" } else { "next:\n" } + &columns(&rows)
}

pub fn values(unknowns: &Unknowns, values: &Values) -> String {
    let numbered = unknowns.numbered().enumerate().map(|(at, unknown)| {
        let unset = match &unknown.kind {
            UnknownKind::Time => "a duration".to_owned(),
            UnknownKind::Subject(patterns) => {
                let mut seen = HashSet::new();
                let texts = patterns.iter().map(|it| &*it.text).filter(|&it| seen.insert(it));
                texts.collect::<Vec<_>>().join(" or ")
            }
            UnknownKind::Failure(None) => "an error".to_owned(),
            UnknownKind::Failure(Some(place)) => format!("an error, in {place}"),
            _ => "true or false".to_owned(),
        };
        let value = values.get(&unknown.name);
        let value = value.map_or_else(|| format!("not set: {unset}"), |it| format!("= {it}"));
        (format!("{:>2}  {}", at + 1, unknown.name), value)
    });
    let names = unknowns.names();
    let joined = values.iter().filter(|(name, _)| !names.contains(name));
    let joined = joined.map(|(name, value)| (format!("    {name}"), format!("= {value}")));
    match &numbered.chain(joined).collect::<Vec<_>>()[..] {
        [] => "  this machine leaves nothing to be set\n".to_owned(),
        rows => columns(rows),
    }
}

/// Such as `Patrol: on Noise { at } => Search`, or `Idle: done => if tired: else => Run`.
pub fn located(chart: &Chart, transition: TransitionId) -> String {
    let declared = &chart[transition];
    let targets: Vec<_> = declared.targets.iter().map(|target| unraw(&target.name)).collect();
    let arrow = if declared.external { "=> external" } else { "=>" };
    let end = match (&declared.trigger, &targets[..]) {
        (_, []) => String::new(),
        (Trigger::Goto, [target]) => format!(" {target}"),
        (_, [target]) => format!(" {arrow} {target}"),
        _ => format!(" {arrow} [{}]", targets.join(", ")),
    };
    let case = declared.case.as_ref().map(|it| format!(" => {}: {}", it.question, it.answer));
    lead(chart, transition, &(case.unwrap_or_default() + &end))
}

/// The same for a transition whose choice, if it has one, is yet to be made.
pub fn undecided(chart: &Chart, head: TransitionId) -> String {
    match &chart[head].case {
        Some(case) => lead(chart, head, &format!(" => {}", case.question)),
        None => located(chart, head),
    }
}

fn lead(chart: &Chart, transition: TransitionId, rest: &str) -> String {
    let source = unraw(&chart[chart[transition].source].name);
    printable(&format!("{source}: {}{rest}", wording::trigger(chart, transition)))
}

pub fn phase_name(chart: &Chart, phase: Option<usize>) -> String {
    phase.map_or_else(|| "update".to_owned(), |phase| unraw(&chart.phases[phase]))
}

pub fn next_deadline(running: &Running<'_>) -> Option<Duration> {
    running.next_deadline().filter(|&left| left < ENDLESS)
}

/// Such as `Alive > [Legs > Run, Arms > Idle]`.
fn active_within(chart: &Chart, running: &Running<'_>, state: StateId) -> String {
    let children = chart[state].children.iter().filter(|&&child| running.is_in(child));
    let children = children.map(|&child| match unraw(&chart[child].name) {
        name if chart[child].is_leaf() => name,
        name => format!("{name} > {}", active_within(chart, running, child)),
    });
    let list = children.collect::<Vec<_>>().join(", ");
    if chart[state].kind == Kind::Parallel { format!("[{list}]") } else { list }
}

/// The active states' transitions in the order they are asked, less those whose events are sure to
/// be taken first.
fn possible(chart: &Chart, running: &Running<'_>) -> Vec<TransitionId> {
    let (mut possible, mut listed) = (Vec::new(), HashSet::new());
    for leaf in running.leaves() {
        // `None` stands for `_`.
        let mut taken: HashSet<Option<EventId>> = HashSet::new();
        for id in chart.lineage(leaf).flat_map(|state| chart.heads(state)) {
            let patterns = chart[id].trigger.patterns();
            let mut is_reached = patterns.is_empty();
            for pattern in patterns {
                let variant = pattern.variant.as_ref().map(|&(variant, _)| variant);
                is_reached |= !taken.contains(&variant) && !taken.contains(&None);
                let fits_all = pattern.payload.iter().all(|it| payload::fits(it, None).is_some());
                if fits_all && chart[id].guard.is_none() {
                    taken.insert(variant);
                }
            }
            if is_reached && listed.insert(id) {
                possible.extend(chart.outcomes(id));
            }
        }
    }
    possible
}

/// What to type, and the transition that it may set off.
fn row(chart: &Chart, running: &Running<'_>, id: TransitionId) -> Option<(String, String)> {
    let left = running.timers().find(|&(timer, _)| timer == chart[id].head).map(|(_, left)| left);
    let command = match (&chart[id].trigger, left) {
        (_, Some(left)) if left >= ENDLESS => "(never)".to_owned(),
        (_, Some(left)) => format!("wait {left:?}"),
        (Trigger::After(_) | Trigger::Every(_) | Trigger::Done, None) => return None,
        (Trigger::When(_) | Trigger::Always, None) => "update".to_owned(),
        (Trigger::Catch(_), None) => "(an error)".to_owned(),
        (Trigger::Goto, None) => format!("goto {}", unraw(&chart[id].targets.first()?.name)),
        (Trigger::On(patterns) | Trigger::Defer(patterns, _), None) => {
            let names = patterns.iter().map(|pattern| match &pattern.variant {
                Some((_, name)) => unraw(name),
                None => "(any event)".to_owned(),
            });
            let mut names: Vec<_> = names.collect();
            names.dedup();
            names.join(", ")
        }
    };
    Some((command, located(chart, id)))
}

fn raising_hooks(chart: &Chart, running: &Running<'_>) -> Vec<(String, String)> {
    let mut rows = Vec::new();
    for state in running.configuration().active().map(|state| &chart[state]) {
        for hook in &state.frame_hooks {
            let raised = wording::raised([&hook.block].into_iter()).join(", ");
            if !raised.is_empty() {
                let text = format!("{}: might raise {raised}", unraw(&state.name));
                rows.push((phase_name(chart, hook.phase), text));
            }
        }
    }
    rows
}

fn columns(rows: &[(String, String)]) -> String {
    let width = rows.iter().map(|(left, _)| display_width(left)).max().unwrap_or_default();
    let lines = rows.iter().map(|(left, right)| {
        format!("  {left}{}  {right}\n", " ".repeat(width - display_width(left)))
    });
    lines.collect()
}
