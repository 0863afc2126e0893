//! While a parameter such as `Single` is skipped.

use crate::warnings::assert_one_warning;
use crate::{Log, TestApp, app, warnings};
use bevy_app::App;
use bevy_ecs::prelude::*;
use fsm_bevy::{Fsm, FsmCommands, FsmPlugin};

#[derive(Component)]
struct Player;

macro_rules! hunter {
    ($name:ident $($more:tt)*) => {
        fsm_core::fsm! {
            #[fsm(drive)]
            machine $name(player: &Single<'_, '_, Entity, With<Player>>, log: &mut ResMut<'_, Log> $($more)*) {
                events: Option<u32>;
                update { log.note("frame") }
                state Alive { exit { log.note("exit") } on Some(number) do { log.note(number) } }
            }
        }
    };
}

hunter!(Hunter);
hunter!(Commander, commands: &mut Commands<'_, '_>);

fn without_player() -> (App, Entity, Entity) {
    let mut app = app((FsmPlugin::<Hunter>::new(), FsmPlugin::<Commander>::new()));
    let player = app.spawn(Player);
    let (hunter, commander) = (app.spawn(Fsm::<Hunter>::new()), app.spawn(()));
    app.entity(player).despawn();
    (app, hunter, commander)
}

#[test]
fn events_wait_and_come_in_order_before_the_next_frame_or_event() {
    let (mut app, hunter, _) = without_player();
    app.entity(hunter).send::<Hunter>(Some(1)).send::<Hunter>(Some(2));
    app.frames(2);
    assert!(app.log().is_empty());
    let player = app.spawn(Player);
    app.update();
    assert_eq!(app.log(), ["1", "2", "frame"]);

    app.entity(player).despawn();
    app.entity(hunter).send::<Hunter>(Some(3));
    app.spawn(Player);
    app.entity(hunter).send::<Hunter>(Some(4));
    assert_eq!(app.log(), ["3", "4"]);
    assert_eq!(warnings(), [""; 0]);
}

#[test]
fn so_do_those_of_a_machine_that_has_commands_and_has_yet_to_start() {
    let (mut app, hunter, commander) = without_player();
    app.entity(hunter).despawn();
    app.entity(commander).insert(Fsm::<Commander>::new()).send::<Commander>(Some(1));
    app.update();
    app.spawn(Player);
    app.update();
    assert_eq!(app.log(), ["1", "frame"]);
}

#[test]
fn past_the_bound_the_newest_are_lost_with_one_warning() {
    let (mut app, hunter, _) = without_player();
    (1..5000).for_each(|number| _ = app.entity(hunter).send::<Hunter>(Some(number)));
    assert_one_warning("Hunter loses an event, since too many are waiting");
    app.spawn(Player);
    app.update();
    assert_eq!(app.log()[4094..], ["4095", "4096", "frame"]);
}

#[test]
fn lost_exit_hooks_and_events_are_warned_of() {
    let (mut app, hunter, _) = without_player();
    app.entity(hunter).send::<Hunter>(Some(1));
    app.entity(hunter).despawn();
    assert_one_warning("Hunter cannot run its exit hooks; a parameter among");
    app.update();
    assert_one_warning("Hunter was gone before it could take an event");
}
