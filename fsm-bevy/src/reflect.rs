//! Machines in inspectors and scenes.

use crate::component::{Fsm, Stored};
use crate::plugin::FsmPlugin;
use alloc::borrow::Cow;
use alloc::vec::Vec;
use bevy_ecs::prelude::*;
use bevy_reflect::utility::GenericTypePathCell;
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize, TypePath};
use core::any::type_name;
use core::marker::PhantomData;
use fsm_core::State;
use serde_core::Serialize;
use serde_core::de::DeserializeOwned;

/// The names of the active states of an entity's machine `M`, for an inspector to show.
/// [`FsmPlugin::reflect_states`] keeps it up to date. The names are in written order, so a state
/// comes before those inside it.
#[derive(Component, Reflect)]
#[reflect(Component, type_path = false)]
pub struct ActiveStates<M: Send + Sync + 'static> {
    names: Vec<Cow<'static, str>>,
    #[reflect(ignore)]
    machine: PhantomData<M>,
}

/// A machine has no `TypePath` of its own, so its Rust name stands in.
macro_rules! type_path {
    ($name:ident) => {
        impl<M: Send + Sync + 'static> TypePath for $name<M> {
            fn type_path() -> &'static str {
                static PATH: GenericTypePathCell = GenericTypePathCell::new();
                PATH.get_or_insert::<Self, _>(|| {
                    alloc::format!("fsm_bevy::{}<{}>", stringify!($name), type_name::<M>())
                })
            }

            fn type_ident() -> Option<&'static str> {
                Some(stringify!($name))
            }

            fn crate_name() -> Option<&'static str> {
                Some("fsm_bevy")
            }

            fn module_path() -> Option<&'static str> {
                Some("fsm_bevy")
            }

            fn short_type_path() -> &'static str {
                static PATH: GenericTypePathCell = GenericTypePathCell::new();
                PATH.get_or_insert::<Self, _>(|| {
                    let machine = disqualified::ShortName::of::<M>();
                    alloc::format!("{}<{machine}>", stringify!($name))
                })
            }
        }
    };
}

type_path!(ActiveStates);
type_path!(Fsm);

fn mirror<M: Stored>(entity: &mut EntityWorldMut<'_>) {
    let Some(machine) = entity.get::<Fsm<M>>().and_then(Fsm::get) else {
        entity.remove::<ActiveStates<M>>();
        return;
    };
    let names = machine.active().map(|state| state.name().into()).collect();
    entity.insert(ActiveStates::<M> { names, machine: PhantomData });
}

impl<M: Stored> FsmPlugin<M> {
    /// Gives each entity whose machine is running an [`ActiveStates`], which inspectors can show.
    #[must_use]
    pub fn reflect_states(mut self) -> Self {
        self.followers.mirror = Some(mirror::<M>);
        self.extras.push(|app| _ = app.register_type::<ActiveStates<M>>());
        self
    }

    /// Registers [`Fsm<M>`] for reflection, so that scenes save and load the whole machine.
    #[must_use]
    pub fn reflect_machine(mut self) -> Self
    where
        M: Clone + Serialize + DeserializeOwned,
    {
        self.extras.push(|app| {
            app.register_type::<Fsm<M>>()
                .register_type_data::<Fsm<M>, ReflectComponent>()
                .register_type_data::<Fsm<M>, ReflectSerialize>()
                .register_type_data::<Fsm<M>, ReflectDeserialize>();
        });
        self
    }
}
