use crate::{Log, TestApp, app};
use bevy_app::App;
use bevy_ecs::prelude::*;
use fsm_bevy::{Announcer, Entered, Fsm, FsmCommands, FsmPlugin};

#[derive(Component, Clone, Default)]
struct Chasing;

#[derive(Component, Clone, Default)]
struct Busy;

fsm_core::fsm! {
    #[derive(Clone)]
    #[fsm(drive)]
    machine Dog(
        announcer: &mut Announcer<DogState>,
        chasers: &Query<'_, '_, (), With<Chasing>>,
        log: &mut ResMut<'_, Log>,
    ) {
        events { Cat }
        hooks: announcer;
        update { log.note(chasers.count()) }
        state Idle { on Cat => Chase; }
        state Chase { after 200ms => Eat; }
        state Eat { after 100ms => Idle; }
    }
}

fn chasing_dog() -> (App, Entity) {
    let plugin = FsmPlugin::<Dog>::new().mark::<Chasing>(DogState::Chase);
    let mut app = app(plugin.mark::<Busy>(DogState::Chase).mark::<Busy>(DogState::Eat));
    let dog = app.spawn(Fsm::<Dog>::new());
    assert_eq!(markers(&mut app, dog), [false; 2]);
    app.entity(dog).send::<Dog>(DogEvent::Cat);
    (app, dog)
}

fn markers(app: &mut App, dog: Entity) -> [bool; 2] {
    let dog = app.entity(dog);
    [dog.contains::<Chasing>(), dog.contains::<Busy>()]
}

#[test]
fn they_follow_events_and_frames() {
    let (mut app, dog) = chasing_dog();
    for expected in [[true, true], [true, true], [false, true], [false, false]] {
        assert_eq!(markers(&mut app, dog), expected);
        app.update();
    }
}

#[test]
fn they_are_right_after_a_load_a_clone_and_a_removal() {
    let (mut app, dog) = chasing_dog();
    let saved = app.entity(dog).get::<Fsm<Dog>>().unwrap().clone();
    let (loaded, copy) = (app.spawn(saved), app.entity(dog).clone_and_spawn());
    app.entity(dog).remove::<Fsm<Dog>>();
    assert_eq!([loaded, copy, dog].map(|it| markers(&mut app, it)[0]), [true, false, false]);
}

#[test]
fn after_a_rollback_they_are_right_before_any_machine_runs() {
    let (mut app, dog) = chasing_dog();
    let earlier = app.entity(dog).get::<Fsm<Dog>>().unwrap().clone();
    app.frames(4);
    app.log();
    *app.entity(dog).get_mut::<Fsm<Dog>>().unwrap() = earlier;
    app.update();
    assert_eq!((app.log(), markers(&mut app, dog)), (vec!["1".to_owned()], [true; 2]));
}

#[test]
fn they_move_with_the_machine() {
    let (mut app, dog) = chasing_dog();
    let other = app.spawn(());
    app.entity(dog).move_components::<Fsm<Dog>>(other);
    assert_eq!([dog, other].map(|it| markers(&mut app, it)), [[false; 2], [true; 2]]);
}

#[test]
fn an_observer_of_an_entry_sees_them() {
    let (mut app, dog) = chasing_dog();
    app.add_observer(
        |it: On<Entered<DogState>>, chasers: Query<(), With<Chasing>>, mut log: ResMut<Log>| {
            log.note(format!("{} {}", it.state, chasers.count()));
        },
    );
    app.entity(dog).restart::<Dog>().send::<Dog>(DogEvent::Cat);
    assert_eq!(app.log(), ["Idle 0", "Chase 1"]);
}
