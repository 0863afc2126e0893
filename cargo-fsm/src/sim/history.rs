//! The way back through any number of changes.
//!
//! A state is as large as the machine, so few are kept: ever fewer, the older they are. Any other is
//! made again from the last one before it.

use crate::error::Result;
use std::collections::BTreeMap;

/// How many states are kept for each doubling of their age.
const DENSITY: usize = 2;

pub struct History<Change, State> {
    changes: Vec<Change>,
    now: State,
    /// Some earlier states, by the number of changes that led to each. The first is among them.
    earlier: BTreeMap<usize, State>,
}

impl<Change, State> History<Change, State> {
    pub fn new(first: State) -> Self {
        Self { changes: Vec::new(), now: first, earlier: BTreeMap::new() }
    }

    pub fn now(&self) -> &State {
        &self.now
    }

    pub fn push(&mut self, change: Change, after: State) {
        let count = self.changes.len();
        self.changes.push(change);
        self.earlier.insert(count, std::mem::replace(&mut self.now, after));
        self.earlier.retain(|&at, _| is_worth_keeping(at, count + 1));
    }

    /// Takes back the last change, if there is one. `repeat` must give what a change gave before.
    pub fn undo(
        &mut self,
        mut repeat: impl FnMut(&State, &Change) -> Result<State>,
    ) -> Result<Option<Change>> {
        let Some((mut at, mut state)) = self.earlier.pop_last() else { return Ok(None) };
        let goal = self.changes.len() - 1;
        while at < goal {
            let next = repeat(&state, &self.changes[at]);
            if is_worth_keeping(at, goal) || next.is_err() {
                self.earlier.insert(at, state);
            }
            (at, state) = (at + 1, next?);
        }
        self.now = state;
        Ok(self.changes.pop())
    }
}

/// The rounder a number is in binary, the longer its state stays. So both the states kept and the
/// changes that an average `undo` repeats grow as the logarithm of the count.
fn is_worth_keeping(at: usize, count: usize) -> bool {
    at == 0 || (count - at) >> at.trailing_zeros() < 2 * DENSITY
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mix(state: &u64, change: &u64) -> u64 {
        state.wrapping_mul(31).wrapping_add(*change)
    }

    #[test]
    fn undoes_as_a_stack_of_every_state_would() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut history, mut stack) = (History::new(0), Vec::new());
        for _ in 0..300 {
            for _ in 0..random.usize(..100) {
                let change = random.u64(..);
                stack.push((change, *history.now()));
                history.push(change, mix(history.now(), &change));
            }
            for _ in 0..random.usize(..100) {
                let undone = history.undo(|state, change| Ok(mix(state, change))).unwrap();
                assert_eq!(undone.map(|change| (change, *history.now())), stack.pop());
            }
        }
    }

    #[test]
    fn a_long_run_keeps_few_states_and_repeats_few_changes() {
        const LENGTH: usize = 1 << 15;
        let (mut history, mut repeated) = (History::new(()), 0);
        for _ in 0..LENGTH {
            history.push((), ());
            assert!(history.earlier.len() <= 16 * DENSITY);
        }
        for _ in 0..LENGTH {
            let count = |_: &(), _: &()| {
                repeated += 1;
                Ok(())
            };
            assert!(history.undo(count).unwrap().is_some());
            assert!(history.earlier.len() <= 16 * DENSITY);
        }
        assert!(repeated <= 8 * LENGTH, "{repeated}");
    }
}
