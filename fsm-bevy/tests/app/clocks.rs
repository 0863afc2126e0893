use crate::{Log, TestApp, app};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use fsm_bevy::{Clock, Fsm, FsmCommands, FsmPlugin, TimeScale};
use std::time::Duration;

fsm_core::fsm! {
    #[fsm(drive)]
    machine Metronome(log: &mut ResMut<'_, Log>) {
        events { Tap }
        phases { fixed_update }
        update(dt) { log.note(format!("{dt:?}")) }
        fixed_update(dt) { log.note(format!("fixed {dt:?}")) }
        state On { on Tap do { log.note("tap") } }
    }

    #[fsm(drive)]
    machine Menu(time: &mut ResMut<'_, Time<Virtual>>) {
        state Paused {
            enter { time.pause() }
            exit { time.unpause() }
            after 300ms => Playing;
        }
        final state Playing;
    }
}

fn metronome(clock: Clock) -> (App, Entity) {
    let mut app = app(FsmPlugin::<Metronome>::new().clock(clock));
    app.insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(50)));
    let metronome = app.spawn(Fsm::<Metronome>::new());
    (app, metronome)
}

#[test]
fn each_clock_gives_its_own_dt() {
    for (clock, expected) in [
        (Clock::Virtual, ["fixed 50ms", "50ms"]),
        (Clock::Real, ["fixed 50ms", "100ms"]),
        (Clock::Fixed, ["50ms", "fixed 50ms"]),
    ] {
        let (mut app, _) = metronome(clock);
        app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
        app.update();
        assert_eq!(app.log(), expected, "{clock:?}");
    }
}

#[test]
fn a_menu_on_the_real_clock_ends_its_own_pause() {
    let mut app = app(FsmPlugin::<Menu>::new().clock(Clock::Real));
    app.spawn(Fsm::<Menu>::new());
    let is_paused = |app: &App| app.world().resource::<Time<Virtual>>().is_paused();
    app.frames(2);
    assert!(is_paused(&app));
    app.update();
    assert!(!is_paused(&app));
}

#[test]
fn a_scale_changes_the_time_of_one_entity() {
    let (mut app, hasty) = metronome(Clock::Fixed);
    app.insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(100)));
    app.entity(hasty).insert(TimeScale(1.5));
    app.spawn(Fsm::<Metronome>::new());
    app.update();
    assert_eq!(app.log(), ["100ms", "150ms", "fixed 100ms", "fixed 150ms"]);
}

#[test]
fn at_no_speed_an_entity_only_takes_events() {
    for scale in [0.0, -1.0, f32::NAN] {
        let (mut app, frozen) = metronome(Clock::Virtual);
        app.entity(frozen).insert(TimeScale(scale)).send::<Metronome>(MetronomeEvent::Tap);
        app.update();
        assert_eq!(app.log(), ["tap"]);
    }
}

#[test]
fn ticks_that_are_longer_than_a_frame_add_up() {
    fsm_core::fsm! {
        #[fsm(drive, tick = 250ms)]
        machine Sundial(name: &Name, log: &mut ResMut<'_, Log>) {
            state On { every 500ms do { log.note(name) } }
        }
    }
    let mut app = app(FsmPlugin::<Sundial>::new());
    app.spawn((Fsm::<Sundial>::new(), Name::new("usual")));
    app.spawn((Fsm::<Sundial>::new(), Name::new("slow"), TimeScale(0.5)));
    app.frames(9);
    assert_eq!(app.log(), ["usual"]);
    app.update();
    assert_eq!(app.log(), ["usual", "slow"]);
}
