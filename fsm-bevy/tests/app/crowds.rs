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

/// It makes two archetypes share a table.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Sparse;

fsm_core::fsm! {
    #[fsm(drive)]
    machine Ant(legs: &mut Legs, pace: &Res<'_, Pace>) {
        error: &'static str;
        state Rest { after Duration::from_millis(legs.patience) => Walk; }
        state Walk {
            update { legs.steps += pace.0 }
            after 200ms => Run;
        }
        state Run {
            update {
                if legs.patience == 140 {
                    Err("tripped")?
                }
            }
            after 300ms => Rest;
        }
    }
}

/// More than a thread takes at once, and no whole number of blocks.
const ANTS: usize = 4096 + 64 + 5;

thread_local!(static ERRORS: Cell<usize> = const { Cell::new(0) });

/// Each ant after each of some frames, and how many errors there were.
fn run(plugin: FsmPlugin<Ant>, is_disabling: bool) -> (Vec<(Option<AntState>, u32, bool)>, usize) {
    let mut app = app((TaskPoolPlugin::default(), plugin));
    app.insert_resource(Pace(3));
    if is_disabling {
        app.world_mut().register_disabling_component::<Sparse>();
    }
    app.insert_resource(FallbackErrorHandler(|_, _| ERRORS.set(ERRORS.get() + 1)));
    let ant = |number: u64| (Fsm::<Ant>::new(), Legs { patience: number % 11 * 70, steps: 0 });
    let ants = Vec::from_iter((0..ANTS as u64).map(|number| app.spawn(ant(number))));
    ants[50..].iter().step_by(100).for_each(|&ant| _ = app.entity(ant).insert(Sparse));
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
    for is_disabling in [false, true] {
        let expected = run(plugin(), is_disabling);
        assert!(expected.1 > 0);
        assert!(expected.0.iter().all(|it| it.2 == (it.0 == Some(AntState::Run))));
        let last_frame = &expected.0[expected.0.len() - ANTS..];
        let has_walked = |ant: usize| last_frame[ant].1 > 0;
        assert!((12..ANTS).all(|ant| has_walked(ant) != (is_disabling && ant % 100 == 50)));
        assert_eq!(run(plugin().by_state(), is_disabling), expected);
        assert_eq!(run(plugin().in_parallel(), is_disabling), expected);
        assert_eq!(run(FsmPlugin::new().in_parallel(), is_disabling).1, expected.1);
    }
}
