//! Running a machine on embassy.

use super::{Clock, Driver, EventSource, Sleeper};
use core::task::{Context, Poll};
use embassy_sync::blocking_mutex::raw::RawMutex;
use embassy_sync::channel::{DynamicReceiver, Receiver};
use embassy_time::{Instant, Timer};

/// A [`Driver`] that runs by `embassy-time`. Needs the feature `embassy`.
///
/// Embassy's channels never close, so it runs until the machine is finished.
pub type EmbassyDriver<Source> = Driver<Source, Instant>;

/// Embassy's time as a [`Clock`], for a loop of your own. Needs the feature `embassy`.
pub type EmbassyClock = Clock<Instant>;

impl Sleeper for Instant {
    type Sleep = Timer;

    fn now() -> Self {
        Self::now()
    }

    fn sleep_until(deadline: Self) -> Timer {
        Timer::at(deadline)
    }
}

impl<M: RawMutex, E, const N: usize> EventSource for Receiver<'_, M, E, N> {
    type Event = E;

    fn poll_event(&mut self, task: &mut Context<'_>) -> Poll<Option<E>> {
        self.poll_receive(task).map(Some)
    }
}

impl<E> EventSource for DynamicReceiver<'_, E> {
    type Event = E;

    fn poll_event(&mut self, task: &mut Context<'_>) -> Poll<Option<E>> {
        self.poll_receive(task).map(Some)
    }
}
