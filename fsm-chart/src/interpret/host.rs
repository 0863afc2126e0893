//! What stands in for the user's Rust.

use super::{Entry, Interpreter};
use crate::chart::{EventId, Hook, Pattern, StateId, TransitionId};
use std::time::Duration;

/// Answers for a machine's expressions and acts for its blocks. Each `machine` is the interpreter
/// in mid-step, so its active states and elapsed times are those that user code would see.
pub trait Host {
    /// An event, with as much of a payload as the host cares for.
    type Event: Clone;

    /// The event's variant, unless the chart does not know its name.
    fn variant(&self, event: &Self::Event) -> Option<EventId>;

    /// Whether the payload fits. It is asked only of a pattern that names the event's variant and
    /// has a payload, refutable or not.
    fn matches(&mut self, transition: TransitionId, pattern: &Pattern, event: &Self::Event)
    -> bool;

    /// The value of a transition's guard, or of the condition of a `when`.
    fn guard(
        &mut self,
        transition: TransitionId,
        event: Option<&Self::Event>,
        machine: &Interpreter<'_, Self::Event>,
    ) -> bool;

    /// The value of a transition's duration, where that is no literal.
    fn duration(
        &mut self,
        transition: TransitionId,
        machine: &Interpreter<'_, Self::Event>,
    ) -> Duration;

    /// Hears of something that the machine does, and returns the events that its code raises.
    fn act(
        &mut self,
        happening: Happening<'_, Self::Event>,
        machine: &Interpreter<'_, Self::Event>,
    ) -> Vec<Self::Event>;
}

/// Something that a machine does, whether or not there is code for it.
pub enum Happening<'a, E> {
    /// The clock has moved by this much, which is more than zero.
    Time(Duration),
    /// An event is about to be offered.
    Offer(&'a E, Origin),
    /// A step begins, and this is its first transition.
    Trigger(TransitionId),
    /// A state, still active, runs its `exit` hooks.
    Exit(StateId),
    /// A transition runs its `do` block and its arguments, with the event if it has one.
    Transition(TransitionId, Option<&'a E>),
    /// A state, already active, gets its fields and runs its `enter` hooks.
    Enter(Entry),
    /// A state runs a hook of `update` or a phase, with this `dt`.
    Hook(StateId, &'a Hook, Duration),
    /// An event is kept, or keeps its place.
    Kept(&'a E),
    /// A kept event is dropped, as its time is up.
    Expired(&'a E),
    /// An event should have been kept, but there is no room.
    Refused(&'a E),
    /// An event was neither taken, ignored nor deferred.
    Unhandled(&'a E),
}

/// Where an offered event comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A call of `handle`.
    Caller,
    /// `raise!`.
    Raised,
    /// An earlier `defer`.
    Kept,
}
