//! The ends of the clock's range, and the parts of the runtime that work alone.

use crate::support::{Log, ms};
use fsm_core::{Inbox, Stopwatch, Timer, fsm};
use std::time::Duration;

const NANOSECOND: Duration = Duration::from_nanos(1);
const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);

#[test]
fn literals_are_exact() {
    fsm! {
        machine Units {
            state A { after 0.000000001s => B; }
            state B { after 40us => C; }
            state C { after 0.1s => D; }
            state D { after 1_500ms => E; }
            state E { after 1.5min => F; }
            final state F;
        }
    }
    let mut units = Units::start();
    for nanos in [1, 40_000, 100_000_000, 1_500_000_000, 90_000_000_000] {
        let length = Duration::from_nanos(nanos);
        assert_eq!(units.next_deadline(), Some(length));
        assert!(!units.update(length - NANOSECOND).moved() && units.update(NANOSECOND).moved());
    }
    assert_eq!(units.next_deadline(), None);
}

#[test]
fn time_saturates() {
    fsm! {
        machine Patient(age: &mut Duration, length: Duration) {
            events { Keep }
            update { *age = elapsed!() }
            defer Keep for length;
            state Waiting { after length => Holding; }
            state Holding { when true for length => Over; }
            final state Over;
        }
    }
    let (age, forever) = (&mut Duration::default(), Duration::MAX);
    let mut patient = Patient::start(age, forever);
    assert!(patient.handle(PatientEvent::Keep, age, forever).deferred());
    assert!(patient.next_deadline().unwrap() > 584 * YEAR);
    assert!(!patient.update(584 * YEAR, age, forever).moved());
    assert_eq!(*age, 584 * YEAR);
    assert!(patient.update(forever, age, forever).moved());
    assert!(patient.update(forever, age, forever).moved());
    assert_eq!((*age, patient.is_finished()), (Duration::from_nanos(u64::MAX), true));
}

#[test]
fn a_timer_runs_out_once() {
    let mut timer = Timer::default();
    assert!(!timer.tick(Duration::MAX) && timer.remaining().is_none());
    timer.start(ms(10));
    assert!(!timer.tick(ms(4)));
    assert_eq!(format!("{timer:?}"), "Timer(6ms)");
    assert!(timer.tick(ms(6)) && !timer.tick(ms(6)));
    timer.start(Duration::ZERO);
    assert!(timer.is_running() && timer.tick(Duration::ZERO));
    timer.start(Duration::MAX);
    assert!(timer.is_running());
    timer.stop();
    assert_eq!(timer, Timer::new());
}

#[test]
fn a_stopwatch_adds_up_and_saturates() {
    let mut stopwatch = Stopwatch::new();
    (0..3).for_each(|_| stopwatch.tick(ms(2)));
    assert_eq!(stopwatch.elapsed(), ms(6));
    stopwatch.tick(Duration::MAX);
    assert_eq!(stopwatch.elapsed(), Duration::from_nanos(u64::MAX));
    stopwatch.reset();
    assert_eq!(stopwatch, Stopwatch::default());
}

#[test]
fn an_inbox_keeps_its_order_as_it_wraps() {
    let mut inbox = Inbox::<u8, 3>::new();
    for first in 0..7 {
        (first..first + 3).skip(inbox.len()).for_each(|it| inbox.push(it).unwrap());
        assert_eq!((inbox.is_full(), inbox.push(99), inbox.pop()), (true, Err(99), Some(first)));
    }
    let mut fresh = Inbox::new();
    [7, 8].into_iter().for_each(|it| fresh.push(it).unwrap());
    assert_eq!((inbox, format!("{inbox:?}").as_str()), (fresh, "[7, 8]"));

    let mut none = Inbox::<u8, 0>::new();
    assert_eq!((none.push(1), none.pop()), (Err(1), None));
}

#[test]
fn clearing_an_inbox_drops_its_events() {
    let (log, mut inbox) = (Log::default(), Inbox::<_, 2>::new());
    assert!(inbox.push(log.token("a")).is_ok() && inbox.push(log.token("b")).is_ok());
    inbox.clear();
    assert_eq!((log.take().as_str(), inbox.is_empty()), ("drop a, drop b", true));
}

#[test]
fn a_machine_with_timers_and_kept_events_can_derive_an_order() {
    fsm! {
        #[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
        machine Fuse {
            #[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
            events { Cut }
            state Lit {
                after 5ms if elapsed!() > ms(1) => Lit;
                defer Cut for 1s;
            }
        }
    }
    let fresh = Fuse::start();
    let mut older = fresh.clone();
    older.update(ms(1));
    assert!(older < fresh);
}
