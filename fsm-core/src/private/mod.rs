//! What only generated code uses. None of it is stable.
#![allow(missing_docs, clippy::new_without_default)]

mod budget;
mod cells;
pub mod child;
pub mod crowd;
mod debts;
mod driving;
mod due;
mod errors;
mod features;
mod kept;
pub mod parameters;
mod pending;
pub mod race;
mod reasons;
#[cfg(feature = "serde")]
pub mod save;
mod show;
mod tally;
pub mod tick;
mod user_code;
mod wanted;

pub use crate::timer::nanos;
pub use crate::{__fsm_with_rayon as with_rayon, __fsm_with_serde as with_serde};
pub use budget::{Budget, or_panic, poisoned};
pub use cells::{held, inactive, put};
pub use debts::Debts;
pub use driving::{RESUME, Targeted, Visitor};
pub use due::{Due, all_outlast, never_due, pass_all, visit_timer};
pub use errors::{Alias, FirstError, Nothing, error_or_panic, failure};
pub use fsm_macros::expand;
pub use kept::{Expiry, Kept, Loan, Round};
pub use pending::{Finished, LoneFinished, Raised};
pub use reasons::{Offer, Told};
pub use show::show;
pub use tally::Tally;
pub use user_code::{ByValue, Parameter, Same, attempt, has_matched, is_last_attempt, never, once};
pub use wanted::{Initial, Shape, Start, Wanted};

use crate::{Outcome, ParseStateError, State, Targets, Transition, Trigger, Unhandled};

pub const UNHANDLED: Outcome = Outcome(0);
pub const HANDLED: Outcome = Outcome(Outcome::HANDLED);
pub const MOVED: Outcome = Outcome(Outcome::HANDLED | Outcome::MOVED);
pub const CAUGHT: Outcome = Outcome(Outcome::CAUGHT);
/// What polling a `when` gives that takes no step, yet passes over the later ones. No frame defers.
pub const TURN_ENDED: Outcome = Outcome(Outcome::DEFERRED);

#[inline]
pub const fn has_ended_turn(poll: Outcome) -> bool {
    poll.0 == TURN_ENDED.0
}

/// All that two steps did.
#[inline]
pub const fn both(first: Outcome, second: Outcome) -> Outcome {
    Outcome(first.0 | second.0)
}

/// What a call has done after one more step, whose event is not the caller's.
#[inline]
pub const fn progress(call: Outcome, step: Outcome) -> Outcome {
    Outcome(call.0 | step.0 & (MOVED.0 | CAUGHT.0))
}

/// What an event did, and whether settling after it moved the machine or caught an error.
#[inline]
pub const fn settled(event: Outcome, settling: Outcome) -> Outcome {
    Outcome(event.0 | settling.0 & (Outcome::MOVED | Outcome::CAUGHT))
}

/// Borrows the value of `hooks:` mutably, whether that is a place, a `&mut` or a temporary.
pub trait Lend {
    #[inline]
    fn __lend(&mut self) -> &mut Self {
        self
    }
}

impl<T: ?Sized> Lend for T {}

pub fn parse_state<S: State>(name: &str) -> Result<S, ParseStateError> {
    S::ALL
        .iter()
        .copied()
        .find(|state| state.name() == name)
        .ok_or(ParseStateError { machine: S::MACHINE })
}

/// Leaves in written order, each after those of its ancestors that have not come yet.
pub fn with_ancestors<S: State, L: Iterator<Item = S>>(leaves: L) -> WithAncestors<S, L> {
    WithAncestors { leaves, leaf: None, latest: None }
}

#[derive(Clone)]
pub struct WithAncestors<S, L> {
    leaves: L,
    leaf: Option<S>,
    latest: Option<S>,
}

impl<S: State, L: Iterator<Item = S>> Iterator for WithAncestors<S, L> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        if self.latest == self.leaf {
            self.leaf = Some(self.leaves.next()?);
        }
        let lineage = core::iter::successors(self.leaf, |state| state.parent());
        self.latest = lineage.take_while(|&state| Some(state) > self.latest).last();
        self.latest
    }
}

#[inline]
pub const fn transition<S>(
    index: usize,
    source: Option<S>,
    targets: &'static str,
    trigger: Trigger,
    guard: Option<&'static str>,
) -> Transition<S> {
    Transition { index, source, targets: Targets::new(targets), trigger, guard }
}

/// What to tell the hooks of an event that came to nothing.
#[inline]
pub fn unhandled<S>(
    outcome: Outcome,
    state: S,
    event: Option<&'static str>,
) -> Option<Unhandled<S>> {
    (!outcome.handled() && !outcome.deferred()).then_some(Unhandled {
        state,
        event,
        refused: outcome.refused(),
    })
}
