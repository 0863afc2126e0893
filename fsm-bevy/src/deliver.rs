//! Bringing an order to one entity's machine.

use crate::access::{Lender, Permit, Reach, prepare};
use crate::books::{Books, warn_of_missing};
use crate::component::Stored;
use crate::context::Drives;
use crate::error::hand_over;
use crate::follow::follow;
use crate::order::{BoxedOrder, Order, Subject};
use crate::turn;
use alloc::boxed::Box;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParamValidationError;
use fsm_core::State;

/// Why an order was not carried out.
pub enum Hitch<O> {
    /// The entity is gone, or has no such machine.
    Nobody,
    Lacking,
    NoContext(O, SystemParamValidationError),
}

/// Calls the machine, which resumes first if it has yet to. It gives whether that may have changed.
#[inline]
pub fn attempt<M: Stored, K: Drives<M>, O: FnOnce(&mut Subject<'_, '_, '_, M, K>)>(
    books: &mut Books<M, K>,
    lender: &mut Lender<'_, M, K>,
    entity: Entity,
    order: O,
) -> Result<bool, Hitch<O>> {
    let ticks = lender.ticks(books.last_runs[0]);
    let (everyone, param) = lender.everyone(ticks);
    let (fsm, data) = everyone.get_inner(entity).map_err(|_| Hitch::Nobody)?;
    let data = data.ok_or(Hitch::Lacking)?;
    let param = &mut match param {
        Ok(param) => param,
        Err(error) => return Err(Hitch::NoContext(order, error)),
    };
    let has_arrived = !books.arrivals.is_empty() && books.arrivals.swap_remove(&entity);
    let mut has_changed = false;
    Subject { entity, fsm, data, param, failures: &mut books.failures }.obey(|subject| {
        if has_arrived {
            subject.resume();
        }
        order(subject);
        has_changed = subject.fsm.last_changed() == ticks.now;
    });
    Ok(has_changed)
}

/// What becomes of an order that cannot be carried out.
#[derive(Clone, Copy, PartialEq)]
pub enum Urgency {
    /// Nothing, as the next frame does the same. What it needs may be inserted just after a spawn.
    Start,
    /// It waits for a skipped parameter, and is otherwise reported.
    Order,
}

/// Carries an order out now or, if another call is under way, straight after that.
#[inline]
pub fn submit<M: Stored, K: Drives<M>>(
    world: &mut World,
    entity: Entity,
    urgency: Urgency,
    order: impl Order<M, K>,
) {
    deliver(world, entity, urgency, order, false);
}

fn deliver<M: Stored, K: Drives<M>>(
    world: &mut World,
    entity: Entity,
    urgency: Urgency,
    order: impl Order<M, K>,
    has_turn: bool,
) {
    let Some((books, mut lender)) = Permit::<M, K>::of(world).prepared() else {
        if prepare::<M, K>(world) {
            return deliver(world, entity, urgency, order, has_turn);
        }
        let lack = alloc::format!("the app lacks FsmPlugin::<{}>::new()", M::State::MACHINE);
        return hand_over::<M>(world, lack.into());
    };
    if books.is_busy && !has_turn {
        let later = move |world: &mut World| deliver(world, entity, urgency, order, true);
        return books.waiting.push(later);
    }
    if !books.backlog.is_empty() && urgency == Urgency::Order {
        books.is_busy = true;
        return join_backlog(world, entity, Box::new(order), has_turn);
    }
    let has_changed = match attempt(books, &mut lender, entity, order) {
        Ok(has_changed) => has_changed,
        Err(Hitch::Nobody) => return,
        Err(_) if urgency == Urgency::Start => return,
        Err(Hitch::Lacking) => return warn_of_missing::<M, K>(entity, "take an event"),
        Err(Hitch::NoContext(order, error)) if error.skipped => {
            return books.put_off(entity, Box::new(order));
        }
        Err(Hitch::NoContext(_, error)) => return hand_over::<M>(world, error.into()),
    };
    if books.is_ordered || !books.failures.is_empty() {
        books.is_busy = true;
        if has_changed && books.has_followers {
            in_turn::<M, K>(world, has_turn, |world| conclude::<M, K>(world, entity));
        } else {
            lender.queue_deferred();
            in_turn::<M, K>(world, has_turn, turn::conclude_queued::<K>);
        }
    }
}

#[inline]
fn in_turn<M: Stored, K: Drives<M>>(
    world: &mut World,
    has_turn: bool,
    work: impl FnOnce(&mut World),
) {
    if has_turn { work(world) } else { turn::take::<M, K, _>(world, work) }
}

fn conclude<M: Stored, K: Drives<M>>(world: &mut World, entity: Entity) {
    follow::<M>(world, [entity]);
    turn::conclude::<M, K>(world);
}

/// Older orders go first, which may also make room for this one.
#[cold]
fn join_backlog<M: Stored, K: Drives<M>>(
    world: &mut World,
    entity: Entity,
    order: BoxedOrder<M, K>,
    has_turn: bool,
) {
    in_turn::<M, K>(world, has_turn, |world| {
        let reach = &mut Reach::<M, K>::World(world);
        catch_up(reach);
        if let Some(books) = reach.permit().books() {
            books.put_off(entity, order);
        }
        catch_up(reach);
    });
}

/// Carries out the orders that have waited for a parameter, for as long as it is there.
pub fn catch_up<M: Stored, K: Drives<M>>(reach: &mut Reach<'_, M, K>) {
    while let Some((books, mut lender)) = reach.permit().prepared()
        && let Some((entity, order)) = books.backlog.pop_front()
    {
        match attempt(books, &mut lender, entity, order) {
            Ok(_) => {}
            Err(Hitch::Nobody) => {
                books.warn_of_loss(entity, "was gone before it could take an event")
            }
            Err(Hitch::Lacking) => warn_of_missing::<M, K>(entity, "take an event"),
            Err(Hitch::NoContext(order, _)) => return books.backlog.push_front((entity, order)),
        }
        if let Reach::World(world) = reach {
            conclude::<M, K>(world, entity);
        }
    }
}
