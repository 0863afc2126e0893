//! A runtime's time, as a machine's `dt`.

use crate::Machine;
use crate::clock::{Deadline, Instant, Pace};
use core::time::Duration;

/// The instants of an async runtime, which can read its clock and sleep by it.
pub trait Sleeper: Instant + Send + Sync {
    /// What [`Self::sleep_until`] gives.
    type Sleep: Future<Output = ()> + Send;

    /// Reads the clock.
    fn now() -> Self;

    /// Sleeps until the clock has reached an instant.
    fn sleep_until(deadline: Self) -> Self::Sleep;
}

/// When to wake, if ever.
#[derive(Clone, Copy)]
pub(super) struct Alarm<I>(Option<I>);

impl<I: Sleeper> Alarm<I> {
    pub fn new(deadline: Option<I>) -> Self {
        Self(deadline)
    }

    /// A runtime may end a sleep somewhat later than this.
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| I::now().since(deadline).is_some())
    }

    pub async fn sleep(self) {
        match self.0 {
            Some(deadline) => I::sleep_until(deadline).await,
            None => core::future::pending().await,
        }
    }
}

/// Turns a runtime's time into a machine's `dt`, for a loop of your own.
///
/// It works with any machine. The ticks add up to exactly the time that has passed, so a late
/// wake-up delays no later timer.
#[derive(Clone, Copy, Debug)]
pub struct Clock<I>(Pace<I>);

impl<I: Sleeper> Clock<I> {
    /// A clock that counts from now.
    pub fn new() -> Self {
        Self(Pace::new(I::now()))
    }

    /// The time since the last tick, or since the clock was made. Pass it to `update`.
    pub fn tick(&mut self) -> Duration {
        self.0.take_all(I::now())
    }

    /// The same for a machine with `#[fsm(tick = ..)]`, in its unit. The rest is carried to the next call.
    pub fn ticks<M: Machine>(&mut self, machine: &M) -> u32 {
        const { assert!(M::MOST_TICKS == u32::MAX as u64, "this machine has no `tick`; call `tick()`") };
        let deadline = Deadline::of(machine);
        self.0.read(I::now(), deadline);
        self.0.take::<M>(deadline) as u32
    }

    /// Sleeps until the machine's next deadline, counted from the last tick, or for ever if it has
    /// none. The future borrows nothing and is cancel-safe, so it suits `select!`.
    pub fn due<M: Machine>(&self, machine: &M) -> impl Future<Output = ()> + Send + use<I, M> {
        Alarm::new(self.0.instant(Deadline::of(machine))).sleep()
    }
}

impl<I: Sleeper> Default for Clock<I> {
    fn default() -> Self {
        Self::new()
    }
}
