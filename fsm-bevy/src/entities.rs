//! Changing the entities that a machine holds, as after a load into another world.

use crate::component::{Fsm, Stage, Stored};
use alloc::collections::{BTreeSet, VecDeque};
use alloc::vec::Vec;
use bevy_ecs::entity::{EntityHashSet, EntityIndexSet, MapEntities};
use bevy_ecs::prelude::*;
use bevy_platform::sync::{PoisonError, RwLock};
use core::any::{Any, TypeId};
use fsm_core::__private::Visitor;

type Map = fn(&mut dyn Any, &mut dyn EntityMapper);

/// How to map further types. Bevy maps a component with no world at hand, so they belong to none.
static TYPES: RwLock<Vec<(TypeId, Map)>> = RwLock::new(Vec::new());

fn map<T: MapEntities + 'static>(value: &mut dyn Any, mut mapper: &mut dyn EntityMapper) {
    if let Some(value) = value.downcast_mut::<T>() {
        value.map_entities(&mut mapper);
    }
}

pub fn register<T: MapEntities + 'static>() {
    let mut types = TYPES.write().unwrap_or_else(PoisonError::into_inner);
    if types.iter().all(|it| it.0 != TypeId::of::<T>()) {
        types.push((TypeId::of::<T>(), map::<T>));
    }
}

struct Mapping<'a>(&'a mut dyn EntityMapper);

impl Visitor for Mapping<'_> {
    fn visit<T: 'static>(&mut self, value: &mut T) {
        let types = TYPES.read().unwrap_or_else(PoisonError::into_inner);
        let registered = types.iter().find(|it| it.0 == TypeId::of::<T>()).map(|it| it.1);
        drop(types);
        match registered {
            Some(map) => map(value, self.0),
            None => USUAL.iter().for_each(|map| map(value, self.0)),
        }
    }
}

const USUAL: [Map; 7] = [
    map::<Entity>,
    map::<Option<Entity>>,
    map::<Vec<Entity>>,
    map::<VecDeque<Entity>>,
    map::<BTreeSet<Entity>>,
    |value, mut mapper| {
        if let Some(set) = value.downcast_mut::<EntityHashSet>() {
            (**set).map_entities(&mut mapper);
        }
    },
    map::<EntityIndexSet>,
];

/// Maps the machine's fields, what its histories keep, its deferred events, and the same of its children.
///
/// It knows `Entity`, an `Option`, `Vec`, `VecDeque` or `BTreeSet` of them, `EntityHashSet` and
/// `EntityIndexSet`. [`FsmPlugin::map_entities_in`](crate::FsmPlugin::map_entities_in) adds other types.
impl<M: Stored> MapEntities for Fsm<M> {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        if let Stage::Running(machine) = &mut self.0 {
            machine.__visit(&mut Mapping(mapper));
        }
    }
}
