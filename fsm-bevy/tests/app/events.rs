use crate::{Log, TestApp, app};
use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use fsm_bevy::{Fsm, FsmCommands, FsmPlugin, FsmSystems};

#[derive(Component)]
struct Stars;

fsm_core::fsm! {
    #[fsm(drive)]
    machine Boxer(me: Entity, commands: &mut Commands<'_, '_>, log: &mut ResMut<'_, Log>) {
        events { Say(String), Wake, Rally { with: Entity, left: u32 } }
        goto Dazed;
        on Say(words) do { log.note(words) }
        on Rally { with, left } do {
            match left.checked_sub(1) {
                Some(left) => {
                    _ = commands.entity(with).send::<Boxer>(BoxerEvent::Rally { with: me, left })
                }
                None => log.note("out"),
            }
        }
        state Fighting { after 100ms => Dazed; }
        state Dazed {
            enter { commands.entity(me).insert(Stars); }
            exit { commands.entity(me).try_remove::<Stars>(); }
            on Wake => Fighting;
        }
    }

    #[fsm(drive)]
    machine Pupil(
        me: Entity,
        class: &Query<'_, '_, Entity, With<Name>>,
        commands: &mut Commands<'_, '_>,
    ) {
        events { Nudge }
        state Listening { after 100ms => Dozing; }
        state Dozing {
            enter {
                for other in class.iter().filter(|&other| other != me) {
                    commands.entity(other).send::<Pupil>(PupilEvent::Nudge);
                }
                commands.entity(me).insert(Stars);
            }
            exit { commands.entity(me).remove::<Stars>(); }
            on Nudge => Listening;
        }
    }
}

fn boxer() -> (App, Entity) {
    let mut app = app(FsmPlugin::<Boxer>::new());
    let boxer = app.spawn(Fsm::<Boxer>::new());
    (app, boxer)
}

fn say(words: &str) -> BoxerEvent {
    BoxerEvent::Say(words.into())
}

#[test]
fn events_arrive_in_order_and_straight_after_a_spawn() {
    let mut app = app(FsmPlugin::<Boxer>::new());
    let script = |mut commands: Commands| {
        commands.spawn(Fsm::<Boxer>::new()).send::<Boxer>(say("one")).send::<Boxer>(say("two"));
    };
    app.world_mut().run_system_cached(script).unwrap();
    assert_eq!(app.log(), ["one", "two"]);
}

#[test]
fn only_the_addressed_entity_moves() {
    let (mut app, boxer) = boxer();
    let other = app.spawn(Fsm::<Boxer>::new());
    app.entity(boxer).goto::<Boxer>(BoxerState::Dazed);
    assert_eq!(app.state::<Boxer>(boxer), Some(BoxerState::Dazed));
    assert_eq!(app.state::<Boxer>(other), Some(BoxerState::Fighting));
}

#[test]
fn an_event_for_nobody_is_dropped() {
    let (mut app, boxer) = boxer();
    let wall = app.spawn(());
    app.entity(boxer).despawn();
    for entity in [boxer, wall] {
        app.world_mut().commands().entity(entity).send::<Boxer>(say("hello"));
    }
    app.world_mut().flush();
    assert!(app.log().is_empty());
}

#[test]
#[should_panic(expected = "the app lacks FsmPlugin::<Boxer>::new()")]
fn an_event_without_the_plugin_is_an_error() {
    app(()).world_mut().spawn(Fsm::<Boxer>::new()).send::<Boxer>(BoxerEvent::Wake);
}

#[test]
fn a_long_exchange_does_not_grow_the_stack() {
    let (mut app, boxer) = boxer();
    let with = app.spawn(Fsm::<Boxer>::new());
    app.entity(boxer).send::<Boxer>(BoxerEvent::Rally { with, left: 20_000 });
    assert_eq!(app.log(), ["out"]);
}

#[test]
fn a_systems_event_cannot_overtake_the_commands_of_enter() {
    let (mut app, boxer) = boxer();
    let wake = move |mut commands: Commands| {
        commands.entity(boxer).send::<Boxer>(BoxerEvent::Wake);
    };
    app.add_systems(Update, wake.before_ignore_deferred(FsmSystems));
    app.update();
    // The event may come before the frame or after it, but not between a hook and its commands.
    let dazed = app.state::<Boxer>(boxer) == Some(BoxerState::Dazed);
    assert_eq!(app.entity(boxer).contains::<Stars>(), dazed);
}

#[test]
fn nor_can_another_machines() {
    let mut app = app(FsmPlugin::<Pupil>::new());
    let class = [(); 2].map(|()| app.spawn((Fsm::<Pupil>::new(), Name::new("pupil"))));
    app.update();
    for pupil in class {
        assert_eq!(app.state::<Pupil>(pupil), Some(PupilState::Listening));
        assert!(!app.entity(pupil).contains::<Stars>());
    }
}
