//! `hooks: expr;`

use crate::support::{Log, ms};
use fsm_core::{Hooks, State, Transition, Trigger, Unhandled, fsm};
use std::time::Duration;

/// Logs every call. It is `Copy`, so that it can be passed in any way.
#[derive(Clone, Copy)]
struct Spy<'a>(&'a Log);

impl<S: State> Hooks<S> for Spy<'_> {
    fn on_enter(&mut self, state: S) {
        self.0.add(format!("+{state}"));
    }

    fn on_exit(&mut self, state: S) {
        self.0.add(format!("-{state}"));
    }

    fn on_transition(&mut self, it: &Transition<S>) {
        assert_eq!(S::transitions().nth(it.index).as_ref(), Some(it));
        self.0.add(format!("{} > {}", it.source.map_or("body", S::name), it.targets));
    }

    fn on_unhandled(&mut self, it: &Unhandled<S>) {
        let verdict = if it.refused { "refused" } else { "unhandled" };
        self.0.add(format!("{} {verdict} in {}", it.event.unwrap_or("?"), it.state));
    }

    fn on_trigger(&mut self, trigger: Trigger) {
        self.0.add(trigger);
    }

    fn on_time(&mut self, passed: Duration) {
        self.0.add(format!("{passed:?}"));
    }
}

#[derive(Default)]
struct Entries(u32);

impl<S> Hooks<S> for Entries {
    fn on_enter(&mut self, _: S) {
        self.0 += 1;
    }
}

#[test]
fn hooks_surround_the_states_own() {
    fsm! {
        machine Door(spy: &mut Spy) {
            events { Push(u8) }
            hooks: spy;
            goto Shut;
            state Shut {
                exit { spy.0.add("exit") }
                on Push(force) if force > 1 => Open do { spy.0.add("do") }
            }
            state Open {
                enter { spy.0.add("enter") }
                after 10ms => Shut;
            }
        }
    }
    let log = Log::default();
    let spy = &mut Spy(&log);
    let mut door = Door::start(spy);
    door.handle(DoorEvent::Push(2), spy);
    assert_eq!(log.take(), "+Shut, on Push(force), exit, -Shut, Shut > Open, do, +Open, enter");
    door.update(ms(16), spy);
    assert_eq!(log.take(), "10ms, after 10ms, -Open, Open > Shut, +Shut, 6ms");
    door.handle(DoorEvent::Push(2), spy);
    log.take();
    door.goto(DoorState::Shut, spy);
    door.stop(spy);
    assert_eq!(log.take(), "goto, -Open, body > Shut, +Shut, exit, -Shut");
}

#[test]
fn hooks_hear_of_events_that_come_to_nothing() {
    fsm! {
        #[fsm(queue = 1)]
        machine Desk(spy: Spy) {
            events { Job, Noise, Open, Echo }
            hooks: spy;
            state Shut {
                defer Job;
                ignore Noise;
                on Open => Gone do { raise!(Echo) }
            }
            state Gone { on Noise => Back; }
            state Back { on Echo => Shut; }
        }
    }
    let log = Log::default();
    let mut desk = Desk::start(Spy(&log));
    for event in [DeskEvent::Echo, DeskEvent::Job, DeskEvent::Job] {
        desk.handle(event, Spy(&log));
    }
    assert_eq!(log.take(), "+Shut, Echo unhandled in Shut, Job refused in Shut");
    desk.handle(DeskEvent::Noise, Spy(&log));
    assert_eq!(log.take(), "on Noise, Shut > ");
    desk.handle(DeskEvent::Open, Spy(&log));
    assert!(log.take().ends_with("+Gone, Echo unhandled in Gone, Job unhandled in Gone"));
}

#[test]
fn an_existing_enums_variant_is_named_if_the_machine_mentions_it() {
    fsm! {
        machine Once(log: &Log) {
            events: Option<u8>;
            hooks: Spy(log);
            state A { on Some(1) => B; }
            final state B;
        }
    }
    let log = Log::default();
    let mut once = Once::start(&log);
    once.handle(Some(2), &log);
    once.handle(None, &log);
    assert_eq!(log.take(), "+A, Some unhandled in A, ? unhandled in A");
}

#[test]
fn the_value_may_be_a_place_a_tuple_a_call_or_a_trait() {
    #[derive(Default)]
    struct World {
        entries: Entries,
        more: (Entries, Entries),
    }
    impl World {
        fn entries(&mut self) -> &mut Entries {
            &mut self.entries
        }
    }
    fsm! {
        machine Place(world: &mut World) {
            hooks: world.entries;
            state A { enter { world.entries.0 += 10 } }
        }
        machine Borrowed(world: &mut World) {
            hooks: &mut world.more;
            state A;
        }
        machine Called(world: &mut World) {
            hooks: world.entries();
            state A;
        }
        machine Tuple(one: &mut Entries, two: &mut Entries) {
            hooks: (one, two);
            state A {
                state B;
            }
        }
        machine Dynamic(all: &mut dyn Hooks<DynamicState>) {
            hooks: all;
            state A;
        }
        machine Generic(all: &mut impl Hooks<GenericState>) {
            hooks: *all;
            state A;
        }
        machine Shared(cell: &std::cell::RefCell<Entries>) {
            hooks: *cell.borrow_mut();
            state A {
                state B;
            }
        }
    }
    let mut world = World::default();
    Place::start(&mut world);
    Borrowed::start(&mut world);
    Called::start(&mut world);
    Tuple::start(&mut world.entries, &mut world.more.0);
    Dynamic::start(&mut world.entries);
    Generic::start(&mut world.more);
    assert_eq!((world.entries.0, world.more.0.0, world.more.1.0), (15, 4, 2));
    let cell = std::cell::RefCell::default();
    Shared::start(&cell);
    assert_eq!(cell.take().0, 2);
}

#[test]
fn a_binding_does_not_hide_the_hooks() {
    fsm! {
        machine Hidden(entries: &mut Entries) {
            events { Set(u8) }
            hooks: entries;
            state A { on Set(entries) if entries > 0 => A; }
        }
    }
    let mut entries = Entries(0);
    Hidden::start(&mut entries).handle(HiddenEvent::Set(9), &mut entries);
    assert_eq!(entries.0, 2);
}
