//! What the drivers for tokio and embassy share. Implement [`Sleeper`] to have one for another runtime.

mod clock;
#[cfg(feature = "embassy")]
pub(crate) mod embassy;
mod source;
#[cfg(feature = "tokio")]
pub(crate) mod tokio;

pub use clock::{Clock, Sleeper};
pub use source::{EventSource, NoEvents};

use crate::__private::race::Baton;
use crate::clock::{Deadline, Keeper};
use crate::fallible::{AsyncTryHandle, TryHandle};
use crate::{AsyncHandle, Failure, Fault, Handle, Machine, Outcome};
use clock::Alarm;
use core::convert::Infallible;
use core::fmt;
use core::future::poll_fn;
use core::pin::{Pin, pin};
use core::task::{Context, Poll};

/// Feeds events and time to a machine that has `#[fsm(drive)]`. It sleeps until the next deadline or
/// event, or until a future of `await` finishes, and prefers them in that order.
///
/// At each wake-up it calls `update` with the time that has passed, so due timers fire before the
/// event is handled. It calls `update` again after the event, and after any `update` that exits a
/// state, so that `when` sees what changed. It never wakes just to poll a `when`.
///
/// The context is given as to [`Drive`](crate::Drive): `()`, the one parameter, or a tuple of them.
/// A machine with `error:` takes [`try_run`](Self::try_run) and the other `try_` methods.
pub struct Driver<Source: EventSource, I> {
    source: Source,
    keeper: Keeper<I>,
    /// An event waits here while time is brought up to date, so that a failure does not lose it.
    received: Option<Source::Event>,
    /// Whether the last step ran to its end. If not, or before the first, there is no cause to sleep.
    idle: bool,
}

impl<Source: EventSource, I: Sleeper> Driver<Source, I> {
    /// A driver for one machine. Its time counts from now, so make it just after `start`.
    pub fn new(source: Source) -> Self {
        Self { source, keeper: Keeper::new(I::now()), received: None, idle: false }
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

    /// [`run`](Self::run), for an `async machine`. It also races the futures of `await`.
    /// Cancelling it while a hook or block awaits cancels that call of the machine.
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
        while self.race(machine, &mut cx).await? {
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
        let woken = self.race(machine, &mut cx).await?;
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
            let alarm = Alarm::new(self.keeper.pace.instant(Deadline::of(machine)));
            let mut sleep = pin!(alarm.sleep());
            poll_fn(|task| self.poll_rivals(task, alarm, sleep.as_mut())).await;
        }
        !self.idle
    }

    /// The same while the machine waits for its futures. If one of those wins, its step is taken here.
    async fn race<M, Cx, Kind>(
        &mut self,
        machine: &mut M,
        cx: &mut Cx,
    ) -> Result<bool, Failure<M::Error>>
    where
        M: AsyncTryHandle<Source::Event, Cx, Kind>,
    {
        if machine.is_finished() || !self.idle {
            return Ok(!machine.is_finished());
        }
        let (deadline, baton) = (Deadline::of(machine), Baton::new());
        let alarm = Alarm::new(self.keeper.pace.instant(deadline));
        let step = {
            let mut sleep = pin!(alarm.sleep());
            let mut wait = pin!(Some(machine.try_race(&baton, cx)));
            poll_fn(|task| {
                loop {
                    if baton.is_open() && self.poll_rivals(task, alarm, sleep.as_mut()).is_ready() {
                        return Poll::Ready(None);
                    }
                    let pace = &mut self.keeper.pace;
                    let ticks = || {
                        pace.read(I::now(), deadline);
                        pace.take_short_of::<M>(deadline)
                    };
                    match wait.as_mut().as_pin_mut().map(|wait| wait.poll(task)) {
                        // The machine has nothing to wait for.
                        Some(Poll::Ready(Ok(_))) if baton.is_open() => wait.set(None),
                        Some(Poll::Ready(step)) => return Poll::Ready(Some(step)),
                        Some(Poll::Pending) if baton.grant(ticks) => self.idle = false,
                        _ => return Poll::Pending,
                    }
                }
            })
            .await
        };
        if let Some(step) = step {
            self.idle = false;
            self.keeper.pace.after_step(machine);
            step?;
        }
        Ok(!self.idle)
    }

    /// Polls what outranks a machine's own futures. The driver stays idle if the source has ended.
    fn poll_rivals(
        &mut self,
        task: &mut Context<'_>,
        alarm: Alarm<I>,
        sleep: Pin<&mut impl Future<Output = ()>>,
    ) -> Poll<()> {
        match self.source.poll_event(task) {
            Poll::Ready(event) => (self.idle, self.received) = (event.is_none(), event),
            Poll::Pending if alarm.has_passed() || sleep.poll(task).is_ready() => self.idle = false,
            Poll::Pending => return Poll::Pending,
        }
        Poll::Ready(())
    }

    fn deliver<M, Cx, Kind>(
        &mut self,
        machine: &mut M,
        cx: &mut Cx,
    ) -> Result<(), Failure<M::Error>>
    where
        M: TryHandle<Source::Event, Cx, Kind>,
    {
        let unread = &mut Outcome::default();
        self.keeper.catch_up(machine, I::now, cx, unread)?;
        if let Some(event) = self.received.take() {
            machine.try_handle(event, cx).inspect(|_| self.keeper.pace.after_step(machine))?;
            self.keeper.catch_up(machine, I::now, cx, unread)?;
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
        let unread = &mut Outcome::default();
        self.keeper.catch_up_async(machine, I::now, cx, unread).await?;
        if let Some(event) = self.received.take() {
            machine
                .try_handle(event, cx)
                .await
                .inspect(|_| self.keeper.pace.after_step(machine))?;
            self.keeper.catch_up_async(machine, I::now, cx, unread).await?;
        }
        self.idle = true;
        Ok(())
    }
}

fn only_fault(Failure::Fault(fault): Failure<Infallible>) -> Fault {
    fault
}

impl<Source: EventSource + fmt::Debug, I: fmt::Debug> fmt::Debug for Driver<Source, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver")
            .field("source", &self.source)
            .field("clock", &self.keeper.pace)
            .finish_non_exhaustive()
    }
}
