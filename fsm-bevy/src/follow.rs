//! Components that follow the states of an entity's machine.

use crate::access::Permit;
use crate::component::{Fsm, Stored};
use crate::context::Source;
use alloc::sync::Arc;
use alloc::vec::Vec;
use bevy_ecs::prelude::*;
use core::any::TypeId;
use core::marker::PhantomData;
use fsm_core::State;

/// A component that an entity has while any of some states is active.
#[derive(Clone)]
struct Mark {
    component: TypeId,
    /// Their places in `State::ALL`.
    states: Vec<usize>,
    insert: fn(&mut EntityWorldMut<'_>),
    remove: fn(&mut EntityWorldMut<'_>),
}

#[derive(Clone, Default)]
pub struct Followers {
    marks: Vec<Mark>,
    /// Brings up to date what inspectors are shown.
    pub mirror: Option<fn(&mut EntityWorldMut<'_>)>,
}

fn place<S: State>(state: S) -> usize {
    S::ALL.partition_point(|&earlier| earlier < state)
}

impl Followers {
    pub fn mark<C: Component + Default>(&mut self, state: impl State) {
        let state = place(state);
        let component = TypeId::of::<C>();
        match self.marks.iter_mut().find(|mark| mark.component == component) {
            Some(mark) => mark.states.push(state),
            None => self.marks.push(Mark {
                component,
                states: alloc::vec![state],
                insert: |entity| _ = entity.insert(C::default()),
                remove: |entity| _ = entity.remove::<C>(),
            }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.mirror.is_none()
    }

    /// Markers go before others come, so that no observer of theirs sees two that exclude each other.
    fn apply<M: Stored>(&self, entity: &mut EntityWorldMut<'_>) {
        for is_wanted in [false, true] {
            for mark in &self.marks {
                if entity.is_despawned() {
                    return;
                }
                let fsm = entity.get::<Fsm<M>>();
                let is_in = fsm
                    .is_some_and(|fsm| mark.states.iter().any(|&at| fsm.is_in(M::State::ALL[at])));
                if is_in == is_wanted && entity.contains_type_id(mark.component) != is_wanted {
                    (if is_wanted { mark.insert } else { mark.remove })(entity);
                }
            }
        }
        self.mirror.filter(|_| !entity.is_despawned()).inspect(|mirror| mirror(entity));
    }
}

/// Shows that the plugin is there, to code that does not know the machine's source.
#[derive(Resource)]
pub struct Installed<M: Stored>(pub Arc<Followers>, pub PhantomData<M>);

/// Gives some entities the components that their states call for, and takes away the rest.
pub fn follow<M: Stored>(world: &mut World, entities: impl IntoIterator<Item = Entity>) {
    let mut followers = None;
    for entity in entities {
        let installed = || world.get_resource::<Installed<M>>().map(|it| it.0.clone());
        let Some(followers) = followers.get_or_insert_with(installed) else { return };
        if let Ok(mut entity) = world.get_entity_mut(entity) {
            followers.apply::<M>(&mut entity);
        }
    }
}

/// The same for every machine that has changed in any way since the last time.
pub fn follow_changes<M: Stored, K: Source>(world: &mut World) {
    let prepared = Permit::<M, K>::of(world).prepared();
    let Some((books, mut lender)) = prepared.filter(|it| it.0.has_followers) else { return };
    let ticks = lender.new_ticks(books.last_followed);
    books.last_followed = ticks.now;
    let changed = lender.changed(ticks);
    follow::<M>(world, changed);
}
