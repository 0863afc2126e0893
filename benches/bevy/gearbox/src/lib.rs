//! The sentry and the door with bevy_gearbox, on Bevy 0.19. A system tests each `when` and sends a message.

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_gearbox::prelude::*;
use common::{Arena, ENTITIES_OF_PEERS, FRAME, Side};
use std::time::Duration;

#[derive(Component)]
struct Body(common::Body);

#[derive(Component, Clone, Copy)]
enum Doing {
    Patrol,
    Attack,
    Flee,
    Rest,
    Shut,
    Open,
}

#[derive(Message, Clone, Reflect, GearboxMessage)]
struct Next {
    #[gearbox(target)]
    machine: Entity,
}

/// A state, where `Next` leads from it, and where a timer does after some milliseconds.
type Row = (Doing, usize, Option<(u64, usize)>);

struct Game(App);

impl Game {
    fn new(rows: &[Row]) -> Box<Self> {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, GearboxPlugin::default()))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .add_systems(Update, enter.after(GearboxSet));
        let world = app.world_mut();
        for body in common::bodies(ENTITIES_OF_PEERS, true) {
            let root = world.spawn(Body(body)).id();
            let states =
                Vec::from_iter(rows.iter().map(|row| world.spawn((row.0, SubstateOf(root))).id()));
            for (&state, &(_, next, timer)) in states.iter().zip(rows) {
                world.spawn((Source(state), Target(states[next]), MessageEdge::<Next>::default()));
                if let Some((millis, next)) = timer {
                    let delay = Delay::new(Duration::from_millis(millis));
                    world.spawn((Source(state), Target(states[next]), AlwaysEdge, delay));
                }
            }
            world.entity_mut(root).insert((StateMachine::new(), InitialState(states[0])));
        }
        app.update();
        Box::new(Self(app))
    }
}

impl Side for Game {
    fn run(&mut self) -> usize {
        self.0.update();
        ENTITIES_OF_PEERS
    }

    fn bodies(&mut self) -> Vec<common::Body> {
        let world = self.0.world_mut();
        world.query::<&Body>().iter(world).map(|it| it.0.clone()).collect()
    }
}

fn enter(states: Query<(&Doing, &Active), Added<Active>>, mut bodies: Query<&mut Body>) {
    for (doing, active) in &states {
        let Ok(mut body) = bodies.get_mut(active.machine) else { continue };
        match doing {
            Doing::Patrol | Doing::Flee => body.0.face(&Arena::new()),
            Doing::Attack | Doing::Open => body.0.shout(),
            Doing::Rest | Doing::Shut => {}
        }
    }
}

fn act(
    states: Query<(&Doing, &Active)>,
    mut bodies: Query<&mut Body>,
    mut next: MessageWriter<Next>,
) {
    let (arena, seconds) = (&Arena::new(), FRAME.as_secs_f32());
    for (doing, &Active { machine }) in &states {
        let Ok(Body(body)) = bodies.get_mut(machine).map(Mut::into_inner) else { continue };
        match doing {
            Doing::Patrol if !body.sees(arena) => body.walk(seconds),
            Doing::Attack if !body.is_spent() => body.fight(seconds),
            Doing::Flee if !body.is_safe(arena) => body.flee(seconds),
            Doing::Rest if !body.is_rested() => body.recover(seconds),
            _ => _ = next.write(Next { machine }),
        }
    }
}

pub fn sentries() -> Box<dyn Side> {
    let mut game = Game::new(&[
        (Doing::Patrol, 1, Some((3_000, 3))),
        (Doing::Attack, 2, Some((2_500, 2))),
        (Doing::Flee, 3, Some((1_500, 3))),
        (Doing::Rest, 0, Some((2_000, 0))),
    ]);
    game.0.add_systems(Update, act.before(GearboxSet));
    game
}

pub fn doors() -> Box<dyn Side> {
    let push = |doors: Query<Entity, With<Body>>, mut next: MessageWriter<Next>| {
        next.write_batch(doors.iter().map(|machine| Next { machine }));
    };
    let mut game = Game::new(&[(Doing::Shut, 1, None), (Doing::Open, 0, None)]);
    game.0.add_systems(Update, push.before(GearboxSet));
    game
}
