use crate::{Log, TestApp, app};
use bevy_app::{App, Last};
use bevy_ecs::prelude::*;
use fsm_bevy::{Fsm, FsmCommands, FsmPlugin};

#[derive(Component, Clone, PartialEq)]
struct Plain(u32);

#[derive(Component)]
struct Tracked(u32);

#[derive(Resource)]
struct Score(u32);

fsm_core::fsm! {
    #[fsm(drive)]
    machine Idler(
        plain: &mut Plain,
        tracked: &mut Mut<'_, Tracked>,
        score: &mut ResMut<'_, Score>,
    ) {
        events { Plain, Tracked, Score, Again, Wake }
        phases { fixed_update }
        state Idle {
            when plain.0 + tracked.0 + score.0 > 100 => Asleep;
            after 1s => Asleep;
            on Plain do { plain.0 += 1 }
            on Tracked do { tracked.0 += 1 }
            on Score do { score.0 += 1 }
            on Again => Idle;
        }
        state Asleep { on Wake => Idle; }
    }
}

fn note_change<C: Component>(name: &'static str) -> impl Fn(Query<(), Changed<C>>, ResMut<Log>) {
    move |changed, mut log| changed.iter().for_each(|()| log.note(name))
}

fn idler() -> (App, Entity) {
    let mut app = app(FsmPlugin::<Idler>::new());
    let notes = (
        note_change::<Fsm<Idler>>("machine"),
        note_change::<Plain>("plain"),
        note_change::<Tracked>("tracked"),
        |score: Res<Score>, mut log: ResMut<Log>| {
            if score.is_changed() {
                log.note("score");
            }
        },
    );
    app.insert_resource(Score(0)).add_systems(Last, notes.chain());
    let idler = app.spawn((Fsm::<Idler>::new(), Plain(0), Tracked(0)));
    app.update();
    assert_eq!(app.log(), ["machine", "plain", "tracked", "score"]);
    (app, idler)
}

#[test]
fn nothing_changes_while_a_timer_counts_down() {
    let (mut app, _) = idler();
    app.frames(8);
    assert!(app.log().is_empty());
    app.update();
    assert_eq!(app.log(), ["machine"]);
    app.frames(3);
    assert!(app.log().is_empty());
}

#[test]
fn an_event_flags_only_what_it_changes() {
    let (mut app, idler) = idler();
    for (event, changed) in [
        (IdlerEvent::Plain, &["plain"][..]),
        (IdlerEvent::Tracked, &["tracked"]),
        (IdlerEvent::Score, &["score"]),
        (IdlerEvent::Again, &["machine"]),
        (IdlerEvent::Wake, &[]),
    ] {
        app.entity(idler).send::<Idler>(event);
        app.update();
        assert_eq!(app.log(), changed);
    }
}
