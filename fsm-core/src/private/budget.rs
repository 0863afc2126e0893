//! The limits of one call, and the faults of passing them.

use crate::{Fault, Outcome, State};

#[derive(Clone, Copy)]
enum Trouble {
    /// With the place of the state that raised among all, counted from 1. The machine's body has 0.
    QueueFull(u16),
    Livelock,
}

/// The steps that a call may still take before the clock moves.
pub struct Budget<const STEPS: u32, const QUEUE: usize> {
    taken: u32,
    trouble: Option<Trouble>,
}

impl<const STEPS: u32, const QUEUE: usize> Budget<STEPS, QUEUE> {
    #[inline]
    pub const fn new() -> Self {
        Self { taken: 0, trouble: None }
    }

    #[inline]
    pub fn has_faulted(&self) -> bool {
        self.trouble.is_some()
    }

    /// Whether there is room for a step. If not, that is the call's fault.
    #[inline]
    pub fn admits(&mut self) -> bool {
        if self.taken >= STEPS {
            self.trouble.get_or_insert(Trouble::Livelock);
        }
        self.taken < STEPS
    }

    /// Takes a step, if there is room.
    #[inline]
    pub fn spend(&mut self) -> bool {
        let admitted = self.admits();
        self.taken += u32::from(admitted);
        admitted
    }

    /// Counts an admitted event as a step, if it was one.
    #[inline]
    pub fn count(&mut self, offered: Outcome) {
        self.taken += u32::from(offered.handled());
    }

    #[inline]
    pub fn pass(&mut self, dt: u64) {
        if dt > 0 {
            self.taken = 0;
        }
    }

    #[inline]
    pub(super) fn overflow(&mut self, raiser: u16) {
        self.trouble.get_or_insert(Trouble::QueueFull(raiser));
    }

    #[inline]
    pub fn verdict<S: State, T>(&self, state: impl FnOnce() -> S, result: T) -> Result<T, Fault> {
        let machine = S::MACHINE;
        match self.trouble {
            None => Ok(result),
            Some(Trouble::QueueFull(raiser)) => {
                let raiser = S::ALL.get(usize::from(raiser).wrapping_sub(1));
                let state = raiser.copied().unwrap_or_else(state).name();
                Err(Fault::QueueFull { machine, state, capacity: QUEUE })
            }
            Some(Trouble::Livelock) => {
                Err(Fault::Livelock { machine, state: state().name(), steps: STEPS })
            }
        }
    }
}

#[inline]
pub fn poisoned<S: State>(state: S) -> Fault {
    Fault::Poisoned { machine: S::MACHINE, state: state.name() }
}

#[inline]
#[track_caller]
pub fn or_panic<T>(result: Result<T, Fault>) -> T {
    #[cold]
    #[track_caller]
    fn fail(fault: Fault) -> ! {
        panic!("{fault}")
    }
    match result {
        Ok(value) => value,
        // Moving the fault whole would read its padding, and so keep every result in memory.
        Err(Fault::QueueFull { machine, state, capacity }) => {
            fail(Fault::QueueFull { machine, state, capacity })
        }
        Err(Fault::Livelock { machine, state, steps }) => {
            fail(Fault::Livelock { machine, state, steps })
        }
        Err(Fault::Poisoned { machine, state }) => fail(Fault::Poisoned { machine, state }),
    }
}
