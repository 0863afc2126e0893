//! Labelled timers and `reset!`.

use crate::support::{Log, ms};
use fsm_core::fsm;
use std::time::Duration;

#[test]
fn a_reset_starts_even_a_spent_timer_afresh() {
    fsm! {
        machine Screen(log: &Log) {
            events { Key(bool) }
            state Lit {
                'dim: after 100ms do { log.add("dim") }
                'blink: every 70ms do { log.add("blink") }
                state Menu {
                    on Key(is_real) do {
                        if is_real {
                            reset!('dim);
                            reset!('blink)
                        }
                    }
                }
            }
        }
    }
    let log = Log::default();
    let mut screen = Screen::start(&log);
    screen.update(ms(110), &log);
    screen.handle(ScreenEvent::Key(false), &log);
    assert_eq!((log.take().as_str(), screen.next_deadline()), ("blink, dim", Some(ms(30))));
    screen.handle(ScreenEvent::Key(true), &log);
    screen.update(ms(100), &log);
    assert_eq!(log.take(), "blink, dim");
}

#[test]
fn the_duration_is_evaluated_when_the_code_has_ended() {
    fsm! {
        machine Retry(log: &Log) {
            events { Slower, Leave }
            state Waiting(wait: Duration = ms(10)) {
                'retry: every {
                    log.add(wait.as_millis());
                    *wait
                } do { log.add("retry") }
                on Slower try {
                    reset!('retry);
                    *wait *= 2;
                } do { *wait += ms(1) }
                on Leave => Waiting do { reset!('retry) }
                exit { reset!('retry) }
            }
        }
    }
    let log = Log::default();
    let mut retry = Retry::start(&log);
    retry.handle(RetryEvent::Slower, &log);
    retry.update(ms(45), &log);
    retry.handle(RetryEvent::Leave, &log);
    assert_eq!(log.take(), "10, 20, retry, retry, 10");
}

#[test]
fn a_count_goes_back_to_not_counting() {
    fsm! {
        machine Door(is_noisy: bool) {
            state Open {
                'quiet: when true for 30ms => Shut;
                update { is_noisy.then(move || reset!('quiet)); }
            }
            final state Shut;
        }
    }
    let mut door = Door::start(false);
    door.update(ms(10), false);
    assert_eq!(door.next_deadline(), Some(ms(30)));
    door.update(ms(10), true);
    assert_eq!(door.next_deadline(), None);
}

#[test]
fn a_try_that_fails_has_still_reset() {
    fsm! {
        machine Link {
            events { Packet(&'static str) }
            error: std::num::ParseIntError;
            state Up {
                'silence: after 100ms => Down;
                on Packet(text) try {
                    reset!('silence);
                    let _: u8 = text.parse()?;
                }
            }
            final state Down;
        }
    }
    let mut link = Link::start().unwrap();
    link.update(ms(60)).unwrap();
    assert!(link.handle(LinkEvent::Packet("noise")).is_err());
    assert_eq!(link.next_deadline(), Some(ms(100)));
}

#[test]
fn a_reset_that_names_no_timer_is_the_users_own() {
    macro_rules! reset {
        ($label:lifetime) => {
            break $label
        };
        ($count:expr) => {
            *$count = 0
        };
    }
    fsm! {
        #[allow(clippy::never_loop)]
        machine Counter(count: &mut u8) {
            state On {
                'tick: every 1s do {
                    'outer: loop {
                        reset!('outer)
                    }
                    reset!(count)
                }
            }
        }
    }
    let mut count = 3;
    Counter::start(&mut count).update(ms(1000), &mut count);
    assert_eq!(count, 0);
}

#[test]
fn a_label_names_its_timer_in_saves_whatever_its_length_and_target() {
    fsm! {
        #[fsm(serde)]
        machine Old {
            state Menu { 'idle: after 30s => Asleep; }
            final state Asleep;
        }

        #[fsm(serde)]
        machine Longer {
            state Menu { 'idle: after 1min => Off; }
            final state Off;
        }

        #[fsm(serde)]
        machine Shorter {
            state Menu { 'idle: after 5s => Off; }
            final state Off;
        }
    }
    let mut old = Old::start();
    old.update(ms(10_000));
    let save = serde_json::to_string(&old).unwrap();
    assert_eq!(serde_json::from_str::<Longer>(&save).unwrap().next_deadline(), Some(ms(20_000)));
    assert_eq!(serde_json::from_str::<Shorter>(&save).unwrap().next_deadline(), Some(ms(5000)));
}
