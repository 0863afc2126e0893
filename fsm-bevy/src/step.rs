//! The systems that fetch a machine's context and call it.

use crate::announce::announce;
use crate::component::{Fsm, Stage};
use crate::context::{Call, Data, Drives, Param, Source};
use crate::error::{Stepped, report};
use alloc::boxed::Box;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::StaticSystemParam;
use fsm_core::{Machine, Outcome, State};

/// The offer of one event, whose type the machine's system does not know.
pub type Offer<M, K> =
    Box<dyn FnOnce(&mut M, &mut Data<K>, &mut Param<K>) -> Stepped<Outcome> + Send + Sync>;

/// One run of [`work`].
pub enum Job<M: Machine, K: Source> {
    /// Starts every machine that is waiting, and makes the call of them all.
    Frame(Option<Call<M::State>>),
    /// The same, for one entity's.
    Order(Entity, Order<M, K>),
}

pub enum Order<M: Machine, K: Source> {
    Start,
    Restart,
    Goto(M::State),
    Offer(Offer<M, K>),
}

/// The data is optional so that an entity which lacks it can be warned of.
type Machines<'w, 's, M, K> = Query<
    'w,
    's,
    (Entity, &'static mut Fsm<M>, Option<<K as Source>::Data>, Has<Disabled>),
    Allow<Disabled>,
>;

/// One system does every job, so that a `Local` or `MessageReader` in the context has one state.
pub fn work<M: Machine + Send + Sync + 'static, K: Drives<M>>(
    In(job): In<Job<M, K>>,
    mut machines: Machines<M, K>,
    mut param: StaticSystemParam<K::Param>,
    mut commands: Commands,
) {
    let param = &mut *param;
    match job {
        Job::Frame(call) => {
            for (entity, mut fsm, data, disabled) in &mut machines {
                match data {
                    _ if disabled => {}
                    Some(mut data) => {
                        let result = watching::<K>(&mut data, |data| {
                            start::<M, K>(&mut fsm, data, param)?;
                            let Some(call) = call else { return Ok(()) };
                            step(&mut fsm, |machine| K::call(machine, call, data, param))
                        });
                        report::<M>(&mut commands, entity, result);
                    }
                    None => warn_once::<M, K>(entity, fsm.bypass_change_detection()),
                }
            }
        }
        Job::Order(entity, order) => {
            if let Ok((_, mut fsm, Some(mut data), _)) = machines.get_mut(entity) {
                // A restart starts the machine even if an exit hook fails.
                let result = watching::<K>(&mut data, |data| {
                    if let Order::Restart = order
                        && let Some(machine) = fsm.take()
                    {
                        report::<M>(&mut commands, entity, K::stop(machine, data, param));
                    }
                    obey(&mut fsm, order, data, param)
                });
                report::<M>(&mut commands, entity, result);
            }
        }
    }
}

/// Runs the exit hooks while the entity still has all its components.
pub fn stop<M: Machine + Send + Sync + 'static, K: Drives<M>>(
    discard: On<Discard<Fsm<M>>>,
    mut machines: Machines<M, K>,
    mut param: StaticSystemParam<K::Param>,
    mut commands: Commands,
) {
    let Ok((entity, mut fsm, data, _)) = machines.get_mut(discard.entity) else { return };
    let Some(machine) = fsm.take() else { return };
    let Some(mut data) = data else {
        return warn_of_missing::<M, K>(entity, "run its exit hooks");
    };
    let result = watching::<K>(&mut data, |data| K::stop(machine, data, &mut param));
    report::<M>(&mut commands, entity, result);
    commands.queue(announce::<M::State>);
}

fn obey<M: Machine, K: Drives<M>>(
    fsm: &mut Mut<Fsm<M>>,
    order: Order<M, K>,
    data: &mut Data<K>,
    param: &mut Param<K>,
) -> Stepped<()> {
    start::<M, K>(fsm, data, param)?;
    match order {
        Order::Start | Order::Restart => Ok(()),
        Order::Goto(state) => step(fsm, |machine| K::call(machine, Call::Goto(state), data, param)),
        Order::Offer(offer) => step(fsm, |machine| offer(machine, data, param)),
    }
}

/// Starts the machine if it is waiting.
fn start<M: Machine, K: Drives<M>>(
    fsm: &mut Mut<Fsm<M>>,
    data: &mut Data<K>,
    param: &mut Param<K>,
) -> Stepped<()> {
    if let Stage::Waiting { .. } = fsm.0 {
        fsm.0 = Stage::Failed;
        fsm.0 = Stage::Running(K::start(data, param)?);
    }
    Ok(())
}

/// Makes a call of the machine if it is running, and flags the component if that may have moved it.
fn step<M>(fsm: &mut Mut<Fsm<M>>, call: impl FnOnce(&mut M) -> Stepped<Outcome>) -> Stepped<()> {
    let Stage::Running(machine) = &mut fsm.bypass_change_detection().0 else { return Ok(()) };
    let result = call(machine);
    if result.as_ref().map_or(true, |outcome| outcome.moved()) {
        fsm.set_changed();
    }
    result.map(drop)
}

/// Flags the components that `calls` changes behind Bevy's back.
fn watching<'e, 'q, K: Source>(
    data: &mut Data<'e, 'q, K>,
    calls: impl FnOnce(&mut Data<'e, 'q, K>) -> Stepped<()>,
) -> Stepped<()> {
    let before = K::snapshot(data);
    let result = calls(data);
    K::flag_changes(data, before);
    result
}

fn warn_once<M: Machine, K: Source>(entity: Entity, fsm: &mut Fsm<M>) {
    if let Stage::Waiting { warned: warned @ false } = &mut fsm.0 {
        *warned = true;
        warn_of_missing::<M, K>(entity, "start");
    }
}

#[cold]
fn warn_of_missing<M: Machine, K: Source>(entity: Entity, action: &str) {
    let (name, needs) = (M::State::MACHINE, core::any::type_name::<K::Data>());
    log::warn!("entity {entity}: {name} cannot {action}, as the entity lacks some of {needs}");
}
