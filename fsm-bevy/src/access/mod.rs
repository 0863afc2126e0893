//! Reaching one kind of machine and its context, from a system, a command or an observer.
//!
//! All three use one state of the context's parameters, so that a `Local` or a `MessageReader` is the
//! same for frames and events. Bevy's safe interface gives that state to one system alone, which is
//! why this module, and no other, has `unsafe`.
#![allow(unsafe_code)]

mod rows;

pub use rows::{Batch, Rows, Share};

use crate::books::Books;
use crate::clock::TimeScale;
use crate::component::{Fsm, Stored};
use crate::context::{Param, Source};
use alloc::vec::Vec;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity_disabling::{DefaultQueryFilters, Disabled};
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, QueryFilter};
use bevy_ecs::system::{
    SystemAccess, SystemMeta, SystemParam, SystemParamValidationError, SystemState,
};
use bevy_ecs::world::DeferredWorld;
use bevy_ecs::world::unsafe_world_cell::UnsafeWorldCell;
use core::marker::PhantomData;
use fsm_core::State;
use rows::RowsState;

/// `P` is `()` or `&TimeScale`.
pub type Row<M, K, P> = (&'static mut Fsm<M>, <K as Source>::Data, P);
type Unscaled = (Without<TimeScale>, Without<Disabled>);
/// The data is optional so that an entity which lacks it can be warned of.
type AnyRow<M, K> = (&'static mut Fsm<M>, Option<<K as Source>::Data>);

pub type Steady<'w, M, K> = Rows<'w, Row<M, K, ()>, Unscaled>;
pub type Scaled<'w, M, K> = Rows<'w, Row<M, K, &'static TimeScale>, Without<Disabled>>;
/// It has disabled entities too.
pub type Everyone<'w, 's, M, K> = Query<'w, 's, AnyRow<M, K>>;
pub type Fetched<'a, K> = Result<Param<'a, 'a, K>, SystemParamValidationError>;

/// Only this module can name it, so no parameter of a machine can borrow it.
#[derive(Resource)]
struct Runner<M: Stored, K: Source> {
    books: Books<M, K>,
    /// Made on first use, when the app has the resources that a `Local` may be built from.
    states: Option<States<M, K>>,
}

struct States<M: Stored, K: Source> {
    meta: SystemMeta,
    param: <K::Param as SystemParam>::State,
    steady: RowsState<Row<M, K, ()>, Unscaled>,
    scaled: RowsState<Row<M, K, &'static TimeScale>, Without<Disabled>>,
    everyone: QueryState<AnyRow<M, K>>,
    changed: QueryState<(Entity, Ref<'static, Fsm<M>>)>,
    enabled: QueryState<(), With<Fsm<M>>>,
}

pub fn install<M: Stored, K: Source>(world: &mut World, books: Books<M, K>) {
    world.insert_resource(Runner { books, states: None });
}

/// Makes the states, unless they exist. It gives false if there is no plugin.
#[cold]
pub fn prepare<M: Stored, K: Source>(world: &mut World) -> bool {
    let Some(runner) = world.get_resource::<Runner<M, K>>() else { return false };
    if runner.states.is_none() {
        let states = States::<M, K>::new(world);
        let mut runner = world.resource_mut::<Runner<M, K>>();
        runner.books.is_ordered |= states.meta.has_deferred();
        runner.states = Some(states);
    }
    true
}

/// A query that no disabling component keeps from an entity.
fn unfiltered<D: QueryData, F: QueryFilter>(world: &mut World) -> QueryState<D, F> {
    let swap = |world: &mut World, filters| {
        let mut current = world.get_resource_mut::<DefaultQueryFilters>()?;
        Some(core::mem::replace(current.bypass_change_detection(), filters))
    };
    let filters = swap(world, DefaultQueryFilters::empty());
    let state = QueryState::new(world);
    filters.and_then(|filters| swap(world, filters));
    state
}

impl<M: Stored, K: Source> States<M, K> {
    fn new(world: &mut World) -> Self {
        let mut meta = SystemState::<()>::new(world).meta().clone();
        meta.set_name(alloc::format!("the context of machine {}", M::State::MACHINE));
        let mut states = Self {
            meta: meta.clone(),
            param: K::Param::init_state(world),
            steady: RowsState::new(world),
            scaled: RowsState::new(world),
            everyone: unfiltered(world),
            changed: unfiltered(world),
            enabled: QueryState::new(world),
        };
        states.access(&mut meta, world);
        states.meta = meta;
        states
    }

    /// All that a [`Lender`] can reach. Bevy panics here if two things that it lends together conflict.
    fn access(&self, meta: &mut SystemMeta, world: &mut World) -> SystemAccess {
        let [mut all, mut frame, mut alone] = [(); 3].map(|()| SystemAccess::default());
        Everyone::<M, K>::init_access(&self.everyone, meta, &mut all, world);
        K::Param::init_access(&self.param, meta, &mut all, world);
        Query::init_access(&self.steady.query, meta, &mut frame, world);
        Query::init_access(&self.scaled.query, meta, &mut frame, world);
        K::Param::init_access(&self.param, meta, &mut frame, world);
        let runner = ResMut::<Runner<M, K>>::init_state(world);
        ResMut::<Runner<M, K>>::init_access(&runner, meta, &mut alone, world);
        Query::init_access(&self.changed, meta, &mut alone, world);
        all.extend(frame);
        all.extend(alone);
        all
    }
}

type Opened<'w, M, K, L> = Option<(&'w mut Books<M, K>, L)>;

/// The right to all that [`States::access`] lists, for as long as it is borrowed.
pub struct Permit<'w, M, K> {
    world: UnsafeWorldCell<'w>,
    /// Whether it has the right to all else that a `DeferredWorld` has.
    has_world: bool,
    kind: PhantomData<fn(M, K)>,
}

impl<'w, M: Stored, K: Source> Permit<'w, M, K> {
    #[inline]
    pub fn of(world: &'w mut World) -> Self {
        Self { world: world.as_unsafe_world_cell(), has_world: true, kind: PhantomData }
    }

    pub fn of_deferred(world: &'w mut DeferredWorld<'_>) -> Self {
        Self { world: world.as_unsafe_world_cell(), has_world: true, kind: PhantomData }
    }

    /// The books, if there is a plugin, and the lender, if [`prepare`] has run.
    #[inline]
    pub fn open(self) -> Opened<'w, M, K, Option<Lender<'w, M, K>>> {
        // SAFETY: the permit covers the runner, and is used up.
        let runner = unsafe { self.world.get_resource_mut::<Runner<M, K>>() }?;
        let Runner { books, states } = runner.into_inner();
        let Self { world, has_world, .. } = self;
        Some((books, states.as_mut().map(|states| Lender { world, has_world, states })))
    }

    pub fn books(self) -> Option<&'w mut Books<M, K>> {
        self.open().map(|(books, _)| books)
    }

    pub fn prepared(self) -> Opened<'w, M, K, Lender<'w, M, K>> {
        self.open().and_then(|(books, lender)| Some((books, lender?)))
    }
}

/// Lends machines and their context. What it lends borrows it, so that no two loans overlap.
pub struct Lender<'w, M: Stored, K: Source> {
    world: UnsafeWorldCell<'w>,
    has_world: bool,
    states: &'w mut States<M, K>,
}

/// Changes are those after `since`, and new ones are stamped `now`.
#[derive(Clone, Copy)]
pub struct Ticks {
    pub since: Tick,
    pub now: Tick,
}

impl<M: Stored, K: Source> Lender<'_, M, K> {
    /// The ticks of one call between frames, which uses up no changes.
    #[inline]
    pub fn ticks(&self, since: Tick) -> Ticks {
        Ticks { since, now: self.world.change_tick() }
    }

    /// The ticks of a frame. Whatever changes after it is stamped later.
    pub fn new_ticks(&self, since: Tick) -> Ticks {
        Ticks { since, now: self.world.increment_change_tick() }
    }

    #[inline]
    pub fn everyone(&mut self, ticks: Ticks) -> (Everyone<'_, '_, M, K>, Fetched<'_, K>) {
        let States { meta, param, everyone, .. } = &mut *self.states;
        meta.set_last_run(ticks.since);
        // SAFETY: the states are of this world, the permit covers both, and they do not conflict.
        unsafe {
            (
                everyone.query_unchecked_with_ticks(self.world, ticks.since, ticks.now),
                K::Param::get_param(param, meta, self.world, ticks.now),
            )
        }
    }

    /// The entities that take part in frames.
    pub fn active(&mut self, ticks: Ticks) -> (Steady<'_, M, K>, Scaled<'_, M, K>, Fetched<'_, K>) {
        let States { meta, param, steady, scaled, .. } = &mut *self.states;
        meta.set_last_run(ticks.since);
        // SAFETY: the states are of this world, the permit covers all three, and they do not conflict.
        unsafe {
            (
                steady.rows(self.world, ticks),
                scaled.rows(self.world, ticks),
                K::Param::get_param(param, meta, self.world, ticks.now),
            )
        }
    }

    /// Moves what hooks have deferred to the world's queue of commands.
    #[inline]
    pub fn queue_deferred(&mut self) {
        assert!(self.has_world, "a machine that defers has an exclusive system");
        // SAFETY: the permit is of a whole world, of which nothing but the runner is borrowed.
        let world = unsafe { self.world.into_deferred() };
        K::Param::queue(&mut self.states.param, &self.states.meta, world);
    }

    /// The entities whose machines have changed.
    pub fn changed(&mut self, Ticks { since, now }: Ticks) -> Vec<Entity> {
        // SAFETY: the state is of this world, and the permit covers it.
        let all = unsafe { self.states.changed.query_unchecked_with_ticks(self.world, since, now) };
        let (mut changed, is_new) = (Vec::new(), |tick: &Tick| tick.is_newer_than(since, now));
        // Whole columns are much quicker to search than a `Changed` filter is.
        for (entities, fsms) in all.contiguous_iter_inner().expect("the component is in tables") {
            for (entities, ticks) in entities.chunks(16).zip(fsms.changed_ticks_slice().chunks(16))
            {
                if ticks.iter().fold(false, |any, tick| any | is_new(tick)) {
                    changed.extend(
                        entities.iter().zip(ticks).filter(|it| is_new(it.1)).map(|it| *it.0),
                    );
                }
            }
        }
        changed
    }

    /// The enabled entities that frames pass over, since they lack a component of the context.
    pub fn lacking(&mut self) -> impl Iterator<Item = Entity> {
        let (States { enabled, steady, scaled, .. }, world) = (&mut *self.states, self.world);
        enabled.update_archetypes_unsafe_world_cell(world);
        let archetypes = enabled.matched_archetypes().map(move |id| &world.archetypes()[id]);
        let lacking = archetypes.filter(|archetype| {
            let has = |id| archetype.contains(id);
            !(archetype.is_empty()
                || steady.query.matches_component_set(&has)
                || scaled.query.matches_component_set(&has))
        });
        lacking.flat_map(|archetype| archetype.entities().iter().map(|it| it.id()))
    }
}

/// The parameter of a system that runs frames. It is exclusive only if commands must be kept in order.
pub enum Reach<'w, M, K> {
    World(&'w mut World),
    Context(Permit<'w, M, K>),
}

impl<M: Stored, K: Source> Reach<'_, M, K> {
    pub fn permit(&mut self) -> Permit<'_, M, K> {
        match self {
            Self::World(world) => Permit::of(world),
            Self::Context(permit) => Permit { ..*permit },
        }
    }
}

// SAFETY: the state says whether the system is exclusive. If so it declares the world, and otherwise all
// that a permit covers, which follows from `M` and `K` alone.
unsafe impl<M: Stored, K: Source> SystemParam for Reach<'_, M, K> {
    type State = bool;
    type Item<'w, 's> = Reach<'w, M, K>;

    fn init_state(world: &mut World) -> bool {
        prepare::<M, K>(world);
        world.get_resource::<Runner<M, K>>().is_none_or(|runner| runner.books.is_ordered)
    }

    fn init_access(
        &is_exclusive: &bool,
        meta: &mut SystemMeta,
        access: &mut SystemAccess,
        world: &mut World,
    ) {
        if is_exclusive {
            return <&mut World>::init_access(&(), meta, access, world);
        }
        assert!(access.is_none(), "it is the only parameter of its system");
        let states = world.resource_mut::<Runner<M, K>>().states.take().expect("it is prepared");
        access.extend(states.access(meta, world));
        world.resource_mut::<Runner<M, K>>().states = Some(states);
    }

    /// Bevy calls it at the next point where commands are applied, though the system asks for none.
    fn apply(_: &mut bool, _: &SystemMeta, world: &mut World) {
        crate::error::report::<M, K>(world);
    }

    unsafe fn get_param<'w>(
        &mut is_exclusive: &mut bool,
        _: &SystemMeta,
        world: UnsafeWorldCell<'w>,
        _: Tick,
    ) -> Result<Reach<'w, M, K>, SystemParamValidationError> {
        Ok(match is_exclusive {
            // SAFETY: the system has declared the whole world.
            true => Reach::World(unsafe { world.world_mut() }),
            false => Reach::Context(Permit { world, has_world: false, kind: PhantomData }),
        })
    }
}
