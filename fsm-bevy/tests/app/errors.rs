use crate::{Log, TestApp, app};
use bevy_app::App;
use bevy_ecs::error::FallbackErrorHandler;
use bevy_ecs::prelude::*;
use fsm_bevy::{Announcer, Exited, Fsm, FsmCommands, FsmError, FsmPlugin};
use std::cell::RefCell;
use std::fmt;

/// The place at which an entity's machine fails.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct Jam(&'static str);

impl Jam {
    fn check(&self, place: &str) -> Result<(), Self> {
        if self.0 == place { Err(*self) } else { Ok(()) }
    }
}

impl fmt::Display for Jam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "jammed at {}", self.0)
    }
}

impl std::error::Error for Jam {}

fsm_core::fsm! {
    #[fsm(drive)]
    machine Mill(jam: &Jam, log: &mut ResMut<'_, Log>, announcer: &mut Announcer<MillState>) {
        events { Grind, Flood }
        phases { fixed_update }
        error: Jam;
        hooks: announcer;
        goto Grinding;
        catch Jam("caught") do { log.note("caught") }
        on Flood do {
            for _ in 0..9 {
                raise!(Grind)
            }
        }
        state Idle {
            enter { jam.check("enter")? }
            exit { jam.check("exit")? }
            update { jam.check("update")?; log.note("turned") }
            fixed_update { jam.check("phase")? }
            on Grind try { jam.check("event")?; jam.check("caught")? } => Grinding;
        }
        state Grinding {
            enter { jam.check("goto")? }
            after 1min => Idle;
        }
    }
}

thread_local! {
    static HANDLED: RefCell<Vec<BevyError>> = RefCell::default();
}

fn tolerant(mut app: App) -> App {
    app.insert_resource(FallbackErrorHandler(|error, _| {
        HANDLED.with_borrow_mut(|handled| handled.push(error));
    }));
    app
}

fn mill_app() -> App {
    tolerant(app(FsmPlugin::<Mill>::new()))
}

fn mill(place: &'static str) -> impl Bundle {
    (Fsm::<Mill>::new(), Jam(place))
}

/// The first line of each error that the handler has had since the last time.
fn messages() -> Vec<String> {
    HANDLED.take().iter().map(|it| it.to_string().lines().next().unwrap().to_owned()).collect()
}

fn jammed(entity: Entity, place: &str) -> String {
    format!("entity {entity}: machine Mill: jammed at {place}")
}

#[test]
#[should_panic(expected = "machine Mill: jammed at enter")]
fn by_default_an_error_panics() {
    app(FsmPlugin::<Mill>::new()).spawn(mill("enter"));
}

#[test]
fn an_error_names_its_entity_and_spares_the_others() {
    let mut app = mill_app();
    let mills = ["update", "", "update", ""].map(|place| app.spawn(mill(place)));
    app.update();
    assert_eq!(messages(), [jammed(mills[0], "update"), jammed(mills[2], "update")]);
    assert_eq!(app.log(), ["turned"; 2]);

    app.entity(mills[0]).insert(Jam(""));
    app.update();
    assert_eq!((messages().len(), app.log().len()), (1, 3));
}

#[test]
fn events_jumps_and_phases_report_their_errors() {
    let mut app = mill_app();
    let [event, goto, phase] = ["event", "goto", "phase"].map(|place| app.spawn(mill(place)));
    app.entity(event).send::<Mill>(MillEvent::Grind);
    app.world_mut().commands().entity(goto).goto::<Mill>(MillState::Grinding);
    app.world_mut().flush();
    app.update();
    let mut messages = messages();
    messages.dedup();
    assert_eq!(messages, [jammed(event, "event"), jammed(goto, "goto"), jammed(phase, "phase")]);
    assert_eq!(app.state::<Mill>(event), Some(MillState::Idle));
    assert_eq!(app.state::<Mill>(goto), Some(MillState::Grinding));
}

#[test]
fn a_caught_error_is_not_reported() {
    let mut app = mill_app();
    let mill = app.spawn(mill("caught"));
    app.entity(mill).send::<Mill>(MillEvent::Grind);
    assert_eq!((messages(), app.log()), (vec![], vec!["caught".to_owned()]));
}

#[test]
fn the_handler_can_tell_an_error_from_a_fault() {
    let mut app = mill_app();
    let mill = app.spawn(mill("event"));
    app.entity(mill).send::<Mill>(MillEvent::Grind).send::<Mill>(MillEvent::Grind);
    app.entity(mill).insert(Jam("")).send::<Mill>(MillEvent::Flood);
    let [first, second, fault] = HANDLED.take().try_into().unwrap();
    assert_eq!([first.downcast_ref(), second.downcast_ref()], [Some(&Jam("event")); 2]);
    assert_eq!(fault.downcast_ref::<FsmError>().unwrap().entity, mill);
}

#[test]
fn a_failed_start_exits_its_states_and_waits_for_restart() {
    let mut app = mill_app();
    app.add_observer(|exited: On<Exited<MillState>>, mut log: ResMut<Log>| log.note(exited.state));
    let mill = app.spawn(mill("enter"));
    app.frames(3);
    assert_eq!((messages(), app.state::<Mill>(mill)), (vec![jammed(mill, "enter")], None));
    assert_eq!(app.log(), ["Idle"]);
    app.entity(mill).insert(Jam("")).restart::<Mill>();
    assert_eq!(app.state::<Mill>(mill), Some(MillState::Idle));
}

#[test]
fn a_restart_and_a_despawn_go_ahead_though_an_exit_hook_fails() {
    let mut app = mill_app();
    let mill = app.spawn(mill("exit"));
    app.entity(mill).restart::<Mill>();
    assert_eq!(messages(), [jammed(mill, "exit")]);
    assert_eq!(app.state::<Mill>(mill), Some(MillState::Idle));
    app.entity(mill).despawn();
    assert_eq!(messages(), [jammed(mill, "exit")]);
}

#[test]
fn an_error_need_only_convert_and_keeps_its_severity() {
    /// Neither an `Error` nor `Send`.
    struct Odd(std::rc::Rc<str>);
    impl From<Odd> for BevyError {
        fn from(odd: Odd) -> Self {
            Self::warning(&*odd.0)
        }
    }
    fsm_core::fsm! {
        #[fsm(drive)]
        machine Own {
            error: Odd;
            state On { enter { Err(Odd("odd".into()))? } }
        }

        #[fsm(drive)]
        machine Text {
            error: &'static str;
            state On { enter { Err("text")? } }
        }

        #[fsm(drive)]
        machine Any(entity: Entity, jams: &Query<'_, '_, &Jam>) {
            error: BevyError;
            state On { enter { jams.get(entity).info()?; } }
        }
    }
    let plugins = (FsmPlugin::<Own>::new(), FsmPlugin::<Text>::new(), FsmPlugin::<Any>::new());
    let mut app = tolerant(app(plugins));
    app.spawn(Fsm::<Own>::new());
    app.spawn(Fsm::<Text>::new());
    app.spawn(Fsm::<Any>::new());
    let severities: Vec<_> = HANDLED.take().iter().map(BevyError::severity).collect();
    assert_eq!(severities, [Severity::Warning, Severity::Panic, Severity::Info]);
}
