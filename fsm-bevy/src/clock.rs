//! How much time passes for a machine in a frame.

use bevy_app::{FixedFirst, FixedLast, FixedMain, FixedPostUpdate, FixedPreUpdate, FixedUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::query::IterQueryData;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::{Real, Time, Virtual};
use core::time::Duration;
use fsm_core::Machine;

/// Which of Bevy's clocks a kind of machine runs on. See [`FsmPlugin::clock`](crate::FsmPlugin::clock).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clock {
    /// The game's time. While that is paused, or has a speed of zero, machines stand still.
    #[default]
    Virtual,
    /// The wall clock, which goes on during a pause, as a menu should.
    Real,
    /// The game's time in equal steps: `update` runs in `FixedUpdate`.
    Fixed,
}

/// The `dt` of a frame, or `None` while time is paused. Without Bevy's clocks there is no beat.
pub type Beat = Option<Option<Duration>>;

pub type Clocks<'w> = (Res<'w, Time>, Option<Res<'w, Time<Virtual>>>, Option<Res<'w, Time<Real>>>);

pub fn is_fixed(schedule: InternedScheduleLabel) -> bool {
    let (main, first, last) = (FixedMain.intern(), FixedFirst.intern(), FixedLast.intern());
    [main, first, FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern(), last]
        .contains(&schedule)
}

impl Clock {
    pub(crate) fn read(self, clocks: Option<Clocks<'_>>) -> Beat {
        let (time, game, real) = clocks?;
        Some(match self {
            Self::Real => Some(real?.delta()),
            // A `dt` of zero would stop the timers, but not `when` or the hooks.
            _ => (!game.is_some_and(|it| it.was_paused())).then(|| time.delta()),
        })
    }
}

/// Makes time pass faster or slower for the machines of one entity: `TimeScale(0.0)` for hit-stop, or
/// `TimeScale(1.5)` for haste. Insert it again to change it.
///
/// At zero or less they stand still as in a pause, and still take events. It is immutable so that no
/// parameter of a machine can conflict with it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component, Clone, Debug))]
pub struct TimeScale(pub f32);

/// The time of one frame.
#[derive(Clone, Copy)]
pub struct Span {
    /// The sum of the earlier frames' time. A machine with ticks gets those that end within the span,
    /// so no entity needs to store what is left over.
    start: Duration,
    length: Duration,
    /// The `dt` of an entity whose time is not scaled.
    dt: Duration,
}

impl Span {
    /// It moves the sum on.
    pub fn next<M: Machine>(sum: &mut Duration, length: Duration) -> Self {
        let start = core::mem::replace(sum, sum.saturating_add(length));
        Self { start, length, dt: whole_ticks::<M>(start, *sum) }
    }
}

fn whole_ticks<M: Machine>(start: Duration, end: Duration) -> Duration {
    let floor = |time: Duration| time.as_nanos() - time.as_nanos() % M::TICK.as_nanos();
    Duration::from_nanos(u64::try_from(floor(end) - floor(start)).unwrap_or(u64::MAX))
}

/// What an entity has that changes its `dt`.
pub trait Pace: IterQueryData + 'static {
    /// There is none for an entity that stands still.
    fn of<M: Machine>(item: &Self::Item<'_, '_>, span: Span) -> Option<Duration>;
}

impl Pace for () {
    #[inline(always)]
    fn of<M: Machine>((): &(), span: Span) -> Option<Duration> {
        Some(span.dt)
    }
}

impl Pace for &'static TimeScale {
    #[inline(always)]
    fn of<M: Machine>(scale: &&TimeScale, span: Span) -> Option<Duration> {
        let scaled = |time: Duration| {
            let nanos = i64::try_from(time.as_nanos()).unwrap_or(i64::MAX) as f64;
            Duration::from_nanos((nanos * f64::from(scale.0) + 0.5) as i64 as u64)
        };
        (scale.0 > 0.0).then(|| match M::TICK.as_nanos() {
            1 => scaled(span.length),
            _ => {
                whole_ticks::<M>(scaled(span.start), scaled(span.start.saturating_add(span.length)))
            }
        })
    }
}
