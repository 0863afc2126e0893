//! The readings of real clocks.

use core::time::Duration;

const NANOS_PER_SECOND: u64 = 1_000_000_000;

/// A reading of a clock. Implement it to run a machine by a clock of your own.
pub trait Instant: Copy {
    /// The time since another reading, rounded down, or `None` if that one is later.
    fn since(self, earlier: Self) -> Option<Duration>;

    /// The first reading by which `wait` will have passed, or `None` if the clock ends before that.
    /// A clock that wraps may give an earlier one, which costs only a needless wake-up.
    fn after(self, wait: Duration) -> Option<Self>;
}

/// A counter that goes up `HZ` times a second and wraps, such as `Counter::<1000>(millis())`.
///
/// A reading that is more than half the range ahead of the last counts as one from before it. So no
/// deadline lies more than a quarter of the range ahead, and a longer timer takes several polls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counter<const HZ: u32>(pub u32);

impl<const HZ: u32> Instant for Counter<HZ> {
    #[inline]
    fn since(self, earlier: Self) -> Option<Duration> {
        let counts = self.0.wrapping_sub(earlier.0);
        (counts <= u32::MAX / 2).then(|| length_of(counts.into(), const { rate(HZ) }))
    }

    #[inline]
    fn after(self, wait: Duration) -> Option<Self> {
        let counts = counts_in(wait, const { rate(HZ) }).min((u32::MAX / 4).into());
        Some(Self(self.0.wrapping_add(counts as u32)))
    }
}

const fn rate(hz: u32) -> u64 {
    assert!(hz > 0, "a `Counter` must count at least once a second");
    hz as u64
}

/// It is rounded down.
#[inline]
fn length_of(counts: u64, hz: u64) -> Duration {
    Duration::new(counts / hz, (counts % hz * NANOS_PER_SECOND / hz) as u32)
}

/// It is rounded up, and saturates.
#[inline]
fn counts_in(wait: Duration, hz: u64) -> u64 {
    let fraction = (u64::from(wait.subsec_nanos()) * hz).div_ceil(NANOS_PER_SECOND);
    wait.as_secs().saturating_mul(hz).saturating_add(fraction)
}

#[cfg(feature = "std")]
impl Instant for std::time::Instant {
    fn since(self, earlier: Self) -> Option<Duration> {
        self.checked_duration_since(earlier)
    }

    fn after(self, wait: Duration) -> Option<Self> {
        self.checked_add(wait)
    }
}

#[cfg(feature = "tokio")]
impl Instant for tokio::time::Instant {
    fn since(self, earlier: Self) -> Option<Duration> {
        self.checked_duration_since(earlier)
    }

    fn after(self, wait: Duration) -> Option<Self> {
        self.checked_add(wait)
    }
}

/// Embassy's own conversions go by way of microseconds, which would make a 32,768 Hz clock drift.
#[cfg(feature = "embassy")]
impl Instant for embassy_time::Instant {
    fn since(self, earlier: Self) -> Option<Duration> {
        Some(length_of(self.checked_duration_since(earlier)?.as_ticks(), embassy_time::TICK_HZ))
    }

    fn after(self, wait: Duration) -> Option<Self> {
        self.checked_add(embassy_time::Duration::from_ticks(counts_in(wait, embassy_time::TICK_HZ)))
    }
}
