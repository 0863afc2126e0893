//! `#[fsm(tick = ..)]`.

use crate::support::ms;
use fsm_core::{Drive, Hooks, Machine, State, fsm};
use serde::{Deserialize, Serialize};
use std::time::Duration;

fsm! {
    #[derive(Debug, PartialEq)]
    #[fsm(tick = 10ms, drive, elapsed, serde, const_new)]
    machine Blink {
        state Lit { after 30ms => Dark; }
        state Dark { after 2 * 50 => Lit; }
    }
}

#[test]
fn time_is_counted_in_ticks_that_take_four_bytes() {
    let mut blink = const { Blink::new() };
    assert!(!blink.update(2).moved() && blink.update(5).moved());
    assert_eq!((blink.next_deadline(), blink.elapsed(BlinkState::Dark)), (Some(96), Some(4)));
    assert_eq!(size_of::<Blink>(), 12);
}

#[test]
fn the_traits_take_and_give_durations_and_round_down() {
    let mut blink = Blink::start();
    Drive::try_update(&mut blink, ms(29), &mut ()).unwrap();
    assert_eq!((Machine::next_deadline(&blink), Blink::TICK), (Some(ms(10)), ms(10)));
    let mut timers = Vec::new();
    blink.for_each_timer(|_, left| timers.push(left));
    assert_eq!(timers, [ms(10)]);
}

#[test]
fn saves_hold_nanoseconds_and_load_under_another_unit() {
    fsm! {
        #[fsm(elapsed, serde)]
        machine Fine {
            state Lit { after 30ms => Dark; }
            state Dark { after 1s => Lit; }
        }
    }
    let mut fine = Fine::start();
    fine.update(ms(15));
    let blink: Blink = serde_json::from_value(serde_json::to_value(&fine).unwrap()).unwrap();
    assert_eq!((blink.next_deadline(), blink.elapsed(BlinkState::Lit)), (Some(2), Some(1)));
    let fine: Fine = serde_json::from_value(serde_json::to_value(&blink).unwrap()).unwrap();
    assert_eq!((fine.next_deadline(), fine.elapsed(FineState::Lit)), (Some(ms(20)), Some(ms(10))));
}

#[test]
fn hooks_get_ticks_an_observer_gets_time_and_ages_saturate() {
    #[derive(Default)]
    struct Seen {
        ticks: Vec<u32>,
        time: Duration,
    }
    impl<S: State> Hooks<S> for Seen {
        fn on_time(&mut self, passed: Duration) {
            self.time += passed;
        }
    }
    fsm! {
        #[fsm(tick = 1ms)]
        machine Idle(seen: &mut Seen) {
            hooks: seen;
            phases { late }
            state Only {
                update(dt) { seen.ticks.extend([dt, elapsed!()]) }
                late(dt) { seen.ticks.push(dt) }
            }
        }
    }
    let mut seen = Seen::default();
    let mut idle = Idle::start(&mut seen);
    idle.update(7, &mut seen);
    idle.late(3, &mut seen);
    idle.update(u32::MAX, &mut seen);
    assert_eq!(
        (seen.ticks, seen.time),
        (vec![7, 7, 3, u32::MAX, u32::MAX], ms(7 + u64::from(u32::MAX)))
    );
}

#[test]
fn children_and_kept_events_count_in_the_same_ticks() {
    #[derive(Clone, Serialize, Deserialize)]
    enum Input {
        Jump,
    }
    fsm! {
        #[fsm(tick = 5ms, child, serde)]
        machine Swing(sum: &mut u32) {
            state Up {
                update(dt) { *sum += dt }
                after 20ms => Over;
            }
            final state Over;
        }

        #[fsm(tick = 5ms, serde)]
        machine Knight(sum: &mut u32) {
            events: Input;
            state Busy {
                run swing: Swing(sum);
                defer Jump for 15ms;
                done => Idle;
            }
            state Idle {
                on Jump => Air;
                after 50ms => Busy;
            }
            final state Air;
        }
    }
    for (jumps_at, state, deadline) in
        [(1, KnightState::Idle, Some(9)), (2, KnightState::Air, None)]
    {
        let mut sum = 0;
        let mut knight = Knight::start(&mut sum);
        knight.update(jumps_at, &mut sum);
        knight.handle(Input::Jump, &mut sum);
        let mut knight: Knight =
            serde_json::from_value(serde_json::to_value(&knight).unwrap()).unwrap();
        assert_eq!((knight.next_deadline(), sum), (Some(4 - jumps_at), jumps_at));
        knight.update(5 - jumps_at, &mut sum);
        assert_eq!((knight.state(), knight.next_deadline()), (state, deadline));
    }
}
