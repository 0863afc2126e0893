//! Calling a machine with the context that was fetched for it.

use super::{Data, Lend, Param, Share, Source};
use crate::announce::NextNews;
use crate::error::{Stepped, erase};
use alloc::vec::Vec;
use bevy_app::App;
use bevy_ecs::error::BevyError;
use bevy_ecs::world::World;
use core::marker::PhantomData;
use core::time::Duration;
use fsm_core::__private::Targeted;
use fsm_core::fallible::{TryDrive, TryHandle};
use fsm_core::{Failure, Machine, Outcome};

/// The source `K` of a whole context, for a machine that has `TryDrive<_, Kind>`.
pub struct Driver<K, Kind>(PhantomData<(K, Kind)>);

impl<K: Source, Kind: 'static> Source for Driver<K, Kind> {
    type Data = K::Data;
    type Param = K::Param;
    type Snapshot = K::Snapshot;

    const ANNOUNCES: bool = K::ANNOUNCES;

    fn install(app: &mut App) {
        K::install(app);
    }

    #[inline]
    fn next_news(world: &World) -> NextNews {
        K::next_news(world)
    }

    #[inline]
    fn snapshot(data: &Data<K>) -> K::Snapshot {
        K::snapshot(data)
    }

    #[inline]
    fn flag_changes(data: &mut Data<K>, before: K::Snapshot) {
        K::flag_changes(data, before);
    }
}

/// `Driver<Self, Kind>: Drives<M>`, as a bound that rustc leaves alone until it has inferred `Self`.
/// Any earlier, it would take the lent context for an unknown type, and reject the machine.
pub trait Serves<M: Machine, Kind> {
    type Driver: Drives<M>;
}

impl<M: Machine, K, Kind> Serves<M, Kind> for K
where
    Driver<K, Kind>: Drives<M>,
{
    type Driver = Driver<K, Kind>;
}

/// [`Serves`], for [`Offers`].
pub trait ServesEvents<M: Machine, E, Kind> {
    type Driver: Offers<M, E>;
}

impl<M: Machine, E, K, Kind> ServesEvents<M, E, Kind> for K
where
    Driver<K, Kind>: Offers<M, E>,
{
    type Driver = Driver<K, Kind>;
}

/// `update` or a phase. They are types, so that a loop over entities has only the code of its own.
pub trait Call: Copy + Send + Sync + 'static {
    /// The place of its phase, among this many.
    fn phase(self, count: usize) -> Option<usize>;
}

#[derive(Clone, Copy)]
pub struct UpdateCall;

impl Call for UpdateCall {
    #[inline(always)]
    fn phase(self, _: usize) -> Option<usize> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct PhaseCall(pub usize);

impl Call for PhaseCall {
    /// The bound lets a machine's `match` on the place fold away, if it has one phase.
    #[inline(always)]
    fn phase(self, count: usize) -> Option<usize> {
        Some(self.0.min(count.saturating_sub(1)))
    }
}

/// `TryDrive` with its context fetched, so that no other module needs to spell out the lifetimes.
pub trait Drives<M: Machine>: Source {
    fn phases() -> &'static [&'static str];

    fn start(data: &mut Data<Self>, param: &mut Param<Self>) -> Stepped<M>;

    fn start_in(
        targets: Vec<M::Target>,
        data: &mut Data<Self>,
        param: &mut Param<Self>,
    ) -> Stepped<M>
    where
        M: Targeted;

    fn frame(
        machine: &mut M,
        call: impl Call,
        dt: Duration,
        data: &mut Data<Self>,
        param: &mut Param<Self>,
    ) -> Stepped<Outcome>;

    fn goto(
        machine: &mut M,
        state: M::State,
        data: &mut Data<Self>,
        param: &mut Param<Self>,
    ) -> Stepped<Outcome>;

    fn resume(machine: &mut M, data: &mut Data<Self>, param: &mut Param<Self>) -> Stepped<Outcome>;

    fn stop(machine: M, data: &mut Data<Self>, param: &mut Param<Self>) -> Stepped<()>;
}

impl<M: Machine, K, Kind: 'static, Error> Drives<M> for Driver<K, Kind>
where
    K: for<'a, 'e, 'q, 'w, 's> Lend<'a, 'e, 'q, 'w, 's>,
    M: for<'a, 'e, 'q, 'w, 's> TryDrive<<K as Lend<'a, 'e, 'q, 'w, 's>>::Lent, Kind, Error = Error>,
    Error: Into<BevyError>,
{
    #[inline(always)]
    fn phases() -> &'static [&'static str] {
        M::PHASES
    }

    fn start(data: &mut Data<K>, param: &mut Param<K>) -> Stepped<M> {
        M::try_start(&mut K::lend(data, param)).map_err(erase)
    }

    fn start_in(targets: Vec<M::Target>, data: &mut Data<K>, param: &mut Param<K>) -> Stepped<M>
    where
        M: Targeted,
    {
        let started = M::__start_in(targets.into_iter(), &mut K::lend(data, param));
        started.map_err(|bad| Failure::Error(bad.into()))?.map_err(erase)
    }

    #[inline(always)]
    fn frame(
        machine: &mut M,
        call: impl Call,
        dt: Duration,
        data: &mut Data<K>,
        param: &mut Param<K>,
    ) -> Stepped<Outcome> {
        machine.__round(call.phase(M::PHASES.len()), dt, &mut K::lend(data, param)).map_err(erase)
    }

    fn goto(
        machine: &mut M,
        state: M::State,
        data: &mut Data<K>,
        param: &mut Param<K>,
    ) -> Stepped<Outcome> {
        machine.try_goto(state, &mut K::lend(data, param)).map_err(erase)
    }

    fn resume(machine: &mut M, data: &mut Data<K>, param: &mut Param<K>) -> Stepped<Outcome> {
        machine.try_resume(&mut K::lend(data, param)).map_err(erase)
    }

    fn stop(machine: M, data: &mut Data<K>, param: &mut Param<K>) -> Stepped<()> {
        machine.try_stop(&mut K::lend(data, param)).map_err(erase)
    }
}

/// [`Drives::frame`], with parameters that other threads are reading too.
pub trait DrivesInParallel<M: Machine>: Drives<M> {
    fn shared_frame(
        machine: &mut M,
        call: impl Call,
        dt: Duration,
        data: &mut Data<Self>,
        param: &Param<Self>,
    ) -> Stepped<Outcome>;
}

impl<M: Machine, K, Kind: 'static, Error> DrivesInParallel<M> for Driver<K, Kind>
where
    K: for<'a, 'e, 'q, 'w, 's> Share<'a, 'e, 'q, 'w, 's>,
    M: for<'a, 'e, 'q, 'w, 's> TryDrive<<K as Lend<'a, 'e, 'q, 'w, 's>>::Lent, Kind, Error = Error>,
    Error: Into<BevyError>,
{
    #[inline(always)]
    fn shared_frame(
        machine: &mut M,
        call: impl Call,
        dt: Duration,
        data: &mut Data<K>,
        param: &Param<K>,
    ) -> Stepped<Outcome> {
        machine.__round(call.phase(M::PHASES.len()), dt, &mut K::share(data, param)).map_err(erase)
    }
}

/// `TryHandle` with its context fetched.
pub trait Offers<M: Machine, E>: Drives<M> {
    fn offer(
        machine: &mut M,
        event: E,
        data: &mut Data<Self>,
        param: &mut Param<Self>,
    ) -> Stepped<Outcome>;
}

impl<M: Machine, E, K, Kind: 'static, Error> Offers<M, E> for Driver<K, Kind>
where
    K: for<'a, 'e, 'q, 'w, 's> Lend<'a, 'e, 'q, 'w, 's>,
    M: for<'a, 'e, 'q, 'w, 's> TryHandle<
            E,
            <K as Lend<'a, 'e, 'q, 'w, 's>>::Lent,
            Kind,
            Error = Error,
        >,
    Error: Into<BevyError>,
{
    #[inline]
    fn offer(
        machine: &mut M,
        event: E,
        data: &mut Data<K>,
        param: &mut Param<K>,
    ) -> Stepped<Outcome> {
        machine.try_handle(event, &mut K::lend(data, param)).map_err(erase)
    }
}
