//! What the plugin remembers about one kind of machine between calls.

use crate::component::Stored;
use crate::context::Source;
use crate::error::Failures;
use crate::order::BoxedOrder;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::{EntityHashSet, EntityIndexSet};
use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;
use core::any::type_name;
use core::time::Duration;
use fsm_core::State;

/// How many orders for one kind of machine can wait for a skipped parameter.
const BACKLOG: usize = 4096;

pub struct Books<M: Stored, K: Source> {
    /// Whether a call can leave commands, announcements or markers, which must come before the next.
    pub is_ordered: bool,
    pub has_followers: bool,
    /// Whether those of some call are being applied.
    pub is_busy: bool,
    /// The calls that have been asked for meanwhile, and room that is kept for the next of them.
    pub waiting: CommandQueue,
    pub spare: CommandQueue,
    /// The orders that wait for a skipped parameter.
    pub backlog: VecDeque<(Entity, BoxedOrder<M, K>)>,
    /// The machines that were inserted running, and have yet to resume.
    pub arrivals: EntityIndexSet,
    pub failures: Failures,
    /// When `update` last ran, and then each phase.
    pub last_runs: Vec<Tick>,
    /// How much time each of those has been given in all.
    pub times: Vec<Duration>,
    pub last_followed: Tick,
    /// The entities that have been warned of for standing still.
    stuck: EntityHashSet,
    /// The kinds of loss that have been warned of since the context was last there.
    losses: Vec<&'static str>,
}

impl<M: Stored, K: Source> Books<M, K> {
    pub fn new(phases: usize, has_followers: bool, now: Tick) -> Self {
        let never = Tick::new(now.get().wrapping_sub(Tick::MAX.get()));
        Self {
            is_ordered: has_followers || K::ANNOUNCES,
            has_followers,
            is_busy: false,
            waiting: CommandQueue::silent(),
            spare: CommandQueue::silent(),
            backlog: VecDeque::new(),
            arrivals: EntityIndexSet::default(),
            failures: Failures::default(),
            last_runs: alloc::vec![never; 1 + phases],
            times: alloc::vec![Duration::ZERO; 1 + phases],
            last_followed: never,
            stuck: EntityHashSet::default(),
            losses: Vec::new(),
        }
    }

    #[cold]
    pub fn put_off(&mut self, entity: Entity, order: BoxedOrder<M, K>) {
        if self.backlog.len() < BACKLOG {
            self.backlog.push_back((entity, order));
        } else {
            self.warn_of_loss(entity, "loses an event, since too many are waiting already");
        }
    }

    /// One warning stands for all such losses until the parameter is back, as they come in crowds.
    #[cold]
    pub fn warn_of_loss(&mut self, entity: Entity, loss: &'static str) {
        if !self.losses.contains(&loss) {
            self.losses.push(loss);
            let (name, needs) = (M::State::MACHINE, type_name::<K::Param>());
            log::warn!("entity {entity}: {name} {loss}; a parameter among {needs} was not there");
        }
    }

    pub fn note_context_is_there(&mut self) {
        self.losses.clear();
    }

    /// Gives each entity that has come to lack a component since the last time.
    pub fn note_lacking(&mut self, lacking: impl Iterator<Item = Entity>) -> Vec<Entity> {
        let before = core::mem::take(&mut self.stuck);
        lacking.filter(|&it| self.stuck.insert(it) && !before.contains(&it)).collect()
    }
}

#[cold]
pub fn warn_of_missing<M: Stored, K: Source>(entity: Entity, action: &str) {
    let (name, needs) = (M::State::MACHINE, type_name::<K::Data>());
    log::warn!("entity {entity}: {name} cannot {action}, as the entity lacks some of {needs}");
}
