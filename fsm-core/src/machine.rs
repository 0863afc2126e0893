//! The traits through which generic code looks at any machine.

use crate::outline::{self, History, StateKind, Targets, Transition};
use core::fmt;
use core::hash::Hash;
use core::str::FromStr;
use core::time::Duration;

/// A generated state enum. It describes the machine as written, so it needs no running machine.
///
/// ```
/// use fsm_core::State;
///
/// fn arrows<S: State>() -> Vec<String> {
///     S::transitions().map(|it| format!("{} => {}", it.trigger, it.targets)).collect()
/// }
///
/// fsm_core::fsm! {
///     machine Lamp {
///         events { Press }
///         state Off { on Press => On; }
///         state On { after 1min => Off; }
///     }
/// }
/// assert_eq!(arrows::<LampState>(), ["on Press => On", "after 1min => Off"]);
/// ```
pub trait State:
    Copy
    + Ord
    + Hash
    + fmt::Debug
    + fmt::Display
    + FromStr<Err = ParseStateError>
    + Send
    + Sync
    + 'static
{
    /// The machine's name.
    const MACHINE: &'static str;

    /// Every state, in written order, so that a parent comes just before its descendants.
    const ALL: &'static [Self];

    #[doc(hidden)]
    const OUTLINE: &'static str;

    #[doc(hidden)]
    type __Tally: crate::__private::Tally;

    /// The name as written.
    fn name(self) -> &'static str;

    /// The state that holds this one, unless it is at the top level.
    fn parent(self) -> Option<Self>;

    /// Whether it is plain, parallel or final.
    fn kind(self) -> StateKind {
        outline::kind(self)
    }

    /// What `initial` names in a state, or with `None` in the machine's body. Without that item the
    /// first child is the initial one.
    fn initial(within: Option<Self>) -> Option<Targets<Self>> {
        outline::initial(within)
    }

    /// Every history, in written order.
    fn histories() -> impl Iterator<Item = History<Self>> {
        outline::histories()
    }

    /// Every transition, in written order, with one for each `ignore`, `defer`, `forward`, target of
    /// `goto` and outcome of a `match` or `if`.
    fn transitions() -> impl Iterator<Item = Transition<Self>> {
        outline::transitions()
    }
}

/// A running machine, as seen from outside. Every machine implements it.
pub trait Machine {
    /// Its state enum.
    type State: State;

    /// The unit in which it counts time: that of `#[fsm(tick = ..)]`, or else a nanosecond. The
    /// traits round a `dt` down to it, so their caller should carry the rest to the next call.
    const TICK: Duration = Duration::from_nanos(1);

    /// The most that one `update` can let pass, in [`Self::TICK`]s.
    #[doc(hidden)]
    const MOST_TICKS: u64 = u64::MAX;

    /// The active leaves, in written order.
    fn leaves(&self) -> impl Iterator<Item = Self::State>;

    /// The first active leaf.
    fn state(&self) -> Self::State;

    /// Whether a top-level final state is active.
    fn is_finished(&self) -> bool;

    /// The active states, in written order.
    fn active(&self) -> impl Iterator<Item = Self::State> {
        crate::__private::with_ancestors(self.leaves())
    }

    /// Whether a state is active.
    fn is_in(&self, state: Self::State) -> bool {
        self.active().any(|active| active == state)
    }

    /// The time until the next `after`, `every` or running `when .. for` is due.
    fn next_deadline(&self) -> Option<Duration> {
        None
    }

    /// Calls `visit` with each running `after`, `every` and `when .. for`, and the time that it has left.
    /// The timer of a `match` or `if` comes once, as its first outcome.
    fn for_each_timer(&self, visit: impl FnMut(Transition<Self::State>, Duration)) {
        let _ = visit;
    }

    /// Whether no timer falls due within `dt`, as a hint for where to make the call.
    #[doc(hidden)]
    #[inline(always)]
    fn __outlasts(&self, _dt: Duration) -> bool {
        true
    }

    /// Only a machine with the option `drive` or `child` shows anything.
    #[doc(hidden)]
    fn __visit(&mut self, _: &mut impl crate::__private::Visitor)
    where
        Self: 'static,
    {
    }
}

/// The text was not the name of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseStateError {
    pub(crate) machine: &'static str,
}

impl fmt::Display for ParseStateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "machine {} has no state of that name", self.machine)
    }
}

impl core::error::Error for ParseStateError {}
