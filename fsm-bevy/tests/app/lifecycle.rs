use crate::{Log, TestApp, app};
use bevy_app::{App, Startup};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::TimePlugin;
use fsm_bevy::{Fsm, FsmCommands, FsmPlugin};

fsm_core::fsm! {
    #[fsm(drive)]
    #[derive(Clone)]
    machine Guest(name: &Name, log: &mut ResMut<'_, Log>) {
        state Inside {
            enter { log.note(format!("{name} comes")) }
            exit { log.note(format!("{name} goes")) }
            state Sitting {
                exit { log.note(format!("{name} rises")) }
                after 200ms => Standing;
            }
            state Standing { after 1min => Sitting; }
        }
    }
}

fn cat() -> impl Bundle {
    (Fsm::<Guest>::new(), Name::new("cat"))
}

fn with_cat() -> (App, Entity) {
    let mut app = app(FsmPlugin::<Guest>::new());
    let cat = app.spawn(cat());
    assert_eq!(app.log(), ["cat comes"]);
    (app, cat)
}

#[test]
fn it_starts_once_when_spawned() {
    let (mut app, cat) = with_cat();
    assert_eq!(app.state::<Guest>(cat), Some(GuestState::Sitting));
    app.update();
    assert!(app.log().is_empty());
}

#[test]
fn a_batch_starts_together() {
    let mut app = app(FsmPlugin::<Guest>::new());
    app.world_mut()
        .commands()
        .spawn_batch([(); 3].map(|()| (Fsm::<Guest>::new(), Name::new("ant"))));
    app.world_mut().flush();
    assert_eq!(app.log(), ["ant comes"; 3]);
}

#[test]
fn it_waits_for_a_component_that_comes_later() {
    let mut app = app(FsmPlugin::<Guest>::new());
    let late = app.spawn(Fsm::<Guest>::new());
    app.frames(3);
    assert_eq!(app.state::<Guest>(late), None);
    app.entity(late).insert(Name::new("owl"));
    app.update();
    assert_eq!(app.log(), ["owl comes"]);
}

#[test]
fn it_waits_for_a_resource_inserted_after_the_spawn() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, FsmPlugin::<Guest>::new()));
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn(cat());
        commands.init_resource::<Log>();
    });
    app.update();
    assert_eq!(app.log(), ["cat comes"]);
}

#[test]
fn despawning_exits_with_the_components_still_there() {
    let (mut app, cat) = with_cat();
    app.entity(cat).despawn();
    assert_eq!(app.log(), ["cat rises", "cat goes"]);
}

#[test]
fn despawning_a_parent_exits_too() {
    let (mut app, cat) = with_cat();
    let parent = app.world_mut().spawn_empty().add_child(cat).id();
    app.entity(parent).despawn();
    assert_eq!(app.log(), ["cat rises", "cat goes"]);
}

#[test]
fn removing_exits_once() {
    let (mut app, cat) = with_cat();
    app.entity(cat).remove::<(Name, Fsm<Guest>)>();
    assert_eq!(app.log(), ["cat rises", "cat goes"]);
    app.entity(cat).despawn();
    assert!(app.log().is_empty());
}

#[test]
fn replacing_and_restarting_exit_then_enter() {
    let (mut app, cat) = with_cat();
    app.entity(cat).insert(Fsm::<Guest>::new());
    assert_eq!(app.log(), ["cat rises", "cat goes", "cat comes"]);
    app.entity(cat).restart::<Guest>();
    assert_eq!(app.log(), ["cat rises", "cat goes", "cat comes"]);
}

#[test]
fn a_running_machine_carries_on_without_entering() {
    let (mut app, cat) = with_cat();
    app.update();
    let saved = app.entity(cat).get::<Fsm<Guest>>().unwrap().get().unwrap().clone();
    app.entity(cat).despawn();
    app.log();

    app.spawn((Fsm::from(saved), Name::new("dog")));
    app.update();
    assert_eq!(app.log(), ["dog rises"]);
}

#[test]
fn a_cloned_entity_starts_its_own() {
    let (mut app, cat) = with_cat();
    app.frames(2);
    let copy = app.entity(cat).clone_and_spawn();
    assert_eq!(app.log(), ["cat rises", "cat comes"]);
    assert_eq!(app.state::<Guest>(copy), Some(GuestState::Sitting));
}

#[test]
fn a_disabled_entity_stands_still_but_exits() {
    let (mut app, cat) = with_cat();
    app.entity(cat).insert(Disabled);
    app.frames(5);
    assert!(app.log().is_empty());
    app.entity(cat).despawn();
    assert_eq!(app.log(), ["cat rises", "cat goes"]);
}

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Frozen;

#[test]
fn any_disabling_component_is_like_disabled() {
    let mut app = app(FsmPlugin::<Guest>::new());
    app.world_mut().register_disabling_component::<Frozen>();
    let cat = app.spawn((cat(), Frozen));
    app.frames(5);
    app.entity(cat).restart::<Guest>();
    app.entity(cat).despawn();
    assert_eq!(app.log(), ["cat comes", "cat rises", "cat goes"].repeat(2));
    assert_eq!(crate::warnings(), [""; 0]);
}

#[test]
fn a_moved_machine_carries_on_and_runs_no_hook() {
    let (mut app, cat) = with_cat();
    app.update();
    let heir = app.spawn(());
    app.entity(cat).move_components::<(Fsm<Guest>, Name)>(heir);
    assert!(app.log().is_empty() && !app.entity(cat).contains::<Fsm<Guest>>());
    app.update();
    assert_eq!(
        (app.log(), app.state::<Guest>(heir)),
        (vec!["cat rises".into()], Some(GuestState::Standing))
    );
}

fsm_core::fsm! {
    #[fsm(drive, start_in)]
    machine Hound(log: &mut ResMut<'_, Log>) {
        events { Scent(u8) }
        state Kennel {
            enter { log.note("kennel") }
            on Scent(prey) => Chase(prey);
        }
        state Chase(prey: u8) {
            enter { log.note(prey) }
            exit { log.note("home") }
            after 1s => Kennel;
        }
    }
}

#[test]
fn it_can_start_in_given_states_whether_or_not_it_is_running() {
    let mut app = app(FsmPlugin::<Hound>::new());
    let script = |mut commands: Commands| {
        let mut hound = commands.spawn_empty();
        hound.start_in::<Hound>([HoundTarget::Chase(7)]).start_in::<Hound>([HoundState::Kennel]);
    };
    app.world_mut().run_system_cached(script).unwrap();
    assert_eq!(app.log(), ["7", "home", "kennel"]);
}

#[test]
#[should_panic(expected = "would enter Chase without its arguments")]
fn targets_that_do_not_fit_are_an_error() {
    app(FsmPlugin::<Hound>::new()).world_mut().spawn_empty().start_in::<Hound>([HoundState::Chase]);
}
