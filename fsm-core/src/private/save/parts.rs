//! The rows of the tables in which the macro describes a machine. A state of `None` is its body.

pub struct Field<S> {
    pub state: S,
    /// `State.field`.
    pub key: &'static str,
    /// The strings of its `was`.
    pub was: &'static [&'static str],
    pub supply: Supply,
}

/// Where a field gets its value, if a save has none.
#[derive(Clone, Copy, PartialEq)]
pub enum Supply {
    /// Only a transition could give it one.
    Argument,
    /// A default that names the fields of outer states has none while a history keeps it.
    Default { needs_context: bool, needs_states: bool },
    /// It is a machine, which no history keeps.
    Child,
}

pub struct Countdown<S> {
    pub state: Option<S>,
    pub key: &'static str,
    /// Its keys while the names in its code were those after `was`.
    pub was: &'static [&'static str],
    /// How a message names it.
    pub shown: &'static str,
    pub slot: usize,
    pub timing: Timing,
}

/// What a timer's slot can hold.
#[derive(Clone, Copy)]
pub enum Timing {
    /// An `after`, with its length in nanoseconds unless user code gives that.
    After {
        length: Option<u64>,
        can_be_spent: bool,
    },
    Every {
        length: Option<u64>,
    },
    /// The period of the computed `every` that comes just before it in the table.
    Period,
    /// The count of a `when .. for`.
    Hold,
}

pub struct Age<S> {
    pub state: Option<S>,
    pub slot: usize,
}

/// A state for which a cancelled call can leave work undone.
pub struct Debtor<S> {
    pub state: Option<S>,
    pub key: &'static str,
    pub slot: usize,
}

/// A state that has a `done` transition.
pub struct Listener<S> {
    pub state: S,
    pub key: &'static str,
    /// Whether one of them is sure to be taken, and to leave the states that have finished.
    pub is_sure: bool,
    /// The timer that runs while a `done` waits, in a machine where one can.
    pub mark: Option<usize>,
}

/// A history with `#[fsm(keep)]`.
pub struct Keeper<S> {
    pub history: &'static str,
    pub parent: S,
    pub deep: bool,
    /// How far the slots in which it puts them lie from those of the states' own.
    pub timers: usize,
    pub stopwatches: usize,
}
