//! A machine's timers and ages as the nanoseconds that a save holds, whatever it counts in.

use super::Parts;
use crate::__private::tick;
use crate::timer::nanos;
use crate::{Stopwatch, Timer};

/// A timer or stopwatch as it is stored, with the nanoseconds in the machine's unit.
pub trait Stored<Saved>: Copy {
    fn saved(self, unit: u64) -> Saved;

    fn loaded(saved: Saved, unit: u64) -> Self;
}

impl<T: Copy> Stored<T> for T {
    fn saved(self, _: u64) -> T {
        self
    }

    fn loaded(saved: T, _: u64) -> T {
        saved
    }
}

/// It is rounded up, so that a save from a machine with another unit fires nothing early.
impl Stored<Timer> for tick::Timer {
    fn saved(self, unit: u64) -> Timer {
        let mut timer = Timer::new();
        if let Some(left) = self.remaining() {
            timer.start_nanos(unit.saturating_mul(left.into()));
        }
        timer
    }

    fn loaded(saved: Timer, unit: u64) -> Self {
        let mut timer = Self::new();
        if saved.is_running() {
            timer.start_ticks(tick::narrow(saved.0.div_ceil(unit)));
        }
        timer
    }
}

impl Stored<Stopwatch> for tick::Stopwatch {
    fn saved(self, unit: u64) -> Stopwatch {
        Stopwatch(unit.saturating_mul(self.0.into()))
    }

    fn loaded(saved: Stopwatch, unit: u64) -> Self {
        Self(tick::narrow(saved.0 / unit))
    }
}

pub(super) fn timer<M: Parts>(machine: &M, slot: usize) -> Timer {
    machine.clocks().0[slot].saved(nanos(M::TICK))
}

pub(super) fn set_timer<M: Parts>(machine: &mut M, slot: usize, timer: Timer) {
    machine.clocks_mut().0[slot] = Stored::loaded(timer, nanos(M::TICK));
}

pub(super) fn age<M: Parts>(machine: &M, slot: usize) -> Stopwatch {
    machine.clocks().1[slot].saved(nanos(M::TICK))
}

pub(super) fn set_age<M: Parts>(machine: &mut M, slot: usize, age: Stopwatch) {
    machine.clocks_mut().1[slot] = Stored::loaded(age, nanos(M::TICK));
}
