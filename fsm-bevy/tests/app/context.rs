use crate::{Log, TestApp, app};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use fsm_bevy::{Fsm, FsmCommands, FsmPlugin};

#[derive(Component)]
struct Health(u32);

#[derive(Component)]
struct Shield(u32);

#[derive(Component)]
struct Prey;

#[derive(Resource)]
struct Level(u32);

#[derive(SystemParam)]
struct Senses<'w, 's> {
    level: Res<'w, Level>,
    prey: Query<'w, 's, (), With<Prey>>,
}

#[derive(Message)]
struct Howl;

trait Voice: Default + Send + Sync + 'static {
    const CALL: &str;
}

#[derive(Default)]
struct Bark;

impl Voice for Bark {
    const CALL: &str = "woof";
}

fsm_core::fsm! {
    #[fsm(drive)]
    machine Wolf(
        me: Entity,
        health: &Ref<'_, Health>,
        name: Option<&Name>,
        shield: &mut Option<Mut<'_, Shield>>,
        level: &Res<'_, Level>,
        prey: &Query<'_, '_, Entity, With<Prey>>,
        senses: &Senses<'_, '_>,
        howls: &mut MessageWriter<'_, Howl>,
        commands: &mut Commands<'_, '_>,
        log: &mut ResMut<'_, Log>,
    ) {
        state Hunting {
            enter {
                let seen = senses.prey.count();
                log.note(format!("{} {} {} {seen}", health.0, name.is_some(), senses.level.0));
                if let Some(shield) = shield {
                    shield.0 += level.0;
                }
                prey.iter().for_each(|prey| commands.entity(prey).despawn());
                commands.entity(me).insert(Name::new("wolf"));
                howls.write(Howl);
            }
        }
    }

    #[fsm(drive)]
    machine Counter(calls: &mut Local<'_, u32>, log: &mut ResMut<'_, Log>) {
        events { Count }
        update { **calls += 1; log.note(**calls) }
        state Counting { on Count do { **calls += 1; log.note(**calls) } }
    }

    #[fsm(drive)]
    machine Pet<V: Voice>(log: &mut ResMut<'_, Log>) {
        state Calling(voice: V = V::default()) { enter { log.note(V::CALL) } }
    }

    #[fsm(drive)]
    machine Healer(
        mine: &mut Mut<'_, Health>,
        others: &Query<'_, '_, &Health, Without<Fsm<Healer>>>,
    ) {
        events<'a> { Pray(&'a str) }
        state Kneeling { on Pray(_) do { mine.0 += others.iter().map(|it| it.0).sum::<u32>() } }
    }

    #[fsm(drive)]
    machine Confused(level: &Level) {
        state Lost;
    }
}

#[test]
fn every_kind_of_parameter_is_provided() {
    let mut app = app(FsmPlugin::<Wolf>::new());
    app.insert_resource(Level(3)).add_message::<Howl>();
    let prey = app.spawn(Prey);
    let first = app.spawn((Fsm::<Wolf>::new(), Health(7), Shield(1)));
    app.spawn((Fsm::<Wolf>::new(), Health(9), Name::new("grey")));

    assert_eq!(app.log(), ["7 false 3 1", "9 true 3 0"]);
    assert!(app.world().get_entity(prey).is_err());
    assert_eq!(app.entity(first).get::<Shield>().unwrap().0, 4);
    assert_eq!(app.entity(first).get::<Name>().unwrap().as_str(), "wolf");
    assert_eq!(app.world().resource::<Messages<Howl>>().len(), 2);
}

#[test]
fn frames_and_events_share_a_local() {
    let mut app = app(FsmPlugin::<Counter>::new());
    let counter = app.spawn(Fsm::<Counter>::new());
    app.update();
    app.entity(counter).send::<Counter>(CounterEvent::Count);
    app.update();
    assert_eq!(app.log(), ["1", "2", "3"]);
}

#[test]
fn an_entity_can_have_several_machines_and_generic_ones() {
    let mut app = app((FsmPlugin::<Counter>::new(), FsmPlugin::<Pet<Bark>>::new()));
    app.spawn((Fsm::<Counter>::new(), Fsm::<Pet<Bark>>::new()));
    app.update();
    assert_eq!(app.log(), ["woof", "1"]);
}

#[test]
#[should_panic(expected = "Level is a resource, but a machine asks for it as a component")]
fn a_resource_without_res_is_refused() {
    let _ = app(FsmPlugin::<Confused>::new());
}

#[test]
fn a_query_can_read_what_the_machine_writes_on_its_own_entity() {
    let mut app = app(FsmPlugin::<Healer>::new());
    app.spawn(Health(5));
    let healer = app.spawn((Fsm::<Healer>::new(), Health(1)));
    app.entity(healer).send::<Healer>(HealerEvent::Pray("please"));
    assert_eq!(app.entity(healer).get::<Health>().unwrap().0, 6);
}

#[derive(Component)]
struct Throat<V: Voice>(V);

#[derive(Default)]
struct Purr;

impl Voice for Purr {
    const CALL: &str = "purr";
}

fsm_core::fsm! {
    #[fsm(drive, generic)]
    machine Beast<V: Voice>(throat: &Throat<V>, log: &mut ResMut<'_, Log>) {
        events { Pat }
        state Calm { on Pat do { log.note(V::CALL) } }
    }
}

#[test]
fn the_option_generic_gives_each_kind_a_machine_of_its_own() {
    let mut app = app((FsmPlugin::<Beast<Bark>>::new(), FsmPlugin::<Beast<Purr>>::new()));
    let dog = app.spawn((Fsm::<Beast<Bark>>::new(), Throat(Bark)));
    let cat = app.spawn((Fsm::<Beast<Purr>>::new(), Throat(Purr)));
    app.entity(dog).send::<Beast<Bark>>(BeastEvent::Pat);
    app.entity(cat).send::<Beast<Purr>>(BeastEvent::Pat).send::<Beast<Bark>>(BeastEvent::Pat);
    assert_eq!(app.log(), ["woof", "purr"]);
}
