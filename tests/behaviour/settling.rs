//! Settling gives the same order whether steps call each other or wait in a queue.

use crate::support::Log;
use fsm_core::fsm;

/// The same machine twice. The cycle in `$extra` is never entered, but makes it need a queue.
macro_rules! gun {
    ($name:ident $($extra:tt)*) => {
        fsm! {
            #[fsm(allow(all))]
            machine $name(log: &Log, is_loaded: bool) {
                events { Pull, Flash, Recoil }
                state Ready { on Pull => Checking do { log.add("pull") } }
                state Checking { always if is_loaded => Firing; always => Ready do { log.add("click") } }
                state Firing {
                    enter { raise!(Flash); if is_loaded { raise!(Recoil) } log.add("fire") }
                    on Flash do { log.add("flash") }
                    on Recoil => Ready do { log.add("recoil") }
                }
                $($extra)*
            }
        }
    };
}

#[test]
fn calls_and_queues_agree() {
    gun!(Direct);
    gun!(Queued state Here { always => There; } state There { always => Here; });
    let log = Log::default();
    for (is_loaded, expected) in [(true, "pull, fire, flash, recoil"), (false, "pull, click")] {
        let direct = Direct::start(&log, is_loaded).handle(DirectEvent::Pull, &log, is_loaded);
        assert_eq!(log.take(), expected);
        let queued = Queued::start(&log, is_loaded).handle(QueuedEvent::Pull, &log, is_loaded);
        assert_eq!((log.take(), queued), (expected.to_owned(), direct));
    }
}

#[test]
fn kept_events_stay_in_order_around_those_that_are_taken() {
    fsm! {
        #[fsm(queue = 4)]
        machine Sieve(log: &Log) {
            events { Number(u8), Want(u8) }
            initial Wanting(0);
            state Wanting(wanted: u8) {
                on Want(next) => Wanting(next);
                on Number(number) if number / 10 == *wanted do { log.add(number) }
                defer Number;
            }
        }
    }
    let log = Log::default();
    let mut sieve = Sieve::start(&log);
    let mut offer = |event| sieve.handle(event, &log).refused();
    for _ in 0..5 {
        let refused = [11, 21, 12, 22, 99].map(|number| offer(SieveEvent::Number(number)));
        assert_eq!(refused, [false, false, false, false, true]);
        offer(SieveEvent::Want(2));
        let refused = [13, 14, 99].map(|number| offer(SieveEvent::Number(number)));
        assert_eq!(refused, [false, false, true]);
        offer(SieveEvent::Want(1));
        offer(SieveEvent::Want(0));
        assert_eq!(log.take(), "21, 22, 11, 12, 13, 14");
    }
}

#[test]
fn repeats_of_done_merge_once_many_are_waiting() {
    fsm! {
        #[fsm(queue = 2)]
        machine Rounds(rounds_left: &mut u32, dones: &mut u32) {
            state Busy {
                always if *rounds_left > 0 => Spin do { *rounds_left -= 1 }
                done do { *dones += 1 }
                state Spin { always => Over; }
                final state Over;
            }
        }
    }
    let dones_after = |mut rounds| {
        let mut dones = 0;
        let _ = Rounds::start(&mut rounds, &mut dones);
        dones
    };
    assert_eq!([0, 1, 2, 3, 12].map(dones_after), [1, 2, 3, 3, 3]);
}

#[test]
fn a_block_that_is_always_already_there_may_raise() {
    fsm! {
        #[fsm(allow(all))]
        machine Idler(log: &Log, is_keen: bool) {
            events { Ping, Pong }
            when is_keen => Only do {
                log.add("never");
                if is_keen {
                    raise!(Ping)
                }
                raise!(Pong);
            }
            state Only(name: String = String::new()) { on Ping do { log.add(name) } }
        }
    }
    let log = Log::default();
    let mut idler = Idler::start(&log, true);
    assert!(!idler.update(std::time::Duration::ZERO, &log, true).moved());
    assert_eq!(log.take(), "");
}
