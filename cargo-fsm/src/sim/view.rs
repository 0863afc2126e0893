//! Where the machine is, and its parts, as text.

use super::cast::{Cast, MemberId, Seat};
use super::family::{self, Family, Running};
use super::prospects;
use super::unknowns::{Kind as UnknownKind, Unknowns, Values};
use crate::wording::{self, printable};
use fsm_chart::Chart;
use fsm_chart::chart::{Kind, StateId, TransitionId, Trigger, unraw};
use fsm_chart::interpret::Aside;
use std::collections::HashSet;
use std::time::Duration;
use textwrap::core::display_width;

/// A timer with more left than these 500 years has a duration that nobody gave.
pub const ENDLESS: Duration = Duration::from_secs(500 * 365 * 24 * 60 * 60);

pub fn situation(cast: &Cast<'_>, family: &Family<'_>) -> String {
    let mut text =
        format!("active: {}\n", active_within(cast, family, MemberId::TOP, StateId::ROOT));
    let time = family.top.elapsed(StateId::ROOT);
    if !time.is_zero() {
        text += &format!("time: {time:?}\n");
    }
    text.extend(family::members(&family.top, &family.children).map(|(id, it)| held(cast, id, it)));
    if family.top.is_finished() {
        return text + "next: nothing, the machine is finished\n";
    }
    let rows = prospects::rows(cast, family, MemberId::TOP);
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
            UnknownKind::Conversion(_) => "an event of the child".to_owned(),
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

pub fn next_deadline(running: &Running<'_>) -> Option<Duration> {
    running.next_deadline().filter(|&left| left < ENDLESS)
}

/// Such as `Alive > [Legs > Run, Arms > Heavy > swing: Attack > Strike]`.
fn active_within(cast: &Cast<'_>, family: &Family<'_>, member: MemberId, state: StateId) -> String {
    let (chart, seat) = (cast.chart(member), Seat { member, state });
    if chart[state].run.is_some() {
        let title = cast.child_title(seat);
        return match cast.child(seat) {
            Some(it) => format!("{title} > {}", active_within(cast, family, it, StateId::ROOT)),
            None if family.is_busy(seat) => title,
            None => format!("{title} (finished)"),
        };
    }
    let is_active = |&&child: &&StateId| family.get(member).is_some_and(|it| it.is_in(child));
    let children = chart[state].children.iter().filter(is_active);
    let children = children.map(|&child| match unraw(&chart[child].name) {
        name if chart[child].is_leaf() && chart[child].run.is_none() => name,
        name => format!("{name} > {}", active_within(cast, family, member, child)),
    });
    let list = children.collect::<Vec<_>>().join(", ");
    if chart[state].kind == Kind::Parallel { format!("[{list}]") } else { list }
}

/// The lines for what one machine holds for later: events, `done`s and the data of states.
fn held(cast: &Cast<'_>, member: MemberId, running: &Running<'_>) -> String {
    let mut text = String::new();
    let kept =
        running.kept().iter().map(|kept| match kept.limit.filter(|&limit| limit < ENDLESS) {
            Some(limit) => format!("{} for {:?} more", kept.event, limit.saturating_sub(kept.age)),
            None => kept.event.to_string(),
        });
    if !running.kept().is_empty() {
        let by = cast[member].seat.map(|seat| format!(" by {}", cast.child_name(seat)));
        text +=
            &format!("kept{}: {}\n", by.unwrap_or_default(), kept.collect::<Vec<_>>().join(", "));
    }
    for state in running.waiting_dones() {
        text += &format!("waiting: the `done` of {}\n", cast.path(Seat { member, state }));
    }
    for (state, aside) in running.put_aside() {
        text += &format!(
            "aside: {}\n",
            cast[member].qualify(&put_aside(cast.chart(member), state, aside))
        );
    }
    text
}

/// Such as ``Chase(prey), active for 2s, with 1s left of `after 3s` ``.
fn put_aside(chart: &Chart, state: StateId, aside: &Aside) -> String {
    let fields = chart[state].fields.iter().filter(|field| !field.is_child);
    let mut text =
        match (unraw(&chart[state].name), Vec::from_iter(fields.map(|it| unraw(&it.name)))) {
            (name, fields) if fields.is_empty() => name,
            (name, fields) => format!("{name}({})", fields.join(", ")),
        };
    if !aside.age().is_zero() {
        text += &format!(", active for {:?}", aside.age());
    }
    for (timer, left) in aside.timers().filter(|&(_, left)| left < ENDLESS) {
        text += &format!(", with {left:?} left of `{}`", wording::trigger(chart, timer));
    }
    printable(&text)
}

fn columns(rows: &[(String, String)]) -> String {
    let width = rows.iter().map(|(left, _)| display_width(left)).max().unwrap_or_default();
    let lines = rows.iter().map(|(left, right)| {
        format!("  {left}{}  {right}\n", " ".repeat(width - display_width(left)))
    });
    lines.collect()
}
