//! Several timers at once.

use crate::{State, Timer, Transition};
use core::time::Duration;

/// The timer that is due first, by its transition. Ties go to the one that is written first.
#[derive(Clone, Copy)]
pub struct Due<T> {
    timer: Timer,
    transition: T,
}

/// No timer yet, with the value that stands for no transition.
#[inline]
pub fn never_due<T>(transition: T) -> Due<T> {
    Due { timer: Timer::new(), transition }
}

impl<T: Copy + PartialOrd> Due<T> {
    #[inline]
    pub fn consider(&mut self, transition: T, timer: Timer) {
        if timer < self.timer || timer == self.timer && transition < self.transition {
            *self = Self { timer, transition };
        }
    }

    /// The nanoseconds until it is due, or `left` if that is less.
    #[inline]
    pub fn wait_within(self, left: u64) -> u64 {
        self.timer.0.min(left)
    }

    #[inline]
    pub fn is_within(self, left: u64) -> bool {
        self.timer.0 <= left && self.timer.is_running()
    }

    #[inline]
    pub fn timer(self) -> Timer {
        self.timer
    }

    #[inline]
    pub fn transition(self) -> T {
        self.transition
    }
}

#[inline]
pub fn all_outlast(timers: &[Timer], dt: u64) -> bool {
    timers.iter().all(|timer| timer.outlasts(dt))
}

#[inline]
pub fn pass_all(timers: &mut [Timer], dt: u64) {
    timers.iter_mut().for_each(|timer| timer.pass(dt));
}

pub fn visit_timer<S: State>(
    visit: &mut impl FnMut(Transition<S>, Duration),
    transition: usize,
    timer: Timer,
) {
    let Some(left) = timer.remaining() else { return };
    if let Some(transition) = S::transitions().nth(transition) {
        visit(transition, left);
    }
}
