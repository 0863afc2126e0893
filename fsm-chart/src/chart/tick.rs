//! The unit of time of a machine that has the option `tick`.

use std::time::Duration;

/// The length of one tick. Times are counted in a `u32` of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tick {
    /// It is more than zero.
    pub nanos: u64,
}

impl Tick {
    /// The most that a timer can count. The last value means that it is stopped.
    pub const MOST_IN_A_TIMER: u32 = u32::MAX - 1;

    /// The length of so many. Like any time of a machine, it saturates at 584 years.
    pub fn times(self, count: u32) -> Duration {
        Duration::from_nanos(self.nanos.saturating_mul(count.into()))
    }

    /// A time rounded down to whole ticks, and to as many as can be counted.
    pub fn round(self, time: Duration) -> Duration {
        self.times(u32::try_from(time.as_nanos() / u128::from(self.nanos)).unwrap_or(u32::MAX))
    }
}
