//! Full queues, endless steps, and panics in user code.

use crate::support::{Log, Token, ms, panic_of};
use fsm_core::{Fault, fsm};
use std::time::Duration;

fsm! {
    machine Burst(heard: &mut u32) {
        events { Shout(u32), Echo }
        state Quiet { on Shout(count) => Loud do { (0..count).for_each(|_| raise!(Echo)) } }
        state Loud {
            enter { *heard += 100 }
            on Echo do { *heard += 1 }
            on Shout => Quiet;
        }
    }

    #[fsm(max_steps = 5)]
    machine Spin(left: &mut u32) {
        events { Poke }
        state Turning {
            always if *left > 0 do { *left -= 1 }
            ignore Poke;
        }
    }
}

#[test]
fn eight_raised_events_fit_and_a_ninth_drops_them_all() {
    let mut heard = 0;
    Burst::start(&mut heard).handle(BurstEvent::Shout(8), &mut heard);
    assert_eq!(heard, 108);

    let mut burst = Burst::start(&mut heard);
    let fault = burst.try_handle(BurstEvent::Shout(9), &mut heard).unwrap_err();
    assert!(matches!(
        fault,
        Fault::QueueFull { machine: "Burst", state: "Quiet", capacity: 8, .. }
    ));
    assert_eq!(heard, 208);
    burst.handle(BurstEvent::Echo, &mut heard);
    assert_eq!(heard, 209);
}

fsm! {
    #[fsm(queue = 1, allow(dead_end))]
    machine Choir {
        events { All(u32), Second(u32), Note }
        on All(count) do { (0..count).for_each(|_| raise!(Note)) }
        ignore Note;
        parallel state Singing {
            state Alto;
            state Bass {
                on Second(count) do { (0..count).for_each(|_| raise!(Note)) }
                state Humming;
            }
        }
    }
}

#[test]
fn a_full_queue_is_laid_at_the_state_that_raised() {
    let blamed = |event| match Choir::start().try_handle(event) {
        Err(Fault::QueueFull { state, .. }) => state,
        other => panic!("{other:?}"),
    };
    assert_eq!(blamed(ChoirEvent::Second(2)), "Bass");
    assert_eq!(blamed(ChoirEvent::All(2)), "Alto");
}

#[test]
fn the_panic_names_the_machine_the_state_and_the_remedy() {
    let full = panic_of(|| Burst::start(&mut 0).handle(BurstEvent::Shout(9), &mut 0));
    assert!(["Burst", "Quiet", "#[fsm(queue = N)]"].iter().all(|it| full.contains(it)), "{full}");
    let stuck = panic_of(|| Spin::start(&mut 6));
    assert!(["Spin", "Turning", "max_steps"].iter().all(|it| stuck.contains(it)), "{stuck}");
}

#[test]
fn a_call_may_take_exactly_its_steps() {
    assert!(matches!(Spin::try_start(&mut 6), Err(Fault::Livelock { steps: 5, .. })));
    let (mut spin, mut left) = (Spin::start(&mut 5), 5);
    assert!(spin.try_handle(SpinEvent::Poke, &mut left).is_err());
    assert_eq!(left, 1);
    assert!(spin.try_handle(SpinEvent::Poke, &mut 4).is_ok());
    assert!(spin.try_restart(&mut 6).is_err() && spin.try_update(ms(1), &mut 5).is_ok());
}

#[test]
fn steps_are_counted_only_while_the_clock_stands_still() {
    fsm! {
        machine Ticker(ticks: &mut u32, frames: &mut u32, period: Duration) {
            state On {
                every period do { *ticks += 1 }
                update { *frames += 1 }
            }
        }
    }
    let (mut ticks, mut frames) = (0, 0);
    let mut run = |period| {
        (ticks, frames) = (0, 0);
        let mut ticker = Ticker::start(&mut ticks, &mut frames, period);
        (ticker.try_update(ms(5000), &mut ticks, &mut frames, period).is_ok(), ticks, frames)
    };
    assert_eq!(run(ms(1)), (true, 5000, 1));
    assert_eq!(run(ms(0)), (false, 1000, 0));
}

#[test]
fn stop_drops_what_it_raises() {
    fsm! {
        #[fsm(queue = 1)]
        machine Leaver(heard: &mut u32) {
            events { Echo }
            on Echo do { *heard += 1 }
            state Here { exit { raise!(Echo); raise!(Echo) } }
        }
    }
    let mut heard = 0;
    let mut leaver = Leaver::start(&mut heard);
    leaver.restart(&mut heard);
    assert_eq!((leaver.try_stop(&mut heard), heard), (Ok(()), 0));
}

/// Panics if `place` is the chosen one.
fn pass(place: &str, chosen: &str) -> bool {
    assert!(place != chosen, "at {place}");
    true
}

#[test]
fn a_guard_that_panics_changes_nothing() {
    fsm! {
        #[derive(Clone, Debug, PartialEq)]
        machine Careful(at: &str) {
            events { Go(u8) }
            parallel state Both(text: String = "kept".into()) {
                state Left {
                    state A { on Go => B; }
                    state B;
                }
                state Right {
                    on Go(n) if pass("event", at) && n > 0 => Over(text.len());
                    always if !pass("always", at) => Over(0);
                    when !pass("when", at) => Over(1);
                }
            }
            final state Over(length: usize);
        }
    }
    let mut careful = Careful::start("");
    let before = careful.clone();
    assert_eq!(panic_of(|| careful.handle(CarefulEvent::Go(1), "event")), "at event");
    assert_eq!(panic_of(|| careful.update(ms(0), "when")), "at when");
    assert_eq!(panic_of(|| careful.update(ms(0), "always")), "at always");
    assert_eq!(careful, before);
}

#[test]
fn a_timer_whose_guard_panics_is_still_due() {
    fsm! {
        machine Fuse(at: &str, ticks: &mut u8) {
            #[fsm(allow(dead_end))]
            state Lit {
                every 6ms if pass("every", at) do { *ticks += 1 }
                after 10ms if pass("after", at) => Spent;
            }
            final state Spent;
        }
    }
    let mut ticks = 0;
    let mut fuse = Fuse::start("", &mut ticks);
    panic_of(|| fuse.update(ms(10), "every", &mut ticks));
    assert_eq!((fuse.next_deadline(), ticks), (Some(ms(0)), 0));
    panic_of(|| fuse.update(ms(10), "after", &mut ticks));
    assert_eq!((fuse.next_deadline(), ticks), (Some(ms(0)), 1));
    assert!(fuse.update(ms(0), "", &mut ticks).moved());
}

#[test]
fn a_kept_event_outlives_a_guard_that_panics() {
    fsm! {
        machine Desk(log: &Log, at: &str) {
            events { Job(Token), Open }
            on Open => Serving;
            state Shut { defer Job for 1s; }
            state Serving {
                defer Job(job) if job.name == "first" && !at.is_empty();
                on Job(job) if pass(job.name, at) do { log.add(job.name) }
            }
        }
    }
    let log = Log::default();
    let mut desk = Desk::start(&log, "");
    for name in ["first", "second", "third"] {
        desk.handle(DeskEvent::Job(log.token(name)), &log, "");
    }
    assert_eq!(panic_of(|| desk.handle(DeskEvent::Open, &log, "second")), "at second");
    assert_eq!(panic_of(|| desk.handle(DeskEvent::Job(log.token("new")), &log, "new")), "at new");
    assert_eq!(log.take(), "drop new");
    desk.handle(DeskEvent::Open, &log, "");
    assert_eq!(log.take(), "first, drop first, second, drop second, third, drop third");
}

#[test]
fn a_block_that_panics_leaves_a_legal_configuration_with_its_timers() {
    fsm! {
        machine Sturdy(at: &str) {
            events { Go }
            state A {
                exit { pass("exit", at); }
                after 1s => B;
                on Go => B do { pass("do", at); }
            }
            parallel state B {
                enter { pass("enter", at); }
                after 2s => A;
                state Left { enter { pass("region", at); } }
                state Right;
            }
        }
    }
    use SturdyState::*;
    let (before, after) = ((vec![A], Some(ms(1000))), (vec![B, Left, Right], Some(ms(2000))));
    for (at, expected) in
        [("exit", &before), ("do", &before), ("enter", &after), ("region", &after)]
    {
        let mut sturdy = Sturdy::start("");
        panic_of(|| sturdy.handle(SturdyEvent::Go, at));
        assert_eq!(&(sturdy.active().collect(), sturdy.next_deadline()), expected);
        assert!(sturdy.update(ms(2000), "").moved());
    }
}

#[test]
fn a_machine_that_lost_a_field_is_poisoned_until_restart() {
    fsm! {
        #[fsm(fields)]
        machine Fragile(log: &Log, at: &str) {
            events { Go }
            goto A;
            state A(token: Token = log.token("token")) {
                exit { log.add(token.name) }
                on Go => B(token, pass("argument", at));
            }
            state B(token: Token, passed: bool, also: bool = pass("default", at));
        }
    }
    let log = Log::default();
    for at in ["argument", "default"] {
        let mut fragile = Fragile::start(&log, "");
        panic_of(|| fragile.handle(FragileEvent::Go, &log, at));
        assert!(fragile.fields(fragile.state()).is_none());
        let faults = [
            fragile.try_handle(FragileEvent::Go, &log, ""),
            fragile.try_update(ms(1), &log, ""),
            fragile.try_goto(FragileState::A, &log, ""),
        ];
        assert!(faults.iter().all(|it| matches!(it, Err(Fault::Poisoned { .. }))));
        assert!(panic_of(|| fragile.update(ms(1), &log, "")).contains("call `restart`"));
        fragile.restart(&log, "");
        assert_eq!(log.take(), "token, drop token");
        assert!(fragile.handle(FragileEvent::Go, &log, "").moved());
        drop(fragile);
        log.take();
    }
}

#[test]
fn a_fault_is_an_error() {
    let error: Box<dyn std::error::Error + Send + Sync> =
        Spin::try_start(&mut 6).err().unwrap().into();
    assert!(error.to_string().starts_with("machine Spin in state Turning"));
}

#[test]
fn only_a_field_that_is_moved_out_can_be_lost() {
    fsm! {
        machine Picky(n: u32) {
            events { Word, Count }
            state Here(id: String = String::new(), count: u32 = 7) {
                on Word => Here do { assert!(n == 0, "invalid {n}, id") }
                on Count => Here do { assert!(n == 0, "{count}") }
            }
        }
    }
    let mut picky = Picky::start(0);
    assert_eq!(panic_of(|| picky.handle(PickyEvent::Word, 1)), "invalid 1, id");
    assert_eq!(panic_of(|| picky.handle(PickyEvent::Count, 1)), "7");
    assert!(picky.try_handle(PickyEvent::Word, 0).is_ok_and(|it| it.moved()));
}

#[test]
fn a_refused_when_still_restarts_the_counts_that_it_outranks() {
    fsm! {
        #[fsm(max_steps = 1)]
        machine Watch(is_alarmed: bool, is_bored: bool) {
            state Awake {
                when is_alarmed do {}
                when is_alarmed => Awake;
                when is_bored for 50ms => Asleep;
            }
            final state Asleep;
        }
    }
    let mut watch = Watch::start(false, true);
    watch.update(ms(0), false, true);
    assert_eq!(watch.next_deadline(), Some(ms(50)));
    assert!(matches!(watch.try_update(ms(10), true, true), Err(Fault::Livelock { .. })));
    assert_eq!(watch.next_deadline(), None);
}
