//! What happens when a machine is put on an entity, and when it is taken off.

use crate::access::{Permit, prepare};
use crate::announce::announce;
use crate::books::warn_of_missing;
use crate::component::{Fsm, Stage, Stored};
use crate::context::Drives;
use crate::deliver::{Hitch, Urgency, attempt, submit};
use crate::error::report;
use crate::follow::follow;
use crate::order::Subject;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

/// A running machine resumes only when it is next called, by when the rest of a level has been loaded.
pub fn arrive<M: Stored, K: Drives<M>>(insert: On<Insert<Fsm<M>>>, mut world: DeferredWorld) {
    let entity = insert.entity;
    match world.get::<Fsm<M>>(entity).map(|fsm| &fsm.0) {
        Some(Stage::Waiting) => world.commands().queue(move |world: &mut World| {
            submit::<M, K>(
                world,
                entity,
                Urgency::Start,
                |subject: &mut Subject<'_, '_, '_, M, K>| subject.start(),
            );
        }),
        Some(Stage::Running(_)) => {
            if let Some(books) = Permit::<M, K>::of_deferred(&mut world).books() {
                books.arrivals.insert(entity);
            }
            world.commands().queue(move |world: &mut World| {
                prepare::<M, K>(world);
                follow::<M>(world, [entity]);
            });
        }
        Some(Stage::Halted) | None => {}
    }
}

/// Runs the exit hooks while the entity still has all its components.
pub fn leave<M: Stored, K: Drives<M>>(discard: On<Discard<Fsm<M>>>, mut world: DeferredWorld) {
    let entity = discard.entity;
    let is_running = world.get::<Fsm<M>>(entity).is_some_and(|fsm| fsm.get().is_some());
    let Some((books, lender)) = Permit::<M, K>::of_deferred(&mut world).open() else { return };
    if let Some(mut lender) = lender.filter(|_| is_running) {
        match attempt(books, &mut lender, entity, |subject| subject.stop()) {
            Ok(_) | Err(Hitch::Nobody) => {}
            Err(Hitch::Lacking) => warn_of_missing::<M, K>(entity, "run its exit hooks"),
            Err(Hitch::NoContext(..)) => books.warn_of_loss(entity, "cannot run its exit hooks"),
        }
        lender.queue_deferred();
    }
    books.arrivals.swap_remove(&entity);
    if books.is_ordered || !books.failures.is_empty() {
        world.commands().queue(move |world: &mut World| {
            follow::<M>(world, [entity]);
            announce::<K>(world);
            report::<M, K>(world);
        });
    }
}
