//! What stands in for the user's Rust.

use super::{Entry, Interpreter, Reply, Request};
use crate::chart::{EventId, Hook, Pattern, StateId, TransitionId};
use crate::code::Code;
use std::time::Duration;

/// Answers for a machine's expressions and acts for its blocks. Each `machine` is the interpreter
/// in mid-step, so its active states and elapsed times are those that user code would see.
///
/// A transition with a choice is known by its head until [`Self::choose`] has picked an outcome.
pub trait Host {
    /// An event, with as much of a payload as the host cares for.
    type Event: Clone;
    /// What a piece of code can fail with.
    type Error;

    /// The event's variant, unless the chart does not know its name.
    fn variant(&self, event: &Self::Event) -> Option<EventId>;

    /// Whether the payload fits. It is asked only of a pattern that names the event's variant and
    /// has a payload, refutable or not.
    fn matches(&mut self, transition: TransitionId, pattern: &Pattern, event: &Self::Event)
    -> bool;

    /// Whether the pattern of a `catch` fits, refutable or not.
    fn catches(&mut self, transition: TransitionId, error: &Self::Error) -> bool;

    /// The value of a transition's whole guard, or of the condition of a `when`.
    fn guard(
        &mut self,
        transition: TransitionId,
        cause: Cause<'_, Self::Event, Self::Error>,
        machine: &Interpreter<'_, Self::Event>,
    ) -> Result<bool, Self::Error>;

    /// The outcome that a transition's `match` or `if` leads to.
    fn choose(
        &mut self,
        transition: TransitionId,
        cause: Cause<'_, Self::Event, Self::Error>,
        machine: &Interpreter<'_, Self::Event>,
    ) -> Result<TransitionId, Self::Error>;

    /// The value of a transition's duration, where that is no literal.
    fn duration(
        &mut self,
        transition: TransitionId,
        machine: &Interpreter<'_, Self::Event>,
    ) -> Duration;

    /// Makes the future of an `await`, and says whether it finishes. Unless this is overridden, none does.
    fn finishes(
        &mut self,
        _transition: TransitionId,
        _machine: &Interpreter<'_, Self::Event>,
    ) -> bool {
        false
    }

    /// Runs one hook, `try` or `do` block.
    fn run(
        &mut self,
        block: Block<'_>,
        cause: Cause<'_, Self::Event, Self::Error>,
        machine: &Interpreter<'_, Self::Event>,
    ) -> Effects<Self::Event, Self::Error>;

    /// Hears of something that the machine does.
    fn hear(
        &mut self,
        happening: Happening<'_, Self::Event, Self::Error>,
        machine: &Interpreter<'_, Self::Event>,
    );

    /// Calls the machine that a state runs. A host with an interpreter for it passes the request to
    /// [`Interpreter::serve`]. Unless this is overridden, a child does nothing and never finishes.
    fn call_child(
        &mut self,
        _state: StateId,
        _request: Request<'_, Self::Event>,
        _machine: &Interpreter<'_, Self::Event>,
    ) -> Reply<Self::Error> {
        Reply::default()
    }

    /// Whether the host wants the call to end. Its next step is then refused, as in a livelock.
    fn has_given_up(&self) -> bool {
        false
    }
}

/// What a transition's pattern was matched against.
pub enum Cause<'a, E, X> {
    /// There is no pattern.
    None,
    /// An event.
    Event(&'a E),
    /// An error, for a `catch`.
    Error(&'a X),
}

impl<E, X> Clone for Cause<'_, E, X> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E, X> Copy for Cause<'_, E, X> {}

/// One piece of the user's statements.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    /// The statements.
    pub code: &'a Code,
    /// The state that they are written in.
    pub state: StateId,
    /// What they are there for.
    pub role: Role<'a>,
}

/// What a [`Block`] is there for.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// An `enter` hook.
    Enter,
    /// An `exit` hook.
    Exit,
    /// A hook of `update` or a phase, with its `dt`.
    Frame(&'a Hook, Duration),
    /// The `try` of this transition.
    Try(TransitionId),
    /// The `do` block of this transition.
    Do(TransitionId),
}

/// What a [`Block`] did before it ended.
pub struct Effects<E, X> {
    /// The events that it raised, in order.
    pub raised: Vec<E>,
    /// The timers that it reset, in any order, from those of [`Chart::resets`].
    ///
    /// [`Chart::resets`]: crate::Chart::resets
    pub resets: Vec<TransitionId>,
    /// The error that ended it.
    pub error: Option<X>,
}

impl<E, X> Default for Effects<E, X> {
    fn default() -> Self {
        Self { raised: Vec::new(), resets: Vec::new(), error: None }
    }
}

/// Something that a machine does, whether or not there is code for it.
pub enum Happening<'a, E, X> {
    /// The clock has moved by this much, which is more than zero.
    Time(Duration),
    /// An event is about to be offered.
    Offer(&'a E, Origin),
    /// An error is about to be offered to `catch`.
    Error(&'a X),
    /// A step has chosen its transitions, and this is the first.
    Trigger(TransitionId),
    /// A state is about to run its `exit` hooks. Its child has been stopped.
    Exit(StateId),
    /// It has run them, and is active for a last moment.
    Exited(StateId),
    /// A history keeps the fields of a state, so the step does not drop them. This follows all of the
    /// step's exits, in their order.
    PutAside(StateId),
    /// The fields that were put aside are dropped, as the history's parent is about to be entered in
    /// another way, or the machine has stopped.
    Dropped(StateId),
    /// A transition is about to run its `do` block.
    Transition(TransitionId),
    /// It has run that, and evaluates its arguments.
    Arguments(TransitionId, Cause<'a, E, X>),
    /// A state, already active, gets its fields and is about to run its `enter` hooks. If it
    /// [is resumed](Entry::is_resumed), they are those that were put aside.
    Enter(Entry),
    /// A state, already active, gets its fields from `place_in`.
    Place(Entry),
    /// A state is about to run its `resume` hooks.
    Resume(StateId),
    /// A timer starts afresh, or a `when .. for` stops counting, because of a `reset!`.
    Reset(TransitionId),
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
