use crate::level::{Arena, Body, Game, Level, Slams};
use bevy_ecs::prelude::*;
use common::Side;
use fsm_bevy::{BevyMachineWithEvents, Fsm, FsmCommands, FsmPlugin};
use fsm_core::Machine;

#[derive(Component, Default)]
pub struct Chasing;

macro_rules! sentry {
    ($name:ident, $($body:tt)*) => {
        fsm_core::fsm! {
            #[fsm(drive)]
            pub machine $name(body: $($body)*, arena: &Res<'_, Arena>) {
                state Patrol {
                    enter { body.0.face(&arena.0) }
                    update(dt) { body.0.walk(dt.as_secs_f32()) }
                    when body.0.sees(&arena.0) => Attack;
                    after 3s => Rest;
                }
                state Attack {
                    enter { body.0.shout() }
                    update(dt) { body.0.fight(dt.as_secs_f32()) }
                    when body.0.is_spent() => Flee;
                    after 2500ms => Flee;
                }
                state Flee {
                    enter { body.0.face(&arena.0) }
                    update(dt) { body.0.flee(dt.as_secs_f32()) }
                    when body.0.is_safe(&arena.0) => Rest;
                    after 1500ms => Rest;
                }
                state Rest {
                    update(dt) { body.0.recover(dt.as_secs_f32()) }
                    when body.0.is_rested() => Patrol;
                    after 2s => Patrol;
                }
            }
        }
    };
}

sentry!(Sentry, &mut Mut<'_, Body>);
sentry!(PlainSentry, &mut Body);

pub fn sentries<M: Machine + Send + Sync + 'static>(
    plugin: FsmPlugin<M>,
    level: Level,
) -> Box<dyn Side> {
    Game::new(level, |app| _ = app.add_plugins(plugin), |_| Fsm::<M>::new())
}

pub enum Knock {
    Push,
}

fsm_core::fsm! {
    #[fsm(drive)]
    pub machine Door(body: &mut Mut<'_, Body>) {
        events: Knock;
        state Shut { on Push => Open do { body.0.shout() } }
        state Open { on Push => Shut; }
    }

    #[fsm(drive)]
    pub machine LoudDoor(body: &mut Mut<'_, Body>, commands: &mut Commands<'_, '_>) {
        events: Knock;
        on Push => Shut do { commands.queue(slam) }
        state Shut { on Push => Open do { body.0.shout(); commands.queue(slam) } }
        state Open;
    }
}

pub fn slam(world: &mut World) {
    world.resource_mut::<Slams>().0 += 1;
}

pub fn doors<M, Marker>(plugin: FsmPlugin<M>) -> Box<dyn Side>
where
    M: BevyMachineWithEvents<Marker, Event = Knock>,
{
    let mut game = Game::new(Level::Mixed, |app| _ = app.add_plugins(plugin), |_| Fsm::<M>::new());
    let send = |doors: Query<Entity, With<Body>>, mut commands: Commands| {
        for door in &doors {
            commands.entity(door).send::<M>(Knock::Push);
        }
    };
    game.sender = Some(game.app.world_mut().register_system(send));
    game
}
