//! The plugin, and when it runs machines.

use crate::commands::Address;
use crate::component::Fsm;
use crate::context::{BevyMachine, Call, Drives};
use crate::runner::{self, submit};
use crate::step::{self, Job, Order};
use alloc::vec::Vec;
use bevy_app::{App, FixedUpdate, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::{Time, Virtual};
use core::any::TypeId;
use core::marker::PhantomData;
use core::time::Duration;
use fsm_core::{Machine, State};

const FIXED_PHASE: &str = "fixed_update";

/// Runs every [`Fsm<M>`]: `update` in `Update`, and a phase named `fixed_update` in `FixedUpdate`.
/// Neither runs while virtual time is paused.
///
/// Its faults, and under `error:` the errors that it does not catch, go to the app's error handler.
///
/// The machine needs `#[fsm(drive)]`. It may have up to 12 parameters, of these types:
///
/// | Parameter | Is given |
/// | --- | --- |
/// | `Entity` | The entity that has the machine. |
/// | `&C`, `Option<&C>`, `&Ref<'_, C>` | A component of that entity. |
/// | `&mut Mut<'_, C>`, `&mut Option<Mut<'_, C>>` | The same, flagged as changed when written to. |
/// | `&mut C`, where `C: Clone + PartialEq` | The same, flagged if it differs from a copy made before the call. |
/// | `&P`, `&mut P` | Any system parameter: `&Res<'_, R>`, `&mut Commands<'_, '_>`, `&Query<'_, '_, D>`. |
/// | `&mut` [`Announcer<S>`](crate::Announcer) | The hooks that announce entries and exits. |
pub struct FsmPlugin<M> {
    declared_phases: &'static [&'static str],
    update: InternedScheduleLabel,
    phases: Vec<(&'static str, InternedScheduleLabel)>,
    /// `install`, with the source that `new` inferred.
    install: fn(&Self, &mut App),
    machine: PhantomData<M>,
}

impl<M: Machine + Send + Sync + 'static> FsmPlugin<M> {
    /// The plugin with its default schedules.
    pub fn new<Marker>() -> Self
    where
        M: BevyMachine<Marker>,
    {
        let declared_phases = M::Source::phases();
        let fixed = declared_phases.contains(&FIXED_PHASE);
        Self {
            declared_phases,
            update: Update.intern(),
            phases: fixed.then(|| (FIXED_PHASE, FixedUpdate.intern())).into_iter().collect(),
            install: Self::install::<M::Source>,
            machine: PhantomData,
        }
    }

    /// Runs `update`, and so the machine's clock, in another schedule. With `FixedUpdate`, the
    /// machine's run does not depend on the frame rate.
    #[must_use]
    pub fn update_in(mut self, schedule: impl ScheduleLabel) -> Self {
        self.update = schedule.intern();
        self
    }

    /// Runs a phase in a schedule. Within one schedule `update` comes first, then the phases as
    /// the machine declares them.
    ///
    /// # Panics
    ///
    /// If the machine has no such phase.
    #[must_use]
    #[track_caller]
    pub fn phase_in(mut self, phase: &'static str, schedule: impl ScheduleLabel) -> Self {
        let (name, declared) = (M::State::MACHINE, self.declared_phases);
        assert!(declared.contains(&phase), "{name} has no phase `{phase}`; it has {declared:?}");
        self.phases.retain(|&(other, _)| other != phase);
        self.phases.push((phase, schedule.intern()));
        self
    }

    fn install<K: Drives<M>>(&self, app: &mut App) {
        K::install(app);
        runner::install::<M, K>(app);
        app.add_observer(step::stop::<M, K>);
        app.add_observer(|insert: On<Insert<Fsm<M>>>, mut commands: Commands| {
            commands.entity(insert.entity).order(Order::<M, K>::Start);
        });

        Self::schedule::<K>(app, self.update, 0, Call::Update);
        for (place, &phase) in (1..).zip(self.declared_phases) {
            match self.phases.iter().find(|&&(name, _)| name == phase) {
                Some(&(_, schedule)) => {
                    Self::schedule::<K>(app, schedule, place, move |dt| Call::Phase(phase, dt));
                }
                None => log::warn!(
                    "the phase `{phase}` of {} will not run; give it a schedule with `phase_in`",
                    M::State::MACHINE
                ),
            }
        }
    }

    fn schedule<K: Drives<M>>(
        app: &mut App,
        schedule: InternedScheduleLabel,
        place: usize,
        call: impl Fn(Duration) -> Call<M::State> + Send + Sync + 'static,
    ) {
        let frame = move |world: &mut World| -> Result {
            let time = world.get_resource::<Time>().ok_or("FsmPlugin needs Bevy's TimePlugin")?;
            // A `dt` of zero would stop the timers, but not `when` or the hooks.
            let paused = world.get_resource::<Time<Virtual>>().is_some_and(Time::was_paused);
            let call = (!paused).then(|| call(time.delta()));
            submit(world, Job::<M, K>::Frame(call))
        };
        let set = |place| Place(TypeId::of::<M>(), place);
        let frame = frame.in_set(FsmSystems).in_set(FsmSystems::of::<M>()).in_set(set(place));
        app.add_systems(
            schedule,
            (0..place).fold(frame, |frame, earlier| frame.after(set(earlier))),
        );
    }
}

impl<M: Send + Sync + 'static> Plugin for FsmPlugin<M> {
    fn build(&self, app: &mut App) {
        (self.install)(self, app);
    }
}

/// The systems that run machines, in every schedule that has any.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FsmSystems;

impl FsmSystems {
    /// Those that run the machine `M`.
    pub fn of<M: Machine + 'static>() -> impl SystemSet {
        SystemsOf(TypeId::of::<M>(), M::State::MACHINE)
    }
}

/// The name is for Bevy's messages.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct SystemsOf(TypeId, &'static str);

/// A machine's `update`, at 0, or one of its phases.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Place(TypeId, usize);
