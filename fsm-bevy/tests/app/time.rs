use crate::{Log, TestApp, app};
use bevy_app::{App, FixedUpdate, PostUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use fsm_bevy::{Fsm, FsmCommands, FsmPlugin, FsmSystems};
use std::time::Duration;

fsm_core::fsm! {
    #[fsm(drive)]
    machine Clock(log: &mut ResMut<'_, Log>) {
        phases { fixed_update, draw }
        update(dt) { log.note(format!("update {dt:?}")) }
        fixed_update(dt) { log.note(format!("fixed {dt:?}")) }
        draw(dt) { log.note(format!("draw {dt:?}")) }
        state Running;
    }

    #[fsm(drive)]
    machine Blinker {
        events { Skip }
        state On {
            after 300ms => Off;
            on Skip => Off;
        }
        state Off { after 300ms => On; }
    }
}

fn clock(plugin: FsmPlugin<Clock>) -> App {
    let mut app = app(plugin);
    app.insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(40)));
    app.spawn(Fsm::<Clock>::new());
    app
}

fn virtual_time(app: &mut App) -> Mut<'_, Time<Virtual>> {
    app.world_mut().resource_mut()
}

#[test]
fn each_schedule_gives_its_own_dt() {
    let mut app = clock(FsmPlugin::new().phase_in("draw", PostUpdate));
    app.update();
    assert_eq!(app.log(), ["fixed 40ms", "fixed 40ms", "update 100ms", "draw 100ms"]);
}

#[test]
fn in_one_schedule_update_comes_before_the_phases() {
    let mut app = clock(FsmPlugin::new().phase_in("draw", FixedUpdate).update_in(FixedUpdate));
    app.update();
    assert_eq!(app.log(), ["update 40ms", "fixed 40ms", "draw 40ms"].repeat(2));
}

#[test]
fn systems_can_be_ordered_around_it() {
    let mut app = clock(FsmPlugin::new().phase_in("fixed_update", Update));
    let note = |line| move |mut log: ResMut<Log>| log.note(line);
    app.add_systems(Update, note("after").after(FsmSystems));
    app.add_systems(Update, note("before").before(FsmSystems::of::<Clock>()));
    app.update();
    assert_eq!(app.log(), ["before", "update 100ms", "fixed 100ms", "after"]);
}

#[test]
#[should_panic(expected = r#"Clock has no phase `drew`; it has ["fixed_update", "draw"]"#)]
fn a_misspelt_phase_is_refused() {
    let _ = FsmPlugin::<Clock>::new().phase_in("drew", Update);
}

#[test]
fn pausing_stops_the_hooks() {
    let mut app = clock(FsmPlugin::new().phase_in("draw", PostUpdate));
    virtual_time(&mut app).pause();
    app.frames(3);
    assert!(app.log().is_empty());
}

#[test]
fn timers_follow_virtual_time() {
    let mut app = app(FsmPlugin::<Blinker>::new());
    let blinker = app.spawn(Fsm::<Blinker>::new());
    app.frames(2);
    virtual_time(&mut app).pause();
    app.frames(4);
    virtual_time(&mut app).unpause();
    virtual_time(&mut app).set_relative_speed(0.5);
    app.update();
    assert_eq!(app.state::<Blinker>(blinker), Some(BlinkerState::On));
    app.update();
    assert_eq!(app.state::<Blinker>(blinker), Some(BlinkerState::Off));
}

#[test]
fn a_paused_machine_starts_and_takes_events() {
    let mut app = app(FsmPlugin::<Blinker>::new());
    virtual_time(&mut app).pause();
    app.update();
    let blinker = app.spawn(Fsm::<Blinker>::new());
    app.entity(blinker).send::<Blinker>(BlinkerEvent::Skip);
    assert_eq!(app.state::<Blinker>(blinker), Some(BlinkerState::Off));
}
