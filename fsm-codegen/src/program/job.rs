//! What a function is for. A program has at most one function for each job.

use super::{Local, Request};
use crate::layout::{ClassId, FieldId, RegionId};
use fsm_chart::chart::{HistoryId, StateId, TransitionId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Job {
    /// All that a public method does.
    Entry(Call),
    /// The part of that which returns early on a fault.
    Work(Call),
    /// Stores the initial states in a blank machine.
    Begin,

    /// Stores the states that a caller wants in a blank machine.
    BeginWanted,
    /// Makes a started machine without its context.
    New,
    /// Offers an event, and tells the observer if nothing came of it.
    Deliver,
    /// Offers an event.
    Offer,
    /// Takes whatever the active states select for a cue.
    Step(Cue),
    /// Offers a raised event in whichever leaf is active, and settles.
    Raised(ClassId),
    /// Takes a state's own transition for a cue, or else an ancestor's.
    From(StateId, Cue),
    /// Takes the `always` of whichever leaf is active inside a state.
    AlwaysWithin(StateId),
    Done(StateId),
    /// Finds a region's transition for a cue, without taking it.
    Select(RegionId, Cue),
    /// Runs a transition's block and gives its arguments.
    Act(TransitionId),
    /// One statement of a large step, for what a region has chosen. Lowering makes none.
    Part {
        cue: Cue,
        region: RegionId,
        serial: usize,
    },
    /// Fires a timer, or polls a `when`, whose error must not leave the frame's own function.
    Fire(TransitionId),
    Poll(TransitionId),
    /// Evaluates a timer's duration, and starts it.
    Restart(TransitionId),
    /// All that is done about an error that a step has left.
    Recover,
    /// Takes the first `catch` for it.
    Catch,
    /// The loop that settles.
    Settle,

    Exit(StateId),
    /// Exits whatever is active inside a state.
    ExitInside(StateId),
    /// Records the histories of whatever is active inside a state.
    RememberInside(StateId),
    /// Drops the fields in the regions inside a state.
    VacateRegions(StateId),
    /// Makes the regions inside a state inactive.
    CloseRegions(StateId),
    /// The tip that a history leads to.
    Recall(HistoryId),
    /// Stores the regions and starts the timers of what is entered inside a state.
    Place(Tail),
    /// Enters the same.
    Descend(Tail),
    /// Gives a state its fields, from the arguments of a route if there is one.
    Fill(StateId, Option<Route>),
    Default(FieldId),
    /// The same for a save that lacks the field. It has the context only if it needs that.
    Gained(FieldId),
    Enter(StateId),

    /// Records a history that keeps data, and moves that data out of the active states.
    PutAside(HistoryId),
    /// Gives a state the fields that were put aside.
    Resume(StateId),
    /// Drops all that such a history holds.
    Forget(HistoryId),

    /// Evaluates the arguments of a state's child, and makes any request of it.
    Child(StateId),
    /// Offers it an event, and says whether it took that.
    Forward(StateId),
    SettleChildren,
    /// Where settling is direct: lets the child inside a state settle, and then takes an `always`.
    Retry(StateId),
    /// Where settling is direct: delivers the `done` of one child, and of each that finishes in turn.
    DoneOfChild,
    DonesOfChildren,
    /// Does what a cancelled call has left undone, and settles.
    Mend,
    /// Races the futures of `await`, and takes the step of the winner.
    Race,
    /// Tells the observer, and those of the children, that time has passed.
    TellTime,
    /// Lets the kept events age, and tells the observer of each that expires.
    Expire,
    /// The parts of a frame in a machine that can be a child, as its parent calls them one by one.
    FireDue,
    Polling,
    UpdateHooks,
    /// Lets time pass in such a machine, which may be known to outlast it.
    Lapse {
        is_outlasted: bool,
    },

    /// Whether no timer falls due within some time.
    Outlasts,
    /// The same, and if so, lets it pass.
    PassQuietly,
    /// Lets time pass in the active states.
    Advance,
    /// Fires timers until the time is used up.
    CatchUp,
    NextDue,
    /// Shows each running timer to a closure.
    EachTimer,

    Tell(Notice),
}

/// A public method that runs user code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Call {
    /// The second half of `start` and `restart`.
    Launch,
    /// That of `start_in`, and that of `place_in`.
    LaunchIn,
    PlaceIn,
    Handle,
    /// `update`, or with an index, that phase.
    Frame(Option<usize>),
    Goto,
    /// `wait`, and what a driver or a parent calls in its place.
    Wait,
    /// `stop`, and the first half of `restart`.
    Leave,
    /// A request of a parent that no public method serves.
    AsChild(Request),
    /// A part of `load`.
    Gain(Gain),
}

/// What a save may lack, and the context can make up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gain {
    Timer(TransitionId),
    /// The child of a state, and anything in that child.
    Child(StateId),
    InChild(StateId),
}

/// What sets off a search for transitions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cue {
    Event(ClassId),
    Always,
    Catch,
}

/// A way down from a state that no target spells out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tail {
    Initial(StateId),
    History(HistoryId),
}

/// Targets whose arguments are evaluated on entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Route {
    Initial(StateId),
    /// The default of a history.
    Default(HistoryId),
}

/// A method of `Hooks`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Notice {
    Enter,
    Exit,
    Resume,
    Trigger,
    Transition,
    Unhandled,
    Guard,
    Deferral,
    Time,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Receiver {
    #[default]
    None,
    Shared,
    Exclusive,
}

#[derive(Clone, PartialEq)]
pub enum Returns {
    Nothing,
    /// Something of the type of this local.
    Like(Local),
    Tuple(Vec<Local>),
}

impl Call {
    /// Whether the machine has no active state before it.
    pub fn is_first(self) -> bool {
        matches!(self, Self::Launch | Self::LaunchIn) || self.is_placing()
    }

    /// Whether it gives states their fields without entering them.
    pub fn is_placing(self) -> bool {
        matches!(self, Self::PlaceIn | Self::AsChild(Request::Place))
    }

    /// Whether it takes no step, and so needs no budget.
    pub fn is_stepless(self) -> bool {
        self.is_placing()
            || matches!(self, Self::Leave | Self::AsChild(Request::Time) | Self::Gain(_))
    }

    /// The call by which a child serves a request.
    pub fn serving(request: Request) -> Self {
        match request {
            Request::Start => Self::Launch,
            Request::Stop => Self::Leave,
            Request::Offer => Self::Handle,
            Request::Wait => Self::Wait,
            Request::Hooks(phase @ Some(_)) => Self::Frame(phase),
            _ => Self::AsChild(request),
        }
    }
}

impl Job {
    /// Whether the public methods and the traits call it.
    pub fn is_root(self) -> bool {
        matches!(self, Self::Entry(_) | Self::Begin | Self::New | Self::EachTimer)
            || matches!(self, Self::Outlasts | Self::NextDue | Self::Lapse { .. })
            || matches!(self, Self::PassQuietly | Self::Gained(_))
    }

    /// Whether it can be called while a transition's bindings are alive, and so should borrow no more
    /// than it needs.
    pub fn meets_bindings(self) -> bool {
        matches!(self, Self::Exit(_) | Self::ExitInside(_) | Self::Tell(_) | Self::Restart(_))
            || matches!(self, Self::Child(_))
    }

    /// The most that it can need of the machine.
    pub fn receiver(self) -> Receiver {
        match self {
            Self::Tell(_) | Self::New => Receiver::None,
            Self::Recall(_)
            | Self::Outlasts
            | Self::NextDue
            | Self::EachTimer
            | Self::Gained(_) => Receiver::Shared,
            _ => Receiver::Exclusive,
        }
    }
}
