use crate::{Log, TestApp, app};
use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use fsm_bevy::{Announcer, Entered, Exited, Fsm, FsmCommands, FsmPlugin, FsmSystems, StateChange};

fsm_core::fsm! {
    #[fsm(drive)]
    machine Gun(me: Entity, commands: &mut Commands<'_, '_>, announcer: &mut Announcer<GunState>) {
        events { Aim, Fire, Burst }
        hooks: announcer;
        state Whole {
            on Burst => Scrap;
            state Ready {
                on Aim => Ready;
                on Fire => Firing;
            }
            state Firing { always => Cooling; }
            state Cooling { after 100ms => Ready; }
        }
        final state Scrap { enter { commands.entity(me).despawn() } }
    }

    #[fsm(drive)]
    machine Flag(announcer: &mut Announcer<FlagState>, tally: &mut Tally) {
        hooks: (&mut *announcer, &mut *tally);
        state Flying;
    }
}

#[derive(Component, Clone, PartialEq)]
struct Tally(u32);

impl fsm_core::Hooks<FlagState> for Tally {
    fn on_enter(&mut self, _: FlagState) {
        self.0 += 1;
    }
}

fn note_entry(entered: On<Entered<GunState>>, mut log: ResMut<Log>) {
    log.note(format!("+{}", entered.state));
}

fn note_exit(exited: On<Exited<GunState>>, mut log: ResMut<Log>) {
    log.note(format!("-{}", exited.state));
}

fn observed_gun() -> (App, Entity) {
    let mut app = app(FsmPlugin::<Gun>::new());
    app.add_observer(note_entry).add_observer(note_exit);
    let gun = app.spawn(Fsm::<Gun>::new());
    assert_eq!(app.log(), ["+Whole", "+Ready"]);
    (app, gun)
}

#[test]
fn observers_see_self_transitions_and_passing_states() {
    let (mut app, gun) = observed_gun();
    app.entity(gun).send::<Gun>(GunEvent::Aim);
    assert_eq!(app.log(), ["-Ready", "+Ready"]);
    app.entity(gun).send::<Gun>(GunEvent::Fire);
    assert_eq!(app.log(), ["-Ready", "+Firing", "-Firing", "+Cooling"]);
    app.update();
    assert_eq!(app.log(), ["-Cooling", "+Ready"]);
    app.entity(gun).despawn();
    assert_eq!(app.log(), ["-Ready", "-Whole"]);
}

#[test]
fn a_system_reads_the_same_in_the_same_frame() {
    let mut app = app(FsmPlugin::<Gun>::new());
    let read = |mut changes: MessageReader<StateChange<GunState>>, mut log: ResMut<Log>| {
        for change in changes.read() {
            log.note(match change {
                StateChange::Entered(entered) => format!("+{}", entered.state),
                StateChange::Exited(exited) => format!("-{}", exited.state),
            });
        }
    };
    app.add_systems(Update, read.after(FsmSystems));
    app.world_mut().spawn(Fsm::<Gun>::new()).send::<Gun>(GunEvent::Fire);
    app.update();
    assert_eq!(
        app.log().join(" "),
        "+Whole +Ready -Ready +Firing -Firing +Cooling -Cooling +Ready"
    );
}

#[test]
fn an_entitys_observer_sees_only_its_own() {
    let mut app = app(FsmPlugin::<Gun>::new());
    let guns =
        [(); 3].map(|()| app.world_mut().spawn(Fsm::<Gun>::new()).send::<Gun>(GunEvent::Fire).id());
    app.entity(guns[1]).observe(note_entry);
    app.update();
    assert_eq!(app.log(), ["+Ready"]);
}

#[test]
fn what_an_observer_causes_comes_after_the_rest() {
    let (mut app, gun) = observed_gun();
    app.add_observer(|entered: On<Entered<GunState>>, mut commands: Commands| {
        if entered.state == GunState::Firing {
            commands.entity(entered.entity).send::<Gun>(GunEvent::Burst);
        }
    });
    app.entity(gun).send::<Gun>(GunEvent::Fire);
    assert_eq!(
        app.log().join(" "),
        "-Ready +Firing -Firing +Cooling -Cooling -Whole +Scrap -Scrap"
    );
}

#[test]
fn an_observer_sees_the_entity_before_a_hook_despawns_it() {
    let mut app = app(FsmPlugin::<Gun>::new());
    let gun = app.spawn((Fsm::<Gun>::new(), Name::new("musket")));
    app.add_observer(
        |entered: On<Entered<GunState>>, names: Query<&Name>, mut log: ResMut<Log>| {
            log.note(names.get(entered.entity).unwrap());
        },
    );
    app.entity(gun).send::<Gun>(GunEvent::Burst);
    assert_eq!(app.log(), ["musket"]);
    assert!(app.world().get_entity(gun).is_err());
}

#[test]
fn it_works_beside_other_hooks() {
    let mut app = app(FsmPlugin::<Flag>::new());
    let flag = app.spawn((Fsm::<Flag>::new(), Tally(0)));
    assert_eq!(app.entity(flag).get::<Tally>().unwrap().0, 1);
    assert_eq!(app.world().resource::<Messages<StateChange<FlagState>>>().len(), 1);
}

#[test]
fn an_entitys_observer_sees_it_from_first_to_last() {
    let mut app = app(FsmPlugin::<Gun>::new());
    let mut gun = app.world_mut().spawn_empty();
    gun.observe(note_entry).observe(note_exit).insert(Fsm::<Gun>::new());
    gun.despawn();
    assert_eq!(app.log(), ["+Whole", "+Ready", "-Ready", "-Whole"]);
}
