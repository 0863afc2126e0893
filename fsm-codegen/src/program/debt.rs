//! What a call that is cancelled leaves undone. `fsm-core` describes the bookkeeping.

use fsm_chart::chart::StateId;

/// A part of an entry, or several.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(test, derive(Debug))]
pub enum Debt {
    Notice,
    Hooks,
    Timers,
    Child,
    End,
    /// The state's `exit` has run, and it has no `enter`.
    Spent,
    Entry,
    Resumption,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(test, derive(Debug))]
pub enum Dealing {
    Has,
    Owe,
    Pay,
    /// Pays, and says whether it was owed.
    Take,
}

/// The debts of one state.
#[derive(Clone, Copy)]
pub struct Account {
    pub state: StateId,
    /// Whether the function has all the debts as a parameter, in place of the machine.
    pub is_lent: bool,
}
