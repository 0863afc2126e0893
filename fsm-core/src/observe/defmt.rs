//! Hooks for the `defmt` crate.

use crate::{Deferral, DeferralKind, Hooks, State, Transition, Trigger, Unhandled};
use defmt::{Format, Formatter};

/// Reports what a machine does through [`defmt`], with no use of `core::fmt`. Needs the feature `defmt`.
///
/// Entries, exits and guards that held are at `trace`. Transitions, false guards, deferrals and
/// unhandled events are at `debug`, and an event that there was no room to defer at `warn`.
/// `defmt` filters when it compiles, so build with, say, `DEFMT_LOG=fsm_core=debug`.
///
/// ```
/// fsm_core::fsm! {
///     machine Button(pressed: bool) {
///         hooks: fsm_core::DefmtHooks::new();
///         state Up { when pressed for 20ms => Down; }
///         state Down { when !pressed for 20ms => Up; }
///     }
/// }
/// # #[defmt::global_logger]
/// # struct Silent;
/// # unsafe impl defmt::Logger for Silent {
/// #     fn acquire() {}
/// #     unsafe fn flush() {}
/// #     unsafe fn release() {}
/// #     unsafe fn write(_: &[u8]) {}
/// # }
/// # defmt::timestamp!("");
/// # fn main() { Button::start(false); }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DefmtHooks<L = &'static str> {
    label: Option<L>,
}

impl DefmtHooks {
    /// Hooks whose frames begin with the machine's name.
    pub const fn new() -> Self {
        Self { label: None }
    }
}

impl Default for DefmtHooks {
    fn default() -> Self {
        Self::new()
    }
}

impl<L: Format> DefmtHooks<L> {
    /// Hooks whose frames also show `label`, to tell machines of one kind apart.
    pub const fn labelled(label: L) -> Self {
        Self { label: Some(label) }
    }

    fn name<S: State>(&self) -> impl Format {
        FromFn(|f: Formatter<'_>| match &self.label {
            Some(label) => defmt::write!(f, "{=str}[{}]", S::MACHINE, label),
            None => defmt::write!(f, "{=str}", S::MACHINE),
        })
    }
}

impl<S: State, L: Format> Hooks<S> for DefmtHooks<L> {
    fn on_enter(&mut self, state: S) {
        defmt::trace!("{} enter {=str}", self.name::<S>(), state.name());
    }

    fn on_resume(&mut self, state: S) {
        defmt::trace!("{} resume {=str}", self.name::<S>(), state.name());
    }

    fn on_exit(&mut self, state: S) {
        defmt::trace!("{} exit {=str}", self.name::<S>(), state.name());
    }

    fn on_transition(&mut self, transition: &Transition<S>) {
        let sentence = FromFn(|f: Formatter<'_>| write_transition(f, transition));
        defmt::debug!("{} {}", self.name::<S>(), sentence);
    }

    fn on_guard(&mut self, transition: &Transition<S>, held: bool) {
        let rule = FromFn(|f: Formatter<'_>| write_rule(f, transition));
        if held {
            defmt::trace!("{} {}: guard is true", self.name::<S>(), rule);
        } else {
            defmt::debug!("{} {}: guard is false", self.name::<S>(), rule);
        }
    }

    fn on_deferral(&mut self, deferral: &Deferral<S>) {
        let verb = match deferral.kind {
            DeferralKind::Kept => defmt::intern!("deferred"),
            DeferralKind::Recalled => defmt::intern!("recalled"),
            DeferralKind::KeptAgain => defmt::intern!("again deferred"),
            DeferralKind::Expired => defmt::intern!("gave up on"),
        };
        let (state, event) = (deferral.state.name(), deferral.event.unwrap_or("an event"));
        defmt::debug!("{} {=str}: {=istr} {=str}", self.name::<S>(), state, verb, event);
    }

    fn on_unhandled(&mut self, unhandled: &Unhandled<S>) {
        let state = unhandled.state.name();
        let event = unhandled.event.unwrap_or("an event");
        if unhandled.refused {
            defmt::warn!("{} {=str}: had no room to defer {=str}", self.name::<S>(), state, event);
        } else {
            defmt::debug!("{} {=str}: did not handle {=str}", self.name::<S>(), state, event);
        }
    }
}

/// Each keyword has a format string of its own, since those stay off the device.
fn write_rule<S: State>(f: Formatter<'_>, transition: &Transition<S>) {
    if let Some(source) = transition.source {
        defmt::write!(f, "{=str}: ", source.name());
    }
    match transition.trigger {
        Trigger::On(patterns) => defmt::write!(f, "on {=str}", patterns),
        Trigger::Defer(patterns, _) => defmt::write!(f, "defer {=str}", patterns),
        Trigger::After(length) => defmt::write!(f, "after {=str}", length),
        Trigger::Every(length) => defmt::write!(f, "every {=str}", length),
        Trigger::When(condition, _) => defmt::write!(f, "when {=str}", condition),
        Trigger::Always => defmt::write!(f, "always"),
        Trigger::Done => defmt::write!(f, "done"),
        Trigger::Await(future) => defmt::write!(f, "await {=str}", future),
        Trigger::Goto => defmt::write!(f, "goto"),
        Trigger::Catch(pattern) => defmt::write!(f, "catch {=str}", pattern),
        Trigger::Forward(patterns) => defmt::write!(f, "forward {=str}", patterns),
    }
    if let Trigger::Defer(_, Some(length)) | Trigger::When(_, Some(length)) = transition.trigger {
        defmt::write!(f, " for {=str}", length);
    }
    if let Some(guard) = transition.guard {
        defmt::write!(f, " if {=str}", guard);
    }
}

fn write_transition<S: State>(f: Formatter<'_>, transition: &Transition<S>) {
    write_rule(f, transition);
    if let Some(arm) = transition.arm() {
        defmt::write!(f, " => {=str}: {=str}", arm.question, arm.answer);
    }
    if !transition.targets.is_empty() {
        defmt::write!(f, " => {=str}", transition.targets.names);
    }
}

struct FromFn<F>(F);

impl<F: Fn(Formatter<'_>)> Format for FromFn<F> {
    fn format(&self, f: Formatter<'_>) {
        (self.0)(f);
    }
}
