//! Where a machine has each of its parts: in an active state, in a history that keeps data, or nowhere.
//!
//! A kept part has the same key in a save as an active one, since its state cannot be both.

use super::{Age, Countdown, Field, Keeper, Parts, Supply};
use crate::State;

impl<S: State> Keeper<S> {
    /// Whether it has the data of a state.
    pub(super) fn has<M: Parts<State = S>>(&self, machine: &M, state: Option<S>) -> bool {
        let mut outer = core::iter::successors(state.and_then(S::parent), |it| it.parent());
        let is_remembered = match self.deep {
            true => outer.any(|it| it == self.parent),
            false => outer.next() == Some(self.parent),
        };
        is_remembered
            && !machine.is_in(self.parent)
            && machine.recall(self.history).is_some_and(|then| then.has(state))
    }
}

pub(super) fn keeper_of<M: Parts>(
    machine: &M,
    state: Option<M::State>,
) -> Option<&'static Keeper<M::State>> {
    M::KEEPERS.iter().find(|keeper| keeper.has(machine, state))
}

/// Whether a history is one that keeps data, and has none as its parent is active.
pub(super) fn is_spent<M: Parts>(machine: &M, history: &str) -> bool {
    M::KEEPERS.iter().any(|keeper| keeper.history == history && machine.is_in(keeper.parent))
}

pub(super) fn has_field<M: Parts>(machine: &M, field: &Field<M::State>) -> bool {
    machine.is_in(field.state) || field.supply != Supply::Child && machine.is_aside(field.state)
}

/// What to add to a timer's slot, if the machine has it. The body's timers end when it finishes.
pub(super) fn timer_offset<M: Parts>(machine: &M, timer: &Countdown<M::State>) -> Option<usize> {
    match machine.has(timer.state) {
        true => (!machine.is_finished()).then_some(0),
        false => keeper_of(machine, timer.state).map(|keeper| keeper.timers),
    }
}

pub(super) fn stopwatch_slot<M: Parts>(machine: &M, it: &Age<M::State>) -> Option<usize> {
    let aside = || keeper_of(machine, it.state).map(|keeper| keeper.stopwatches);
    Some(it.slot + machine.has(it.state).then_some(0).or_else(aside)?)
}
