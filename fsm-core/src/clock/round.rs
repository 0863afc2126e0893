//! How many times in a row `update` is called.

use crate::{Failure, Machine, Outcome, State};

/// The `update`s before an event, or after it. An error returns to a driver's caller midway, so
/// this is kept from one call to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Round {
    updates: usize,
    /// The [`fingerprint`] of the states in which the last error left the machine.
    failed_in: Option<usize>,
    is_over: bool,
}

impl Round {
    /// Whether to call `update`. Once that is no, the next round begins.
    pub fn goes_on(&mut self) -> bool {
        let is_over = self.is_over;
        if is_over {
            *self = Self::default();
        }
        !is_over
    }

    /// Takes note of what an `update` gave, and of whether it has left time over.
    pub fn note<M: Machine, E>(
        &mut self,
        machine: &M,
        result: Result<Outcome, Failure<E>>,
        is_behind: bool,
    ) -> Result<Outcome, Failure<E>> {
        let has_more_to_do = match &result {
            Ok(outcome) => outcome.moved(),
            Err(Failure::Fault(_)) => {
                *self = Self::default();
                return result;
            }
            // An error cuts a frame short, and may leave a `done` waiting. But one that only
            // repeats must not keep the driver from its events, or from sleeping.
            Err(Failure::Error(_)) => {
                let states = Some(fingerprint(machine));
                core::mem::replace(&mut self.failed_in, states) != states
            }
        };
        // A chain of `when`s can pass through every state, while a cycle of them cannot spin.
        self.updates += 1;
        self.is_over = !is_behind && (!has_more_to_do || self.updates > M::State::ALL.len());
        result
    }
}

/// The active leaves as the digits of a number, since a list would need an allocator. The base is
/// odd so that no digit is lost when the number wraps.
fn fingerprint<M: Machine>(machine: &M) -> usize {
    let all = M::State::ALL;
    machine.leaves().fold(0, |number, leaf| {
        let digit = all.iter().take_while(|&&state| state != leaf).count() + 1;
        number.wrapping_mul(all.len() | 1).wrapping_add(digit)
    })
}
