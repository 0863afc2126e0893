//! Event types, patterns and payloads.

use crate::support::{Log, Token};
use fsm_core::fsm;

mod io {
    pub enum Input<'a, T> {
        Text(&'a str),
        Item { value: T },
        Other,
    }

    pub enum Key {
        Up,
        Down,
    }

    pub type Alias = Key;
}

#[test]
fn an_event_borrows_for_one_call() {
    fsm! {
        machine Lexer(words: &mut Vec<String>) {
            events<'a> { Line(&'a str), Word(&'a str), Fill { into: &'a mut [u8] } }
            state Reading {
                on Line(line) do {
                    for word in line.split(' ') {
                        raise!(Word(word))
                    }
                }
                on Word(word) if !word.is_empty() do { words.push(word.to_owned()) }
                on Fill { into } do { into.fill(1) }
            }
        }
    }
    let (mut words, mut bytes) = (Vec::new(), [0; 2]);
    let mut lexer: Lexer = Lexer::start(&mut words);
    lexer.handle(LexerEvent::Line(&String::from("a  b")), &mut words);
    lexer.handle(LexerEvent::Fill { into: &mut bytes }, &mut words);
    assert_eq!((words.concat().as_str(), bytes), ("ab", [1, 1]));
}

#[test]
fn an_event_may_lend_to_the_context_under_a_shared_lifetime() {
    fsm! {
        machine Collector<'a>(words: &mut Vec<&'a str>) {
            events<'a> { Word(&'a str) }
            state On { on Word(word) do { words.push(word) } }
        }
    }
    let (word, mut words) = (String::from("kept"), Vec::new());
    Collector::start(&mut words).handle(CollectorEvent::Word(&word), &mut words);
    assert_eq!(words, ["kept"]);
}

#[test]
fn a_generic_payload_moves_into_the_next_state() {
    fsm! {
        #[fsm(fields)]
        machine Slot<T: PartialEq + Default> {
            #[derive(Debug, PartialEq)]
            events { Put(T) }
            state Empty { on Put(item) if item != T::default() => Full(item); }
            final state Full(item: T);
        }
    }
    let mut slot = Slot::start();
    assert!(!slot.handle(SlotEvent::Put(String::new())).handled());
    slot.handle(SlotEvent::Put(String::from("x")));
    assert!(matches!(slot.fields(SlotState::Full), Some(SlotFields::Full { item }) if item == "x"));
}

#[test]
fn an_existing_enum_may_have_a_path_generics_and_elided_lifetimes() {
    fsm! {
        machine Generic<T: ToString>(log: &Log) {
            events: self::io::Input<'_, T>;
            state On {
                on Text("" | " ") do { log.add("blank") }
                on Text(text) do { log.add(text) }
                on Item { value } do { raise!(Text("raised")); log.add(value) }
            }
        }
    }
    let log = Log::default();
    let mut machine = Generic::start(&log);
    machine.handle(io::Input::Text(&String::from(" ")), &log);
    machine.handle(io::Input::Item { value: 3 }, &log);
    assert!(!machine.handle(io::Input::Other, &log).handled());
    assert_eq!(log.take(), "blank, 3, raised");
}

#[test]
fn an_existing_enum_may_be_an_alias_a_reference_or_from_another_crate() {
    fsm! {
        machine Aliased {
            events: io::Alias;
            state A { on Up => B; }
            final state B;
        }
        machine Borrowed {
            events: &io::Key;
            state A { on Down => B; }
            final state B;
        }
        machine Foreign {
            events: std::io::ErrorKind;
            state A { on TimedOut => B; }
            final state B;
        }
        machine Maybe {
            events: Option<Vec<u8>>;
            state A {
                on Some(it) if it.len() == 1 => B;
                ignore None;
            }
            final state B;
        }
    }
    assert!(Aliased::start().handle(io::Key::Up).moved());
    assert!(Borrowed::start().handle(&io::Key::Down).moved());
    assert!(Foreign::start().handle(std::io::ErrorKind::TimedOut).moved());
    assert!(Maybe::start().handle(Some(vec![1])).moved());
}

#[test]
fn patterns_are_rusts() {
    const ESCAPE: char = '\x1b';
    fsm! {
        machine Patterns(log: &Log) {
            events { Key(char), Move { x: i8, y: i8 }, Bytes([u8; 3]), Pair(Option<u8>, bool) }
            state On {
                on Key(ESCAPE) do { log.add("escape") }
                on Key(digit @ '0'..='9') do { log.add(digit) }
                on Move { x: 0, y: length } | Move { x: length, y: 0 } do { log.add(length) }
                on Move { mut x, .. } do { x += 1; log.add(x) }
                on Bytes([0, rest @ ..]) do { log.add(rest.len()) }
                on Pair(Some(ref mut count), ..) do { *count += 1; log.add(count) }
                on Pair | Bytes do { log.add("any payload") }
                on _ do { log.add("any event") }
            }
        }
    }
    use PatternsEvent::*;
    let log = Log::default();
    let mut machine = Patterns::start(&log);
    let moves = [Move { x: 4, y: 0 }, Move { x: 4, y: 1 }];
    let others = [Bytes([0; 3]), Pair(Some(8), true), Pair(None, true), Key('x')];
    for event in [Key(ESCAPE), Key('7')].into_iter().chain(moves).chain(others) {
        machine.handle(event, &log);
    }
    assert_eq!(log.take(), "escape, 7, 4, 5, 2, 9, any payload, any event");
}

#[test]
fn a_payload_survives_failed_guards_and_is_dropped_once() {
    fsm! {
        machine Relay(log: &Log) {
            events { Pass(Token) }
            state Outer {
                on Pass(token) if token.name == "wanted" => Holding(token);
                state Inner { on Pass(token) if token.name == "other" do { drop(token) } }
            }
            final state Holding(token: Token);
        }
    }
    let log = Log::default();
    let mut relay = Relay::start(&log);
    relay.handle(RelayEvent::Pass(log.token("stray")), &log);
    relay.handle(RelayEvent::Pass(log.token("wanted")), &log);
    assert_eq!(log.take(), "drop stray");
    drop(relay);
    assert_eq!(log.take(), "drop wanted");
}

#[test]
fn regions_share_a_payload_by_ref_and_a_lone_taker_owns_it() {
    fsm! {
        machine Both(log: &Log) {
            events { Show(Token, u8), Give(Token) }
            parallel state All {
                state Left {
                    on Show(ref token, count) if count > 0 do {
                        log.add(format!("left {}", token.name))
                    }
                    ignore Give;
                }
                state Right {
                    on Show(ref token, count) if !token.name.is_empty() do {
                        log.add(format!("right {count}"))
                    }
                    state Empty { on Give(token) if token.name == "gift" => Full(token); }
                    state Full(token: Token) { on Give => Empty; }
                }
            }
        }
    }
    let log = Log::default();
    let mut both = Both::start(&log);
    both.handle(BothEvent::Show(log.token("sign"), 2), &log);
    both.handle(BothEvent::Give(log.token("gift")), &log);
    assert_eq!(log.take(), "left sign, right 2, drop sign");
    assert!(both.is_in(BothState::Full));
}

#[test]
fn a_guard_runs_for_each_alternative_that_matches() {
    fsm! {
        machine Flat(log: &Log) {
            events { Pair(u8, u8) }
            state On {
                on Pair(n, _) | Pair(_, n)
                    if {
                        log.add(n);
                        n > 5
                    } do { log.add(n * 10) }
            }
        }
        #[fsm(allow(dead_end))]
        machine Regions(log: &Log) {
            events: FlatEvent;
            parallel state On {
                state A {
                    on Pair(n, _) | Pair(_, n)
                        if {
                            log.add(n);
                            n > 5
                        } do { log.add(n * 10) }
                }
                state B { on Pair(n, _) if n == 1 do { log.add("B") } }
            }
        }
    }
    let log = Log::default();
    Flat::start(&log).handle(FlatEvent::Pair(1, 7), &log);
    assert_eq!(log.take(), "1, 7, 70");
    Regions::start(&log).handle(FlatEvent::Pair(1, 7), &log);
    assert_eq!(log.take(), "1, 7, 70, B");
}

#[test]
fn a_deferred_payload_is_kept_whole() {
    fsm! {
        #[fsm(queue = 2)]
        machine Desk(log: &Log) {
            events { Job(Token), Open }
            state Shut {
                defer Job(job) if job.name != "junk";
                on Open => Serving;
            }
            state Serving { on Job(job) => Closed(job); }
            final state Closed(job: Token);
        }
    }
    let log = Log::default();
    let mut desk = Desk::start(&log);
    for name in ["junk", "first", "second", "refused"] {
        desk.handle(DeskEvent::Job(log.token(name)), &log);
    }
    assert_eq!(log.take(), "drop junk, drop refused");
    desk.handle(DeskEvent::Open, &log);
    assert_eq!(log.take(), "drop second");
}

#[test]
fn the_event_enum_is_as_written() {
    fsm! {
        machine Wire {
            #[derive(Clone, Copy, Debug, Default, PartialEq)]
            #[repr(u8)]
            events { Ping = 7, #[default] Pong = 9 }
            state A { on Ping => B; }
            state B { on Pong => A; }
        }
    }
    assert_eq!((WireEvent::Ping as u8, WireEvent::default()), (7, WireEvent::Pong));
    assert!(Wire::start().handle(WireEvent::Ping).moved());
}

#[test]
fn a_raise_that_is_switched_off_may_be_one_that_a_borrowed_event_forbids() {
    enum Input {
        Count(u8),
    }
    fsm! {
        machine Tally {
            events: &mut Input;
            state Only {
                on Count(count) do {
                    *count += 1;
                    #[cfg(not(test))]
                    raise!(Count(*count));
                }
            }
        }
    }
    let mut input = Input::Count(1);
    Tally::start().handle(&mut input);
    assert!(matches!(input, Input::Count(2)));
}
