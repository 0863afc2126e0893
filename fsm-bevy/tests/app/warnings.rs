use crate::{TestApp, app, warnings};
use bevy_app::Update;
use bevy_ecs::prelude::*;
use fsm_bevy::{Fsm, FsmCommands, FsmPlugin};

fsm_core::fsm! {
    #[fsm(drive)]
    machine Ghost(name: &Name) {
        phases { haunt }
        state Drifting;
    }
}

#[track_caller]
pub fn assert_one_warning(with: &str) {
    let warnings = warnings();
    assert!(matches!(&warnings[..], [only] if only.contains(with)), "{warnings:?}");
}

#[test]
fn what_would_silently_not_run_is_warned_of_once() {
    app(()).spawn(Fsm::<Ghost>::new());
    assert_one_warning("Ghost will not run without FsmPlugin::<Ghost>::new()");

    let _ = app(FsmPlugin::<Ghost>::new());
    assert_one_warning("the phase `haunt` of Ghost will not run");

    let mut app = app(FsmPlugin::<Ghost>::new().phase_in("haunt", Update));
    let ghost = app.spawn(Fsm::<Ghost>::new());
    app.frames(3);
    assert_one_warning("Ghost cannot start, as the entity lacks some of &bevy_ecs::name::Name");

    app.entity(ghost).insert(Name::new("ghost"));
    app.update();
    app.entity(ghost).remove::<Name>().remove::<Fsm<Ghost>>();
    assert_one_warning("Ghost cannot run its exit hooks");
}

#[test]
fn a_machine_that_stands_still_for_want_of_a_component_is_warned_of_each_time_it_stops() {
    let mut app = app(FsmPlugin::<Ghost>::new().phase_in("haunt", Update));
    let ghost = app.spawn(Fsm::from(Ghost::start(&Name::new("loaded"))));
    for _ in 0..2 {
        app.frames(3);
        assert_one_warning("Ghost cannot go on, as the entity lacks some of");
        app.entity(ghost).restart::<Ghost>();
        assert_one_warning("Ghost cannot take an event");
        app.entity(ghost).insert(Name::new("ghost"));
        app.update();
        app.entity(ghost).remove::<Name>();
    }
}
