//! Addressing one entity's machine.

use crate::component::{Fsm, Stage, Stored};
use crate::context::{BevyMachine, BevyMachineWithEvents, Drives, Offers};
use crate::deliver::{Urgency, submit};
use crate::order::Subject;
use alloc::vec::Vec;
use bevy_ecs::prelude::*;
use fsm_core::__private::Targeted;

/// Commands for an entity's machine, on `EntityCommands` and `EntityWorldMut`.
///
/// Each takes effect when the command is applied, whether or not time is paused. While a parameter
/// such as `Single` is skipped, it waits. It is dropped if the entity is gone or lacks the machine, and
/// with a warning if that lacks a component of its context.
pub trait FsmCommands<Marker>: Address {
    /// Offers an event: `commands.entity(guard).send::<Sentry>(SentryEvent::Hit(3))`.
    #[inline]
    fn send<M: BevyMachineWithEvents<Marker>>(&mut self, event: M::Event) -> &mut Self {
        order::<M, M::Source, _>(self, move |subject| {
            subject.step(|machine, data, param| M::Source::offer(machine, event, data, param));
        })
    }

    /// Jumps to a state that a `goto` item of the machine allows.
    fn goto<M: BevyMachine<Marker>>(&mut self, state: M::State) -> &mut Self {
        order::<M, M::Source, _>(self, move |subject| {
            subject.step(|machine, data, param| M::Source::goto(machine, state, data, param));
        })
    }

    /// Exits every active state, then enters the initial ones.
    fn restart<M: BevyMachine<Marker>>(&mut self) -> &mut Self {
        order::<M, M::Source, _>(self, |subject| {
            subject.stop();
            subject.start();
        })
    }

    /// Gives the entity the machine, started in some states: `.start_in::<Wolf>([WolfState::Sleep])`.
    /// One that it has already exits its states first. The machine needs the option `start_in`.
    ///
    /// Targets that do not fit go to the app's error handler, and leave the machine with no state.
    fn start_in<M: BevyMachine<Marker> + Targeted<Target: Send + Sync>>(
        &mut self,
        targets: impl IntoIterator<Item: Into<M::Target>>,
    ) -> &mut Self {
        self.command(|world, entity| {
            if let Ok(mut entity) = world.get_entity_mut(entity) {
                entity.insert_if_new(Fsm::<M>(Stage::Halted));
            }
        });
        let targets = Vec::from_iter(targets.into_iter().map(Into::into));
        order::<M, M::Source, _>(self, |subject| {
            subject.stop();
            subject.launch(|data, param| M::Source::start_in(targets, data, param));
        })
    }
}

impl<Marker> FsmCommands<Marker> for EntityCommands<'_> {}
impl<Marker> FsmCommands<Marker> for EntityWorldMut<'_> {}

#[inline]
fn order<M: Stored, K: Drives<M>, A: Address + ?Sized>(
    address: &mut A,
    order: impl FnOnce(&mut Subject<'_, '_, '_, M, K>) + Send + Sync + 'static,
) -> &mut A {
    address.command(|world, entity| submit(world, entity, Urgency::Order, order));
    address
}

/// Names an entity and can queue commands. It is private, and so seals [`FsmCommands`].
pub trait Address {
    fn command(&mut self, command: impl FnOnce(&mut World, Entity) + Send + 'static);
}

impl Address for EntityCommands<'_> {
    #[inline]
    fn command(&mut self, command: impl FnOnce(&mut World, Entity) + Send + 'static) {
        let entity = self.id();
        self.commands_mut().queue(move |world: &mut World| command(world, entity));
    }
}

impl Address for EntityWorldMut<'_> {
    fn command(&mut self, command: impl FnOnce(&mut World, Entity) + Send + 'static) {
        let entity = self.id();
        self.world_scope(|world| {
            world.commands().entity(entity).command(command);
            world.flush();
        });
    }
}
