//! Running a machine on tokio.

use super::{Clock, Driver, EventSource, Sleeper};
use core::task::{Context, Poll};
use tokio::sync::mpsc::{Receiver, UnboundedReceiver};
use tokio::time::{Instant, Sleep, sleep_until};

/// A [`Driver`] that runs by tokio's clock. Needs the feature `tokio`.
///
/// ```
/// fsm_core::fsm! {
///     #[fsm(drive)]
///     machine Session(pings: &mut u32) {
///         events { Ping }
///         state Open {
///             on Ping => Open do { *pings += 1 }
///             after 30s => Closed;
///         }
///         final state Closed;
///     }
/// }
///
/// # #[tokio::main(flavor = "current_thread", start_paused = true)]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let (sender, events) = tokio::sync::mpsc::channel(8);
/// let task = tokio::spawn(async move {
///     let mut pings = 0;
///     let mut session = Session::start(&mut pings);
///     fsm_core::TokioDriver::new(events).run(&mut session, &mut pings).await.map(|()| pings)
/// });
/// sender.send(SessionEvent::Ping).await?;
/// assert_eq!(task.await??, 1);
/// # Ok(())
/// # }
/// ```
pub type TokioDriver<Source> = Driver<Source, Instant>;

/// Tokio's time as a [`Clock`], for a loop of your own. Needs the feature `tokio`.
///
/// ```
/// fsm_core::fsm! {
///     machine Fuse {
///         state Burning { after 3s => Spent; }
///         final state Spent;
///     }
/// }
///
/// # #[tokio::main(flavor = "current_thread", start_paused = true)]
/// # async fn main() {
/// let (mut fuse, mut clock) = (Fuse::start(), fsm_core::TokioClock::new());
/// clock.due(&fuse).await;
/// fuse.update(clock.tick());
/// assert!(fuse.is_finished());
/// # }
/// ```
pub type TokioClock = Clock<Instant>;

impl Sleeper for Instant {
    type Sleep = Sleep;

    fn now() -> Self {
        Self::now()
    }

    fn sleep_until(deadline: Self) -> Sleep {
        sleep_until(deadline)
    }
}

impl<E> EventSource for Receiver<E> {
    type Event = E;

    fn poll_event(&mut self, task: &mut Context<'_>) -> Poll<Option<E>> {
        self.poll_recv(task)
    }
}

impl<E> EventSource for UnboundedReceiver<E> {
    type Event = E;

    fn poll_event(&mut self, task: &mut Context<'_>) -> Poll<Option<E>> {
        self.poll_recv(task)
    }
}
