//! What can happen next, and what to type for it.

use super::cast::{Cast, MemberId, Seat};
use super::command::future_name;
use super::family::{Family, Running};
use super::forwarding::{is_open, is_sure, passed_on, passes_on};
use super::view::{ENDLESS, located};
use crate::wording;
use fsm_chart::Chart;
use fsm_chart::chart::{EventId, Pattern, RESUME, TransitionId, Trigger, unraw};
use std::collections::HashSet;

/// What to type, and what that may set off.
type Row = (String, String);

/// Those of one machine, after those of its children.
pub fn rows(cast: &Cast<'_>, family: &Family<'_>, member: MemberId) -> Vec<Row> {
    let Some(running) = family.get(member) else { return Vec::new() };
    let chart = cast.chart(member);
    let mut rows = Vec::new();
    for seat in chart.runners().map(|state| Seat { member, state }).filter(|&it| family.is_busy(it))
    {
        match cast.child(seat) {
            Some(child) => rows.extend(self::rows(cast, family, child)),
            None => {
                let (path, title) = (cast.path(seat), cast.child_title(seat));
                rows.push((format!("finish {path}"), format!("{path}: run {title}")));
            }
        }
    }
    let transitions = possible(chart, running).into_iter();
    let own = transitions
        .filter_map(|it| Some((command(cast, member, running, it)?, located(chart, it))));
    let own = own.chain(raising_hooks(cast, member, running));
    rows.extend(own.map(|(command, text)| (command, cast[member].qualify(&text))));
    rows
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
                if is_sure(&chart[id], pattern) {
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

/// What to type for a transition, if anything can set it off.
fn command(
    cast: &Cast<'_>,
    member: MemberId,
    running: &Running<'_>,
    id: TransitionId,
) -> Option<String> {
    let chart = cast.chart(member);
    let left = running.timers().find(|&(timer, _)| timer == chart[id].head).map(|(_, left)| left);
    Some(match (&chart[id].trigger, left) {
        (_, Some(left)) if left >= ENDLESS => "(never)".to_owned(),
        (_, Some(left)) => format!("wait {left:?}"),
        (Trigger::After(_) | Trigger::Every(_) | Trigger::Done, None) => return None,
        (Trigger::When(_) | Trigger::Always, None) => "update".to_owned(),
        (Trigger::Await(_), None) => format!("await {}", future_name(cast, member, id)?),
        (Trigger::Catch(_), None) => "(an error)".to_owned(),
        (Trigger::Goto, None) if member != MemberId::TOP => return None,
        (Trigger::Goto, None) => format!("goto {}", unraw(&chart[id].targets.first()?.name)),
        (Trigger::On(patterns) | Trigger::Defer(patterns, _), None) => {
            let mut names =
                Vec::from_iter(patterns.iter().filter_map(|it| event(cast, member, it)));
            names.dedup();
            (!names.is_empty()).then(|| names.join(", "))?
        }
    })
}

/// The event for a pattern, if one of that name can come all the way from the user.
fn event(cast: &Cast<'_>, member: MemberId, pattern: &Pattern) -> Option<String> {
    let Some((_, name)) = &pattern.variant else {
        let Some(seat) = cast[member].seat else { return Some("(any event)".to_owned()) };
        return (!passed_on(cast, seat).is_empty()).then(|| "(any forwarded event)".to_owned());
    };
    let name = unraw(name);
    let reaches = cast.seats_above(member).all(|seat| {
        let exists = is_open(cast.chart(seat.member)) || cast.events(seat.member).contains(&name);
        exists && passes_on(cast, seat, &name)
    });
    reaches.then_some(name)
}

fn raising_hooks(cast: &Cast<'_>, member: MemberId, running: &Running<'_>) -> Vec<Row> {
    let (chart, mut rows) = (cast.chart(member), Vec::new());
    for state in running.configuration().active().map(|state| &chart[state]) {
        for hook in &state.frame_hooks {
            let phase = chart.hook_name(hook.phase);
            let has_phase =
                |it: Seat| cast.chart(it.member).phases.iter().any(|it| unraw(it) == phase);
            let is_reached = match hook.phase {
                None => true,
                Some(RESUME) => cast.top().chart.is_resumable(),
                Some(_) => cast.seats_above(member).all(has_phase),
            };
            let raised = wording::raised([&hook.block].into_iter()).join(", ");
            if is_reached && !raised.is_empty() {
                rows.push((phase, format!("{}: might raise {raised}", unraw(&state.name))));
            }
        }
    }
    rows
}
