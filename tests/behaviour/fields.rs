//! Data that exists while its state is active.

use crate::support::{Log, Token, ms};
use fsm_core::fsm;
use std::collections::HashMap;

#[test]
fn a_field_moves_on_or_is_dropped_between_the_actions_and_the_entries() {
    fsm! {
        machine Courier(log: &Log) {
            events { Go }
            state Trip(map: Token = log.token("map")) {
                state Out(parcel: Token = log.token("parcel"), coat: Token = log.token("coat")) {
                    exit { log.add(format!("exit with {}", parcel.name)) }
                    on Go => Home(parcel, log.add("argument")) do { log.add(coat.name) }
                }
            }
            final state Home(parcel: Token, nothing: ()) { enter { log.add("enter") } }
        }
    }
    let log = Log::default();
    let mut courier = Courier::start(&log);
    courier.handle(CourierEvent::Go, &log);
    assert_eq!(log.take(), "exit with parcel, coat, argument, drop coat, drop map, enter");
    courier.stop(&log);
    assert_eq!(log.take(), "drop parcel");
}

#[test]
fn a_self_transition_owns_the_old_value_and_a_staying_state_lends_its_own() {
    fsm! {
        #[fsm(fields)]
        machine Typist {
            events { Key(char) }
            initial Word(String::new());
            state Line(keys: u32 = 0) {
                state Word(text: String) {
                    on Key(key) if text.len() < 2 => Word(text) do { text.push(key); *keys += 1 }
                }
            }
        }
    }
    let mut typist = Typist::start();
    "abc".chars().for_each(|key| _ = typist.handle(TypistEvent::Key(key)));
    let fields = typist.active().map(|state| match typist.fields(state).unwrap() {
        TypistFields::Line { keys } => keys.to_string(),
        TypistFields::Word { text } => text.clone(),
    });
    assert_eq!(fields.collect::<Vec<_>>(), ["2", "ab"]);
}

#[test]
fn defaults_see_earlier_and_enclosing_fields_and_are_fresh_on_each_entry() {
    fsm! {
        machine Nest(log: &Log, seed: u32) {
            events { Again }
            initial Outer(seed, *a + *b);
            state Outer(a: u32, b: u32 = *a * 2, c: u32) {
                state Inner(
                    table: HashMap<u32, u32> = HashMap::<u32, u32>::from([(*c, seed)]),
                    count: usize = table.len(),
                ) {
                    enter { log.add(format!("{table:?} {count}")); table.clear() }
                    on Again => Inner;
                }
            }
        }
    }
    let log = Log::default();
    Nest::start(&log, 1).handle(NestEvent::Again, &log, 5);
    assert_eq!(log.take(), "{3: 1} 1, {3: 5} 1");
}

#[test]
fn a_parallel_state_lends_its_fields_to_the_transition_that_exits_it() {
    fsm! {
        machine Pair(log: &Log) {
            events { Quit }
            parallel state Both(shared: Vec<u8> = vec![1]) {
                state Left(own: Token = log.token("own")) {
                    on Quit => Over(std::mem::take(shared), own);
                }
                state Right { exit { shared.push(2) } }
            }
            final state Over(bytes: Vec<u8>, token: Token) {
                enter { log.add(format!("{bytes:?}")) }
            }
        }
    }
    let log = Log::default();
    let mut pair = Pair::start(&log);
    pair.handle(PairEvent::Quit, &log);
    assert_eq!(log.take(), "[1, 2]");
}

#[test]
fn stop_and_restart_run_exit_hooks_but_dropping_does_not() {
    fsm! {
        machine Lease(log: &Log) {
            state Held(key: Token = log.token("key")) {
                enter { log.add("enter") }
                exit { log.add("exit") }
            }
        }
    }
    let log = Log::default();
    let mut lease = Lease::start(&log);
    lease.restart(&log);
    drop(lease);
    assert_eq!(log.take(), "enter, exit, drop key, enter, drop key");
    Lease::start(&log).stop(&log);
    assert_eq!(log.take(), "enter, exit, drop key");
}

#[test]
fn history_enters_a_state_with_fresh_fields() {
    fsm! {
        #[fsm(fields)]
        machine Worker {
            events { Next, Pause }
            state Working {
                history Before;
                on Pause => Paused;
                state Idle { on Next => Busy; }
                state Busy(done_so_far: u8 = 0) { on Next do { *done_so_far += 1 } }
            }
            state Paused { on Pause => Before; }
        }
    }
    let mut worker = Worker::start();
    for event in [WorkerEvent::Next, WorkerEvent::Next, WorkerEvent::Pause] {
        worker.handle(event);
    }
    assert!(worker.fields(WorkerState::Busy).is_none());
    assert!(worker.fields(WorkerState::Paused).is_none());
    worker.handle(WorkerEvent::Pause);
    assert!(matches!(
        worker.fields(WorkerState::Busy),
        Some(WorkerFields::Busy { done_so_far: 0 })
    ));
}

#[test]
fn a_field_may_borrow_and_set_a_timer() {
    fsm! {
        #[derive(Clone, Debug, PartialEq)]
        #[fsm(fields)]
        machine Tour<'a, T>(route: &'a [T]) {
            initial At(route);
            state At(rest: &'a [T]) {
                always if rest.is_empty() => Home;
                after ms(rest.len() as u64) => At(&rest[1..]);
            }
            final state Home;
        }
    }
    let route = ["a", "b", "c"].map(String::from);
    let mut tour = Tour::start(&route);
    let rollback = tour.clone();
    tour.update(ms(3), &route);
    assert!(matches!(tour.fields(TourState::At), Some(TourFields::At { rest }) if rest.len() == 2));
    assert_ne!(tour, rollback);
    tour.restart(&route);
    assert_eq!(tour, rollback);
}

#[test]
fn fields_may_be_closures_and_share_names_with_the_machines_own() {
    fsm! {
        machine Odd(out: &mut u8) {
            state A(
                state: u8 = 1,
                timers: u8 = 2,
                run: Box<dyn FnMut(u8, u8) -> u8> = Box::new(|a, b| a + b),
            ) {
                after 1s => B(run(state, timers));
            }
            final state B(state: u8) { enter { *out = *state } }
        }
    }
    let mut out = 0;
    Odd::start(&mut out).update(ms(1000), &mut out);
    assert_eq!(out, 3);
}

#[test]
fn stopping_drops_inner_fields_first() {
    fsm! {
        machine Nest(log: &Log) {
            state Outer(outer: Token = log.token("outer")) {
                state Inner(inner: Token = log.token("inner")) { exit { log.add("exit") } }
            }
        }
    }
    let log = Log::default();
    let mut nest = Nest::start(&log);
    nest.restart(&log);
    assert_eq!(log.take(), "exit, drop inner, drop outer");
    nest.stop(&log);
    assert_eq!(log.take(), "exit, drop inner, drop outer");
}

#[test]
fn the_view_of_fields_is_debug_only_where_the_machine_is() {
    struct Secret;
    fsm! {
        #[cfg_attr(not(test), derive(Debug))]
        #[fsm(fields)]
        machine Vault {
            state Shut(secret: Secret = Secret);
        }

        #[cfg_attr(test, derive(Debug))]
        #[fsm(fields)]
        machine Shelf {
            state Open(books: u8 = 3);
        }
    }
    assert!(Vault::start().fields(VaultState::Shut).is_some());
    assert_eq!(format!("{:?}", Shelf::start().fields(ShelfState::Open)), "Some(Open { books: 3 })");
}

#[test]
fn inner_fields_go_first_however_they_are_dropped() {
    fsm! {
        #[fsm(allow(all))]
        machine Nest(log: &Log) {
            events { Leave, Take, Split }
            state Outer(outer: Token = log.token("outer")) {
                on Leave => Gone;
                on Take => Gone do { log.add(outer.name) }
                state Middle(middle: Token = log.token("middle")) {
                    state Inner(inner: Token = log.token("inner")) { on Split => Both; }
                    parallel state Both {
                        state Left(left: Token = log.token("left"));
                        state Right(right: Token = log.token("right"));
                    }
                }
            }
            state Gone;
        }
    }
    let log = Log::default();
    for (is_split, inside) in [(false, "drop inner"), (true, "drop right, drop left")] {
        for (event, first) in
            [(None, ""), (Some(NestEvent::Leave), ""), (Some(NestEvent::Take), "outer, ")]
        {
            let mut nest = Nest::start(&log);
            if is_split {
                nest.handle(NestEvent::Split, &log);
                log.take();
            }
            event.into_iter().for_each(|event| _ = nest.handle(event, &log));
            drop(nest);
            assert_eq!(log.take(), format!("{first}{inside}, drop middle, drop outer"));
        }
    }
}

#[test]
fn a_field_may_name_the_machine_as_self() {
    fsm! {
        #[fsm(fields)]
        machine Doll {
            state Whole(inside: Option<Box<Self>> = None);
        }
    }
    assert!(matches!(
        Doll::start().fields(DollState::Whole),
        Some(DollFields::Whole { inside: None })
    ));
}

#[test]
#[allow(non_snake_case)]
fn a_variable_that_is_spelt_like_a_constant_is_a_variable() {
    fsm! {
        #[fsm(fields)]
        machine Loud(N: u8) {
            state Outer(M: u8 = N) {
                state Inner(sum: (u8, u8) = (*M, N), copy: &'static str = "N");
            }
        }
    }
    let loud = Loud::start(4);
    assert!(matches!(loud.fields(LoudState::Inner), Some(LoudFields::Inner { sum: (4, 4), .. })));
}
