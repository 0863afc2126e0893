//! Change detection in a machine's parameters.

use crate::{Log, TestApp, app};
use bevy_app::{App, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use fsm_bevy::{Fsm, FsmCommands, FsmPlugin};

#[derive(Component)]
struct Health(u32);

#[derive(Component)]
struct Door;

#[derive(Resource)]
struct Weather;

fsm_core::fsm! {
    #[fsm(drive)]
    machine Watch(
        me: Entity,
        health: &Ref<'_, Health>,
        weather: &Res<'_, Weather>,
        doors: &Query<'_, '_, (), Changed<Door>>,
        commands: &mut Commands<'_, '_>,
        log: &mut ResMut<'_, Log>,
    ) {
        events { Noise, Ask }
        phases { late }
        ignore Noise;
        on Ask if health.is_changed() do { log.note("asked") }
        update { note("update", health, weather, doors, log) }
        late { note("late", health, weather, doors, log) }
        state Awake { when health.0 == 13 do { commands.entity(me).insert(Health(1)); } }
    }
}

fn note(
    call: &str,
    health: &Ref<'_, Health>,
    weather: &Res<'_, Weather>,
    doors: &Query<'_, '_, (), Changed<Door>>,
    log: &mut Log,
) {
    let changes = [
        ("health", health.is_changed()),
        ("weather", weather.is_changed()),
        ("door", doors.count() > 0),
    ];
    changes.iter().filter(|it| it.1).for_each(|(what, _)| log.note(format!("{call} {what}")));
}

fn watch() -> (App, Entity) {
    let mut app = app(FsmPlugin::<Watch>::new().phase_in("late", PostUpdate));
    let watch = app.insert_resource(Weather).spawn((Fsm::<Watch>::new(), Health(9)));
    app.update();
    app.log();
    (app, watch)
}

#[test]
fn each_frame_and_phase_sees_a_change_once_whatever_comes_between() {
    let (mut app, watch) = watch();
    app.entity(watch).insert(Health(8));
    app.insert_resource(Weather).spawn(Door);
    app.entity(watch).send::<Watch>(WatchEvent::Noise).send::<Watch>(WatchEvent::Ask);
    let other = app.spawn((Fsm::<Watch>::new(), Health(1)));
    app.entity(other).despawn();
    app.frames(3);
    app.entity(watch).send::<Watch>(WatchEvent::Ask);
    assert_eq!(
        app.log().join(", "),
        "asked, update health, update weather, update door, late health, late weather, late door"
    );
}

#[test]
fn a_change_during_a_pause_is_seen_after_it() {
    let (mut app, watch) = watch();
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    app.entity(watch).insert(Health(8));
    app.frames(2);
    app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    app.frames(2);
    assert_eq!(app.log(), ["update health", "late health"]);
}

#[test]
fn what_the_commands_of_a_frame_change_is_seen_by_the_next() {
    let (mut app, watch) = watch();
    app.entity(watch).insert(Health(13));
    app.frames(3);
    assert_eq!(app.log(), ["update health", "late health", "update health"]);
}
