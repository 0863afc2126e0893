//! Running a machine by a real clock: `now` goes in, and the next deadline comes out.
//!
//! A machine knows only the `dt` that it is given, so a timer that an event starts between two
//! `update`s is charged with the time before that event. [`Clocked`] lets that time pass first.
//!
//! ```
//! use fsm_core::clock::{Clocked, Counter};
//!
//! fsm_core::fsm! {
//!     #[fsm(drive)]
//!     machine Supply {
//!         events { SwitchOn }
//!         state Off { on SwitchOn => Rising; }
//!         state Rising { after 200ms => Good; }
//!         final state Good;
//!     }
//! }
//!
//! let at = Counter::<1000>;
//! let mut supply = Clocked::new(Supply::start(), at(0));
//! supply.handle(SupplyEvent::SwitchOn, at(99), ())?;
//! assert_eq!(supply.deadline(), Some(at(299)));
//! assert!(!supply.poll(at(200), ())?.moved() && supply.poll(at(300), ())?.moved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod instant;
mod keeper;
mod pace;
mod round;

pub use instant::{Counter, Instant};
pub(crate) use keeper::Keeper;
pub(crate) use pace::{Deadline, Pace};

use crate::__private::{both, settled};
use crate::fallible::{AsyncTryDrive, AsyncTryHandle, TryDrive, TryHandle};
use crate::{Failure, Machine, Outcome};

/// A machine that has `#[fsm(drive)]`, with the reading of a clock that it has reached.
///
/// The context is given as to [`Drive`](crate::Drive): `()`, the one parameter, or a tuple of them.
#[derive(Clone, Debug)]
pub struct Clocked<M, I> {
    machine: M,
    keeper: Keeper<I>,
}

impl<M: Machine, I: Instant> Clocked<M, I> {
    /// Wraps a machine that has just been started or loaded.
    pub fn new(machine: M, now: I) -> Self {
        Self { machine, keeper: Keeper::new(now) }
    }

    /// When to [`poll`](Self::poll) next, if any timer is running.
    pub fn deadline(&self) -> Option<I> {
        self.keeper.pace.instant(Deadline::of(&self.machine))
    }

    /// The machine.
    pub fn machine(&self) -> &M {
        &self.machine
    }

    /// The machine, for calls such as `goto`. Poll first, or a timer that they start fires early.
    pub fn machine_mut(&mut self) -> &mut M {
        &mut self.machine
    }

    /// Gives the machine back.
    pub fn into_machine(self) -> M {
        self.machine
    }

    /// Lets the time up to `now` pass. It calls `update` again after any that exits a state, so that
    /// `when` sees what changed. A `now` from before the last lets none pass.
    ///
    /// # Errors
    ///
    /// The first fault, or error that no `catch` takes. After an error the frame is run again.
    pub fn poll<Cx, Kind>(&mut self, now: I, mut cx: Cx) -> Result<Outcome, Failure<M::Error>>
    where
        M: TryDrive<Cx, Kind>,
    {
        self.catch_up(now, &mut cx)
    }

    /// Polls, so that due timers fire first, then offers the event and polls again. The outcome is
    /// the event's, except that `moved` and `caught` cover all three.
    ///
    /// # Errors
    ///
    /// The first failure of the three. The event is offered even if a timer has failed.
    pub fn handle<E, Cx, Kind>(
        &mut self,
        event: E,
        now: I,
        mut cx: Cx,
    ) -> Result<Outcome, Failure<M::Error>>
    where
        M: TryHandle<E, Cx, Kind>,
    {
        let before = self.catch_up(now, &mut cx);
        let offer = self.machine.try_handle(event, &mut cx);
        self.keeper.pace.after_step(&self.machine);
        let after = self.catch_up(now, &mut cx);
        let before = before?;
        Ok(settled(offer?, both(before, after?)))
    }

    fn catch_up<Cx, Kind>(&mut self, now: I, cx: &mut Cx) -> Result<Outcome, Failure<M::Error>>
    where
        M: TryDrive<Cx, Kind>,
    {
        let (mut sum, mut first) = (Outcome::default(), None);
        loop {
            match self.keeper.catch_up(&mut self.machine, move || now, cx, &mut sum) {
                Ok(()) => return first.map_or(Ok(sum), Err),
                Err(error @ Failure::Error(_)) => first = first.or(Some(error)),
                Err(fault) => return Err(first.unwrap_or(fault)),
            }
        }
    }

    /// [`poll`](Self::poll), for an `async machine`. It does not race the futures of `await`.
    ///
    /// # Errors
    ///
    /// As for [`poll`](Self::poll).
    pub async fn poll_async<Cx, Kind>(
        &mut self,
        now: I,
        mut cx: Cx,
    ) -> Result<Outcome, Failure<M::Error>>
    where
        M: AsyncTryDrive<Cx, Kind>,
    {
        self.catch_up_async(now, &mut cx).await
    }

    /// [`handle`](Self::handle), for an `async machine`.
    ///
    /// # Errors
    ///
    /// As for [`handle`](Self::handle).
    pub async fn handle_async<E, Cx, Kind>(
        &mut self,
        event: E,
        now: I,
        mut cx: Cx,
    ) -> Result<Outcome, Failure<M::Error>>
    where
        M: AsyncTryHandle<E, Cx, Kind>,
    {
        let before = self.catch_up_async(now, &mut cx).await;
        let offer = self.machine.try_handle(event, &mut cx).await;
        self.keeper.pace.after_step(&self.machine);
        let after = self.catch_up_async(now, &mut cx).await;
        let before = before?;
        Ok(settled(offer?, both(before, after?)))
    }

    async fn catch_up_async<Cx, Kind>(
        &mut self,
        now: I,
        cx: &mut Cx,
    ) -> Result<Outcome, Failure<M::Error>>
    where
        M: AsyncTryDrive<Cx, Kind>,
    {
        let (mut sum, mut first) = (Outcome::default(), None);
        loop {
            match self.keeper.catch_up_async(&mut self.machine, move || now, cx, &mut sum).await {
                Ok(()) => return first.map_or(Ok(sum), Err),
                Err(error @ Failure::Error(_)) => first = first.or(Some(error)),
                Err(fault) => return Err(first.unwrap_or(fault)),
            }
        }
    }
}
