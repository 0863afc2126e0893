//! How much time passes for a machine in a frame.

use bevy_app::{FixedFirst, FixedLast, FixedMain, FixedPostUpdate, FixedPreUpdate, FixedUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::query::IterQueryData;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::{Real, Time, Virtual};
use core::time::Duration;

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

/// What an entity has that changes its `dt`.
pub trait Pace: IterQueryData + 'static {
    /// There is none for an entity that stands still.
    fn of(item: &Self::Item<'_, '_>, dt: Duration) -> Option<Duration>;
}

impl Pace for () {
    #[inline(always)]
    fn of((): &(), dt: Duration) -> Option<Duration> {
        Some(dt)
    }
}

impl Pace for &'static TimeScale {
    #[inline(always)]
    fn of(scale: &&TimeScale, dt: Duration) -> Option<Duration> {
        let nanos = i64::try_from(dt.as_nanos()).unwrap_or(i64::MAX) as f64 * f64::from(scale.0);
        (scale.0 > 0.0).then(|| Duration::from_nanos((nanos + 0.5) as i64 as u64))
    }
}
