//! Several timers at once.

use crate::{State, Timer, Transition};
use core::time::Duration;

/// Defines these for the `Timer` in scope. Were `Due` generic, a quiet frame would take four more instructions.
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

        #[inline]
        pub fn all_outlast(timers: &[Timer], dt: $time) -> bool {
            timers.iter().all(|timer| timer.outlasts(dt))
        }

        #[inline]
        pub fn pass_all(timers: &mut [Timer], dt: $time) {
            timers.iter_mut().for_each(|timer| timer.pass(dt));
        }
    };
}

pub(super) use due;

due!(u64);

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
