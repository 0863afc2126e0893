//! Hooks that note which states and transitions a machine's runs have taken.

use super::{describe_rule, describe_transition};
use crate::__private::Tally;
use crate::{Deferral, Hooks, State, Transition, Trigger, outline};
use core::fmt;

/// Notes which states and transitions any run has taken, to show what tests have missed.
///
/// It takes one bit for each, and needs neither `std` nor an allocator. Any number of machines of
/// one kind may share it. It displays as a report, with a line for each thing that was missed.
///
/// ```
/// use fsm_core::{Coverage, Hooks};
///
/// fsm_core::fsm! {
///     machine Door(watcher: &mut impl Hooks<DoorState>) {
///         hooks: watcher;
///         events { Push }
///         state Shut { on Push => Open; }
///         state Open { after 2s => Shut; }
///     }
/// }
///
/// let mut coverage = Coverage::new();
/// Door::start(&mut coverage).handle(DoorEvent::Push, &mut coverage);
///
/// assert_eq!(coverage.percent(), 75);
/// assert_eq!(coverage.to_string(), "\
/// Door: 75% covered, with 2 of 2 states and 1 of 2 transitions
///   never taken: Open: after 2s => Shut");
/// ```
#[derive(Clone)]
pub struct Coverage<S: State> {
    /// A bit for each state, and then for each transition.
    seen: S::__Tally,
}

impl<S: State> Coverage<S> {
    /// Hooks that have seen nothing yet.
    pub const fn new() -> Self {
        Self { seen: Tally::BLANK }
    }

    /// The states that no run has been in, in written order.
    pub fn missed_states(&self) -> impl Iterator<Item = S> {
        (0..).zip(S::ALL).filter(|(bit, _)| !self.seen.has(*bit)).map(|(_, &state)| state)
    }

    /// The transitions that no run has taken, in written order.
    ///
    /// Each outcome of a `match` or `if` is one, and a `defer` is taken when it keeps an event.
    pub fn missed_transitions(&self) -> impl Iterator<Item = Transition<S>> {
        S::transitions().filter(|it| !self.seen.has(S::ALL.len() + it.index))
    }

    /// The share of states and transitions that were seen. It is rounded down, so 100 means all.
    pub fn percent(&self) -> u8 {
        let all = (S::ALL.len() + S::transitions().count()) as u64;
        let missed = (self.missed_states().count() + self.missed_transitions().count()) as u64;
        (100 * (all - missed) / all) as u8
    }

    fn see_state(&mut self, state: S) {
        if let Ok(bit) = S::ALL.binary_search(&state) {
            self.seen.set(bit);
        }
    }

    fn see_transition(&mut self, index: usize) {
        self.seen.set(S::ALL.len() + index);
    }
}

impl<S: State> Default for Coverage<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: State> Hooks<S> for Coverage<S> {
    fn on_enter(&mut self, state: S) {
        self.see_state(state);
    }

    fn on_resume(&mut self, state: S) {
        self.see_state(state);
    }

    /// A machine that was placed or loaded is in states that it never entered.
    fn on_exit(&mut self, state: S) {
        self.see_state(state);
    }

    fn on_transition(&mut self, transition: &Transition<S>) {
        self.see_transition(transition.index);
        transition.source.into_iter().for_each(|state| self.see_state(state));
    }

    fn on_deferral(&mut self, deferral: &Deferral<S>) {
        deferral.transition.into_iter().for_each(|index| self.see_transition(index));
    }
}

impl<S: State> fmt::Display for Coverage<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (states, transitions) = (S::ALL.len(), S::transitions().count());
        write!(f, "{}: {}% covered, with ", S::MACHINE, self.percent())?;
        write!(f, "{} of {states} states and ", states - self.missed_states().count())?;
        let taken = transitions - self.missed_transitions().count();
        write!(f, "{taken} of {transitions} transitions")?;
        self.missed_states().try_for_each(|state| write!(f, "\n  never entered: {state}"))?;
        self.missed_transitions().try_for_each(|it| {
            f.write_str("\n  never taken: ")?;
            match it.trigger {
                Trigger::On(events) if outline::ignores::<S>().any(|index| index == it.index) => {
                    write!(f, "{}", describe_rule(&it, format_args!("ignore {events}")))
                }
                _ => write!(f, "{}", describe_transition(&it)),
            }
        })
    }
}

impl<S: State> fmt::Debug for Coverage<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
