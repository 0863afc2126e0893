//! Several timers at once.

use super::tick;
use crate::{State, Timer, Transition};
use core::time::Duration;

/// A timer of either width. Of two, the one that is due first is the lesser.
pub trait Countdown: Copy + Ord {
    type Time: Copy + Ord;

    const STOPPED: Self;

    fn left(self) -> Self::Time;

    fn pass(&mut self, dt: Self::Time);
}

macro_rules! countdowns {
    ($($timer:ty: $time:ty),*) => {$(
        impl Countdown for $timer {
            type Time = $time;

            const STOPPED: Self = Self::new();

            #[inline]
            fn left(self) -> $time {
                self.0
            }

            #[inline]
            fn pass(&mut self, dt: $time) {
                Self::pass(self, dt);
            }
        }
    )*};
}

countdowns!(Timer: u64, tick::Timer: u32);

/// Defines `Due` for the `Timer` in scope. Were it generic, a quiet frame would take four more instructions.
macro_rules! due {
    ($time:ty) => {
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

            /// The time until it is due, or `left` if that is less.
            #[inline]
            pub fn wait_within(self, left: $time) -> $time {
                self.timer.0.min(left)
            }

            #[inline]
            pub fn is_within(self, left: $time) -> bool {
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
    };
}

pub(super) use due;

due!(u64);

#[inline]
pub fn all_outlast<C: Countdown>(timers: &[C], dt: C::Time) -> bool {
    timers.iter().all(|timer| timer.left() > dt)
}

#[inline]
pub fn pass_all<C: Countdown>(timers: &mut [C], dt: C::Time) {
    timers.iter_mut().for_each(|timer| timer.pass(dt));
}

pub fn visit_timer<S: State>(
    visit: &mut impl FnMut(Transition<S>, Duration),
    transition: usize,
    left: Option<Duration>,
) {
    let Some(left) = left else { return };
    if let Some(transition) = S::transitions().nth(transition) {
        visit(transition, left);
    }
}
