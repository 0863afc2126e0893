//! Telling the rest of the app about entries and exits.

use crate::context::Source;
use alloc::collections::VecDeque;
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_platform::sync::atomic::{AtomicU64, Ordering};
use fsm_core::{Hooks, State};

/// Triggered when an entity's machine has entered a state. The machine needs an [`Announcer`].
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entered<S: State> {
    /// The entity that has the machine.
    pub entity: Entity,
    /// The state, which the same call may have left again.
    pub state: S,
}

/// Triggered when an entity's machine has exited a state. The machine needs an [`Announcer`].
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exited<S: State> {
    /// The entity that has the machine, or had it until it was removed or despawned.
    pub entity: Entity,
    /// The state.
    pub state: S,
}

/// Triggered, and written as a message, for each active state of a machine that was inserted running,
/// as from a save. The machine needs an [`Announcer`].
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resumed<S: State> {
    /// The entity that has the machine.
    pub entity: Entity,
    /// The state.
    pub state: S,
}

/// Entries and exits as one stream of messages, for a `MessageReader` to see in order.
/// The machine needs an [`Announcer`].
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateChange<S: State> {
    /// A state was entered.
    Entered(Entered<S>),
    /// A state was exited.
    Exited(Exited<S>),
}

/// The hooks that announce each entry and exit, as [`Entered`], [`Exited`] and [`StateChange`], and
/// each resumption as [`Resumed`].
///
/// Make it a parameter of the machine, and name it in `hooks`:
///
/// ```
/// # use fsm_bevy::Announcer;
/// fsm_core::fsm! {
///     #[fsm(drive)]
///     machine Lamp(announcer: &mut Announcer<LampState>) {
///         hooks: announcer;
///         state On { after 1s => Off; }
///         state Off { after 1s => On; }
///     }
/// }
/// ```
///
/// To step such a machine outside an app, as in a unit test, pass `&mut Announcer::default()`.
#[derive(Debug)]
pub struct Announcer<S: State> {
    entity: Entity,
    news: VecDeque<(u64, News<S>)>,
}

#[derive(Debug)]
enum News<S: State> {
    Change(StateChange<S>),
    Resumed(Resumed<S>),
}

/// Numbers all news, so that that of a parent and of its children can be told in order.
static SERIAL: AtomicU64 = AtomicU64::new(0);

impl<S: State> Announcer<S> {
    fn note(&mut self, news: News<S>) {
        self.news.push_back((SERIAL.fetch_add(1, Ordering::Relaxed), news));
    }
}

impl<S: State> Default for Announcer<S> {
    fn default() -> Self {
        Self { entity: Entity::PLACEHOLDER, news: VecDeque::new() }
    }
}

impl<S: State> Hooks<S> for Announcer<S> {
    fn on_enter(&mut self, state: S) {
        self.note(News::Change(StateChange::Entered(Entered { entity: self.entity, state })));
    }

    fn on_exit(&mut self, state: S) {
        self.note(News::Change(StateChange::Exited(Exited { entity: self.entity, state })));
    }

    fn on_resume(&mut self, state: S) {
        self.note(News::Resumed(Resumed { entity: self.entity, state }));
    }
}

/// The number of some news, and the function that announces it.
pub type NextNews = Option<(u64, fn(&mut World))>;

/// The one announcer that all machines with the states `S` are lent in turn.
#[derive(Resource)]
pub struct Unannounced<S: State>(Announcer<S>);

impl<S: State> Unannounced<S> {
    pub fn install(app: &mut App) {
        app.add_message::<StateChange<S>>().add_message::<Resumed<S>>();
        app.insert_resource(Self(Announcer::default()));
    }

    pub fn announcer(&mut self, entity: Entity) -> &mut Announcer<S> {
        self.0.entity = entity;
        &mut self.0
    }

    pub fn next(world: &World) -> NextNews {
        Some((world.get_resource::<Self>()?.0.news.front()?.0, Self::announce_next))
    }

    fn announce_next(world: &mut World) {
        match world.resource_mut::<Self>().0.news.pop_front() {
            Some((_, News::Change(change))) => {
                world.write_message(change);
                match change {
                    StateChange::Entered(entered) => world.trigger(entered),
                    StateChange::Exited(exited) => world.trigger(exited),
                }
            }
            Some((_, News::Resumed(resumed))) => {
                world.write_message(resumed);
                world.trigger(resumed);
            }
            None => {}
        }
    }
}

/// Announces all that has happened since the last time. No command is applied in between, so what
/// an observer causes cannot overtake the rest.
pub fn announce<K: Source>(world: &mut World) {
    while let Some((_, announce)) = K::next_news(world) {
        announce(world);
    }
}
