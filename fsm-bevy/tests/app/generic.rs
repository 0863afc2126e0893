use crate::{TestApp, app};
use bevy_app::App;
use bevy_ecs::prelude::*;
use fsm_bevy::{BevyMachine, BevyMachineWithEvents, Fsm, FsmCommands, FsmPlugin};
use fsm_core::{Drive, Handle};

fsm_core::fsm! {
    #[fsm(drive)]
    machine Plain {
        events { Press }
        state Off { on Press => On; }
        final state On;
    }

    #[fsm(drive)]
    machine Failing(entity: Entity) {
        events { Press }
        error: String;
        state Off { on Press if entity != Entity::PLACEHOLDER => On; }
        final state On;
    }
}

fn with_one<M: BevyMachine<Marker>, Marker>() -> (App, Entity) {
    let mut app = app(FsmPlugin::<M>::new());
    let entity = app.spawn(Fsm::<M>::new());
    (app, entity)
}

fn finishes<M, Marker>((mut app, entity): (App, Entity), event: M::Event) -> bool
where
    M: BevyMachineWithEvents<Marker>,
{
    app.entity(entity).send::<M>(event).get::<Fsm<M>>().and_then(Fsm::get).unwrap().is_finished()
}

#[test]
fn one_function_serves_machines_with_and_without_errors() {
    assert!(finishes::<Plain, _>(with_one::<Plain, _>(), PlainEvent::Press));
    assert!(finishes::<Failing, _>(with_one::<Failing, _>(), FailingEvent::Press));
}

#[test]
fn the_traits_of_fsm_core_are_bound_enough() {
    fn start<M: Drive<()> + Send + Sync + 'static>() -> (App, Entity) {
        with_one::<M, _>()
    }
    fn press<M: Handle<PlainEvent, ()> + Send + Sync + 'static>() -> bool {
        finishes::<M, _>(start::<M>(), PlainEvent::Press)
    }
    assert!(press::<Plain>());
}

#[test]
fn the_marker_of_a_machine_without_context_can_be_written() {
    let started = with_one::<Plain, ((), ())>();
    assert!(finishes::<Plain, (PlainEvent, (), ())>(started, PlainEvent::Press));
}
