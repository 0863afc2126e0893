//! Code that can jump, panic or hide things in macros means what it would in a plain function.

use crate::asynchronous::finish;
use crate::support::{Log, Token, ms};
use fsm_core::fsm;
use std::cell::Cell;
use std::fmt::Display;
use std::future::ready;
use std::sync::mpsc::{Receiver, channel};

/// A macro that `fsm!` cannot see into.
macro_rules! opaque {
    ($value:expr) => {
        $value
    };
}

#[test]
fn a_return_in_a_closure_or_function_is_left_alone() {
    fsm! {
        machine Mixed(log: &Log) {
            state Only {
                enter {
                    let halve = |n: u8| {
                        if n % 2 == 1 {
                            return 0;
                        }
                        n / 2
                    };
                    log.add(halve(3) + halve(4))
                }
                enter {
                    fn one() -> u8 {
                        if ms(1).is_zero() {
                            return 0;
                        }
                        1
                    }
                    if one() == 1 {
                        return;
                    }
                    log.add("no")
                }
                enter {
                    if [1, 2].iter().any(|n| *n > 1) || ms(1).is_zero() {
                        return;
                    }
                    log.add("no")
                }
                enter {
                    let pick = 'found: {
                        if ms(1).is_zero() {
                            return;
                        }
                        break 'found |n: u8| {
                            if n > 1 {
                                return 1;
                            }
                            n
                        };
                    };
                    if pick(2) == 1 {
                        return;
                    }
                    log.add("no")
                }
                enter { log.add("last") }
            }
        }
    }
    let log = Log::default();
    Mixed::start(&log);
    assert_eq!(log.take(), "2, last");
}

#[test]
fn an_expression_may_return_its_value() {
    fsm! {
        machine Picky {
            events { Try(u8) }
            state Shut {
                on Try(n)
                    if {
                        if n == 0 {
                            return false;
                        }
                        10 / n > 1
                    } => Open(
                        {
                            if n == 1 {
                                return 7;
                            }
                            n
                        },
                    );
            }
            state Open(n: u8) {
                after {
                    if *n == 7 {
                        return ms(1);
                    }
                    ms(2)
                } => Shut;
            }
        }
    }
    for (n, deadline) in [(0, None), (9, None), (1, Some(ms(1))), (2, Some(ms(2)))] {
        let mut picky = Picky::start();
        picky.handle(PickyEvent::Try(n));
        assert_eq!(picky.next_deadline(), deadline);
    }
}

#[test]
fn arguments_and_defaults_keep_their_expected_type() {
    fsm! {
        machine Shower(log: &Log) {
            events { Plain(u8), Hidden(u8) }
            on Plain(n) => Show(
                match n {
                    0 => Box::new(0),
                    1 => Box::new("one"),
                    _ => unreachable!(),
                },
            );
            on Hidden(n) => Show(if opaque!(n == 0) { Box::new(0) } else { Box::new("more") });
            state Idle;
            state Show(
                shown: Box<dyn Display>,
                next: fn(&str) -> Option<u8> = |text| Some(text.parse::<u8>().ok()? + 1),
            ) {
                enter { log.add(format!("{shown} {:?}", next(&shown.to_string()))) }
            }
        }
    }
    let log = Log::default();
    let mut shower = Shower::start(&log);
    shower.handle(ShowerEvent::Plain(0), &log);
    shower.handle(ShowerEvent::Hidden(5), &log);
    assert_eq!(log.take(), "0 Some(1), more None");
}

#[test]
fn an_exclusive_reference_can_be_given_away() {
    fsm! {
        machine Pool<'a>(spare: &mut Vec<&'a mut u8>) {
            events { Take, Return, Hide }
            state Idle { on Take => Using(spare.pop().unwrap()); }
            state Using(cell: &'a mut u8) {
                on Return => Idle do {
                    if *cell == 9 {
                        return;
                    }
                    *cell += 1;
                    spare.push(cell)
                }
                on Hide => Idle do { opaque!(*cell += 2); spare.push(cell) }
            }
        }
    }
    let mut value = 0;
    let mut spare = vec![&mut value];
    let mut pool = Pool::start(&mut spare);
    for event in [PoolEvent::Take, PoolEvent::Return, PoolEvent::Take, PoolEvent::Hide] {
        pool.handle(event, &mut spare);
    }
    assert_eq!(*spare[0], 3);
}

#[test]
fn a_field_that_a_returning_block_leaves_outlives_the_arguments() {
    fsm! {
        machine Keeper(log: &Log, keeps: bool) {
            events { Go }
            state Before(key: Token = log.token("key")) {
                on Go => After(log.add("argument")) do {
                    if !keeps {
                        return;
                    }
                    std::mem::forget(key)
                }
            }
            final state After(nothing: ());
        }
    }
    let log = Log::default();
    Keeper::start(&log, false).handle(KeeperEvent::Go, &log, false);
    assert_eq!(log.take(), "argument, drop key");
}

#[test]
fn a_future_is_send_without_its_context_being_sync() {
    fsm! {
        async machine Lone(count: &mut Cell<u8>) {
            events { Go }
            state Only(inbox: Receiver<u8> = channel().1) {
                update {
                    if inbox.try_recv().is_err() {
                        return;
                    }
                    count.set(1)
                }
                update {
                    let next = inbox.try_recv();
                    let next = opaque!(ready(next).await);
                    count.set(next.unwrap_or(2))
                }
                on Go => Only do { count.set(opaque!(inbox.try_recv().unwrap_or(count.get() + 1))) }
            }
        }
    }
    let mut count = Cell::new(0);
    let mut lone = finish(Lone::start(&mut count));
    finish(lone.update(ms(1), &mut count));
    finish(lone.handle(LoneEvent::Go, &mut count));
    assert_eq!(count.get(), 3);
}

#[test]
fn intrinsics_work_in_a_move_closure() {
    fsm! {
        machine Sieve(wanted: &[u8], log: &Log) {
            events { Try(u8), Found(u8) }
            state Open {
                on Try(n)
                    if wanted.iter().any(move |it| *it == n && is_in!(Open) && elapsed!().is_zero())
                    do { wanted.iter().for_each(move |it| raise!(Found(it + n))) }
                on Found(n) do { log.add(n) }
            }
        }
    }
    let log = Log::default();
    Sieve::start(&[], &log).handle(SieveEvent::Try(2), &[1, 2], &log);
    assert_eq!(log.take(), "3, 4");
}

#[test]
fn raise_works_inside_and_after_what_moves() {
    fsm! {
        async machine Counter(counts: &mut Vec<u8>) {
            events { Go, Count(u8) }
            state Only {
                on Go do {
                    for tens in [10, 20] {
                        [1, 2].into_iter().for_each(move |ones| raise!(Count(tens + ones)));
                    }
                    async move { raise!(Count(3)) }.await;
                    raise!(Count(4),)
                }
                exit { opaque!([5].into_iter().for_each(move |n| raise!(Count(n)))) }
                on Count(n) do { counts.push(n) }
            }
        }
    }
    let mut counts = Vec::new();
    finish(finish(Counter::start(&mut counts)).handle(CounterEvent::Go, &mut counts));
    assert_eq!(counts, [11, 12, 21, 22, 3, 4]);
}

#[test]
fn a_move_closure_that_raises_takes_its_type_from_a_later_argument() {
    fn apply<T>(function: impl FnOnce(T), argument: T) {
        function(argument);
    }
    fsm! {
        machine Ruler(log: &Log) {
            events { Length(usize) }
            state Only {
                enter { apply(move |text| raise!(Length(text.len())), "four") }
                on Length(length) do { log.add(length) }
            }
        }
    }
    let log = Log::default();
    Ruler::start(&log);
    assert_eq!(log.take(), "4");
}
