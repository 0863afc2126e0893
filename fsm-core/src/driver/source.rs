//! Where a driver's events come from.

use core::convert::Infallible;
use core::task::{Context, Poll};

/// Where a [`Driver`](super::Driver) gets its events. Needs the feature `tokio` or `embassy`.
///
/// Tokio's `mpsc` receivers are sources, as are those of embassy's `Channel`. A stream becomes one by
/// forwarding `poll_next`.
pub trait EventSource {
    /// The machine's event type.
    type Event;

    /// The next event, or `None` if there will be no more.
    fn poll_event(&mut self, task: &mut Context<'_>) -> Poll<Option<Self::Event>>;
}

/// The source for a machine that has no events. It never ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoEvents;

impl EventSource for NoEvents {
    type Event = Infallible;

    fn poll_event(&mut self, _: &mut Context<'_>) -> Poll<Option<Infallible>> {
        Poll::Pending
    }
}

impl<T: EventSource + ?Sized> EventSource for &mut T {
    type Event = T::Event;

    fn poll_event(&mut self, task: &mut Context<'_>) -> Poll<Option<T::Event>> {
        (**self).poll_event(task)
    }
}
