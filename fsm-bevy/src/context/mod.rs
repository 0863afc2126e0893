//! Working out, from a machine's parameter types alone, how to fetch its context from the world.
//!
//! Type inference finds the machine's one `Drive<Cx>` or `TryDrive<Cx>`, then the one [`Source`]
//! that `Cx` can come from. Both end up in a `Marker`, which nobody writes, as with Bevy's own systems.

mod driver;
mod parameter;
mod tuple;

pub use driver::{Call, Drives, DrivesInParallel, Offers, PhaseCall, UpdateCall};

use crate::announce::NextNews;
use bevy_app::App;
use bevy_ecs::error::BevyError;
use bevy_ecs::query::{IterQueryData, QueryItem};
use bevy_ecs::system::{SystemParam, SystemParamItem};
use bevy_ecs::world::World;
use core::convert::Infallible;
use driver::{Serves, ServesEvents};
use fsm_core::fallible::{TryDrive, TryHandle};
use fsm_core::{Drive, Handle, Machine};

/// A machine that has `#[fsm(drive)]`, and whose context Bevy can provide.
///
/// Every such machine implements it, and `Marker` is inferred. [`FsmPlugin`](crate::FsmPlugin) lists
/// the types that a parameter can have. The type after `error:` must convert into a `BevyError`.
#[diagnostic::on_unimplemented(
    message = "Bevy cannot run `{Self}`",
    note = "the machine needs `#[fsm(drive)]`, and must be `Send + Sync` and not `async`",
    note = "the type after any `error:` must convert into a `BevyError`"
)]
pub trait BevyMachine<Marker>: Machine + Send + Sync + Sized + 'static {
    #[doc(hidden)]
    type Source: Drives<Self>;
}

impl<M, Cx, K> BevyMachine<(Cx, K)> for M
where
    M: Drive<Cx> + Send + Sync + 'static,
    Cx: ComesFrom<K>,
    K: Serves<M, Infallible>,
{
    type Source = K::Driver;
}

impl<M, Cx, K, Error> BevyMachine<(Cx, K, Error)> for M
where
    M: TryDrive<Cx, Error = Error> + Send + Sync + 'static,
    Error: Into<BevyError>,
    Cx: ComesFrom<K>,
    K: Serves<M, ()>,
{
    type Source = K::Driver;
}

/// A [`BevyMachine`] that has events, which are `Send + Sync`. Every such machine implements it.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a machine to which Bevy can send events")]
pub trait BevyMachineWithEvents<Marker>: Machine + Send + Sync + Sized + 'static {
    /// Its event type.
    type Event: Send + Sync + 'static;

    #[doc(hidden)]
    type Source: Offers<Self, Self::Event>;
}

impl<M, E, Cx, K> BevyMachineWithEvents<(E, Cx, K)> for M
where
    M: Handle<E, Cx> + Send + Sync + 'static,
    E: Send + Sync + 'static,
    Cx: ComesFrom<K>,
    K: ServesEvents<M, E, Infallible>,
{
    type Event = E;
    type Source = K::Driver;
}

impl<M, E, Cx, K, Error> BevyMachineWithEvents<(E, Cx, K, Error)> for M
where
    M: TryHandle<E, Cx, Error = Error> + Send + Sync + 'static,
    E: Send + Sync + 'static,
    Error: Into<BevyError>,
    Cx: ComesFrom<K>,
    K: ServesEvents<M, E, ()>,
{
    type Event = E;
    type Source = K::Driver;
}

/// Ties the type of a parameter, or of a whole context, to its source `K`.
#[diagnostic::on_unimplemented(
    message = "Bevy cannot provide `{Self}` to a machine",
    label = "the machine has a parameter of this type",
    note = "to write to a component, take `&mut Mut<'_, C>`, or derive `Clone` and `PartialEq` for it and take `&mut C`",
    note = "the other choices are `Entity`, `&C`, `Option<&C>`, `&mut Announcer<S>` and a reference to a system parameter, as in `&Res<'_, R>`"
)]
pub trait ComesFrom<K> {}

/// Where in the world a parameter, or a whole context, is found.
pub trait Source: 'static {
    /// What it needs of the machine's own entity.
    type Data: IterQueryData + 'static;
    /// What it needs of the rest of the world.
    type Param: SystemParam + 'static;
    /// What shows, after a call, whether the call changed it.
    type Snapshot;

    /// Whether it has an announcer.
    const ANNOUNCES: bool = false;

    /// Adds to the app what it needs.
    fn install(_: &mut App) {}

    /// The oldest news that any of its announcers has.
    fn next_news(_: &World) -> NextNews {
        None
    }

    fn snapshot(data: &Data<'_, '_, Self>) -> Self::Snapshot;

    fn flag_changes(_: &mut Data<'_, '_, Self>, _before: Self::Snapshot) {}
}

pub type Data<'e, 'q, K> = QueryItem<'e, 'q, <K as Source>::Data>;
pub type Param<'w, 's, K> = SystemParamItem<'w, 's, <K as Source>::Param>;

/// Lends what was fetched for one call.
///
/// The last parameter only implies that the others outlive `'a`. As a `where` clause on an
/// associated type, that would make every `for<..>` bound demand `'static`.
pub trait Lend<'a, 'e, 'q, 'w, 's, Outlives = &'a (&'e (), &'q (), &'w (), &'s ())>:
    Source
{
    type Lent;

    fn lend(data: &'a mut Data<'e, 'q, Self>, param: &'a mut Param<'w, 's, Self>) -> Self::Lent;
}

/// Lends the same to several threads at once.
#[diagnostic::on_unimplemented(
    message = "this machine cannot run in parallel, as it has a `&mut` to something that its entities share",
    label = "`{Self}` is the source of that parameter",
    note = "only the entity's own components can be `&mut`; for commands, take `&ParallelCommands<'_, '_>`"
)]
pub trait Share<'a, 'e, 'q, 'w, 's, Outlives = &'a (&'e (), &'q (), &'w (), &'s ())>:
    Lend<'a, 'e, 'q, 'w, 's, Outlives>
{
    fn share(data: &'a mut Data<'e, 'q, Self>, param: &'a Param<'w, 's, Self>) -> Self::Lent;
}
