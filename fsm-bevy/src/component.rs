//! The component that holds a machine.

use crate::follow::{Installed, follow};
use bevy_ecs::component::{ComponentCloneBehavior, Mutable, StorageType};
use bevy_ecs::entity::MapEntities;
use bevy_ecs::lifecycle::ComponentHook;
use bevy_ecs::prelude::*;
use fsm_core::{Machine, State};

/// A machine that can be part of a component.
pub trait Stored: Machine + Send + Sync + Sized + 'static {}

impl<M: Machine + Send + Sync + 'static> Stored for M {}

/// An entity's machine. It starts when inserted, and exits its states when it is removed, replaced
/// or despawned. [`FsmPlugin`](crate::FsmPlugin) runs it.
///
/// It counts as changed when a state is entered or exited, or a call fails, and not when time
/// merely passes.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, type_path = false, where M: Clone + Send + Sync + 'static)
)]
pub struct Fsm<M>(pub(crate) Stage<M>);

#[derive(Clone, Debug)]
pub(crate) enum Stage<M> {
    /// It starts as soon as its context is there.
    Waiting,
    Running(M),
    /// No frame starts it. Starting failed and would only do so again, or something else is about to.
    Halted,
}

impl<M: Machine> Fsm<M> {
    /// A machine that starts once it is on an entity.
    pub const fn new() -> Self {
        Self(Stage::Waiting)
    }

    /// The machine, once it has started.
    pub const fn get(&self) -> Option<&M> {
        match &self.0 {
            Stage::Running(machine) => Some(machine),
            Stage::Waiting | Stage::Halted => None,
        }
    }

    /// The first active leaf, once it has started.
    pub fn state(&self) -> Option<M::State> {
        self.get().map(M::state)
    }

    /// Whether a state is active.
    pub fn is_in(&self, state: M::State) -> bool {
        self.get().is_some_and(|machine| machine.is_in(state))
    }

    /// Takes a running machine out, and leaves one that would start afresh.
    pub(crate) fn take(&mut self) -> Option<M> {
        match core::mem::take(self).0 {
            Stage::Running(machine) => Some(machine),
            Stage::Waiting | Stage::Halted => None,
        }
    }
}

impl<M: Machine> Default for Fsm<M> {
    fn default() -> Self {
        Self::new()
    }
}

/// Carries on with a machine that is running, such as a loaded save. No state is entered. Once it is
/// inserted, its `resume` hooks run before anything else of it does.
impl<M: Machine> From<M> for Fsm<M> {
    fn from(machine: M) -> Self {
        Self(Stage::Running(machine))
    }
}

impl<M: Machine + Send + Sync + 'static> Component for Fsm<M> {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;

    fn on_add() -> Option<ComponentHook> {
        Some(|world, added| {
            if !world.contains_resource::<Installed<M>>() {
                let (entity, name) = (added.entity, M::State::MACHINE);
                log::warn!(
                    "entity {entity}: {name} will not run without FsmPlugin::<{name}>::new()"
                );
            }
        })
    }

    /// A cloned entity gets a machine of its own, whose `enter` hooks run for it.
    fn clone_behavior() -> ComponentCloneBehavior {
        ComponentCloneBehavior::Custom(|_, clone| {
            let (source, target) = (clone.source(), clone.target());
            if clone.moving() {
                clone.queue_deferred(move |world, mapper| {
                    move_to::<M>(world, source, target, mapper)
                });
            } else {
                clone.write_target_component(Self::new());
            }
        })
    }

    fn map_entities<E: EntityMapper>(this: &mut Self, mapper: &mut E) {
        MapEntities::map_entities(this, mapper);
    }
}

/// Both entities have a halted machine while Bevy removes and inserts, so that no hook runs.
fn move_to<M: Stored>(
    world: &mut World,
    source: Entity,
    target: Entity,
    mut mapper: &mut dyn EntityMapper,
) {
    let Some(mut fsm) = world.get_mut::<Fsm<M>>(source) else { return };
    let mut moved = core::mem::replace(&mut *fsm, Fsm(Stage::Halted));
    MapEntities::map_entities(&mut moved, &mut mapper);
    if let Some(mut fsm) = world.entity_mut(target).insert(Fsm::<M>(Stage::Halted)).get_mut() {
        *fsm = moved;
    }
    follow::<M>(world, [target]);
}
