//! Hooks for the `log` crate.

use super::{describe_rule, describe_transition};
use crate::text::from_fn;
use crate::{Deferral, DeferralKind, Hooks, State, Transition, Unhandled};
use core::fmt::Display;
use log::Level;

/// Reports what a machine does to the [`log`] crate, under the target `fsm`. Needs the feature `log`.
///
/// Entries, exits and guards that held are at `trace`. Transitions, false guards, deferrals and
/// unhandled events are at `debug`, and an event that there was no room to defer at `warn`.
///
/// ```
/// fsm_core::fsm! {
///     machine Door(number: u32) {
///         hooks: fsm_core::LogHooks::labelled(number);
///         events { Push }
///         state Shut { on Push => Open; }
///         state Open { after 2s => Shut; }
///     }
/// }
///
/// // Logs `Door[7] Shut: on Push => Open`.
/// Door::start(7).handle(DoorEvent::Push, 7);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LogHooks<L = &'static str> {
    label: Option<L>,
}

impl LogHooks {
    /// Hooks whose records begin with the machine's name.
    pub const fn new() -> Self {
        Self { label: None }
    }
}

impl Default for LogHooks {
    fn default() -> Self {
        Self::new()
    }
}

impl<L: Display> LogHooks<L> {
    /// Hooks whose records also show `label`, to tell machines of one kind apart.
    pub const fn labelled(label: L) -> Self {
        Self { label: Some(label) }
    }

    fn report<S: State>(&self, level: Level, what: impl Display) {
        match &self.label {
            Some(label) => log::log!(target: "fsm", level, "{}[{label}] {what}", S::MACHINE),
            None => log::log!(target: "fsm", level, "{} {what}", S::MACHINE),
        }
    }
}

impl<S: State, L: Display> Hooks<S> for LogHooks<L> {
    fn on_enter(&mut self, state: S) {
        self.report::<S>(Level::Trace, format_args!("enter {state}"));
    }

    fn on_resume(&mut self, state: S) {
        self.report::<S>(Level::Trace, format_args!("resume {state}"));
    }

    fn on_exit(&mut self, state: S) {
        self.report::<S>(Level::Trace, format_args!("exit {state}"));
    }

    fn on_transition(&mut self, transition: &Transition<S>) {
        self.report::<S>(Level::Debug, describe_transition(transition));
    }

    fn on_guard(&mut self, transition: &Transition<S>, held: bool) {
        let level = if held { Level::Trace } else { Level::Debug };
        let rule = describe_rule(transition, transition.trigger);
        self.report::<S>(level, format_args!("{rule}: guard is {held}"));
    }

    fn on_deferral(&mut self, deferral: &Deferral<S>) {
        let verb = match deferral.kind {
            DeferralKind::Kept => "deferred",
            DeferralKind::Recalled => "recalled",
            DeferralKind::KeptAgain => "again deferred",
            DeferralKind::Expired => "gave up on",
        };
        let (state, event) = (deferral.state, deferral.event.unwrap_or("an event"));
        self.report::<S>(Level::Debug, format_args!("{state}: {verb} {event}"));
    }

    fn on_unhandled(&mut self, unhandled: &Unhandled<S>) {
        let level = if unhandled.refused { Level::Warn } else { Level::Debug };
        self.report::<S>(level, describe_unhandled(unhandled));
    }
}

/// Such as `Patrol: did not handle Noise`.
fn describe_unhandled<S: State>(unhandled: &Unhandled<S>) -> impl Display {
    let verb = if unhandled.refused { "had no room to defer" } else { "did not handle" };
    let event = unhandled.event.unwrap_or("an event");
    from_fn(move |f| write!(f, "{}: {verb} {event}", unhandled.state))
}
