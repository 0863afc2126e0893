//! Running a machine on tokio.

mod clock;
mod round;
mod source;

pub use clock::TokioClock;
pub use source::EventSource;

use crate::fallible::{AsyncTryDrive, AsyncTryHandle, TryDrive, TryHandle};
use crate::{AsyncHandle, Failure, Fault, Handle, Machine};
use core::convert::Infallible;
use core::fmt;
use core::future::poll_fn;
use core::pin::pin;
use core::task::Poll;
use round::Round;

/// Feeds events and time to a machine that has `#[fsm(drive)]`, sleeping until the next event or
/// deadline. Needs the feature `tokio`.
///
/// At each wake-up it calls `update` with the time that has passed, so due timers fire before the
/// event is handled. It calls `update` again after the event, and after any `update` that exits a
/// state, so that `when` sees what changed. It never wakes just to poll a `when`.
///
/// The context is given as to [`Drive`](crate::Drive): `()`, the one parameter, or a tuple of them.
/// A machine with `error:` takes [`try_run`](Self::try_run) and the other `try_` methods.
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
pub struct TokioDriver<Source: EventSource> {
    source: Source,
    clock: TokioClock,
    /// An event waits here while time is brought up to date, so that a failure does not lose it.
    received: Option<Source::Event>,
    /// Whether the last step ran to its end. If not, or before the first, there is no cause to sleep.
    idle: bool,
    round: Round,
}

impl<Source: EventSource> TokioDriver<Source> {
    /// A driver for one machine. Its time counts from now, so make it just after `start`.
    pub fn new(source: Source) -> Self {
        let (clock, round) = (TokioClock::new(), Round::default());
        Self { source, clock, received: None, idle: false, round }
    }

    /// Drives the machine until it is finished or the source has ended. It does not `stop` it.
    ///
    /// This is cancel-safe: another call goes on with no event or time lost.
    ///
    /// # Errors
    ///
    /// The machine's first fault. Another call goes on from there.
    pub async fn run<M, Cx>(&mut self, machine: &mut M, cx: Cx) -> Result<(), Fault>
    where
        M: Handle<Source::Event, Cx>,
    {
        self.try_run::<M, Cx, Infallible>(machine, cx).await.map_err(only_fault)
    }

    /// One wake-up of [`run`](Self::run), after which the caller can look at the machine. The first
    /// does not sleep. It returns `false`, having done nothing, where `run` would return.
    ///
    /// # Errors
    ///
    /// The machine's fault.
    pub async fn step<M, Cx>(&mut self, machine: &mut M, cx: Cx) -> Result<bool, Fault>
    where
        M: Handle<Source::Event, Cx>,
    {
        self.try_step::<M, Cx, Infallible>(machine, cx).await.map_err(only_fault)
    }

    /// [`run`](Self::run), for an `async machine`. Cancelling it while the machine's own code awaits
    /// is dropping that call midway; at any other time it is safe.
    ///
    /// # Errors
    ///
    /// The machine's first fault.
    pub async fn run_async<M, Cx>(&mut self, machine: &mut M, cx: Cx) -> Result<(), Fault>
    where
        M: AsyncHandle<Source::Event, Cx>,
    {
        self.try_run_async::<M, Cx, Infallible>(machine, cx).await.map_err(only_fault)
    }

    /// [`step`](Self::step), for an `async machine`.
    ///
    /// # Errors
    ///
    /// The machine's fault.
    pub async fn step_async<M, Cx>(&mut self, machine: &mut M, cx: Cx) -> Result<bool, Fault>
    where
        M: AsyncHandle<Source::Event, Cx>,
    {
        self.try_step_async::<M, Cx, Infallible>(machine, cx).await.map_err(only_fault)
    }

    /// [`run`](Self::run), for a machine with or without `error:`. It is as safe to cancel.
    ///
    /// # Errors
    ///
    /// The first fault, or error that no `catch` takes. Another call goes on from there, with
    /// any event that the machine has not yet been offered.
    ///
    /// An `update` that gave an error is followed by another. If that fails in the same states, the
    /// driver goes on to the event or to sleep. The time between a failing timer's deadline and the
    /// wake-up is lost to the machine, so its other timers are later by that much.
    pub async fn try_run<M, Cx, Kind>(
        &mut self,
        machine: &mut M,
        mut cx: Cx,
    ) -> Result<(), Failure<M::Error>>
    where
        M: TryHandle<Source::Event, Cx, Kind>,
    {
        while self.wake(machine).await {
            self.deliver(machine, &mut cx)?;
        }
        Ok(())
    }

    /// [`step`](Self::step), for a machine with or without `error:`.
    ///
    /// # Errors
    ///
    /// As for [`try_run`](Self::try_run). The next call finishes this wake-up, and does not sleep.
    pub async fn try_step<M, Cx, Kind>(
        &mut self,
        machine: &mut M,
        mut cx: Cx,
    ) -> Result<bool, Failure<M::Error>>
    where
        M: TryHandle<Source::Event, Cx, Kind>,
    {
        let woken = self.wake(machine).await;
        if woken {
            self.deliver(machine, &mut cx)?;
        }
        Ok(woken)
    }

    /// [`run_async`](Self::run_async), for an `async machine` with or without `error:`.
    ///
    /// # Errors
    ///
    /// As for [`try_run`](Self::try_run).
    pub async fn try_run_async<M, Cx, Kind>(
        &mut self,
        machine: &mut M,
        mut cx: Cx,
    ) -> Result<(), Failure<M::Error>>
    where
        M: AsyncTryHandle<Source::Event, Cx, Kind>,
    {
        while self.wake(machine).await {
            self.deliver_async(machine, &mut cx).await?;
        }
        Ok(())
    }

    /// [`step_async`](Self::step_async), for an `async machine` with or without `error:`.
    ///
    /// # Errors
    ///
    /// As for [`try_step`](Self::try_step).
    pub async fn try_step_async<M, Cx, Kind>(
        &mut self,
        machine: &mut M,
        mut cx: Cx,
    ) -> Result<bool, Failure<M::Error>>
    where
        M: AsyncTryHandle<Source::Event, Cx, Kind>,
    {
        let woken = self.wake(machine).await;
        if woken {
            self.deliver_async(machine, &mut cx).await?;
        }
        Ok(woken)
    }

    /// Sleeps until there is work, and says whether there is. The machine is borrowed mutably so
    /// that it need not be `Sync`.
    async fn wake(&mut self, machine: &mut impl Machine) -> bool {
        if machine.is_finished() {
            return false;
        }
        if self.idle {
            let mut due = pin!(self.clock.due(machine));
            let woken = poll_fn(|task| match self.source.poll_event(task) {
                Poll::Ready(event) => {
                    self.received = event;
                    Poll::Ready(self.received.is_some())
                }
                Poll::Pending => due.as_mut().poll(task).map(|()| true),
            });
            self.idle = !woken.await;
        }
        !self.idle
    }

    fn deliver<M, Cx, Kind>(
        &mut self,
        machine: &mut M,
        cx: &mut Cx,
    ) -> Result<(), Failure<M::Error>>
    where
        M: TryHandle<Source::Event, Cx, Kind>,
    {
        self.catch_up(machine, cx)?;
        if let Some(event) = self.received.take() {
            machine.try_handle(event, cx)?;
            self.catch_up(machine, cx)?;
        }
        self.idle = true;
        Ok(())
    }

    async fn deliver_async<M, Cx, Kind>(
        &mut self,
        machine: &mut M,
        cx: &mut Cx,
    ) -> Result<(), Failure<M::Error>>
    where
        M: AsyncTryHandle<Source::Event, Cx, Kind>,
    {
        self.catch_up_async(machine, cx).await?;
        if let Some(event) = self.received.take() {
            machine.try_handle(event, cx).await?;
            self.catch_up_async(machine, cx).await?;
        }
        self.idle = true;
        Ok(())
    }

    fn catch_up<M, Cx, Kind>(
        &mut self,
        machine: &mut M,
        cx: &mut Cx,
    ) -> Result<(), Failure<M::Error>>
    where
        M: TryDrive<Cx, Kind>,
    {
        while self.round.goes_on() {
            let result = machine.try_update(self.clock.tick(), cx);
            self.round.note(machine, result)?;
        }
        Ok(())
    }

    async fn catch_up_async<M, Cx, Kind>(
        &mut self,
        machine: &mut M,
        cx: &mut Cx,
    ) -> Result<(), Failure<M::Error>>
    where
        M: AsyncTryDrive<Cx, Kind>,
    {
        while self.round.goes_on() {
            let result = machine.try_update(self.clock.tick(), cx).await;
            self.round.note(machine, result)?;
        }
        Ok(())
    }
}

fn only_fault(Failure::Fault(fault): Failure<Infallible>) -> Fault {
    fault
}

impl<Source: EventSource + fmt::Debug> fmt::Debug for TokioDriver<Source> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TokioDriver")
            .field("source", &self.source)
            .field("clock", &self.clock)
            .finish_non_exhaustive()
    }
}
