//! A state and one countdown in nanoseconds, stepped by one system.

use crate::level::{self, Game, Level};
use crate::ours::{Chasing, slam};
use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use common::{Arena, Body, Side};
use fsm_bevy::TimeScale;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Patrol,
    Attack,
    Flee,
    Rest,
}

#[derive(Component)]
struct Sentry {
    state: State,
    nanos_left: u64,
}

impl Sentry {
    #[inline]
    fn enter(state: State, body: &mut Body, arena: &Arena) -> Self {
        match state {
            State::Patrol | State::Flee => body.face(arena),
            State::Attack => body.shout(),
            State::Rest => {}
        }
        Self { state, nanos_left: [3_000, 2_500, 1_500, 2_000][state as usize] * 1_000_000 }
    }

    #[inline(always)]
    fn update(&mut self, dt: Duration, body: &mut Body, arena: &Arena) {
        let (seconds, mut nanos) = (dt.as_secs_f32(), dt.as_nanos() as u64);
        while nanos >= self.nanos_left {
            nanos -= self.nanos_left;
            let next = match self.state {
                State::Patrol | State::Flee => State::Rest,
                State::Attack => State::Flee,
                State::Rest => State::Patrol,
            };
            *self = Self::enter(next, body, arena);
        }
        self.nanos_left -= nanos;
        match self.state {
            State::Patrol if body.sees(arena) => *self = Self::enter(State::Attack, body, arena),
            State::Attack if body.is_spent() => *self = Self::enter(State::Flee, body, arena),
            State::Flee if body.is_safe(arena) => *self = Self::enter(State::Rest, body, arena),
            State::Rest if body.is_rested() => *self = Self::enter(State::Patrol, body, arena),
            _ => {}
        }
        match self.state {
            State::Patrol => body.walk(seconds),
            State::Attack => body.fight(seconds),
            State::Flee => body.flee(seconds),
            State::Rest => body.recover(seconds),
        }
    }
}

type Row<'a> = (&'a mut Sentry, &'a mut level::Body);

fn plain(mut sentries: Query<Row>, time: Res<Time>, arena: Res<level::Arena>) {
    let dt = time.delta();
    for (mut sentry, mut body) in &mut sentries {
        sentry.update(dt, &mut body.0, &arena.0);
    }
}

fn threads(mut sentries: Query<Row>, time: Res<Time>, arena: Res<level::Arena>) {
    let (dt, arena) = (time.delta(), &arena.0);
    sentries
        .par_iter_mut()
        .for_each(|(mut sentry, mut body)| sentry.update(dt, &mut body.0, arena));
}

fn scaled(mut sentries: Query<(Row, &TimeScale)>, time: Res<Time>, arena: Res<level::Arena>) {
    let nanos = time.delta().as_nanos() as f64;
    for ((mut sentry, mut body), scale) in &mut sentries {
        let dt = Duration::from_nanos((nanos * f64::from(scale.0) + 0.5) as u64);
        sentry.update(dt, &mut body.0, &arena.0);
    }
}

fn marking(
    mut sentries: Query<(Entity, Row)>,
    time: Res<Time>,
    arena: Res<level::Arena>,
    mut commands: Commands,
) {
    let dt = time.delta();
    for (entity, (mut sentry, mut body)) in &mut sentries {
        let was_attacking = sentry.state == State::Attack;
        sentry.update(dt, &mut body.0, &arena.0);
        match (was_attacking, sentry.state == State::Attack) {
            (false, true) => _ = commands.entity(entity).insert(Chasing),
            (true, false) => _ = commands.entity(entity).remove::<Chasing>(),
            _ => {}
        }
    }
}

pub enum Extra {
    None,
    Threads,
    Scale,
    Marker,
}

pub fn sentries(extra: Extra, level: Level) -> Box<dyn Side> {
    let build = |app: &mut App| {
        match extra {
            Extra::None => app.add_systems(Update, plain),
            Extra::Threads => app.add_systems(Update, threads),
            Extra::Scale => app.add_systems(Update, scaled),
            Extra::Marker => app.add_systems(Update, marking),
        };
    };
    Game::new(level, build, |body| Sentry::enter(State::Patrol, body, &Arena::new()))
}

#[derive(Component)]
struct Door {
    is_open: bool,
}

fn push<const IS_LOUD: bool>(world: &mut World, door: Entity) {
    let Ok(mut entity) = world.get_entity_mut(door) else { return };
    let Some(mut door) = entity.get_mut::<Door>() else { return };
    door.is_open = !door.is_open;
    if door.is_open
        && let Some(mut body) = entity.get_mut::<level::Body>()
    {
        body.0.shout();
    }
    if IS_LOUD {
        world.commands().queue(slam);
    }
}

pub fn doors<const IS_LOUD: bool>() -> Box<dyn Side> {
    let mut game = Game::new(Level::Mixed, |_| {}, |_| Door { is_open: false });
    let send = |doors: Query<Entity, With<level::Body>>, mut commands: Commands| {
        for door in &doors {
            commands.queue(move |world: &mut World| push::<IS_LOUD>(world, door));
        }
    };
    game.sender = Some(game.app.world_mut().register_system(send));
    game
}
