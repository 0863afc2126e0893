//! `by_state` and `in_parallel`.

use crate::{TestApp, app};
use bevy_app::TaskPoolPlugin;
use bevy_ecs::error::FallbackErrorHandler;
use bevy_ecs::prelude::*;
use fsm_bevy::{Fsm, FsmPlugin, TimeScale};
use std::cell::Cell;
use std::time::Duration;

#[derive(Component, Clone, Debug, PartialEq)]
struct Legs {
    patience: u64,
    steps: u32,
}

#[derive(Resource)]
struct Pace(u32);

#[derive(Component, Default)]
struct Running;

fsm_core::fsm! {
    #[fsm(drive)]
    machine Ant(legs: &mut Legs, pace: &Res<'_, Pace>) {
        error: &'static str;
        state Rest { after Duration::from_millis(legs.patience) => Walk; }
        state Walk { update { legs.steps += pace.0 } after 200ms => Run; }
        state Run { update { if legs.patience == 140 { Err("tripped")? } } after 300ms => Rest; }
    }
}

thread_local!(static ERRORS: Cell<usize> = const { Cell::new(0) });

/// Each ant after each of some frames, and how many errors there were.
fn run(plugin: FsmPlugin<Ant>) -> (Vec<(Option<AntState>, u32, bool)>, usize) {
    let mut app = app((TaskPoolPlugin::default(), plugin));
    app.insert_resource(Pace(3));
    app.insert_resource(FallbackErrorHandler(|_, _| ERRORS.set(ERRORS.get() + 1)));
    let ant = |number: u64| (Fsm::<Ant>::new(), Legs { patience: number % 11 * 70, steps: 0 });
    let ants = Vec::from_iter((0..64 * 3 + 5).map(|number| app.spawn(ant(number))));
    app.entity(ants[9]).insert(TimeScale(2.0));
    let mut seen = Vec::new();
    for frame in 0..12 {
        *app.entity(ants[frame]).get_mut::<Fsm<Ant>>().unwrap() = Fsm::new();
        app.update();
        for &ant in &ants {
            let (state, ant) = (app.state::<Ant>(ant), app.entity(ant));
            seen.push((state, ant.get::<Legs>().unwrap().steps, ant.contains::<Running>()));
        }
    }
    (seen, ERRORS.take())
}

#[test]
fn every_loop_gives_each_entity_the_same_frame() {
    let plugin = || FsmPlugin::<Ant>::new().mark::<Running>(AntState::Run);
    let expected = run(plugin());
    assert!(expected.1 > 0 && expected.0.iter().all(|it| it.2 == (it.0 == Some(AntState::Run))));
    assert_eq!(run(plugin().by_state()), expected);
    assert_eq!(run(plugin().in_parallel()), expected);
    assert_eq!(run(FsmPlugin::new().in_parallel()).1, expected.1);
}
