//! Hooks for the `tracing` crate.

use crate::{Deferral, DeferralKind, Hooks, State, Transition, Unhandled};
use core::fmt::Display;
use tracing::{Level, event};

/// Reports what a machine does as [`tracing`] events, under the target `fsm` and inside the caller's
/// span. Needs the feature `tracing`.
///
/// | Message | Level | Fields besides `machine` and `label` |
/// | --- | --- | --- |
/// | `enter`, `exit` | `TRACE` | `state` |
/// | `transition` | `DEBUG` | `source`, `trigger`, `guard`, `arm`, `targets` |
/// | `guard` | `DEBUG`, or `TRACE` if it held | `source`, `trigger`, `guard`, `held` |
/// | `deferred`, `recalled`, `deferred again`, `expired` | `DEBUG` | `state`, `event` |
/// | `unhandled` | `DEBUG` | `state`, `event` |
/// | `refused`: there was no room to defer an event | `WARN` | `state`, `event` |
///
/// A field that does not apply is left out.
///
/// ```
/// fsm_core::fsm! {
///     machine Door {
///         hooks: fsm_core::TracingHooks::new();
///         events { Push }
///         state Shut { on Push => Open; }
///         state Open { after 2s => Shut; }
///     }
/// }
///
/// // Emits `transition machine="Door" source="Shut" trigger=on Push targets=Open`.
/// Door::start().handle(DoorEvent::Push);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TracingHooks<L = &'static str> {
    label: Option<L>,
}

impl TracingHooks {
    /// Hooks whose events have no `label` field.
    pub const fn new() -> Self {
        Self { label: None }
    }
}

impl Default for TracingHooks {
    fn default() -> Self {
        Self::new()
    }
}

impl<L: Display> TracingHooks<L> {
    /// Hooks whose events have the field `label`, to tell machines of one kind apart.
    pub const fn labelled(label: L) -> Self {
        Self { label: Some(label) }
    }
}

// An event's level must be a constant, so no function can do this.
macro_rules! report {
    ($hooks:ident, $level:ident, $($rest:tt)*) => {
        event!(
            target: "fsm",
            Level::$level,
            machine = S::MACHINE,
            label = $hooks.label.as_ref().map(tracing::field::display),
            $($rest)*
        )
    };
}

impl<S: State, L: Display> Hooks<S> for TracingHooks<L> {
    fn on_enter(&mut self, state: S) {
        report!(self, TRACE, state = state.name(), "enter");
    }

    fn on_resume(&mut self, state: S) {
        report!(self, TRACE, state = state.name(), "resume");
    }

    fn on_exit(&mut self, state: S) {
        report!(self, TRACE, state = state.name(), "exit");
    }

    fn on_transition(&mut self, transition: &Transition<S>) {
        let Transition { source, targets, trigger, guard, .. } = *transition;
        let source = source.map(S::name);
        let targets = (!targets.is_empty()).then_some(targets);
        let targets = targets.map(tracing::field::display);
        // The arm is looked up only if the event is enabled.
        let arm = || transition.arm().map(tracing::field::display);
        report!(self, DEBUG, source, %trigger, guard, arm = arm(), targets, "transition");
    }

    fn on_guard(&mut self, transition: &Transition<S>, held: bool) {
        let Transition { source, trigger, guard, .. } = *transition;
        let source = source.map(S::name);
        if held {
            report!(self, TRACE, source, %trigger, guard, held, "guard");
        } else {
            report!(self, DEBUG, source, %trigger, guard, held, "guard");
        }
    }

    fn on_deferral(&mut self, deferral: &Deferral<S>) {
        let message = match deferral.kind {
            DeferralKind::Kept => "deferred",
            DeferralKind::Recalled => "recalled",
            DeferralKind::KeptAgain => "deferred again",
            DeferralKind::Expired => "expired",
        };
        report!(self, DEBUG, state = deferral.state.name(), event = deferral.event, "{message}");
    }

    fn on_unhandled(&mut self, unhandled: &Unhandled<S>) {
        let (state, event) = (unhandled.state.name(), unhandled.event);
        if unhandled.refused {
            report!(self, WARN, state, event, "refused");
        } else {
            report!(self, DEBUG, state, event, "unhandled");
        }
    }
}
