//! Calling a machine with the context that was fetched for it.

use super::{Data, Lend, Param, Source};
use crate::error::{Stepped, erase};
use bevy_app::App;
use bevy_ecs::error::BevyError;
use core::marker::PhantomData;
use core::time::Duration;
use fsm_core::fallible::{TryDrive, TryHandle};
use fsm_core::{Machine, Outcome};

/// The source `K` of a whole context, for a machine that has `TryDrive<_, Kind>`.
pub struct Driver<K, Kind>(PhantomData<(K, Kind)>);

impl<K: Source, Kind: 'static> Source for Driver<K, Kind> {
    type Data = K::Data;
    type Param = K::Param;
    type Snapshot = K::Snapshot;

    fn install(app: &mut App) {
        K::install(app);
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

/// A call of a running machine that carries no event.
#[derive(Clone, Copy)]
pub enum Call<S> {
    Update(Duration),
    Phase(&'static str, Duration),
    Goto(S),
}

/// `TryDrive` with its context fetched, so that no other module needs to spell out the lifetimes.
pub trait Drives<M: Machine>: Source {
    fn phases() -> &'static [&'static str];

    fn start(data: &mut Data<Self>, param: &mut Param<Self>) -> Stepped<M>;

    fn call(
        machine: &mut M,
        call: Call<M::State>,
        data: &mut Data<Self>,
        param: &mut Param<Self>,
    ) -> Stepped<Outcome>;

    fn stop(machine: M, data: &mut Data<Self>, param: &mut Param<Self>) -> Stepped<()>;
}

impl<M: Machine, K, Kind: 'static, Error> Drives<M> for Driver<K, Kind>
where
    K: for<'a, 'e, 'q, 'w, 's> Lend<'a, 'e, 'q, 'w, 's>,
    M: for<'a, 'e, 'q, 'w, 's> TryDrive<<K as Lend<'a, 'e, 'q, 'w, 's>>::Lent, Kind, Error = Error>,
    Error: Into<BevyError>,
{
    fn phases() -> &'static [&'static str] {
        M::PHASES
    }

    fn start(data: &mut Data<K>, param: &mut Param<K>) -> Stepped<M> {
        M::try_start(&mut K::lend(data, param)).map_err(erase)
    }

    #[inline]
    fn call(
        machine: &mut M,
        call: Call<M::State>,
        data: &mut Data<K>,
        param: &mut Param<K>,
    ) -> Stepped<Outcome> {
        let context = &mut K::lend(data, param);
        let result = match call {
            Call::Update(dt) => machine.try_update(dt, context),
            Call::Phase(name, dt) => machine.try_phase(name, dt, context),
            Call::Goto(state) => machine.try_goto(state, context),
        };
        result.map_err(erase)
    }

    fn stop(machine: M, data: &mut Data<K>, param: &mut Param<K>) -> Stepped<()> {
        machine.try_stop(&mut K::lend(data, param)).map_err(erase)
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
    fn offer(
        machine: &mut M,
        event: E,
        data: &mut Data<K>,
        param: &mut Param<K>,
    ) -> Stepped<Outcome> {
        machine.try_handle(event, &mut K::lend(data, param)).map_err(erase)
    }
}
