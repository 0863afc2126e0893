//! The component that holds a machine.

use crate::runner::Installed;
use bevy_ecs::component::{ComponentCloneBehavior, Mutable, StorageType};
use bevy_ecs::lifecycle::ComponentHook;
use bevy_ecs::prelude::*;
use fsm_core::{Machine, State};

/// An entity's machine. It starts when inserted, and exits its states when it is removed, replaced
/// or despawned. [`FsmPlugin`](crate::FsmPlugin) runs it.
///
/// It counts as changed when a state is entered or exited, or a call fails, and not when time
/// merely passes.
#[derive(Clone, Debug)]
pub struct Fsm<M>(pub(crate) Stage<M>);

#[derive(Clone, Debug)]
pub(crate) enum Stage<M> {
    /// It starts as soon as its context is there.
    Waiting {
        warned: bool,
    },
    Running(M),
    /// Starting it failed, which every frame would only repeat.
    Failed,
}

impl<M: Machine> Fsm<M> {
    /// A machine that starts once it is on an entity.
    pub const fn new() -> Self {
        Self(Stage::Waiting { warned: false })
    }

    /// The machine, once it has started.
    pub const fn get(&self) -> Option<&M> {
        match &self.0 {
            Stage::Running(machine) => Some(machine),
            Stage::Waiting { .. } | Stage::Failed => None,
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
            Stage::Waiting { .. } | Stage::Failed => None,
        }
    }
}

impl<M: Machine> Default for Fsm<M> {
    fn default() -> Self {
        Self::new()
    }
}

/// Carries on with a machine that is running, such as a loaded save. No state is entered.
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
        ComponentCloneBehavior::Custom(|_, clone| clone.write_target_component(Self::new()))
    }
}
