//! What a parent asks of a machine that it runs.

/// A call that needs the child's context.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(Debug))]
pub enum Request {
    Start,
    Place,
    Stop,
    Offer,
    /// Fires the timer that is due.
    Fire,
    Poll,
    /// Runs the hooks of `update`, or with an index, of that phase.
    Hooks(Option<usize>),
    Settle,
    /// Tells the observer that time has passed.
    Time,
    /// Does what a cancelled call has left undone.
    Mend,
    /// Races its futures.
    Wait,
}

/// One that does not.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(test, derive(Debug))]
pub enum Query {
    Outlasts,
    CountDown,
    /// Both of those.
    PassQuietly,
    Pass,
    Due,
    IsDoneWaiting,
    IsInterrupted,
    /// Makes it ready to be started again.
    Renew,
}

impl Query {
    pub fn is_mut(self) -> bool {
        matches!(self, Self::CountDown | Self::PassQuietly | Self::Pass | Self::Renew)
    }

    pub fn takes_time(self) -> bool {
        !matches!(self, Self::Due | Self::IsDoneWaiting | Self::IsInterrupted | Self::Renew)
    }
}
