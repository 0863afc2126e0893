//! The clocks of a machine with `#[fsm(tick = ..)]`, which count in a `u32`.

use core::time::Duration;

super::due::due!(u32);

/// [`crate::Timer`] in 4 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timer(pub(crate) u32);

impl Timer {
    const STOPPED: u32 = u32::MAX;

    #[inline]
    pub const fn new() -> Self {
        Self(Self::STOPPED)
    }

    #[inline]
    pub const fn start_ticks(&mut self, length: u32) {
        self.0 = if length < Self::STOPPED { length } else { Self::STOPPED - 1 };
    }

    #[inline]
    pub const fn stop(&mut self) {
        self.0 = Self::STOPPED;
    }

    #[inline]
    pub const fn is_running(&self) -> bool {
        self.0 != Self::STOPPED
    }

    #[inline]
    pub const fn remaining(&self) -> Option<u32> {
        if self.is_running() { Some(self.0) } else { None }
    }

    #[inline]
    pub const fn is_due(&self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn outlasts(&self, dt: u32) -> bool {
        self.0 > dt
    }

    #[inline]
    pub const fn count_down(&mut self, dt: u32) {
        self.0 = self.0.wrapping_sub(dt);
    }

    #[inline]
    pub const fn pass(&mut self, dt: u32) {
        if self.is_running() {
            self.0 = self.0.saturating_sub(dt);
        }
    }

    /// One with that much left, or a stopped one.
    #[inline]
    pub fn with(left: Option<u32>) -> Self {
        Self(left.unwrap_or(Self::STOPPED))
    }

    /// The same count in the type by which a child and its parent speak.
    #[inline]
    pub fn widened(self) -> crate::Timer {
        self.remaining().map_or(crate::Timer::new(), |left| crate::Timer(left.into()))
    }

    #[inline]
    pub fn narrowed(timer: crate::Timer) -> Self {
        Self(narrow(timer.0))
    }
}

/// [`crate::Stopwatch`] in 4 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stopwatch(pub(crate) u32);

impl Stopwatch {
    #[inline]
    pub const fn new() -> Self {
        Self(0)
    }

    #[inline]
    pub const fn elapsed(&self) -> u32 {
        self.0
    }

    #[inline]
    pub const fn reset(&mut self) {
        self.0 = 0;
    }

    #[inline]
    pub const fn pass(&mut self, dt: u32) {
        self.0 = self.0.saturating_add(dt);
    }
}

#[inline]
pub fn narrow(ticks: u64) -> u32 {
    u32::try_from(ticks).unwrap_or(u32::MAX)
}

#[inline]
pub fn widen(ticks: u32) -> u64 {
    ticks.into()
}

#[inline]
pub fn nanos<const TICK: u64>(ticks: u32) -> u64 {
    widen(ticks).saturating_mul(TICK)
}

#[inline]
pub fn time<const TICK: u64>(ticks: u32) -> Duration {
    Duration::from_nanos(nanos::<TICK>(ticks))
}

/// The whole ticks in a time.
#[inline]
pub fn count<const TICK: u64>(time: Duration) -> u32 {
    narrow(crate::timer::nanos(time) / TICK)
}

/// A unit of time as a type. That of a machine without ticks has a length of 0.
pub struct Unit<const NANOS: u64>;

#[diagnostic::on_unimplemented(
    message = "this child does not count time as its parent does",
    label = "their timers take turns, so they need one unit",
    note = "give both machines the same `#[fsm(tick = ..)]`, or neither any"
)]
pub trait Agrees<const NANOS: u64> {}

#[diagnostic::do_not_recommend]
impl<const NANOS: u64> Agrees<NANOS> for Unit<NANOS> {}

#[inline(always)]
pub fn agree<Child: Agrees<NANOS>, const NANOS: u64>() {}
