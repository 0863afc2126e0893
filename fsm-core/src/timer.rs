//! Timers that run on the `dt` they are given, exact to the nanosecond.

use core::fmt;
use core::time::Duration;

/// A duration in nanoseconds, saturating at 584 years.
#[inline]
pub const fn nanos(duration: Duration) -> u64 {
    const BILLION: u64 = 1_000_000_000;
    // It has no branch, which would keep it from being lifted out of a loop over agents.
    let total =
        duration.as_secs().wrapping_mul(BILLION).wrapping_add(duration.subsec_nanos() as u64);
    if duration.as_secs() < u64::MAX / BILLION { total } else { u64::MAX }
}

/// A countdown in 8 bytes. Machines use it for `after`, `every` and `when .. for`, and it works alone:
///
/// ```
/// use core::time::Duration;
/// use fsm_core::Timer;
///
/// let mut cooldown = Timer::new();
/// cooldown.start(Duration::from_millis(30));
/// assert!(!cooldown.tick(Duration::from_millis(16)) && cooldown.is_running());
/// assert!(cooldown.tick(Duration::from_millis(16)) && !cooldown.is_running());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timer(pub(crate) u64);

impl Timer {
    const STOPPED: u64 = u64::MAX;

    /// A timer that is not running.
    #[inline]
    pub const fn new() -> Self {
        Self(Self::STOPPED)
    }

    /// Starts it afresh. The length saturates at 584 years.
    #[inline]
    pub const fn start(&mut self, length: Duration) {
        self.start_nanos(nanos(length));
    }

    /// Stops it.
    #[inline]
    pub const fn stop(&mut self) {
        self.0 = Self::STOPPED;
    }

    /// Whether it was started, and has neither run out nor been stopped.
    #[inline]
    pub const fn is_running(&self) -> bool {
        self.0 != Self::STOPPED
    }

    /// The time left, if it is running.
    #[inline]
    pub const fn remaining(&self) -> Option<Duration> {
        if self.is_running() { Some(Duration::from_nanos(self.0)) } else { None }
    }

    /// Lets `dt` pass. It returns `true` in the one tick in which the timer runs out, which stops it.
    #[inline]
    pub const fn tick(&mut self, dt: Duration) -> bool {
        self.pass(nanos(dt));
        let ran_out = self.is_due();
        if ran_out {
            self.stop();
        }
        ran_out
    }
}

/// What generated code uses. It converts `dt` to nanoseconds once a frame.
#[doc(hidden)]
impl Timer {
    #[inline]
    pub const fn start_nanos(&mut self, length: u64) {
        self.0 = if length < Self::STOPPED { length } else { Self::STOPPED - 1 };
    }

    #[inline]
    pub const fn is_due(&self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn outlasts(&self, dt: u64) -> bool {
        self.0 > dt
    }

    /// Counts down a timer that is known to be running and to outlast `dt`.
    #[inline]
    pub const fn count_down(&mut self, dt: u64) {
        self.0 = self.0.wrapping_sub(dt);
    }

    /// Counts down if it is running, and rests at zero. On a microcontroller each copy would be 45 bytes.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub const fn pass(&mut self, dt: u64) {
        if self.is_running() {
            self.0 = self.0.saturating_sub(dt);
        }
    }
}

impl Default for Timer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Timer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.remaining() {
            Some(left) => write!(f, "Timer({left:?})"),
            None => f.write_str("Timer(stopped)"),
        }
    }
}

/// A count upwards in 8 bytes, which saturates at 584 years. Machines use it for `elapsed!()`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stopwatch(pub(crate) u64);

impl Stopwatch {
    /// A stopwatch at zero.
    #[inline]
    pub const fn new() -> Self {
        Self(0)
    }

    /// Lets `dt` pass.
    #[inline]
    pub const fn tick(&mut self, dt: Duration) {
        self.pass(nanos(dt));
    }

    /// The time that has passed since it was made or reset.
    #[inline]
    pub const fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.0)
    }

    /// Sets it back to zero.
    #[inline]
    pub const fn reset(&mut self) {
        self.0 = 0;
    }

    #[doc(hidden)]
    #[inline]
    pub const fn pass(&mut self, dt: u64) {
        self.0 = self.0.saturating_add(dt);
    }
}

impl fmt::Debug for Stopwatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stopwatch({:?})", self.elapsed())
    }
}
