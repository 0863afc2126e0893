//! Values, and the locals that hold them.

use super::{Account, Dealing, Debt, FunctionId, Holding, Query, Request, Site};
use crate::layout::{CellId, FieldId, Reach, RegionId, Slots};
use fsm_chart::chart::{Binding, EventId, HistoryId, StateId, TransitionId};
use proc_macro2::Ident;

/// A variable or parameter. Its name and its type follow from what it is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Local {
    Event,
    /// The event, behind a mutable reference.
    LentEvent,
    /// The event in an `Option`, and a mutable reference to that.
    SharedEvent,
    LentSharedEvent,
    /// An event that comes out of a queue.
    Next,
    /// What one `raise!` gave. Unless it is sure to run, that is an `Option`.
    Raised {
        event: EventId,
        serial: usize,
        is_sure: bool,
    },
    EventName,
    /// What is offered to `catch`.
    Error,
    /// Whether a piece of code has reset this timer.
    Reset(TransitionId),
    /// Whether the machine is already where a transition leads.
    IsThere(TransitionId),
    /// The bindings of a transition that is selected, and is yet to be taken.
    Carried(TransitionId),
    /// Whether a `defer` was selected, and for how long it keeps the event.
    Deferral,
    Limit,

    Dt,
    Nanos,
    /// The nanoseconds of a frame that have yet to pass.
    Left,
    /// The count of a `when .. for`, while its condition runs.
    Count,
    /// A computed duration.
    Length,
    /// The nanoseconds of a timer, before there is a machine to start it in.
    FirstLength(TransitionId),
    /// A machine that is being made.
    Machine,
    /// The states that a caller wants to start in, with their arguments.
    Wanted,
    Due,
    /// A closure that is shown timers.
    Visit,

    /// What the call has done so far.
    Outcome,
    /// What one step did.
    Step,
    /// The same, with the steps that it called.
    Sequel,
    /// What firing one timer did.
    Fired,
    Flag,
    /// Whether a state is entered with the data that a history has kept.
    IsResumed,

    State,
    Tip(RegionId),
    /// What a cell is about to hold.
    Inner(CellId),
    /// What a field is about to hold, and the same in an `Option`.
    Field(FieldId),
    Held(FieldId),
    /// A borrow of a field that is yet to be stored.
    FieldRef(FieldId),

    /// A mutable borrow of a stored one, as a parameter.
    FieldMut(FieldId),
    /// The transition that a region has selected.
    Chosen(RegionId),
    /// The first of those.
    First,
    /// Whether a region has been asked for one.
    Asked(RegionId),
    /// Whether the first region was asked because the second had nothing.
    Turn(RegionId, RegionId),
    /// Whether a selected transition exits all of this, or something inside it.
    Exited(Reach),
    Touched(Reach),

    /// What an observer is told.
    Trigger,
    Described,
    Unhandled,
    /// The value of a guard.
    Holds,
    /// What has happened to a deferred event.
    Report,

    /// What the child of a state is asked, and what it answers.
    Request(StateId),
    /// What a save has for that child.
    LoadedChild(StateId),
    Reply,
    /// The debts of all states, lent to an exit that does not get the machine.
    Debts,
    /// What a step that follows a wait must claim.
    Baton,
    /// The future of an `await`, or the wait of a child, if its state is active.
    Future(TransitionId),
    /// The one of those that has finished.
    Winner,
}

/// An outcome that is known at compile time. Each of the first three includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[cfg_attr(test, derive(Debug))]
pub enum Outcome {
    Unhandled,
    Handled,
    Moved,
    Caught,
    /// No step was taken, yet the state has had its turn at being polled. No caller sees it.
    TurnEnded,
}

#[derive(Clone)]
pub enum Expr<'c> {
    Unit,
    Bool(bool),
    Nanos(u64),
    Outcome(Outcome),
    Local(Local),
    /// A borrow of a local, mutable or not.
    Borrow(Local, bool),
    Tuple(Vec<Expr<'c>>),
    Some(Box<Expr<'c>>),
    None,
    Not(Box<Expr<'c>>),
    All(Vec<Expr<'c>>),
    Any(Vec<Expr<'c>>),
    /// Is true, and keeps some of the user's bindings from warning.
    HasMatched(Vec<Ident>),
    /// A value for a place that is never reached.
    Never,

    /// A guard, argument, default or duration of the user's.
    Code(Box<Site<'c>>),
    /// A guard, whether its value is news to the observer, and the call that tells of it. The last two
    /// have that value as [`Local::Holds`].
    Reported(Box<[Expr<'c>; 3]>),
    Call(FunctionId, Vec<Expr<'c>>),
    /// A call with the event, which goes back among the kept ones if the call breaks off.
    CallLending(FunctionId),
    /// The outcome of a call. If that fails, its error is held and this is the outcome instead.
    Holding(Box<Expr<'c>>, Outcome),
    /// A field that an [`Op::Lend`](super::Op::Lend) or a parameter has borrowed, to be lent on.
    LentField(FieldId),
    /// Some of the user's variables, as a tuple.
    Variables(Vec<Binding>),
    /// [`Local::Reset`] for a `try` that may fail, which outlives its function.
    EarlyReset(TransitionId),
    Runtime(Runtime, Vec<Expr<'c>>),
    Clock(Clock, Slots, Vec<Expr<'c>>),
    /// A value for [`Local::Request`], with its event or `dt`.
    Request(Request, Vec<Expr<'c>>),
    /// Asks the child of an active state.
    Child(StateId, Holding, Query, Vec<Expr<'c>>),
    /// Whether that child has any use for a request, or else for [`Local::Request`].
    Wants(StateId, Option<Request>),
    Debt(Account, Dealing, Debt),
    /// A value for [`Local::Debts`], from the machine.
    LendDebts,
    /// Whether a cancelled call has left work undone, here or in a child.
    IsInterrupted,
    /// The result of the future that has won.
    Prize(TransitionId),
    /// Whether it has finished, at this point of a step.
    ChildWatch(StateId),

    /// A value of the public enum.
    State(StateId),
    /// A transition by name, or no transition.
    Transition(Option<TransitionId>),
    /// Whether a local holds that.
    Is(Local, Option<TransitionId>),
    /// What an observer is told of a transition.
    Trigger(TransitionId),
    Described(TransitionId),
    /// The name of an event, or else that of the event on offer.
    EventName(Option<EventId>),
    /// A function that gives the name of any event.
    EventNamer,
    /// A transition's place in written order.
    Index(TransitionId),

    IsActive(StateId),
    /// Whether a caller's targets lead to a state, and with a number, whether by that of its routes.
    IsWanted(StateId, Option<usize>),
    /// A machine whose cells hold these values, and whose timers have these lengths.
    Machine(Vec<(CellId, Expr<'c>)>, Vec<(Slots, Expr<'c>)>),
    IsPoisoned,
    /// A region's active tip.
    Tip(RegionId),
    /// A tip, with the user's mention of it for editors to follow.
    TipValue(StateId, Option<&'c Ident>),
    /// What a history recorded: an `Option` of its own region's tip, or the tip of a region inside.
    Memory(HistoryId, Option<RegionId>),
    /// The timer in a slot.
    Slot(Slots),
    /// Whether a state is active at this point of a step.
    Watch(StateId),
    /// How often a guard has run whose pattern may match in several ways.
    Attempts(TransitionId),

    /// What a cell holds when a state is active and has its fields.
    Variant(Box<Variant<'c>>),
    /// What a cell holds at a tip whose fields are missing.
    Poisoned(CellId, Box<Expr<'c>>),
    /// What a cell holds at any tip, with no fields.
    At(CellId, Box<Expr<'c>>),
    Inactive(RegionId),
}

#[derive(Clone)]
pub struct Variant<'c> {
    pub state: StateId,
    pub mention: Option<&'c Ident>,
    pub fields: Vec<Expr<'c>>,
    pub inner: Option<Expr<'c>>,
}

/// Something done to a run of timers, stopwatches or marks.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(test, derive(Debug))]
pub enum Clock {
    Start,
    /// Leaves them as an inactive state has them.
    Release,
    /// Lets time pass, if they are running.
    Pass,
    /// Lets time pass in one that is known to be running and to outlast it.
    CountDown,
    Outlasts,
    IsRunning,
    IsDue,
    IsMarked,
    /// Notes the value of a guard, and says whether it has changed.
    IsNews,
}

/// A service of `fsm-core`.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(test, derive(Debug))]
pub enum Runtime {
    /// Its argument, which is not to be folded.
    Opaque,
    Both,
    Progress,
    Settled,
    Handled,
    Moved,
    ToNanos,
    ToDuration,
    /// Nanoseconds, in which kept events age whatever the machine counts in.
    FromTicks,
    Unhandled,
    /// The value of a [`Local::Held`].
    Held,
    FirstLeaf,
    IsFinished,
    PoisonedFault,
    Visit,

    NeverDue,
    Consider,
    /// The time until the timer is due, or what is left of the frame if that is less.
    Wait,
    IsWithin,
    DueTransition,
    Subtract,

    Spend,
    Admits,
    Count,
    Refill,
    HasFaulted,
    Verdict,

    HasRaised,
    PopRaised,
    DropRaised,
    PushFinished,
    HasFinished,
    PopFinished,
    AdvanceFinished,
    ForgetFinished,
    ClearMarks,
    ResetAttempts,
    /// Counts a run of a guard, and is true.
    Attempt,
    /// Counts down the same, and is true for the last.
    Retry,

    Keep,
    NoteDeferral,
    TakeDeferral,
    EndOffer,
    HasKept,
    IsKeptWaiting,
    LendKept,
    AgeKept,
    ClearKept,
    /// These four give an `Option` of a [`Local::Report`].
    BeginOffer,
    ReportKept,
    ReportLapsed,
    ExpireKept,
    /// Notes which `defer` has chosen the event.
    NoteDeferrer,
    /// The error that is held, if there is one.
    TakeError,
    HasError,
    HasEndedTurn,

    HasFinishedChild,
    /// The outcome of a child's reply, whose fault or error becomes the call's.
    Hear,
    /// A clone of the event, for a child.
    CopyEvent,
    HasTaken,
    EndForwards,
    IsSome,
    /// A future, fit for its [`Local::Future`].
    Enter,
    /// Waits for leave to take a step, and gives the time that has passed.
    Claim,
    /// The same with no time.
    Seize,
}

impl Runtime {
    /// Whether it uses what lasts for one call.
    pub fn needs_run(self) -> bool {
        use Runtime::*;
        let counts = matches!(self, Spend | Admits | Count | Refill | HasFaulted | Verdict);
        let queues = matches!(self, HasRaised | PopRaised | DropRaised | PushFinished)
            || matches!(self, HasFinished | PopFinished | AdvanceFinished | ForgetFinished);
        let keeps = matches!(self, Keep | NoteDeferral | TakeDeferral | EndOffer)
            || matches!(self, IsKeptWaiting | LendKept)
            || matches!(self, BeginOffer | ReportKept | ReportLapsed | NoteDeferrer);
        let hears = matches!(self, Hear | HasTaken | EndForwards);
        counts || queues || keeps || hears || matches!(self, ClearMarks | TakeError | HasError)
    }

    /// Whether it only works out a value.
    pub fn is_pure(self) -> bool {
        use Runtime::*;
        matches!(self, Opaque | Both | Handled | Moved | ToNanos | IsFinished | DueTransition)
            || self == HasFinishedChild
    }

    /// Whether it reads the active states.
    pub fn reads_states(self) -> bool {
        matches!(self, Self::FirstLeaf | Self::IsFinished | Self::PoisonedFault | Self::Verdict)
    }

    pub fn of(self, arguments: Vec<Expr<'_>>) -> Expr<'_> {
        Expr::Runtime(self, arguments)
    }

    pub fn bare<'c>(self) -> Expr<'c> {
        Expr::Runtime(self, Vec::new())
    }
}

impl<'c> Expr<'c> {
    pub const UNHANDLED: Self = Self::Outcome(Outcome::Unhandled);
    pub const HANDLED: Self = Self::Outcome(Outcome::Handled);

    pub fn not(self) -> Self {
        match self {
            Self::Bool(value) => Self::Bool(!value),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    pub fn some(self) -> Self {
        Self::Some(Box::new(self))
    }

    /// `&&`, less the parts that are plainly true.
    pub fn all(mut parts: Vec<Self>) -> Self {
        parts.retain(|part| !matches!(part, Self::Bool(true)));
        if parts.len() > 1 { Self::All(parts) } else { parts.pop().unwrap_or(Self::Bool(true)) }
    }

    /// `||`, of parts that have no effects.
    pub fn any(mut parts: Vec<Self>) -> Self {
        if parts.iter().any(|part| matches!(part, Self::Bool(true))) {
            return Self::Bool(true);
        }
        if parts.len() > 1 { Self::Any(parts) } else { parts.pop().unwrap_or(Self::Bool(false)) }
    }
}

impl From<Local> for Expr<'_> {
    fn from(local: Local) -> Self {
        Self::Local(local)
    }
}
