use crate::{Log, TestApp, app};
use bevy_app::App;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use fsm_bevy::{Announcer, Entered, Fsm, FsmCommands, FsmPlugin, Resumed};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, MapEntities, Serialize, Deserialize)]
enum Call {
    Hunt(#[entities] Entity),
    Stun,
}

fsm_core::fsm! {
    #[derive(Debug, PartialEq)]
    #[fsm(child, serde)]
    machine Bite(prey: Entity, announcer: &mut Announcer<BiteState>) {
        hooks: announcer;
        state Jaws(held: Option<Entity> = Some(prey));
    }

    #[derive(Debug, PartialEq)]
    #[fsm(drive, serde, allow(dead_end))]
    machine Wolf(
        announcer: &mut Announcer<WolfState>,
        bites: &mut Announcer<BiteState>,
        log: &mut ResMut<'_, Log>,
    ) {
        events: Call;
        hooks: announcer;
        state Awake {
            #[fsm(keep)]
            history Before;
            state Idle { on Hunt(prey) => Chase(prey); }
            state Chase(prey: Entity, pack: Vec<Entity> = vec![*prey]) {
                run bite: Bite(*prey, bites);
                defer Hunt;
                on Stun => Dazed;
            }
        }
        state Dazed {
            defer Hunt;
            after 1s => Before;
        }
    }

    #[fsm(drive, serde)]
    machine Torch(name: &Name, log: &mut ResMut<'_, Log>) {
        events { Wave }
        state Lit {
            resume { log.note("resume") }
            update { log.note("update") }
            exit { log.note("exit") }
            on Wave do { log.note("wave") }
        }
    }
}

fn wolves() -> App {
    let mut app = app(FsmPlugin::<Wolf>::new().map_entities_in::<Call>());
    app.add_observer(|it: On<Entered<WolfState>>, mut log: ResMut<Log>| {
        log.note(format!("+{}", it.state))
    })
    .add_observer(|it: On<Entered<BiteState>>, mut log: ResMut<Log>| {
        log.note(format!("+{}", it.state))
    })
    .add_observer(|it: On<Resumed<WolfState>>, mut log: ResMut<Log>| log.note(it.state))
    .add_observer(|it: On<Resumed<BiteState>>, mut log: ResMut<Log>| log.note(it.state));
    app
}

fn saved_after(calls: &[Call]) -> Fsm<Wolf> {
    let mut app = wolves();
    let wolf = app.spawn(Fsm::<Wolf>::new());
    calls.iter().for_each(|call| _ = app.entity(wolf).send::<Wolf>(call.clone()));
    let save = serde_json::to_string(app.entity(wolf).get::<Fsm<Wolf>>().unwrap()).unwrap();
    serde_json::from_str(&save).unwrap()
}

#[test]
fn entities_are_mapped_in_fields_children_kept_data_and_deferred_events() {
    let [old, new] = [700, 800].map(|index| Entity::from_raw_u32(index).unwrap());
    for count in [2, 3] {
        let calls = |prey| [Call::Hunt(prey), Call::Hunt(prey), Call::Stun];
        let (mut mapped, expected) =
            (saved_after(&calls(old)[..count]), saved_after(&calls(new)[..count]));
        assert_ne!(mapped.get(), expected.get());
        Component::map_entities(&mut mapped, &mut EntityHashMap::from([(old, new)]));
        assert_eq!(mapped.get(), expected.get());
    }
}

#[test]
fn a_parent_and_its_child_are_announced_in_order_as_they_enter_and_resume() {
    let mut app = wolves();
    let wolf = app.spawn(Fsm::<Wolf>::new());
    app.entity(wolf).send::<Wolf>(Call::Hunt(wolf)).restart::<Wolf>();
    assert_eq!(app.log().join(" "), "+Awake +Idle +Chase +Jaws +Awake +Idle");
    app.spawn(saved_after(&[Call::Hunt(wolf)]));
    app.frames(2);
    assert_eq!(app.log(), ["Awake", "Chase", "Jaws"]);
    assert_eq!(app.world().resource::<Messages<Resumed<BiteState>>>().len(), 1);
}

#[test]
fn resume_comes_once_before_anything_else_and_waits_for_the_context() {
    let loaded = || -> Fsm<Torch> {
        let save = serde_json::json!({
            "version": 2, "active": ["Lit"],
            "fields": {}, "timers": {}, "elapsed": {}, "histories": {}, "kept": [],
        });
        serde_json::from_value(save).unwrap()
    };
    let mut app = app(FsmPlugin::<Torch>::new());
    let [waved, doused] = [(); 2].map(|()| app.spawn((loaded(), Name::new("torch"))));
    app.entity(waved).send::<Torch>(TorchEvent::Wave);
    app.entity(waved).despawn();
    app.entity(doused).despawn();
    assert_eq!(app.log(), ["resume", "wave", "exit", "resume", "exit"]);

    let late = app.spawn(loaded());
    app.update();
    app.entity(late).insert(Name::new("torch"));
    app.frames(2);
    assert_eq!(app.log(), ["resume", "update", "update"]);
}

#[test]
fn one_that_had_not_started_is_saved_as_nothing_and_starts_afresh() {
    assert_eq!(serde_json::to_string(&Fsm::<Wolf>::new()).unwrap(), "null");
    let mut app = wolves();
    app.spawn(serde_json::from_str::<Fsm<Wolf>>("null").unwrap());
    assert_eq!(app.log(), ["+Awake", "+Idle"]);
}
