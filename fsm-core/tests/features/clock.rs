//! `Clocked`, by each kind of clock.

use fsm_core::clock::{Clocked, Counter, Instant};
use fsm_core::{Failure, fsm};
use std::time::Duration;

fsm! {
    #[fsm(drive)]
    machine Supply {
        events { On }
        on On => Rising;
        state Off;
        state Rising { after 200ms => Good; }
        state Good;
    }
}

/// Switches on at random times between polls, and checks when the supply is called good.
fn assert_never_early<I: Instant>(at: impl Fn(u32) -> I) {
    let (mut dice, mut now) = (fastrand::Rng::with_seed(1), 0);
    let mut supply = Clocked::new(Supply::start(), at(now));
    for _ in 0..200 {
        now += dice.u32(..100);
        supply.handle(SupplyEvent::On, at(now), ()).unwrap();
        let (since, deadline) = (now, supply.deadline().unwrap());
        assert_eq!(deadline.since(at(now)), Some(Duration::from_millis(200)));
        while supply.machine().state() == SupplyState::Rising {
            now += dice.u32(..100);
            assert_eq!(supply.poll(at(now), ()).unwrap().moved(), now >= since + 200);
        }
        assert!(supply.deadline().is_none());
    }
}

#[test]
fn no_timer_fires_early_by_a_counter_that_wraps() {
    assert_never_early(|ms| Counter::<1000>(ms.wrapping_sub(5000)));
}

#[cfg(feature = "std")]
#[test]
fn no_timer_fires_early_by_the_standard_clock() {
    let first = std::time::Instant::now();
    assert_never_early(|ms| first + Duration::from_millis(ms.into()));
}

#[cfg(feature = "embassy")]
#[test]
fn no_timer_fires_early_by_embassy() {
    assert_never_early(|ms| embassy_time::Instant::from_millis(ms.into()));
}

#[test]
fn a_deadline_is_rounded_up_to_the_clock() {
    let at = Counter::<32_768>;
    let mut supply = Clocked::new(Supply::start(), at(0));
    supply.handle(SupplyEvent::On, at(1), ()).unwrap();
    assert_eq!(supply.deadline(), Some(at(6555)));
    assert!(
        !supply.poll(at(6554), ()).unwrap().moved() && supply.poll(at(6555), ()).unwrap().moved()
    );
}

#[test]
fn a_stale_reading_lets_no_time_pass_and_a_long_silence_stops_no_timer() {
    let (at, late) = (Counter::<1000>, u32::MAX - 1000);
    let mut supply = Clocked::new(Supply::start(), at(0));
    supply.handle(SupplyEvent::On, at(late), ()).unwrap();
    assert!(!supply.poll(at(late - 1), ()).unwrap().moved());
    assert_eq!(supply.deadline(), Some(at(late + 200)));
}

#[test]
fn a_timer_that_outlasts_the_counter_takes_several_polls() {
    fsm! {
        #[fsm(drive)]
        machine Long {
            state Waiting { after 3s => Over; }
            final state Over;
        }
    }
    let mut long = Clocked::new(Long::start(), Counter::<4_000_000_000>(0));
    let mut polls = 0;
    while let Some(deadline) = long.deadline() {
        long.poll(deadline, ()).unwrap();
        polls += 1;
    }
    assert_eq!(polls, 12);
}

#[test]
fn an_event_is_offered_after_the_timers_even_if_one_fails() {
    fsm! {
        #[fsm(drive)]
        machine Flaky(log: &mut Vec<&'static str>) {
            events { Poke }
            error: &'static str;
            state Open {
                after 5ms do { log.push("timer"); Err("late")? }
                on Poke do { log.push("event") }
            }
        }
    }
    let (at, mut log) = (Counter::<1000>, Vec::new());
    let mut flaky = Clocked::new(Flaky::start(&mut log).unwrap(), at(0));
    assert_eq!(flaky.handle(FlakyEvent::Poke, at(9), &mut log), Err(Failure::Error("late")));
    assert_eq!(log, ["timer", "event"]);
}

#[tokio::test]
async fn an_async_machine_sees_what_an_event_changed() {
    fsm! {
        #[fsm(drive)]
        async machine Tank(level: &mut u8) {
            events { Pour }
            state Low {
                on Pour do { *level += 1 }
                when *level > 0 => Full;
            }
            state Full { after 1s => Low do { *level = 0 } }
        }
    }
    let (at, mut level) = (Counter::<1>, 0);
    let mut tank = Clocked::new(Tank::start(&mut level).await, at(0));
    assert!(tank.handle_async(TankEvent::Pour, at(7), &mut level).await.unwrap().moved());
    assert!(tank.poll_async(at(8), &mut level).await.unwrap().moved());
    assert_eq!(tank.into_machine().state(), TankState::Low);
}

fsm! {
    #[fsm(drive, tick = 10ms)]
    machine Coarse(beats: &mut u32) {
        events { On }
        every 100ms do { *beats += 1 }
        on On => Rising;
        state Good;
        state Rising { after 30ms => Good; }
    }
}

#[test]
fn the_rest_of_a_tick_is_carried_and_never_charged_to_a_new_timer() {
    let (at, mut beats) = (Counter::<1000>, 0);
    let mut coarse = Clocked::new(Coarse::start(&mut beats), at(0));
    for now in (0..=7000).step_by(7) {
        coarse.poll(at(now), &mut beats).unwrap();
        assert_eq!(beats, now / 100);
    }
    coarse.handle(CoarseEvent::On, at(7019), &mut beats).unwrap();
    assert_eq!(coarse.deadline(), Some(at(7050)));
    // In the tick before a deadline the machine cannot run ahead.
    coarse.handle(CoarseEvent::On, at(7045), &mut beats).unwrap();
    assert_eq!(coarse.deadline(), Some(at(7075)));
}

#[test]
fn more_ticks_than_one_update_takes_all_pass() {
    fsm! {
        #[fsm(drive, tick = 1ns)]
        machine Fine(beats: &mut u32) {
            state Only { every 1s do { *beats += 1 } }
        }
    }
    let mut beats = 0;
    Clocked::new(Fine::start(&mut beats), Counter::<1>(0)).poll(Counter(60), &mut beats).unwrap();
    assert_eq!(beats, 60);
}
