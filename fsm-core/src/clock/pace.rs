//! Turning the readings of a clock into a machine's `dt`.

use super::Instant;
use crate::Machine;
use crate::timer::nanos;
use core::time::Duration;

/// How far a machine's time is from a clock's.
///
/// A machine that counts in ticks is taken to the end of the tick under way, so that a timer which
/// starts now is not charged with the part that is over. It stays behind if that would fire a timer.
#[derive(Clone, Copy, Debug)]
pub struct Pace<I> {
    latest: I,
    /// The nanoseconds before that reading which the machine is yet to be told of. Below zero, it is ahead.
    owed: i64,
}

/// A machine's next deadline, in nanoseconds of its own time.
#[derive(Clone, Copy)]
pub struct Deadline(Option<u64>);

impl Deadline {
    pub fn of(machine: &impl Machine) -> Self {
        Self(machine.next_deadline().map(nanos))
    }

    fn is_beyond(self, time: u64) -> bool {
        self.0.is_none_or(|deadline| deadline > time)
    }
}

const fn tick<M: Machine>() -> u64 {
    nanos(M::TICK)
}

impl<I: Instant> Pace<I> {
    pub fn new(now: I) -> Self {
        Self { latest: now, owed: 0 }
    }

    /// Takes a reading.
    pub fn read(&mut self, now: I, deadline: Deadline) {
        match now.since(self.latest) {
            Some(passed) => self.owed = self.owed.saturating_add_unsigned(nanos(passed)),
            // With no timer there was no cause to call, so a counter may have gone most of the way round.
            None if deadline.0.is_none() => {}
            None => return,
        }
        self.latest = now;
    }

    fn owed(&self) -> u64 {
        self.owed.max(0).unsigned_abs()
    }

    fn ticks_owed<M: Machine>(&self, deadline: Deadline) -> u64 {
        let (begun, over) = (self.owed().div_ceil(tick::<M>()), self.owed() / tick::<M>());
        let ticks = if deadline.is_beyond(begun * tick::<M>()) { begun } else { over };
        ticks.min(M::MOST_TICKS)
    }

    /// Whether another `update` would let time pass.
    pub fn is_behind<M: Machine>(&self, machine: &M) -> bool {
        self.owed > 0 && self.ticks_owed::<M>(Deadline::of(machine)) > 0
    }

    /// Gives the ticks for an `update`.
    pub fn take<M: Machine>(&mut self, deadline: Deadline) -> u64 {
        self.pay::<M>(self.ticks_owed::<M>(deadline))
    }

    /// The same as a `dt`.
    pub fn take_time<M: Machine>(&mut self, deadline: Deadline) -> Duration {
        Duration::from_nanos(self.take::<M>(deadline) * tick::<M>())
    }

    fn pay<M: Machine>(&mut self, ticks: u64) -> u64 {
        self.owed = self.owed.saturating_sub_unsigned(ticks * tick::<M>());
        ticks
    }

    /// Where a deadline kept the machine behind and a step has since put that off, what is owed is from
    /// before the timers which that step started.
    pub fn after_step<M: Machine>(&mut self, machine: &M) {
        if self.owed > 0 && Deadline::of(machine).is_beyond(tick::<M>()) {
            self.owed = 0;
        }
    }

    /// When a deadline comes by the clock.
    pub fn instant(&self, deadline: Deadline) -> Option<I> {
        let wait = deadline.0?.saturating_add_signed(self.owed.saturating_neg());
        // What is due at once must not wait for the clock to catch up with the machine.
        self.latest.after(Duration::from_nanos(if deadline.0 == Some(0) { 0 } else { wait }))
    }
}

#[cfg(any(feature = "embassy", feature = "tokio"))]
impl<I: Instant> Pace<I> {
    /// Gives the ticks that can pass without a timer falling due.
    pub fn take_short_of<M: Machine>(&mut self, deadline: Deadline) -> u64 {
        let most = deadline.0.map_or(u64::MAX, |it| (it / tick::<M>()).saturating_sub(1));
        self.pay::<M>(self.ticks_owed::<M>(deadline).min(most))
    }

    /// Takes a reading, and gives all the time up to it.
    pub fn take_all(&mut self, now: I) -> Duration {
        self.read(now, Deadline(None));
        let owed = self.owed();
        self.owed = self.owed.min(0);
        Duration::from_nanos(owed)
    }
}
