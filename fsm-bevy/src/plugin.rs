//! The plugin, and when it runs machines.

use crate::access::{self, Reach};
use crate::books::Books;
use crate::clock::{self, Beat, Clock, Clocks};
use crate::context::{BevyMachine, Call, Drives, PhaseCall, UpdateCall};
use crate::follow::{Followers, Installed};
use crate::frame::Frame;
use crate::sweep::{ByState, InOrder, InParallel, Sweep};
use crate::{entities, lifecycle};
use alloc::sync::Arc;
use alloc::vec::Vec;
use bevy_app::{App, FixedUpdate, Plugin, Update};
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use core::any::TypeId;
use core::marker::PhantomData;
use fsm_core::{Machine, State};

const FIXED_PHASE: &str = "fixed_update";

/// Runs every [`Fsm<M>`](crate::Fsm): `update` in `Update`, and a phase named `fixed_update` in `FixedUpdate`.
/// Neither runs while virtual time is paused, unless it has [another clock](Self::clock).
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
    clock: Clock,
    pub(crate) followers: Followers,
    /// What else the options add to the app.
    pub(crate) extras: Vec<fn(&mut App)>,
    /// `install`, with the source that was inferred and the loop that was chosen.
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
            clock: Clock::Virtual,
            followers: Followers::default(),
            extras: Vec::new(),
            install: Self::install::<M::Source, InOrder>,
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

    /// Chooses the clock. In Bevy's fixed schedules `dt` is the fixed step, whichever it is.
    #[must_use]
    pub fn clock(mut self, clock: Clock) -> Self {
        if clock == Clock::Fixed && !clock::is_fixed(self.update) {
            self.update = FixedUpdate.intern();
        }
        self.clock = clock;
        self
    }

    /// Gives an entity the component `C` while a state is active, so that any system can ask
    /// `With<C>`. Name one component for several states, and it is there in any of them.
    #[must_use]
    pub fn mark<C: Component + Default>(mut self, state: M::State) -> Self {
        self.followers.mark::<C>(state);
        self
    }

    /// Has `MapEntities` reach the fields and deferred events of type `T`, in every machine.
    #[must_use]
    pub fn map_entities_in<T: MapEntities + 'static>(mut self) -> Self {
        self.extras.push(|_| entities::register::<T>());
        self
    }

    /// Calls the entities that are in one state together, which is faster when many are in mixed
    /// states. The order is repeatable, but is not a query's.
    #[must_use]
    pub fn by_state<Marker>(self) -> Self
    where
        M: BevyMachine<Marker>,
    {
        Self { install: Self::install::<M::Source, ByState>, ..self }
    }

    /// The same, and on all of Bevy's compute threads. Only the entity's own components may be `&mut`.
    #[must_use]
    pub fn in_parallel<Marker>(self) -> Self
    where
        M: BevyMachine<Marker>,
        InParallel: Sweep<M, M::Source>,
    {
        Self { install: Self::install::<M::Source, InParallel>, ..self }
    }

    fn install<K: Drives<M>, S: Sweep<M, K>>(&self, app: &mut App) {
        K::install(app);
        self.extras.iter().for_each(|extra| extra(app));
        let (phases, now) = (self.declared_phases.len(), app.world_mut().change_tick());
        access::install(
            app.world_mut(),
            Books::<M, K>::new(phases, !self.followers.is_empty(), now),
        );
        app.insert_resource(Installed(Arc::new(self.followers.clone()), PhantomData::<M>));
        app.add_observer(lifecycle::arrive::<M, K>).add_observer(lifecycle::leave::<M, K>);

        self.schedule::<K, S>(app, self.update, Frame { place: 0, call: UpdateCall });
        for (at, &phase) in self.declared_phases.iter().enumerate() {
            let frame = Frame { place: 1 + at, call: PhaseCall(at) };
            match self.phases.iter().find(|&&(name, _)| name == phase) {
                Some(&(_, schedule)) => self.schedule::<K, S>(app, schedule, frame),
                None => log::warn!(
                    "the phase `{phase}` of {} will not run; give it a schedule with `phase_in`",
                    M::State::MACHINE
                ),
            }
        }
    }

    fn schedule<K: Drives<M>, S: Sweep<M, K>>(
        &self,
        app: &mut App,
        schedule: InternedScheduleLabel,
        frame: Frame<impl Call>,
    ) {
        // The clocks are read by a system of their own, as the machine may take them mutably.
        let clock = if clock::is_fixed(schedule) { Clock::Virtual } else { self.clock };
        let read = move |clocks: Option<Clocks<'_>>| clock.read(clocks);
        let run =
            move |In(beat): In<Beat>, reach: Reach<'_, M, K>| frame.run::<M, K, S>(beat, reach);
        let set = |place| Place(TypeId::of::<M>(), place);
        let system = read.pipe::<_, _, (), _>(run).in_set(FsmSystems).in_set(FsmSystems::of::<M>());
        let system = (0..frame.place).fold(system, |system, earlier| system.after(set(earlier)));
        app.add_systems(schedule, system.in_set(set(frame.place)));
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
