//! Which events a state passes to its child, and what is unknown about them.

use super::cast::{Cast, Seat, share_events};
use super::event::Event;
use super::payload;
use super::term::Term;
use crate::error::{Error, Result};
use crate::suggest;
use fsm_chart::Chart;
use fsm_chart::chart::{Events, Pattern, Transition, unraw};

/// Stands for each variant of an outside enum that no machine names.
const ANY_OTHER: &str = "_";

/// What a child can be offered.
#[derive(Clone)]
pub struct Repertoire {
    pub names: Vec<String>,
    /// Whether its enum is declared elsewhere, and so may have further variants.
    is_open: bool,
}

impl Repertoire {
    /// That of a state's child, unless it is a box.
    pub fn of_child(cast: &Cast<'_>, seat: Seat) -> Option<Self> {
        let child = cast.child(seat)?;
        Some(Self { names: cast.events(child), is_open: is_open(cast.chart(child)) })
    }

    /// Reads what the user says that an event is converted to.
    pub fn read(&self, text: &str) -> Result<Term> {
        let event = Event::parse(text).ok_or_else(|| {
            Error::new(format!("cannot make out the event `{text}`"))
                .help("write it without a path, like `Block` or `Block(3)`")
        })?;
        if !self.is_open && !self.names.contains(&event.name) {
            return Err(suggest::unknown("event", &event.name, &self.names));
        }
        Term::typed(text)
    }
}

pub fn is_open(chart: &Chart) -> bool {
    matches!(chart.events, Events::Existing(_))
}

/// Whether a pattern of this transition takes every event that it names.
pub fn is_sure(transition: &Transition, pattern: &Pattern) -> bool {
    !transition.is_guarded() && pattern.payload.iter().all(|it| payload::fits(it, None).is_some())
}

/// Whether a state may hand its child the event with this name.
pub fn passes_on(cast: &Cast<'_>, Seat { member, state }: Seat, event: &str) -> bool {
    let chart = cast.chart(member);
    for transition in chart.heads(state).map(|head| &chart[head]) {
        let mut patterns = (transition.trigger.patterns().iter())
            .filter(|it| it.variant.as_ref().is_none_or(|(_, name)| unraw(name) == event));
        if patterns.any(|pattern| transition.is_forward || is_sure(transition, pattern)) {
            return transition.is_forward;
        }
    }
    false
}

/// The names of the events that a state may hand its child.
pub fn passed_on(cast: &Cast<'_>, seat: Seat) -> Vec<String> {
    let mut events = cast.events(seat.member);
    events.extend(is_open(cast.chart(seat.member)).then(|| ANY_OTHER.to_owned()));
    events.retain(|event| passes_on(cast, seat, event));
    events
}

/// Whether only `Into` could tell what a child makes of the event with this name.
pub fn needs_conversion(cast: &Cast<'_>, seat: Seat, event: &str) -> bool {
    cast.child(seat).is_some_and(|child| {
        !share_events(cast.chart(seat.member), cast.chart(child))
            && !cast.events(child).iter().any(|it| it == event)
    })
}

/// The unknown for what a child makes of an event, such as `Heavy/Parry.into()`.
pub fn conversion_name(cast: &Cast<'_>, seat: Seat, event: &str) -> String {
    format!("{}/{}.into()", cast.path(seat), label(cast, seat, event))
}

/// The unknown for whether a box takes an event, such as `Heavy/takes Parry`.
pub fn taking_name(cast: &Cast<'_>, seat: Seat, event: &str) -> String {
    format!("{}/takes {}", cast.path(seat), label(cast, seat, event))
}

fn label<'e>(cast: &Cast<'_>, seat: Seat, event: &'e str) -> &'e str {
    if cast.events(seat.member).iter().any(|it| it == event) { event } else { ANY_OTHER }
}
