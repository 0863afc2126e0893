//! Bringing a machine up to date, for the wrapper and the drivers alike.

use super::round::Round;
use super::{Deadline, Instant, Pace};
use crate::__private::both;
use crate::fallible::{AsyncTryDrive, TryDrive};
use crate::{Failure, Machine, Outcome};
use core::time::Duration;

/// Keeps one machine's time.
#[derive(Clone, Copy, Debug)]
pub struct Keeper<I> {
    pub pace: Pace<I>,
    round: Round,
}

impl<I: Instant> Keeper<I> {
    pub fn new(now: I) -> Self {
        Self { pace: Pace::new(now), round: Round::default() }
    }

    /// Calls `update` until the machine has caught up and come to rest, and adds what that does to `sum`.
    /// After a failure, the next call goes on with the same round.
    pub fn catch_up<M: TryDrive<Cx, Kind>, Cx, Kind>(
        &mut self,
        machine: &mut M,
        now: impl Fn() -> I,
        cx: &mut Cx,
        sum: &mut Outcome,
    ) -> Result<(), Failure<M::Error>> {
        while self.round.goes_on() {
            let result = machine.try_update(self.dt(machine, now()), cx);
            *sum = both(*sum, self.round.note(machine, result, self.pace.is_behind(machine))?);
        }
        Ok(())
    }

    pub async fn catch_up_async<M: AsyncTryDrive<Cx, Kind>, Cx, Kind>(
        &mut self,
        machine: &mut M,
        now: impl Fn() -> I,
        cx: &mut Cx,
        sum: &mut Outcome,
    ) -> Result<(), Failure<M::Error>> {
        while self.round.goes_on() {
            let dt = self.dt(machine, now());
            let result = machine.try_update(dt, cx).await;
            *sum = both(*sum, self.round.note(machine, result, self.pace.is_behind(machine))?);
        }
        Ok(())
    }

    fn dt<M: Machine>(&mut self, machine: &M, now: I) -> Duration {
        let deadline = Deadline::of(machine);
        self.pace.read(now, deadline);
        self.pace.take_time::<M>(deadline)
    }
}
