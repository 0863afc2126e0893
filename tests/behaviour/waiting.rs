//! `await`, through the method `wait`.

use crate::support::{Log, Token, at_once};
use fsm_core::fsm;
use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::future::{pending, ready};

#[derive(Default)]
struct Port {
    bytes: VecDeque<u8>,
    buffer: [u8; 1],
}

impl Port {
    fn of<const N: usize>(bytes: [u8; N]) -> Self {
        Self { bytes: bytes.into(), buffer: [0] }
    }

    async fn read(&mut self) -> u8 {
        match self.bytes.pop_front() {
            Some(byte) => byte,
            None => pending().await,
        }
    }

    async fn fill(&mut self) -> &[u8] {
        self.buffer = [self.read().await];
        &self.buffer
    }
}

async fn gate(is_open: bool, _held: Token) {
    if !is_open {
        pending().await
    }
}

#[test]
fn the_first_in_written_order_wins_and_the_others_are_dropped_before_the_step() {
    fsm! {
        async machine Race(log: &Log, open: [bool; 3]) {
            state Outer {
                await gate(open[0], log.token("a")) do { log.add("A") }
                state Inner { await gate(open[1], log.token("b")) do { log.add("B") } }
                await gate(open[2], log.token("c")) do { log.add("C") }
            }
        }
    }
    let log = &Log::default();
    let mut race = at_once(Race::start(log, [false; 3])).unwrap();
    for (open, winner) in
        [([true; 3], "A"), ([false, true, true], "B"), ([false, false, true], "C")]
    {
        assert!(at_once(race.wait(log, open)).unwrap().handled());
        let entries = log.take();
        assert!(entries.ends_with(winner) && entries.matches("drop").count() == 3, "{entries}");
    }
    assert_eq!(at_once(race.wait(log, [false; 3])), None);
}

#[test]
fn states_that_exclude_each_other_may_borrow_the_same_thing_and_results_may_too() {
    fsm! {
        async machine Frame(port: &mut Port, sum: &mut u8) {
            state Length { await length = port.read() => Body(length); }
            state Body(left: u8) {
                await bytes = port.fill() try {
                    *sum += bytes[0];
                    *left -= 1;
                } => if *left == 0 { Over } else { do {} }
            }
            final state Over;
        }
    }
    let (port, sum) = (&mut Port::of([2, 10, 20, 30]), &mut 0);
    let mut frame = at_once(Frame::start(port, sum)).unwrap();
    fn assert_send<T: Send>(it: T) -> T {
        it
    }
    while at_once(assert_send(frame.wait(port, sum))).unwrap().handled() {}
    assert_eq!((frame.state(), *sum, port.bytes.len()), (FrameState::Over, 30, 1));
}

#[test]
fn futures_borrow_fields_at_every_level_and_in_every_region() {
    fsm! {
        #[fsm(allow(dead_end))]
        async machine Hub(log: &Log) {
            state Open(first: Port = Port::of([1]), shared: Port = Port::of([4])) {
                await byte = first.read() do { log.add(byte) }
                parallel state Both(second: Port = Port::of([2])) {
                    await byte = second.read() do { log.add(byte) }
                    state Left {
                        state Near(own: Port = Port::of([3])) {
                            await byte = own.read() => Far do { log.add(byte) }
                        }
                        state Far {
                            await byte = async move { shared.read().await } do { log.add(byte) }
                        }
                    }
                    state Right(own: Port = Port::of([5])) {
                        await byte = own.read() if is_in!(Far) do { log.add(byte) }
                    }
                }
            }
        }
    }
    let log = &Log::default();
    let mut hub = at_once(Hub::start(log)).unwrap();
    while at_once(hub.wait(log)).is_some() {}
    assert_eq!(log.take(), "1, 2, 3, 4, 5");
}

#[test]
fn a_guard_comes_before_the_future_and_keeps_what_it_binds() {
    fsm! {
        async machine Relay(log: &Log, peer: Option<u8>, byte: u8) {
            state Idle {
                await byte = {
                    log.add("made");
                    ready(7)
                } if let Some(peer) = peer && byte == 1 do { log.add(peer + byte) }
            }
        }
    }
    let log = &Log::default();
    let mut relay = at_once(Relay::start(log, None, 0)).unwrap();
    assert!(!at_once(relay.wait(log, None, 1)).unwrap().handled());
    assert!(!at_once(relay.wait(log, Some(1), 0)).unwrap().handled());
    assert!(at_once(relay.wait(log, Some(10), 1)).unwrap().handled());
    assert_eq!(log.take(), "made, 17");
}

#[test]
fn a_result_is_dropped_before_the_entries_and_the_step_settles() {
    async fn lock(cell: &RefCell<u8>) -> RefMut<'_, u8> {
        cell.borrow_mut()
    }
    fsm! {
        async machine Locker(cell: &RefCell<u8>) {
            events { Next }
            state Out { await mut held = lock(cell) => In do { *held += 1; raise!(Next) } }
            state In {
                enter { *cell.borrow_mut() *= 10 }
                on Next => Gone;
            }
            final state Gone;
        }
    }
    let cell = &RefCell::new(1);
    let mut locker = at_once(Locker::start(cell)).unwrap();
    assert!(at_once(locker.wait(cell)).unwrap().moved());
    assert_eq!((locker.state(), cell.take()), (LockerState::Gone, 20));
}

#[test]
fn errors_of_results_and_of_guards_go_to_catch() {
    fsm! {
        async machine Modem(guard: Result<bool, u8>, result: Result<(), u8>) {
            error: u8;
            state Up {
                await result = ready(result) if guard? try { result?; } => Up;
                catch 1 => Down;
            }
            state Down { await ready(()) => Up; }
        }
    }
    let mut modem = at_once(Modem::start(Ok(true), Ok(()))).unwrap().unwrap();
    for (guard, result) in [(Err(1), Ok(())), (Ok(true), Err(1))] {
        assert!(at_once(modem.wait(guard, result)).unwrap().unwrap().caught());
        assert_eq!(modem.state(), ModemState::Down);
        at_once(modem.wait(guard, result)).unwrap().unwrap();
    }
    assert_eq!(at_once(modem.wait(Err(2), Ok(()))), Some(Err(2)));
    assert_eq!(at_once(modem.wait(Ok(true), Err(3))), Some(Err(3)));
}

#[test]
fn the_futures_of_children_take_their_place_in_the_race() {
    fsm! {
        #[fsm(child)]
        async machine Reader(port: &mut Port, log: &Log) {
            state Reading {
                await byte = port.read() => if byte == 0 { Over } else { do { log.add(byte) } }
            }
            final state Over;
        }

        #[fsm(child)]
        async machine Middle(port: &mut Port, log: &Log) {
            state Busy {
                run reader: Reader(port, log).await;
                done => Over;
            }
            final state Over;
        }

        async machine Top(port: &mut Port, log: &Log, urgent: bool) {
            state Busy {
                await gate(urgent, log.token("first")) do { log.add("urgent") }
                run middle: Middle(port, log).await;
                done => Over;
            }
            final state Over;
        }
    }
    let (port, log) = (&mut Port::of([5, 0]), &Log::default());
    let mut top = at_once(Top::start(port, log, false)).unwrap();
    for urgent in [true, false] {
        assert!(at_once(top.wait(port, log, urgent)).unwrap().handled());
    }
    assert_eq!(log.take(), "drop first, urgent, drop first, 5");
    assert!(at_once(top.wait(port, log, false)).unwrap().moved() && top.is_finished());
}

#[test]
fn children_that_never_wait_may_share_what_they_are_lent() {
    fsm! {
        #[fsm(child)]
        async machine Counter(count: &mut u8) {
            state Only { enter { *count += 1 } }
        }

        #[fsm(drive)]
        async machine Pair(count: &mut u8) {
            parallel state Both {
                state Left { run left: Counter(count).await; }
                state Right { run right: Counter(count).await; }
            }
        }
    }
    let mut count = 0;
    at_once(Pair::start(&mut count)).unwrap();
    assert_eq!(count, 2);
}
