//! Which frames can run beside other systems.

use crate::{Log, TestApp, app};
use bevy_app::{App, Plugins, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings};
use fsm_bevy::{Announcer, Fsm, FsmCommands, FsmPlugin};

#[derive(Component, Default)]
struct Health(u32);

#[derive(Component, Default)]
struct Other;

#[derive(Resource)]
struct Level(u32);

struct Doubled(u32);

impl FromWorld for Doubled {
    fn from_world(world: &mut World) -> Self {
        Self(2 * world.resource::<Level>().0)
    }
}

fsm_core::fsm! {
    #[fsm(drive)]
    machine Plain(health: &mut Mut<'_, Health>, log: &Res<'_, Log>) {
        events { Hit }
        state On { on Hit do { health.0 += 1 } }
    }

    #[fsm(drive)]
    machine Commanding(me: Entity, commands: &mut Commands<'_, '_>) {
        events { Pass(u32) }
        state On {
            on Pass(left @ 1..) do {
                commands.entity(me).send::<Commanding>(CommandingEvent::Pass(left - 1));
            }
        }
    }

    #[fsm(drive)]
    machine Announcing(announcer: &mut Announcer<AnnouncingState>) {
        hooks: announcer;
        state On;
    }

    #[fsm(drive)]
    machine Remembering(doubled: &mut Local<'_, Doubled>, log: &mut ResMut<'_, Log>) {
        state On {
            enter { doubled.0 += 1 }
            exit { log.note(doubled.0) }
        }
    }
}

/// Whether Bevy would keep a system from running at the same time as the plugin's.
fn conflicts<P, S>(plugins: impl Plugins<P>, system: impl IntoSystem<(), (), S>) -> bool {
    let mut app = app(plugins);
    app.insert_resource(Level(1)).add_systems(Update, system);
    app.world_mut().schedule_scope(Update, |world, schedule| {
        let ambiguity_detection = LogLevel::Error;
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection,
            ..Default::default()
        });
        schedule.initialize(world).is_err()
    })
}

#[test]
fn a_frame_declares_its_context_and_no_more() {
    let plain = FsmPlugin::<Plain>::new;
    assert!(!conflicts(plain(), |_: Query<&mut Other>, _: Res<Log>| {}));
    assert!(conflicts(plain(), |_: Query<&Health>| {}));
    assert!(conflicts(plain(), |_: Query<&Fsm<Plain>>| {}));
    assert!(conflicts(plain(), |_: ResMut<Log>| {}));
}

#[test]
fn commands_announcements_and_markers_need_the_whole_world() {
    let other = |_: Query<&Health>| {};
    assert!(conflicts(FsmPlugin::<Commanding>::new(), other));
    assert!(conflicts(FsmPlugin::<Announcing>::new(), other));
    assert!(!conflicts(FsmPlugin::<Remembering>::new(), other));
    assert!(conflicts(FsmPlugin::<Remembering>::new().mark::<Other>(RememberingState::On), other));
}

#[test]
fn a_local_is_made_on_first_use_and_exit_hooks_share_it() {
    let mut app = app(FsmPlugin::<Remembering>::new());
    let entity = app.insert_resource(Level(4)).spawn(Fsm::<Remembering>::new());
    app.entity(entity).despawn();
    assert_eq!(app.log(), ["9"]);
}

#[test]
fn an_event_allocates_nothing_even_if_it_has_to_wait_its_turn() {
    let mut app = app((FsmPlugin::<Plain>::new(), FsmPlugin::<Commanding>::new()));
    let both = app.spawn((Fsm::<Plain>::new(), Fsm::<Commanding>::new(), Health(0)));
    let send = |app: &mut App| {
        app.entity(both)
            .send::<Plain>(PlainEvent::Hit)
            .send::<Commanding>(CommandingEvent::Pass(9));
    };
    send(&mut app);
    assert_eq!(allocation_counter::measure(|| send(&mut app)).count_total, 0);
    assert_eq!(app.entity(both).get::<Health>().unwrap().0, 2);
}
