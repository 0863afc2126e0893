//! The sentry and the door with seldom_state, on Bevy 0.18. It has no timers, so a system keeps the age.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use common::{Arena, ENTITIES_OF_PEERS, FRAME, Side};
use seldom_state::prelude::*;
use seldom_state::trigger::on_message;
use std::time::Duration;

#[derive(Component)]
struct Body(common::Body, Duration);

macro_rules! states {
    ($($name:ident)*) => {$(
        #[derive(Clone, Component)]
        #[component(storage = "SparseSet")]
        struct $name;
    )*};
}

states!(Patrol Attack Flee Rest Shut Open);

#[derive(Clone, Message)]
struct Push;

struct Game(App, bool);

impl Game {
    fn new<B: Bundle>(is_pushed: bool, machine: impl Fn(&mut common::Body) -> B) -> Box<Self> {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), StateMachinePlugin::default()))
            .add_message::<Push>();
        for mut body in common::bodies(ENTITIES_OF_PEERS, true) {
            app.world_mut().spawn((machine(&mut body), Body(body, Duration::ZERO)));
        }
        app.update();
        Box::new(Self(app, is_pushed))
    }
}

impl Side for Game {
    fn run(&mut self) -> usize {
        if self.1 {
            self.0.world_mut().write_message(Push);
        }
        self.0.update();
        ENTITIES_OF_PEERS
    }

    fn bodies(&mut self) -> Vec<common::Body> {
        let world = self.0.world_mut();
        world.query::<&Body>().iter(world).map(|it| it.0.clone()).collect()
    }
}

fn when(test: fn(&Body) -> bool) -> impl EntityTrigger<Out = bool> {
    (move |In(entity): In<Entity>, bodies: Query<&Body>| bodies.get(entity).is_ok_and(test))
        .into_trigger()
}

fn enter(act: fn(&mut common::Body)) -> impl Fn(&mut EntityCommands) + Send + Sync {
    move |entity| {
        entity.entry::<Body>().and_modify(move |mut body| {
            act(&mut body.0);
            body.1 = Duration::ZERO;
        });
    }
}

fn during<S: Component>(act: fn(&mut common::Body, f32)) -> impl Fn(Query<&mut Body, With<S>>) {
    move |mut bodies| {
        for mut body in &mut bodies {
            act(&mut body.0, FRAME.as_secs_f32());
            body.1 += FRAME;
        }
    }
}

pub fn sentries() -> Box<dyn Side> {
    let face = |body: &mut common::Body| body.face(&Arena::new());
    let mut game = Game::new(false, |body| {
        face(body);
        let machine = StateMachine::default()
            .trans::<Patrol, _>(when(|it| it.0.sees(&Arena::new())), Attack)
            .trans::<Patrol, _>(when(|it| it.1.as_millis() >= 3_000), Rest)
            .trans::<Attack, _>(when(|it| it.0.is_spent() || it.1.as_millis() >= 2_500), Flee)
            .trans::<Flee, _>(
                when(|it| it.0.is_safe(&Arena::new()) || it.1.as_millis() >= 1_500),
                Rest,
            )
            .trans::<Rest, _>(when(|it| it.0.is_rested() || it.1.as_millis() >= 2_000), Patrol)
            .on_enter::<Patrol>(enter(face))
            .on_enter::<Attack>(enter(common::Body::shout))
            .on_enter::<Flee>(enter(face))
            .on_enter::<Rest>(enter(|_| {}));
        (Patrol, machine)
    });
    game.0.add_systems(
        Update,
        (
            during::<Patrol>(common::Body::walk),
            during::<Attack>(common::Body::fight),
            during::<Flee>(common::Body::flee),
            during::<Rest>(common::Body::recover),
        ),
    );
    game
}

/// One message reaches every door, which is its cheapest way.
pub fn doors() -> Box<dyn Side> {
    Game::new(true, |_| {
        let machine = StateMachine::default()
            .trans::<Shut, _>(on_message::<Push>, Open)
            .trans::<Open, _>(on_message::<Push>, Shut)
            .on_enter::<Open>(enter(common::Body::shout));
        (Shut, machine)
    })
}
